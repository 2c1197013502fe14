//! Writing a set of files. None takes its name before all are whole.

use super::signals;
use crate::{Error, Result};
use std::{
    fs::{self, Permissions},
    io::Write,
    os::unix::fs::PermissionsExt,
    path::Path,
};

/// `files` are names below `dir`, with their contents.
pub fn write(dir: &Path, files: &[(String, String)]) -> Result<()> {
    // This is quick, and an interrupt halfway would leave drafts behind.
    signals::defer_interrupt();
    let mut drafts = Vec::new();
    for (name, contents) in files {
        let path = dir.join(name);
        let folder = path.parent().unwrap_or(dir);
        let draft = fs::create_dir_all(folder).and_then(|()| {
            let mut draft = tempfile::Builder::new().permissions(Permissions::from_mode(0o666)).tempfile_in(folder)?;
            draft.write_all(contents.as_bytes()).map(|()| draft)
        });
        drafts.push((draft.map_err(Error::file("write", &path))?, path));
    }
    drafts.into_iter().try_for_each(|(draft, path)| {
        draft.persist(&path).map(drop).map_err(|error| Error::file("write", &path)(error.error))
    })
}
