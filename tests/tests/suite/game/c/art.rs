//! The functions of docs/art.md.

use anyhow::Result;

use super::{Folder, lacks_cc65, run};

pub const ART: &str = include_str!("art.c");

const IN_ASSEMBLY: &str = "
ON_PICTURE picture
ON_FRAME frame
picture: lda #SPRITE_TILES\nldx #40\nldy #90\njsr draw_metasprite
         lda #100\nsta point_y\nldx #9\nLOAD_WORD text\njmp draw_text
frame:   lda #$40\nsta frame_sprite_attributes\nlda #SPRITE_TILES\nldx #200\nldy #130\njmp show_metasprite
text:    .asciiz \"HI\"";

#[test]
fn c_draws_the_art_that_assembly_does() -> Result<()> {
    if lacks_cc65() {
        return Ok(());
    }
    let keys = "game.font = true\nview.style = 'blocks'\nsprite = [{ sheet = 'tiles.png' }]";
    let frame = |folder: Folder| -> Result<_> { Ok(run(&folder.build()?, 4)?.frame()) };
    let in_c = frame(Folder::with_files(keys, &[("art.c", ART)]))?;
    assert!(!in_c.is_plain());
    assert_eq!(in_c.hash(), frame(Folder::new(keys, IN_ASSEMBLY))?.hash());
    Ok(())
}
