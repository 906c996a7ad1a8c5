//! Hiding an object and changing its shade, by what reaches the screen.

use std::collections::BTreeSet;

use anyhow::Result;
use polycart::harness::{Console, Frame, Region, Setup};
use polycart_engine::{Rom, Shade};

use super::Folder;

const PALETTE: [u16; 4] = [0x0F, 0x01, 0x11, 0x21];
const STYLES: [&str; 4] = ["solid", "blocks", "wire", "outline"];
const SHADES: [&str; 5] = ["DARK", "DARK_MID", "MID", "MID_LIGHT", "FLASH"];
/// A pixel in each of the three faces that show of the cube on the left.
const FACES: [(usize, usize); 3] = [(76, 96), (60, 128), (92, 128)];

/// Each style has a scene of two cubes. The game gives the left one what the test writes in `hidden`
/// and `shade`, when it writes `is_wanted`.
fn rom() -> Result<Rom> {
    let cubes = "[{ model = 'cube.obj', position = [200, -200, 0], radius = 220 }, \
                 { model = 'cube.obj', position = [-200, 200, 0] }]";
    let scenes = STYLES.map(|style| format!("{{ view.style = '{style}', object = {cubes} }},"));
    let keys = format!(
        "camera = {{ theta = 45, phi = 55, rho = 1400 }}\nview.palette = {PALETTE:?}\nscene = [{}]",
        scenes.concat()
    );
    let code = "ON_PICTURE look\nlook: lda is_wanted\nbeq :+\nldx #0\nlda hidden\njsr set_hidden\n\
                lda shade\njsr set_shade\n: rts\n.bss\nis_wanted: .res 1\nhidden: .res 1\nshade: .res 1";
    Folder::new(&keys, code).build()
}

fn set(console: &mut Console, name: &str, value: u8) -> Result<()> {
    let address = console.cartridge().symbol(name)?.address();
    Ok(console.write(address, value)?)
}

fn picture(console: &mut Console, hidden: u8, shade: &str) -> Result<Frame> {
    let shade = console.cartridge().symbol(&format!("SHADE_{shade}"))?;
    set(console, "shade", shade.address() as u8)?;
    set(console, "hidden", hidden)?;
    set(console, "is_wanted", 1)?;
    for _ in 0..4 {
        console.run_to_picture()?;
    }
    Ok(console.frame())
}

/// Its index in `Shade::ALL`, from the colours round a pixel.
fn shade_at(frame: &Frame, (x, y): (usize, usize)) -> usize {
    let colours = BTreeSet::from_iter((x..x + 4).map(|x| frame.pixel(x, y)));
    let of = |shade: Shade| BTreeSet::from([0, 1].map(|x| PALETTE[shade.palette_entry(x, 0)]));
    let index = Shade::ALL.iter().position(|&shade| of(shade) == colours);
    index.unwrap_or_else(|| panic!("no shade has {colours:?}"))
}

fn half(frame: &Frame, first_x: usize) -> Vec<u16> {
    let rows = frame.pixels().chunks(256);
    rows.flat_map(|row| row[first_x..][..128].to_vec())
        .collect()
}

fn shows_left_cube(frame: &Frame) -> bool {
    half(frame, 0).iter().any(|&pixel| pixel != PALETTE[0])
}

#[test]
fn one_object_is_hidden_or_shaded_in_every_style() -> Result<()> {
    let rom = rom()?;
    let mut console = Console::new(&rom.program, Setup::strict(Region::Ntsc))?;
    console.run_to_picture()?;
    for (scene, style) in STYLES.into_iter().enumerate() {
        set(&mut console, "is_wanted", 0)?;
        console.go_to_scene(scene)?;
        console.run_to_picture()?;
        let normal = console.frame();
        assert!(shows_left_cube(&normal), "a new scene's objects show");
        let mut left_cube = |hidden, shade| -> Result<Frame> {
            let frame = picture(&mut console, hidden, shade)?;
            assert!(half(&frame, 128) == half(&normal, 128), "{style}, {shade}");
            Ok(frame)
        };

        if scene < 2 {
            let shades = |frame: &Frame| FACES.map(|face| shade_at(frame, face));
            let lit = shades(&normal);
            assert!(BTreeSet::from(lit).len() > 1);
            assert_eq!(
                shades(&left_cube(0, "LIGHTER")?),
                lit.map(|it| (it + 1).min(4))
            );
            assert_eq!(
                shades(&left_cube(0, "DARKER")?),
                lit.map(|it| it.max(1) - 1)
            );
            for (index, name) in SHADES.into_iter().enumerate() {
                assert_eq!(shades(&left_cube(0, name)?), [index; 3], "{style}");
            }
        } else {
            assert_eq!(left_cube(0, "DARKER")?.hash(), normal.hash());
        }
        assert!(!shows_left_cube(&left_cube(1, "NORMAL")?));
        assert_eq!(left_cube(0, "NORMAL")?.hash(), normal.hash());

        let mut showed = shows_left_cube(&left_cube(0, "FLASH")?);
        for _ in 0..3 {
            console.run_to_picture()?;
            let shows = shows_left_cube(&console.frame());
            assert_eq!(shows != showed, scene >= 2, "only lines blink");
            showed = shows;
        }
        for _ in 0..2 {
            assert!(!shows_left_cube(&picture(&mut console, 0x80, "FLASH")?));
            console.run_to_picture()?;
        }
    }
    Ok(())
}

#[test]
fn a_new_object_forgets_the_look_of_the_last_in_its_slot() -> Result<()> {
    let code = "ON_PICTURE in_hook\nin_hook: rts\njmp set_shade";
    let rom = Folder::new("model = [{ model = 'cube.obj' }]", code).build()?;
    let mut api = super::caller::Caller::of(Box::leak(Box::new(rom)));
    api.call("set_shade", 0, 7);
    api.call("set_hidden", 0, 1);
    assert_ne!(api.routines.byte("object_look")?, 0);
    api.call("remove_object", 0, 0);
    api.call("create_object", 0, 0);
    assert_eq!(api.routines.byte("object_look")?, 0);
    Ok(())
}
