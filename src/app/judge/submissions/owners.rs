//! Which files of a class are programs, and which other files each of those may use.
//!
//! All the files under one student's folder belong together. But a folder with programs in several places
//! may hold several students' work, so no program gets the files of a subfolder that holds another one.

use super::outline::Outline;
use crate::app::runner::source::is_code;
use crate::language::Language;
use std::{
    collections::{BTreeMap, BTreeSet},
    ffi::OsStr,
};

/// A folder of a class that has one of these names, and holds no program, is not a student's.
const SHARED_FOLDERS: [&str; 3] = ["include", "lib", "common"];

/// A script that imports one which reads the input may be copying a classmate, unless it has such a name.
const MAIN_NAMES: [&str; 3] = ["main", "__main__", "index"];

/// A program, and the other files that it may use.
pub type Owned<'a> = (&'a Outline, Vec<&'a Outline>);

/// Divides the files of a class among its programs. A folder with only one program is all that program's.
pub fn divide(files: &[Outline]) -> Vec<Owned<'_>> {
    divide_folder(&Vec::from_iter(files), 0, true, Vec::new())
}

/// The folder lies `depth` levels down. `is_class` is whether it holds all the sources that were given.
fn divide_folder<'a>(
    files: &[&'a Outline],
    depth: usize,
    is_class: bool,
    mut shared: Vec<&'a Outline>,
) -> Vec<Owned<'a>> {
    let wanted = BTreeSet::from_iter(files.iter().flat_map(|file| file.wanted_stems()));
    let is_wanted = |file: &Outline| wanted.contains(&file.stem());
    let is_solution = |file: &&Outline| file.is_whole() || (file.reads && !is_wanted(file));
    let is_source = |file: &&Outline| file.language.is_some();
    let mut loose = Vec::new();
    let mut folders: BTreeMap<&OsStr, Vec<&Outline>> = BTreeMap::new();
    for file in files {
        match Vec::from_iter(file.place.iter().skip(depth))[..] {
            [folder, _, ..] => folders.entry(folder).or_default().push(file),
            _ => loose.push(*file),
        }
    }
    let programs = programs_among(files, is_wanted);
    let solutions = files
        .iter()
        .copied()
        .filter(is_solution)
        .chain(programs.iter().copied());
    let solutions = BTreeSet::from_iter(solutions.map(|file| &file.place));
    let has_loose_source = loose.iter().any(is_source);
    let is_named_main = |file: &Outline| MAIN_NAMES.contains(&file.stem().as_str());
    let has_one_program =
        solutions.len() <= 1 || matches!(programs[..], [only] if is_named_main(only));
    let is_one_students = if is_class {
        // A loose source that is no program, and that nothing asks for, is a classmate's and needs its row.
        let is_used = |file: &&Outline| {
            is_source(file) && (solutions.contains(&file.place) || is_wanted(file))
        };
        has_one_program && (loose.iter().any(is_used) || folders.contains_key(OsStr::new("src")))
    } else {
        has_one_program || (has_loose_source && programs.len() == 1)
    };
    if is_one_students {
        let own = [files, &shared].concat();
        return programs
            .into_iter()
            .map(|it| with_helpers(it, &own))
            .collect();
    }
    let is_shared = |name: &OsStr, files: &[&Outline]| {
        let may_be = !is_class || SHARED_FOLDERS.iter().any(|shared| name == *shared);
        may_be && !files.iter().any(is_solution)
    };
    let common = folders
        .iter()
        .filter(|(name, files)| is_shared(name, files));
    shared.extend(common.flat_map(|(_, files)| files));
    folders.retain(|name, files| !is_shared(name, files) && files.iter().any(is_source));
    let mut owned = Vec::new();
    if is_class {
        let is_alone = |file: &&Outline| is_source(file) && (is_solution(file) || !is_wanted(file));
        let (alone, helpers): (Vec<&Outline>, Vec<&Outline>) =
            loose.into_iter().partition(is_alone);
        // In a flat export, the name of each file starts with its student's.
        let student = |file: &Outline| file.stem().split('_').next().map(String::from);
        let students = BTreeSet::from_iter(alone.iter().map(|file| student(file)));
        let (personal, common): (Vec<&Outline>, Vec<&Outline>) = helpers
            .into_iter()
            .partition(|file| file.stem().contains('_') && students.contains(&student(file)));
        shared.extend(common);
        for program in alone {
            let own = personal
                .iter()
                .filter(|file| student(file) == student(program));
            // Other files that lie in a class may be its answers or its marks.
            let code = own.chain(&shared).filter(|file| is_code(&file.path));
            owned.push((program, code.copied().collect()));
        }
    } else {
        let own = [&loose[..], &shared].concat();
        let is_program = |file: &&Outline| programs.iter().any(|it| it.place == file.place);
        let (alone, helpers): (Vec<&Outline>, Vec<&Outline>) =
            loose.into_iter().partition(is_program);
        owned.extend(alone.into_iter().map(|program| with_helpers(program, &own)));
        shared.extend(helpers);
    }
    shared.retain(|file| is_code(&file.path));
    let is_wrapper = is_class && !has_loose_source && folders.len() == 1;
    for files in folders.values() {
        owned.extend(divide_folder(files, depth + 1, is_wrapper, shared.clone()));
    }
    owned
}

/// The programs among one student's files. `is_wanted` says whether another of them asks for a file.
fn programs_among<'a>(
    files: &[&'a Outline],
    is_wanted: impl Fn(&Outline) -> bool,
) -> Vec<&'a Outline> {
    let sources = Vec::from_iter(files.iter().copied().filter(|file| file.language.is_some()));
    let runnable = sources
        .iter()
        .filter(|file| file.has_main || file.is_script());
    let runnable = BTreeSet::from_iter(runnable.map(|file| file.stem()));
    let is_unused = |file: &Outline| !is_wanted(file) && !file.is_for_tools();
    let starts = |file: &Outline| {
        let acts = file.is_script() && (file.reads || file.prints);
        let starts_another = || file.wanted_stems().any(|stem| runnable.contains(&stem));
        file.has_main || file.has_entry || (is_unused(file) && (acts || starts_another()))
    };
    let family = |file: &Outline| file.language.filter(|it| !it.is_c_family());
    let started = Vec::from_iter(sources.iter().filter(|it| starts(it)).map(|it| family(it)));
    // Where no program starts, the student must still get a verdict.
    let is_program =
        |file: &&Outline| starts(file) || (is_unused(file) && !started.contains(&family(file)));
    let programs = Vec::from_iter(sources.iter().copied().filter(is_program));
    if programs.is_empty() {
        sources
    } else {
        programs
    }
}

/// A program may use all its student's files but another `main`, unless its language can import that.
fn with_helpers<'a>(program: &'a Outline, files: &[&'a Outline]) -> Owned<'a> {
    let imports = program.is_script() || program.language == Some(Language::Java);
    let is_helper = |file: &&Outline| {
        file.place != program.place
            && (!file.has_main || (imports && file.language == program.language))
    };
    (program, files.iter().copied().filter(is_helper).collect())
}
