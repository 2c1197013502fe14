//! The commands that compile and run a source, in a file for each language. Nothing goes through a shell.

mod c;
mod go;
mod java;
mod javascript;
mod pascal;
mod python;
mod rust;

use super::{
    copy::{Copy, SourceFile},
    installation::Installation,
};
use crate::error::Result;
use crate::language::Language;
use std::{
    env::consts::EXE_SUFFIX,
    ffi::OsString,
    path::{Path, PathBuf},
};

pub struct Toolchain {
    /// The programs that it takes from the `PATH`. It cannot do without the first.
    pub tools: &'static [&'static str],
    /// How to ask the first where it really is, since the `PATH` may hold only a launcher.
    pub inquiry: Option<Inquiry>,
    /// What it reads in `/etc`, by the starts of the names.
    pub settings: &'static [&'static str],
    pub default_flags: &'static [&'static str],
    /// A program that does nothing. If that fails, the tools are at fault.
    pub trivial: &'static str,
    /// The name that the main source is compiled under. No helper is likely to have it.
    pub file_name: fn(&SourceFile) -> String,
    pub commands: fn(&Build) -> Result<Commands>,
}

pub struct Inquiry {
    pub arguments: &'static [&'static str],
    /// Reads what the tool printed, on standard output and then on standard error.
    pub read: fn(&str) -> Option<Installation>,
}

pub fn of(language: Language) -> &'static Toolchain {
    match language {
        Language::C => &c::C,
        Language::Cpp => &c::CPP,
        Language::Go => &go::GO,
        Language::Java => &java::JAVA,
        Language::JavaScript => &javascript::NODE,
        Language::Pascal => &pascal::PASCAL,
        Language::Python => &python::PYTHON,
        Language::Rust => &rust::RUST,
        Language::TypeScript => unreachable!("no file counts as a program in TypeScript"),
    }
}

/// A program's name and its arguments.
#[derive(Clone, Default)]
pub struct Words(pub Vec<OsString>);

impl Words {
    fn new(program: impl Into<OsString>) -> Words {
        Words(vec![program.into()])
    }

    fn and(mut self, word: impl Into<OsString>) -> Words {
        self.0.push(word.into());
        self
    }

    fn and_all(self, words: impl IntoIterator<Item: Into<OsString>>) -> Words {
        words.into_iter().fold(self, Words::and)
    }
}

#[derive(Default)]
pub struct Commands {
    pub compile: Words,
    pub run: Words,
    /// Where the compiler runs, since some leave a crash report there. Without one it stays in the
    /// current folder, so that paths among the user's flags keep their meaning.
    pub compiles_in: Option<PathBuf>,
}

/// What a toolchain is to build.
pub struct Build<'a> {
    pub copy: &'a Copy<'a>,
    /// The helpers to compile with the main source.
    pub linked: &'a [PathBuf],
    pub flags: &'a [String],
    /// The folder for what is compiled.
    pub folder: &'a Path,
    pub is_confined: bool,
}

/// The program that a compiler makes in this folder.
pub fn binary_in(folder: &Path) -> PathBuf {
    folder.join(format!("solution{EXE_SUFFIX}"))
}

impl Build<'_> {
    /// The commands that compile a copy with these helpers, and that run it.
    pub fn commands(copy: &Copy, linked: &[PathBuf], is_confined: bool) -> Result<Commands> {
        (of(copy.source.language).commands)(&Build {
            copy,
            linked,
            flags: &copy.source.flags,
            folder: copy.folder.path(),
            is_confined,
        })
    }

    fn binary(&self) -> PathBuf {
        binary_in(self.folder)
    }

    /// The commands for a compiler that makes an executable file.
    fn native(&self, compile: Words, compiles_in: Option<&Path>) -> Commands {
        Commands {
            compile,
            run: Words::new(self.binary()),
            compiles_in: compiles_in.map(PathBuf::from),
        }
    }

    /// This option joined to each folder of the submission, as in `-IDIR`.
    fn each_folder(&self, option: &str) -> impl Iterator<Item = OsString> {
        let joined =
            move |folder: &PathBuf| OsString::from_iter([option.as_ref(), folder.as_os_str()]);
        self.copy.folders.iter().map(joined)
    }
}
