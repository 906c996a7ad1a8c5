//! Test scripts: buttons over time, then the frames and values to expect.

mod expected;
mod operand;
mod pace;
mod parse;
mod play;
mod test;

use std::cmp::Ordering;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use polycart_emulator::{Buttons, Pad, Region};
use polycart_import::{Files, Problem, input};

use operand::{Sum, Variable};
use pace::Figure;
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
    ExpectFigure(Figure, Relation, f64),
    StartMeasuring,
    Print(Vec<Quantity>),
    Set(Variable, Sum),
}

#[derive(Clone, Debug, PartialEq)]
enum Quantity {
    Variable(Variable),
    Figure(Figure),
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
    variable: Variable,
    relation: Relation,
    value: Sum,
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

impl Condition {
    /// What the variable is compared with, when the value comes to `number`.
    fn fit(&self, number: i64) -> Result<i64, String> {
        let operator = self.relation.operator;
        if number < 0 && operator.starts_with(['<', '>']) && !self.variable.is_signed {
            return Err(format!(
                "`{operator}` compares numbers without a sign, unless `signed` comes before the address"
            ));
        }
        self.variable.fit(number)
    }
}

impl Relation {
    /// Says why it does not hold, if it does not.
    fn shortfall<T: PartialOrd + Display>(
        self,
        name: impl Display,
        actual: T,
        value: T,
    ) -> Option<String> {
        let order = actual.partial_cmp(&value);
        let holds = order.is_some_and(|order| self.holds.contains(&order));
        (!holds).then(|| format!("{name} is {actual}, and should be {}{value}", self.words))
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
