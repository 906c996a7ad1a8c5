//! The kinds of output, and how to tell an earlier one from somebody's work.

use std::path::Path;

/// How much of a file is read to tell what it is.
pub const TELLING_BYTES: usize = 64 << 10;

/// What people make a game from.
const SOURCE_EXTENSIONS: &str = "s asm a65 65s s65 inc mac h c cfg toml test md py sh bat mk \
     obj mtl gltf glb stl ply off vox fbx dae 3mf blend zip tga bmp jpg jpeg webp ase aseprite ftm fms wav";
/// How pictures, models, archives, object files and programs for this computer start.
const SIGNATURES: [&[u8]; 13] = [
    b"\x89PNG",
    b"GIF8",
    b"\xFF\xD8\xFF",
    b"RIFF",
    b"glTF",
    b"BLENDER",
    b"Kaydara",
    b"VOX ",
    b"PK\x03\x04",
    b"!<arch>",
    b"Uzna",
    b"naUz",
    b"\x7FELF",
];
const ROM_SIGNATURE: &[u8] = b"NES\x1A";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Rom,
    /// What a linker configuration makes that has no header, and so may hold anything.
    Binary,
    Png,
    Gif,
    Svg,
    Listing,
    Map,
    DebugInfo,
    Labels,
    NameList,
    Dependencies,
    /// A source that is not on the disk, saved in a folder of such for a debugger to show.
    SourceCopy,
}

impl Kind {
    pub fn of_program(bytes: &[u8]) -> Kind {
        match bytes.starts_with(ROM_SIGNATURE) {
            true => Kind::Rom,
            false => Kind::Binary,
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Kind::Rom => "a ROM",
            Kind::Binary => "an assembled program",
            Kind::Png => "a PNG picture",
            Kind::Gif => "a GIF animation",
            Kind::Svg => "an SVG picture",
            Kind::Listing => "a listing",
            Kind::Map => "a linker's map",
            Kind::DebugInfo => "a debug file",
            Kind::Labels | Kind::NameList => "a label file",
            Kind::Dependencies => "a dependency file",
            Kind::SourceCopy => "a copy of a source",
        }
    }

    /// Whether it only describes a program, and is made again with every build.
    pub fn is_debug_file(self) -> bool {
        use Kind::*;
        matches!(
            self,
            Listing | Map | DebugInfo | Labels | NameList | SourceCopy
        )
    }

    /// Whether `new`, of this kind, may take the place of the file at `path`, which starts with `old`.
    /// The files that ca65 and ld65 write count as the same kinds as ours.
    pub fn may_replace(self, path: &Path, old: &[u8], new: &[u8]) -> bool {
        if matches!(self, Kind::Rom | Kind::Binary) && old.starts_with(ROM_SIGNATURE) {
            return true;
        }
        if self != Kind::SourceCopy && has_extension_in(path, SOURCE_EXTENSIONS) {
            return false;
        }
        let opens_with =
            |openings: &[&str]| openings.iter().any(|it| old.starts_with(it.as_bytes()));
        let has_signature = SIGNATURES.iter().any(|it| old.starts_with(it));
        let text = String::from_utf8_lossy(old);
        old.is_empty()
            || match self {
                Kind::Rom => has_extension_in(path, "nes") && !has_signature,
                Kind::Binary => {
                    !has_signature
                        && (!is_text(old)
                            || is_text(new)
                            || has_extension_in(path, "nes bin rom prg"))
                }
                Kind::Png => old.starts_with(b"\x89PNG"),
                Kind::Gif => opens_with(&["GIF8"]),
                Kind::Svg => text.contains("<svg"),
                Kind::Listing => opens_with(&["bank:addr ", "ca65 "]),
                Kind::Map => opens_with(&["Modules list:"]) || is_our_map(&text),
                Kind::DebugInfo => opens_with(&["version\tmajor="]),
                Kind::Labels => opens_with(&["al "]),
                Kind::NameList => opens_with(&["$"]),
                Kind::Dependencies => is_dependency_file(&text),
                Kind::SourceCopy => !has_signature,
            }
    }
}

fn has_extension_in(path: &Path, extensions: &str) -> bool {
    (extensions.split_whitespace()).any(|extension| crate::has_extension(path, extension))
}

/// In UTF-16 or UTF-8, or else mostly ASCII, as text in the older encodings is.
fn is_text(bytes: &[u8]) -> bool {
    let has_codes = bytes
        .iter()
        .any(|byte| matches!(byte, 0x00..=0x08 | 0x0E..=0x19));
    let ascii = bytes.iter().filter(|byte| byte.is_ascii()).count();
    matches!(
        bytes,
        [0xFF, 0xFE, b' '..=b'~', 0, ..] | [0xFE, 0xFF, 0, b' '..=b'~', ..]
    ) || !has_codes && (str::from_utf8(bytes).is_ok() || ascii * 10 >= bytes.len() * 9)
}

fn is_our_map(text: &str) -> bool {
    text.lines()
        .next()
        .is_some_and(|first| first.contains(" bytes used, "))
}

/// A rule, and another with nothing after its colon. A Makefile has more, or has a recipe.
fn is_dependency_file(text: &str) -> bool {
    let is_whole = text.len() < TELLING_BYTES;
    let lines: Vec<_> = text.lines().filter(|line| !line.is_empty()).collect();
    match lines[..] {
        [rule, inputs] if is_whole => {
            rule.contains(":\t") && !inputs.starts_with('\t') && inputs.ends_with(':')
        }
        [rule] | [rule, _] => !is_whole && rule.contains(":\t"),
        _ => false,
    }
}
