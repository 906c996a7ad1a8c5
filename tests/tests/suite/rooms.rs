//! A room, and an object in it, seen from inside.

use anyhow::{Result, ensure};
use polycart::harness::Region;
use polycart_tests::{STYLES, Sample};

#[test]
fn the_walls_fill_the_view_and_do_not_hide_what_is_inside() -> Result<()> {
    for style in STYLES {
        let manifest = format!(
            "view.style = '{style}'\ncamera = {{ theta = 20, phi = 80, rho = 480, spin = 200 }}\n\
             [[object]]\nmodel = 'room.obj'\nradius = 1200\n\
             [[object]]\nmodel = 'cube.obj'\nradius = 80"
        );
        let sample = Sample::new(format!("room-{style}"), manifest)?;
        let mut console = sample.boot(Region::Ntsc)?;
        for _ in 0..4 {
            sample.check_picture(&console)?;
            let frame = console.frame();
            let is_filled = (0..256).all(|x| frame.pixel(x, 60) != 0x0F);
            ensure!(
                is_filled || style != "solid",
                sample.failure("a wall is missing")
            );
            console.run_to_picture()?;
        }
    }
    Ok(())
}
