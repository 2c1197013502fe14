//! The workshop is what the programs of one command share: a temporary folder, the toolchains, and whether they are confined.

use super::{
    installation::Installation,
    process::{Runner, scratch_error},
    toolchains,
};
use crate::app::os;
use crate::error::Result;
use crate::language::Language;
use std::{
    path::Path,
    sync::{Arc, Mutex},
};
use tempfile::TempDir;

pub struct Workshop {
    folder: TempDir,
    /// Whether sources are confined. A command of the user's own never is.
    pub confines_sources: bool,
    installations: Mutex<Vec<(Language, Arc<Installation>)>>,
}

fn new_folder(parent: &Path) -> Result<TempDir> {
    os::private_builder()
        .prefix("phloor-")
        .tempdir_in(parent)
        .map_err(scratch_error())
}

impl Workshop {
    pub fn new(confines_sources: bool) -> Result<Arc<Workshop>> {
        Ok(Arc::new(Workshop {
            folder: new_folder(&std::env::temp_dir())?,
            confines_sources,
            installations: Mutex::default(),
        }))
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn new_folder(&self) -> Result<TempDir> {
        new_folder(self.folder())
    }

    /// Finds where a language's toolchain is installed, the first time that it is needed.
    pub(super) fn installation(
        &self,
        language: Language,
        runner: &Runner,
    ) -> Result<Arc<Installation>> {
        // Unconfined, only Python needs it: its launchers take longer than a whole run.
        if !self.confines_sources && language != Language::Python {
            return Ok(Arc::default());
        }
        let mut known = self.installations.lock().expect("no panic holds the lock");
        if let Some((_, installation)) = known.iter().find(|(its, _)| *its == language) {
            return Ok(installation.clone());
        }
        let found = Installation::find(toolchains::of(language)?, runner, self.folder())?;
        let found = Arc::new(found);
        known.push((language, found.clone()));
        Ok(found)
    }
}
