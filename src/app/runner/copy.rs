//! The copy of a submission that is compiled and run in place of the original.
//!
//! A compiler is thus granted one folder, which holds nothing of anybody else's. Rules for single files
//! would not work on every file system, such as the Windows drives of WSL.

use super::{
    process::scratch_error,
    source::{Submission, as_saved, is_code, read_limited, read_text},
};
use crate::error::Result;
use crate::language::Language;
use std::{
    collections::BTreeSet,
    fs,
    path::{MAIN_SEPARATOR, Path, PathBuf},
};
use tempfile::TempDir;

/// The subfolder of a program's folder that holds the copy. No Java package can have this name.
const TOP: &str = "source-files";

/// A source with the flags that it is compiled with. Its text may be changed from the submission's.
#[derive(Clone)]
pub struct SourceFile<'a> {
    pub submission: &'a Submission,
    pub language: Language,
    pub text: String,
    pub flags: Vec<String>,
}

/// A source, and where the files of its submission were copied to.
pub struct Copy<'a> {
    pub source: SourceFile<'a>,
    /// The folder that holds the copy and what is compiled. Each run has a folder of its own.
    pub folder: TempDir,
    /// The main source, under the name that its toolchain wants.
    pub main: PathBuf,
    /// The helpers that may be compiled with it.
    pub linked: Vec<PathBuf>,
    /// Every folder that holds one of its files, or leads to one.
    pub folders: BTreeSet<PathBuf>,
}

impl<'a> Copy<'a> {
    /// Copies a submission into `folder`, with the main source's present text under the name `file_name`.
    pub fn make(source: SourceFile<'a>, file_name: &str, folder: TempDir) -> Result<Copy<'a>> {
        let submission = source.submission;
        let top = folder.path().join(TOP);
        let mut folders = BTreeSet::new();
        let mut save = |place: &Path, contents: &[u8]| {
            let path = top.join(place);
            let above = path.ancestors().skip(1);
            folders.extend(above.filter(|it| it.starts_with(&top)).map(PathBuf::from));
            fs::create_dir_all(path.parent().unwrap_or(&top))
                .and_then(|()| fs::write(&path, contents))
                .map_err(scratch_error())?;
            Result::Ok(path)
        };
        let mut linked = Vec::new();
        for helper in &submission.helpers {
            let contents = if is_code(&helper.path) {
                let language = Language::of_program(&helper.path);
                read_text(&helper.path).map(|text| as_saved(&text, language).into_bytes())
            } else {
                read_limited(&helper.path)
            };
            // If one cannot be read, a source that needs it gets the compiler's complaint.
            if let Ok(contents) = contents {
                let path = save(&helper.place, &contents)?;
                linked.extend(helper.is_linked.then_some(path));
            }
        }
        let text = as_saved(&source.text, Some(source.language));
        if !submission.helpers.is_empty() {
            // A helper may import the main source by its own name.
            save(&submission.place, text.as_bytes())?;
        }
        Ok(Copy {
            main: save(&submission.place.with_file_name(file_name), text.as_bytes())?,
            source,
            folder,
            linked,
            folders,
        })
    }

    /// The folder of the main source.
    pub fn home(&self) -> &Path {
        self.main.parent().unwrap_or(&self.main)
    }

    /// Rewrites a tool's messages so that they call the main source by its real name, and show no temporary path.
    pub fn with_real_names(&self, messages: &str) -> String {
        let folder = self.folder.path();
        let without = |text: String, home: &Path| {
            text.replace(&format!("{}{MAIN_SEPARATOR}", home.display()), "")
        };
        // Some tools give paths from the folder in which they ran.
        let relative = self.home().strip_prefix(folder).unwrap_or(self.home());
        let file_name = self.main.file_name().unwrap_or_default().to_string_lossy();
        let prefixes = [self.home(), &folder.join(TOP), folder, relative];
        let shortened = prefixes.into_iter().fold(messages.into(), without);
        // Java's file is named after its class, and that name should stay.
        if file_name.ends_with(".java") {
            return shortened;
        }
        shortened.replace(&*file_name, &self.source.submission.name)
    }
}
