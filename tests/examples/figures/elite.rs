//! The one benchmark that can be set beside NES Elite: `close-wire`, on PAL.

use polycart::profile::Profile;
use polycart::table::thousands;
use polycart_engine::Stage;
use polycart_tests::figures::table;

/// Elite's title screen with the ship at its nearest, on the PAL cartridge, in tetanes-core 1.0.0.
const PICTURES_A_SECOND: f64 = 9.1;

/// Its cycles for such a picture, and which of our stages do the same work.
const STAGES: [(&str, u64, &[Stage]); 6] = [
    ("turn", 7_500, &[Stage::Turn]),
    ("cull", 11_300, &[Stage::Cull]),
    ("project", 40_300, &[Stage::Project]),
    ("draw", 52_500, &[Stage::Draw]),
    ("clear and wait", 17_100, &[Stage::Clear, Stage::Wait]),
    ("upload", 53_000, &[Stage::Upload]),
];

pub fn rates(ours: &Profile) -> String {
    let rows = [
        ("polycart", ours.pictures_a_second()),
        (
            "NES Elite's title screen (1991), with its dashboard and music",
            PICTURES_A_SECOND,
        ),
    ];
    table(
        &["One near wireframe ship, on PAL", "Pictures a second"],
        rows.map(|(label, rate)| vec![label.to_owned(), format!("{rate:.1}")]),
    )
}

pub fn stages(ours: &Profile) -> String {
    let row = |label: &str, rate: f64, cycles: [u64; STAGES.len()]| {
        let mut row = vec![label.to_owned(), format!("{rate:.1}")];
        row.extend(cycles.map(thousands));
        row
    };
    let our_cycles = STAGES.map(|(_, _, stages)| {
        ours.per_picture(
            stages
                .iter()
                .map(|&stage| ours.cycles.of(Some(stage)))
                .sum(),
        )
    });
    let mut headings = vec!["On PAL", "Pictures a second"];
    headings.extend(STAGES.map(|(name, ..)| name));
    let rows = [
        row("`close-wire`", ours.pictures_a_second(), our_cycles),
        row(
            "Elite",
            PICTURES_A_SECOND,
            STAGES.map(|(_, cycles, _)| cycles),
        ),
    ];
    table(&headings, rows)
}
