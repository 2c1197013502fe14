//! The workshop is what the programs of one command share: a temporary folder, the toolchains, and whether they are confined.

use super::{
    installation::Installation,
    process::{Feed, Job, Limits, scratch_error},
    toolchains,
};
use crate::app::os::{self, Keeper};
use crate::error::Result;
use crate::language::Language;
use std::{
    path::Path,
    sync::{Arc, Mutex, atomic::AtomicBool},
};
use tempfile::TempDir;

pub struct Workshop {
    pub folder: TempDir,
    /// Whether sources are confined. A command of the user's own never is.
    pub confines_sources: bool,
    pub keeper: Keeper,
    interrupt: &'static AtomicBool,
    installations: Mutex<Vec<(Language, Arc<Installation>)>>,
}

/// Makes a temporary folder that no other user can enter.
pub(super) fn new_folder(parent: impl AsRef<Path>) -> Result<TempDir> {
    os::private_builder()
        .prefix("phloor-")
        .tempdir_in(parent)
        .map_err(scratch_error())
}

impl Workshop {
    /// Makes the folder and starts the keeper. Raising `interrupt` ends every run.
    pub fn new(confines_sources: bool, interrupt: &'static AtomicBool) -> Result<Workshop> {
        let folder = new_folder(std::env::temp_dir())?;
        Ok(Workshop {
            keeper: Keeper::start(folder.path()),
            folder,
            confines_sources,
            interrupt,
            installations: Mutex::default(),
        })
    }

    /// A run with no input, a compiler's limits and no confinement.
    pub(super) fn job(&self) -> Job<'static> {
        Job {
            feed: Feed::Whole(""),
            limits: Limits::COMPILER,
            output_file: None,
            grants: None,
            interrupt: self.interrupt,
        }
    }

    /// Finds where a language's toolchain is installed, the first time that it is needed.
    pub(super) fn installation(&self, language: Language) -> Result<Arc<Installation>> {
        // Unconfined, only Python needs it: its launchers take longer than a whole run.
        if !self.confines_sources && language != Language::Python {
            return Ok(Arc::default());
        }
        let mut known = self.installations.lock().expect("no panic holds the lock");
        if let Some((_, installation)) = known.iter().find(|(its, _)| *its == language) {
            return Ok(installation.clone());
        }
        let found = Installation::find(toolchains::of(language), &self.job(), self.folder.path())?;
        let found = Arc::new(found);
        known.push((language, found.clone()));
        Ok(found)
    }
}
