//! Directives that change how later text is read.

use crate::limits;
use crate::problem::{Outcome, error};
use crate::text::dialect::Features;
use crate::text::token::{Kind, Punct};
use crate::text::{Cpu, Parser};

impl Parser<'_, '_> {
    pub(super) fn feature(&mut self) -> Outcome {
        let names: Vec<_> = Features::NAMES.iter().map(|&name| (name, name)).collect();
        let name = self.choice("a feature", &names)?;
        let on = self.on_or_off()?;
        let mut features = self.dialect.features;
        if let Some(switch) = features.switch(name) {
            *switch = on;
        }
        self.set_features(features);
        Ok(())
    }

    pub(in crate::text) fn set_features(&mut self, features: Features) {
        self.dialect.features = features;
        self.out.force_range = features.force_range;
        self.out.org_per_segment = features.org_per_seg;
    }

    pub(super) fn cheap_prefix(&mut self) -> Outcome {
        let Kind::Character(prefix @ (b'@' | b'?')) = self.token.kind else {
            return Err(self.expected("'@' or '?'"));
        };
        self.dialect.cheap_prefix = prefix;
        self.advance();
        Ok(())
    }

    pub(super) fn map_character(&mut self) -> Outcome {
        let from = self.constant_in(0..=255, "a character")?;
        self.expect(Punct::Comma, "`,`")?;
        self.char_map[from as usize] = self.constant_in(0..=255, "a character's code")? as u8;
        Ok(())
    }

    pub(super) fn save_char_map(&mut self) -> Outcome {
        if self.saved_char_maps.len() >= limits::NESTING {
            return Err(error(
                self.out.at,
                format!("more than {} character maps are pushed", limits::NESTING),
            ));
        }
        self.saved_char_maps.push(self.char_map);
        Ok(())
    }

    pub(super) fn set_cpu(&mut self) -> Outcome {
        let name = self.string_text()?;
        self.cpu = Cpu::from_name(&name).ok_or_else(|| {
            error(
                self.previous,
                format!("the processor `{name}` is not supported"),
            )
            .help("the NES has an NMOS 6502: \"6502\" or \"6502X\"")
        })?;
        Ok(())
    }
}
