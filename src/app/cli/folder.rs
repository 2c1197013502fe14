//! Writes a set of files into a folder. Each is written as a draft, and none takes its name before all are complete.

use super::{destination::Destination, signals};
use crate::{Error, Result};
use std::{fs, io::Write, path::Path};

/// Opens the draft of one file, and makes its folder. Dropping the draft removes it.
pub fn open(dir: &Path, name: &str) -> Result<Destination> {
    let path = dir.join(name);
    let folder = path.parent().unwrap_or(dir);
    fs::create_dir_all(folder).map_err(Error::file("write", folder))?;
    Destination::open(Some(&path))
}

/// Writes `files`, which are names below `dir` with their contents.
pub fn write(dir: &Path, files: &[(String, String)]) -> Result<()> {
    draft(dir, files)?
        .into_iter()
        .try_for_each(Destination::commit)
}

/// Writes the drafts of `files` in order, and leaves it to the caller to commit them.
pub fn draft(dir: &Path, files: &[(String, String)]) -> Result<Vec<Destination>> {
    // This is quick, and an interrupt halfway would leave drafts behind.
    signals::defer_interrupt();
    let mut drafts = Vec::new();
    for (name, contents) in files {
        let draft = open(dir, name)?;
        draft
            .file()
            .write_all(contents.as_bytes())
            .map_err(Error::file("write", &dir.join(name)))?;
        drafts.push(draft);
    }
    Ok(drafts)
}
