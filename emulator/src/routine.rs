//! Calls one 6502 subroutine at a time, for unit tests.

use polycart_asm::Program;

use super::{Console, Error, Region, Registers, Setup};

/// A program whose subroutines can be called from Rust, in strict mode.
///
/// Memory keeps its contents from call to call. It starts as noise, and a routine that reads a byte
/// which nothing has set fails. No interrupt falls in a call, so its cycles are exact.
///
/// ```
/// use polycart_emulator::Routines;
/// use polycart_asm::{Assembly, Board};
///
/// let source = "
///     .zeropage
///     total:  .res 2
///     .code
///     reset:  jmp reset
///     add:    clc
///             adc total
///             sta total
///             bcc :+
///             inc total+1
///     :       rts
/// ";
/// let program = Assembly::new(Board::Mmc3.layout())
///     .add_file("add.s")
///     .link(&|_: &str| Ok(source.into()))?;
///
/// let mut routines = Routines::new(&program)?;
/// let returned = routines.set_word("total", 0x12F0)?.a(0x20).call("add")?;
/// assert_eq!(routines.word("total")?, 0x1310);
/// assert_eq!((returned.a, returned.carry, returned.cycles), (0x10, true, 27));
/// # Ok::<(), anyhow::Error>(())
/// ```
pub struct Routines<'a> {
    console: Console<'a>,
    program: &'a Program,
    arguments: Registers,
}

/// The registers and flags that a routine returned with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Returned {
    pub a: u8,
    pub x: u8,
    pub y: u8,
    pub carry: bool,
    pub zero: bool,
    pub negative: bool,
    pub overflow: bool,
    /// From the start of the `jsr` to the end of the `rts`.
    pub cycles: u64,
}

/// No code can run at this address, so only the routine's own `rts` brings the CPU here.
const RETURN_ADDRESS: u16 = 0x4100;
const JSR_CYCLES: u64 = 6;
/// More than five seconds.
const MOST_CYCLES: u64 = 10_000_000;
const MMC1: u8 = 1;
const MMC3: u8 = 4;

impl<'a> Routines<'a> {
    /// Loads a program and runs none of it. Bank 0 is switched in and any PRG-RAM is enabled.
    pub fn new(program: &'a Program) -> Result<Self, Error> {
        let mut routines = Self::switch_on(program)?;
        match routines.mapper() {
            MMC1 => {
                routines.write(0x8000, 0x80)?.write_mmc1(0xA000, 0)?;
            }
            MMC3 => {
                routines.write(0xA001, 0x80)?.write(0xE000, 0)?;
            }
            _ => {}
        }
        routines.select_bank(0)?;
        Ok(routines)
    }

    /// Loads a program and runs it from power-on until it reaches a label, so that the tables and
    /// pointers it sets up are in place. Then turns rendering and the NMI off.
    pub fn booted_to(program: &'a Program, label: &str) -> Result<Self, Error> {
        let mut routines = Self::switch_on(program)?;
        let goal = routines.console.cartridge().symbol(label)?;
        routines.run_until("reset", |console| {
            console.registers().pc == goal.address() && is_switched_in(console, goal)
        })?;
        routines.arguments.stack = routines.console.registers().stack;
        routines.write(0x2000, 0)?.write(0x2001, 0)?;
        Ok(routines)
    }

    fn switch_on(program: &'a Program) -> Result<Self, Error> {
        Ok(Self {
            console: Console::new(program, Setup::strict(Region::Ntsc))?,
            program,
            arguments: Registers {
                status: Registers::NO_IRQ,
                stack: 0xFF,
                ..Registers::default()
            },
        })
    }

    /// Sets A for this call and later ones. Like X, Y and the carry, it is 0 until set.
    pub fn a(&mut self, value: u8) -> &mut Self {
        self.arguments.a = value;
        self
    }

    pub fn x(&mut self, value: u8) -> &mut Self {
        self.arguments.x = value;
        self
    }

    pub fn y(&mut self, value: u8) -> &mut Self {
        self.arguments.y = value;
        self
    }

    pub fn carry(&mut self, set: bool) -> &mut Self {
        self.arguments.status = Registers::NO_IRQ | if set { Registers::CARRY } else { 0 };
        self
    }

    pub fn set_byte(&mut self, symbol: &str, value: u8) -> Result<&mut Self, Error> {
        self.set_bytes(symbol, &[value])
    }

    /// Stores two bytes, with the low one first.
    pub fn set_word(&mut self, symbol: &str, value: u16) -> Result<&mut Self, Error> {
        self.set_bytes(symbol, &value.to_le_bytes())
    }

    pub fn set_bytes(&mut self, symbol: &str, values: &[u8]) -> Result<&mut Self, Error> {
        let start = self.address(symbol)?;
        for (address, &value) in (start..=u16::MAX).zip(values) {
            self.write(address, value)?;
        }
        Ok(self)
    }

    /// Writes to any address: RAM, or a register of the mapper or the PPU.
    pub fn write(&mut self, address: u16, value: u8) -> Result<&mut Self, Error> {
        self.console.write(address, value)?;
        Ok(self)
    }

    /// Shifts five bits into a register of the MMC1.
    pub fn write_mmc1(&mut self, address: u16, value: u8) -> Result<&mut Self, Error> {
        for bit in 0..5 {
            self.write(address, value >> bit & 1)?;
        }
        Ok(self)
    }

    /// Puts a 16 KiB bank, the assembler's `BANKn`, at `$8000`.
    pub fn select_bank(&mut self, bank: u8) -> Result<&mut Self, Error> {
        match self.mapper() {
            MMC1 => self.write_mmc1(0xE000, bank),
            MMC3 => {
                let low_half = bank.wrapping_mul(2);
                self.write(0x8000, 6)?.write(0x8001, low_half)?;
                self.write(0x8000, 7)?.write(0x8001, low_half + 1)
            }
            _ => self.write(0xC000, bank),
        }
    }

    /// Calls a routine as `jsr` would, and runs until it returns.
    pub fn call(&mut self, routine: &str) -> Result<Returned, Error> {
        let entry = self.console.cartridge().symbol(routine)?;
        if !is_switched_in(&self.console, entry) {
            return Err(Error::BankNotSelected(routine.into()));
        }
        let mut registers = Registers {
            pc: entry.address(),
            ..self.arguments
        };
        for byte in (RETURN_ADDRESS - 1).to_be_bytes() {
            self.write(0x100 + u16::from(registers.stack), byte)?;
            registers.stack = registers.stack.wrapping_sub(1);
        }
        self.console.set_registers(registers);

        let cycles = self.run_until(routine, |console| console.registers().pc == RETURN_ADDRESS)?;
        let Registers {
            a, x, y, status, ..
        } = self.console.registers();
        Ok(Returned {
            a,
            x,
            y,
            carry: status & Registers::CARRY != 0,
            zero: status & Registers::ZERO != 0,
            negative: status & Registers::NEGATIVE != 0,
            overflow: status & Registers::OVERFLOW != 0,
            cycles: JSR_CYCLES + cycles,
        })
    }

    /// A symbol's value.
    pub fn address(&self, symbol: &str) -> Result<u16, Error> {
        Ok(self.console.cartridge().symbol(symbol)?.address())
    }

    pub fn byte(&self, symbol: &str) -> Result<u8, Error> {
        self.console.byte(symbol)
    }

    /// The two bytes at a symbol, with the low one first.
    pub fn word(&self, symbol: &str) -> Result<u16, Error> {
        self.console.word(symbol)
    }

    pub fn bytes(&self, symbol: &str, count: usize) -> Result<Vec<u8>, Error> {
        self.console.bytes(symbol, count)
    }

    pub fn peek(&self, address: u16) -> u8 {
        self.console.peek(address)
    }

    /// The low four bits of the header's mapper number, which tell the assembler's boards apart.
    fn mapper(&self) -> u8 {
        self.program.image()[6] >> 4
    }

    /// Gives the cycles taken.
    fn run_until(&mut self, routine: &str, done: impl Fn(&Console) -> bool) -> Result<u64, Error> {
        let start = self.console.cycles();
        while !done(&self.console) {
            self.console.step()?;
            if self.console.cycles() - start > MOST_CYCLES {
                return Err(Error::NoReturn {
                    routine: routine.into(),
                    cycles: MOST_CYCLES,
                    location: self.console.location(),
                });
            }
        }
        Ok(self.console.cycles() - start)
    }
}

fn is_switched_in(console: &Console, label: polycart_asm::Symbol) -> bool {
    let mapped = console.site(label.address()).prg_offset;
    mapped.is_none_or(|offset| label.prg_offset.is_none_or(|own| own == offset as usize))
}
