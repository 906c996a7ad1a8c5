//! The map: what is in each memory area, and what is free.

use std::fmt::{self, Write};

use crate::diagnostic::printable;
use crate::program::Program;

impl Program {
    /// Each memory area with its segments and its free space, in the order of their addresses.
    pub fn map(&self) -> String {
        let mut text = String::new();
        for index in 0..self.linked.map.areas.len() {
            self.map_area(index, &mut text)
                .expect("writing to a string cannot fail");
        }
        text
    }

    fn map_area(&self, index: usize, text: &mut String) -> fmt::Result {
        let area = self.area(index);
        let memory = if area.is_rom() { "ROM" } else { "RAM" };
        writeln!(
            text,
            "{} ({memory}): {} of {} bytes used, {} free",
            area.name,
            area.used,
            area.size,
            area.size - area.used
        )?;
        let segments = self.linked.placement.areas[index]
            .slots
            .iter()
            .filter(|slot| slot.size > 0)
            .map(|slot| {
                let rule = &self.linked.map.segments[slot.segment];
                let mut name = printable(&rule.name);
                if rule.run != index {
                    name += &format!(
                        ", to be copied to ${:04X}",
                        self.linked.placement.segments[slot.segment].address
                    );
                }
                (slot.address as usize, slot.size as usize, name)
            });
        let free = area
            .free
            .iter()
            .map(|range| (range.start, range.len(), "(free)".to_owned()));
        let mut rows: Vec<_> = segments.chain(free).collect();
        rows.sort();
        for (start, len, name) in rows {
            writeln!(
                text,
                "  ${start:04X}-${:04X} {len:>6}  {name}",
                start + len - 1
            )?;
        }
        writeln!(text)
    }
}
