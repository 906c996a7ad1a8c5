//! Warns of a header or vectors with which no emulator could start the program.

use std::ops::Range;

use crate::layout::Header;
use crate::link::Linked;
use crate::object::{ItemKind, Object};
use crate::problem::{Problems, warning};
use crate::source::Location;

const VECTOR_BYTES: usize = 6;
/// Nothing below this is on the cartridge.
const CARTRIDGE_START: u16 = 0x4020;

pub fn check(object: &Object, linked: &Linked, problems: &mut Problems) {
    // With several outputs, the image is only a piece of the cartridge.
    if !linked.other_files.is_empty() {
        return;
    }
    let header_at = statement_in(0..Header::LEN, object, linked);
    let Some(header) = Header::read(&linked.image) else {
        if linked.map.cartridge.is_some() {
            let problem = warning(header_at, "the header does not start with \"NES\" and $1A");
            problems.report(problem.help("leave the header out, and the board supplies one"));
        }
        return;
    };
    match disagreement(&header, linked) {
        Some(message) => problems.report(warning(header_at, message)),
        None => check_vectors(&header, object, linked, problems),
    }
}

/// The first statement that gave a value to any of these bytes of the image.
fn statement_in(bytes: Range<usize>, object: &Object, linked: &Linked) -> Option<Location> {
    let mut items = object
        .items
        .iter()
        .filter(|item| item.len > 0 && !matches!(item.kind, ItemKind::Reserved));
    items.find_map(|item| {
        let start = linked.placement.file_offset(item.section)? + item.offset as usize;
        (start < bytes.end && bytes.start < start + item.len as usize).then_some(item.at)
    })
}

fn disagreement(header: &Header, linked: &Linked) -> Option<String> {
    let sizes = |header: &Header| {
        format!(
            "{} KiB of PRG-ROM and {} KiB of CHR-ROM",
            header.prg_rom >> 10,
            header.chr_rom >> 10
        )
    };
    let (len, promised) = (linked.image.len(), header.prg_range().end + header.chr_rom);
    match &linked.map.cartridge {
        Some((board, _)) if header.mapper != board.mapper() => Some(format!(
            "the header says mapper {}, but the program is laid out for {board}, mapper {}",
            header.mapper,
            board.mapper()
        )),
        Some((_, real)) if sizes(real) != sizes(header) => Some(format!(
            "the header says {}, but the image has {}",
            sizes(header),
            sizes(real)
        )),
        _ if len < promised || (len > promised && !header.has_other_rom) => Some(format!(
            "the header says {}, which makes a file of {promised} bytes, but the image has {len}",
            sizes(header)
        )),
        _ => None,
    }
}

fn check_vectors(header: &Header, object: &Object, linked: &Linked, problems: &mut Problems) {
    if header.prg_rom < VECTOR_BYTES {
        return problems.report(warning(None, "the header says that there is no PRG-ROM"));
    }
    let reset = header.prg_range().end - VECTOR_BYTES + 2;
    let address = u16::from_le_bytes([linked.image[reset], linked.image[reset + 1]]);
    let problem = match statement_in(reset..reset + 2, object, linked) {
        None if linked.map.cartridge.is_some() => warning(None, "the vectors are empty, so the program cannot start")
            .help("define the label `reset`, and `nmi` and `irq` if they are needed, or fill the segment \"VECTORS\""),
        None => warning(None, "the vectors are empty, so the program cannot start")
            .help("the last 6 bytes of PRG-ROM must be `.addr nmi, reset, irq`"),
        Some(at) if address < CARTRIDGE_START || address == 0xFFFF => {
            warning(at, format!("the reset vector is ${address:04X}, where there is no code at power-on"))
                .help("the vectors' order is `.addr nmi, reset, irq`")
        }
        Some(_) => return,
    };
    problems.report(problem);
}
