//! The functions of docs/objects.md, which are linked only if C calls them.

use anyhow::Result;

use super::{CHECK_H, Folder, assert_checks_passed, lacks_cc65, run};

pub const OBJECTS: &str = include_str!("objects.c");

#[test]
fn each_function_takes_its_arguments_and_gives_its_result() -> Result<()> {
    if lacks_cc65() {
        return Ok(());
    }
    let keys = "model = [{ model = 'cube.obj' }, { model = 'ring.obj' }]";
    let rom = Folder::with_files(keys, &[CHECK_H, ("objects.c", OBJECTS)]).build()?;
    let console = run(&rom, 2)?;
    assert_checks_passed(&console, OBJECTS);
    // The ring has the shade, and the ship is hidden.
    assert_eq!(console.bytes("object_look", 2)?, [7 << 3, 0x80]);
    Ok(())
}
