//! What to tell someone whose model is in a format that is not read.

use std::path::Path;

use super::{EXTENSIONS, extension};

const THROUGH_BLENDER: &str = "import it into Blender, and choose File > Export > glTF 2.0";

/// Extensions, what such a file is, and what to do with it.
const FORMATS: [(&[&str], &str, &str); 13] = [
    (
        &["blend", "blend1"],
        "a Blender file",
        "in Blender, choose File > Export > glTF 2.0",
    ),
    (
        &["bbmodel"],
        "a Blockbench project",
        "in Blockbench, choose File > Export > Export glTF Model",
    ),
    (
        &["dae", "zae"],
        "a COLLADA file",
        "import it into Blender 4 or MeshLab, and export it as glTF or OBJ",
    ),
    (
        &["usd", "usda", "usdc", "usdz"],
        "a USD file",
        THROUGH_BLENDER,
    ),
    (&["abc"], "an Alembic file", THROUGH_BLENDER),
    (
        &["3ds", "off", "wrl", "x3d"],
        "a mesh that MeshLab reads",
        "export it from there as OBJ or PLY",
    ),
    (&["max"], "a 3ds Max scene", "in 3ds Max, export it as FBX"),
    (&["ma", "mb"], "a Maya scene", "in Maya, export it as FBX"),
    (
        &["c4d"],
        "a Cinema 4D scene",
        "in Cinema 4D, export it as glTF or FBX",
    ),
    (
        &["skp"],
        "a SketchUp file",
        "in SketchUp, export it as GLB, OBJ or STL",
    ),
    (
        &["step", "stp", "iges", "igs", "fcstd"],
        "a CAD file",
        "open it in FreeCAD, and export it as STL",
    ),
    (
        &["3mf"],
        "a 3MF file",
        "open it in a slicer such as PrusaSlicer, and export it as STL",
    ),
    (
        &["rar", "7z", "gz", "tar"],
        "an archive",
        "unpack it, and name the model inside",
    ),
];

pub fn is_known(path: &Path) -> bool {
    format_of(path).is_some()
}

pub fn advice(path: &Path, bytes: &[u8]) -> String {
    // picoCAD saves its projects as `.txt`.
    let picocad = ("a picoCAD project", "in picoCAD, export it as OBJ");
    match (bytes.starts_with(b"picocad;").then_some(picocad)).or_else(|| format_of(path)) {
        Some((kind, remedy)) => format!("this is {kind}, which polycart cannot read; {remedy}"),
        None => format!(
            "a model's name must end in .{} or .zip; export it as one of those",
            EXTENSIONS.join(", .")
        ),
    }
}

fn format_of(path: &Path) -> Option<(&'static str, &'static str)> {
    let own = extension(path);
    let format = FORMATS.iter().find(|format| format.0.contains(&&*own));
    format.map(|&(_, kind, remedy)| (kind, remedy))
}
