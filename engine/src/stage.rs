//! The stages of making a picture, for the profiler.
//!
//! A routine declares its stage with the `STAGE` macro or [`Stage::declare`]. Each leaves a symbol
//! such as `IN_STAGE_draw` in the routine's scope.

use polycart_asm::{Code, Expr, Program};

/// What the 6502 is working on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Stage {
    /// All that is done once for an object, and for the camera.
    Turn,
    /// Finding the faces that show, and lighting them.
    Cull,
    Project,
    /// Clipping, lines, and filling.
    Draw,
    /// Clearing the cell map and handing the picture over.
    Clear,
    Wait,
    /// A game's own hooks.
    Game,
    /// The interrupts.
    Upload,
}

impl Stage {
    pub const ALL: [Self; 8] = [
        Self::Turn,
        Self::Cull,
        Self::Project,
        Self::Draw,
        Self::Clear,
        Self::Wait,
        Self::Game,
        Self::Upload,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Turn => "turn",
            Self::Cull => "cull",
            Self::Project => "project",
            Self::Draw => "draw",
            Self::Clear => "clear",
            Self::Wait => "wait",
            Self::Game => "game",
            Self::Upload => "upload",
        }
    }

    fn mark(self) -> String {
        format!("IN_STAGE_{}", self.name())
    }

    /// Puts the enclosing `proc` in this stage.
    pub(crate) fn declare(self, code: &mut Code) -> &mut Code {
        code.constant(self.mark(), Expr::here())
    }

    /// The stage that a routine declares, or `None` if it serves whichever calls it.
    pub fn of(program: &Program, routine: &str, file: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|stage| {
            let mark = program.symbol(&format!("{routine}::{}", stage.mark()));
            // A game's routine may have the same name as one of the engine's.
            let place = mark.and_then(|mark| program.locate(mark.prg_offset?));
            place.is_some_and(|place| place.file == file)
        })
    }
}
