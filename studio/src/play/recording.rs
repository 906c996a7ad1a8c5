//! Writes down a play from power-on, as a script for `polycart test`.

use std::io::{Cursor, Write};
use std::path::Path;

use polycart_emulator::{Buttons, Console, Region};
use polycart_import::Embedded;
use polycart_verify::script::{Observer, Run, Script, Test, TestOptions};
use serde::Serialize;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const MOST_MARKS: usize = 100;
const LONGEST_SECONDS: f64 = 30.0 * 60.0;
const MOST_LINES: usize = 100_000;

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct RecordingState {
    is_finished: bool,
    frames: u32,
    marks: usize,
}

pub struct Recorder {
    lines: Vec<String>,
    region: Region,
    frames: u32,
    /// Those that no line has waited for yet.
    unwritten_frames: u32,
    pads: [Buttons; 2],
    /// The numbers of the marked frames.
    marks: Vec<u32>,
    marked_frames: Run,
}

pub struct Recorded {
    pub script: String,
    /// What `polycart test --bless` would put in the script's `.expected` folder, by name.
    blessed: Vec<(String, Vec<u8>)>,
    pub state: RecordingState,
}

impl Recorder {
    /// `options` are those that the test must be run with.
    pub fn new(region: Region, options: &str) -> Self {
        Self {
            lines: vec![
                format!("# Recorded in the studio. `polycart test{options}` plays it."),
                "version 1".to_owned(),
                format!("regions {}\n", region.name()),
            ],
            region,
            frames: 0,
            unwritten_frames: 0,
            pads: Default::default(),
            marks: Vec::new(),
            marked_frames: Run::default(),
        }
    }

    /// Notes that a frame ran with these buttons held.
    pub fn frame(&mut self, pads: [Buttons; 2]) {
        self.hold(pads);
        self.frames += 1;
        self.unwritten_frames += 1;
    }

    /// The next frame holds its buttons afresh, whatever Reset did to the pads.
    pub fn reset(&mut self) {
        self.hold(Default::default());
        self.write("reset".to_owned());
    }

    pub fn mark(&mut self, console: &Console) -> Result<(), String> {
        if self.marks.last() == Some(&self.frames) {
            return Err("this frame is marked already".to_owned());
        }
        if self.marks.len() == MOST_MARKS {
            return Err(format!("a recording may have {MOST_MARKS} marks"));
        }
        let name = format!("frame-{}", self.frames);
        self.write(format!("expect frame {name}  # {}", console.frame().hash()));
        (self.marked_frames).named_frame(console, self.lines.len(), &name);
        self.marks.push(self.frames);
        Ok(())
    }

    pub fn is_full(&self) -> bool {
        self.frames >= self.region.frames_in(LONGEST_SECONDS) || self.lines.len() >= MOST_LINES
    }

    pub fn state(&self) -> RecordingState {
        RecordingState {
            is_finished: false,
            frames: self.frames,
            marks: self.marks.len(),
        }
    }

    /// `None` if nothing happened.
    pub fn finish(mut self) -> Option<Recorded> {
        self.write_wait();
        let text = self.lines.join("\n") + "\n";
        let script = Script::parse(Path::new("recorded.test"), &text).ok()?;
        let options = TestOptions {
            bless: true,
            regions: Vec::new(),
        };
        let state = RecordingState {
            is_finished: true,
            ..self.state()
        };
        let no_files = Embedded(&[]);
        let test = Test::open(&script, &options, &no_files).ok()?;
        let (_, changes) = test.judge(vec![self.marked_frames], &no_files);
        let blessed = (changes.writes.into_iter())
            .filter_map(|(path, bytes)| Some((path.file_name()?.to_str()?.to_owned(), bytes)));
        Some(Recorded {
            script: text,
            blessed: blessed.collect(),
            state,
        })
    }

    fn hold(&mut self, pads: [Buttons; 2]) {
        let before = std::mem::replace(&mut self.pads, pads);
        for ((before, now), pad) in before.into_iter().zip(pads).zip(["", " on pad 2"]) {
            let changes = [
                ("release", before.without(now)),
                ("hold", now.without(before)),
            ];
            for (verb, buttons) in changes.into_iter().filter(|it| it.1 != Buttons::NONE) {
                let names = Vec::from_iter(buttons.names()).join(" ");
                self.write(format!("{verb} {names}{pad}"));
            }
        }
    }

    fn write(&mut self, line: String) {
        self.write_wait();
        self.lines.push(line);
    }

    fn write_wait(&mut self) {
        match std::mem::take(&mut self.unwritten_frames) {
            0 => {}
            1 => self.lines.push("wait 1 frame".to_owned()),
            frames => self.lines.push(format!("wait {frames} frames")),
        }
    }
}

impl Recorded {
    /// The script and its blessed frames, to unpack in a project's `tests` folder.
    pub fn to_zip(&self, name: &str) -> zip::result::ZipResult<Vec<u8>> {
        let script = (format!("{name}.test"), self.script.as_bytes());
        let blessed = (self.blessed.iter())
            .map(|(file, bytes)| (format!("{name}.expected/{file}"), bytes.as_slice()));
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in [script].into_iter().chain(blessed) {
            zip.start_file(path, SimpleFileOptions::default())?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    }
}
