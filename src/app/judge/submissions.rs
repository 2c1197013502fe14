//! The sources among some files, folders and zip files.

use super::tree::{Tree, is_hidden};
use crate::app::runner::process::scratch_error;
use crate::error::{Error, Result};
use crate::language::Language;
use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

/// A source may include files with these endings, so they are unpacked beside it.
const HEADERS: [&str; 3] = [".h", ".hh", ".hpp"];

#[derive(Default)]
pub struct Submissions {
    /// Each by the name that it is shown under, with its path, or else why it could not be unpacked.
    pub sources: Vec<(String, Result<PathBuf>)>,
    pub skipped: Vec<String>,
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
                found
                    .sources
                    .push((path.to_string_lossy().into(), Ok(path.clone())));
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
        let mut skipped = Vec::new();
        let tree = Tree::open(top, &mut skipped)?;
        let (sources, others): (Vec<String>, Vec<String>) =
            tree.names().into_iter().partition(|name| is_source(name));
        let headers: Vec<&String> = others
            .iter()
            .filter(|name| HEADERS.iter().any(|ending| name.ends_with(ending)))
            .collect();
        tree.check(sources.iter().chain(headers.iter().copied()))?;
        let path_of = |name: &String| match &tree {
            Tree::Folder(paths) => Ok(paths[name].clone()),
            Tree::Zip { .. } => unpack(&tree, name, scratch),
        };
        for header in headers {
            // A source that needs a broken one gets the compiler's complaint.
            let _ = path_of(header);
        }
        self.sources
            .extend(sources.iter().map(|name| (shown(name), path_of(name))));
        self.skipped
            .extend(skipped.iter().chain(&others).map(|name| shown(name)));
        Ok(())
    }
}

/// No name leads out of the folder.
fn unpack(tree: &Tree, name: &str, folder: &Path) -> Result<PathBuf> {
    let mut path = folder.to_owned();
    for part in name.split('/').filter(|part| !part.is_empty()) {
        path.push(if part == ".." {
            "_".into()
        } else {
            part.replace([':', '\0'], "_")
        });
    }
    fs::create_dir_all(path.parent().unwrap_or(folder)).map_err(scratch_error())?;
    let mut file = File::create_new(&path).map_err(Error::file("unpack", Path::new(name)))?;
    io::copy(&mut tree.read(name)?, &mut file).map_err(scratch_error())?;
    Ok(path)
}
