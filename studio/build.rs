//! Cargo cannot see that `include_dir!` reads a folder, and would miss a change to the page.

fn main() {
    println!("cargo::rerun-if-changed=page");
}
