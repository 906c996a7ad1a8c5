//! Cargo cannot see that `include_dir!` reads a folder, and would miss a file added to it.

fn main() {
    println!("cargo::rerun-if-changed=6502");
}
