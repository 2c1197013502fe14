//! Finds the submissions among some files, folders and zip files, each with the files that belong to it.

mod listing;
mod neighbours;
mod outline;
mod owners;

use super::{file_tree::LeftOut, problem::Problem, trial::Judgement};
use crate::app::runner::{
    source::{Submission, is_code},
    workshop::Workshop,
};
use crate::error::{Error, Result};
use listing::{Listing, as_path, is_zip};
use outline::Outline;
use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    sync::OnceLock,
};

/// The most that the helpers of one submission may hold together. Code is taken first.
const HELPER_BYTES: u64 = 64 << 20;

/// What a search of the user's paths has found.
#[derive(Default)]
pub struct Submissions {
    pub rows: Vec<Row>,
    /// The names of the sources that get no row, since they are parts of other programs.
    pub helpers: Vec<String>,
    /// The name of each other file, with the reason why it is not judged.
    pub skipped: Vec<(String, String)>,
}

/// One row of a class.
pub struct Row {
    pub name: String,
    /// Its submission, or else why that cannot be read.
    pub submission: Result<Submission>,
    /// This is set once the submission has been judged.
    pub result: OnceLock<Result<Judgement>>,
}

impl Row {
    fn new(name: String, submission: Result<Submission>) -> Row {
        Row {
            name,
            submission,
            result: OnceLock::new(),
        }
    }

    /// Its judgement, or why it has none so far.
    pub fn reached(&self) -> Result<&Judgement, &Error> {
        self.submission.as_ref()?;
        self.result.get().ok_or(&Error::Interrupted)?.as_ref()
    }
}

/// Whether the path stands for any number of sources.
pub fn is_collection(path: &Path) -> bool {
    path.is_dir() || is_zip(path)
}

/// The submission of a source that is named by itself.
pub fn named(path: &Path, problem: &Problem, workshop: &Workshop) -> Submission {
    let files = neighbours::with_neighbours(path, problem, !workshop.confines_sources);
    let name = path.to_string_lossy().into();
    Submission {
        path: path.into(),
        ..submission(name, &files[0], Vec::from_iter(&files[1..]))
    }
}

/// The submission of a program, with as many of these files as there is room for.
fn submission(name: String, program: &Outline, mut files: Vec<&Outline>) -> Submission {
    let size = |file: &Outline| file.path.metadata().map_or(0, |it| it.len());
    files.sort_by_cached_key(|file| (!is_code(&file.path), size(file)));
    let mut total = 0;
    files.retain(|file| {
        total += size(file);
        total <= HELPER_BYTES
    });
    let own = files.iter().chain([&program]);
    let own = BTreeSet::from_iter(own.flat_map(|it| it.path.canonicalize()));
    let is_withheld = |mention: &&String| {
        let meant = neighbours::files_meant(mention, &program.path, &program.path);
        let is_own = |path: &PathBuf| path.canonicalize().is_ok_and(|it| own.contains(&it));
        !meant.is_empty() && !meant.iter().any(is_own)
    };
    Submission {
        name,
        path: program.path.clone(),
        place: program.place.clone(),
        helpers: program.helpers(&files),
        withheld: Vec::from_iter(program.mentions.iter().filter(is_withheld).cloned()),
    }
}

impl Submissions {
    /// Searches the paths in their order. Zip files are unpacked into the workshop's folder.
    pub fn find(paths: &[PathBuf], problem: &Problem, workshop: &Workshop) -> Result<Submissions> {
        let mut found = Submissions::default();
        for (place, path) in paths.iter().enumerate() {
            if is_collection(path) {
                found.add_class(
                    path,
                    workshop.folder.path().join(place.to_string()),
                    problem,
                )?;
            } else {
                let submission = named(path, problem, workshop);
                found
                    .rows
                    .push(Row::new(submission.name.clone(), Ok(submission)));
            }
        }
        Ok(found)
    }

    fn add_class(&mut self, top: &Path, scratch: PathBuf, problem: &Problem) -> Result<()> {
        let shown = |name: &str| {
            let top = top.to_string_lossy();
            format!("{}/{name}", top.trim_end_matches(['/', '\\']))
        };
        let listing = Listing::of(top, scratch)?;
        let first_row = self.rows.len();
        for (name, why) in listing.left_out {
            match why {
                LeftOut::Unreadable(error) => self.rows.push(Row::new(shown(&name), Err(error))),
                _ => self.skipped.push((shown(&name), why.to_string())),
            }
        }
        let read =
            |(name, path): &(String, PathBuf)| Outline::read(path.clone(), as_path(name), problem);
        let files = Vec::from_iter(listing.files.iter().map(read));
        let names =
            BTreeMap::from_iter(listing.files.iter().map(|(name, path)| (path, shown(name))));
        let mut programs = BTreeSet::new();
        let mut used = BTreeSet::new();
        for (program, helpers) in owners::divide(&files) {
            programs.insert(&program.path);
            used.extend(helpers.iter().map(|helper| &helper.path));
            let name = names[&program.path].clone();
            let submission = submission(name.clone(), program, helpers);
            self.rows.push(Row::new(name, Ok(submission)));
        }
        self.rows[first_row..].sort_by(|one, other| one.name.cmp(&other.name));
        for file in files.iter().filter(|file| !programs.contains(&file.path)) {
            let name = names[&file.path].clone();
            if file.language.is_some() {
                self.helpers.push(name);
            } else if !is_code(&file.path) || !used.contains(&file.path) {
                self.skipped
                    .push((name, "not a source that judge runs".into()));
            }
        }
        Ok(())
    }
}
