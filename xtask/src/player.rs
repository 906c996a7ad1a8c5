//! Finds the emulator that a person plays in.

use std::env;
use std::path::{Path, PathBuf};

/// In order of preference. A path is from a folder of macOS applications.
const KNOWN: [&str; 9] = [
    "Mesen",
    "mesen",
    "Mesen.app/Contents/MacOS/Mesen",
    "fceux",
    "fceux64",
    "qfceux",
    "nestopia",
    "mednafen",
    "ares",
];

#[derive(Debug, thiserror::Error)]
#[error("there is no program `{}`; give an emulator's name or its path, with no arguments", .0.display())]
pub struct NotFound(PathBuf);

/// The program that was asked for, or else the best one that is installed, if any is.
pub fn find(asked: Option<&Path>) -> Result<Option<PathBuf>, NotFound> {
    let folders = folders();
    let Some(name) = asked else {
        return Ok(best_in(&folders));
    };
    let program = which::which(name)
        .ok()
        .or_else(|| program_in(&folders, name));
    program.map(Some).ok_or_else(|| NotFound(name.to_owned()))
}

/// The `PATH`, and then the places that packages use and the `PATH` often lacks.
fn folders() -> Vec<PathBuf> {
    let mut folders = Vec::from_iter(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
    if cfg!(target_os = "macos") {
        folders.push("/Applications".into());
        folders.extend(env::home_dir().map(|home| home.join("Applications")));
    } else if cfg!(unix) {
        folders.extend(["/usr/local/games", "/usr/games"].map(PathBuf::from));
    }
    folders.retain(|folder| !folder.as_os_str().is_empty());
    folders
}

fn best_in(folders: &[PathBuf]) -> Option<PathBuf> {
    (KNOWN.iter()).find_map(|name| program_in(folders, Path::new(name)))
}

/// On Windows, `which` adds the `.exe`.
fn program_in(folders: &[PathBuf], name: &Path) -> Option<PathBuf> {
    (folders.iter()).find_map(|folder| which::which(folder.join(name)).ok())
}

#[cfg(all(test, unix))]
mod tests {
    use std::fs;
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    #[test]
    fn the_best_emulator_is_found_in_any_of_the_folders() {
        let root = tempfile::tempdir().unwrap();
        let folders = ["bin", "games", "Applications"].map(|name| root.path().join(name));
        assert_eq!(best_in(&folders), None);
        for better in [
            "games/mednafen",
            "bin/qfceux",
            "games/fceux",
            "Applications/Mesen.app/Contents/MacOS/Mesen",
        ] {
            let program = root.path().join(better);
            fs::create_dir_all(program.parent().unwrap()).unwrap();
            fs::write(&program, "").unwrap();
            assert_ne!(best_in(&folders).as_ref(), Some(&program));
            fs::set_permissions(&program, fs::Permissions::from_mode(0o755)).unwrap();
            assert_eq!(best_in(&folders), Some(program));
        }
    }
}
