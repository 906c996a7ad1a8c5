//! A zip that holds a model. Nothing is unpacked onto the disk, and a model in a zip can read only
//! the zip's own files, whatever paths it or the zip gives.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::io::{self, Cursor, Read};
use std::path::{Component, Path, PathBuf};

use zip::ZipArchive;

use super::{EXTENSIONS, extension, unread};
use crate::input::{self, Inputs, MAX_FILE_BYTES, Problem, beside, has_extension};
use crate::parts::listed;
use crate::soup::Soup;
use crate::{Files, Up};

/// `wanted` is the model to read, as a path that goes on from the zip's. Without it, the zip must
/// hold one model, though that may be there in several formats.
pub fn read(
    path: &Path,
    bytes: &[u8],
    wanted: Option<&Path>,
    inputs: &mut Inputs,
) -> Result<(Soup, Up), Problem> {
    let mut archive = Archive::default();
    archive.add(path, bytes.to_vec())?;
    // Sites for sharing models put the artist's own zip inside theirs.
    let inner = archive.paths().find(|path| has_extension(path, "zip"));
    if let Some(inner) = inner.filter(|_| !archive.paths().any(is_model)) {
        let inner = inner.to_owned();
        archive.add(&inner, input::read(&inner, &archive)?)?;
    }
    let model = match wanted.filter(|wanted| !has_extension(wanted, "zip")) {
        Some(wanted) => wanted,
        None => only_model(path, &archive)?,
    };
    let mut inside = Inputs::new(&archive, inputs.progress);
    let contents = super::read(model, &input::read(model, &archive)?, &mut inside);
    inside
        .warnings
        .into_iter()
        .for_each(|warning| inputs.warn(warning));
    contents
}

/// The zip that a path such as `pack.zip/tree.obj` leads into.
pub fn around<'a>(path: &'a Path, inputs: &Inputs) -> Option<&'a Path> {
    let folders = path.ancestors().skip(1);
    folders
        .filter(|folder| has_extension(folder, "zip") && !inputs.is_folder(folder))
        .last()
}

fn is_model(path: &Path) -> bool {
    EXTENSIONS.contains(&&*extension(path))
}

fn only_model<'a>(zip: &Path, archive: &'a Archive) -> Result<&'a Path, Problem> {
    let mut models: Vec<&Path> = archive.paths().filter(|path| is_model(path)).collect();
    models.sort_by_key(|path| {
        EXTENSIONS
            .iter()
            .position(|&known| known == extension(path))
    });
    let mut stems = BTreeSet::new();
    models.retain(|path| stems.insert(path.file_stem().map(|stem| stem.to_ascii_lowercase())));
    match models[..] {
        [model] => Ok(model),
        // Reading one in another format says what to do with it.
        [] => (archive.paths().find(|path| unread::is_known(path)))
            .ok_or_else(|| Problem::in_file(zip, "the zip holds no model")),
        [first, ..] => {
            let names = models.iter().filter_map(|path| path.file_name()?.to_str());
            let cause = format!(
                "the zip holds several models, {}; name one, as in {}",
                listed(Vec::from_iter(names).into_iter()),
                first.display()
            );
            Err(Problem::in_file(zip, cause))
        }
    }
}

#[derive(Default)]
struct Archive {
    zips: RefCell<Vec<ZipArchive<Cursor<Vec<u8>>>>>,
    entries: Vec<Entry>,
    unpacked_bytes: Cell<u64>,
}

struct Entry {
    /// It goes on from the zip's own path.
    path: PathBuf,
    zip: usize,
    index: usize,
}

impl Archive {
    fn add(&mut self, path: &Path, bytes: Vec<u8>) -> Result<(), Problem> {
        let damaged =
            |error| Problem::in_file(path, format!("the zip is cut short or damaged: {error}"));
        let zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let zips = self.zips.get_mut();
        for (index, name) in zip.file_names().enumerate() {
            let name = name.map_err(damaged)?.replace('\\', "/");
            let parts = name
                .split('/')
                .filter(|part| !["", ".", ".."].contains(part));
            let within = Vec::from_iter(parts).join("/");
            // macOS adds a twin of each file, which holds only its attributes.
            let is_twin = within.split('/').any(|part| part.starts_with("._"));
            if !is_twin && !name.ends_with('/') {
                self.entries.push(Entry {
                    path: beside(&path.join("_"), &within),
                    zip: zips.len(),
                    index,
                });
            }
        }
        zips.push(zip);
        Ok(())
    }

    fn paths(&self) -> impl Iterator<Item = &Path> {
        self.entries.iter().map(|entry| &*entry.path)
    }

    /// The entry at a path, or else any that has its file name, since people move files about as
    /// they pack them.
    fn find(&self, path: &Path) -> Option<&Entry> {
        let mut resolved = PathBuf::new();
        for part in path.components() {
            match part {
                Component::ParentDir if resolved.file_name().is_some() => _ = resolved.pop(),
                _ => resolved.push(part),
            }
        }
        let name = path.file_name()?;
        let namesakes = (self.entries.iter()).filter(|entry| {
            (entry.path.file_name()).is_some_and(|own| own.eq_ignore_ascii_case(name))
        });
        namesakes.min_by_key(|entry| entry.path != path && entry.path != resolved)
    }
}

impl Files for Archive {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let entry = self.find(path).ok_or(io::ErrorKind::NotFound)?;
        let mut zips = self.zips.borrow_mut();
        let file = zips[entry.zip].by_index(entry.index)?;
        let size = file.size();
        let total = self.unpacked_bytes.get().saturating_add(size);
        if total > MAX_FILE_BYTES {
            return Err(io::Error::other(format!(
                "the zip unpacks to over the limit of {} MiB",
                MAX_FILE_BYTES >> 20
            )));
        }
        self.unpacked_bytes.set(total);
        let mut bytes = Vec::new();
        if file.take(size + 1).read_to_end(&mut bytes)? as u64 != size {
            return Err(io::Error::other("it is not the size that the zip claims"));
        }
        Ok(bytes)
    }

    /// `read` already takes a name in any case, which is all that a listing is wanted for.
    fn names_in(&self, _: &Path) -> Vec<OsString> {
        Vec::new()
    }
}
