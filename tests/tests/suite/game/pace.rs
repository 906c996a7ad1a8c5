//! What a script measures of the picture rate.

use anyhow::Result;
use polycart::harness::{Console, Region, Setup};
use polycart::script::{Script, TestOptions, run_test};

use super::Folder;

/// Each picture waits until it has taken `frames` frames.
const WAITS: &str = "
    ON_PICTURE wait
    wait:   lda clock
            sec
            sbc began
            cmp frames
            bcc wait
            lda clock
            sta began
            rts
    .bss
    frames: .res 1
    began:  .res 1";

#[test]
fn the_rate_and_the_longest_picture_are_those_of_the_stretch_that_is_measured() -> Result<()> {
    let folder = Folder::new("", WAITS);
    let rom = folder.build()?;
    let play = |text: &str| -> Result<_> {
        let script = Script::parse(
            &folder.0.path().join("a.test"),
            &format!("version 1\n{text}"),
        )?;
        let outcome = run_test(&script, (&rom.program).into(), &TestOptions::default())?;
        Ok(Vec::from_iter(
            outcome.failures.into_iter().map(|failure| failure.cause),
        ))
    };
    let steady = "regions ntsc pal
        wait 1 picture
        set frames = 10
        wait 3 pictures
        start measuring
        wait 100 frames
        expect longest picture = 10
        expect pictures a second >= 5.5
        set frames = 4
        wait 3 pictures
        expect longest picture <= 8
        start measuring
        wait 40 frames
        expect longest picture = 4
        expect pictures a second > 12.4";
    assert_eq!(
        play(steady)?,
        [
            "on NTSC, `longest picture` is 10, and should be at most 8",
            "on PAL, `pictures a second` is 5, and should be at least 5.5",
            "on PAL, `longest picture` is 10, and should be at most 8",
        ]
    );

    // The start-up is never counted, after power-on or after Reset.
    let mut console = Console::new(&rom.program, Setup::strict(Region::Ntsc))?;
    let (start_up, each) = (console.run_to_picture()?, console.run_to_picture()?);
    assert!(start_up > each + 1);
    let quick = format!("wait 1 second\nexpect longest picture <= {}\n", each + 1);
    assert!(play(&format!("{quick}reset\n{quick}power cycle\n{quick}"))?.is_empty());
    assert!(play("expect pictures a second > 1")?[0].contains("no frame has been measured"));
    Ok(())
}
