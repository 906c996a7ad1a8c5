//! Plays a script on a console.

use polycart_asm::Program;
use polycart_emulator::{self as emulator, Buttons, Console, Pad, Watcher};
use polycart_import::Problem;

use super::{Command, Condition, Script, Span};

/// How long `press` holds a button, and then leaves it.
const PRESS_FRAMES: u32 = 6;
const WAIT_UNTIL_SECONDS: f64 = 60.0;

/// Is told what a script expects, as it plays.
pub trait Observer: Watcher {
    /// At each `expect frame`.
    fn named_frame(&mut self, _console: &Console, _line: usize, _name: &str) {}
    /// At each other `expect` that does not hold.
    fn unmet(&mut self, _problem: Problem) {}
}

impl Script {
    /// Stops at a fault of the program, or at a wait that does not end.
    pub fn play(&self, console: &mut Console, observer: &mut impl Observer) -> Result<(), Problem> {
        let mut player = Player {
            script: self,
            console,
            observer,
            held: [Buttons::NONE; 2],
        };
        for (line, command) in &self.commands {
            (player.run(*line, command))
                .map_err(|stop| Problem::at_line(&self.path, *line, stop))?;
        }
        Ok(())
    }
}

#[derive(Debug, thiserror::Error)]
enum Stop {
    #[error(transparent)]
    Console(#[from] emulator::Error),
    #[error("after {WAIT_UNTIL_SECONDS} seconds, {0}")]
    NeverHeld(String),
}

struct Player<'a, 'cartridge, O> {
    script: &'a Script,
    console: &'a mut Console<'cartridge>,
    observer: &'a mut O,
    held: [Buttons; 2],
}

impl<O: Observer> Player<'_, '_, O> {
    fn run(&mut self, line: usize, command: &Command) -> Result<(), Stop> {
        let region = self.console.region();
        match *command {
            Command::Wait(Span::Frames(frames)) => self.wait(frames)?,
            Command::Wait(Span::Seconds(seconds)) => self.wait(region.frames_in(seconds))?,
            Command::Wait(Span::Pictures(pictures)) => {
                for _ in 0..pictures {
                    self.console.run_to_picture_with(self.observer)?;
                }
            }
            Command::WaitUntil(ref condition) => {
                let mut frames = 0..region.frames_in(WAIT_UNTIL_SECONDS);
                let address = self.address(condition)?;
                while let Some(shortfall) = self.shortfall(condition, address) {
                    frames.next().ok_or(Stop::NeverHeld(shortfall))?;
                    self.wait(1)?;
                }
            }
            Command::Hold(pad, buttons) => self.hold(pad, self.held[pad as usize] | buttons),
            Command::Release(pad, buttons) => {
                self.hold(pad, self.held[pad as usize].without(buttons))
            }
            Command::Press(pad, buttons) => {
                for half in [Command::Hold(pad, buttons), Command::Release(pad, buttons)] {
                    self.run(line, &half)?;
                    self.wait(PRESS_FRAMES)?;
                }
            }
            Command::Reset => self.console.reset(),
            Command::PowerCycle { drains_battery } => {
                if drains_battery {
                    self.console.drain_battery();
                }
                self.console.power_cycle()?;
            }
            Command::ExpectFrame(ref name) => self.observer.named_frame(self.console, line, name),
            Command::Expect(ref condition) => {
                if let Some(shortfall) = self.shortfall(condition, self.address(condition)?) {
                    let problem = Problem::at_line(&self.script.path, line, shortfall);
                    self.observer.unmet(problem);
                }
            }
        }
        Ok(())
    }

    fn wait(&mut self, frames: u32) -> Result<(), emulator::Error> {
        (0..frames).try_for_each(|_| self.console.run_frame_with(self.observer))
    }

    fn hold(&mut self, pad: Pad, buttons: Buttons) {
        self.held[pad as usize] = buttons;
        self.console.hold(pad, buttons);
    }

    /// A game is linked after the engine, and its own names come before the engine's private ones.
    fn address(&self, condition: &Condition) -> Result<u16, emulator::Error> {
        let Some(name) = &condition.symbol else {
            return Ok(condition.offset);
        };
        let cartridge = self.console.cartridge();
        let symbols = cartridge.program.into_iter().flat_map(Program::symbols);
        let symbol = match symbols.filter(|(known, _)| known == name).last() {
            Some((_, symbol)) => symbol,
            None => cartridge.symbol(name)?,
        };
        Ok(symbol.address().wrapping_add(condition.offset))
    }

    /// Says why the condition does not hold, if it does not.
    fn shortfall(&self, condition: &Condition, address: u16) -> Option<String> {
        let addresses = [address, address.wrapping_add(condition.is_word.into())];
        if !addresses.iter().all(|&at| self.console.is_defined(at)) {
            return Some(format!("{condition} has not been written"));
        }
        let [low, high] = addresses.map(|at| self.console.peek(at));
        let actual = u16::from_le_bytes([low, if condition.is_word { high } else { 0 }]);
        let Condition {
            relation, value, ..
        } = condition;
        (!relation.holds.contains(&actual.cmp(value))).then(|| {
            format!(
                "{condition} is {actual}, and should be {}{value}",
                relation.words
            )
        })
    }
}
