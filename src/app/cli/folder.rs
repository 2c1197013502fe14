//! Writing a set of files, each as `scan` writes its one. None takes its name before all are whole.

use super::{destination::Destination, signals};
use crate::{Error, Result};
use std::{fs, io::Write, path::Path};

fn open(dir: &Path, name: &str) -> Result<Destination> {
    let path = dir.join(name);
    let folder = path.parent().unwrap_or(dir);
    fs::create_dir_all(folder).map_err(Error::file("write", folder))?;
    Destination::open(Some(&path))
}

/// Fails as [`write`] would on files of these names, before any work is spent on them.
pub fn check(dir: &Path, names: &[&str]) -> Result<()> {
    names.iter().try_for_each(|name| open(dir, name).map(drop))
}

/// `files` are names below `dir`, with their contents.
pub fn write(dir: &Path, files: &[(String, String)]) -> Result<()> {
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
    drafts.into_iter().try_for_each(Destination::commit)
}
