//! A ROM image, with its symbols if they are known.

use std::fmt;

use polycart_asm::{Program, Symbol};

use super::{Error, Labels};

/// What goes into a [`Console`](super::Console): a linked program, or the bytes of any `.nes` file.
#[derive(Clone, Copy)]
pub struct Cartridge<'a> {
    pub image: &'a [u8],
    pub program: Option<&'a Program>,
    /// Names for addresses, where there is no program to ask.
    pub labels: Option<&'a Labels>,
}

/// Where an instruction is: its address, and which byte of the ROM was mapped there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Site {
    pub address: u16,
    /// `None` for code in RAM.
    pub prg_offset: Option<u32>,
}

/// A [`Site`] in a person's terms.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    pub address: u16,
    /// For code in RAM, the label before it.
    pub routine: Option<String>,
    /// The file and line.
    pub source: Option<(String, usize)>,
    /// The call that led here, which strict mode knows.
    pub called_from: Option<Box<Location>>,
}

impl<'a> From<&'a Program> for Cartridge<'a> {
    fn from(program: &'a Program) -> Self {
        Self {
            image: program.image(),
            program: Some(program),
            labels: None,
        }
    }
}

impl<'a> From<&'a [u8]> for Cartridge<'a> {
    fn from(image: &'a [u8]) -> Self {
        Self {
            image,
            program: None,
            labels: None,
        }
    }
}

impl Cartridge<'_> {
    pub fn symbol(&self, name: &str) -> Result<Symbol, Error> {
        let symbol = match (self.program, self.labels) {
            (Some(program), _) => program.symbol(name),
            (None, Some(labels)) => labels.symbol(name),
            (None, None) => return Err(Error::NoSymbols(name.into())),
        };
        symbol.ok_or_else(|| Error::UnknownSymbol(name.into()))
    }

    pub fn locate(&self, site: Site) -> Location {
        let (routine, source) = match site.prg_offset {
            Some(offset) => self
                .program
                .and_then(|program| program.locate(offset as usize))
                .map(|place| (place.routine, (place.file.to_owned(), place.line)))
                .unzip(),
            None => (self.label_before(site.address).map(|label| label.0), None),
        };
        Location {
            address: site.address,
            routine: routine.map(str::to_owned),
            source,
            called_from: None,
        }
    }

    /// An address in RAM, with the variable that holds it if there is one: "$0312 (`stars`+2)".
    pub fn describe_ram(&self, address: u16) -> String {
        match self.label_before(address) {
            Some((name, symbol)) if symbol.address() == address => {
                format!("${address:04X} (`{name}`)")
            }
            Some((name, symbol)) if usize::from(address - symbol.address()) < size_of(symbol) => {
                format!("${address:04X} (`{name}`+{})", address - symbol.address())
            }
            _ => format!("${address:04X}"),
        }
    }

    fn label_before(&self, address: u16) -> Option<(&str, Symbol)> {
        self.program?
            .symbols()
            .filter(|(name, symbol)| symbol.is_label && !name.starts_with("__"))
            .filter(|(_, symbol)| (0..=i64::from(address)).contains(&symbol.value))
            .max_by_key(|&(_, symbol)| (symbol.value, size_of(symbol)))
    }
}

fn size_of(symbol: Symbol) -> usize {
    symbol.size.unwrap_or(0)
}

impl Location {
    /// `file:line`, or else the address.
    pub fn place(&self) -> String {
        match &self.source {
            Some((file, line)) => format!("{file}:{line}"),
            None => format!("${:04X}", self.address),
        }
    }

    /// The calls that led here, the latest first.
    pub fn callers(&self) -> impl Iterator<Item = &Location> {
        std::iter::successors(self.called_from.as_deref(), |it| it.called_from.as_deref())
    }

    /// The place and its routine.
    pub fn without_callers(&self) -> String {
        match &self.routine {
            Some(routine) => format!("{}, in `{routine}`", self.place()),
            None => self.place(),
        }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.without_callers())?;
        (self.callers())
            .try_for_each(|caller| write!(f, ", called from {}", caller.without_callers()))
    }
}
