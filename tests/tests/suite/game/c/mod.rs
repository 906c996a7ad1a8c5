//! Games in C. All but the comparison of the API's descriptions need cc65.

mod api;
mod art;
mod banks;
mod hooks;
mod messages;
mod mistakes;
mod objects;
mod saves;

use std::io::Write;

use anyhow::Result;
use polycart::cc65::Installation;
use polycart::harness::{Console, Region, Setup};
use polycart_engine::Rom;

use super::Folder;

/// Says so if the test must be skipped. CI sets `POLYCART_NEEDS_CC65`, so that none can be there.
pub fn lacks_cc65() -> bool {
    let Err(cause) = Installation::find() else {
        return false;
    };
    assert!(std::env::var_os("POLYCART_NEEDS_CC65").is_none(), "{cause}");
    // The test runner would hide what `eprintln!` prints.
    let test = std::thread::current().name().unwrap_or_default().to_owned();
    writeln!(std::io::stderr(), "skipped {test}: it needs cc65").ok();
    true
}

impl Folder {
    /// A game of these files, of which all but the headers are listed in `code`.
    fn with_files(keys: &str, files: &[(&str, &str)]) -> Self {
        let folder = Self::new("", "");
        for (name, text) in files {
            folder.write(name, text);
        }
        let names = files.iter().map(|file| file.0);
        let code: Vec<_> = names.filter(|name| !name.ends_with(".h")).collect();
        folder.write("cart.toml", format!("cart.code = {code:?}\n{keys}"));
        folder
    }
}

/// Runs in strict mode until so many pictures have been shown.
fn run(rom: &Rom, pictures: usize) -> Result<Console<'_>> {
    assert_eq!(rom.program.warnings(), []);
    let mut console = Console::new(&rom.program, Setup::strict(Region::Ntsc))?;
    for _ in 0..pictures {
        console.run_to_picture()?;
    }
    Ok(console)
}

/// The C files check themselves with `CHECK`, from `check.h`.
#[track_caller]
fn assert_checks_passed(console: &Console, source: &str) {
    assert_eq!(
        console.word("failed_line").unwrap(),
        0,
        "this line's check failed"
    );
    assert_eq!(
        usize::from(console.word("checks").unwrap()),
        source.matches("CHECK(").count()
    );
}

const CHECK_H: (&str, &str) = ("check.h", include_str!("check.h"));
