//! Reads a script's text.

use std::cmp::Ordering::{self, Equal, Greater, Less};
use std::path::Path;

use polycart_emulator::{Buttons, Pad, Region};
use polycart_import::Problem;

use super::{Command, Condition, Relation, Script, Span, versioned_lines};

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
    for (number, line) in versioned_lines(path, text)? {
        add_line(&mut script, number, line)
            .map_err(|cause| Problem::at_line(path, number, cause))?;
    }
    if script.regions.is_empty() {
        script.regions.push(Region::Ntsc);
    }
    script.regions.sort();
    script.regions.dedup();
    Ok(script)
}

fn add_line(script: &mut Script, number: usize, line: &str) -> Result<(), String> {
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
        ("wait", "until") => Command::WaitUntil(condition(after_second)?),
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
        ("expect", _) => Command::Expect(condition(rest)?),
        _ => {
            return Err(format!(
                "there is no command `{verb}`; there are regions, wait, hold, release, press, \
                 reset, power and expect"
            ));
        }
    };
    script.commands.push((number, command));
    Ok(())
}

/// The first word, in lower case, and what follows it.
fn first_word(text: &str) -> (String, &str) {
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

fn condition(text: &str) -> Result<Condition, String> {
    let split = |relation: Relation| Some((relation, text.split_once(relation.operator)?));
    let (relation, (address, value)) = (RELATIONS.into_iter().find_map(split))
        .ok_or("write a comparison, such as `lives = 3` or `word score >= 100`")?;
    let (is_word, address) = match first_word(address.trim()) {
        (word, rest) if word == "word" && !rest.is_empty() && !rest.starts_with('+') => {
            (true, rest)
        }
        _ => (false, address.trim()),
    };
    let (base, offset) = address.split_once('+').unwrap_or((address, "0"));
    let (base, offset) = (base.trim(), number(offset, 0, 0xFFFF)?);
    let (symbol, offset) = match base.chars().next() {
        None => {
            return Err(format!(
                "put a symbol or an address before `{}`",
                relation.operator
            ));
        }
        Some('$' | '0'..='9') => (None, number(base, 0, 0xFFFF)?.wrapping_add(offset)),
        Some(_) => (Some(base.to_owned()), offset),
    };

    let most = if is_word { 0xFFFF } else { 0xFF };
    let is_order = relation.operator.starts_with(['<', '>']);
    if is_order && value.trim_start().starts_with('-') {
        return Err(format!(
            "`{}` compares numbers without a sign",
            relation.operator
        ));
    }
    let value = number(value, -(most + 1) / 2, most).map_err(|cause| match is_word {
        true => cause,
        false => format!("{cause}; for two bytes, put `word` before the address"),
    })?;
    Ok(Condition {
        symbol,
        offset,
        is_word,
        relation,
        value: value & most as u16,
    })
}

/// Decimal, `$hex`, `0xhex` or `%binary`.
fn number(text: &str, least: i32, most: i32) -> Result<u16, String> {
    let text = text.trim();
    let (digits, radix) = [("$", 16), ("0x", 16), ("0X", 16), ("%", 2)]
        .into_iter()
        .find_map(|(prefix, radix)| Some((text.strip_prefix(prefix)?, radix)))
        .unwrap_or((text, 10));
    match i32::from_str_radix(digits, radix) {
        Ok(number) if (least..=most).contains(&number) => Ok(number as u16),
        _ => Err(format!("`{text}` is not a number from {least} to {most}")),
    }
}
