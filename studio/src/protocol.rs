//! What the page and the session say to each other. `page/protocol.js` is the other half.
//!
//! Each WebSocket message is the length of a header as 4 bytes, the header in JSON, and then any
//! payload. The header is padded so that the payload starts at a multiple of 4. Numbers are
//! little-endian.

use polycart_emulator::{Console, Frame};
use polycart_import::FACE_BUDGETS;
use polycart_project::{COLOURS, STYLES, UP_AXES};
use polycart_verify::picture::{Rgb, colour_of};
use polycart_verify::profile::{PictureCost, every_stage, stage_name};
use serde::{Deserialize, Serialize};

use crate::build::{DroppedFile, Setting};
use crate::download::Download;
use crate::status::Status;

/// The most that the files of one drop may hold.
pub const MAX_DROP_BYTES: usize = 256 << 20;
pub const MAX_HEADER_BYTES: usize = 1 << 20;
/// Six bits of colour, and three of emphasis.
const PIXEL_BITS: u32 = 9;
const LONGEST_RUN: usize = 1 << (u16::BITS - PIXEL_BITS);

/// From the page.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Command {
    /// It has caught up with this many more frames.
    Shown {
        frames: u32,
    },
    Hold {
        pads: [u8; 2],
    },
    Pause,
    Resume,
    Step,
    Reset,
    Region {
        name: String,
    },
    Scene {
        index: usize,
    },
    Set {
        setting: Setting,
    },
    /// The payload is the files, one after another.
    Drop {
        files: Vec<DroppedFile>,
    },
    CloseDrop,
    Record,
    Mark,
    StopRecording,
    Download {
        file: Download,
    },
}

/// To the page.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Message<'a> {
    Welcome(Welcome),
    Status(&'a Status<'a>),
    /// The payload is its samples as `f32`, and then its [`pixel_runs`] if they have changed.
    Frame(FrameHeader),
    /// The payload is the file to save.
    File {
        name: &'a str,
    },
    /// Why a command was not obeyed.
    Refusal {
        reason: &'a str,
    },
    /// A newer tab has the studio.
    Replaced,
}

/// What never changes.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Welcome {
    /// For each value of a pixel.
    rgb: Vec<Rgb>,
    sample_rate: u32,
    stages: Vec<&'static str>,
    styles: Vec<&'static str>,
    up_axes: Vec<&'static str>,
    colours: Vec<&'static str>,
    face_budgets: [usize; 2],
    max_drop_bytes: usize,
}

#[derive(Serialize)]
pub struct FrameHeader {
    /// Since power-on.
    pub number: u64,
    pub scene: usize,
    /// The buttons that the console saw.
    pub pads: [u8; 2],
    pub samples: usize,
    pub picture: Option<PictureHeader>,
}

#[derive(Serialize)]
pub struct PictureHeader {
    frames: u32,
    /// For each of the stages in the [`Welcome`].
    cycles: Vec<u64>,
    tiles: u32,
}

impl Default for Welcome {
    fn default() -> Self {
        fn names<T>(choices: &[(&'static str, T)]) -> Vec<&'static str> {
            choices.iter().map(|choice| choice.0).collect()
        }
        Self {
            rgb: (0..1 << PIXEL_BITS).map(colour_of).collect(),
            sample_rate: Console::SAMPLE_RATE,
            stages: every_stage().map(stage_name).collect(),
            styles: names(STYLES),
            up_axes: names(UP_AXES),
            colours: names(COLOURS),
            face_budgets: FACE_BUDGETS.into_inner().into(),
            max_drop_bytes: MAX_DROP_BYTES,
        }
    }
}

impl From<PictureCost> for PictureHeader {
    fn from(cost: PictureCost) -> Self {
        Self {
            frames: cost.frames,
            cycles: every_stage().map(|stage| cost.cycles.of(stage)).collect(),
            tiles: cost.tiles,
        }
    }
}

/// Each run of equal pixels, with the pixel in the low bits and its length less 1 above them.
pub fn pixel_runs(frame: &Frame) -> impl Iterator<Item = u16> {
    (frame.pixels().chunk_by(u16::eq))
        .flat_map(|run| run.chunks(LONGEST_RUN))
        .map(|run| (run.len() as u16 - 1) << PIXEL_BITS | run[0])
}

impl Message<'_> {
    pub fn encode(&self, payload: &[u8]) -> Vec<u8> {
        let mut header = serde_json::to_vec(self).expect("every key is a string");
        header.resize(header.len().next_multiple_of(4), b' ');
        [&(header.len() as u32).to_le_bytes(), &*header, payload].concat()
    }
}

impl Command {
    /// Gives the payload too.
    pub fn decode(message: &[u8]) -> Result<(Self, &[u8]), String> {
        let (header, payload) = (message.split_first_chunk())
            .map(|(length, rest)| (u32::from_le_bytes(*length) as usize, rest))
            .filter(|&(length, _)| length <= MAX_HEADER_BYTES)
            .and_then(|(length, rest)| rest.split_at_checked(length))
            .ok_or("the page's message is cut short, or its header is too long")?;
        let command = serde_json::from_slice(header)
            .map_err(|error| format!("the page's message is not understood: {error}"))?;
        Ok((command, payload))
    }
}
