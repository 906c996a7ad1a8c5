//! Plays a script on a console.

use polycart_emulator::{self as emulator, Buttons, Console, Pad, Watcher};
use polycart_import::Problem;

use super::operand::{Sum, Variable};
use super::pace::Pace;
use super::{Command, Condition, Quantity, Script, Span};

/// How long `press` holds a button, and then leaves it.
const PRESS_FRAMES: u32 = 6;
const WAIT_UNTIL_SECONDS: f64 = 60.0;

/// Is told what a script expects, as it plays.
pub trait Observer: Watcher {
    /// At each `expect frame`.
    fn named_frame(&mut self, _console: &Console, _line: usize, _name: &str) {}
    /// At each other `expect` that does not hold.
    fn unmet(&mut self, _problem: Problem) {}
    /// At each `print`.
    fn printed(&mut self, _console: &Console, _line: usize, _text: String) {}
}

impl Script {
    /// Stops at a fault of the program, or at a wait that does not end.
    pub fn play(&self, console: &mut Console, observer: &mut impl Observer) -> Result<(), Problem> {
        let mut player = Player {
            script: self,
            pace: Pace::new(observer, console),
            console,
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
    #[error("{0}")]
    BadLine(String),
}

impl From<String> for Stop {
    fn from(cause: String) -> Self {
        Self::BadLine(cause)
    }
}

struct Player<'a, 'cartridge, O> {
    script: &'a Script,
    console: &'a mut Console<'cartridge>,
    /// It holds the observer.
    pace: Pace<'a, O>,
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
                    self.console.run_to_picture_with(&mut self.pace)?;
                }
            }
            Command::WaitUntil(ref condition) => {
                let mut frames = 0..region.frames_in(WAIT_UNTIL_SECONDS);
                let shortfall = self.checker(condition)?;
                while let Some(shortfall) = shortfall(self.console) {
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
            Command::Reset => {
                self.console.reset();
                self.pace.start_at_next_picture();
            }
            Command::PowerCycle { drains_battery } => {
                if drains_battery {
                    self.console.drain_battery();
                }
                self.console.power_cycle()?;
                self.pace.start_at_next_picture();
            }
            Command::ExpectFrame(ref name) => {
                self.pace.watcher.named_frame(self.console, line, name)
            }
            Command::Expect(ref condition) => {
                let shortfall = self.checker(condition)?(self.console);
                self.report(line, shortfall);
            }
            Command::ExpectFigure(figure, relation, value) => {
                let actual = self.pace.measure(figure, self.console)?;
                self.report(line, relation.shortfall(figure, actual, value));
            }
            Command::StartMeasuring => self.pace.start_now(),
            Command::Print(ref quantities) => {
                let parts = quantities.iter().map(|quantity| self.describe(quantity));
                let text = parts.collect::<Result<Vec<_>, _>>()?.join(", ");
                self.pace.watcher.printed(self.console, line, text);
            }
            Command::Set(ref variable, ref value) => self.set(variable, value)?,
        }
        Ok(())
    }

    fn wait(&mut self, frames: u32) -> Result<(), emulator::Error> {
        (0..frames).try_for_each(|_| self.console.run_frame_with(&mut self.pace))
    }

    fn hold(&mut self, pad: Pad, buttons: Buttons) {
        self.held[pad as usize] = buttons;
        self.console.hold(pad, buttons);
    }

    fn report(&mut self, line: usize, shortfall: Option<String>) {
        if let Some(shortfall) = shortfall {
            (self.pace.watcher).unmet(Problem::at_line(&self.script.path, line, shortfall));
        }
    }

    /// Looks up the condition's symbols, and gives a function that says why it does not hold, if it
    /// does not.
    fn checker<'c>(
        &self,
        condition: &'c Condition,
    ) -> Result<impl Fn(&Console) -> Option<String> + use<'c, O>, String> {
        let (variable, cartridge) = (&condition.variable, self.console.cartridge());
        let addresses = variable.addresses(cartridge)?;
        let value = condition.fit(condition.value.evaluate_constant(cartridge)?)?;
        Ok(
            move |console: &Console| match variable.read(&addresses, console) {
                Ok(actual) => condition.relation.shortfall(variable, actual, value),
                Err(unwritten) => Some(unwritten),
            },
        )
    }

    fn describe(&self, quantity: &Quantity) -> Result<String, String> {
        Ok(match quantity {
            Quantity::Figure(figure) => {
                format!("{figure} is {}", self.pace.measure(*figure, self.console)?)
            }
            Quantity::Variable(variable) => {
                let value =
                    variable.read(&variable.addresses(self.console.cartridge())?, self.console);
                value.map_or_else(
                    |unwritten| unwritten,
                    |value| format!("{variable} is {value}"),
                )
            }
        })
    }

    fn set(&mut self, variable: &Variable, value: &Sum) -> Result<(), Stop> {
        let cartridge = self.console.cartridge();
        let bytes = variable
            .fit(value.evaluate_constant(cartridge)?)?
            .to_le_bytes();
        for (address, byte) in variable.addresses(cartridge)?.into_iter().zip(bytes) {
            if !matches!(address, 0x0000..0x2000 | 0x6000..0x8000) {
                return Err(format!("{variable} is not in RAM, and so cannot be set").into());
            }
            self.console.write(address, byte)?;
        }
        Ok(())
    }
}
