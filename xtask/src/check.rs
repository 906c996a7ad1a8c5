//! The run that a new ROM must pass before it is saved.

use polycart_asm::Program;
use polycart_emulator::Region;
use polycart_engine::Cart;
use polycart_verify::check::check_region;
pub use polycart_verify::check::{Error, SceneReport};

use crate::parallel;

/// Checks the ROM in every region at once, and gives the reports from NTSC.
pub fn check(cart: &Cart, program: &Program) -> Result<Vec<SceneReport>, Error> {
    let runs = parallel::map(&Region::ALL, |&region| check_region(cart, program, region));
    let mut runs = runs.into_iter().collect::<Result<Vec<_>, Error>>()?;
    Ok(runs.swap_remove(0))
}
