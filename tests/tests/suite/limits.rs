//! The fullest carts fit the fixed bank, and assemble without a warning.

use anyhow::{Result, ensure};
use polycart_engine::Cart;
use polycart_tests::{MAPPERS, STYLES, Sample};

/// Every scene there can be, in every style and height.
fn fullest(mapper: &str) -> String {
    let scene = |index: usize| {
        let (style, height) = (STYLES[index % 3], 192 - index % 13 * 8);
        let objects = ["kestrel", "ring", "dart", "cube", "flint"]
            .map(|model| format!("[[scene.object]]\nmodel = '{model}.obj'\nspin = [1, 2, 3]\n"));
        format!(
            "[[scene]]\nview = {{ style = '{style}', height = {height} }}\n{}",
            objects.concat()
        )
    };
    let scenes: String = (0..Cart::MAX_SCENES).map(scene).collect();
    format!("cart.mapper = '{mapper}'\n{scenes}")
}

#[test]
fn the_fullest_cart_builds_quietly_on_each_board() -> Result<()> {
    for mapper in MAPPERS {
        let sample = Sample::new("fullest", fullest(mapper))?;
        let warnings = sample.rom.program.warnings();
        ensure!(warnings.is_empty(), "{}", warnings[0]);
    }
    Ok(())
}
