//! The sources among some files, folders and zip files.

use super::file_tree::{FileTree, LeftOut, UNPACKED_BYTES, is_hidden};
use crate::app::runner::{
    process::scratch_error,
    source::{SOURCE_BYTES, too_large},
};
use crate::error::{Error, Result};
use crate::language::Language;
use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

pub struct Submission {
    /// What it is shown as.
    pub name: String,
    /// Or else why it cannot be read.
    pub path: Result<PathBuf>,
}

#[derive(Default)]
pub struct Submissions {
    pub sources: Vec<Submission>,
    /// Each name, with the reason.
    pub skipped: Vec<(String, String)>,
}

/// Whether the path stands for any number of sources.
pub fn is_collection(path: &Path) -> bool {
    path.is_dir()
        || path
            .extension()
            .is_some_and(|ending| ending.eq_ignore_ascii_case("zip"))
}

fn is_source(name: &str) -> bool {
    !is_hidden(name) && Language::of_program(Path::new(name)).is_some()
}

impl Submissions {
    /// Zip files are unpacked below `scratch`.
    pub fn find(paths: &[PathBuf], scratch: &Path) -> Result<Submissions> {
        let mut found = Submissions::default();
        for (place, path) in paths.iter().enumerate() {
            if is_collection(path) {
                found.add_all(path, &scratch.join(place.to_string()))?;
            } else {
                found.sources.push(Submission {
                    name: path.to_string_lossy().into(),
                    path: Ok(path.clone()),
                });
            }
        }
        Ok(found)
    }

    fn add_all(&mut self, top: &Path, scratch: &Path) -> Result<()> {
        let shown = |name: &str| {
            format!(
                "{}/{name}",
                top.to_string_lossy().trim_end_matches(['/', '\\'])
            )
        };
        let (tree, left_out) = FileTree::open(top)?;
        let (sources, mut others): (Vec<String>, Vec<String>) =
            tree.names().into_iter().partition(|name| is_source(name));
        let mut room = UNPACKED_BYTES;
        let mut path_of = |name: &String| match &tree {
            FileTree::Folder(paths) => Ok(paths[name].clone()),
            FileTree::Zip { .. } => unpack(&tree, name, scratch, &mut room),
        };
        let mut found: Vec<(String, Result<PathBuf>)> = sources
            .iter()
            .map(|name| (name.clone(), path_of(name)))
            .collect();
        let unwanted = "not a source that judge runs";
        self.skipped
            .extend(others.iter().map(|name| (shown(name), unwanted.into())));
        // A source may include any of these. One that needs a missing one gets the compiler's complaint.
        others.sort_by_cached_key(|name| tree.unpacked_size(name));
        for name in &others {
            let _ = path_of(name);
        }
        for (name, why) in left_out {
            match why {
                LeftOut::Unreadable(error) => found.push((name, Err(error))),
                LeftOut::Repeated if is_source(&name) => {
                    found.push((name, Err(Error::Input(format!("it has {why}")))))
                }
                _ => self.skipped.push((shown(&name), why.to_string())),
            }
        }
        found.sort_by(|one, other| one.0.cmp(&other.0));
        self.sources
            .extend(found.into_iter().map(|(name, path)| Submission {
                name: shown(&name),
                path,
            }));
        Ok(())
    }
}

/// `room` is how many bytes may still be unpacked.
fn unpack(tree: &FileTree, name: &String, folder: &Path, room: &mut u64) -> Result<PathBuf> {
    let size = tree.unpacked_size(name).unwrap_or_default();
    if size > SOURCE_BYTES {
        return Err(too_large(Path::new(name)));
    }
    tree.check([name])?;
    *room = room.checked_sub(size).ok_or_else(|| {
        Error::Refused(
            "the zip file would unpack to more than 1 GiB: unpack it yourself, and give the folder"
                .into(),
        )
    })?;
    // On Windows a colon would name a drive or a stream.
    let path = folder.join(if cfg!(windows) {
        name.replace(':', "_")
    } else {
        name.clone()
    });
    let unpacking = || Error::file("unpack", Path::new(name));
    fs::create_dir_all(path.parent().unwrap_or(folder)).map_err(unpacking())?;
    let mut file = File::create_new(&path).map_err(unpacking())?;
    io::copy(&mut tree.read(name)?, &mut file).map_err(scratch_error())?;
    Ok(path)
}
