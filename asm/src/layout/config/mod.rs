//! Makes a memory map from an ld65 configuration.

mod reader;

use reader::Reader;

use super::{AreaRule, Contents, MemoryMap, Output, Position, SegmentRule, TableRule};
use crate::limits;
use crate::names::suggestion;
use crate::object::{Emitter, SymbolKind, Table};
use crate::problem::{Outcome, error};
use crate::source::{FileId, Location};

const LAST_ADDRESS: i64 = 0x100_0000;

pub fn read(out: Emitter, file: FileId) -> Outcome<MemoryMap> {
    let (mut reader, mut map) = (Reader::new(out, file), MemoryMap::default());
    reader.advance()?;
    loop {
        let block = reader.choice("a block", "MEMORY SEGMENTS SYMBOLS FEATURES FILES FORMATS")?;
        reader.expect(b'{')?;
        while !reader.eat(b'}')? {
            if map.areas.len().max(map.segments.len()) > limits::LAYOUT_ENTRIES {
                return Err(error(
                    reader.at,
                    format!(
                        "there are more than the limit of {} areas or segments",
                        limits::LAYOUT_ENTRIES
                    ),
                ));
            }
            match block {
                "MEMORY" => map.areas.push(area(&mut reader, &map)?),
                "SEGMENTS" => map.segments.push(segment(&mut reader, &map)?),
                "SYMBOLS" => symbol(&mut reader)?,
                "FEATURES" => feature(&mut reader, &mut map)?,
                "FILES" => {
                    reader.string()?;
                    reader.attributes("format", |reader, _| binary_format(reader))?;
                }
                _ => {
                    binary_format(&mut reader)?;
                    reader.attributes("", |_, _| Ok(()))?;
                }
            }
        }
        if reader.at_end() {
            reader.out.finish(true);
            return Ok(map);
        }
    }
}

/// An entry's name, which none of `earlier` may have.
fn new_name<'a>(
    reader: &mut Reader,
    mut earlier: impl Iterator<Item = &'a String>,
) -> Outcome<(String, Location)> {
    let at = reader.at;
    let name = reader.name()?;
    match earlier.any(|other| *other == name) {
        true => Err(error(at, format!("{name} is listed twice"))),
        false => Ok((name, at)),
    }
}

fn required<T>(value: Option<T>, attribute: &str, at: Location) -> Outcome<T> {
    value.ok_or_else(|| error(at, format!("this needs the attribute `{attribute}`")))
}

fn area(reader: &mut Reader, map: &MemoryMap) -> Outcome<AreaRule> {
    let (name, at) = new_name(reader, map.areas.iter().map(|area| &area.name))?;
    let (mut start, mut size, mut bank) = (None, None, None);
    let (mut output, mut fill, mut fill_value, mut define) = (Output::Main, false, 0, false);
    reader.attributes(
        "start size type file fill fillval bank define",
        |reader, attribute| {
            match attribute {
                "start" => start = Some(reader.expression()?),
                "size" => size = Some(reader.expression()?),
                "bank" => bank = Some(reader.expression()?),
                "fill" => fill = reader.yes_or_no()?,
                "fillval" => fill_value = reader.constant_in(0..=0xFF)? as u8,
                "define" => define = reader.yes_or_no()?,
                "file" => {
                    output = match reader.string()? {
                        name if name.is_empty() => Output::Nowhere,
                        name if name == "%O" => Output::Main,
                        name => Output::Other(name),
                    }
                }
                _ => _ = reader.choice("a type of memory", "ro rw")?,
            }
            Ok(())
        },
    )?;
    let (start, size) = (required(start, "start", at)?, required(size, "size", at)?);
    Ok(AreaRule {
        name,
        start,
        size,
        output,
        fill,
        fill_value,
        bank,
        define,
        at: Some(at),
    })
}

fn area_index(reader: &mut Reader, map: &MemoryMap) -> Outcome<usize> {
    let at = reader.at;
    let name = reader.name()?;
    let names = || map.areas.iter().map(|area| &area.name);
    names().position(|area| *area == name).ok_or_else(|| {
        error(at, format!("no memory area {name} is listed above"))
            .maybe_help(suggestion(&name, names()))
    })
}

fn segment(reader: &mut Reader, map: &MemoryMap) -> Outcome<SegmentRule> {
    const ATTRIBUTES: &str = "load run type start offset align align_load fillval define optional";
    let (name, at) = new_name(reader, map.segments.iter().map(|segment| &segment.name))?;
    let (mut load, mut run, mut fill_value, mut positions) = (None, None, None, Vec::new());
    let (mut contents, mut load_alignment, mut define) = (Contents::Bytes, 1, false);
    reader.attributes(ATTRIBUTES, |reader, attribute| {
        match attribute {
            "load" => load = Some(area_index(reader, map)?),
            "run" => run = Some(area_index(reader, map)?),
            "start" => positions.push(Position::Start(reader.constant_in(0..=LAST_ADDRESS)?)),
            "offset" => positions.push(Position::Offset(reader.constant_in(0..=LAST_ADDRESS)?)),
            "align" => positions.push(Position::Aligned(
                reader.constant_in(1..=limits::ALIGNMENT)?,
            )),
            "align_load" => load_alignment = reader.constant_in(1..=limits::ALIGNMENT)?,
            "fillval" => fill_value = Some(reader.constant_in(0..=0xFF)? as u8),
            "define" => define = reader.yes_or_no()?,
            "optional" => _ = reader.yes_or_no()?,
            _ => {
                contents = match reader.choice("a type of segment", "ro rw bss zp overwrite")? {
                    "bss" | "zp" => Contents::Uninitialized,
                    "overwrite" => Contents::Patch,
                    _ => Contents::Bytes,
                }
            }
        }
        Ok(())
    })?;
    let load = required(load, "load", at)?;
    let run = run.unwrap_or(load);
    let position = match (&positions[..], contents) {
        ([_, _, ..], _) => {
            return Err(error(
                at,
                "a segment can have only one of `start`, `offset` and `align`",
            ));
        }
        ([] | [Position::Aligned(_)], Contents::Patch) => {
            return Err(error(
                at,
                "a segment of the type `overwrite` needs `start` or `offset`",
            ));
        }
        _ => positions.pop().unwrap_or(Position::Aligned(1)),
    };
    Ok(SegmentRule {
        name,
        load,
        run,
        contents,
        position,
        load_alignment,
        fill_value,
        define,
        at: Some(at),
    })
}

fn symbol(reader: &mut Reader) -> Outcome {
    let at = reader.at;
    let name = reader.name()?;
    let (mut kind, mut value) = (None, None);
    reader.attributes("type value addrsize", |reader, attribute| {
        match attribute {
            "type" => kind = Some(reader.choice("a type of symbol", "export import weak")?),
            "value" => value = Some(reader.expression()?),
            _ => {
                _ = reader.choice(
                    "an address size",
                    "zp zeropage direct abs absolute near far long dword",
                )?
            }
        }
        Ok(())
    })?;
    let out = &mut reader.out;
    let name = out.object.names.intern(name);
    let id = out.own_symbol(name, at);
    match required(kind, "type", at)? {
        "import" => out.require(id, at),
        "weak" if out.object.is_predefined(id) => {}
        "weak" => out.define_weakly(id, required(value, "value", at)?, at)?,
        _ => {
            out.define(id, required(value, "value", at)?, SymbolKind::Constant, at)?;
            out.export(id, at)?;
        }
    }
    Ok(())
}

fn feature(reader: &mut Reader, map: &mut MemoryMap) -> Outcome {
    let at = reader.at;
    match reader.choice("a feature", "CONDES STARTADDRESS")? {
        "CONDES" => {
            let rule = table(reader, at)?;
            if map.tables.iter().any(|earlier| earlier.table == rule.table) {
                return Err(error(at, "an earlier CONDES has the same `type`"));
            }
            map.tables.push(rule);
            Ok(())
        }
        _ => reader.attributes("default", |reader, _| {
            reader.start_address = reader.constant_in(0..=LAST_ADDRESS)?;
            Ok(())
        }),
    }
}

fn table(reader: &mut Reader, at: Location) -> Outcome<TableRule> {
    let (mut table, mut segment, mut label, mut count, mut import) = (None, None, None, None, None);
    let mut highest_priority_first = false;
    reader.attributes(
        "segment label type count import order",
        |reader, attribute| {
            match attribute {
                "segment" => segment = Some(reader.name()?),
                "label" => label = Some(reader.name()?),
                "count" => count = Some(reader.name()?),
                "import" => import = Some(reader.name()?),
                "order" => {
                    let order = reader.choice("an order", "increasing decreasing")?;
                    highest_priority_first = order == "decreasing";
                }
                _ => table = Some(table_type(reader)?),
            }
            Ok(())
        },
    )?;
    Ok(TableRule {
        table: required(table, "type", at)?,
        segment: required(segment, "segment", at)?,
        label: required(label, "label", at)?,
        count,
        import,
        highest_priority_first,
        at: Some(at),
    })
}

fn table_type(reader: &mut Reader) -> Outcome<Table> {
    if reader.at_number() {
        return Ok(Table(reader.constant_in(0..=Table::LAST.0.into())? as u8));
    }
    Ok(
        match reader.choice("a table", "constructor destructor interruptor")? {
            "constructor" => Table::CONSTRUCTORS,
            "destructor" => Table::DESTRUCTORS,
            _ => Table::INTERRUPTORS,
        },
    )
}

fn binary_format(reader: &mut Reader) -> Outcome {
    let at = reader.at;
    match reader.choice("a format", "bin binary o65 atari")? {
        "bin" | "binary" => Ok(()),
        format => Err(error(
            at,
            format!("the output format `{format}` is not supported, only `bin`"),
        )),
    }
}
