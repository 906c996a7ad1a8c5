//! Seeded random input.

use polycart_asm::*;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use crate::common::*;

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(6502),
        failure_persistence: None,
        ..Config::default()
    }
}

/// A build gives a program whose every report can be made, or errors that can be shown.
fn assert_well_formed(outcome: Result<Program, Diagnostics>) {
    match outcome {
        Ok(program) => {
            assert!(
                program
                    .warnings()
                    .iter()
                    .all(|it| it.to_string().starts_with("warning"))
            );
            assert!(
                program
                    .debug_info("rom", |source| source.path.to_owned())
                    .starts_with("version")
            );
            assert!(program.listing().starts_with("bank"));
            assert_eq!(
                program.map().matches("bytes used").count() > 0,
                !program.areas().is_empty()
            );
            assert_eq!(program.name_lists()[0].0, ".ram.nl");
        }
        Err(diagnostics) => assert!(diagnostics.to_string().contains("error")),
    }
}

/// One of `texts`, with a few of its words replaced by others of theirs, or by awkward ones.
fn mutated(texts: Vec<String>) -> impl Strategy<Value = String> {
    const AWKWARD: &str = "0 -1 $FFFF $FFFFFFFF (1<<63) * :+ :- ( ) { } , \" ' \\ # :: \n \0 \u{E9} .cycles .endcycles .loop .assume .org .end";
    let words = |text: &str| {
        text.split_inclusive([' ', '\n', ',', '(', ')', ';'])
            .filter(|word| *word != " ")
            .map(str::to_owned)
            .collect::<Vec<_>>()
    };
    let without_comments = |text: &String| {
        text.lines()
            .map(|line| format!("{}\n", line.split(" ;").next().unwrap()))
            .collect::<String>()
    };
    let texts: Vec<_> = texts
        .iter()
        .map(|text| words(&without_comments(text)))
        .collect();
    let replacement = prop_oneof![
        select(texts.concat()),
        select(words(AWKWARD)),
        Just(String::new())
    ];
    (
        select(texts),
        prop::collection::vec((any::<Index>(), replacement), 0..4),
    )
        .prop_map(|(mut words, edits)| {
            for (index, word) in edits {
                *index.get_mut(&mut words) = word;
            }
            words.concat()
        })
}

fn sources() -> Vec<String> {
    const TIMED: &str = ".feature force_range\n.cycles <= 999\nreset: ldx 2\n: jsr last\n.assume index 3\nlda reset,x\n.loop 2\nbne :-\n.endcycles\nlast: rts";
    let cases = [cases("bytes"), cases("messages")].concat();
    cases
        .into_iter()
        .map(|(_, source)| source)
        .chain(vec![TIMED.to_owned(); 4])
        .collect()
}

fn configs() -> Vec<String> {
    const RICH: &str = "SYMBOLS { W: type = weak, value = 16 ; }\nMEMORY { A: start = W , size = 64 , fill = yes , define = yes ; B: start = __A_LAST__ , size = 99 ; }
        SEGMENTS { CODE: load = A , run = B , align = 4 ; BSS: load = B , type = bss ; RODATA: load = A , offset = 9 , type = overwrite ; }";
    vec![FLAT.replace(';', "\n;"), RICH.replace(" ;", "\n;")]
}

fn expression() -> impl Strategy<Value = Expr> {
    let leaf = prop_oneof![
        (0..300).prop_map(Expr::from),
        select(&["early", "late", "start", "end", "CONSTANT"][..]).prop_map(sym),
        Just(Expr::here()),
    ];
    leaf.prop_recursive(3, 8, 2, |inner| {
        (inner.clone(), inner, 0..9).prop_map(|(left, right, operator)| match operator {
            0 => left.lo(),
            1 => left.hi(),
            2 => left + right,
            3 => left - right,
            4 => left & right,
            5 => left | right,
            6 => left * right,
            7 => left >> 3,
            _ => left.less_than(right),
        })
    })
}

fn statement() -> impl Strategy<Value = Code> {
    (
        select(Opcode::all().collect::<Vec<_>>()),
        expression(),
        0..9,
    )
        .prop_map(|(opcode, value, form)| {
            let mut code = Code::new();
            let fitting = match opcode.mode {
                Mode::Relative => sym("start"),
                mode if mode.operand_len() == 1 => value.lo(),
                _ => &value & 0xFFFF,
            };
            match form {
                0 => code.word(value & 0xFFFF),
                1 => code.align(4).byte(value.hi()),
                2 => code.lda(at(value)),
                3 => code.ldx(at_y(value & 0x1FF)),
                _ => code.op(opcode.mnemonic, Operand::in_mode(opcode.mode, fitting)),
            };
            code
        })
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn no_source_panics(source in mutated(sources())) {
        assert_well_formed(build_for(Board::Mmc1.layout(), &source));
    }

    #[test]
    fn no_configuration_panics(config in mutated(configs())) {
        assert_well_formed(build_with_config(&config, &["start: jmp start\n.bss\n.res 3\n.rodata\n.byte 1"]));
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn no_bytes_panic(bytes in any::<Vec<u8>>()) {
        assert_well_formed(link_files(Assembly::new(Board::Nrom.layout()).add_file("noise"), &[("noise", &bytes)]));
    }

    #[test]
    fn the_builder_and_its_text_agree(statements in prop::collection::vec(statement(), 1..12)) {
        let mut code = Code::new();
        code.constant("CONSTANT", 200).segment("ZEROPAGE").label("early").reserve(2).segment("CODE");
        code.proc("start", |code| statements.into_iter().for_each(|statement| _ = code.append(statement)));
        code.label("end").segment("ZEROPAGE").label("late").reserve(1);

        let from_text = build_for(Board::Nrom.layout(), &code.to_string());
        let built = link_files(Assembly::new(Board::Nrom.layout()).add_code("main.s", code), &[]);
        let summary = |outcome: Result<Program, Diagnostics>| outcome.map(|program| program.image().to_vec()).map_err(|all| all.iter().count());
        prop_assert!(summary(built) == summary(from_text));
    }
}
