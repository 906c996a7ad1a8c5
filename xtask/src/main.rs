//! The `polycart` command.

mod commands;

use std::process::ExitCode;

fn main() -> ExitCode {
    match commands::Command::from_arguments().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
