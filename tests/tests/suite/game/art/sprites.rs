//! Metasprites, baked models and each scene's own tiles.

use anyhow::{Context, Result};
use polycart::harness::{Buttons, Frame, Pad, Region};
use polycart_tests::path;

use super::super::caller::Caller;
use super::{BLACK, Folder, PALETTES, VIEW_PALETTE, boot, boot_still, check, settle, shade};

/// Two frames of 16 by 32, with a palette for each half of each.
fn sheet(x: usize, y: usize) -> Option<u8> {
    let entry = shade(x, y).checked_sub(1)?;
    Some(PALETTES[x / 16 * 2 + y / 16][entry])
}

#[test]
fn metasprites_show_in_four_palettes_and_flip() -> Result<()> {
    // The frame, the centre and the attributes.
    let figures = [
        (0, 40, 70, 0x00),
        (1, 80, 70, 0x40),
        (0, 120, 110, 0x80),
        (1, 160, 110, 0xC0),
    ];
    let draws = figures.map(|(frame, x, y, attributes)| {
        format!(
            "lda #{attributes}\nsta sprite_attributes\n\
             lda #SPRITE_SHEET + {frame}\nldx #{x}\nldy #{y}\njsr draw_metasprite\n"
        )
    });
    let code = format!(
        "ON_PICTURE in_hook\nON_FRAME show\nin_hook: {}rts\n\
         show: lda #$C0\nsta frame_sprite_attributes\nlda #SPRITE_SHEET + 1\nldx #200\nldy #150\njmp show_metasprite",
        draws.concat()
    );
    let colour = |x: usize, y: usize| {
        let mut all = figures.into_iter().chain([(1, 200, 150, 0xC0)]);
        all.find_map(
            |(frame, centre_x, centre_y, attributes): (usize, _, _, u8)| {
                let x = (x + 8).checked_sub(centre_x).filter(|&x| x < 16)?;
                let y = (y + 16).checked_sub(centre_y).filter(|&y| y < 32)?;
                let x = if attributes & 0x40 == 0 { x } else { 15 - x };
                sheet(frame * 16 + x, if attributes < 0x80 { y } else { 31 - y })
            },
        )
    };
    let cases = [
        ("mmc3", "blocks", 8),
        ("mmc3", "blocks", 16),
        ("mmc3", "solid", 8),
        ("mmc1", "wire", 16),
    ];
    for (mapper, style, height) in cases {
        let keys = format!(
            "cart.mapper = '{mapper}'\n{VIEW_PALETTE}\nview.style = '{style}'\n\
             game.sprite_height = {height}\nsprite = [{{ sheet = 'sheet.png', size = [16, 32] }}]"
        );
        let folder = Folder::new(&keys, &code);
        folder.paint("sheet.png", [32, 32], sheet);
        let rom = folder.build()?;
        for region in Region::ALL {
            let frame = boot_still(&rom, region)?.frame();
            check(&frame, |x, y| colour(x, y).or(Some(BLACK)))
                .with_context(|| format!("{keys}\n{region}"))?;
        }
        if height == 16 {
            let mut api = Caller::of(Box::leak(Box::new(rom)));
            api.call("draw_metasprite", 100, 100 << 8);
        }
    }
    Ok(())
}

#[test]
fn a_baked_ship_answers_the_pad_within_two_frames_however_slow_the_picture() -> Result<()> {
    const SHIP: [u16; 3] = [0x06, 0x16, 0x26];
    let keys = format!(
        "{VIEW_PALETTE}\nview.style = 'blocks'\n\
         object = [{{ model = 'ring.obj', spin = [20, 30, 40] }}]\n\
         sprite = [{{ model = 'kestrel.obj', roll = [0, 30], pitch = [20], palette = {SHIP:?} }}]"
    );
    let code = "ON_FRAME steer\nsteer: lda frame_pad_held\nand #BUTTON_RIGHT\nldx #128\nldy #120\n\
                jmp show_metasprite\nON_PICTURE dawdle\ndawdle: ldy #200\n: dex\nbne :-\ndey\nbne :-\nrts";
    let folder = Folder::new(&keys, code);
    folder.write(
        "kestrel.obj",
        std::fs::read(path("../xtask/bench/kestrel.obj"))?,
    );
    let rom = folder.build()?;
    let ship = |frame: Frame| {
        let pixels = frame.pixels().iter().enumerate();
        Vec::from_iter(pixels.filter(|it| SHIP.contains(it.1)).map(|it| it.0))
    };
    // How far its right half is below its left.
    let tilt = |pixels: &[usize]| -> isize {
        let product = |&at: &usize| (at as isize % 256 * 2 - 255) * (at as isize / 256 - 120);
        pixels.iter().map(product).sum::<isize>() / pixels.len() as isize
    };
    for region in Region::ALL {
        let mut console = boot(&rom, region)?;
        let level = ship(console.frame());
        assert!(level.len() > 100 && tilt(&level).abs() < 5);
        for _ in 0..10 {
            console.hold(Pad::One, Buttons::RIGHT);
            console.run_frames(2)?;
            assert!(tilt(&ship(console.frame())) > 20, "{region}");
            console.hold(Pad::One, Buttons::NONE);
            console.run_frames(2)?;
            assert!(ship(console.frame()) == level, "{region}");
        }
    }
    Ok(())
}

#[test]
fn each_scene_of_blocks_has_a_whole_table_of_its_own_tiles() -> Result<()> {
    let keys = format!(
        "{VIEW_PALETTE}\nview.style = 'blocks'\nscene = [{{ tiles = 'a.chr' }}, {{ tiles = 'b.png' }}]"
    );
    let code =
        "ON_PICTURE draw\ndraw: lda #FIRST_GAME_TILE + 254\nldx #64\nldy #104\njmp draw_sprite";
    let folder = Folder::new(&keys, code);
    // Only the first plane is set, in a different first row for each tile.
    let tile =
        |number: u8| std::array::from_fn::<_, 16, _>(|row| (number + 1) * u8::from(row == 0));
    folder.write("a.chr", Vec::from_iter((0..255).flat_map(tile)));
    let second = |x: usize, y: usize| {
        shade(x % 8, y % 8)
            .checked_sub(1)
            .map(|it| [0x01, 0x11, 0x21][it])
    };
    folder.paint("b.png", [8 * 255, 8], second);
    let rom = folder.build()?;

    let mut console = boot(&rom, Region::Ntsc)?;
    let first = |x, y| (x / 8 == 8 && y == 104).then_some(0x01);
    check(&console.frame(), |x, y| first(x, y).or(Some(BLACK)))?;
    console.go_to_scene(1)?;
    settle(&mut console)?;
    let second = |x, y| second(x, y).filter(|_| (x / 8, y / 8) == (8, 13));
    check(&console.frame(), |x, y| second(x, y).or(Some(BLACK)))
}
