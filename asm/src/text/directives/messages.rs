//! Directives by which a program checks itself and speaks to its builder.

use crate::diagnostic::{Severity, printable};
use crate::limits;
use crate::object::Assertion;
use crate::problem::{Outcome, error, warning};
use crate::text::Parser;
use crate::text::keyword::Directive;
use crate::text::token::Punct;

impl Parser<'_, '_> {
    pub(super) fn assertion(&mut self) -> Outcome {
        use Severity::{Error, Warning};
        let (condition, at) = self.located_expression()?;
        self.comma()?;
        let actions = [
            ("error", Error),
            ("warning", Warning),
            ("warn", Warning),
            ("lderror", Error),
            ("ldwarning", Warning),
            ("ldwarn", Warning),
        ];
        let severity = self.choice("`error` or `warning`", &actions)?;
        let message = if self.eat(Punct::Comma) {
            Some(self.string()?)
        } else {
            None
        };
        self.out.object.assertions.push(Assertion {
            condition,
            severity,
            message,
            at,
        });
        Ok(())
    }

    pub(super) fn message(&mut self, directive: Directive) -> Outcome {
        let text = self.string_text()?;
        let object = &mut self.out.object;
        match directive {
            Directive::Out if object.messages.len() >= limits::MESSAGES => {}
            Directive::Out => object.messages.push(printable(&text)),
            Directive::Warning => object.problems.report(warning(self.out.at, text)),
            Directive::Fatal => object.problems.stop(error(self.out.at, text)),
            _ => return Err(error(self.out.at, text)),
        }
        Ok(())
    }
}
