//! A source file, and its language.

use crate::app::decode::decoded;
use crate::error::{Error, Result};
use crate::language::Language;
use std::{
    fs,
    path::{Path, PathBuf},
};

pub struct SourceFile {
    pub language: Language,
    /// Where it is, unless it is only in memory.
    pub path: Option<PathBuf>,
    pub bytes: Vec<u8>,
    pub text: String,
    /// Whether the text is no longer that of the file.
    pub is_edited: bool,
}

impl SourceFile {
    pub fn read(path: &Path) -> Result<SourceFile> {
        let language = Language::of_program(path).ok_or_else(|| {
            Error::Input(format!(
                "{} does not end in .c, .cpp, .go, .java, .js, .pas, .py or .rs: for anything else, give the command that runs it after `--`",
                path.display()
            ))
        })?;
        let bytes = fs::read(path).map_err(Error::file("read", path))?;
        Ok(SourceFile {
            language,
            path: Some(path.into()),
            text: decoded(&bytes),
            bytes,
            is_edited: false,
        })
    }

    pub fn name(&self) -> String {
        self.path
            .as_ref()
            .map_or(String::new(), |path| path.to_string_lossy().into())
    }

    pub fn edited(&self, text: String) -> SourceFile {
        SourceFile {
            language: self.language,
            path: self.path.clone(),
            bytes: text.clone().into(),
            text,
            is_edited: true,
        }
    }

    /// A program that does nothing. If that fails, the tools are at fault.
    pub fn trivial(language: Language) -> SourceFile {
        let text = match language {
            Language::C | Language::Cpp => "int main(void) { return 0; }",
            Language::Go => "package main\nfunc main() {}",
            Language::Java => "public class Main { public static void main(String[] a) {} }",
            Language::JavaScript | Language::TypeScript | Language::Python => "0",
            Language::Pascal => "begin end.",
            Language::Rust => "fn main() {}",
        };
        SourceFile {
            language,
            path: None,
            bytes: text.into(),
            text: text.into(),
            is_edited: false,
        }
    }
}
