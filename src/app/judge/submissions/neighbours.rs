//! The helpers of a source that is named by itself: the files near it that it asks for.
//!
//! Its folder may hold anything, such as a whole class or the user's own files, so it is not copied whole.

use super::outline::Outline;
use crate::app::judge::problem::Problem;
use crate::app::runner::source::is_code;
use crate::language::Language;
use std::{
    collections::BTreeSet,
    path::{Component, Path, PathBuf},
};

/// The files that a mention could stand for, if they exist. A header also stands for its source.
pub fn files_meant(mention: &str, by: &Path, main: &Path) -> Vec<PathBuf> {
    let ending = main.extension().unwrap_or_default();
    let folders = [
        by.with_file_name(""),
        by.with_extension(""),
        main.with_file_name(""),
    ];
    let bases = folders.map(|folder| without_dots(&folder.join(mention)));
    let forms = bases.into_iter().flat_map(|base| {
        let [package, module, index] =
            ["__init__.py", "mod.rs", "index.js"].map(|it| base.join(it));
        [base.with_extension(ending), package, module, index, base]
    });
    forms.filter(|path| path.is_file()).collect()
}

fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or_default().components() {
        match part {
            Component::ParentDir => _ = plain.pop(),
            _ => plain.push(part),
        }
    }
    plain
}

/// The source, and then the files that it asks for directly or through others. Unless it is trusted,
/// those must be code that is no solution, in or below its folder, and in no subfolder that holds a solution.
pub fn with_neighbours(source: &Path, problem: &Problem, is_trusted: bool) -> Vec<Outline> {
    let real = |path: &Path| path.canonicalize().unwrap_or(path.into());
    let home = real(&Path::new(".").join(source).with_file_name(""));
    let main = home.join(source.file_name().unwrap_or_default());
    let read = |path: &Path| Outline::read(path.into(), path.into(), problem);
    let holds_solution = |folder: PathBuf| {
        let files = walkdir::WalkDir::new(folder).into_iter().flatten();
        let mut sources = files.filter(|file| Language::of_program(file.path()).is_some());
        sources.any(|file| file.path().is_file() && read(file.path()).is_whole())
    };
    let is_own = |path: &Path| {
        let path = real(path);
        let first = path
            .strip_prefix(&home)
            .ok()
            .and_then(|below| below.iter().next());
        is_code(&path) && first.is_some_and(|first| !holds_solution(home.join(first)))
    };
    let mut seen = BTreeSet::from([main.clone()]);
    let mut files = vec![read(&main)];
    let mut next = 0;
    while let Some(file) = files.get(next) {
        let meant = file
            .mentions
            .iter()
            .flat_map(|it| files_meant(it, &file.path, &main));
        let new = meant.filter(|path| seen.insert(path.clone()) && (is_trusted || is_own(path)));
        files.extend(Vec::from_iter(new.map(|path| read(&path))));
        next += 1;
    }
    let holds_all = |top: &&Path| files.iter().all(|file| file.path.starts_with(top));
    let top = home.ancestors().find(holds_all).unwrap_or(&home);
    files.retain(|file| file.path.starts_with(top));
    for file in &mut files {
        file.place = file.path.strip_prefix(top).unwrap_or(&file.path).into();
    }
    files
}
