//! The three timings of the console.

use std::fmt;
use std::str::FromStr;

/// Which kind of console, by its timing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Region {
    #[default]
    Ntsc,
    Pal,
    Dendy,
}

/// Where the PPU is in its frame. Lines 0 to 239 are the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Beam {
    pub line: u16,
    pub dot: u16,
}

const DOTS_IN_LINE: i32 = 341;

impl Region {
    pub const ALL: [Self; 3] = [Self::Ntsc, Self::Pal, Self::Dendy];

    /// As scripts and options spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ntsc => "ntsc",
            Self::Pal => "pal",
            Self::Dendy => "dendy",
        }
    }

    pub fn frames_a_second(self) -> f64 {
        match self {
            Self::Ntsc => 60.0988,
            Self::Pal | Self::Dendy => 50.0070,
        }
    }

    /// The whole frames nearest to a stretch of time.
    pub fn frames_in(self, seconds: f64) -> u32 {
        (seconds * self.frames_a_second()).round() as u32
    }

    /// The line on which the NMI falls.
    pub fn vblank_line(self) -> u16 {
        match self {
            Self::Ntsc | Self::Pal => 241,
            Self::Dendy => 291,
        }
    }

    /// The last line, on which the PPU fetches but shows nothing.
    pub fn pre_render_line(self) -> u16 {
        match self {
            Self::Ntsc => 261,
            Self::Pal | Self::Dendy => 311,
        }
    }

    /// Whether the PPU uses its memories on this line when rendering is on.
    pub fn renders_on(self, line: u16) -> bool {
        line < 240 || line == self.pre_render_line()
    }

    /// Where the beam is some CPU cycles later, or earlier if they are negative.
    pub fn beam_after(self, beam: Beam, cycles: i32) -> Beam {
        let dots = match self {
            Self::Ntsc | Self::Dendy => cycles * 3,
            Self::Pal => cycles * 16 / 5,
        };
        let dots_in_frame = (i32::from(self.pre_render_line()) + 1) * DOTS_IN_LINE;
        let position = i32::from(beam.line) * DOTS_IN_LINE + i32::from(beam.dot) + dots;
        let position = position.rem_euclid(dots_in_frame);
        Beam {
            line: (position / DOTS_IN_LINE) as u16,
            dot: (position % DOTS_IN_LINE) as u16,
        }
    }
}

impl fmt::Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Ntsc => "NTSC",
            Self::Pal => "PAL",
            Self::Dendy => "Dendy",
        })
    }
}

impl FromStr for Region {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::ALL
            .into_iter()
            .find(|region| region.name().eq_ignore_ascii_case(name))
            .ok_or_else(|| format!("there is no region `{name}`; there are ntsc, pal and dendy"))
    }
}

impl fmt::Display for Beam {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}, dot {}", self.line, self.dot)
    }
}
