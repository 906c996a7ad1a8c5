//! The engine's 6502 source, embedded so that an installed `polycart` needs no files.

macro_rules! embed {
    ($($path:literal,)*) => {
        &[$(($path, include_str!(concat!("../6502/", $path)))),*]
    };
}

/// What starts the path of each of the engine's files, which no real folder is likely to be called.
pub const FOLDER: &str = "(engine)/";

const SOURCES: &[(&str, &str)] = embed![
    "banks.s",
    "board/mmc1.s",
    "board/mmc3.s",
    "boot.s",
    "display/frame.s",
    "display/setup.s",
    "display/submit.s",
    "display/upload.s",
    "draw/faces.s",
    "draw/fill_setup.s",
    "draw/layer.s",
    "draw/line_setup.s",
    "draw/lines.s",
    "draw/shallow.s",
    "draw/slivers.s",
    "draw/steep.s",
    "draw/strips.s",
    "game/api.s",
    "game/drawing.s",
    "game/hooks.s",
    "game/hooks_end.s",
    "game/moving.s",
    "game/numbers.s",
    "game/objects.s",
    "game/pads.s",
    "game/screen.s",
    "game/space.s",
    "game/sprites.s",
    "game/text.s",
    "game/turning.s",
    "geometry/camera.s",
    "geometry/clip.s",
    "geometry/clip_shapes.s",
    "geometry/cut.s",
    "geometry/flat_clip.s",
    "geometry/large.s",
    "geometry/object.s",
    "geometry/offset.s",
    "geometry/order.s",
    "geometry/placement.s",
    "geometry/size.s",
    "geometry/small.s",
    "geometry/spin.s",
    "geometry/stretch.s",
    "geometry/stretched_light.s",
    "geometry/tiny.s",
    "hardware.s",
    "include/polycart.inc",
    "main.s",
    "maths/byte_dot.s",
    "maths/byte_euler.s",
    "maths/divide.s",
    "maths/euler.s",
    "maths/multiply.s",
    "memory.s",
    "pad.s",
    "picture.s",
    "scene.s",
    "shape/cull.s",
    "shape/project.s",
    "shape/shade.s",
    "tiles/blend.s",
    "tiles/coarsen.s",
    "tiles/merge.s",
    "tiles/pack.s",
    "tiles/reclaim.s",
    "tiles/ring.s",
    "tiles/share.s",
];

pub(crate) fn is_engine_file(path: &str) -> bool {
    path.starts_with(FOLDER) || path.starts_with("generated/")
}

/// The text of one of the engine's files, by the path that errors and profiles give.
pub fn source(path: &str) -> Option<&'static str> {
    let path = path.strip_prefix(FOLDER)?;
    let found = SOURCES.iter().find(|(name, _)| *name == path);
    found.map(|&(_, text)| text)
}
