//! Cargo cannot see that `include_dir!` reads a folder, and would miss a file added to it.

#[expect(clippy::disallowed_macros, reason = "Cargo reads what this prints")]
fn main() {
    println!("cargo::rerun-if-changed=6502");
}
