//! What the play-through of the example Canyon Run measures.

use anyhow::Result;
use polycart::harness::Region;
use polycart::profile::Profile;
use polycart::script::Script;
use polycart::{Disk, Overrides, open_project};
use polycart_tests::path;

/// The script's last wait is for the boss's death, so there is no profile unless that comes.
#[test]
fn the_play_through_wins_at_15_pictures_a_second_with_four_objects_in_view() -> Result<()> {
    let folder = path("../examples/canyon-run");
    let rom = open_project(&folder.join("cart.toml"), &Overrides::default())?.compile(&Disk)?;
    assert_eq!(rom.program.warnings(), []);
    let script = Script::open(&folder.join("tests/play.test"), &Disk)?;
    let profile = Profile::record_script(&rom.program, &script, Region::Ntsc)?;
    println!("{}", profile.report(0));
    assert!(profile.seconds() >= 170.0);
    assert!(profile.pictures_a_second() >= 15.0 && profile.mean_objects() >= 4.0);
    assert!(profile.worst_picture().frames.len() <= 8);
    Ok(())
}
