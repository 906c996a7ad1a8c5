//! Strict mode names the mistakes of a game in C at their lines of C.

use anyhow::Result;
use polycart::harness::Rule::*;
use polycart::script::{Script, TestOptions, run_test};

use super::super::mistakes::{KEYS, fault_of};
use super::{Folder, lacks_cc65};

#[test]
fn a_mistake_is_at_its_line_of_c_with_the_calls_that_led_there() -> Result<()> {
    if lacks_cc65() {
        return Ok(());
    }
    let cases = [
        (
            "ON_FRAME",
            "yaw(0, 100);",
            WrongHook,
            "a frame hook calls `yaw`",
        ),
        (
            "ON_FRAME",
            "clear_status();",
            WrongHook,
            "calls `clear_status`",
        ),
        (
            "ON_FRAME",
            "routine = roll; routine(0, 1);",
            WrongHook,
            "calls `roll`",
        ),
        (
            "ON_PICTURE",
            "show_metasprite(0, 9, 9);",
            WrongHook,
            "only for frame hooks",
        ),
        (
            "ON_PICTURE",
            "set_position(40, 1, 2, 3);",
            BadArgument,
            "`set_position` is given object 40",
        ),
        (
            "ON_SCENE",
            "set_shade(NO_OBJECT, 0);",
            BadArgument,
            "no slot is free",
        ),
        (
            "ON_PICTURE",
            "print_number(5, 6);",
            BadArgument,
            "takes 1 to 5",
        ),
        (
            "ON_PICTURE",
            "get_position(0, 0);",
            BadArgument,
            "address $0000; it needs 6 bytes",
        ),
        ("ON_PICTURE", "*(char *)0x6010 = 1;", EngineMemory, "$6010"),
        (
            "ON_START",
            "memset(text, 1, 3);",
            EngineMemory,
            "check the pointer",
        ),
        (
            "ON_PICTURE",
            "*(char *)0x2006 = 1;",
            EngineHardware,
            "$2006",
        ),
        (
            "ON_PICTURE",
            "text = \"ROM\"; text[1] = 0;",
            EngineHardware,
            "which is ROM",
        ),
        ("ON_PICTURE", "routine(0, 1);", StrayJump, "jumps to $0000"),
        (
            "ON_PICTURE",
            "char big[250]; memset(big, 1, 9);",
            StackOverflow,
            "raise `c_stack`",
        ),
    ];
    for (index, (hook, statement, rule, words)) in cases.into_iter().enumerate() {
        // Every other one is reached through a call between banks.
        let code = format!(
            "#include <polycart.h>\n#include <string.h>\n\
             char *text, calls; void (*routine)(uint8_t, int16_t);\n\
             #pragma code-name (\"BANK{}\")\n\
             void slip(void) {{ {statement} ++calls; }}\n\
             #pragma code-name (\"BANK0\")\n\
             void hook(void) {{ slip(); ++calls; }}\n\
             {hook}(hook);\n",
            index % 2
        );
        let rom = Folder::with_files(KEYS, &[("game.c", &code)]).build()?;
        let fault = fault_of(&rom).unwrap_or_else(|| panic!("`{statement}` is not caught"));
        assert!(
            fault.rule == rule && fault.detail.contains(words),
            "{statement}\n{fault}"
        );
        let places = [&fault.location]
            .into_iter()
            .chain(fault.location.callers());
        let places = places.map(|place| place.without_callers());
        assert_eq!(
            Vec::from_iter(places.map(|place| place.rsplit("game.c").next().unwrap().to_owned())),
            [
                ":5, in `slip`",
                ":7, in `hook`",
                &format!(":8, in `{hook}`")
            ],
            "{statement}\n{fault}"
        );
    }
    Ok(())
}

#[test]
fn a_script_names_the_api_s_constants_in_a_game_that_is_all_c() -> Result<()> {
    if lacks_cc65() {
        return Ok(());
    }
    let code = "#include <polycart.h>\nint depth = -300;\n";
    let folder = Folder::with_files(KEYS, &[("game.c", code)]);
    let text = "version 1\nwait 1 picture\nexpect signed word depth < -MAX_OBJECTS\n\
                expect object_model = MODEL_CUBE\nset object_model+1 = NO_MODEL\nexpect object_model+1 = 255";
    let (script, rom) = (
        Script::parse(&folder.0.path().join("a.test"), text)?,
        folder.build()?,
    );
    let outcome = run_test(&script, (&rom.program).into(), &TestOptions::default())?;
    assert!(outcome.failures.is_empty(), "{:?}", outcome.failures);
    Ok(())
}
