//! Test scripts: buttons over time, then the frames and values to expect.

mod expected;
mod parse;
mod play;
mod test;

use std::cmp::Ordering;
use std::fmt;
use std::path::{Path, PathBuf};

use polycart_emulator::{Buttons, Pad, Region};
use polycart_import::{Files, Problem, input};

pub use play::Observer;
pub use test::{Changes, Outcome, Run, Test, TestOptions, scripts_in};

/// Of scripts, and of the files that hold their hashes.
const FORMAT_VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq)]
pub struct Script {
    pub path: PathBuf,
    /// Where a test runs it.
    pub regions: Vec<Region>,
    /// Each with its line.
    commands: Vec<(usize, Command)>,
}

#[derive(Clone, Debug, PartialEq)]
enum Command {
    Wait(Span),
    WaitUntil(Condition),
    Hold(Pad, Buttons),
    Release(Pad, Buttons),
    Press(Pad, Buttons),
    Reset,
    PowerCycle { drains_battery: bool },
    ExpectFrame(String),
    Expect(Condition),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Span {
    Frames(u32),
    Pictures(u32),
    Seconds(f64),
}

/// A comparison of a number in memory with a constant.
#[derive(Clone, Debug, PartialEq)]
struct Condition {
    /// Without one, `offset` is the address.
    symbol: Option<String>,
    offset: u16,
    is_word: bool,
    relation: Relation,
    value: u16,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Relation {
    operator: &'static str,
    /// As it reads before a number.
    words: &'static str,
    holds: &'static [Ordering],
}

impl Script {
    pub fn open(path: &Path, files: &dyn Files) -> Result<Self, Problem> {
        Self::parse(path, &input::read_text(path, files)?)
    }

    /// `path` is for messages, and says where the expected frames are kept.
    pub fn parse(path: &Path, text: &str) -> Result<Self, Problem> {
        parse::script(path, text)
    }

    fn frame_names(&self) -> impl Iterator<Item = &str> {
        self.commands
            .iter()
            .filter_map(|(_, command)| match command {
                Command::ExpectFrame(name) => Some(name.as_str()),
                _ => None,
            })
    }
}

/// The address in memory.
impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (&self.symbol, self.offset) {
            (None, address) => write!(f, "${address:04X}"),
            (Some(symbol), 0) => write!(f, "`{symbol}`"),
            (Some(symbol), offset) => write!(f, "`{symbol}+{offset}`"),
        }
    }
}

/// The lines after a file's `version` line that say anything, with their numbers.
fn versioned_lines<'a>(path: &Path, text: &'a str) -> Result<Vec<(usize, &'a str)>, Problem> {
    let mut lines = (1..)
        .zip(text.lines().flat_map(|line| line.split('\r')))
        .map(|(number, line)| (number, line.split('#').next().unwrap_or(line).trim()))
        .filter(|(_, line)| !line.is_empty());
    let (number, first) = lines.next().unwrap_or((1, ""));
    let cause = match first.split_whitespace().collect::<Vec<_>>()[..] {
        [word, version] if word.eq_ignore_ascii_case("version") => {
            if version.parse() == Ok(FORMAT_VERSION) {
                return Ok(lines.collect());
            }
            format!("this is version {version}, and this polycart reads version {FORMAT_VERSION}")
        }
        _ => format!("the file must begin with `version {FORMAT_VERSION}`"),
    };
    Err(Problem::at_line(path, number, cause))
}
