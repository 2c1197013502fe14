//! A source file, and its language.

use crate::app::decode::decoded;
use crate::error::{Error, Result};
use crate::language::Language;
use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

/// No judge takes a source that comes near this.
pub const SOURCE_BYTES: u64 = 16 << 20;

pub struct SourceFile {
    pub language: Language,
    /// Where it is, unless it is only in memory.
    pub path: Option<PathBuf>,
    pub bytes: Vec<u8>,
    pub text: String,
    /// Whether the text is no longer that of the file.
    pub is_edited: bool,
}

pub fn too_large(path: &Path) -> Error {
    Error::Refused(format!(
        "{} is larger than the 16 MiB that a source may have",
        path.display()
    ))
}

pub fn read_limited(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(SOURCE_BYTES + 1).read_to_end(&mut bytes))
        .map_err(Error::file("read", path))?;
    if bytes.len() as u64 > SOURCE_BYTES {
        return Err(too_large(path));
    }
    Ok(bytes)
}

impl SourceFile {
    pub fn read(path: &Path) -> Result<SourceFile> {
        let language = Language::of_program(path).ok_or_else(|| {
            Error::Input(format!(
                "{} does not end in .c, .cpp, .go, .java, .js, .pas, .py or .rs: for anything else, give the command that runs it after `--`",
                path.display()
            ))
        })?;
        let bytes = read_limited(path)?;
        Ok(SourceFile {
            language,
            path: Some(path.into()),
            text: decoded(&bytes),
            bytes,
            is_edited: false,
        })
    }

    pub fn in_memory(language: Language, text: &str) -> SourceFile {
        SourceFile {
            language,
            path: None,
            bytes: text.into(),
            text: text.into(),
            is_edited: false,
        }
    }

    pub fn name(&self) -> String {
        self.path
            .as_ref()
            .map_or(String::new(), |path| path.to_string_lossy().into())
    }

    /// The file, if it holds just this text in UTF-8.
    pub fn original(&self) -> Option<&Path> {
        let is_same = !self.is_edited && self.text.as_bytes() == self.bytes;
        self.path.as_deref().filter(|_| is_same)
    }

    pub fn edited(&self, text: String) -> SourceFile {
        SourceFile {
            path: self.path.clone(),
            is_edited: true,
            ..SourceFile::in_memory(self.language, &text)
        }
    }
}
