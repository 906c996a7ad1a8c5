//! cc65's object files and libraries, whole and damaged.

use polycart_asm::*;

use crate::common::*;

macro_rules! files {
    ($($name:literal),*) => {
        [$(($name, include_bytes!(concat!("../cases/objects/", $name)))),*]
    };
}

const FILES: [(&str, &[u8]); 6] = files!(
    "layout.cfg",
    "main.s",
    "first.s",
    "last.s",
    "main.o",
    "parts.lib"
);

/// What ld65 2.19 makes of `main.o` and `parts.lib`.
const LD65_IMAGE: &str = "a914a610200f80d0fbd0fe60e610604c0c80eeeeeeee318002000e80f17f5e550a0080000301000f00f00f80000e8000000c800080";

/// `own` files come before the usual ones.
fn link(units: &[&str], own: &[(&str, &[u8])]) -> Result<Program, Diagnostics> {
    let mut assembly = Assembly::new(Layout::from_config("layout.cfg"));
    for unit in units {
        assembly.add_file(*unit);
    }
    link_files(&assembly, &[own, &FILES].concat())
}

#[test]
fn objects_libraries_and_sources_all_give_ld65s_bytes() {
    let orders: [&[&str]; _] = [
        &["main.o", "parts.lib"],
        &["main.s", "parts.lib"],
        &["main.o", "first.s", "last.s"],
        &["main.s", "first.s", "last.s", "parts.lib"],
        &["parts.lib", "main.o"],
    ];
    for units in orders {
        let image = link(units, &[]).unwrap();
        let hex: String = image
            .image()
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect();
        assert_eq!(hex, LD65_IMAGE, "{units:?}");
    }
}

#[test]
fn an_object_keeps_its_names_and_lines() {
    let program = link(&["main.o", "parts.lib"], &[]).unwrap();
    let place = program.locate(4).unwrap();
    assert_eq!(
        (place.routine, place.file, place.line),
        ("main", "main.s", 18)
    );
    assert_eq!(program.symbol("main@loop").unwrap().address(), 0x8004);
    assert_eq!(program.symbol("LEVELS").unwrap().value, 5);
    assert!(program.symbol("unused").is_none());
    assert!(program.listing().contains("18      jsr last"));

    // Its source has changed since, so only the line's number can be trusted.
    let errors = link(&["main.o"], &[("main.s", b"; other text")]).unwrap_err();
    let about_last = errors.iter().find(|it| it.message.contains("`last`"));
    let place = about_last.unwrap().place.as_ref().unwrap();
    assert_eq!((&*place.file, place.line, &*place.text), ("main.s", 18, ""));
}

#[test]
fn what_a_member_lacks_is_blamed_on_the_import_that_took_it() {
    let own: &[u8] = b"nop\n.import unused\njmp unused";
    let errors = link(&["own.s", "parts.lib"], &[("own.s", own)]).unwrap_err();
    let error = errors.iter().next().unwrap();
    assert_eq!(
        error.message,
        "the library's `unused` needs `nowhere`, but no file exports it"
    );
    assert_eq!(error.place.as_ref().unwrap().line, 2);
}

#[test]
fn a_file_that_is_cut_short_or_too_new_is_refused_by_name() {
    for (name, bytes) in &FILES[4..] {
        let refusal =
            |bytes: &[u8]| errors(link(&["main.o", "parts.lib"], &[(name, bytes)])).concat();
        for len in 0..bytes.len() {
            let message = refusal(&bytes[..len]);
            assert!(
                message.starts_with(&format!("`{name}` is damaged")),
                "{len}: {message}"
            );
        }
        let newer = [&bytes[..4], &[0x1F], &bytes[5..]].concat();
        assert!(refusal(&newer).contains("has version 31"));
    }
}

/// `POLYCART_FUZZ_CASES` makes the run longer.
#[test]
#[expect(
    clippy::disallowed_methods,
    reason = "the setting is in the environment"
)]
fn damaged_files_give_a_program_or_an_error() {
    let cases = std::env::var("POLYCART_FUZZ_CASES").map_or(10_000, |text| text.parse().unwrap());
    let (mut random, mut linked) = (fastrand::Rng::with_seed(1), 0);
    for case in 0..cases {
        let (name, bytes) = FILES[4 + case % 2];
        let mut bytes = bytes.to_vec();
        for _ in 0..random.usize(1..=4) {
            let (at, from) = (
                random.usize(..bytes.len() - 5),
                random.usize(..bytes.len() - 5),
            );
            match random.u8(..5) {
                0 => bytes[at] = random.u8(..),
                1 => bytes[at] = random.u8(..8),
                2 => bytes[at] ^= 1 << random.u8(..8),
                3 => bytes.copy_within(from..from + 5, at),
                _ => bytes[at..at + 5].copy_from_slice(&[0xFF, 0xFF, 0xFF, 0xFF, 0x0F]),
            }
        }
        match link(&["main.o", "parts.lib"], &[(name, &bytes)]) {
            Ok(program) => {
                let debug_info = program.debug_info("game.nes", |source| source.path.to_owned());
                let texts = [
                    debug_info,
                    program.listing(),
                    program.map(),
                    program.label_file(),
                ];
                assert!(texts.iter().all(|text| text.ends_with('\n')));
                assert!(!program.name_lists().is_empty() && program.symbols().count() > 0);
                linked += 1;
            }
            Err(diagnostics) => assert!(diagnostics.to_string().contains("error")),
        }
    }
    // Both ends of the reader are reached.
    assert!((cases / 20..cases * 19 / 20).contains(&linked), "{linked}");
}
