//! How a game's models look in the scenes that show them.

use anyhow::Result;
use polycart::harness::{Console, Region, Setup};

use super::Folder;

const GREEN: u16 = 0x1A;
const CREATE: &str = "ON_SCENE start\nstart: lda #MODEL_IT\njmp create_object";

/// The colour in the middle of the view, in each scene.
fn middle_colours<const SCENES: usize>(folder: &Folder) -> Result<[u16; SCENES]> {
    let rom = folder.build()?;
    let mut console = Console::new(&rom.program, Setup::strict(Region::Ntsc))?;
    console.run_to_picture()?;
    let mut colours = [0; SCENES];
    for (scene, colour) in colours.iter_mut().enumerate() {
        console.go_to_scene(scene)?;
        console.run_to_picture()?;
        *colour = console.frame().pixel(128, 120);
    }
    Ok(colours)
}

fn with_green_square(keys: &str) -> Folder {
    let folder = Folder::new(&format!("view.style = 'solid'\n{keys}"), CREATE);
    let [red, green, blue] =
        polycart_ppu_tables::rgb(GREEN as u8).map(|value| f32::from(value) / 255.0);
    let vertex = |(x, z)| format!("v {x} 0 {z} {red} {green} {blue}\n");
    let vertices = [(-1, -1), (-1, 1), (1, 1), (1, -1)].map(vertex).concat();
    folder.write("it.obj", vertices + "f 1 2 3 4\n");
    folder
}

#[test]
fn a_model_keeps_its_colour_in_each_scenes_palette() -> Result<()> {
    const IT: &str = "[{ model = 'it.obj', colours = 'flat' }]";
    const DARK: &str = "view.palette = [0x0F, 0x1A, 0x26, 0x30]";
    const LIGHT: &str = "view.palette = [0x0F, 0x02, 0x04, 0x1A]";
    for keys in [
        // The last scene's palette is left to the model.
        format!("model = {IT}\nscene = [{{ {DARK} }}, {{ {LIGHT} }}, {{}}]"),
        format!("scene = [{{ {DARK} }}, {{ {LIGHT}, object = {IT} }}, {{ object = {IT} }}]"),
    ] {
        assert_eq!(
            middle_colours(&with_green_square(&keys))?,
            [GREEN; 3],
            "{keys}"
        );
    }
    Ok(())
}

#[test]
fn a_model_keeps_its_colour_over_a_ground() -> Result<()> {
    let keys = "view.palette = [0x0F, 0x07, 0x1A, 0x30]\nview.ground = -500\n\
                model = [{ model = 'it.obj', colours = 'model' }]\n\
                scene = [{}, { view.style = 'blocks' }]";
    let rom = with_green_square(keys).build()?;
    let mut console = Console::new(&rom.program, Setup::strict(Region::Ntsc))?;
    console.run_to_picture()?;
    for scene in 0..2 {
        console.go_to_scene(scene)?;
        console.run_to_picture()?;
        let frame = console.frame();
        assert!(
            (124..132).all(|x| frame.pixel(x, 120) == GREEN),
            "in scene {scene}"
        );
    }
    Ok(())
}

#[test]
fn a_game_says_that_a_model_is_a_room() -> Result<()> {
    for room in [true, false] {
        let keys = format!(
            "view.style = 'solid'\ncamera.rho = 20\n\
             model = [{{ model = 'cube.obj', name = 'it', room = {room} }}]"
        );
        let [colour] = middle_colours(&Folder::new(&keys, CREATE))?;
        assert_eq!(colour != 0x0F, room);
    }
    Ok(())
}

#[test]
fn names_in_any_script_give_distinct_constants() -> Result<()> {
    let keys = "model = [{ model = '船.obj' }, { model = '岩.obj' }]";
    let folder = Folder::new(
        keys,
        ".assert MODEL_U8239 <> MODEL_U5CA9 && MODEL__ = MODEL_U8239, error",
    );
    folder.write("船.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    folder.write("岩.obj", "v 0 0 0\nv 1 0 0\nl 1 2\n");
    folder.build().map(drop)
}
