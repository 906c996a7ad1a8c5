use std::path::PathBuf;

use anyhow::{Context, Result};
use polycart::harness::Region;
use polycart::profile::{Profile, comparison_table};
use polycart::{builtin, parallel};

use super::source::{Built, Settings, manifest_here, seconds};
use super::{say, warn_of_coarse_pictures};

/// Measures pictures a second, and cycles by stage
#[derive(clap::Args)]
pub struct Bench {
    /// Manifests or models [default: ./cart.toml, or else the benchmark scenes]
    inputs: Vec<PathBuf>,
    #[command(flatten)]
    settings: Settings,
    /// How long to run each scene, in emulated time
    #[arg(long, default_value = "20", value_parser = seconds)]
    seconds: f64,
    /// ntsc, pal or dendy
    #[arg(long, default_value = "ntsc")]
    region: Region,
}

impl Bench {
    pub fn run(mut self) -> Result<()> {
        if self.inputs.is_empty() {
            self.inputs.extend(manifest_here());
        }
        let carts: Vec<Built> = if self.inputs.is_empty() {
            let projects = builtin::benchmarks(&self.settings.overrides())?;
            projects
                .into_iter()
                .map(Built::compile)
                .collect::<Result<_>>()?
        } else {
            let open = |input: &PathBuf| Built::open(input, &self.settings);
            self.inputs.iter().map(open).collect::<Result<_>>()?
        };
        let scenes: Vec<_> = (carts.iter())
            .flat_map(|cart| (0..cart.project.cart.scenes.len()).map(move |scene| (cart, scene)))
            .collect();
        let profiles = parallel::map(&scenes, |&(cart, scene)| {
            let name = cart.scene_name(scene);
            let profile = Profile::record(&cart.rom.program, scene, self.region, self.seconds);
            Ok((name.clone(), profile.context(name)?))
        });
        let profiles = profiles.into_iter().collect::<Result<Vec<_>>>()?;

        for (name, profile) in &profiles {
            warn_of_coarse_pictures(name, profile.coarse_pictures, profile.pictures.len());
        }
        say(&format!(
            "{}\n{}, {} seconds. Stages are mean cycles a picture; longest is in video frames.\n",
            comparison_table(&profiles),
            self.region,
            self.seconds
        ))
    }
}
