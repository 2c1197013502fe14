//! A source file, and its language.

use crate::app::decode::decoded;
use crate::error::{Error, Result};
use std::{
    fs,
    path::{Path, PathBuf},
};

/// A language that whole programs can be judged in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SourceLanguage {
    C,
    Cpp,
    Go,
    Java,
    JavaScript,
    Pascal,
    Python,
    Rust,
}

impl SourceLanguage {
    pub fn of(path: &Path) -> Option<SourceLanguage> {
        let ending = path.extension()?.to_string_lossy();
        Some(match ending.to_lowercase().as_str() {
            "c" if ending == "c" => SourceLanguage::C,
            "c" | "cc" | "cpp" | "cxx" | "c++" => SourceLanguage::Cpp,
            "go" => SourceLanguage::Go,
            "java" => SourceLanguage::Java,
            "js" | "cjs" | "mjs" => SourceLanguage::JavaScript,
            "pas" | "pp" | "dpr" => SourceLanguage::Pascal,
            "py" | "py3" => SourceLanguage::Python,
            "rs" => SourceLanguage::Rust,
            _ => return None,
        })
    }

    pub fn is_c_family(self) -> bool {
        matches!(self, SourceLanguage::C | SourceLanguage::Cpp)
    }
}

pub struct SourceFile {
    pub language: SourceLanguage,
    /// Where it is, unless it is only in memory.
    pub path: Option<PathBuf>,
    pub bytes: Vec<u8>,
    pub text: String,
    /// Whether the text is no longer that of the file.
    pub is_edited: bool,
}

impl SourceFile {
    pub fn read(path: &Path) -> Result<SourceFile> {
        let language = SourceLanguage::of(path).ok_or_else(|| {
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
    pub fn trivial(language: SourceLanguage) -> SourceFile {
        let text = match language {
            SourceLanguage::C | SourceLanguage::Cpp => "int main(void) { return 0; }",
            SourceLanguage::Go => "package main\nfunc main() {}",
            SourceLanguage::Java => "public class Main { public static void main(String[] a) {} }",
            SourceLanguage::JavaScript | SourceLanguage::Python => "0",
            SourceLanguage::Pascal => "begin end.",
            SourceLanguage::Rust => "fn main() {}",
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
