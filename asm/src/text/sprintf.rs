//! `.sprintf`, which is C's `printf` as ca65 has it: `%x` has a sign, and `%s` pads on the other side.

use super::Parser;
use crate::limits;
use crate::problem::{Outcome, error};

/// What follows a `%`: `[flags][width][.precision]letter`.
struct Conversion<'a> {
    flags: &'a [u8],
    width: usize,
    precision: Option<usize>,
    letter: u8,
}

impl<'a> Conversion<'a> {
    fn parse(rest: &mut &'a [u8]) -> Option<Conversion<'a>> {
        fn take<'a>(rest: &mut &'a [u8], wanted: &[u8]) -> &'a [u8] {
            let taken;
            (taken, *rest) =
                rest.split_at(rest.iter().take_while(|byte| wanted.contains(byte)).count());
            taken
        }
        fn number(rest: &mut &[u8]) -> usize {
            let digits = take(rest, b"0123456789").iter();
            digits.fold(0, |number, digit| {
                (number * 10 + usize::from(digit - b'0')).min(limits::STRING_BYTES + 1)
            })
        }
        let flags = take(rest, b"-+ #0");
        let width = number(rest);
        let precision = (!take(rest, b".").is_empty()).then(|| number(rest));
        Some(Conversion {
            flags,
            width,
            precision,
            letter: *rest.split_off_first()?,
        })
    }

    fn has(&self, flag: u8) -> bool {
        self.flags.contains(&flag)
    }

    fn number(&self, number: i64) -> Vec<u8> {
        let is_negative = number < 0 && matches!(self.letter, b'd' | b'i' | b'x');
        let magnitude = if is_negative {
            number.unsigned_abs()
        } else {
            number as u64
        };
        let sign = [
            ("-", is_negative),
            ("+", self.has(b'+')),
            (" ", self.has(b' ')),
        ]
        .into_iter()
        .find(|&(_, applies)| applies);
        let (radix, digits) = match self.letter {
            b'o' => ("0", format!("{magnitude:o}")),
            b'x' => ("0x", format!("{magnitude:x}")),
            b'X' => ("0X", format!("{magnitude:X}")),
            _ => ("", magnitude.to_string()),
        };
        let digits = digits.trim_start_matches('0');
        let starts_with_zero = self.letter == b'o' && self.precision.unwrap_or(1) > digits.len();
        let radix = if self.has(b'#') && !starts_with_zero {
            radix
        } else {
            ""
        };
        let prefix = [sign.map_or("", |(sign, _)| sign), radix].concat();
        let least_digits = match self.precision {
            Some(precision) => precision,
            None if self.has(b'0') && !self.has(b'-') => {
                self.width.saturating_sub(prefix.len()).max(1)
            }
            None => 1,
        };
        let zeros = "0".repeat(least_digits.saturating_sub(digits.len()));
        [&prefix, &zeros, digits].concat().into_bytes()
    }

    fn pad(&self, text: Vec<u8>) -> Vec<u8> {
        let spaces = vec![b' '; self.width.saturating_sub(text.len())];
        if self.has(b'-') != matches!(self.letter, b's' | b'c') {
            [text, spaces]
        } else {
            [spaces, text]
        }
        .concat()
    }
}

impl Parser<'_, '_> {
    pub(super) fn sprintf(&mut self) -> Outcome<Vec<u8>> {
        let at = self.token.at;
        let format = self.string_bytes()?;
        let mut rest = &format[..];
        let mut output = Vec::new();
        while let Some(&byte) = rest.split_off_first() {
            if byte != b'%' {
                output.push(byte);
                continue;
            }
            let Some(conversion) =
                Conversion::parse(&mut rest).filter(|it| b"%diouxXsc".contains(&it.letter))
            else {
                return Err(error(at, "this format has an unknown `%` conversion")
                    .help("there are %d %i %u %o %x %X %s %c and %%"));
            };
            if conversion.letter != b'%' {
                self.comma()?;
            }
            let text = match conversion.letter {
                b'%' => vec![b'%'],
                b'c' => vec![
                    self.constant_in(1..=255, "a character")? as u8;
                    conversion.precision.unwrap_or(1).min(1)
                ],
                b's' => self
                    .string_bytes()?
                    .into_iter()
                    .take(conversion.precision.unwrap_or(usize::MAX))
                    .collect(),
                _ => conversion.number(self.constant()?),
            };
            output.extend(conversion.pad(text));
            self.check_string_len(output.len(), at)?;
        }
        Ok(output)
    }
}
