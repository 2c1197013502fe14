//! Stand-ins for the systems on which a program cannot be confined, and no keeper clears up after a `kill -9`.

use std::path::{Path, PathBuf};

pub fn can_confine() -> Result<(), String> {
    Err("phloor can confine programs only on Linux".into())
}

pub struct Keeper(PathBuf);

impl Keeper {
    pub fn start(folder: &Path) -> Keeper {
        Keeper(folder.into())
    }

    pub fn clear_up(&self) {
        let _ = std::fs::remove_dir_all(&self.0);
    }

    pub fn serve_if_asked() {}
}
