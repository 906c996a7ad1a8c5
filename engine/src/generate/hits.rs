//! Each model's box and convex parts, as the lists that `6502/game/hits.s` reads.

use std::collections::BTreeMap;

use polycart_asm::{Code, Expr};
use polycart_ppu_tables::Digits;

use super::{Roster, split_table};
use crate::banks::{Bank, Banks};
use crate::extension::{Extension, Extensions};
use crate::order::parts::{self, Part};
use crate::{Cart, Error, Mesh};

/// For the routines, which share the bank of the lists. The assembler checks that it is enough.
const CODE_ROOM: usize = 1024;

/// In digits. The multiplier could not take a longer one.
const NORMAL_LENGTH: f32 = 124.0;

type Parts = fn(&Mesh) -> Vec<Part>;

const KINDS: [(Extension, &str, Parts); 2] = [
    (Extension::TestBox, "box_lists", |mesh| {
        vec![Part::bounding_box(&mesh.vertices)]
    }),
    (Extension::TestParts, "part_lists", parts::convex_parts),
];

/// Has only the kinds of list that the game uses.
pub fn hits(
    cart: &Cart,
    roster: &Roster,
    extensions: &Extensions,
    banks: &mut Banks,
) -> Result<Code, Error> {
    let mut tables = Code::new();
    let mut labels = BTreeMap::new();
    for (_, name, parts) in KINDS.into_iter().filter(|kind| extensions.has(kind.0)) {
        let mut starts = Vec::new();
        for model in roster.models() {
            let mut list = Vec::from_iter(parts(&cart.models[model].mesh).iter().flat_map(record));
            list.push(0);
            let start = labels.entry(list).or_insert_with_key(|list| {
                let start = tables.fresh_label("parts");
                tables.place(&start).bytes(list);
                start
            });
            starts.push(Expr::from(&*start));
        }
        split_table(&mut tables, name, &starts);
    }

    let mut code = Code::new();
    if KINDS.iter().any(|kind| extensions.has(kind.0)) {
        let bytes = tables.max_len() + CODE_ROOM;
        if bytes > Bank::ROOM {
            return Err(Error::TooManyParts(bytes));
        }
        let bank = banks.place(bytes);
        code.constant("HITS_BANK", bank.0);
        code.constant("HITS_CODE_ROOM", CODE_ROOM);
        code.constant("NORMAL_LENGTH", NORMAL_LENGTH as usize);
        code.segment(bank.segment()).append(tables);
    }
    Ok(code)
}

fn record(part: &Part) -> Vec<u8> {
    let mut record = vec![0];
    for axis in 0..3 {
        for side in [part.high[axis], part.low[axis]] {
            record.extend(Digits::fraction(side.clamp(-1.0, 1.0).into()).bytes());
        }
    }
    for plane in &part.planes {
        let normal = (plane.normal * NORMAL_LENGTH).round();
        record.extend(normal.to_array().map(|digit| (digit + 128.0) as u8));
        let offset = plane.offset.clamp(-1.0, 1.0) * NORMAL_LENGTH * 256.0;
        record.extend(Digits::new(-offset.round() as i16).bytes());
    }
    record[0] = record.len() as u8;
    record
}
