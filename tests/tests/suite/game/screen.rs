//! What a game puts on the screen, and that nothing it does disturbs the picture.

use anyhow::{Result, ensure};
use polycart::harness::{Buttons, Console, Frame, Pad, Region, Setup};
use polycart::{Disk, parallel, reference};
use polycart_engine::{Cart, Rom};
use polycart_ppu_tables::font;
use polycart_tests::libretro::{Nestopia, nestopia_core};
use polycart_tests::{STYLES, mappers};

use super::Folder;

const PALETTE: &str = "view.palette = [0x0F, 0x01, 0x11, 0x21]";
const CUBE: &str = "model = [{ model = 'cube.obj' }]";
const BLACK: u16 = 0x0F;
const LIGHT: u16 = 0x21;

fn boot(rom: &Rom, region: Region) -> Result<Console<'_>> {
    let mut console = Console::new(&rom.program, Setup::strict(region))?;
    console.run_to_picture()?;
    Ok(console)
}

fn pixels(frame: &Frame, colour: u16) -> Vec<(usize, usize)> {
    let places = (0..Frame::HEIGHT).flat_map(|y| (0..Frame::WIDTH).map(move |x| (x, y)));
    places
        .filter(|&(x, y)| frame.pixel(x, y) == colour)
        .collect()
}

/// The manifest's keys, and the code.
fn busy_game(mapper: &str, samples: bool, style: &str, height: u8) -> (String, String) {
    let keys = format!(
        "cart.mapper = '{mapper}'\n{PALETTE}\nview.style = '{style}'\nview.height = {height}\n\
         game = {{ banks = 2, status_rows = 2, tiles = 'tiles.png' }}\n\
         object = [{{ model = 'cube.obj', rotation = [20, 30, 40] }}]"
    );
    let plays = if samples { "PLAYS = 1\n" } else { "" };
    let code = include_str!("../../../roms/game/busy.s");
    (keys, format!("{plays}{code}"))
}

/// What busy.s adds to the picture, or `None` where it adds nothing.
fn overlay(x: usize, y: usize, status_top: usize) -> Option<u16> {
    if (8..16).contains(&x) && (100..108).contains(&y) {
        return Some(0x2A);
    }
    let below = y.checked_sub(status_top)?;
    let glyph = b" HI 1234".get(x / 8);
    let glyph = glyph.and_then(|&wanted| font::glyphs().find(|glyph| glyph.0 == wanted));
    let is_ink = match (below / 8, glyph) {
        (0, Some((_, tile))) => tile.get(x % 8, below) != 0,
        (1, _) => x >= 248,
        _ => false,
    };
    is_ink.then_some(LIGHT)
}

#[test]
fn the_picture_holds_under_a_long_frame_hook_and_samples() -> Result<()> {
    // Views of odd and even numbers of rows, with the scanline at which their status rows start.
    let cases = [
        ("mmc3", false, "solid", 144, 192),
        ("mmc1", false, "solid", 152, 204),
        ("mmc3", true, "wire", 136, 188),
        ("mmc1", true, "wire", 160, 208),
        ("mmc3", true, "solid", 96, 176),
        ("mmc1", true, "solid", 96, 176),
        ("mmc3", false, "blocks", 144, 192),
        ("mmc3", true, "blocks", 144, 192),
        ("mmc3", true, "blocks", 136, 188),
        ("mmc3", true, "blocks", 96, 176),
    ];
    let results = parallel::map(&cases, |&(mapper, samples, style, height, top)| {
        let (keys, code) = busy_game(mapper, samples, style, height);
        let folder = Folder::new(&keys, &code);
        let mut project = folder.open()?;
        let rom = project.compile(&Disk)?;
        (Region::ALL.into_iter()).try_for_each(|region| {
            check_busy(&project.cart, &rom, region, top)
                .map_err(|error| error.context(format!("on {region}, with\n{keys}")))
        })
    });
    results.into_iter().collect()
}

fn check_busy(cart: &Cart, rom: &Rom, region: Region, status_top: usize) -> Result<()> {
    let mut console = boot(rom, region)?;
    let calm = console.frame();
    let mut wrong = 0;
    let bare = Frame::from_fn(|x, y| match overlay(x, y, status_top) {
        Some(colour) => {
            wrong += usize::from(calm.pixel(x, y) != colour);
            BLACK
        }
        None => calm.pixel(x, y),
    });
    ensure!(wrong == 0, "{wrong} pixels of text and sprites are wrong");
    reference::compare(&bare, &cart.models, &cart.scenes[0], 0.0, false)?;

    let is_busy = console.cartridge().symbol("is_busy")?.address();
    console.write(is_busy, 1)?;
    let first = console.byte("pictures_shown")?;
    for frame in 0.. {
        console.run_frame()?;
        ensure!(console.frame() == calm, "frame {frame} differs");
        ensure!(frame < 200, "the pictures have stopped");
        if console.byte("pictures_shown")? >= first + 3 && console.byte("hooks_run")? > 3 {
            break;
        }
    }
    ensure!(console.byte("wrong_banks")? == 0);
    Ok(())
}

#[test]
fn nestopia_shows_the_same_text_and_sprites() -> Result<()> {
    let Some(core) = nestopia_core() else {
        // nestopia.rs says that it is missing.
        return Ok(());
    };
    for (mapper, samples, style, height) in [
        ("mmc3", false, "solid", 152),
        ("mmc1", false, "solid", 152),
        ("mmc3", true, "solid", 152),
        ("mmc1", true, "solid", 112),
        ("mmc3", false, "blocks", 128),
        ("mmc3", true, "blocks", 144),
    ] {
        let (keys, code) = busy_game(mapper, samples, style, height);
        let code = format!("{code}\n.code\nON_PICTURE go\ngo: lda #1\nsta is_busy\nrts");
        let rom = Folder::new(&keys, &code).build()?;
        for region in Region::ALL {
            let console = boot(&rom, region)?;
            let mut nestopia = Nestopia::new(&core, rom.program.image(), region)?;
            for number in 0..console.frames() + 40 {
                let is_same = nestopia.run_frame() == console.frame();
                let is_due = number > console.frames() + 8;
                ensure!(is_same || !is_due, "frame {number} on {region}:\n{keys}");
            }
        }
    }
    Ok(())
}

#[test]
fn a_sprite_reaches_the_screen_with_its_picture() -> Result<()> {
    let code = "
        ON_PICTURE picture
        picture: ldx #19
                 lda #$2A
                 jsr set_colour
                 inc column
                 inc column
                 ldx column
                 ldy #60
                 lda #FIRST_GAME_TILE
                 jsr draw_sprite
                 ldy #80
                 jsr draw_point
                 ldx #31         ; more, out of sight, so that filling them in takes a while
                 ldy #241
        :        jsr draw_sprite
                 dex
                 bne :-
                 ldx #40         ; two frames' worth of work, so that it ends at any time in a frame
        :        dey
                 bne :-
                 dex
                 bne :-
                 rts
        .bss
        column:  .res 1";
    let in_wire = mappers().map(|mapper| (mapper, "wire", 1));
    for (mapper, style, dot_pixels) in in_wire.into_iter().chain([("mmc3", "blocks", 8)]) {
        let keys = format!(
            "cart.mapper = '{mapper}'\nview.style = '{style}'\ngame.tiles = 'tiles.png'\n\
             {PALETTE}\n{CUBE}"
        );
        let rom = Folder::new(&keys, code).build()?;
        for region in Region::ALL {
            let mut console = boot(&rom, region)?;
            for _ in 0..150 {
                let frame = console.frame();
                let (sprite, dot) = (pixels(&frame, 0x2A), pixels(&frame, LIGHT));
                assert_eq!((sprite.len(), sprite[0].1), (64, 60), "{region}");
                assert_eq!(dot.len(), dot_pixels, "{style}");
                assert_eq!(
                    dot[0],
                    (sprite[0].0, 80),
                    "{style} with {mapper} on {region}"
                );
                console.run_frame()?;
            }
            assert!(console.byte("pictures_shown")? > 10);
        }
    }
    Ok(())
}

/// A large cube takes several frames to upload, and a sprite over the view's last line is there when
/// rendering stops.
#[test]
fn a_sprite_waits_for_a_picture_that_is_slow_to_upload() -> Result<()> {
    let code = "
        ON_PICTURE picture
        picture: ldx #19
                 lda #$2A
                 jsr set_colour
                 inc column
                 ldx column
                 ldy #188
                 lda #FIRST_GAME_TILE
                 jsr draw_sprite
                 ldy #50
                 jmp draw_point
        .bss
        column:  .res 1";
    for mapper in mappers() {
        let keys = format!(
            "cart.mapper = '{mapper}'\nview.style = 'solid'\ngame.tiles = 'tiles.png'\n{PALETTE}\n\
             camera.rho = 480\nobject = [{{ model = 'ring.obj', spin = [90, 70, 50] }}]"
        );
        let rom = Folder::new(&keys, code).build()?;
        for region in Region::ALL {
            let mut console = boot(&rom, region)?;
            for _ in 0..120 {
                let frame = console.frame();
                let first = |y, colour| (0..Frame::WIDTH).find(|&x| frame.pixel(x, y) == colour);
                assert!(first(188, 0x2A).is_some());
                assert_eq!(first(188, 0x2A), first(50, LIGHT), "{mapper} on {region}");
                console.run_frame()?;
            }
        }
    }
    Ok(())
}

#[test]
fn lines_go_in_front_and_stop_at_the_edge_of_the_view() -> Result<()> {
    let code = "
        ON_PICTURE picture
        picture: ldx #3
                 lda #$16
                 jsr set_view_colour
                 ldx #128
                 ldy #0
                 jsr draw_point
                 ldx #128
                 ldy #239
                 jsr draw_line
                 ldx #0
                 ldy #120
                 jsr draw_point
                 ldx #255
                 ldy #120
                 jmp draw_line";
    for (style, height) in STYLES
        .into_iter()
        .chain(["blocks"; 2])
        .zip([136, 96, 192, 152, 96])
    {
        let keys = format!(
            "view = {{ style = '{style}', height = {height} }}\nobject = [{{ model = 'cube.obj' }}]"
        );
        let rom = Folder::new(&keys, code).build()?;
        let mut console = boot(&rom, Region::Ntsc)?;
        console.run_to_picture()?;
        let frame = console.frame();
        for y in 0..240 {
            let is_in_view = (120 - height / 2..120 + height / 2).contains(&y);
            assert_eq!(frame.pixel(128, y) == 0x16, is_in_view, "{style}, {y}");
        }
        assert!((0..256).all(|x| frame.pixel(x, 120) == 0x16), "{style}");
    }
    Ok(())
}

#[test]
fn more_lines_than_there_are_tiles_leave_the_ground_and_the_objects_whole() -> Result<()> {
    let code = "
        ON_PICTURE picture
        picture: lda #0
        :        pha
                 tax
                 ldy #48
                 jsr draw_point
                 pla
                 pha
                 eor #$FF
                 tax
                 ldy #191
                 jsr draw_line
                 pla
                 clc
                 adc #17
                 bcc :-
                 rts";
    let keys = format!(
        "{PALETTE}\nview.style = 'solid'\nview.ground = -200\ncamera = {{ phi = 90, rho = 400 }}\n\
         object = [{{ model = 'cube.obj', rotation = [20, 30, 40] }}]"
    );
    let folder = Folder::new(&keys, code);
    let mut project = folder.open()?;
    let rom = project.compile(&Disk)?;
    let mut console = boot(&rom, Region::Ntsc)?;
    console.run_to_picture()?;
    let bare = reference::render(&project.cart.models, &project.cart.scenes[0], 0.0);
    let frame = console.frame();
    assert_eq!(console.coarse_pictures()?, 2);
    assert_eq!(crate::overflow::first_hole(&bare, &frame, 0), None);
    assert!(pixels(&frame, LIGHT).len() > pixels(&bare, LIGHT).len() + 500);
    Ok(())
}

#[test]
fn a_row_that_always_changes_holds_up_no_other_and_none_shows_half_written() -> Result<()> {
    let code = "
        ON_PICTURE picture
        picture: jsr clear_status
                 ldx #16
        :        dey
                 bne :-
                 dex
                 bne :-
                 lda pictures_shown
                 ldx #2
                 jsr print_number
                 ldx #0
                 ldy #3
                 jsr set_cursor
                 lda pad_held+1
                 beq :+
                 lda #128
                 jsr print_char
        :        rts";
    for view in [
        "view.style = 'wire'",
        "view.style = 'blocks'\nview.height = 112",
    ] {
        let keys =
            format!("game = {{ status_rows = 4, tiles = 'tiles.png' }}\n{view}\n{PALETTE}\n{CUBE}");
        let rom = Folder::new(&keys, code).build()?;
        let mut console = boot(&rom, Region::Ntsc)?;
        console.hold(Pad::Two, Buttons::A);
        console.run_frames(30)?;
        let last_row = if view.contains("blocks") { 200 } else { 216 };
        for _ in 0..30 {
            console.run_frame()?;
            assert_eq!(console.frame().pixel(0, last_row), LIGHT, "{view}");
        }
    }
    Ok(())
}

#[test]
fn status_rows_that_leave_blocks_too_little_time_are_refused() {
    // The table in docs/manifest.md.
    let tiles = "game.tiles = 'tiles.png'";
    for (rows, tiles, tallest) in [(1, "", 144), (2, tiles, 144), (3, "", 136), (4, tiles, 120)] {
        let keys = format!(
            "view = {{ style = 'blocks', height = {} }}\ngame.status_rows = {rows}\n{tiles}\n{CUBE}",
            tallest + 8
        );
        let advice = format!("height = {tallest} is the most that fits");
        Folder::new(&keys, "").assert_refused(&[&advice]);
    }
}

#[test]
fn hooks_keep_time_and_miss_no_press() -> Result<()> {
    let code = "
        ON_START start
        ON_SCENE scene
        ON_PICTURE picture
        ON_FRAME frame
        start:   inc starts
                 rts
        scene:   inc scenes
                 rts
        frame:   inc frames
                 rts
        picture: clc
                 lda ticks
                 adc elapsed_ticks
                 sta ticks
                 bcc :+
                 inc ticks+1
        :        lda pad_pressed+1
                 and #BUTTON_B
                 beq :+
                 inc presses
        :        lda pad_pressed
                 beq :+
                 lda #1
                 jsr change_scene
        :        ldx #80
        :        dey
                 bne :-
                 dex
                 bne :-
                 rts
        .data
        presses: .byte 100
        .bss
        starts:  .res 1
        scenes:  .res 1
        frames:  .res 1
        ticks:   .res 2";
    let rom = Folder::new(&format!("{CUBE}\nscene = [{{}}, {{}}]"), code).build()?;
    for region in Region::ALL {
        let mut console = boot(&rom, region)?;
        let before = (console.byte("frames")?, console.word("ticks")?);
        for _ in 0..5 {
            console.hold(Pad::Two, Buttons::B);
            console.run_frame()?;
            console.hold(Pad::Two, Buttons::NONE);
            console.run_frames(region.frames_in(0.2) - 1)?;
        }
        let frames = console.byte("frames")? - before.0;
        assert_eq!(u32::from(frames), region.frames_in(1.0));
        assert!((console.word("ticks")? - before.1).abs_diff(300) <= 25);
        assert_eq!(console.byte("presses")?, 105);

        console.hold(Pad::One, Buttons::START);
        console.run_frames(40)?;
        let counts = ["starts", "scenes", "scene_index"].map(|name| console.byte(name).unwrap());
        assert_eq!(counts, [1, 2, 1]);
        console.go_to_scene(0)?;
        assert_eq!(console.byte("scenes")?, 3);
    }
    Ok(())
}

#[test]
fn a_made_object_looks_like_the_manifests() -> Result<()> {
    let code = "
        ON_SCENE scene
        scene:  lda #NO_MODEL
                jsr create_object
                lda #MODEL_CUBE
                jsr create_object
                SET_POINT 60, 150, 90
                jsr set_scale
                SET_POINT 40, -30, 20
                jsr set_position
                SET_POINT $2000, $1000, -$4000
                jmp set_angles";
    let view = "view.style = 'solid'\ncamera.rho = 700";
    let placed = "object = [{ model = 'cube.obj', radius = 30, scale = [2, 5, 3], \
                  position = [40, -30, 20], rotation = [45, 22.5, -90] }]";
    let wanted = Folder::new(&format!("{view}\n{placed}"), "").open()?.cart;
    let rom = Folder::new(&format!("{view}\n{CUBE}"), code).build()?;
    let frame = boot(&rom, Region::Ntsc)?.frame();
    let scene = &wanted.scenes[0];
    Ok(reference::compare(
        &frame,
        &wanted.models,
        scene,
        0.0,
        false,
    )?)
}
