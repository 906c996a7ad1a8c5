//! A console with no display. This is the only module that names tetanes-core.

use fastrand::Rng;
use polycart_asm::{Mnemonic, Mode};
use tetanes_core::bus::Bus;
use tetanes_core::common::{NesRegion, ResetKind};
use tetanes_core::control_deck::{Config, ControlDeck, HeadlessMode};
use tetanes_core::cpu::Status;
use tetanes_core::debug::FrameKind;
use tetanes_core::input::{JoypadBtnState, Player};
use tetanes_core::mapper::Mapper;
use tetanes_core::memory::{PAGE_SIZE, RamState, Src};
use tetanes_core::ppu::Mirroring;

use super::fault::Breach;
use super::strict::{Chip, Machine, Reach, Strict, Video};
use super::*;

/// In byte 6 of the header.
const BATTERY: u8 = 0x02;
/// Where the engine keeps a game's save.
const SAVE_SLOTS: &str = "save_slots";

/// What the memories and the mapper's registers hold when the power comes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PowerOn {
    /// As most emulators start.
    Zeros,
    /// Every byte of memory is `$FF`.
    Ones,
    /// Noise from this seed, in the mapper's registers and the vblank flag too.
    Noise(u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    pub region: Region,
    pub power_on: PowerOn,
    /// Whether to fail on every [`Rule`], and not only on a crash.
    pub strict: bool,
}

impl Setup {
    /// Strict, with noise in memory.
    pub fn strict(region: Region) -> Self {
        Self {
            region,
            power_on: PowerOn::Noise(1),
            strict: true,
        }
    }

    /// As forgiving as most emulators.
    pub fn lenient(region: Region) -> Self {
        Self {
            region,
            power_on: PowerOn::Zeros,
            strict: false,
        }
    }
}

/// Callbacks that observe a run as it goes.
pub trait Watcher {
    /// After each instruction.
    fn step(&mut self, _step: &Step, _console: &Console) {}
    /// After each video frame.
    fn frame(&mut self, _console: &Console) {}
}

/// The watcher that does nothing.
impl Watcher for () {}

/// An NES with a cartridge in it. Equal setups and input give equal runs.
pub struct Console<'a> {
    deck: Box<ControlDeck>,
    cartridge: Cartridge<'a>,
    setup: Setup,
    strict: Option<Box<Strict<'a>>>,
    frames: u64,
    cycles: u64,
    sound: Vec<f32>,
}

impl<'a> Console<'a> {
    /// Of [`Console::sound`], in hertz.
    pub const SAMPLE_RATE: u32 = 48_000;

    /// Switches the console on.
    pub fn new(cartridge: impl Into<Cartridge<'a>>, setup: Setup) -> Result<Self, Error> {
        let cartridge = cartridge.into();
        let config = Config::default()
            .with_region(match setup.region {
                Region::Ntsc => NesRegion::Ntsc,
                Region::Pal => NesRegion::Pal,
                Region::Dendy => NesRegion::Dendy,
            })
            .with_ram_state(match setup.power_on {
                PowerOn::Ones => RamState::AllOnes,
                PowerOn::Zeros | PowerOn::Noise(_) => RamState::AllZeros,
            })
            .with_headless_mode(HeadlessMode::NO_AUDIO)
            .with_sram_dir(None);
        // The emulator panics on this.
        if let Some(&[1..=0xFF, flags @ 0xE0..0xF0, 0x10..0x20]) = cartridge.image.get(5..8)
            && flags & BATTERY != 0
        {
            return Err(Error::BadImage(
                "mapper 30 cannot have both flash saves and CHR-ROM".into(),
            ));
        }
        let mut deck = Box::new(ControlDeck::with_config(config));
        let loaded = deck
            .load_rom("cartridge", &mut { cartridge.image })
            .map_err(|error| Error::BadImage(error.to_string()))?;

        let bus = deck.bus_mut();
        if let PowerOn::Noise(seed) = setup.power_on {
            // A game made with the engine is ready for a new battery. Others get a blank save, as
            // in most emulators.
            let is_blank = bus.memory.battery_backed() && cartridge.symbol(SAVE_SLOTS).is_err();
            scramble(bus, &mut Rng::with_seed(seed));
            if is_blank {
                bus.memory.region_mut(Src::PrgRam).fill(0);
            }
        }
        bus.ppu.emulate_warmup = setup.strict;
        bus.ppu.reset_signal = setup.strict;
        let chip = match &bus.mapper {
            Mapper::Txrom(board) if board.mapper_num == 4 => Chip::Mmc3,
            Mapper::Sxrom(board) if board.submapper_num != 5 => Chip::Mmc1,
            _ => Chip::Other,
        };
        let strict = setup
            .strict
            .then(|| Strict::new(cartridge, chip, loaded.battery_backed, setup.region).into());
        Ok(Self {
            deck,
            cartridge,
            setup,
            strict,
            frames: 0,
            cycles: 0,
            sound: Vec::new(),
        })
    }

    pub fn cartridge(&self) -> Cartridge<'a> {
        self.cartridge
    }

    pub fn region(&self) -> Region {
        self.setup.region
    }

    /// Video frames finished since the first power-on.
    pub fn frames(&self) -> u64 {
        self.frames
    }

    /// CPU cycles since the first power-on.
    pub fn cycles(&self) -> u64 {
        self.cycles
    }

    /// Presses Reset.
    pub fn reset(&mut self) {
        // A real cartridge slot has no reset line, so the mapper must keep its state. The emulator
        // would reset it.
        let mapper = self.deck.bus().mapper.clone();
        self.deck.reset(ResetKind::Soft);
        let bus = self.deck.bus_mut();
        if matches!(mapper, Mapper::Txrom(_) | Mapper::Sxrom(_)) {
            bus.mapper = mapper;
            bus.rebuild_mapper_state();
            bus.cpu.pc = bus.peek_word(0xFFFC);
        }
    }

    /// Switches the console off and on again. Only what a battery keeps is left, and the buttons
    /// stay held. Frames and cycles go on being counted.
    pub fn power_cycle(&mut self) -> Result<(), Error> {
        let kept = self.battery_ram().map(<[u8]>::to_vec);
        let power_on = match self.setup.power_on {
            PowerOn::Noise(seed) => PowerOn::Noise(seed.wrapping_add(1)),
            plain => plain,
        };
        let setup = Setup {
            power_on,
            ..self.setup
        };
        let mut next = Self::new(self.cartridge, setup)?;
        (next.frames, next.cycles) = (self.frames, self.cycles);
        for player in [Player::One, Player::Two] {
            next.deck.joypad_mut(player).buttons = self.deck.joypad_mut(player).buttons;
        }
        if let Some(kept) = kept {
            next.set_battery_ram(&kept);
        }
        *self = next;
        Ok(())
    }

    /// All of the PRG-RAM, as in a `.sav` file, if the cartridge has a battery.
    pub fn battery_ram(&self) -> Option<&[u8]> {
        let memory = &self.deck.bus().memory;
        (memory.battery_backed()).then(|| memory.region_ref(Src::PrgRam))
    }

    /// Replaces the PRG-RAM from its start, as far as both it and `bytes` go.
    pub fn set_battery_ram(&mut self, bytes: &[u8]) {
        let ram = self.deck.bus_mut().memory.region_mut(Src::PrgRam);
        let length = ram.len().min(bytes.len());
        ram[..length].copy_from_slice(&bytes[..length]);
    }

    /// Fills what a battery keeps with noise, as a new or flat battery leaves it.
    pub fn drain_battery(&mut self) {
        let mut bytes = self.battery_ram().unwrap_or_default().to_vec();
        Rng::with_seed(self.cycles).fill(&mut bytes);
        self.set_battery_ram(&bytes);
    }

    /// Holds these buttons, and no others, from now on.
    pub fn hold(&mut self, pad: Pad, buttons: Buttons) {
        let player = match pad {
            Pad::One => Player::One,
            Pad::Two => Player::Two,
        };
        self.deck.joypad_mut(player).buttons = JoypadBtnState::from_bits_truncate(buttons.0.into());
    }

    /// Runs to the end of the next frame's last visible line, which is before its NMI.
    pub fn run_frame(&mut self) -> Result<(), Error> {
        self.run_frame_with(&mut ())
    }

    pub fn run_frames(&mut self, frames: u32) -> Result<(), Error> {
        (0..frames).try_for_each(|_| self.run_frame())
    }

    pub fn run_frame_with(&mut self, watcher: &mut impl Watcher) -> Result<(), Error> {
        let frame = self.frames;
        while self.frames == frame {
            let step = self.step()?;
            watcher.step(&step, self);
        }
        watcher.frame(self);
        Ok(())
    }

    /// The pixels. Between frames, that is the whole of the one just finished.
    pub fn frame(&self) -> Frame {
        Frame::copy_of(self.deck.frame_buffer_raw())
    }

    /// Mixes the sound from now on. That takes time, and changes nothing that a program can see.
    pub fn turn_sound_on(&mut self) {
        self.deck.set_headless_mode(HeadlessMode::empty());
        self.deck.set_sample_rate(Self::SAMPLE_RATE as f32);
    }

    /// The mono samples, from -1 to 1, of the frame just finished. There are none until
    /// [`Console::turn_sound_on`].
    pub fn sound(&self) -> &[f32] {
        &self.sound
    }

    /// Runs one instruction, and enters the handler of any interrupt that follows it.
    pub fn step(&mut self) -> Result<Step, Error> {
        let mut step = self.next_step();
        if (0x2000..0x5000).contains(&step.site.address) {
            let detail = "the program runs where there is no memory";
            return Err(self.fault(*Breach::new(Rule::Crash, step.site, detail)));
        }

        let (cycle, frame) = (self.deck.bus().cpu.cycle, self.deck.frame_number());
        if step.opcode.mnemonic == Mnemonic::Jam || self.deck.clock_instr().is_err() {
            let detail = format!("opcode ${:02X} jams the CPU", step.opcode.byte);
            return Err(self.fault(*Breach::new(Rule::Crash, step.site, detail)));
        }

        let bus = self.deck.bus_mut();
        step.cycles = bus.cpu.cycle.wrapping_sub(cycle);
        step.beam = beam(bus);
        step.warming_up = bus.ppu.reset_signal;
        self.cycles += u64::from(step.cycles);
        if let Some(kind) = bus.interrupt_taken.take() {
            step.interrupt = Some(match kind {
                FrameKind::Nmi => Interrupt::Nmi,
                _ => Interrupt::Irq,
            });
            step.cycles -= Interrupt::CYCLES;
            step.beam = (self.setup.region).beam_after(step.beam, -(Interrupt::CYCLES as i32));
        }
        if bus.ppu.frame_number() != frame {
            self.frames += 1;
            bus.clock_sync();
            bus.audio_samples().clone_into(&mut self.sound);
            bus.clear_audio_samples();
        }
        self.check(&step)?;
        Ok(step)
    }

    /// Reads a byte without the side effects of a read.
    pub fn peek(&self, address: u16) -> u8 {
        self.deck.bus().peek(address)
    }

    /// False for RAM that strict mode knows has not been written since power-on.
    pub fn is_defined(&self, address: u16) -> bool {
        (self.strict.as_ref()).is_none_or(|strict| strict.is_written(step::unmirrored(address)))
    }

    /// The `count` bytes from a symbol's address on.
    pub fn bytes(&self, symbol: &str, count: usize) -> Result<Vec<u8>, Error> {
        let start = self.cartridge.symbol(symbol)?.address();
        let addresses = (0..count).map(|index| start.wrapping_add(index as u16));
        Ok(addresses.map(|address| self.peek(address)).collect())
    }

    pub fn byte(&self, symbol: &str) -> Result<u8, Error> {
        Ok(self.peek(self.cartridge.symbol(symbol)?.address()))
    }

    /// The two bytes at a symbol, with the low one first.
    pub fn word(&self, symbol: &str) -> Result<u16, Error> {
        let address = self.cartridge.symbol(symbol)?.address();
        Ok(self.deck.bus().peek_word(address))
    }

    /// Writes to RAM or a register as the program could. A write to a register takes two cycles.
    pub fn write(&mut self, address: u16, value: u8) -> Result<(), Error> {
        let step = Step {
            opcode: (Mnemonic::Sta.opcode(Mode::Absolute)).expect("`sta` takes an address"),
            pointer: None,
            access: Some(Access {
                address: step::unmirrored(address),
                direction: Direction::Write(value),
                dummy_read: None,
            }),
            ..self.next_step()
        };
        let bus = self.deck.bus_mut();
        if !bus.poke(address, value) {
            bus.write_unwatched(address, value);
            // The MMC1 ignores a write on the cycle after another.
            bus.read_unwatched(0);
            self.cycles += 2;
        }
        let verdict = self.strict.as_mut().map(|rules| rules.check_access(&step));
        verdict
            .unwrap_or(Ok(()))
            .map_err(|breach| self.fault(*breach))
    }

    pub fn registers(&self) -> Registers {
        let cpu = &self.deck.bus().cpu;
        Registers {
            a: cpu.acc,
            x: cpu.x,
            y: cpu.y,
            status: cpu.status.bits(),
            stack: cpu.sp,
            pc: cpu.pc,
        }
    }

    /// Strict mode takes a change of `pc` as a call, whose return address is on the stack.
    pub fn set_registers(&mut self, registers: Registers) {
        if let Some(strict) = &mut self.strict
            && registers.pc != self.deck.bus().cpu.pc
        {
            strict.begin_call(registers.stack, self.deck.bus());
        }
        let cpu = &mut self.deck.bus_mut().cpu;
        (cpu.acc, cpu.x, cpu.y) = (registers.a, registers.x, registers.y);
        (cpu.sp, cpu.pc) = (registers.stack, registers.pc);
        cpu.status = Status::from_bits_truncate(registers.status);
    }

    /// What is mapped at an address now.
    pub fn site(&self, address: u16) -> Site {
        self.deck.bus().site(address)
    }

    /// Where the next instruction is. In strict mode, that is a game's own line if one led there.
    pub fn location(&self) -> Location {
        let site = self.site(self.registers().pc);
        self.trace(site, Reach::WhatWasInterrupted).0
    }

    fn trace(&self, site: Site, reach: Reach) -> (Location, Option<Location>) {
        match &self.strict {
            Some(strict) => strict.trace(site, reach),
            None => (self.cartridge.locate(site), None),
        }
    }

    /// The next instruction, as far as it can be known before it runs.
    fn next_step(&self) -> Step {
        let (bus, registers) = (self.deck.bus(), self.registers());
        let (opcode, pointer, access) = step::decode(registers, |address| bus.peek(address));
        let scroll = &bus.ppu.scroll;
        Step {
            site: self.site(registers.pc),
            opcode,
            registers,
            pointer,
            access,
            interrupt: None,
            cycles: 0,
            beam: beam(bus),
            mask: bus.ppu.mask_bits.bits(),
            vram_address: match scroll.delay_v_cycles {
                0 => scroll.v & 0x3FFF,
                _ => scroll.delay_v & 0x3FFF,
            },
            warming_up: bus.ppu.reset_signal,
        }
    }

    fn check(&mut self, step: &Step) -> Result<(), Error> {
        let Some(strict) = &mut self.strict else {
            return Ok(());
        };
        let bus = self.deck.bus();
        let video = Video {
            pixels: self.deck.frame_buffer_raw(),
            backdrop: bus.ppu_bus_peek(0x3F00).into(),
            background_table: bus.ppu.ctrl_bg_select,
            oam: &*bus.ppu.oamdata,
            sprite_height: bus.ppu.ctrl_spr_height,
            sample_address: bus.apu.dmc.addr,
        };
        (strict.check(step, &video, bus)).map_err(|breach| self.fault(*breach))
    }

    #[cold]
    fn fault(&self, breach: Breach) -> Error {
        let breach = match &self.strict {
            Some(strict) => strict.find_cause(breach, self.deck.bus()),
            None => breach,
        };
        let reach = match breach.rule {
            Rule::StackOverflow => Reach::WhatWasInterrupted,
            _ => Reach::ThisInterrupt,
        };
        let (location, inside) = self.trace(breach.site, reach);
        Error::Fault(Box::new(Fault {
            rule: breach.rule,
            detail: breach.detail,
            location,
            inside,
            region: self.region(),
            frame: self.frames,
        }))
    }
}

impl Machine for Bus {
    fn peek(&self, address: u16) -> u8 {
        Bus::peek(self, address)
    }

    fn site(&self, address: u16) -> Site {
        // The emulator keeps all of a cartridge's memory together: an empty page, then the PRG-ROM.
        let memory = &self.memory;
        let in_rom = match memory.prg_offset(address) {
            Some(offset) if !memory.prg_writable(address) => Some((offset - PAGE_SIZE) as u32),
            _ => None,
        };
        Site {
            address,
            prg_offset: in_rom,
        }
    }

    fn program_counter(&self) -> u16 {
        self.cpu.pc
    }
}

fn beam(bus: &Bus) -> Beam {
    Beam {
        line: bus.ppu.scanline,
        dot: bus.ppu.cycle,
    }
}

/// Fills everything that is undefined at power-on with noise.
fn scramble(bus: &mut Bus, noise: &mut Rng) {
    // The palette can be written only through the PPU's registers, whose state must be put back
    // afterwards.
    for (address, value) in [(0x2006, 0x3F), (0x2006, 0x00)] {
        bus.write_unwatched(address, value);
    }
    for _ in 0..32 {
        bus.read_unwatched(0);
        bus.write_unwatched(0x2007, noise.u8(..0x40));
    }
    bus.reset(ResetKind::Hard);

    noise.fill(bus.memory.ram_mut());
    noise.fill(bus.wram_mut());
    noise.fill(&mut *bus.ppu.oamdata);
    bus.ppu.status_in_vblank = noise.bool();

    let mirroring = [Mirroring::Horizontal, Mirroring::Vertical][noise.usize(..2)];
    match &mut bus.mapper {
        Mapper::Txrom(board) if board.mapper_num == 4 => {
            board.mmc3.bank_select = noise.u8(..);
            noise.fill(&mut board.mmc3.bank_values);
            board.mmc3.irq_latch = noise.u8(..);
            board.mmc3.irq_counter = noise.u8(..);
            board.mmc3.irq_enabled = noise.bool();
            if board.mirroring != Mirroring::FourScreen {
                board.mirroring = mirroring;
            }
        }
        // An MMC1 is taken to start with its last bank at $C000, so its control register is left
        // alone.
        Mapper::Sxrom(board) => {
            board.mmc1.prg = noise.u8(..16);
            board.mmc1.chr0 = noise.u8(..16);
            board.mmc1.chr1 = noise.u8(..16);
            board.mmc1.chr_mode = noise.bool();
            board.mmc1.mirroring = mirroring;
        }
        _ => {}
    }
    bus.rebuild_mapper_state();
}
