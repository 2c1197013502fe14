//! The files of the user's that a confined compiler may read, beside the source itself.

use super::source::{SourceFile, read_limited};
use crate::app::decode::decoded;
use crate::language::Language;
use regex_lite::Regex;
use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::LazyLock,
};

const HEADERS: [&str; 11] = [
    "h", "hh", "hpp", "hxx", "h++", "inc", "inl", "ipp", "tpp", "tcc", "def",
];

/// A quoted file name, as in `#include` and `include!`, or the name of a Rust module.
static NAMED: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#""([^"\n]{1,255}\.[\w+]{1,3})"|\bmod\s+(\w+)\s*;"#).expect("it is well formed")
});

/// The files that a source names, and those that they name, if each is a header or a source without
/// any of the `entries`, lies in or below the source's folder, and is in no subfolder that holds a submission.
pub fn local_files(source: &SourceFile, entries: &[String]) -> Vec<PathBuf> {
    let Some(path) = source.path.as_deref().and_then(in_real_folder) else {
        return Vec::new();
    };
    let home = path.parent().unwrap_or(&path);
    let mut seen = BTreeSet::new();
    let mut files = Vec::new();
    let mut waiting = named_in(&path, &source.text);
    while let Some(named) = waiting.pop() {
        let Ok(file) = named.canonicalize() else {
            continue;
        };
        if seen.insert(file.clone()) && is_local(&file, home, entries) {
            waiting.extend(named_in(&file, &text_of(&file)));
            files.push(file);
        }
    }
    files
}

/// The files and folders that the user's own flags name, as in `-I DIR`, `-IDIR` and `--extern a=FILE`.
pub fn named_by_flags(flags: &[String]) -> Vec<PathBuf> {
    let path_in = |flag: &String| -> Option<PathBuf> {
        let attached = ["-I", "-L", "-Fu", "-Fi", "-isystem", "-iquote", "@"]
            .iter()
            .find_map(|option| flag.strip_prefix(option));
        let word = attached.or(Some(flag.as_str()).filter(|flag| !flag.starts_with('-')))?;
        Path::new(word.rsplit('=').next()?).canonicalize().ok()
    };
    flags.iter().filter_map(path_in).collect()
}

/// A compiler looks beside the name that it was given, even if that is a link.
fn in_real_folder(path: &Path) -> Option<PathBuf> {
    let absolute = std::path::absolute(path).ok()?;
    Some(
        absolute
            .parent()?
            .canonicalize()
            .ok()?
            .join(path.file_name()?),
    )
}

fn named_in(file: &Path, text: &str) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    let folder = file.parent().unwrap_or(file);
    // The patterns are slow on a long table of numbers.
    let lines = text
        .lines()
        .filter(|line| line.contains('"') || line.contains("mod"));
    for found in lines.flat_map(|line| NAMED.captures_iter(line)) {
        paths.extend(found.get(1).map(|name| folder.join(name.as_str())));
        if let Some(module) = found.get(2).map(|name| name.as_str()) {
            for above in [folder.into(), file.with_extension("")] {
                paths.push(above.join(format!("{module}.rs")));
                paths.push(above.join(module).join("mod.rs"));
            }
        }
    }
    paths
}

fn is_local(file: &Path, home: &Path, entries: &[String]) -> bool {
    let ending = file.extension().unwrap_or_default().to_string_lossy();
    let is_code = HEADERS.contains(&ending.to_lowercase().as_str())
        || (Language::of_program(file).is_some() && !is_submission(file, entries));
    let mut subfolders = file
        .ancestors()
        .skip(1)
        .take_while(|folder| *folder != home);
    file.is_file()
        && file.starts_with(home)
        && is_code
        && !subfolders.any(|folder| holds_submission(folder, entries))
}

fn holds_submission(folder: &Path, entries: &[String]) -> bool {
    let mut files = folder.read_dir().into_iter().flatten().flatten();
    files.any(|file| is_submission(&file.path(), entries))
}

/// Only a source of a language that includes other sources can be less than a whole program.
fn is_submission(file: &Path, entries: &[String]) -> bool {
    match Language::of_program(file) {
        Some(Language::C | Language::Cpp | Language::Rust) => text_of(file)
            .split(|c: char| !c.is_alphanumeric() && c != '_')
            .any(|word| entries.iter().any(|entry| entry == word)),
        other => other.is_some(),
    }
}

/// Empty unless it is a plain file that can be read.
fn text_of(file: &Path) -> String {
    let bytes = file.is_file().then(|| read_limited(file).ok()).flatten();
    decoded(&bytes.unwrap_or_default())
}
