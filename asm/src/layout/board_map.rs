//! A board's memory map. A segment's name says where it goes.
//!
//! ```text
//! $0000  ZEROPAGE        $6000  PRGRAM
//! $0100  STACK_PAGE      $8000  BANKn ... BANKn_TAIL
//! $0200  OAM             $C000  RODATA, CODE, DATA ... STARTUP, VECTORS
//! $0300  BSS, DATA       PPU    CHRn
//! ```
//!
//! A board with no switchable banks has its fixed segments from `$8000`.

use rustc_hash::FxHashSet;

use super::{
    AreaRule, Board, BoardPlan, Contents, Header, MemoryMap, Output, Position, SegmentRule,
    TableRule,
};
use crate::object::{Object, Table, Value};

const VECTORS: i64 = 0xFFFA;
/// What unprogrammed flash memory holds.
const ERASED: u8 = 0xFF;

/// What a segment's name says: `BANK3_MUSIC` is of the family `BANK3`.
pub fn family(segment: &str) -> &str {
    match segment.split('_').next().unwrap_or(segment) {
        "STACK" => "STACK_PAGE",
        "CHR" | "CHARS" | "TILES" => "CHR0",
        "INESHDR" => "HEADER",
        "ONCE" | "LOWCODE" => "CODE",
        "INIT" => "BSS",
        family => family,
    }
}

/// The switchable bank that a segment's name puts it in.
pub fn bank_of(segment: &str) -> Option<usize> {
    family(segment).strip_prefix("BANK")?.parse().ok()
}

/// The segment that starts a bank, so that it has the same addresses in each that has one.
pub fn c_shared_segment(bank: usize) -> String {
    format!("BANK{bank}_C_SHARED")
}

/// The tables that cc65's library looks for, under its names.
pub fn tables() -> Vec<TableRule> {
    let rule = |(name, table): (&str, Table)| TableRule {
        table,
        segment: "RODATA".to_owned(),
        label: format!("__{}_TABLE__", name.to_ascii_uppercase()),
        count: Some(format!("__{}_COUNT__", name.to_ascii_uppercase())),
        import: None,
        highest_priority_first: false,
        at: None,
    };
    Table::NAMED.map(rule).into()
}

/// One more than the highest `n` among the segments called `prefix` and `n`.
fn banks_named(object: &Object, prefix: &str) -> usize {
    let number = |segment| {
        family(&object.names.text(segment))
            .strip_prefix(prefix)?
            .parse::<u8>()
            .ok()
    };
    let used = object
        .sections
        .iter()
        .filter(|section| !section.bytes.is_empty());
    used.filter_map(|section| number(section.segment))
        .map(|last| usize::from(last) + 1)
        .max()
        .unwrap_or(0)
}

/// Whether the program brings a header of its own that says 16 KiB.
fn asks_for_one_prg_bank(object: &Object) -> bool {
    let mut headers = object
        .sections
        .iter()
        .filter(|section| family(&object.names.text(section.segment)) == "HEADER");
    headers.any(|section| section.bytes.starts_with(b"NES\x1A\x01"))
}

impl BoardPlan {
    pub(super) fn header(&self, object: &Object) -> Header {
        let board = self.board;
        let switchable = self
            .switchable_banks
            .unwrap_or_else(|| board.padded_banks(banks_named(object, "BANK")));
        let chr_banks = match banks_named(object, "CHR") {
            0 if board != Board::Cnrom => 0,
            named => named.next_power_of_two().min(board.max_chr_rom_banks()),
        };
        let prg_banks = match board.max_switchable_banks() {
            0 if asks_for_one_prg_bank(object) => 1,
            _ => (switchable + 1).max(2),
        };
        Header {
            mapper: board.mapper(),
            prg_rom: prg_banks * Header::PRG_BANK,
            chr_rom: chr_banks * Header::CHR_BANK,
            prg_ram: if board.has_prg_ram() { 0x2000 } else { 0 },
            chr_ram: match board {
                _ if chr_banks > 0 => 0,
                Board::Unrom512 => 0x8000,
                _ => 0x2000,
            },
            mirroring: self.mirroring,
            battery: self.battery && board.has_prg_ram(),
            trainer: false,
            has_other_rom: false,
        }
    }
}

pub fn build(board: Board, header: Header, object: &Object) -> MemoryMap {
    let mut seen = FxHashSet::default();
    let segments = object
        .sections
        .iter()
        .map(|section| section.segment)
        .filter(|&name| seen.insert(name));
    let mut map = Builder {
        map: MemoryMap {
            cartridge: Some((board, header)),
            ..MemoryMap::default()
        },
        segments: segments
            .map(|name| object.names.text(name).into_owned())
            .collect(),
    };

    map.ram("ZEROPAGE", 0x0000, 0x100);
    map.ram("STACK_PAGE", 0x0100, 0x100);
    map.ram("OAM", 0x0200, 0x100);
    let work_ram = map.ram("BSS", 0x0300, 0x500);
    if board.has_prg_ram() {
        map.ram("PRGRAM", 0x6000, header.prg_ram);
    }

    map.rom("HEADER", 0, Header::LEN, 0);
    map.family("HEADER");
    if board.max_switchable_banks() == 0 {
        map.rom("PRG", 0x10000 - header.prg_rom as i64, header.prg_rom, 0);
    } else {
        let switchable = header.prg_rom / Header::PRG_BANK - 1;
        for bank in 0..switchable {
            let name = format!("BANK{bank}");
            map.rom(&name, 0x8000, Header::PRG_BANK, bank);
            let shared = c_shared_segment(bank);
            map.family(&name).sort_by_key(|rule| rule.name != shared);
            map.put_last(&format!("{name}_TAIL"), Position::EndingAt(0xC000));
        }
        map.rom("FIXED", 0xC000, Header::PRG_BANK, switchable);
    }
    map.family("RODATA");
    map.family("CODE");
    for rule in map.family("DATA") {
        (rule.run, rule.define) = (work_ram, true);
    }
    map.put_last("STARTUP", Position::EndingAt(VECTORS));
    map.put_last("VECTORS", Position::Start(VECTORS));

    for bank in 0..header.chr_rom / Header::CHR_BANK {
        let name = format!("CHR{bank}");
        map.rom(&name, 0, Header::CHR_BANK, bank);
        map.family(&name);
    }
    map.map
}

struct Builder {
    map: MemoryMap,
    /// The program's segments, in the order in which they first appear.
    segments: Vec<String>,
}

impl Builder {
    fn area(&mut self, name: &str, start: i64, size: usize, bank: usize, output: Output) {
        self.map.areas.push(AreaRule {
            name: name.to_owned(),
            start: Value::Number(start),
            size: Value::Number(size as i64),
            fill: output == Output::Main,
            output,
            fill_value: if name == "HEADER" { 0 } else { ERASED },
            bank: Some(Value::Number(bank as i64)),
            define: false,
            at: None,
        });
    }

    fn rom(&mut self, name: &str, start: i64, size: usize, bank: usize) {
        self.area(name, start, size, bank, Output::Main);
    }

    fn ram(&mut self, name: &str, start: i64, size: usize) -> usize {
        self.area(name, start, size, 0, Output::Nowhere);
        for rule in self.family(name) {
            (rule.contents, rule.define) = (Contents::Uninitialized, true);
        }
        self.map.areas.len() - 1
    }

    /// A rule for a segment in the latest area.
    fn rule(&self, name: &str, position: Position) -> SegmentRule {
        let area = self.map.areas.len() - 1;
        SegmentRule {
            name: name.to_owned(),
            load: area,
            run: area,
            contents: Contents::Bytes,
            position,
            load_alignment: 1,
            fill_value: Some(0),
            define: false,
            at: None,
        }
    }

    /// Adds the segment called `name`, then the rest of its family.
    fn family(&mut self, name: &str) -> &mut [SegmentRule] {
        let others = self
            .segments
            .iter()
            .map(String::as_str)
            .filter(|&segment| segment != name && family(segment) == name);
        let rules: Vec<_> = [name]
            .into_iter()
            .chain(others)
            .map(|name| self.rule(name, Position::Aligned(1)))
            .collect();
        let first = self.map.segments.len();
        self.map.segments.extend(rules);
        &mut self.map.segments[first..]
    }

    fn put_last(&mut self, name: &str, position: Position) {
        self.map.segments.retain(|rule| rule.name != name);
        self.map.segments.push(self.rule(name, position));
    }
}
