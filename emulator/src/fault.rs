//! What can go wrong in a run.

use std::fmt;

use super::{Location, Region};

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error("this is not a cartridge that can be run: {0}")]
    BadImage(String),
    #[error("there is no symbol `{0}`")]
    UnknownSymbol(String),
    #[error("`{0}` is not known, since a `.nes` file has no symbols; give a label file")]
    NoSymbols(String),
    #[error(transparent)]
    Fault(#[from] Box<Fault>),
    #[error("no new picture came in {frames} frames; the program is at {location}")]
    NoPicture { frames: u32, location: Location },
    #[error("Select does not lead to scene {}", .0 + 1)]
    NoSuchScene(usize),
    #[error("`{routine}` has not returned after {cycles} cycles; it is at {location}")]
    NoReturn {
        routine: String,
        cycles: u64,
        location: Location,
    },
    #[error("the bank that holds `{0}` is not switched in")]
    BankNotSelected(String),
}

/// Something the program did that a real console would not forgive, or that the engine's API forbids.
#[derive(Clone, Debug, thiserror::Error)]
pub struct Fault {
    pub rule: Rule,
    pub detail: String,
    /// The instruction to blame, with the calls that led to it.
    pub location: Location,
    /// Where it showed, if that was in the engine or a library that a game had called.
    pub inside: Option<Location>,
    pub region: Region,
    /// Frames since power-on.
    pub frame: u64,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self {
            detail,
            region,
            frame,
            ..
        } = self;
        write!(
            f,
            "{}: {detail} ({region}, frame {frame})",
            self.location.without_callers()
        )?;
        for caller in self.location.callers() {
            write!(f, "\n    called from {}", caller.without_callers())?;
        }
        match &self.inside {
            Some(inside) if !matches!(self.rule, Rule::BadArgument | Rule::WrongHook) => {
                write!(f, "\n    it showed at {inside}")
            }
            _ => Ok(()),
        }
    }
}

/// The kinds of [`Fault`]. All but `Crash` are checked only in strict mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// The CPU jammed, or ran where there is no memory.
    Crash,
    VramWhileRendering,
    PpuNotWarm,
    RamNotWritten,
    PrgRamDisabled,
    BankNotSet,
    IrqLatchZero,
    IrqMayBeEarly,
    RenderingAtBadDot,
    SampleUpsetsTiming,
    StaleOam,
    BlackerThanBlack,
    StackOverflow,
    /// This and those after it are the engine's rules for a game.
    BadArgument,
    WrongHook,
    WrongBank,
    EngineMemory,
    EngineHardware,
    UnbalancedStack,
    StrayJump,
}

/// A [`Fault`] whose routine and source line have not been looked up yet.
#[derive(Clone, Debug)]
pub(super) struct Breach {
    pub rule: Rule,
    pub site: super::Site,
    pub detail: String,
}

impl Breach {
    #[cold]
    pub fn new(rule: Rule, site: super::Site, detail: impl Into<String>) -> Box<Self> {
        Box::new(Self {
            rule,
            site,
            detail: detail.into(),
        })
    }
}

pub(super) type Verdict = Result<(), Box<Breach>>;
