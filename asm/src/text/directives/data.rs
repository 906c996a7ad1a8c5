//! Directives that emit data or reserve space.

use crate::object::UnaryOp;
use crate::problem::Outcome;
use crate::text::Parser;
use crate::text::token::{Kind, Punct};

impl Parser<'_, '_> {
    pub(super) fn bytes(&mut self, through_char_map: bool) -> Outcome {
        self.list(|parser| match parser.token.kind {
            Kind::String(_) => parser.string_data(through_char_map),
            _ => parser.value(1),
        })
    }

    fn string_data(&mut self, through_char_map: bool) -> Outcome {
        let string = self.string()?;
        let names = &self.out.object.names;
        let written = names.bytes(string);
        let mut bytes = written.to_vec();
        if through_char_map {
            for byte in &mut bytes {
                *byte = self.char_map[usize::from(*byte)];
            }
            for &position in names.codes(string) {
                bytes[position] = written[position];
            }
        }
        self.out.bytes(&bytes)
    }

    pub(super) fn terminated_strings(&mut self) -> Outcome {
        self.list(|parser| parser.string_data(true))?;
        self.out.bytes(&[0])
    }

    fn value(&mut self, len: u8) -> Outcome {
        let (value, at) = self.located_expression()?;
        self.out.data(len, value, at)
    }

    pub(super) fn values(&mut self, len: u8) -> Outcome {
        self.list(|parser| parser.value(len))
    }

    pub(super) fn big_endian_words(&mut self) -> Outcome {
        self.list(|parser| {
            let (value, at) = parser.located_expression()?;
            [UnaryOp::HighByte, UnaryOp::LowByte]
                .into_iter()
                .try_for_each(|op| {
                    let byte = parser.out.object.unary(op, value);
                    parser.out.data(1, byte, at)
                })
        })
    }

    pub(super) fn byte_of_each(&mut self, which: UnaryOp) -> Outcome {
        self.list(|parser| {
            let (value, at) = parser.located_expression()?;
            let byte = parser.out.object.unary(which, value);
            parser.out.data(1, byte, at)
        })
    }

    fn optional_fill(&mut self) -> Outcome<Option<u8>> {
        if !self.eat(Punct::Comma) {
            return Ok(None);
        }
        self.constant_in(-128..=255, "a fill byte")
            .map(|fill| Some(fill as u8))
    }

    pub(super) fn reserve(&mut self) -> Outcome {
        let len = self.count("a size")?;
        let fill = self.optional_fill()?;
        self.out.reserve(len, fill)
    }

    pub(super) fn tag(&mut self) -> Outcome {
        let size = self.size_of()? as usize;
        let count = if self.eat(Punct::Comma) {
            self.count("a count")?
        } else {
            1
        };
        self.out.reserve(size.saturating_mul(count), None)
    }

    pub(super) fn align(&mut self) -> Outcome {
        let alignment = self.constant()?;
        let fill = self.optional_fill()?;
        self.out.align(alignment, fill)
    }
}
