//! The source of a submission, with the other files that belong to it.

use crate::app::decode::decoded;
use crate::error::{Error, Result};
use crate::language::Language;
use encoding_rs::Encoding;
use regex_lite::Regex;
use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
    sync::LazyLock,
};

/// The largest source that is read. No judge takes one that comes near it.
pub const SOURCE_BYTES: u64 = 16 << 20;
const HEADERS: [&str; 11] = [
    "h", "hh", "hpp", "hxx", "h++", "inc", "inl", "ipp", "tpp", "tcc", "def",
];

/// The comment with which a Python source names its encoding, in one of its first two lines.
static DECLARATION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\A((?:[^\r\n]*(?:\r\n?|\n))??[ \t]*#[^\r\n]*?coding[:=][ \t]*)([-\w.]+)")
        .expect("it is well formed")
});

/// One program that was handed in. Only a copy of these files is compiled, so it can use no others.
#[derive(Default)]
pub struct Submission {
    /// The name that its main source is shown by.
    pub name: String,
    /// Where its main source is, and that file's relative path in the copy.
    pub path: PathBuf,
    pub place: PathBuf,
    pub helpers: Vec<Helper>,
    /// The names by which its main source asks for files that exist, but are not its own.
    pub withheld: Vec<String>,
}

/// A file that a submission's main source may include, import or be linked with.
pub struct Helper {
    pub path: PathBuf,
    /// Its relative path in the copy.
    pub place: PathBuf,
    /// Whether it is given to the compiler too, if the main source does not compile alone.
    pub is_linked: bool,
}

/// Whether a file is a source or a header, going by its name.
pub fn is_code(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    Language::of_program(path).is_some() || HEADERS.iter().any(|header| ending == *header)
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

/// Reads a source or a header, in the encoding that it declares if it is in Python.
pub fn read_text(path: &Path) -> Result<String> {
    let bytes = read_limited(path)?;
    let text = decoded(&bytes);
    let is_python = Language::of_program(path) == Some(Language::Python);
    let declared = is_python.then(|| {
        let name = DECLARATION.captures(&text)?[2].replace('_', "-");
        // Python's `latin-1` is `latin1` on the web.
        [name.replace('-', ""), name]
            .iter()
            .find_map(|label| Encoding::for_label(label.as_bytes()))
    });
    Ok(match declared.flatten() {
        Some(encoding) if encoding != encoding_rs::UTF_8 => encoding.decode(&bytes).0.into(),
        _ => text,
    })
}

/// A text as it is saved in the copy of a submission. That is in UTF-8, whatever the original declares.
pub(super) fn as_saved(text: &str, language: Option<Language>) -> String {
    match language {
        Some(Language::Python) => DECLARATION.replace(text, "${1}utf-8").into(),
        _ => text.into(),
    }
}

/// The language of a source that can be judged.
pub(super) fn language_of(path: &Path) -> Result<Language> {
    Language::of_program(path).ok_or_else(|| {
        Error::Input(format!(
            "{} does not end in .c, .cpp, .go, .java, .js, .pas, .py or .rs: for anything else, give the command that runs it after `--`",
            path.display()
        ))
    })
}
