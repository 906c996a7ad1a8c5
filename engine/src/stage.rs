//! The stages of making a picture, for reports.

use crate::sources;

/// Geometry that is done for another stage.
const SERVANTS: [&str; 5] = [
    "geometry/clip.s",
    "geometry/clip_shapes.s",
    "geometry/cut.s",
    "geometry/flat_clip.s",
    "geometry/stretched_light.s",
];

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

    /// The stage that a routine belongs to, or `None` if it serves whichever calls it.
    pub fn of(routine: &str, file: &str) -> Option<Self> {
        let routine = routine.rsplit("::").next().unwrap_or(routine);
        let file = file.strip_prefix(sources::FOLDER).unwrap_or(file);
        let folder = file.split('/').next().unwrap_or(file);
        Some(match (routine, file, folder) {
            _ if routine.starts_with("wait_for_") => Self::Wait,
            ("nmi" | "irq", ..) => Self::Upload,
            ("run_game" | "run_frame_hooks", ..) => Self::Game,
            ("project_vertices", ..) => Self::Project,
            ("draw_shape", ..) | (_, _, "draw") => Self::Draw,
            ("cull_faces", ..) | (_, "shape/cull.s" | "shape/shade.s", _) => Self::Cull,
            (_, "display/submit.s", _) => Self::Clear,
            ("project_vertex" | "place_large_vertex", ..) => return None,
            _ if SERVANTS.contains(&file) => return None,
            (_, "picture.s", _) | (_, _, "geometry") => Self::Turn,
            _ => return None,
        })
    }
}
