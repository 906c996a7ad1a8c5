//! Reports long work on standard error.

use polycart_import::{Progress, Task};

/// Files and models of at least these sizes take long enough to be worth reporting.
const MANY_BYTES: usize = 8 << 20;
const MANY_TRIANGLES: usize = 50_000;

pub fn print(Progress { model, task }: Progress) {
    match task {
        Task::Reading { bytes } if bytes >= MANY_BYTES => {
            eprintln!("{model}: reading {} MiB", bytes >> 20);
        }
        Task::Cleaning { triangles } if triangles >= MANY_TRIANGLES => {
            eprintln!("{model}: cleaning {triangles} triangles");
        }
        Task::Simplifying { triangles } if triangles >= MANY_TRIANGLES => {
            eprintln!("{model}: simplifying {triangles} triangles");
        }
        _ => {}
    }
}
