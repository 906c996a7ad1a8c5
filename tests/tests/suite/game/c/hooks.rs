//! Hooks in C, and the memory that C is given.

use anyhow::Result;
use polycart_tests::mappers;

use super::{Folder, lacks_cc65, run};

#[test]
fn a_frame_hook_leaves_the_picture_hook_that_it_interrupts_unharmed() -> Result<()> {
    if lacks_cc65() {
        return Ok(());
    }
    for mapper in mappers() {
        let files = [("game.c", include_str!("interrupted.c"))];
        let rom = Folder::with_files(&format!("cart.mapper = '{mapper}'"), &files).build()?;
        let console = run(&rom, 100)?;
        assert_eq!(console.word("wrong_results")?, 0);
        // The picture hook is longer than a frame, so each of its runs was interrupted.
        let pictures = console.word("picture_runs")?;
        assert!(pictures >= 100 && console.word("frame_runs")? > 3 * pictures);
    }
    Ok(())
}

#[test]
fn hooks_run_in_the_order_of_their_files_after_constructors_and_again_after_reset() -> Result<()> {
    if lacks_cc65() {
        return Ok(());
    }
    let in_c = |name: &str, digit: u8| {
        format!(
            "#include <polycart.h>\nextern unsigned trail;\n\
             static void {name}(void) {{ trail = trail * 16 + {digit}; }}\nON_START({name});\n"
        )
    };
    let in_assembly = ".include \"polycart.inc\"\n.export _trail\n.bss\n_trail: .res 2\n.code\n\
                       .constructor first\nfirst: inc _trail\nrts\n\
                       ON_START middle\nmiddle: inc _trail\nrts";
    let (early, late) = (in_c("start", 2), in_c("start", 4));
    let files = [
        ("early.c", &*early),
        ("middle.s", in_assembly),
        ("late.c", &*late),
    ];
    let rom = Folder::with_files("", &files).build()?;
    let mut console = run(&rom, 1)?;
    assert_eq!(console.word("_trail")?, 0x134);
    console.reset();
    console.run_frames(30)?;
    assert_eq!(console.word("_trail")?, 0x134);
    Ok(())
}

#[test]
fn c_and_a_sound_driver_have_48_bytes_of_zero_page_between_them() -> Result<()> {
    if lacks_cc65() {
        return Ok(());
    }
    let game = "#pragma bss-name (push, \"ZEROPAGE\")\nchar quick[14];\n#pragma bss-name (pop)\n";
    let files = [("game.c", game), ("sound.s", ".zeropage\n.res 8")];
    let rom = Folder::with_files("", &files).build()?;
    assert!(run(&rom, 1)?.cartridge().symbol("quick")?.address() < 0x100);
    Ok(())
}
