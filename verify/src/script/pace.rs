//! How often pictures come, over a stretch of a script.

use std::fmt;
use std::mem;

use polycart_emulator::{Console, PICTURES_SHOWN, Step, Watcher};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    PicturesASecond,
    /// In frames.
    LongestPicture,
}

impl Figure {
    const NAMED: [(&str, Self); 2] = [
        ("pictures a second", Self::PicturesASecond),
        ("longest picture", Self::LongestPicture),
    ];

    pub fn named(text: &str) -> Option<Self> {
        let words = Vec::from_iter(text.split_whitespace()).join(" ");
        let mut named = Self::NAMED.into_iter();
        named.find_map(|(name, figure)| name.eq_ignore_ascii_case(&words).then_some(figure))
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "`{}`", Self::NAMED[*self as usize].0)
    }
}

#[derive(Default)]
struct Counts {
    frames: u32,
    pictures: u32,
    /// The frames for which the picture on the screen has been there, and the most for any.
    age: u32,
    greatest_age: u32,
}

/// Counts pictures, and passes on all that it sees to another watcher.
pub struct Pace<'a, W> {
    pub watcher: &'a mut W,
    /// The address of the engine's count, in a cart that has the engine.
    counter: Option<u16>,
    has_flipped: bool,
    /// There are none until the first picture.
    counts: Option<Counts>,
}

impl<'a, W> Pace<'a, W> {
    pub fn new(watcher: &'a mut W, console: &Console) -> Self {
        let counter = console.cartridge().symbol(PICTURES_SHOWN).ok();
        Self {
            watcher,
            counter: counter.map(|symbol| symbol.address()),
            has_flipped: false,
            counts: None,
        }
    }

    pub fn start_now(&mut self) {
        self.counts = self.counts.take().map(|_| Counts::default());
    }

    pub fn start_at_next_picture(&mut self) {
        self.counts = None;
    }

    pub fn measure(&self, figure: Figure, console: &Console) -> Result<f64, String> {
        (console.cartridge().symbol(PICTURES_SHOWN)).map_err(|error| error.to_string())?;
        let counts = (self.counts.as_ref().filter(|counts| counts.frames > 0))
            .ok_or_else(|| format!("no frame has been measured for {figure}; wait first"))?;
        Ok(match figure {
            Figure::PicturesASecond => {
                let seconds = f64::from(counts.frames) / console.region().frames_a_second();
                // To the places that are shown, so that a message never contradicts itself.
                (f64::from(counts.pictures) / seconds * 100.0).round() / 100.0
            }
            Figure::LongestPicture => counts.greatest_age.into(),
        })
    }
}

impl<W: Watcher> Watcher for Pace<'_, W> {
    fn step(&mut self, step: &Step, console: &Console) {
        self.has_flipped |= self.counter.is_some_and(|counter| step.increments(counter));
        self.watcher.step(step, console);
    }

    fn frame(&mut self, console: &Console) {
        let has_flipped = mem::take(&mut self.has_flipped);
        if let Some(counts) = &mut self.counts {
            counts.frames += 1;
            counts.pictures += u32::from(has_flipped);
            counts.age = if has_flipped { 1 } else { counts.age + 1 };
            counts.greatest_age = counts.greatest_age.max(counts.age);
        } else if has_flipped {
            self.counts = Some(Counts {
                age: 1,
                ..Counts::default()
            });
        }
        self.watcher.frame(console);
    }
}
