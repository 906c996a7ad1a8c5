//! A save, from C.

use anyhow::Result;

use super::{Folder, lacks_cc65, run};

pub const COUNTS: &str = "
#include <polycart.h>

uint16_t starts = 1000;
bool had_save;

static void count(void)
{
    had_save = load_save(&starts);
    ++starts;
    store_save(&starts);
}
ON_START(count);
";

#[test]
fn c_loads_what_it_stored() -> Result<()> {
    if lacks_cc65() {
        return Ok(());
    }
    let rom = Folder::with_files("game.save_bytes = 2", &[("counts.c", COUNTS)]).build()?;
    let mut console = run(&rom, 1)?;
    for expected in [(0, 1001), (1, 1002), (1, 1003)] {
        assert_eq!(
            (console.byte("had_save")?, console.word("starts")?),
            expected
        );
        console.power_cycle()?;
        console.run_to_picture()?;
    }
    Ok(())
}
