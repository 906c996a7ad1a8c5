//! Art that the NES cannot show gets an error that points at the pixels.

use super::{Folder, PALETTES, shade};

const PICTURE: &str = "scene = [{ picture = 'art.png' }]";
const PANEL: &str = "game.panel = 'art.png'";
const SHEET: &str = "sprite = [{ sheet = 'art.png' }]";

#[track_caller]
fn refuse(keys: &str, size: [u32; 2], colour: impl Fn(usize, usize) -> Option<u8>, part: &str) {
    let folder = Folder::new(keys, "");
    folder.paint("art.png", size, colour);
    folder.assert_refused(&["art.png", part]);
}

/// Five colours, in the 8 pixels from (left, top) across.
fn rainbow(left: usize, top: usize) -> impl Fn(usize, usize) -> Option<u8> {
    move |x, y| (x / 8 * 8 == left && y == top).then_some(0x11 + 2 * (x % 5) as u8)
}

#[test]
fn too_many_colours_in_one_place() {
    refuse(PICTURE, [256, 240], rainbow(40, 70), "(32, 64) to (47, 79)");
    refuse(PICTURE, [256, 224], rainbow(40, 70), "(32, 56) to (47, 71)");
    refuse(PANEL, [256, 16], rainbow(200, 3), "(192, 0) to (207, 15)");
    refuse(SHEET, [32, 32], rainbow(8, 20), "(8, 20) to (15, 27)");
}

#[test]
fn too_many_palettes() {
    let colour = |x: usize, y: usize| match (x / 16, y / 16) {
        (9, 5) => Some(0x2C),
        (square, _) => Some(PALETTES[square % 4][shade(x % 8, y % 8).checked_sub(1)?]),
    };
    refuse(PICTURE, [256, 240], colour, "(144, 80) to (159, 95)");
}

#[test]
fn too_many_tiles() {
    let numbered = |x: usize, y: usize| {
        let (number, bit) = (x / 8 + y / 8 * 32, x % 8 + y % 8 * 8);
        (bit < 10 && number >> bit & 1 == 1).then_some(0x30)
    };
    refuse(PICTURE, [256, 240], numbered, "runs out at (192, 48)");

    let folder = Folder::new("game.tiles = 'art.png'", "");
    folder.paint("art.png", [256, 32], numbered);
    folder.assert_refused(&["scene 1 has 128", "the limit is 112"]);
}

#[test]
fn a_wrong_size() {
    let white = |_, _| Some(0x30);
    refuse(PICTURE, [512, 480], white, "512 by 480");
    refuse(PANEL, [256, 20], white, "256 by 20");
    let keys = "sprite = [{ sheet = 'art.png', size = [16, 16] }]";
    refuse(keys, [40, 16], white, "no whole number of frames");

    let folder = Folder::new("game.tiles = 'art.chr'", "");
    folder.write("art.chr", [1; 20]);
    folder.assert_refused(&["art.chr", "20 bytes"]);
}
