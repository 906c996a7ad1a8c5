//! A game's keys and files, its share of the cartridge, and the errors for overstepping it.

use anyhow::Result;
use polycart::check::check;
use polycart::harness::{Console, Region, Setup};
use polycart::{Disk, Overrides, Watch};
use polycart_engine::Cart;
use polycart_tests::STYLES;

use super::Folder;

const CUBE: &str = "[[model]]\nmodel = 'cube.obj'\n";
/// 1 KiB, and room for the variables that the engine moves out of zero page if a game needs it all.
const RAM_SHARE: usize = 1024 + 9;

/// With no font or tiles, the engine has the most tiles to keep track of.
#[test]
fn a_game_keeps_its_share_with_every_feature_or_none() -> Result<()> {
    let every_feature = "game = { status_rows = 4, tiles = 'tiles.png', samples = true }\n\
                         view = { ground = 0, marks = 256 }\ncamera.spin = 1";
    let tallest_features = &*every_feature.replace('4', "1");
    // Each height has its own upload, so more of them leave less room for slopes.
    let scenes = |heights: usize| -> String {
        let scene = |index: usize| {
            let (style, height) = (STYLES[index % 3], 96 + index % heights * 8);
            format!("{{ view = {{ style = '{style}', height = {height} }} }},")
        };
        (0..13).map(scene).collect()
    };
    let cases = [
        ("mmc3", every_feature, 1),
        ("mmc1", every_feature, 1),
        ("mmc3", "", 1),
        (
            "mmc3",
            "view = { ground = 0, marks = 256 }\ncamera.spin = 1",
            1,
        ),
        ("mmc3", tallest_features, 6),
        ("mmc3", tallest_features, 13),
    ];
    for (mapper, features, heights) in cases {
        let scenes = scenes(heights);
        let keys = format!("cart.mapper = '{mapper}'\n{features}\nscene = [{scenes}]\n{CUBE}");
        let folder = Folder::new(&keys, "");
        let mut project = folder.open()?;
        let rom = project.compile(&Disk)?;
        let room = project.cart.game.unwrap().room(&rom.program);
        println!("{mapper}: {room:?}");
        assert!(room.zero_page >= 48 && room.ram >= RAM_SHARE, "{room:?}");
        assert!(
            room.banks >= 11 << 10 && room.fixed_bank >= 1 << 10,
            "{room:?}"
        );
        let areas = rom.program.areas();
        let stack = areas.iter().find(|area| area.name == "STACK_PAGE").unwrap();
        assert!(stack.size - stack.used >= 128, "{stack:?}");
        let sprites = rom.program.symbol("sprites").unwrap();
        assert_eq!((sprites.address(), sprites.size), (0x200, Some(256)));
    }
    Ok(())
}

#[test]
fn a_game_may_have_what_the_table_of_slopes_took() -> Result<()> {
    let room = |code: &str| -> Result<usize> {
        let folder = Folder::new(CUBE, code);
        let mut project = folder.open()?;
        let rom = project.compile(&Disk)?;
        Ok(project.cart.game.unwrap().room(&rom.program).fixed_bank)
    };
    let free = room("")?;
    // Up to a page of that is padding in front of the engine's code, which only RODATA can use.
    let taken = free - 400;
    assert_eq!(room(&format!(".code\n.res {taken}"))?, free - taken);
    Ok(())
}

#[test]
fn a_game_may_fill_its_share_of_zero_page_and_ram_at_once() -> Result<()> {
    let keys = "game = { status_rows = 2, tiles = 'tiles.png' }\nview = { ground = -200, marks = 256 }\n\
                camera = { spin = 1, phi = 70 }\n\
                scene = [{ view.style = 'solid', object = [{ model = 'cube.obj' }] }, { view.style = 'wire' }, { view.style = 'blocks' }]";
    let code = ".zeropage\nown: .res 48\n.bss\n.res 1024\n.code\nON_FRAME fill\n\
                fill: ldx #47\nlda clock\n: sta own,x\ndex\nbpl :-\nrts";
    let first_picture = |code: &str| -> Result<_> {
        let rom = Folder::new(keys, code).build()?;
        let mut console = Console::new(&rom.program, Setup::strict(Region::Ntsc))?;
        console.run_to_picture()?;
        assert!(!console.frame().is_plain());
        Ok(console.frame().hash())
    };
    assert_eq!(first_picture(code)?, first_picture("")?);
    Ok(())
}

/// The engine's own banks are fullest with the most scenes, in a game that takes all the zero page.
#[test]
fn a_game_may_call_every_optional_part_at_once() -> Result<()> {
    let code = ".zeropage\n.res 48\n.segment \"BANK0\"\n.addr attach_object, set_shade, test_box, \
                test_parts, draw_text, show_metasprite, store_save";
    for (mapper, first_style) in [("mmc3", "blocks"), ("mmc1", "wire")] {
        let styles = [first_style].into_iter().chain(STYLES.into_iter().cycle());
        let scene =
            |style| format!("{{ view.style = '{style}', object = [{{ model = 'cube.obj' }}] }},");
        let scenes: String = styles.take(Cart::MAX_SCENES).map(scene).collect();
        let keys = format!(
            "cart.mapper = '{mapper}'\ngame = {{ status_rows = 2, save_bytes = 256 }}\n\
             view = {{ ground = -200, marks = 256 }}\ncamera.spin = 1\n\
             sprite = [{{ sheet = 'tiles.png' }}]\nscene = [{scenes}]"
        );
        let rom = Folder::new(&keys, code).build()?;
        let mut console = Console::new(&rom.program, Setup::strict(Region::Ntsc))?;
        console.run_to_picture()?;
        assert!(!console.frame().is_plain());
    }
    Ok(())
}

#[test]
fn errors_in_code_name_the_users_line() {
    let cases = [
        ("lda #256", "game.s:3"),
        (".zeropage\nbig: .res 100", "ZEROPAGE"),
        (".bss\nbig: .res 1200", "BSS"),
        (".res 15000", "BANK0"),
        ("jsr print_text", "status_rows = 1"),
        ("jsr set_ground", "ground = 0 under [view]"),
        ("jsr set_marks", "marks = 256 under [view]"),
        ("jsr draw_sprite", "tiles = "),
        (".segment \"BANK1\"\n.byte 1", "set banks = 2"),
        (
            ".segment \"BANK1\"\nfar: rts\nON_FRAME far",
            "a hook must be",
        ),
    ];
    for (code, part) in cases {
        Folder::new(CUBE, code).assert_refused(&["game.s:", part]);
    }
    Folder::new(CUBE, ".segment \"CHARS\"\n.res 16").assert_refused(&["in a PNG"]);
}

#[test]
fn blocks_leave_a_game_its_share_at_every_height_and_beside_every_style() -> Result<()> {
    for (rows, tallest, others) in [(0, 152, &[][..]), (2, 144, &[]), (2, 144, &STYLES)] {
        let blocks = (96..=tallest).step_by(8).map(|height| ("blocks", height));
        let scenes: String = (blocks.chain(others.iter().map(|&style| (style, 144))))
            .map(|(style, height)| {
                format!("{{ view = {{ style = '{style}', height = {height} }} }},")
            })
            .collect();
        let keys = format!(
            "game = {{ status_rows = {rows}, tiles = 'tiles.png' }}\n\
             view = {{ ground = 0, marks = 256 }}\ncamera.spin = 1\nscene = [{scenes}]\n{CUBE}"
        );
        let folder = Folder::new(&keys, "");
        let room = folder
            .open()?
            .cart
            .game
            .unwrap()
            .room(&folder.build()?.program);
        println!("{room:?}");
        assert!(room.zero_page >= 48 && room.ram >= RAM_SHARE, "{room:?}");
        assert!(
            room.banks >= 11 << 10 && room.fixed_bank >= 1 << 10,
            "{room:?}"
        );
    }
    Ok(())
}

#[test]
fn a_sample_needs_no_key_and_the_old_one_changes_nothing() -> Result<()> {
    let code = "ON_START go\ngo: lda #$4F\nsta $4010\nsta $4013\nlda #$10\nsta $4015\nrts";
    let [plain, with_key] = ["", "game.samples = true"].map(|keys| Folder::new(keys, code));
    let rom = plain.build()?;
    check(&plain.open()?.cart, &rom.program)?;
    assert!(rom.program.image() == with_key.build()?.program.image());
    Ok(())
}

#[test]
fn errors_in_keys_name_the_manifests_line() {
    let cases = [
        ("game.banks = 0", "cart.toml:2", "from 1 to 24"),
        ("game.rows = 1", "cart.toml:2", "unknown key `rows`"),
        ("cart.tiles = 'tiles.png'", "cart.toml:2", "under [game]"),
        ("game.tiles = 'gone.png'", "cart.toml:2", "gone.png"),
        ("game.tiles = 'cube.obj'", "cube.obj", "not a PNG"),
        (
            "game.status_rows = 4\nview.height = 192",
            "status rows",
            "lower view",
        ),
    ];
    for (keys, place, part) in cases {
        Folder::new(&format!("{keys}\n{CUBE}"), "").assert_refused(&[place, part]);
    }
    let without_code = format!("game.banks = 2\n{CUBE}");
    (Folder::new("", "").write("cart.toml", without_code)).assert_refused(&["is for a game"]);
}

#[test]
fn each_model_has_one_name() -> Result<()> {
    let twice = "[[object]]\nmodel = 'ring.obj'\n[[model]]\nmodel = 'ring.obj'\n";
    Folder::new(&format!("{twice}faces = 12"), "").assert_refused(&[
        "cart.toml:5",
        "line 3",
        "MODEL_RING",
    ]);
    let keys = format!("{twice}[[model]]\nmodel = 'ring.obj'\nfaces = 12\nname = \"a;\\n\\\"b\"");
    let rom = Folder::new(&keys, "names: .byte MODEL_RING, MODEL_A___B").build()?;
    let names = 16 + rom.program.symbol("names").unwrap().prg_offset.unwrap();
    assert_eq!(rom.program.image()[names..][..2], [0, 1]);
    Ok(())
}

#[test]
fn a_game_needs_no_model() -> Result<()> {
    let folder = Folder::new("", "");
    let mut project = folder.open()?;
    let rom = project.compile(&Disk)?;
    let scenes = check(&project.cart, &rom.program)?;
    assert!(scenes[0].pictures > 100 && !scenes[0].is_blank);
    Ok(())
}

#[test]
fn what_the_code_includes_is_watched_even_if_it_is_missing() -> Result<()> {
    let folder = Folder::new(CUBE, ".include \"later.inc\"");
    let (project, watch) = Watch::open(&folder.0.path().join("cart.toml"), &Overrides::default());
    assert!(watch.compile(&mut project?).is_err() && watch.changed().is_none());
    folder.write("later.inc", ".warning \"mind this\"");
    assert!(
        watch
            .changed()
            .is_some_and(|path| path.ends_with("later.inc"))
    );
    assert!(
        folder.build()?.program.warnings()[0]
            .message
            .contains("mind this")
    );
    Ok(())
}
