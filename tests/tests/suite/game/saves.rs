//! Saves: what lasts, where it is kept, and what a power cut leaves.

use anyhow::Result;
use fastrand::Rng;
use polycart::harness::{Console, PowerOn, Region, Routines, Setup};
use polycart::script::{Script, TestOptions, run_test};
use polycart_engine::Rom;
use polycart_tests::{STYLES, mappers, path};

use super::Folder;
use super::caller::Caller;

const GAME: &str = "
    ON_START load
    ON_PICTURE in_hook
    load:   LOAD_WORD kept
            jsr load_save
            rol had_save
            rts
    in_hook:
            lda must_store
            beq :+
            LOAD_WORD kept
            jsr store_save
            dec must_store
    :       rts
    .bss
    kept:       .res 256
    had_save:   .res 1
    must_store: .res 1
    .segment \"BANK0\"
";
const PRG_RAM: u16 = 0x6000;

fn game(mapper: &str, bytes: usize) -> Rom {
    let keys = format!("cart.mapper = '{mapper}'\ngame.save_bytes = {bytes}");
    Folder::new(&keys, GAME).build().unwrap()
}

fn noise(seed: u64, length: usize) -> Vec<u8> {
    let mut random = Rng::with_seed(seed);
    (0..length).map(|_| random.u8(..)).collect()
}

fn start<'a>(rom: &'a Rom, battery: Option<&[u8]>) -> Result<Console<'a>> {
    let mut console = Console::new(&rom.program, Setup::strict(Region::Ntsc))?;
    console.set_battery_ram(battery.unwrap_or_default());
    console.run_to_picture()?;
    Ok(console)
}

/// What the game found as it started.
fn loaded(console: &Console, length: usize) -> Result<Option<Vec<u8>>> {
    let bytes = console.bytes("kept", length)?;
    let had_save = console.byte("had_save")? == 1;
    assert!(had_save || bytes.iter().all(|&byte| byte == 0));
    Ok(had_save.then_some(bytes))
}

/// Has the game save these bytes, and calls `after_write` at each write to PRG-RAM meanwhile.
fn store_with(
    console: &mut Console,
    bytes: &[u8],
    mut after_write: impl FnMut(&Console, u16),
) -> Result<()> {
    let [kept, must_store] =
        ["kept", "must_store"].map(|name| console.cartridge().symbol(name).unwrap().address());
    for (address, &byte) in (kept..).zip(bytes) {
        console.write(address, byte)?;
    }
    console.write(must_store, 1)?;
    let entry = console.cartridge().symbol("store_save")?.prg_offset;
    let mut has_begun = false;
    while console.peek(must_store) != 0 {
        let step = console.step()?;
        has_begun |= step.site.prg_offset.map(|offset| offset as usize) == entry;
        if let Some(access) = step.access.filter(|it| has_begun && it.written().is_some())
            && (PRG_RAM..0x8000).contains(&access.address)
        {
            assert!(!access.reads(), "this would write in two cycles");
            after_write(console, access.address);
        }
    }
    Ok(())
}

fn store(console: &mut Console, bytes: &[u8]) -> Result<()> {
    store_with(console, bytes, |_, _| {})
}

/// Where docs/saves.md puts a slot's byte, in a `.sav` file.
fn place(slot: usize, byte: usize) -> usize {
    0x40 + slot * 0x800 + byte % 8 * 0x100 + byte / 8
}

/// A slot's bytes, as docs/saves.md gives them.
fn slot_bytes(generation: u8, bytes: &[u8]) -> Vec<u8> {
    let summed = [&[generation, (bytes.len() - 1) as u8], bytes].concat();
    [b"SAVE", &crc(&summed).to_le_bytes()[..], &summed].concat()
}

fn crc(bytes: &[u8]) -> u16 {
    let shift = |crc: u16, _| (crc << 1) ^ if crc >= 0x8000 { 0x1021 } else { 0 };
    let add = |crc: u16, &byte: &u8| (0..8).fold(crc ^ u16::from(byte) << 8, shift);
    bytes.iter().fold(0xFFFF, add)
}

fn sav_file(slots: [&[u8]; 2]) -> Vec<u8> {
    let mut file = noise(7, 0x2000);
    for (slot, bytes) in slots.into_iter().enumerate() {
        for (index, &byte) in bytes.iter().enumerate() {
            file[place(slot, index)] = byte;
        }
    }
    file
}

#[test]
fn the_place_and_layout_are_as_documented() -> Result<()> {
    assert_eq!(crc(b"123456789"), 0x29B1);
    for (mapper, length) in mappers().into_iter().zip([256, 11]) {
        let rom = game(mapper, length);
        let [older, newer, newest] = [1, 2, 3].map(|seed| noise(seed, length));
        for (generation, newer_slot) in [(9_u8, 0), (0, 0), (0, 1), (128, 1), (255, 0)] {
            let mut slots = [
                slot_bytes(generation, &newer),
                slot_bytes(generation.wrapping_sub(1), &older),
            ];
            slots.rotate_left(newer_slot);
            let mut console = start(&rom, Some(&sav_file([&slots[0], &slots[1]])))?;
            assert_eq!(loaded(&console, length)?.as_ref(), Some(&newer));

            store(&mut console, &newest)?;
            slots[1 - newer_slot] = slot_bytes(generation.wrapping_add(1), &newest);
            let file = console.battery_ram().unwrap();
            for (slot, expected) in slots.iter().enumerate() {
                let found = (0..expected.len()).map(|index| file[place(slot, index)]);
                assert_eq!(&Vec::from_iter(found), expected);
            }
        }
    }
    Ok(())
}

/// What a battery keeps changes only in the cycle of a write. So this tries the moment after each,
/// and also a cut during it that spoils the byte.
#[test]
fn a_power_cut_at_any_cycle_leaves_the_old_save_or_the_new() -> Result<()> {
    for (mapper, length) in mappers().into_iter().zip([256, 9]) {
        let rom = game(mapper, length);
        let mut reader = Routines::booted_to(&rom.program, "in_hook")?;
        let [low, high] = reader.address("kept")?.to_le_bytes();
        let mut read = |file: &[u8]| {
            for (address, &byte) in (PRG_RAM..).zip(&file[..0x1000]) {
                reader.write(address, byte).unwrap();
            }
            let returned = reader.a(low).y(high).call("load_save").unwrap();
            (returned.carry).then(|| reader.bytes("kept", length).unwrap())
        };

        let mut console = start(&rom, None)?;
        let mut old = None;
        // Into noise, beside one save, and over an earlier one.
        for seed in 0..3 {
            let new = Some(noise(seed, length));
            let mut found = Vec::new();
            store_with(&mut console, &noise(seed, length), |console, address| {
                let mut file = console.battery_ram().unwrap().to_vec();
                found.push(read(&file));
                file[usize::from(address - PRG_RAM)] ^= 0x5A;
                assert_eq!(read(&file), old, "{mapper}, spoiling ${address:04X}");
            })?;
            assert_eq!(found.pop().as_ref(), Some(&new));
            assert!(found.len() >= length + 8 && found.iter().all(|it| *it == old));
            old = new;
        }
    }
    Ok(())
}

#[test]
fn a_save_lasts_through_a_reset_or_a_power_cut_at_any_time() -> Result<()> {
    let (mut random, saved) = (Rng::with_seed(1), noise(1, 256));
    for mapper in mappers() {
        let rom = game(mapper, 256);
        let mut console = start(&rom, None)?;
        store(&mut console, &saved)?;
        // Most of these fall in the start-up, which clears the memory round the save.
        for cut in 0..20 {
            for _ in 0..random.u32(..50_000) {
                console.step()?;
            }
            match cut % 2 {
                0 => console.reset(),
                _ => console.power_cycle()?,
            }
        }
        console.run_to_picture()?;
        assert_eq!(loaded(&console, 256)?.as_ref(), Some(&saved));
    }
    Ok(())
}

#[test]
fn a_new_cartridge_has_no_save_whatever_its_memory_holds() -> Result<()> {
    let rom = game("mmc3", 16);
    for power_on in [PowerOn::Zeros, PowerOn::Ones, PowerOn::Noise(5)] {
        let setup = Setup {
            power_on,
            ..Setup::strict(Region::Ntsc)
        };
        let mut console = Console::new(&rom.program, setup)?;
        let file = console.battery_ram().unwrap();
        let is_noise = file.iter().any(|&byte| byte != file[0]);
        assert_eq!(is_noise, matches!(power_on, PowerOn::Noise(_)));
        console.run_to_picture()?;
        assert_eq!(loaded(&console, 16)?, None);
    }
    Ok(())
}

#[test]
fn a_damaged_save_gives_way_to_the_one_before() -> Result<()> {
    let rom = game("mmc3", 3);
    let whole = sav_file([&slot_bytes(4, b"old"), &slot_bytes(5, b"new")]);
    for index in 0..8 + 3 {
        let mut file = whole.clone();
        file[place(1, index)] ^= 1 << (index % 8);
        assert_eq!(loaded(&start(&rom, Some(&file))?, 3)?.unwrap(), b"old");
    }
    Ok(())
}

#[test]
fn a_save_may_grow_in_a_later_version_of_the_game() -> Result<()> {
    let rom = game("mmc3", 4);
    let load = |bytes: &[u8]| {
        let file = sav_file([&slot_bytes(0, bytes), &[]]);
        loaded(&start(&rom, Some(&file))?, 6)
    };
    assert_eq!(load(b"ab")?.unwrap(), b"ab\0\0\0\0");
    assert_eq!(load(b"abcde")?, None);
    Ok(())
}

#[test]
fn the_busiest_screen_and_the_largest_save_leave_each_other_alone() -> Result<()> {
    const DRAWS: &str = "
        ON_PICTURE draw
        draw:   ldx #0
                ldy #3
                jsr set_cursor
                LOAD_WORD 54321
                ldx #5
                jsr print_number
                ldx #200
        :       txa
                pha
                ldy #100
                lda #FIRST_GAME_TILE
                jsr draw_sprite
                jsr draw_point
                pla
                tax
                dex
                cpx #70
                bne :-
                rts";
    for style in STYLES.into_iter().chain(["blocks"]) {
        let build = |bytes, code: &str| {
            let keys = format!(
                "game = {{ save_bytes = {bytes}, status_rows = 4, tiles = 'tiles.png' }}\n\
                 view = {{ style = '{style}', height = 96 }}\nobject = [{{ model = 'cube.obj' }}]"
            );
            Folder::new(&keys, code).build()
        };
        let (rom, saved) = (build(256, &format!("{GAME}{DRAWS}"))?, noise(2, 256));
        let mut console = start(&rom, None)?;
        store(&mut console, &saved)?;
        console.run_frames(30)?;
        let plain = build(0, DRAWS)?;
        let mut without_save = start(&plain, None)?;
        without_save.run_frames(30)?;
        assert_eq!(
            console.frame().hash(),
            without_save.frame().hash(),
            "{style}"
        );

        console.power_cycle()?;
        console.run_to_picture()?;
        assert_eq!(loaded(&console, 256)?, Some(saved), "{style}");
    }
    Ok(())
}

#[test]
fn the_routines_take_no_longer_than_documented() -> Result<()> {
    let mut caller = Caller::of(Box::leak(game("mmc3", 256).into()));
    let kept = caller.routines.address("kept")?.into();
    let damaged = [&slot_bytes(1, &[0; 256])[..263], &[1]].concat();
    let file = sav_file([&slot_bytes(0, &[0; 256]), &damaged]);
    for (address, &byte) in (PRG_RAM..).zip(&file[..0x1000]) {
        caller.routines.write(address, byte)?;
    }
    for name in ["load_save", "store_save", "load_save", "store_save"] {
        assert!(caller.call(name, 0, kept).carry || name == "store_save");
    }
    Ok(())
}

#[test]
fn the_manual_s_game_passes_its_script_on_each_board() -> Result<()> {
    const SCORES: &str = "
        ON_PICTURE score
        score:  bit pad_pressed
                bpl :+
                lda #10
                sta best_score
                jsr keep_record
        :       rts";
    let page = std::fs::read_to_string(path("../docs/saves.md"))?;
    let block = |language| {
        let start = page.split(&format!("```{language}\n")).nth(1).unwrap();
        start.split("```").next().unwrap()
    };
    for mapper in mappers() {
        let keys = format!("cart.mapper = '{mapper}'\n{}", block("toml"));
        let folder = Folder::new(&keys, &format!("{}{SCORES}", block("asm")));
        let script = Script::parse(&folder.0.path().join("a.test"), block("text"))?;
        let rom = folder.build()?;
        let outcome = run_test(&script, (&rom.program).into(), &TestOptions::default())?;
        assert!(outcome.failures.is_empty(), "{:?}", outcome.failures);
    }
    Ok(())
}

#[test]
fn only_a_game_that_asks_has_a_battery_and_the_routines() -> Result<()> {
    let has_battery = |rom: &Rom| rom.program.image()[6] & 2 != 0;
    assert!(mappers().iter().all(|mapper| has_battery(&game(mapper, 1))));
    let plain = Folder::new("", "").build()?;
    assert!(!has_battery(&plain) && plain.program.symbol("store_save").is_none());
    Folder::new("", "jmp store_save").assert_refused(&["game.s:3", "save_bytes = 16 under [game]"]);
    Folder::new("game.save_bytes = 257", "").assert_refused(&["cart.toml:2", "256"]);
    Ok(())
}
