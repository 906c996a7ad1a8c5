//! Word of long work, on standard error.

/// Files and models of at least these sizes take long enough to be worth a word.
const MANY_BYTES: usize = 8 << 20;
const MANY_TRIANGLES: usize = 50_000;

/// Holds the name of the model that is being worked on.
#[derive(Clone, Copy)]
pub struct Progress<'a>(pub &'a str);

impl Progress<'_> {
    pub fn reading(self, bytes: usize) {
        if bytes >= MANY_BYTES {
            eprintln!("{}: reading {} MiB", self.0, bytes >> 20);
        }
    }

    pub fn working(self, doing: &str, triangles: usize) {
        if triangles >= MANY_TRIANGLES {
            eprintln!("{}: {doing} {triangles} triangles", self.0);
        }
    }
}
