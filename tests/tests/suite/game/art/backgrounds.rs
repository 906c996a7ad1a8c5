//! Pictures, panels, fonts and text.

use anyhow::{Context, Result};
use polycart::harness::Region;
use polycart_tests::mappers;

use super::super::caller::Caller;
use super::{BLACK, Folder, PALETTES, VIEW_PALETTE, boot_still, check, settle, shade};

const STYLES: [&str; 4] = ["wire", "solid", "outline", "blocks"];
const SKY: u8 = 0x12;
/// Prints "A" at the fourth column of row 1.
const PRINTS: &str =
    "ON_SCENE label\nlabel: ldx #3\nldy #1\njsr set_cursor\nlda #'A'\njmp print_char";

/// The font has only an "A", which is a triangle.
fn is_in_letter(x: usize, y: usize) -> bool {
    x % 8 <= y % 8
}

fn game(keys: &str, code: &str) -> Folder {
    let folder = Folder::new(
        &format!("game.font = 'font.png'\n{VIEW_PALETTE}\n{keys}"),
        code,
    );
    folder.paint("font.png", [8 * 34, 8], |x, y| {
        (x / 8 == 33 && is_in_letter(x, y)).then_some(0x30)
    });
    folder
}

/// It has 200 different tiles, and all four palettes.
fn picture(x: usize, y: usize) -> u8 {
    let number = (x / 8 + y / 8 * 32) % 200;
    let shade = match y % 8 {
        0 => (number >> (x % 8) & 1) * 3,
        1..4 => shade(x % 8, y % 8),
        _ => 0,
    };
    let palette = PALETTES[(x / 16 + y / 16) % 4];
    shade.checked_sub(1).map_or(SKY, |entry| palette[entry])
}

#[test]
fn a_picture_shows_with_text_before_and_after_a_view() -> Result<()> {
    let boards = mappers()
        .into_iter()
        .flat_map(|mapper| ["solid", "wire"].map(|style| (mapper, style)));
    for (mapper, style) in boards.chain([("mmc3", "blocks")]) {
        let keys = format!(
            "cart.mapper = '{mapper}'\nscene = [{{ picture = 'title.png' }}, \
             {{ view.style = '{style}', object = [{{ model = 'cube.obj' }}] }}]"
        );
        let folder = game(&keys, PRINTS);
        folder.paint("title.png", [256, 240], |x, y| Some(picture(x, y)));
        let rom = folder.build()?;
        let wanted = |x, y| match (x / 8, y / 8) {
            (3, 1) if is_in_letter(x, y) => Some(PALETTES[1][2]),
            (3, 1) => Some(SKY),
            _ => Some(picture(x, y)),
        };
        for region in Region::ALL {
            let case = || format!("{mapper}, {style}, {region}");
            let mut console = boot_still(&rom, region)?;
            check(&console.frame(), wanted).with_context(case)?;
            console.go_to_scene(1)?;
            settle(&mut console)?;
            let frame = console.frame();
            assert!(!frame.is_plain() && frame.pixel(0, 120) == u16::from(BLACK));
            console.go_to_scene(0)?;
            settle(&mut console)?;
            check(&console.frame(), wanted).with_context(case)?;
        }
    }
    Ok(())
}

/// Its left and right have different palettes.
fn panel(x: usize, y: usize) -> u8 {
    match (y % 8, shade(x % 8, y % 8)) {
        (0..3, shade @ 1..3) => PALETTES[x / 128][shade],
        _ => SKY,
    }
}

#[test]
fn a_panel_has_its_own_colours_under_any_view() -> Result<()> {
    const TOP: usize = 192;
    for style in STYLES {
        let keys = format!(
            "view.style = '{style}'\ngame.panel = 'panel.png'\nobject = [{{ model = 'cube.obj' }}]"
        );
        let folder = game(&keys, PRINTS);
        folder.paint("panel.png", [256, 16], |x, y| Some(panel(x, y)));
        let rom = folder.build()?;
        let wanted = |x, y: usize| match (x / 8, y.checked_sub(TOP)? / 8) {
            (3, 1) if is_in_letter(x, y) => Some(PALETTES[0][2]),
            (3, 1) => Some(SKY),
            (_, 0..2) => Some(panel(x, y)),
            _ => None,
        };
        for region in Region::ALL {
            let frame = boot_still(&rom, region)?.frame();
            check(&frame, wanted).with_context(|| format!("{style}, {region}"))?;
            assert_eq!(frame.pixel(0, 120), u16::from(BLACK));
        }
    }
    Ok(())
}

#[test]
fn text_shows_over_the_view_in_any_style() -> Result<()> {
    const TOP: usize = 96;
    let code = "ON_PICTURE in_hook\nin_hook: lda #96\nsta point_y\nldx #4\nLOAD_WORD text\n\
                jmp draw_text\ntext: .asciiz \"A A\"";
    for style in STYLES {
        let rom = game(&format!("view.style = '{style}'"), code).build()?;
        let [width, height] = if style == "blocks" { [2, 4] } else { [1, 1] };
        let ink = if style == "solid" { 0x11 } else { 0x21 };
        let is_ink = |x: usize, y: usize| {
            let (x, y) = (x.checked_sub(32)? / width, y.checked_sub(TOP)? / height);
            (matches!(x / 8, 0 | 2) && y < 8 && is_in_letter(x, y)).then_some(ink)
        };
        let frame = boot_still(&rom, Region::Ntsc)?.frame();
        check(&frame, |x, y| is_ink(x, y).or(Some(BLACK))).context(style)?;
        Caller::of(Box::leak(Box::new(rom))).call("draw_text", 0, 0);
    }
    Ok(())
}
