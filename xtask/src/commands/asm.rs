use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result, bail, ensure};
use polycart::{debug_files, output};
use polycart_asm::{Assembly, Board, Layout, Mirroring, limits};

/// Assembles and links any 6502 program written for ca65
#[derive(clap::Args)]
pub struct Asm {
    /// The source files, in the order in which they are linked
    #[arg(required = true, value_name = "FILE")]
    files: Vec<String>,
    /// The ROM to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// An ld65 configuration, in place of a board
    #[arg(short = 'C', long, value_name = "LAYOUT", conflicts_with_all = ["board", "mirroring", "battery"])]
    config: Option<String>,
    /// nrom, uxrom, cnrom, mmc1, mmc3 or unrom512
    #[arg(long, visible_alias = "mapper", default_value = "nrom")]
    board: Board,
    /// The mirroring in the board's header
    #[arg(long, default_value = "vertical", value_parser = ["vertical", "horizontal"])]
    mirroring: String,
    /// Says in the board's header that a battery keeps its PRG-RAM
    #[arg(long)]
    battery: bool,
    /// Defines a constant in every file; it is 0 with no value, as in ca65
    #[arg(short = 'D', long = "define", value_name = "NAME=VALUE", value_parser = parse_define)]
    defines: Vec<(String, i64)>,
    /// A folder in which .include and .incbin look
    #[arg(
        short = 'I',
        long = "include-dir",
        alias = "bin-include-dir",
        value_name = "DIR"
    )]
    include_directories: Vec<String>,
    /// Turns a .feature on in every file
    #[arg(long = "feature", value_name = "NAME")]
    features: Vec<String>,
    /// Also writes a listing, a map, and symbols for Mesen and FCEUX beside the ROM
    #[arg(short = 'g', long)]
    debug: bool,
}

impl Asm {
    pub fn run(self) -> Result<()> {
        let inputs = RefCell::new(Vec::new());
        let linked = self.assembly()?.link(&|path: &str| {
            read(path).inspect(|_| inputs.borrow_mut().push(PathBuf::from(path)))
        });
        let inputs = inputs.into_inner();
        let program = match linked {
            Ok(program) => program,
            Err(diagnostics) => {
                diagnostics
                    .messages()
                    .iter()
                    .for_each(|message| eprintln!("{message}"));
                eprintln!("{diagnostics}\n");
                bail!("{} was not written", self.output.display());
            }
        };
        program
            .messages()
            .iter()
            .for_each(|message| eprintln!("{message}"));
        program
            .warnings()
            .iter()
            .for_each(|warning| eprintln!("{warning}\n"));

        let main_path = self.output.to_string_lossy();
        let mut files: Vec<_> = program
            .other_files(&main_path)
            .map(|(path, bytes)| (path.into(), bytes.to_vec()))
            .collect();
        // A configuration may name all its files itself.
        let wants_main_file = files.is_empty() || !program.image().is_empty();
        if self.debug {
            files.extend(debug_files::beside(&self.output, &program, &inputs));
        }
        if wants_main_file {
            files.push((self.output, program.image().to_vec()));
        }
        Ok(output::write_all(&files, &inputs)?)
    }

    fn assembly(&self) -> Result<Assembly> {
        let mirroring = if self.mirroring == "vertical" {
            Mirroring::Vertical
        } else {
            Mirroring::Horizontal
        };
        let mut assembly = Assembly::new(match &self.config {
            Some(path) => Layout::from_config(path),
            None => self
                .board
                .layout()
                .with_mirroring(mirroring)
                .with_battery(self.battery),
        });
        for file in &self.files {
            assembly.add_file(file);
        }
        for (name, value) in &self.defines {
            assembly.define(name, *value);
        }
        for directory in &self.include_directories {
            assembly.include_directory(directory);
        }
        for feature in &self.features {
            assembly.feature(feature)?;
        }
        assembly.set_time(build_time()?);
        Ok(assembly)
    }
}

/// What `.time` gives: the present, unless the build asks to be reproducible.
fn build_time() -> Result<i64> {
    match std::env::var("SOURCE_DATE_EPOCH") {
        Ok(seconds) => seconds
            .parse()
            .context("SOURCE_DATE_EPOCH is not a number of seconds"),
        Err(_) => Ok(UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() as i64),
    }
}

/// Stops at the limit, since a device or a pipe may never end.
fn read(path: &str) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?
        .take(limits::SOURCE_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?;
    match bytes.len() {
        ..=limits::SOURCE_BYTES => Ok(bytes),
        _ => Err(io::Error::other(format!(
            "it is larger than the limit of {} MiB",
            limits::SOURCE_BYTES >> 20
        ))),
    }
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
