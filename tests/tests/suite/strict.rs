//! Each rule of strict mode catches a small ROM that breaks it, and lets correct ones be.

use polycart::harness::{Console, Error, Region, Rule, Setup};
use polycart_asm::Program;
use polycart_engine::Mapper;
use polycart_tests::{assemble, path};

const FOLDER: &str = "roms/strict";
const FRAMES: u32 = 30;

/// A file is for the board in its name, or else for the default one.
fn build(file: &str) -> Program {
    let named = Mapper::NAMED
        .into_iter()
        .find(|(name, _)| file.contains(name));
    let mapper = named.map_or(Mapper::default(), |(_, mapper)| mapper);
    assemble(FOLDER, file, mapper.descriptor().board)
}

fn run(program: &Program, setup: Setup) -> Result<(), Error> {
    Console::new(program, setup)?.run_frames(FRAMES)
}

/// The fault must be of this rule, in `main`, on the line that the ROM marks.
#[track_caller]
fn check_caught(name: &str, rule: Rule) {
    check_caught_on(&Region::ALL, name, rule);
}

#[track_caller]
fn check_caught_on(regions: &[Region], name: &str, rule: Rule) {
    let file = format!("{name}.s");
    let source = std::fs::read_to_string(path(FOLDER).join(&file)).unwrap();
    let marked = (source.lines()).position(|line| line.ends_with("; breaks the rule"));
    let place = format!("{file}:{}, in `main`: ", marked.unwrap() + 1);
    let program = build(&file);
    for &region in regions {
        let Err(Error::Fault(fault)) = run(&program, Setup::strict(region)) else {
            panic!("{file} is not caught on {region}");
        };
        assert_eq!(fault.rule, rule, "{fault}");
        assert!(fault.to_string().starts_with(&place), "{fault}");
    }
}

#[test]
fn vram_is_not_used_during_rendering() {
    check_caught("vram-write", Rule::VramWhileRendering);
    check_caught("vram-dummy-read", Rule::VramWhileRendering);
}

#[test]
fn the_ppu_is_not_written_before_it_is_warm() {
    check_caught("cold-ppu", Rule::PpuNotWarm);
}

#[test]
fn ram_is_written_before_it_is_read() {
    for what in ["variable", "pointer", "flag", "stack", "prg-ram"] {
        check_caught(&format!("unwritten-{what}"), Rule::RamNotWritten);
    }
}

#[test]
fn an_unwritten_variable_is_named() {
    let error = run(&build("unwritten-variable.s"), Setup::strict(Region::Pal)).unwrap_err();
    assert_eq!(
        error.to_string().lines().next().unwrap(),
        "unwritten-variable.s:8, in `main`: $0001 (`variable`+1) is read before it was written, \
         so it holds noise (PAL, frame 0)"
    );
}

#[test]
fn prg_ram_is_enabled_before_it_is_used() {
    check_caught("mmc3-ram-disabled", Rule::PrgRamDisabled);
    check_caught("mmc3-ram-protected", Rule::PrgRamDisabled);
    check_caught("mmc1-ram-disabled", Rule::PrgRamDisabled);
}

#[test]
fn a_bank_is_chosen_before_it_is_used() {
    check_caught("mmc3-bank-not-set", Rule::BankNotSet);
    check_caught("mmc1-bank-not-set", Rule::BankNotSet);
}

#[test]
fn the_irq_latch_is_not_zero() {
    check_caught("mmc3-latch-zero", Rule::IrqLatchZero);
}

#[test]
fn rendering_is_not_switched_at_a_bad_dot() {
    check_caught("on-at-bad-dot", Rule::RenderingAtBadDot);
    check_caught("off-at-bad-dot", Rule::RenderingAtBadDot);
    check_caught("off-over-sprite", Rule::RenderingAtBadDot);
}

#[test]
fn an_irq_that_can_come_early_cuts_nothing() {
    check_caught("mmc3-irq-early", Rule::IrqMayBeEarly);
}

#[test]
fn a_sample_does_not_move_the_start_of_rendering() {
    check_caught("sample-upsets-start", Rule::SampleUpsetsTiming);
}

#[test]
fn a_dendy_needs_sprites_sent_in_every_frame() {
    check_caught_on(&[Region::Dendy], "oam-skipped", Rule::StaleOam);
    for region in [Region::Ntsc, Region::Pal] {
        run(&build("oam-skipped.s"), Setup::strict(region)).unwrap();
    }
}

#[test]
fn sprites_are_not_shown_from_stale_oam() {
    for what in ["never-filled", "decayed", "from-noise", "late"] {
        check_caught(&format!("oam-{what}"), Rule::StaleOam);
    }
}

#[test]
fn colour_0d_stays_out_of_the_palette() {
    check_caught("colour-0d", Rule::BlackerThanBlack);
}

#[test]
fn the_stack_does_not_overflow() {
    check_caught("stack-wraps", Rule::StackOverflow);
    check_caught("stack-into-variables", Rule::StackOverflow);
}

#[test]
fn a_jam_is_a_crash() {
    check_caught("jam", Rule::Crash);
}

#[test]
fn correct_programs_pass() {
    for what in ["skips", "no-sprites", "sprites", "mmc1"] {
        let program = build(&format!("right-{what}.s"));
        for region in Region::ALL {
            run(&program, Setup::strict(region)).unwrap_or_else(|error| panic!("{error}"));
        }
    }
}

#[test]
fn a_lenient_console_forgives_all_but_a_crash() {
    let lenient = Setup::lenient(Region::Ntsc);
    assert!(run(&build("vram-write.s"), lenient).is_ok());
    assert!(run(&build("jam.s"), lenient).is_err());
}
