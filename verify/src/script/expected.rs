//! The folder beside a script that holds its blessed frames: their hashes, and pictures of them.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use polycart_emulator::{Frame, FrameHash, Region};
use polycart_import::{Files, Problem, input};

use super::parse::is_frame_name;
use super::{Changes, FORMAT_VERSION, versioned_lines};
use crate::picture::Picture;

/// A frame's name, and the region that it was seen in.
pub type Key = (String, Region);

pub struct Expected {
    folder: PathBuf,
    pub hashes: BTreeMap<Key, FrameHash>,
}

impl Expected {
    /// With no hashes yet.
    pub fn beside(script: &Path) -> Self {
        Self {
            folder: script.with_extension("expected"),
            hashes: BTreeMap::new(),
        }
    }

    pub fn load(&mut self, files: &dyn Files) -> Result<(), Problem> {
        let path = self.hashes_path();
        let bytes = match files.read(&path) {
            Ok(bytes) => bytes,
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                return Ok(());
            }
            Err(error) => return Err(Problem::unreadable(&path, error)),
        };
        for (number, line) in versioned_lines(&path, &input::text(&bytes))? {
            let problem = |cause| Problem::at_line(&path, number, cause);
            let (key, hash) = parse_line(line).map_err(problem)?;
            if self
                .hashes
                .insert(key, hash)
                .is_some_and(|earlier| earlier != hash)
            {
                return Err(problem(
                    "an earlier line gives this frame another hash".into(),
                ));
            }
        }
        Ok(())
    }

    pub fn picture(&self, key: &Key, files: &dyn Files) -> Option<Picture> {
        Picture::from_png(&files.read(&self.picture_path(key)).ok()?)
    }

    /// Takes these frames as right, and forgets any other that is not `still_wanted`.
    /// Gives the number that are new or changed.
    pub fn bless(
        &mut self,
        frames: &[(Key, Frame)],
        still_wanted: impl Fn(&Key) -> bool,
        files: &dyn Files,
        changes: &mut Changes,
    ) -> usize {
        let before = self.hashes.clone();
        self.hashes.retain(|key, _| still_wanted(key));
        let mut changed = 0;
        for (key, frame) in frames {
            let (hash, picture) = (frame.hash(), Picture::from(frame));
            changed += usize::from(self.hashes.insert(key.clone(), hash) != Some(hash));
            if self.picture(key, files).as_ref() != Some(&picture) {
                changes
                    .writes
                    .push((self.picture_path(key), picture.to_png(1)));
            }
        }
        if self.hashes != before {
            let mut text = format!("version {FORMAT_VERSION}\n");
            for ((name, region), hash) in &self.hashes {
                text += &format!("{name} {} {hash}\n", region.name());
            }
            changes.writes.push((self.hashes_path(), text.into_bytes()));
        }
        // On some file systems, a name that differs only in case is the same picture.
        let is_kept = |(name, region): &Key| {
            (self.hashes.keys()).any(|kept| kept.0.eq_ignore_ascii_case(name) && kept.1 == *region)
        };
        for key in before.keys().filter(|key| !is_kept(key)) {
            changes.removals.push(self.picture_path(key));
        }
        changed
    }

    fn hashes_path(&self) -> PathBuf {
        self.folder.join("hashes.txt")
    }

    fn picture_path(&self, key: &Key) -> PathBuf {
        self.folder.join(format!("{}.png", file_stem(key)))
    }
}

pub fn file_stem((name, region): &Key) -> String {
    format!("{name}-{}", region.name())
}

fn parse_line(line: &str) -> Result<(Key, FrameHash), String> {
    match line.split_whitespace().collect::<Vec<_>>()[..] {
        [name, region, hash] if is_frame_name(name) => {
            Ok(((name.to_owned(), region.parse()?), hash.parse()?))
        }
        _ => Err("each line holds a frame's name, a region and a hash".into()),
    }
}
