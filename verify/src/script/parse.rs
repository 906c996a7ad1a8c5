//! Reads a script's text.

use std::cmp::Ordering::{self, Equal, Greater, Less};
use std::path::Path;

use polycart_emulator::{Buttons, Pad, Region};
use polycart_import::Problem;

use super::operand::{Constants, Sum, Variable};
use super::pace::Figure;
use super::{Command, Condition, Quantity, Relation, Script, Span, versioned_lines};

const HOUR_IN_SECONDS: u32 = 3600;
const HOUR_IN_FRAMES: u32 = HOUR_IN_SECONDS * 60;

/// An operator is listed before any shorter one that it begins with, so that `<=` is not read as
/// `<`.
const RELATIONS: [Relation; 7] = {
    const fn relation(
        operator: &'static str,
        words: &'static str,
        holds: &'static [Ordering],
    ) -> Relation {
        Relation {
            operator,
            words,
            holds,
        }
    }
    [
        relation("==", "", &[Equal]),
        relation("!=", "other than ", &[Less, Greater]),
        relation("<=", "at most ", &[Less, Equal]),
        relation(">=", "at least ", &[Greater, Equal]),
        relation("=", "", &[Equal]),
        relation("<", "less than ", &[Less]),
        relation(">", "more than ", &[Greater]),
    ]
};

pub fn script(path: &Path, text: &str) -> Result<Script, Problem> {
    let mut script = Script {
        path: path.to_owned(),
        regions: Vec::new(),
        commands: Vec::new(),
    };
    let mut constants = Constants::new();
    for (number, line) in versioned_lines(path, text)? {
        add_line(&mut script, &mut constants, number, line)
            .map_err(|cause| Problem::at_line(path, number, cause))?;
    }
    if script.regions.is_empty() {
        script.regions.push(Region::Ntsc);
    }
    script.regions.sort();
    script.regions.dedup();
    Ok(script)
}

fn add_line(
    script: &mut Script,
    constants: &mut Constants,
    number: usize,
    line: &str,
) -> Result<(), String> {
    let (verb, rest) = first_word(line);
    let (second, after_second) = first_word(rest);
    let command = match (verb.as_str(), second.as_str()) {
        ("regions" | "region", "") => return Err("name ntsc, pal or dendy".into()),
        ("regions" | "region", _) => {
            for name in list(rest) {
                script.regions.push(name.parse()?);
            }
            return Ok(());
        }
        ("const", _) => return define(rest, constants),
        ("wait", "until") => Command::WaitUntil(condition(after_second, constants)?),
        ("wait", _) => Command::Wait(span(&second, after_second)?),
        ("hold" | "press", "" | "on") => {
            return Err(format!("name a button, as in `{verb} start`"));
        }
        ("hold", _) => buttons(rest, Command::Hold)?,
        ("press", _) => buttons(rest, Command::Press)?,
        ("release", _) => buttons(rest, Command::Release)?,
        ("reset", "") => Command::Reset,
        ("reset", _) => return Err("`reset` stands alone".into()),
        ("power", _) => power_cycle(rest)?,
        ("expect", "frame") if !rest.contains(['=', '<', '>']) => {
            Command::ExpectFrame(frame_name(script, after_second)?)
        }
        ("expect", _) => expectation(rest, constants)?,
        ("start", "measuring") if after_second.is_empty() => Command::StartMeasuring,
        ("start", _) => return Err("write `start measuring`, or `press start`".into()),
        ("print", _) => {
            let quantities = rest.split(',').map(|text| quantity(text, constants));
            Command::Print(quantities.collect::<Result<_, _>>()?)
        }
        ("set", _) => assignment(rest, constants)?,
        _ => {
            return Err(format!(
                "there is no command `{verb}`; there are regions, wait, hold, release, press, \
                 reset, power, expect, start, print, set and const"
            ));
        }
    };
    script.commands.push((number, command));
    Ok(())
}

/// The first word, in lower case, and what follows it.
pub fn first_word(text: &str) -> (String, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word.to_lowercase(), rest.trim_start())
}

fn list(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || c == ',' || c == '+')
        .filter(|word| !word.is_empty())
}

fn power_cycle(text: &str) -> Result<Command, String> {
    let drains_battery = match list(&text.to_lowercase()).collect::<Vec<_>>()[..] {
        ["cycle"] => false,
        ["cycle", "without", "battery"] => true,
        _ => return Err("write `power cycle` or `power cycle without battery`".into()),
    };
    Ok(Command::PowerCycle { drains_battery })
}

fn span(amount: &str, unit: &str) -> Result<Span, String> {
    let count = || match amount.parse() {
        Ok(count @ ..=HOUR_IN_FRAMES) => Ok(count),
        _ => Err(format!(
            "`{amount}` is not a whole number from 0 to {HOUR_IN_FRAMES}"
        )),
    };
    match unit.to_lowercase().as_str() {
        "frame" | "frames" => count().map(Span::Frames),
        "picture" | "pictures" => count().map(Span::Pictures),
        "second" | "seconds" => match amount.parse() {
            Ok(seconds) if (0.0..=HOUR_IN_SECONDS.into()).contains(&seconds) => {
                Ok(Span::Seconds(seconds))
            }
            _ => Err(format!(
                "`{amount}` is not a number from 0 to {HOUR_IN_SECONDS}, such as 1.5"
            )),
        },
        _ => Err(
            "write `wait N frames`, `wait N pictures`, `wait N seconds` or `wait until ...`".into(),
        ),
    }
}

/// Buttons, perhaps followed by `on pad N`. If none is named, that means all of them.
fn buttons(text: &str, command: fn(Pad, Buttons) -> Command) -> Result<Command, String> {
    let text = text.to_lowercase();
    let words: Vec<_> = list(&text).collect();
    let (names, pad) = match &words[..] {
        [names @ .., "on", "pad", "1"] => (names, Pad::One),
        [names @ .., "on", "pad", "2"] => (names, Pad::Two),
        [.., "on", "pad", other] => {
            return Err(format!("there is no pad {other}; there are 1 and 2"));
        }
        names => (names, Pad::One),
    };
    let mut buttons = if names.is_empty() {
        Buttons::ALL
    } else {
        Buttons::NONE
    };
    for name in names {
        buttons = buttons | name.parse()?;
    }
    Ok(command(pad, buttons))
}

/// A frame's name becomes part of a file's name, so it is limited to characters that every file
/// system treats alike.
pub fn is_frame_name(name: &str) -> bool {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    (1..=64).contains(&name.len()) && name.chars().all(is_plain)
}

fn frame_name(script: &Script, name: &str) -> Result<String, String> {
    if !is_frame_name(name) {
        return Err(
            "name the frame with up to 64 letters, digits, `-` and `_`, \
                    as in `expect frame title`"
                .into(),
        );
    }
    if (script.frame_names()).any(|earlier| earlier.eq_ignore_ascii_case(name)) {
        return Err(format!("an earlier frame is called `{name}` too"));
    }
    Ok(name.to_owned())
}

fn define(text: &str, constants: &mut Constants) -> Result<(), String> {
    let is_name = |name: &str| {
        let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        is_plain && name.starts_with(|c: char| !c.is_ascii_digit())
    };
    let (name, value) = (text.split_once('='))
        .map(|(name, value)| (name.trim(), value))
        .filter(|(name, _)| is_name(name))
        .ok_or("write a name and its value, as in `const PLAYING = 2`")?;
    match constants.insert(name.to_owned(), Sum::parse(value, constants)?) {
        Some(_) => Err(format!("an earlier constant is called `{name}` too")),
        None => Ok(()),
    }
}

fn quantity(text: &str, constants: &Constants) -> Result<Quantity, String> {
    match Figure::named(text) {
        Some(figure) => Ok(Quantity::Figure(figure)),
        None => Variable::parse(text, constants).map(Quantity::Variable),
    }
}

fn assignment(text: &str, constants: &Constants) -> Result<Command, String> {
    let (variable, value) =
        (text.split_once('=')).ok_or("write a variable and its value, as in `set lives = 3`")?;
    let (variable, value) = variable_and_value(variable, value, constants)?;
    Ok(Command::Set(variable, value))
}

fn expectation(text: &str, constants: &Constants) -> Result<Command, String> {
    let (subject, relation, value) = comparison(text)?;
    let Some(figure) = Figure::named(subject) else {
        return condition(text, constants).map(Command::Expect);
    };
    let constant = || Some(Sum::parse(value, constants).ok()?.plain_number()? as f64);
    match value.trim().parse().ok().or_else(constant) {
        Some(number @ 0.0..f64::INFINITY) => Ok(Command::ExpectFigure(figure, relation, number)),
        _ => Err(format!(
            "`{}` is not a number such as 15 or 7.5",
            value.trim()
        )),
    }
}

fn comparison(text: &str) -> Result<(&str, Relation, &str), &'static str> {
    let split = |relation: Relation| {
        let (subject, value) = text.split_once(relation.operator)?;
        Some((subject, relation, value))
    };
    (RELATIONS.into_iter().find_map(split))
        .ok_or("write a comparison, such as `lives = 3` or `word score >= 100`")
}

fn condition(text: &str, constants: &Constants) -> Result<Condition, String> {
    let (subject, relation, value) = comparison(text)?;
    if let Some(figure) = Figure::named(subject) {
        return Err(format!("{figure} is only for `expect` and `print`"));
    }
    let (variable, value) = variable_and_value(subject, value, constants)?;
    let condition = Condition {
        variable,
        relation,
        value,
    };
    if let Some(number) = condition.value.plain_number() {
        condition.fit(number)?;
    }
    Ok(condition)
}

fn variable_and_value(
    variable: &str,
    value: &str,
    constants: &Constants,
) -> Result<(Variable, Sum), String> {
    let variable = Variable::parse(variable, constants)?;
    let value = Sum::parse(value, constants)?;
    if let Some(number) = value.plain_number() {
        variable.fit(number)?;
    }
    Ok((variable, value))
}
