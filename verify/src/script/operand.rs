//! The numbers and variables that a script names: how they are written, and what they come to.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;

use polycart_asm::{Program, Symbol};
use polycart_emulator::{Cartridge, Console};

use super::parse::first_word;

/// A script's own, from its `const` lines so far.
pub type Constants = BTreeMap<String, Sum>;

/// Numbers and the program's symbols, added and subtracted.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sum {
    number: i64,
    /// Each with its sign.
    symbols: Vec<(i64, String)>,
}

/// A byte or a word in memory.
#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    address: Sum,
    is_word: bool,
    pub is_signed: bool,
}

impl Sum {
    /// More than any script has a use for. Without a limit, each `const` could double the one before.
    const MOST_SYMBOLS: usize = 16;
    const NUMBERS: RangeInclusive<i64> = -0xFF_FFFF..=0xFF_FFFF;

    pub fn parse(text: &str, constants: &Constants) -> Result<Self, String> {
        let text = text.trim();
        let spaced = text.replace('-', "+-");
        let mut sum = Self::default();
        for term in spaced.strip_prefix('+').unwrap_or(&spaced).split('+') {
            let (sign, term) = term.strip_prefix('-').map_or((1, term), |rest| (-1, rest));
            let term = Self::parse_term(term.trim(), constants)
                .ok_or_else(|| format!("`{text}` is not a number, a name, or a sum of those"))?;
            sum.number += sign * term.number;
            let symbols = term.symbols.into_iter();
            sum.symbols
                .extend(symbols.map(|(own, name)| (sign * own, name)));
            if sum.symbols.len() > Self::MOST_SYMBOLS || !Self::NUMBERS.contains(&sum.number) {
                return Err(format!("`{text}` is too large"));
            }
        }
        Ok(sum)
    }

    /// A name, or a number in decimal, `$hex`, `0xhex` or `%binary`.
    fn parse_term(text: &str, constants: &Constants) -> Option<Self> {
        if !text.starts_with(|c: char| c.is_ascii_digit() || c == '$' || c == '%') {
            let is_name = !text.is_empty() && !text.contains(char::is_whitespace);
            let symbols = vec![(1, text.to_owned())];
            return (constants.get(text).cloned())
                .or(is_name.then_some(Self { number: 0, symbols }));
        }
        let (digits, radix) = [("$", 16), ("0x", 16), ("0X", 16), ("%", 2)]
            .into_iter()
            .find_map(|(prefix, radix)| Some((text.strip_prefix(prefix)?, radix)))
            .unwrap_or((text, 10));
        Some(Self {
            number: u32::from_str_radix(digits, radix).ok()?.into(),
            symbols: Vec::new(),
        })
    }

    /// What it comes to, if no symbol is needed for that.
    pub fn plain_number(&self) -> Option<i64> {
        self.symbols.is_empty().then_some(self.number)
    }

    fn evaluate(&self, cartridge: Cartridge) -> Result<i64, String> {
        self.symbols
            .iter()
            .try_fold(self.number, |total, (sign, name)| {
                Ok(total.wrapping_add(look_up(name, cartridge)?.value.wrapping_mul(*sign)))
            })
    }

    /// A variable's name here would stand for its address, which is seldom what is meant.
    pub fn evaluate_constant(&self, cartridge: Cartridge) -> Result<i64, String> {
        for (_, name) in &self.symbols {
            let symbol = look_up(name, cartridge)?;
            if cartridge.program.is_some() && symbol.is_label && symbol.value < 0x8000 {
                return Err(format!(
                    "`{name}` is a variable, and only a constant can go here"
                ));
            }
        }
        self.evaluate(cartridge)
    }
}

/// A game is linked after the engine, and its own names come before the engine's private ones.
fn look_up(name: &str, cartridge: Cartridge) -> Result<Symbol, String> {
    let symbols = cartridge.program.into_iter().flat_map(Program::symbols);
    match symbols.filter(|&(known, _)| known == name).last() {
        Some((_, symbol)) => Ok(symbol),
        None => cartridge.symbol(name).map_err(|error| error.to_string()),
    }
}

impl Variable {
    /// `[signed] [word] ADDRESS`. Either of those words is a symbol if nothing but an offset follows.
    pub fn parse(text: &str, constants: &Constants) -> Result<Self, String> {
        let (mut text, mut is_word, mut is_signed) = (text.trim(), false, false);
        loop {
            let (word, rest) = first_word(text);
            match word.as_str() {
                _ if rest.is_empty() || rest.starts_with(['+', '-']) => break,
                "word" if !is_word => is_word = true,
                "signed" if !is_signed => is_signed = true,
                _ => break,
            }
            text = rest;
        }
        if text.is_empty() {
            return Err("a symbol or an address is missing".into());
        }
        let address = Sum::parse(text, constants)?;
        if !(0..=0xFFFF).contains(&address.plain_number().unwrap_or(0)) {
            return Err(format!("`{text}` is not an address from 0 to $FFFF"));
        }
        Ok(Self {
            address,
            is_word,
            is_signed,
        })
    }

    /// What it holds after `number` is stored in it. Negative numbers fit an unsigned one too.
    pub fn fit(&self, number: i64) -> Result<i64, String> {
        let count = self.count();
        let (least, most) = (-count / 2, count / if self.is_signed { 2 } else { 1 } - 1);
        if (least..=most).contains(&number) {
            return Ok(self.interpret(number));
        }
        let advice = match self.is_word {
            true => "",
            false => "; for two bytes, put `word` before the address",
        };
        Err(format!(
            "`{number}` is not a number from {least} to {most}{advice}"
        ))
    }

    /// Of its bytes, the low one first.
    pub fn addresses(&self, cartridge: Cartridge) -> Result<Vec<u16>, String> {
        let start = self.address.evaluate(cartridge)? as u16;
        Ok(Vec::from_iter(
            (0..=self.is_word.into()).map(|index| start.wrapping_add(index)),
        ))
    }

    /// An error if the program has not written it yet.
    pub fn read(&self, addresses: &[u16], console: &Console) -> Result<i64, String> {
        if !addresses.iter().all(|&address| console.is_defined(address)) {
            return Err(format!("{self} has not been written"));
        }
        let bytes = addresses.iter().rev().map(|&address| console.peek(address));
        Ok(self.interpret(bytes.fold(0, |high, low| high << 8 | i64::from(low))))
    }

    /// How many values it has.
    fn count(&self) -> i64 {
        if self.is_word { 0x10000 } else { 0x100 }
    }

    fn interpret(&self, bits: i64) -> i64 {
        let least = if self.is_signed { -self.count() / 2 } else { 0 };
        (bits - least).rem_euclid(self.count()) + least
    }
}

impl fmt::Display for Variable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Sum { number, symbols } = &self.address;
        if symbols.is_empty() {
            return write!(f, "${number:04X}");
        }
        let signed =
            |(sign, name): &(i64, String)| format!("{}{name}", if *sign < 0 { '-' } else { '+' });
        let names: String = symbols.iter().map(signed).collect();
        match (names.trim_start_matches('+'), number) {
            (names, 0) => write!(f, "`{names}`"),
            (names, _) => write!(f, "`{names}{number:+}`"),
        }
    }
}
