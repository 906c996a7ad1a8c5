//! The projects that are built into the program.

use crate::{Overrides, Problem, Project};

macro_rules! embed {
    ($folder:literal, $include:ident, $ending:literal: $($name:literal)*) => {
        [$(($name, $include!(concat!("../", $folder, "/", $name, $ending)))),*]
    };
}

const SHOWCASE_MODELS: [(&str, &[u8]); 10] = embed!("showcase", include_bytes, "":
    "brilliant.obj" "cartridge.obj" "cottage.obj" "crystal.obj" "fir.obj" "mill.obj" "sails.obj"
    "scout.obj" "station.obj" "swift.obj"
);

const BENCHMARK_MODELS: [(&str, &[u8]); 5] = embed!("bench", include_bytes, "":
    "arch.obj" "dart.obj" "kestrel.obj" "ring.obj" "tower.obj"
);

const BENCHMARKS: [(&str, &str); 9] = embed!("bench", include_str, ".toml":
    "town-solid" "arch-solid" "swarm-solid" "ship-solid" "ring-solid"
    "ship-wire" "close-wire" "town-wire" "fleet-wire"
);

/// Several scenes that show all three styles.
pub fn showcase(overrides: &Overrides) -> Result<Project, Problem> {
    let manifest = include_str!("../showcase/cart.toml");
    Ok(Project {
        name: "showcase".to_owned(),
        ..Project::embedded(manifest, &SHOWCASE_MODELS, overrides)?
    })
}

/// The scenes whose speed is compared from version to version.
pub fn benchmarks(overrides: &Overrides) -> Result<Vec<Project>, Problem> {
    let project = |&(name, manifest): &(&str, &str)| {
        Ok(Project {
            name: name.to_owned(),
            ..Project::embedded(manifest, &BENCHMARK_MODELS, overrides)?
        })
    };
    BENCHMARKS.iter().map(project).collect()
}
