//! The projects that are built into the program.

use std::path::Path;
use std::sync::Arc;

use polycart_engine::{Cart, Error, Mapper, Rom, Style, compile_with};
use polycart_studio::{Input, MemoryFiles};

use crate::{Embedded, Files, Overrides, Problem, Project};

macro_rules! embed {
    ($folder:literal, $include:ident, $ending:literal: $($name:literal)*) => {
        [$(($name, $include!(concat!("../", $folder, "/", $name, $ending)))),*]
    };
}

const SHOWCASE_FILES: Embedded = Embedded(&embed!("showcase", include_bytes, "":
    "arrow.obj" "brilliant.obj" "cottage.obj" "crystal.obj" "fir.obj" "gate.obj" "house.obj"
    "mill.obj" "pyramid.obj" "sails.obj" "scout.obj" "skyscraper.obj" "spire.obj" "station.obj"
    "swift.obj" "town.mtl" "flight.s" "viewer.s"
));

const BENCHMARK_MODELS: [(&str, &[u8]); 5] = embed!("bench", include_bytes, "":
    "arch.obj" "dart.obj" "kestrel.obj" "ring.obj" "tower.obj"
);

const BENCHMARKS: [(&str, &str); 9] = embed!("bench", include_str, ".toml":
    "town-solid" "arch-solid" "swarm-solid" "ship-solid" "ring-solid"
    "ship-wire" "close-wire" "town-wire" "fleet-wire"
);

/// The benchmarks that are also run in `blocks`.
const IN_BLOCKS: usize = 3;

/// A flight over a town, and then scenes in the other styles. Build it with [`compile`].
pub fn showcase(overrides: &Overrides) -> Result<Project, Problem> {
    Ok(Project {
        name: "showcase".to_owned(),
        ..Project::embedded(&showcase_manifest(overrides), SHOWCASE_FILES.0, overrides)?
    })
}

/// The same, for the studio to build.
pub fn showcase_input(overrides: Overrides) -> Input {
    let (path, manifest) = ("showcase.toml", showcase_manifest(&overrides));
    let files = (SHOWCASE_FILES.0.iter().copied()).chain([(path, manifest.as_bytes())]);
    Input {
        path: path.into(),
        files: Arc::new(MemoryFiles::from_iter(files)),
        overrides,
    }
}

fn showcase_manifest(overrides: &Overrides) -> String {
    let manifest = include_str!("../showcase/cart.toml");
    match allows_blocks(overrides) {
        true => manifest.to_owned(),
        false => manifest.replace(r#""blocks""#, r#""solid""#),
    }
}

/// Builds the ROM of a cart whose code, if it has any, is built in.
pub fn compile(cart: &Cart) -> Result<Rom, Error> {
    compile_with(cart, &|path: &str| SHOWCASE_FILES.read(Path::new(path)))
}

/// The scenes whose speed is compared from version to version. The first few come in `blocks` too,
/// unless the overrides rule that out.
pub fn benchmarks(overrides: &Overrides) -> Result<Vec<Project>, Problem> {
    let mut projects = Vec::new();
    let mut add = |name: String, manifest: &str, overrides: &Overrides| {
        let project = Project::embedded(manifest, &BENCHMARK_MODELS, overrides);
        project.map(|project| projects.push(Project { name, ..project }))
    };
    if allows_blocks(overrides) {
        let in_blocks = Overrides {
            style: Some(Style::Blocks),
            ..overrides.clone()
        };
        for (name, manifest) in &BENCHMARKS[..IN_BLOCKS] {
            add(format!("{name} in blocks"), manifest, &in_blocks)?;
        }
    }
    for (name, manifest) in BENCHMARKS {
        add(name.to_owned(), manifest, overrides)?;
    }
    Ok(projects)
}

fn allows_blocks(overrides: &Overrides) -> bool {
    let has_irq = |mapper: Mapper| mapper.descriptor().has_scanline_irq;
    overrides.style.is_none() && overrides.mapper.is_none_or(has_irq)
}
