//! The assembler's encodings and cycle counts, against the emulator's CPU.

use polycart_asm::{Assembly, Board, Diagnostics, Mnemonic, Mode, Opcode, Program};
use polycart_emulator::{Console, Region, Registers, Routines, Setup};
use tetanes_core::cpu::Cpu;
use tetanes_core::cpu::instr::AddrMode;

fn assemble(source: &str) -> Result<Program, Diagnostics> {
    Assembly::new(Board::Nrom.layout())
        .add_file("main.s")
        .link(&|_: &str| Ok(source.into()))
}

/// The instruction as text at $8000. Its operand, and the pointer at $10, is $03F0.
fn program_for(Opcode { mnemonic, mode, .. }: Opcode) -> Program {
    let operand = mode
        .to_string()
        .replace("value", "1")
        .replace("zp", "$10")
        .replace("abs", "$03F0")
        .replace("label", "* + 9");
    assemble(&format!("reset: {mnemonic} {operand}")).unwrap()
}

/// Runs the first instruction. Gives its cycles and where it led.
fn run(program: &Program, index: u8, status: u8) -> (u32, u16) {
    let mut console = Console::new(program, Setup::lenient(Region::Ntsc)).unwrap();
    console.write(0x10, 0xF0).unwrap();
    console.write(0x11, 0x03).unwrap();
    console.set_registers(Registers {
        x: index,
        y: index,
        status,
        pc: 0x8000,
        ..console.registers()
    });
    (console.step().unwrap().cycles, console.registers().pc)
}

#[test]
fn every_encoding_is_the_one_that_the_cpu_decodes() {
    for opcode in Opcode::all() {
        let byte = program_for(opcode).image()[16];
        let decoded = Cpu::INSTR_REF[usize::from(byte)];
        let name = match &*format!("{:?}", decoded.instr).to_lowercase() {
            "isb" => "isc",
            "hlt" => "jam",
            "xaa" => "ane",
            "atx" => "lax",
            "ahx" | "shaa" | "shaz" => "sha",
            "sxa" => "shx",
            "sya" => "shy",
            same => same,
        }
        .to_owned();
        let mode = match (decoded.addr_mode, name.as_str()) {
            (AddrMode::IMP, _) | (_, "brk") => Mode::Implied,
            (AddrMode::ACC, _) => Mode::Accumulator,
            (AddrMode::IMM, _) => Mode::Immediate,
            (AddrMode::REL, _) => Mode::Relative,
            (AddrMode::ZP0, _) => Mode::ZeroPage,
            (AddrMode::ZPX, _) => Mode::ZeroPageX,
            (AddrMode::ZPY, _) => Mode::ZeroPageY,
            (AddrMode::IND, _) => Mode::Indirect,
            (AddrMode::IDX, _) => Mode::IndirectX,
            (AddrMode::IDY | AddrMode::IDYW, _) => Mode::IndirectY,
            (AddrMode::ABS, _) | (AddrMode::OTH, "jsr") => Mode::Absolute,
            (AddrMode::ABX | AddrMode::ABXW, _) | (AddrMode::OTH, "shy") => Mode::AbsoluteX,
            (AddrMode::ABY | AddrMode::ABYW | AddrMode::OTH, _) => Mode::AbsoluteY,
        };
        assert_eq!(
            (byte, name.as_str(), mode),
            (opcode.byte, opcode.mnemonic.name(), opcode.mode)
        );
    }
    let is_official = |it: &Opcode| {
        it.mnemonic.is_official() && (it.mnemonic != Mnemonic::Nop || it.mode == Mode::Implied)
    };
    assert_eq!(Opcode::all().filter(is_official).count(), 151);
}

#[test]
fn every_length_and_cycle_count_is_the_cpus() {
    use Mnemonic::*;
    for opcode in Opcode::all().filter(|opcode| opcode.mnemonic != Jam) {
        let program = program_for(opcode);
        let (cycles, next) = (opcode.cycles(), 0x8001 + opcode.mode.operand_len() as u16);
        if opcode.mode == Mode::Relative {
            let mut both_ways = [run(&program, 0, 0x04), run(&program, 0, 0xC7)];
            both_ways.sort();
            assert_eq!(
                both_ways,
                [(cycles, next), (cycles + 1, 0x8009)],
                "{opcode:?}"
            );
            continue;
        }
        let (within_page, across_pages) = (run(&program, 0x0F, 0x04), run(&program, 0x10, 0x04));
        let penalty = u32::from(opcode.pays_for_page_crossing());
        assert_eq!(
            (within_page.0, across_pages.0),
            (cycles, cycles + penalty),
            "{opcode:?}"
        );
        if !matches!(opcode.mnemonic, Brk | Jmp | Jsr | Rti | Rts) {
            assert_eq!(within_page.1, next, "{opcode:?}");
        }
    }
}

/// Code with one path, which its assumptions describe. Loops count in the zero page byte `depth`.
fn random_code(random: &mut fastrand::Rng, depth: u8) -> String {
    let statement = |_| {
        let (number, name) = (random.u8(..), format!("l{}", random.u64(..)));
        match random.u8(..if depth < 2 { 6 } else { 4 }) {
            0 => "inc $0300\n".to_owned(),
            1 => format!(
                "ldx #{number}\n.assume index {number}\nlda $80{:02X},x\n",
                random.u8(..)
            ),
            2 => format!(
                "sec\n.assume taken\nbcs {name}\n.res {}\n{name}:\n",
                number % 4
            ),
            3 => "jsr leaf\n".to_owned(),
            _ => {
                let (passes, body) = (1 + number % 5, random_code(random, depth + 1));
                let start = format!("lda #{passes}\nsta {depth}\n{name}: {body}dec {depth}\n");
                match number % 2 {
                    0 => format!("{start}.loop {passes}\nbne {name}\n"),
                    _ => format!("{start}beq *+5\n.loop {passes}\njmp {name}\n"),
                }
            }
        }
    };
    (0..3).map(statement).collect()
}

#[test]
fn counted_cycles_are_those_that_the_cpu_takes() {
    const JSR: u64 = 6;
    let mut random = fastrand::Rng::with_seed(6502);
    for _ in 0..100 {
        let (padding, code) = (random.u8(..), random_code(&mut random, 0));
        let claiming = |cycles: &str| {
            assemble(&format!(
                "reset: .res {padding}\nleaf: rts\ntimed:\n.cycles {cycles}\nsta $0300\n{code}rts\n.endcycles"
            ))
        };
        let program = claiming("<= 99999").unwrap();
        let taken = Routines::new(&program)
            .unwrap()
            .call("timed")
            .unwrap()
            .cycles
            - JSR;
        let complaint = claiming("0")
            .unwrap_err()
            .iter()
            .next()
            .unwrap()
            .message
            .clone();
        assert_eq!(
            complaint,
            format!("this takes {taken} cycles, but must take exactly 0"),
            "{code}"
        );
    }
}
