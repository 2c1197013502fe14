//! Turns the arguments of `check` into the source files that it is to search.

use crate::{Error, Language, Result};
use ignore::WalkBuilder;
use std::{
    collections::HashSet,
    ffi::{OsStr, OsString},
    path::{Path, PathBuf},
};

/// A source file, or one line of it.
pub struct SourcePath {
    pub path: PathBuf,
    pub line: Option<usize>,
    pub language: Language,
    /// Whether an argument names the file itself, and not a folder that holds it.
    pub is_named: bool,
}

/// Splits `FILE:N` into its path and its line. Any other argument is only a path.
fn split_line(argument: &OsStr) -> (&Path, Option<usize>) {
    let numbered = argument.to_str().and_then(|text| {
        let (path, line) = text.rsplit_once(':')?;
        Some((Path::new(path), Some(line.parse().ok()?)))
    });
    numbered.unwrap_or((Path::new(argument), None))
}

/// Whether an argument names a file or a folder, even a missing one, and is not a line of code.
pub fn is_path(argument: &OsStr) -> bool {
    let text = argument.to_string_lossy();
    let (path, line) = split_line(argument);
    // `n/box.h` divides by a member, unless there is a folder `n`.
    let is_quotient = line.is_none()
        && path.is_relative()
        && path.components().count() == 2
        && path.extension().is_some_and(|ending| ending.len() == 1)
        && !path.parent().is_some_and(Path::is_dir);
    let is_code =
        text.contains(['(', '*', '=', '>', '|', ';']) || text.contains("//") || is_quotient;
    path.exists() || (!is_code && (Language::of(path).is_some() || text.ends_with('/')))
}

/// The files that the arguments name, and those in the folders that they name, each once. `language`
/// is that of the named files, whatever their endings.
pub fn source_paths(arguments: &[OsString], language: Option<Language>) -> Result<Vec<SourcePath>> {
    let mut sources = Vec::new();
    for argument in arguments {
        let (path, line) = split_line(argument);
        if arguments.len() > 1 && !is_path(argument) {
            return Err(Error::Input(format!(
                "there is no file or folder {}; to check a line of code, give it alone and in quotes",
                path.display()
            )));
        } else if !path.metadata().map_err(Error::file("read", path))?.is_dir() {
            let language = language.or(Language::of(path)).ok_or_else(|| {
                Error::Input(format!(
                    "{} does not end as a source file in C, C++, Java, Python, JavaScript, TypeScript or Rust does; if it is one, give --lang",
                    path.display()
                ))
            })?;
            sources.push(SourcePath {
                path: path.into(),
                line,
                language: language.modelled()?,
                is_named: true,
            });
        } else if line.is_some() {
            let name = path.display();
            return Err(Error::Input(format!(
                "{name} is a folder, and has no lines"
            )));
        } else {
            sources.extend(in_folder(path)?);
        }
    }
    let mut seen = HashSet::new();
    sources.retain(|source| seen.insert((source.path.canonicalize().ok(), source.line)));
    Ok(sources)
}

/// The source files below a folder, without the hidden ones and those that git would ignore.
fn in_folder(folder: &Path) -> Result<Vec<SourcePath>> {
    let mut walk = WalkBuilder::new(folder);
    walk.require_git(false).sort_by_file_name(OsStr::cmp);
    let mut sources = Vec::new();
    for entry in walk.build() {
        let entry = match entry {
            Ok(entry) => entry,
            // git too goes on after a pattern that it cannot read.
            Err(error) if !error.is_io() => continue,
            Err(error) => return Err(Error::file("read", folder)(std::io::Error::other(error))),
        };
        let language = Language::of(entry.path()).and_then(|it| it.modelled().ok());
        if let Some(language) = language.filter(|_| entry.path().is_file()) {
            let path = entry.path();
            sources.push(SourcePath {
                path: path.strip_prefix(".").unwrap_or(path).into(),
                line: None,
                language,
                is_named: false,
            });
        }
    }
    Ok(sources)
}
