//! Test scripts, played on a small ROM of their own.

use std::fs;
use std::path::PathBuf;

use polycart::Disk;
use polycart::harness::{Frame, Region};
use polycart::picture::Picture;
use polycart::script::{Script, TestOptions, run_test};
use polycart_asm::Board;
use polycart_tests::assemble;
use tempfile::TempDir;

struct Bench(TempDir);

impl Bench {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn file(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn picture(&self, name: &str) -> Picture {
        Picture::from_png(&fs::read(self.file(name)).unwrap()).unwrap()
    }

    /// Gives each failure as `LINE: CAUSE`.
    fn play(&self, text: &str, options: &TestOptions) -> Vec<String> {
        let program = assemble("roms", "lamp.s", Board::Nrom);
        let script = Script::parse(&self.file("lamp.test"), text);
        let outcome = script.and_then(|script| run_test(&script, (&program).into(), options));
        let problems = outcome.map_or_else(|problem| vec![problem], |outcome| outcome.failures);
        let describe = |problem: polycart::Problem| {
            format!("{}: {}", problem.line.unwrap_or(0), problem.cause)
        };
        problems.into_iter().map(describe).collect()
    }

    fn test(&self, text: &str) -> Vec<String> {
        self.play(text, &TestOptions::default())
    }

    fn bless(&self, text: &str, regions: &[Region]) -> Vec<String> {
        let regions = regions.to_vec();
        self.play(
            text,
            &TestOptions {
                bless: true,
                regions,
            },
        )
    }
}

const PASSED: [&str; 0] = [];

#[test]
fn buttons_waits_and_comparisons_do_what_they_say() {
    let script = "version 1
        regions ntsc pal dendy
        wait until word frames = 1   # Not met by noise, before the program has set it.
        wait 9 frames
        expect word frames = 10
        press a
        press a
        expect presses = 2
        hold left, b
        hold start on pad 2
        wait 1 frame
        expect pads = %01000010
        expect pads+1 = $10
        release b
        wait 1 frame
        expect word pads = 0x1002
        release
        release on pad 2
        wait 1 frame
        expect word pads = 0
        expect presses != 1
        expect presses >= 2
        expect presses < 3
        reset
        wait 0.2 seconds
        expect presses = 0";
    assert_eq!(Bench::new().test(script), PASSED);
}

#[test]
fn a_script_sets_memory_and_compares_signed_and_named_numbers() {
    let script = "version 1
        const TWO = 2
        const LOW = -300
        const PRESSES = pads + TWO
        wait 5 frames
        set presses = TWO + FIRST_COLOUR - $20
        press a
        expect PRESSES = 4
        expect presses < FIRST_COLOUR
        set word frames = LOW
        expect signed word frames < -299
        expect word frames > 65000
        expect signed frames+1 = -TWO
        wait until signed word frames >= 0
        expect word frames = 0
        set presses = 128
        expect signed presses <= -128
        expect signed presses > -1";
    assert_eq!(
        Bench::new().test(script),
        ["18: on NTSC, `presses` is -128, and should be more than -1"]
    );
}

#[test]
fn print_gives_each_value_with_its_line_and_region() {
    let text = "version 1\nregions pal\nprint presses\nwait 5 frames\nset word pads = -2\n\
                print presses, word pads, signed pads+1, $0006";
    let script = Script::parse("lamp.test".as_ref(), text).unwrap();
    let program = assemble("roms", "lamp.s", Board::Nrom);
    let outcome = run_test(&script, (&program).into(), &TestOptions::default()).unwrap();
    assert_eq!(
        outcome.printed,
        [
            "lamp.test:3: on PAL, `presses` has not been written",
            "lamp.test:6: on PAL, `presses` is 0, `pads` is 65534, `pads+1` is -1, $0006 is 0",
        ]
    );
}

#[test]
fn a_power_cycle_loses_memory_and_keeps_the_buttons_held() {
    let script = "version 1\nwait 5 frames\nhold b\npower cycle\nexpect presses = 0\n\
                  wait 9 frames\nexpect pads = $40";
    assert_eq!(
        Bench::new().test(script),
        ["5: on NTSC, `presses` has not been written"]
    );
}

#[test]
fn a_variable_may_have_a_keyword_s_name() {
    for name in ["signed", "word", "rate", "pictures", "longest"] {
        let failures = Bench::new().test(&format!("version 1\nexpect {name} + 1 = 0"));
        assert_eq!(
            failures,
            [format!("2: on NTSC, there is no symbol `{name}`")]
        );
    }
}

#[test]
fn a_script_as_windows_saves_it_means_the_same() {
    let bench = Bench::new();
    let clean = "version 1\nwait 5 frames\npress a\nexpect presses == 1\n";
    let typed = "\u{FEFF}Version 1\r\n\tWAIT\u{A0}5  Frames \r\nPress A\r\nExpect presses==1";
    let utf16: Vec<u8> = typed.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [typed.as_bytes(), &utf16] {
        let path = bench.file("lamp.test");
        fs::write(&path, bytes).unwrap();
        assert_eq!(
            Script::open(&path, &Disk).unwrap(),
            Script::parse(&path, clean).unwrap()
        );
    }
}

#[test]
fn every_unmet_expectation_is_reported_at_its_line() {
    let script = "version 1\nexpect presses = 0\nwait 5 frames\nexpect presses > 0\nexpect $0006 = -1\nexpect lives = 3";
    assert_eq!(
        Bench::new().test(script),
        [
            "2: on NTSC, `presses` has not been written",
            "4: on NTSC, `presses` is 0, and should be more than 0",
            "5: on NTSC, $0006 is 0, and should be 255",
            "6: on NTSC, there is no symbol `lives`",
        ]
    );
}

#[test]
fn a_bad_line_is_refused_with_its_cause() {
    for (text, message) in [
        ("", "1: the file must begin with `version 1`"),
        (
            "# new\nversion 2",
            "2: this is version 2, and this polycart reads version 1",
        ),
        ("version 1", "0: the script does nothing"),
        ("version 1\njump", "2: there is no command `jump`"),
        ("version 1\nwait 5", "2: write `wait N frames`"),
        ("version 1\nwait -5 frames", "2: `-5` is not a whole number"),
        ("version 1\nwait 1,5 seconds", "2: `1,5` is not a number"),
        ("version 1\nwait nan seconds", "2: `nan` is not a number"),
        ("version 1\nhold x", "2: there is no button `x`"),
        ("version 1\nhold a on pad 3", "2: there is no pad 3"),
        ("version 1\npress", "2: name a button"),
        ("version 1\nregions secam", "2: there is no region `secam`"),
        ("version 1\nexpect lives", "2: write a comparison"),
        (
            "version 1\nexpect lives = 256",
            "2: `256` is not a number from -128 to 255; for two bytes",
        ),
        (
            "version 1\nexpect lives < -1",
            "2: `<` compares numbers without a sign",
        ),
        (
            "version 1\nexpect signed lives = 128",
            "2: `128` is not a number from -128 to 127",
        ),
        (
            "version 1\nexpect = 1",
            "2: a symbol or an address is missing",
        ),
        (
            "version 1\nexpect lives = 1 +",
            "2: `1 +` is not a number, a name",
        ),
        (
            "version 1\nexpect $10000 = 1",
            "2: `$10000` is not an address",
        ),
        (
            "version 1\nexpect lives = 99999999",
            "2: `99999999` is too large",
        ),
        (
            "version 1\nexpect pads = presses",
            "2: on NTSC, `presses` is a variable",
        ),
        ("version 1\nprint", "2: a symbol or an address is missing"),
        (
            "version 1\nset lives 3",
            "2: write a variable and its value",
        ),
        (
            "version 1\nset $2000 = 1",
            "2: on NTSC, $2000 is not in RAM",
        ),
        ("version 1\nconst 2x = 1", "2: write a name and its value"),
        (
            "version 1\nconst A = 1\nconst A = 1",
            "3: an earlier constant is called `A`",
        ),
        ("version 1\npower off", "2: write `power cycle`"),
        ("version 1\nstart", "2: write `start measuring`"),
        (
            "version 1\nexpect pictures a second > nan",
            "2: `nan` is not a number",
        ),
        (
            "version 1\nwait until longest picture > 3",
            "2: `longest picture` is only for",
        ),
        (
            "version 1\nprint pictures a second",
            "2: on NTSC, there is no symbol `pictures_shown`",
        ),
        ("version 1\nexpect frame ../up", "2: name the frame with"),
        (
            "version 1\nexpect frame a\nexpect frame A",
            "3: an earlier frame is called `A` too",
        ),
    ] {
        let failures = Bench::new().test(text);
        assert!(failures[0].starts_with(message), "{text:?}: {failures:?}");
    }
}

#[test]
fn a_frame_fails_until_blessed_and_again_when_it_changes() {
    let bench = Bench::new();
    let plain = |colour| Picture::from(&Frame::from_fn(|_, _| colour));
    let script = "version 1\nwait 5 frames\nexpect frame lit";
    assert!(bench.test(script)[0].starts_with("3: on NTSC, frame `lit` has not been blessed"));
    assert_eq!(bench.bless(script, &[]), PASSED);
    assert_eq!(bench.test(script), PASSED);
    assert!(!bench.file("lamp.failed").exists());

    let changed = script.replace("expect", "press a\nexpect");
    assert!(bench.test(&changed)[0].contains("61440 pixels differ"));
    assert!(bench.picture("lamp.failed/lit-ntsc.expected.png") == plain(0x21));
    assert!(bench.picture("lamp.failed/lit-ntsc.actual.png") == plain(0x22));
    assert!(bench.file("lamp.failed/lit-ntsc.difference.png").exists());
}

#[test]
fn blessing_keeps_other_regions_drops_old_names_and_records_no_failed_run() {
    let bench = Bench::new();
    let hashes = || fs::read_to_string(bench.file("lamp.expected/hashes.txt")).unwrap();
    let script = "version 1\nregions ntsc pal\nwait 5 frames\nexpect frame old";
    bench.bless(script, &[]);
    let hash = Frame::from_fn(|_, _| 0x21).hash();
    let both = format!("version 1\nold ntsc {hash}\nold pal {hash}\n");
    assert_eq!(hashes(), both);
    bench.bless(script, &[Region::Pal]);
    assert_eq!(hashes(), both);

    let renamed = script.replace("old", "new");
    assert_eq!(
        bench
            .bless(&format!("{renamed}\nexpect presses = 9"), &[])
            .len(),
        2
    );
    assert_eq!(hashes(), both);
    bench.bless(&renamed, &[]);
    assert_eq!(hashes(), both.replace("old", "new"));
    assert!(!bench.file("lamp.expected/old-pal.png").exists());
}
