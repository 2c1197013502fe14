//! The copy of a submission that is compiled and run in place of the original.
//!
//! A compiler is thus granted one folder, which holds nothing of anybody else's. Rules for single files
//! would not work on every file system, such as the Windows drives of WSL.

use super::{
    process::scratch_error,
    source::{SourceFile, as_saved, is_code, read_limited, read_text},
};
use crate::error::Result;
use crate::language::Language;
use std::{
    collections::BTreeSet,
    fs,
    path::{MAIN_SEPARATOR, Path, PathBuf},
};

/// The subfolder of a program's folder that holds the copy. No Java package can have this name.
const TOP: &str = "source-files";

/// Where the files of a submission were copied to.
#[derive(Default)]
pub struct Copy {
    /// The main source, under the name that its toolchain wants.
    pub main: PathBuf,
    /// The helpers that may be compiled with it.
    pub linked: Vec<PathBuf>,
    /// Every folder that holds one of its files, or leads to one.
    pub folders: BTreeSet<PathBuf>,
}

impl Copy {
    /// Copies a submission into `folder`, with the main source's present text under the name `file_name`.
    pub fn make(source: &SourceFile, file_name: &str, folder: &Path) -> Result<Copy> {
        let submission = &source.submission;
        let top = folder.join(TOP);
        let mut copy = Copy {
            main: top.join(submission.place.with_file_name(file_name)),
            ..Copy::default()
        };
        let mut save = |path: &Path, contents: &[u8]| {
            let above = path
                .ancestors()
                .skip(1)
                .take_while(|above| *above != folder);
            copy.folders.extend(above.map(PathBuf::from));
            fs::create_dir_all(path.parent().unwrap_or(folder))
                .and_then(|()| fs::write(path, contents))
                .map_err(scratch_error())
        };
        for helper in &submission.helpers {
            let contents = if is_code(&helper.path) {
                let language = Language::of_program(&helper.path);
                read_text(&helper.path).map(|text| as_saved(&text, language).into_bytes())
            } else {
                read_limited(&helper.path)
            };
            // If one cannot be read, a source that needs it gets the compiler's complaint.
            if let Ok(contents) = contents {
                save(&top.join(&helper.place), &contents)?;
                copy.linked
                    .extend(helper.is_linked.then(|| top.join(&helper.place)));
            }
        }
        let text = as_saved(&source.text, Some(source.language));
        if !submission.helpers.is_empty() {
            // A helper may import the main source by its own name.
            save(&top.join(&submission.place), text.as_bytes())?;
        }
        save(&copy.main, text.as_bytes())?;
        Ok(copy)
    }

    /// The folder of the main source.
    pub fn home(&self) -> &Path {
        self.main.parent().unwrap_or(&self.main)
    }

    /// Rewrites a tool's messages so that they call the main source `name`, and show no temporary path.
    /// Some tools give paths from `folder`, in which they ran.
    pub fn with_real_names(&self, messages: &str, name: &str, folder: &Path) -> String {
        let without = |text: String, home: &Path| {
            text.replace(&format!("{}{MAIN_SEPARATOR}", home.display()), "")
        };
        let relative = self.home().strip_prefix(folder).unwrap_or(self.home());
        let file_name = self.main.file_name().unwrap_or_default().to_string_lossy();
        let prefixes = [self.home(), &folder.join(TOP), folder, relative];
        let shortened = prefixes.into_iter().fold(messages.into(), without);
        // Java's file is named after its class, and that name should stay.
        if file_name.ends_with(".java") {
            return shortened;
        }
        shortened.replace(&*file_name, name)
    }
}
