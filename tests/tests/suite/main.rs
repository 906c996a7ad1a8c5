//! The end-to-end tests, in one binary because linking is slow.

mod accuracy;
mod arithmetic;
mod blocks;
mod boards;
mod console;
mod fill;
mod framing;
mod game;
mod ground;
mod limits;
mod lines;
mod measuring;
mod nestopia;
mod order;
mod overflow;
mod paint;
mod recorded;
mod reference;
mod rooms;
mod scripts;
mod showcase;
mod soak;
mod strict;
mod vertices;
