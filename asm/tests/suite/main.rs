//! The assembler's tests, in one binary because linking is slow.

mod banked;
mod boards;
mod cases;
mod common;
mod config;
mod debug_files;
mod files;
mod limits;
mod object_files;
mod properties;
mod timing;
