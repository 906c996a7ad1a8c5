//! Directives that state how long code takes.

use crate::object::{Assumption, Purpose, Value};
use crate::problem::Outcome;
use crate::text::Parser;
use crate::text::token::{Kind, Punct};

impl Parser<'_, '_> {
    /// `n`, `least, most`, or `<= most`, which starts from `floor`.
    fn bounds(&mut self, floor: i64) -> Outcome<[Value; 2]> {
        if self.eat(Punct::LessOrEqual) {
            return Ok([Value::Number(floor), self.expression()?]);
        }
        let least = self.expression()?;
        Ok([
            least,
            if self.eat(Punct::Comma) {
                self.expression()?
            } else {
                least
            },
        ])
    }

    /// The block opens even after an error, to match its `.endcycles`.
    pub(super) fn timed_block(&mut self) -> Outcome {
        let purpose = match self.token.kind {
            Kind::String(_) => self.string().map(Purpose::Report),
            _ => self.bounds(0).map(Purpose::Check),
        };
        self.out.at = self.since(self.out.at);
        let after_error = Purpose::Check([Value::Number(0); 2]);
        self.out
            .open_timed_block(*purpose.as_ref().unwrap_or(&after_error));
        purpose.map(drop)
    }

    pub(super) fn loop_count(&mut self) -> Outcome {
        let [least, most] = self.bounds(1)?;
        self.out.at = self.since(self.out.at);
        self.out.assume(Assumption::Loop(least, most));
        Ok(())
    }

    pub(super) fn assumption(&mut self) -> Outcome {
        type Rest = fn(&mut Parser) -> Outcome<Assumption<Value>>;
        let kinds: [(&str, Rest); 6] = [
            ("taken", |_| Ok(Assumption::Taken)),
            ("not_taken", |_| Ok(Assumption::NotTaken)),
            ("same_page", |_| Ok(Assumption::SamePage)),
            ("index", |parser| {
                parser
                    .bounds(0)
                    .map(|[least, most]| Assumption::Index(least, most))
            }),
            ("cycles", |parser| {
                parser
                    .bounds(0)
                    .map(|[least, most]| Assumption::Cycles(least, most))
            }),
            ("targets", |parser| {
                let mut targets = Vec::new();
                parser.list(|parser| parser.expression().map(|target| targets.push(target)))?;
                Ok(Assumption::Targets(targets))
            }),
        ];
        let assumption = self.choice("something to assume", &kinds)?(self)?;
        self.out.at = self.since(self.out.at);
        self.out.assume(assumption);
        Ok(())
    }
}
