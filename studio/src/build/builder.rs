//! Builds on other threads, where a newer request cancels an older one.

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use super::{Build, Subject};
use crate::note::Note;

/// A cancelled build runs on until its next step. With a second thread, the new one need not wait.
const THREADS: usize = 2;
/// As much as a program's main thread has, on which the other commands build.
const STACK_BYTES: usize = 8 << 20;

/// Says which request some news is about.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Ticket(u64);

pub enum News {
    Doing(String),
    Built(Box<Build>),
    Failed(Vec<Note>),
}

pub struct Builder(Arc<Desk>);

#[derive(Default)]
struct Desk {
    latest: Mutex<Request>,
    arrival: Condvar,
}

#[derive(Default)]
struct Request {
    ticket: Ticket,
    /// Until a thread takes it.
    subject: Option<Subject>,
}

/// The importer's progress callback cannot return a failure, so a build is cancelled by unwinding
/// from there with this. Nothing that it leaves half done outlives the build.
struct Cancelled;

impl Builder {
    pub fn start(tell: impl Fn(Ticket, News) + Clone + Send + 'static) -> Self {
        let desk = Arc::new(Desk::default());
        for _ in 0..THREADS {
            let (desk, tell) = (desk.clone(), tell.clone());
            (thread::Builder::new().stack_size(STACK_BYTES))
                .spawn(move || desk.work(&tell))
                .expect("a thread can be started");
        }
        Self(desk)
    }

    pub fn request(&self, subject: Subject) {
        let mut latest = self.0.latest();
        latest.ticket.0 += 1;
        latest.subject = Some(subject);
        self.0.arrival.notify_one();
    }

    pub fn is_latest(&self, ticket: Ticket) -> bool {
        self.0.latest().ticket == ticket
    }
}

impl Desk {
    fn latest(&self) -> MutexGuard<'_, Request> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn next(&self) -> (Ticket, Subject) {
        let mut latest = self.latest();
        loop {
            if let Some(subject) = latest.subject.take() {
                return (latest.ticket, subject);
            }
            latest = (self.arrival.wait(latest)).unwrap_or_else(PoisonError::into_inner);
        }
    }

    fn work(&self, tell: &impl Fn(Ticket, News)) {
        loop {
            let (ticket, subject) = self.next();
            let report = |step| {
                if self.latest().ticket != ticket {
                    panic::resume_unwind(Box::new(Cancelled));
                }
                tell(ticket, News::Doing(step));
            };
            let news = match panic::catch_unwind(AssertUnwindSafe(|| Build::new(&subject, &report)))
            {
                Ok(Ok(build)) => News::Built(build.into()),
                Ok(Err(errors)) => News::Failed(errors),
                Err(cause) if cause.is::<Cancelled>() => continue,
                Err(_) => News::Failed(vec![Note::plain(
                    "the build crashed, which is a bug in polycart; the terminal has the details",
                )]),
            };
            tell(ticket, news);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use polycart_project::Overrides;

    use super::*;
    use crate::{Input, MemoryFiles};

    #[test]
    fn a_newer_request_stops_an_older_at_its_next_step() {
        let model = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3";
        let subject = Subject::from(Input {
            path: "a.obj".into(),
            files: Arc::new(MemoryFiles::from_iter([("a.obj", model)])),
            overrides: Overrides::default(),
        });
        // The first build is held at its first step until the second is done.
        let (news, inbox) = mpsc::channel();
        let gate = Arc::new(Mutex::new(()));
        let closed_gate = gate.lock().unwrap();
        let builder = Builder::start({
            let gate = gate.clone();
            move |Ticket(number), it| {
                news.send((number, matches!(it, News::Built(_)))).unwrap();
                drop((number == 1).then(|| gate.lock()));
            }
        });
        builder.request(subject.clone());
        assert_eq!(inbox.recv(), Ok((1, false)));
        builder.request(subject.clone());
        assert!(inbox.iter().any(|it| it == (2, true)));

        drop(closed_gate);
        while Arc::strong_count(&subject.files) > 1 {
            thread::yield_now();
        }
        assert!(inbox.try_iter().all(|(number, _)| number != 1));
    }
}
