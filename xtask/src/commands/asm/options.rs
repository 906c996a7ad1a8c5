//! The options of `asm`, which are those of ca65 and ld65 together.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use polycart_asm::{Board, Cpu};

/// Assembles and links any 6502 program written for ca65
#[derive(clap::Args)]
#[command(args_override_self = true)]
pub struct Asm {
    /// Source files, object files and libraries, in the order in which they are linked
    #[arg(required = true, value_name = "FILE")]
    pub(super) files: Vec<String>,
    /// The ROM to write
    #[arg(short, long, value_name = "FILE")]
    pub(super) output: PathBuf,
    /// An ld65 configuration, in place of a board
    #[arg(short = 'C', long, value_name = "LAYOUT", conflicts_with_all = ["board", "mirroring", "battery"])]
    pub(super) config: Option<String>,
    /// nrom (the default), uxrom, cnrom, mmc1, mmc3 or unrom512
    #[arg(long, visible_alias = "mapper")]
    pub(super) board: Option<Board>,
    /// The mirroring in the board's header [default: vertical]
    #[arg(long, value_parser = ["vertical", "horizontal"])]
    pub(super) mirroring: Option<String>,
    /// Says in the board's header that a battery keeps its PRG-RAM
    #[arg(long)]
    pub(super) battery: bool,
    /// Defines a constant in every file; it is 0 with no value, as in ca65
    #[arg(short = 'D', long = "define", value_name = "NAME=VALUE", value_parser = parse_define)]
    pub(super) defines: Vec<(String, i64)>,
    /// A folder in which .include and .incbin look
    #[arg(short = 'I', long = "include-dir", value_name = "DIR")]
    pub(super) include_directories: Vec<String>,
    /// A folder in which only .incbin looks
    #[arg(long = "bin-include-dir", value_name = "DIR")]
    pub(super) binary_directories: Vec<String>,
    /// A folder in which libraries are looked for
    #[arg(short = 'L', long = "lib-path", value_name = "DIR")]
    pub(super) library_directories: Vec<PathBuf>,
    /// nes defines __NES__, and is laid out by cc65's nes.cfg unless there is a -C or a board
    #[arg(short, long, ignore_case = true)]
    pub(super) target: Option<Target>,
    /// 6502 or 6502X
    #[arg(long, value_parser = parse_cpu)]
    pub(super) cpu: Option<Cpu>,
    /// Imports whatever a file uses and does not define
    #[arg(short = 'U', long)]
    pub(super) auto_import: bool,
    /// Reads all names in capitals
    #[arg(short, long)]
    pub(super) ignore_case: bool,
    /// Turns a .feature on in every file
    #[arg(long = "feature", value_name = "NAME")]
    pub(super) features: Vec<String>,
    /// Also writes a listing, a map, and symbols for Mesen and FCEUX beside the ROM
    #[arg(short = 'g', long, alias = "debug-info")]
    pub(super) debug: bool,
    /// Writes a listing
    #[arg(short, long, value_name = "FILE")]
    pub(super) listing: Option<PathBuf>,
    /// Writes a map
    #[arg(short, long, value_name = "FILE")]
    pub(super) mapfile: Option<PathBuf>,
    /// Writes a label file; also -Ln
    #[arg(long, value_name = "FILE")]
    pub(super) labels: Option<PathBuf>,
    /// Writes symbols and source lines for Mesen
    #[arg(long, value_name = "FILE")]
    pub(super) dbgfile: Option<PathBuf>,
    /// Writes a Makefile's rule that lists the files that were read
    #[arg(long, alias = "create-full-dep", value_name = "FILE")]
    pub(super) create_dep: Option<PathBuf>,
    /// 0 hides warnings, and any other level shows them all
    #[arg(short = 'W', value_name = "LEVEL", default_value_t = 1)]
    pub(super) warning_level: u8,
    /// Fails if there is a warning
    #[arg(long)]
    pub(super) warnings_as_errors: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Target {
    Nes,
    None,
}

/// ld65's `-Ln FILE` has two letters after one dash, which clap cannot read. This gives its long form.
pub fn spell_out(argument: OsString) -> OsString {
    match argument.to_str().and_then(|text| text.strip_prefix("-Ln")) {
        Some("") => "--labels".into(),
        Some(file) => format!("--labels={file}").into(),
        None => argument,
    }
}

fn parse_cpu(name: &str) -> Result<Cpu> {
    Cpu::from_name(name).context("the NES has an NMOS 6502: give 6502 or 6502X")
}

fn parse_define(text: &str) -> Result<(String, i64)> {
    let (name, value) = text.split_once('=').unwrap_or((text, "0"));
    let in_name = |c: char| c.is_ascii_alphanumeric() || c == '_';
    ensure!(
        name.starts_with(|c: char| !c.is_ascii_digit()) && name.chars().all(in_name),
        "`{name}` is not a symbol's name"
    );
    let (sign, magnitude) = value
        .strip_prefix('-')
        .map_or((1, value), |magnitude| (-1, magnitude));
    // ca65 reads a leading 0 as C does.
    let prefixes = [("$", 16), ("0x", 16), ("0X", 16), ("%", 2), ("0", 8)];
    let prefixed = prefixes
        .into_iter()
        .find_map(|(prefix, radix)| Some((magnitude.strip_prefix(prefix)?, radix)));
    let (digits, radix) = prefixed
        .filter(|(digits, _)| !digits.is_empty())
        .unwrap_or((magnitude, 10));
    let number = u32::from_str_radix(digits, radix)
        .with_context(|| format!("`{value}` is not a 32-bit number, such as 42, $2A or 0x2A"))?;
    Ok((name.to_owned(), sign * i64::from(number)))
}
