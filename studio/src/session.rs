//! The studio's state, and the loop that runs frames and obeys events.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

use polycart_emulator::{Buttons, Region};
use tungstenite::Bytes;

use crate::build::{Build, Builder, Input, News, Subject, Ticket};
use crate::download::{Download, Snapshot};
use crate::note::Note;
use crate::play::{Machine, Pace, Pads, Recorded, Recorder};
use crate::protocol::{Command, Message, Welcome};
use crate::status::Status;
use crate::tab::{Tab, TabId};

const NO_CART: &str = "no cartridge has been built yet";

pub enum Event {
    Opened(Tab),
    Received(TabId, Bytes),
    Closed(TabId),
    InputChanged,
    Build(Ticket, News),
}

pub struct Session {
    input: Subject,
    /// While there is one, it takes the input's place.
    dropped: Option<Subject>,
    builder: Builder,
    /// What the build is doing.
    building: Option<String>,
    errors: Vec<Note>,

    machine: Option<Machine>,
    power_ons: u64,
    region: Region,
    is_paused: bool,
    pads: Pads,
    recorder: Option<Recorder>,
    recorded: Option<Arc<Recorded>>,

    /// The newest. With none, the console waits.
    tab: Option<Tab>,
}

impl Session {
    pub fn new(input: Input, events: SyncSender<Event>) -> Self {
        Self {
            input: input.into(),
            dropped: None,
            builder: Builder::start(move |ticket, news| {
                events.send(Event::Build(ticket, news)).ok();
            }),
            building: None,
            errors: Vec::new(),
            machine: None,
            power_ons: 0,
            region: Region::default(),
            is_paused: false,
            pads: Pads::default(),
            recorder: None,
            recorded: None,
            tab: None,
        }
    }

    pub fn run(mut self, events: &Receiver<Event>) {
        self.rebuild();
        let mut pace = Pace::starting(Instant::now());
        loop {
            let patience = match self.is_running() {
                true => pace.time_left(Instant::now()),
                false => Duration::MAX,
            };
            match events.recv_timeout(patience) {
                Ok(event) => self.handle(event),
                Err(RecvTimeoutError::Timeout) => {
                    pace.begin_frame(Instant::now(), self.region);
                    self.run_frame();
                }
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }

    fn is_running(&self) -> bool {
        !self.is_paused
            && self.tab.as_ref().is_some_and(Tab::is_ready_for_frame)
            && self.machine.as_ref().is_some_and(|it| it.fault().is_none())
    }

    fn handle(&mut self, event: Event) {
        match event {
            Event::Opened(tab) => {
                self.send(&Message::Replaced);
                self.tab = Some(tab);
                self.pads = Pads::default();
                self.send(&Message::Welcome(Welcome::default()));
                self.send_status();
                self.send_frame(false);
            }
            Event::Received(id, message) if self.is_current(id) => {
                let obeyed = Command::decode(&message)
                    .and_then(|(command, payload)| self.obey(command, payload));
                if let Err(reason) = obeyed {
                    self.send(&Message::Refusal { reason: &reason });
                }
            }
            Event::Closed(id) if self.is_current(id) => self.tab = None,
            Event::InputChanged if self.dropped.is_none() => {
                self.rebuild();
                self.send_status();
            }
            Event::Build(ticket, news) if self.builder.is_latest(ticket) => {
                self.follow_build(news);
                self.send_status();
            }
            _ => {}
        }
    }

    fn is_current(&self, id: TabId) -> bool {
        self.tab.as_ref().is_some_and(|tab| tab.id == id)
    }

    fn obey(&mut self, command: Command, payload: &[u8]) -> Result<(), String> {
        match command {
            Command::Shown { frames } => {
                self.tab.iter_mut().for_each(|tab| tab.note_shown(frames));
                return Ok(());
            }
            Command::Hold { pads } => {
                self.pads.hold(pads.map(Buttons));
                return Ok(());
            }
            Command::Download { file } => return self.download(file),
            Command::Pause => self.is_paused = true,
            Command::Resume => {
                self.is_paused = false;
                self.pads.forget_taps();
            }
            Command::Step => {
                self.is_paused = true;
                self.run_frame();
            }
            Command::Reset => self.reset()?,
            Command::Region { name } => {
                self.region = name.parse()?;
                if let Some(machine) = &self.machine {
                    self.power_on(machine.build().clone(), Some(machine.scene()));
                }
            }
            Command::Scene { index } => self.power_on(self.build()?, Some(index)),
            Command::Set { setting } => {
                let subject = self.dropped.as_mut().unwrap_or(&mut self.input);
                subject.settings.apply(setting, subject.models.len())?;
                self.rebuild();
            }
            Command::Drop { files } => {
                self.dropped = Some(self.subject().replaced_by(&files, payload)?);
                self.rebuild();
            }
            Command::CloseDrop => {
                self.dropped = None;
                self.rebuild();
            }
            Command::Record => {
                let build = self.build()?;
                self.power_on(build.clone(), None);
                self.recorder = Some(Recorder::new(self.region, &build.options));
            }
            Command::Mark => match (&mut self.recorder, &self.machine) {
                (Some(recorder), Some(machine)) => recorder.mark(machine.console())?,
                _ => return Err("start a recording first".to_owned()),
            },
            Command::StopRecording => self.stop_recording(),
        }
        self.send_status();
        Ok(())
    }

    fn subject(&self) -> &Subject {
        self.dropped.as_ref().unwrap_or(&self.input)
    }

    fn build(&self) -> Result<Arc<Build>, String> {
        Ok(self.machine.as_ref().ok_or(NO_CART)?.build().clone())
    }

    fn rebuild(&mut self) {
        self.builder.request(self.subject().clone());
        self.building = Some("Building".to_owned());
    }

    fn follow_build(&mut self, news: News) {
        match news {
            News::Doing(step) => self.building = Some(step),
            News::Failed(errors) => {
                print("error", &errors);
                (self.building, self.errors) = (None, errors);
            }
            News::Built(build) => {
                print("warning", &build.warnings);
                (self.building, self.errors) = (None, Vec::new());
                let scene = self.machine.as_ref().map_or(0, Machine::scene);
                self.power_on(build.into(), Some(scene));
            }
        }
    }

    /// Skips to the scene's first picture, if a scene is given. One that the cart lacks is its first.
    fn power_on(&mut self, build: Arc<Build>, scene: Option<usize>) {
        self.stop_recording();
        let scenes = build.project.cart.scenes.len();
        match Machine::power_on(build, self.region) {
            Ok(mut machine) => {
                if let Some(scene) = scene {
                    machine.skip_to(if scene < scenes { scene } else { 0 });
                }
                self.machine = Some(machine);
                self.power_ons += 1;
                self.pads.forget_taps();
                self.send_frame(false);
            }
            Err(error) => self.errors = vec![Note::plain(error)],
        }
    }

    /// After a fault the console may be in any state, so it is switched off and on.
    fn reset(&mut self) -> Result<(), String> {
        let machine = self.machine.as_mut().ok_or(NO_CART)?;
        if machine.fault().is_some() {
            self.power_on(self.build()?, Some(0));
        } else {
            machine.reset();
            self.recorder.iter_mut().for_each(Recorder::reset);
        }
        Ok(())
    }

    fn run_frame(&mut self) {
        let Some(machine) = self.machine.as_mut().filter(|it| it.fault().is_none()) else {
            return;
        };
        let pads = self.pads.for_next_frame();
        machine.run_frame(pads);
        let has_failed = machine.fault().is_some();
        self.recorder.iter_mut().for_each(|it| it.frame(pads));
        self.send_frame(!has_failed);
        if has_failed || self.recorder.as_ref().is_some_and(Recorder::is_full) {
            self.stop_recording();
            self.send_status();
        }
    }

    fn stop_recording(&mut self) {
        if let Some(recorded) = self.recorder.take().and_then(Recorder::finish) {
            self.recorded = Some(recorded.into());
        }
    }

    fn download(&mut self, file: Download) -> Result<(), String> {
        let (machine, tab) = (self.machine.as_ref().zip(self.tab.as_mut())).ok_or(NO_CART)?;
        let snapshot = Snapshot {
            build: machine.build().clone(),
            clip: machine.clip().clone(),
            recorded: self.recorded.clone(),
        };
        tab.send_file(file, snapshot)
    }

    fn send(&self, message: &Message) {
        self.tab.iter().for_each(|tab| tab.send(message));
    }

    fn send_frame(&mut self, is_new: bool) {
        if let (Some(tab), Some(machine)) = (&mut self.tab, &self.machine) {
            tab.send_frame(machine, is_new);
        }
    }

    fn send_status(&self) {
        let (subject, machine) = (self.subject(), self.machine.as_ref());
        self.send(&Message::Status(&Status {
            subject: subject.name(),
            set_aside: self.dropped.as_ref().map(|_| self.input.name()),
            models: &subject.models,
            settings: &subject.settings,
            building: self.building.as_deref(),
            errors: &self.errors,
            cart: machine.map(|machine| machine.build().as_ref().into()),
            fault: machine.and_then(Machine::fault),
            is_paused: self.is_paused,
            region: self.region.name(),
            frames_a_second: self.region.frames_a_second(),
            power_ons: self.power_ons,
            recording: (self.recorder.as_ref().map(Recorder::state))
                .or(self.recorded.as_ref().map(|recorded| recorded.state)),
        }));
    }
}

/// Unlike `eprintln!`, it does not panic when the terminal has gone.
fn print(kind: &str, notes: &[Note]) {
    for note in notes {
        writeln!(io::stderr(), "{kind}: {note}").ok();
    }
}
