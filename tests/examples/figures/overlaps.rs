//! What it costs to order objects whose bounding spheres overlap.

use anyhow::Result;
use polycart::harness::Region;
use polycart::parallel;
use polycart::profile::Profile;
use polycart::table::thousands;
use polycart_tests::Sample;
use polycart_tests::figures::table;

/// One turn of the camera.
const SECONDS: f64 = 4.0;
const HEADING: &str = "view.style = 'blocks'\ncamera = { phi = 75, rho = 700, spin = 90 }\n";

/// Two objects each.
const PAIRS: [(&str, [&str; 2]); 4] = [
    (
        "A ship over a floor",
        [
            "model = 'floor.obj', radius = 600",
            "model = 'dart.obj', radius = 50, position = [0, 0, 80], spin = [0, 0, 40]",
        ],
    ),
    (
        "A ship in an arch",
        [
            "model = 'arch.obj', radius = 237",
            "model = 'dart.obj', radius = 40, spin = [0, 0, 40]",
        ],
    ),
    (
        "Two unrotated towers side by side",
        [
            "model = 'tower.obj', radius = 150, position = [-80, 0, 0]",
            "model = 'tower.obj', radius = 140, position = [80, 0, 0]",
        ],
    ),
    (
        "Two tumbling ships that all but touch",
        [
            "model = 'dart.obj', radius = 110, position = [-70, 0, 0], spin = [30, 50, 20]",
            "model = 'dart.obj', radius = 100, position = [70, 0, 0], spin = [50, 20, 40]",
        ],
    ),
];

fn cycles(sample: &Sample) -> Result<u64> {
    let profile = Profile::record(&sample.rom.program, 0, Region::Ntsc, SECONDS)?;
    Ok(profile.per_picture(profile.cycles.busy()))
}

/// Each pair in a game, against the same with the first as a backdrop, which needs no ordering.
pub fn costs() -> Result<String> {
    let rows = parallel::map(&PAIRS, |(label, [first, second])| {
        let with = |backdrop: bool| {
            let objects =
                format!("object = [{{ {first}, backdrop = {backdrop} }}, {{ {second} }}]");
            cycles(&Sample::new("overlap", HEADING.to_owned() + &objects)?.as_game()?)
        };
        let added = with(false)?.saturating_sub(with(true)?);
        Ok(vec![
            (*label).to_owned(),
            thousands(added.next_multiple_of(100)),
        ])
    });
    let rows = rows.into_iter().collect::<Result<Vec<_>>>()?;
    Ok(table(
        &["In a game in `blocks`", "More cycles a picture"],
        rows,
    ))
}
