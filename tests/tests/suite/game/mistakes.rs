//! A game's mistakes are named at its own line, and correct games that look like them are let be.

use anyhow::Result;
use polycart::check::check;
use polycart::harness::{Console, Error, Fault, Region, Rule, Setup};
use polycart::script::{Script, TestOptions, run_test};
use polycart_engine::{INCLUDE_FOLDER, Rom, source};
use polycart_tests::mappers;

use super::Folder;

/// Every part of the API is there.
pub const KEYS: &str = "game = { banks = 2, status_rows = 1, save_bytes = 4 }
    sprite = [{ sheet = 'tiles.png' }]\nobject = [{ model = 'cube.obj' }]";

/// The lines that `Folder` puts before the code.
const HEADING_LINES: usize = 2;

/// Runs a game past its second picture.
pub fn fault_of(rom: &Rom) -> Option<Fault> {
    let mut console = Console::new(&rom.program, Setup::strict(Region::Ntsc)).unwrap();
    match (0..2).try_for_each(|_| console.run_to_picture().map(drop)) {
        Ok(()) => None,
        Err(Error::Fault(fault)) => Some(*fault),
        Err(other) => panic!("{other}"),
    }
}

/// A game that does one of several things. A build takes much longer than a run, so they share one.
struct Cases {
    rom: Rom,
    source: String,
}

impl Cases {
    /// Each is the body of a hook of this kind, with ` / ` between its lines.
    fn new(hook: &str, bodies: &[&str]) -> Self {
        let mut source = format!(
            "{hook} choose\n.bss\ncase: .res 1\nbuffer: .res 4\n.zeropage\nvector: .res 2\n\
             .segment \"BANK1\"\nfar_text: .asciiz \"FAR\"\nfar_routine: rts\n.segment \"BANK0\"\n\
             choose: lda case\n"
        );
        for number in 1..=bodies.len() {
            source += &format!("cmp #{number}\nbne :+\njmp case_{number}\n:\n");
        }
        source += "rts\n";
        for (number, body) in (1..).zip(bodies) {
            source += &format!(
                ".proc case_{number}\n{}\n.endproc\n",
                body.replace(" / ", "\n")
            );
        }
        let rom = Folder::new(KEYS, &source).build().unwrap();
        Self { rom, source }
    }

    fn run(&self, index: usize) -> Result<(), Error> {
        let mut console = Console::new(&self.rom.program, Setup::strict(Region::Ntsc))?;
        console.run_to_picture()?;
        console.write(
            console.cartridge().symbol("case")?.address(),
            index as u8 + 1,
        )?;
        (0..3).try_for_each(|_| console.run_to_picture().map(drop))
    }

    /// The text of a line of `game.s`.
    fn line(&self, number: usize) -> &str {
        self.source.lines().nth(number - HEADING_LINES - 1).unwrap()
    }
}

/// Each body must break the rule at its line that ends with `;!`, and be told so in these words.
#[track_caller]
fn assert_caught(hook: &str, rule: Rule, cases: &[(&str, &str)]) {
    let game = Cases::new(hook, &Vec::from_iter(cases.iter().map(|case| case.0)));
    for (index, (body, words)) in cases.iter().enumerate() {
        let Err(Error::Fault(fault)) = game.run(index) else {
            panic!("`{body}` is not caught");
        };
        let (file, line) = fault.location.source.clone().unwrap();
        let context = format!("{body}\n{fault}");
        assert!(
            file.ends_with("game.s") && game.line(line).ends_with(";!"),
            "{context}"
        );
        assert!(
            fault.rule == rule && fault.detail.contains(words),
            "{context}"
        );
        let outermost = fault.location.callers().last().unwrap();
        assert_eq!(outermost.routine.as_deref(), Some(hook), "{context}");
    }
}

#[track_caller]
fn assert_allowed(hook: &str, bodies: &[&str]) {
    let game = Cases::new(hook, bodies);
    for (index, body) in bodies.iter().enumerate() {
        game.run(index)
            .unwrap_or_else(|error| panic!("{body}\n{error}"));
    }
}

#[test]
fn the_stack_is_balanced_at_a_return() {
    let cases = [
        (
            "pha / rts ;!",
            "1 byte that it pushed is still on the stack",
        ),
        ("lda #0 / pha / pha / rts ;!", "2 bytes that it pushed"),
        ("php / jmp random ;!", "1 byte that it pushed"),
        ("pla / rts ;!", "pulled 1 more"),
        ("jsr inner / rts / inner: pla / rts ;!", "pulled 1 more"),
        (
            "tsx / lda #0 / sta $102,x / sta $101,x / rts ;!",
            "has been overwritten",
        ),
        ("rti ;!", "ends with `rts`"),
    ];
    for hook in ["ON_PICTURE", "ON_FRAME"] {
        assert_caught(hook, Rule::UnbalancedStack, &cases);
    }
}

#[test]
fn a_routine_is_called_from_the_right_kind_of_hook() {
    assert_caught(
        "ON_FRAME",
        Rule::WrongHook,
        &[
            (
                "ldx #0 / LOAD_WORD 100 / jmp yaw ;!",
                "a frame hook calls `yaw`",
            ),
            ("jsr random ;! / rts", "a frame hook calls `random`"),
            (
                "CALL_FAR draw_metasprite ;! / rts",
                "calls `draw_metasprite`",
            ),
            ("LOAD_WORD buffer / jmp store_save ;!", "calls `store_save`"),
            ("SET_POINT 1, 2, 3 ;! / rts", "uses `point`"),
            ("lda point_z+1 ;! / rts", "uses `point`"),
        ],
    );
    let cases = [("lda #0 / jmp show_metasprite ;!", "only for frame hooks")];
    assert_caught("ON_PICTURE", Rule::WrongHook, &cases);
}

#[test]
fn the_engine_s_memory_is_not_written() {
    assert_caught(
        "ON_PICTURE",
        Rule::EngineMemory,
        &[
            ("sta $7F00 ;! / rts", "$7F00, in PRG-RAM"),
            ("inc $6040 ;! / rts", "store_save"),
            ("sta clock+1 ;! / rts", "(`clock`+1)"),
            ("sta $0B00 ;! / rts", "$0300"),
            ("sta scene_index ;! / rts", "(`scene_index`)"),
            ("ldx #17 / sta object_model,x ;! / rts", "check the index"),
            ("ldy #0 / sta (vector),y ;! / rts", "check the pointer"),
        ],
    );
}

#[test]
fn the_engine_s_hardware_is_left_alone() {
    let cases = [
        (
            "lda #$20 / sta $2006 ;! / rts",
            "$2006, and the PPU is the engine's",
        ),
        ("bit $2002 ;! / rts", "$2002"),
        ("sta $3FF9 ;! / rts", "$2001"),
        ("lda #2 / sta $4014 ;! / rts", "$4014"),
        ("sta $8000 ;! / rts", "the mapper is the engine's"),
        (
            "inc score ;! / rts / score: .byte 0",
            "a variable belongs in BSS",
        ),
        ("sei ;! / rts", "disables interrupts"),
        ("lda #0 / sta $4017 ;! / rts", "bit 6 or 7 of $4017"),
        ("lda #$8F / sta $4010 ;! / rts", "bit 7 of $4010"),
    ];
    for hook in ["ON_PICTURE", "ON_FRAME"] {
        assert_caught(hook, Rule::EngineHardware, &cases);
    }
}

#[test]
fn a_label_is_used_only_while_its_bank_is_mapped() {
    const FAR_CALLER: &str =
        "CALL_FAR far / rts / .pushseg / .segment \"BANK1\" / far: jsr random ;! / rts / .popseg";
    assert_caught(
        "ON_PICTURE",
        Rule::WrongBank,
        &[
            (
                "jsr far_routine ;! / rts",
                "in BANK1, and BANK0 is mapped; call it with CALL_FAR",
            ),
            (
                "ldx #1 / lda far_text,x ;! / rts",
                "put the data in the bank",
            ),
            (FAR_CALLER, "in BANK0, and BANK1 is mapped"),
        ],
    );
}

#[test]
fn the_program_stays_in_code() {
    assert_caught(
        "ON_PICTURE",
        Rule::StrayJump,
        &[
            ("jmp (vector) ;!", "jumps to $0000"),
            ("jsr yaw+3 ;! / rts", "inside the engine"),
            ("jsr buffer ;! / rts", "`brk`"),
            ("lda #1 ;! / .byte 2, 4, 8", "goes on into data"),
            ("lda #1 ;! / .word 0", "goes on into data"),
            ("lda #1 ;!", "runs off the end of the game's code"),
        ],
    );
}

#[test]
fn arguments_are_in_range() {
    assert_caught(
        "ON_PICTURE",
        Rule::BadArgument,
        &[
            (
                "SET_POINT 100, 200, 300 / ldx #40 / jmp set_position ;!",
                "`set_position` is given object 40",
            ),
            ("ldx #17 / CALL_FAR get_nose ;! / rts", "object 17"),
            (
                "lda #1 / jsr create_object ;! / rts",
                "model 1, and the game has 1",
            ),
            ("lda #7 / sta object_model ;! / rts", "model 7"),
            (
                "ldx #0 / LOAD_WORD 32768 / jmp set_radius ;!",
                "radius of 32768",
            ),
            (
                "SET_POINT 1, 1, -5 / ldx #0 / jmp set_scale ;!",
                "radius of 65531",
            ),
            (
                "ldx #0 / LOAD_WORD -32257 / jmp move_up ;!",
                "-32257, and takes -32256 to 32256",
            ),
            ("ldx #0 / LOAD_WORD 32001 / jmp jump_forward ;!", "32001"),
            (
                "ldx #0 / ldy #5 / jmp attach_object ;!",
                "object 5, which has been removed",
            ),
            ("ldx #0 / lda #8 / jmp set_shade ;!", "shade 8"),
            ("ldx #32 / lda #0 / jmp set_colour ;!", "entry 32"),
            ("ldx #1 / lda #$40 / jmp set_colour ;!", "colour 64"),
            ("ldx #4 / lda #0 / jmp set_view_colour ;!", "entry 4"),
            ("lda #1 / jmp draw_metasprite ;!", "frame 1"),
            ("ldx #0 / jmp print_number ;!", "takes 1 to 5"),
            ("SET_POINT 20000, 0, 0 / jmp multiply_fraction ;!", "20000"),
            ("LOAD_WORD far_text / jmp print_text ;!", "must be in BANK0"),
            ("LOAD_WORD far_text / jmp draw_text ;!", "must be in BANK0"),
            ("LOAD_WORD 0 / jmp store_save ;!", "$0000"),
            (
                "LOAD_WORD choose / jmp load_save ;!",
                "4 bytes of the game's RAM",
            ),
        ],
    );
    let cases = [("lda #1 / jmp show_metasprite ;!", "frame 1")];
    assert_caught("ON_FRAME", Rule::BadArgument, &cases);
}

/// The C header says which arguments are objects.
#[test]
fn every_routine_that_takes_an_object_checks_it() {
    const OBJECTS: [&str; 6] = ["object", "other", "from", "child", "parent", "sphere"];
    let mut bodies = Vec::new();
    for line in source(&format!("{INCLUDE_FOLDER}/polycart.h"))
        .unwrap()
        .lines()
    {
        let Some((head, arguments)) = line.split_once('(').filter(|_| line.ends_with(");")) else {
            continue;
        };
        let routine = head.rsplit(' ').next().unwrap();
        let arguments = arguments.split([',', ')']);
        for (argument, registers) in arguments.zip(["ldy #0 / ldx", "ldx #0 / ldy"]) {
            if OBJECTS
                .iter()
                .any(|name| argument.trim() == format!("uint8_t {name}"))
            {
                bodies.push(format!("{registers} #17 / jmp {routine} ;!"));
            }
        }
    }
    assert!(bodies.len() >= 35);
    let cases = bodies
        .iter()
        .map(|body| (body.as_str(), "is given object 17"));
    assert_caught("ON_PICTURE", Rule::BadArgument, &Vec::from_iter(cases));
}

/// The C header says which variables those are.
#[test]
fn every_variable_that_the_api_lets_a_game_write_may_be_written() {
    let header = source(&format!("{INCLUDE_FOLDER}/polycart.h")).unwrap();
    let writable =
        (header.lines()).filter(|line| line.starts_with("extern") && !line.contains("const"));
    let mut bodies = Vec::from_iter(writable.map(|line| {
        let name = line
            .split(['[', ';'])
            .next()
            .unwrap()
            .rsplit(' ')
            .next()
            .unwrap();
        format!("lda {name} / sta {name} / rts")
    }));
    assert!(bodies.len() >= 11);
    // This brings in `frame_sprite_attributes`.
    bodies.push("rts / jmp show_metasprite".into());
    assert_allowed(
        "ON_PICTURE",
        &Vec::from_iter(bodies.iter().map(String::as_str)),
    );
}

#[test]
fn correct_games_are_let_be() {
    let anywhere = [
        "lda #>(there - 1) / pha / lda #<(there - 1) / pha / rts / there: rts",
        "lda #>there / pha / lda #<there / pha / php / rti / there: rts",
        "jsr inner / brk / inner: pla / pla / rts",
        "jsr skips / .byte 0 / rts / skips: pla / clc / adc #1 / tax / pla / adc #0 / pha / txa / pha / rts",
        "lda #1 / .byte $2C / lda #2 / rts",
        "lda #$60 / sta buffer / jmp buffer",
        "pha / tsx / inc $101,x / pla / rts",
        "CALL_FAR far_routine / rts",
        "lda #$40 / sta $4017 / sta $4010 / lda $4015 / sta sprites+4 / sta $07FF / rts",
        "lda #200 / jmp change_scene",
    ];
    assert_allowed(
        "ON_FRAME",
        &[&anywhere[..], &["lda #0 / jmp show_metasprite"]].concat(),
    );
    let in_pictures = [
        "ldx #CAMERA / LOAD_WORD -32256 / jmp move_forward",
        "ldx #15 / jsr remove_object / jmp set_position",
        "ldx #CAMERA / ldy #0 / jmp attach_object",
        "lda #NO_MODEL / sta object_model / jmp create_object",
        "lda #0 / sta elapsed_ticks / sta pad_held+1 / sta random_seed+1 / sta camera_target+8 / rts",
        "ldx #40 / ldy #40 / jsr set_cursor / LOAD_WORD buffer / jmp print_text",
        "ldx #0 / lda #SHADE_FLASH / jmp set_shade",
        "ldx #0 / jsr get_roof / lda point_z+1 / sta point_x+1 / jmp multiply_fraction",
        "lda #>(there - 1) / pha / lda #<(there - 1) / pha / jmp random / there: rts",
    ];
    assert_allowed("ON_PICTURE", &[&anywhere[..], &in_pictures].concat());
}

const NESTED: &str = "ON_PICTURE update
    update: CALL_FAR steer
            rts
    place:  ldx #40
            jmp set_position
    .segment \"BANK1\"
    steer:  jsr turn
            rts
    turn:   CALL_FAR place
            rts";

#[test]
fn rom_and_test_give_the_cause_the_line_and_the_calls() -> Result<()> {
    for mapper in mappers() {
        let folder = Folder::new(&format!("cart.mapper = '{mapper}'\ngame.banks = 2"), NESTED);
        let (project, rom) = (folder.open()?, folder.build()?);
        let script = Script::parse(&folder.0.path().join("a.test"), "version 1\nwait 1 second")?;
        let outcome = run_test(&script, (&rom.program).into(), &TestOptions::default())?;
        let checked = check(&project.cart, &rom.program).unwrap_err();
        for message in [checked.to_string(), outcome.failures[0].to_string()] {
            let lines = message
                .lines()
                .map(|line| line.rsplit("game.s").next().unwrap());
            let lines = Vec::from_iter(lines);
            let cause = ":7, in `place`: `set_position` is given object 40, and an object is 0 to 15, or CAMERA";
            assert!(lines[0].starts_with(cause), "{message}");
            let calls = [
                ":11, in `turn`",
                ":9, in `steer`",
                ":4, in `update`",
                ":3, in `ON_PICTURE`",
            ];
            assert_eq!(lines[1..], calls, "{message}");
        }
    }
    Ok(())
}

#[test]
fn an_endless_recursion_and_an_endless_loop_are_at_the_game_s_line() -> Result<()> {
    let rom = Folder::new("", "ON_PICTURE dig\ndig: jsr random\njsr dig").build()?;
    let fault = fault_of(&rom).unwrap();
    assert_eq!(fault.rule, Rule::StackOverflow);
    assert_eq!(fault.location.routine.as_deref(), Some("dig"));
    assert!(fault.location.callers().count() <= 2, "{fault}");

    let rom = Folder::new("", "ON_PICTURE spin\nspin: jsr random\njmp spin").build()?;
    let mut console = Console::new(&rom.program, Setup::strict(Region::Ntsc))?;
    console.run_frames(30)?;
    // A whole frame, and so the engine's interrupts too.
    while console.frames() < 31 {
        console.step()?;
        assert_eq!(console.location().routine.as_deref(), Some("spin"));
    }
    Ok(())
}

#[test]
fn a_full_area_is_blamed_on_the_game_s_largest_part() {
    let hook = "ON_PICTURE hook\nhook: rts\n";
    let refused =
        |code: &str, parts| Folder::new("", &format!("{hook}{code}")).assert_refused(parts);
    refused(
        ".rodata\n.res 15000",
        &["FIXED is full", "game.s:6", "\"BANK0\""],
    );
    // Each of these is smaller than the engine's largest.
    let tables: String = (0..80)
        .map(|index| format!("table_{index}: .res 100\n"))
        .collect();
    refused(
        &format!(".rodata\nlargest: .res 101\n{tables}"),
        &["game.s:6", "`largest` 101"],
    );
    let variables: String = (0..20)
        .map(|index| format!("pair_{index}: .res 3\n"))
        .collect();
    refused(
        &format!(".zeropage\nlargest: .res 4\n{variables}"),
        &["ZEROPAGE is full", "game.s:6"],
    );
}
