//! FCEUX's name lists: a line `$ADDRESS#name#` for each label, in a file for each bank.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::text::Text;
use crate::layout::Header;
use crate::object::{Owner, SymbolId, Value};
use crate::program::Program;

/// FCEUX looks in the list for RAM below this address, and in a bank's from it up.
const ROM_START: u16 = 0x8000;

/// The labels of one list. FCEUX takes one for each address.
type Labels = BTreeMap<u16, SymbolId>;

impl Program {
    /// FCEUX's name lists, each with what to add to the ROM's file name: `.ram.nl`, `.0.nl` and so on.
    /// A bank is 16 KiB of PRG-ROM, whatever the mapper.
    pub fn name_lists(&self) -> Vec<(String, String)> {
        let prg = &self.linked.prg_range;
        let prg_len = prg.end.min(self.image().len()).saturating_sub(prg.start);
        let (mut ram, mut banks) = (
            Labels::new(),
            vec![Labels::new(); prg_len.div_ceil(Header::PRG_BANK)],
        );
        for id in self.named_symbols() {
            let Some(symbol) = self.describe(id).filter(|symbol| symbol.is_label) else {
                continue;
            };
            let labels = match (u16::try_from(symbol.value), symbol.prg_offset) {
                (Ok(ROM_START..), Some(offset)) => banks.get_mut(offset / Header::PRG_BANK),
                (Ok(..ROM_START), offset) if offset.is_some() || !self.is_in_rom(id) => {
                    Some(&mut ram)
                }
                _ => None,
            };
            if let Some(chosen) = labels.map(|labels| labels.entry(symbol.address()).or_insert(id))
                && self.prominence(id) > self.prominence(*chosen)
            {
                *chosen = id;
            }
        }
        let banks = banks
            .iter()
            .enumerate()
            .map(|(bank, labels)| (format!(".{bank:X}.nl"), self.name_list(labels)));
        [(".ram.nl".to_owned(), self.name_list(&ram))]
            .into_iter()
            .chain(banks)
            .collect()
    }

    /// A label in CHR-ROM has a low address, but is not the CPU's.
    fn is_in_rom(&self, id: SymbolId) -> bool {
        let section = self
            .linked
            .value(Value::Symbol(id))
            .and_then(|value| value.section);
        section.is_some_and(|section| self.linked.placement.file_offset(section).is_some())
    }

    /// Of labels at one address, one that names some bytes is preferred, and a cheap local is not.
    fn prominence(&self, id: SymbolId) -> (bool, bool) {
        let symbol = &self.object.symbols[id];
        (
            symbol.size > Some(0),
            matches!(symbol.owner, Owner::Scope(_)),
        )
    }

    fn name_list(&self, labels: &Labels) -> String {
        let (mut text, mut taken) = (Text::default(), FxHashSet::default());
        let mut labels = labels.iter().peekable();
        while let Some((&address, &id)) = labels.next() {
            let next = labels.peek().map_or(ROM_START, |&(&next, _)| next);
            let len = self.object.symbols[id]
                .size
                .unwrap_or(0)
                .min(next.saturating_sub(address).into());
            let is_array = len > 1 && address < ROM_START && !self.is_in_rom(id);
            text.put("$").hex(address.into(), 4);
            if is_array {
                text.put("/").hex(len, 2);
            }
            let name = self.object.symbols.full_name(id, &self.object.names);
            text.put("#").name(name.as_bytes(), b":");
            if !taken.insert(name) {
                text.put("~").hex(address.into(), 4);
            }
            text.put("#\n");
        }
        text.0
    }
}
