//! The programming languages that phloor knows, by their names and the endings of their files.
//!
//! How a line computes in one is a file in `formula/languages/`, and how a program is built and run
//! is a file in `app/runner/toolchains/`.

use crate::error::{Error, Result, quoted};
use serde::Serialize;
use std::{fmt, path::Path, str::FromStr};

/// A programming language. A [`Formula`](crate::Formula) can be written in any but Go and Pascal.
///
/// ```
/// assert_eq!("js".parse::<phloor::Language>()?.to_string(), "javascript");
/// # Ok::<(), phloor::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// `c`: the maths functions take a `double` unless their name says otherwise.
    C,
    /// `c++`, with `using namespace std`.
    Cpp,
    /// `java`.
    Java,
    /// `python`, version 3.
    Python,
    /// `javascript`.
    JavaScript,
    /// `rust`, with overflow checks.
    Rust,
    /// `typescript`: JavaScript with annotations.
    TypeScript,
    /// Only whole programs, which `phloor judge` runs.
    Go,
    /// Only whole programs, which `phloor judge` runs.
    Pascal,
}

/// The languages whose lines are read, in the order in which a line is given to them.
pub(crate) const MODELLED: [Language; 7] = [
    Language::Cpp,
    Language::C,
    Language::Python,
    Language::Java,
    Language::JavaScript,
    Language::Rust,
    Language::TypeScript,
];

/// In lower case. As for gcc, a capital `.C` is C++.
fn ending_of(path: &Path) -> Option<String> {
    let ending = path.extension()?.to_string_lossy();
    Some(if ending == "C" {
        "cpp".into()
    } else {
        ending.to_lowercase()
    })
}

impl Language {
    /// Its name in a sentence.
    pub(crate) fn title(self) -> &'static str {
        match self {
            Language::C => "C",
            Language::Cpp => "C++",
            Language::Java => "Java",
            Language::Python => "Python",
            Language::JavaScript => "JavaScript",
            Language::Rust => "Rust",
            Language::TypeScript => "TypeScript",
            Language::Go => "Go",
            Language::Pascal => "Pascal",
        }
    }

    /// Its name on the command line.
    pub(crate) fn name(self) -> &'static str {
        self.names()[0]
    }

    /// That name, and then the others that are taken for it.
    fn names(self) -> &'static [&'static str] {
        match self {
            Language::C => &["c"],
            Language::Cpp => &["c++", "cpp", "cxx"],
            Language::Java => &["java"],
            Language::Python => &["python", "py", "python3"],
            Language::JavaScript => &["javascript", "js", "node"],
            Language::Rust => &["rust", "rs"],
            Language::TypeScript => &["typescript", "ts"],
            Language::Go => &["go", "golang"],
            Language::Pascal => &["pascal", "delphi"],
        }
    }

    /// The language of any source file.
    pub(crate) fn of(path: &Path) -> Option<Language> {
        match ending_of(path)?.as_str() {
            "h" | "hh" | "hpp" => Some(Language::Cpp),
            "jsx" => Some(Language::JavaScript),
            "ts" | "cts" | "mts" | "tsx" => Some(Language::TypeScript),
            _ => Language::of_program(path),
        }
    }

    /// The language of a file that can be judged, which a header cannot.
    pub(crate) fn of_program(path: &Path) -> Option<Language> {
        match ending_of(path)?.as_str() {
            "c" => Some(Language::C),
            "cc" | "cpp" | "cxx" | "c++" => Some(Language::Cpp),
            "java" => Some(Language::Java),
            "py" | "py3" => Some(Language::Python),
            "js" | "cjs" | "mjs" => Some(Language::JavaScript),
            "rs" => Some(Language::Rust),
            "go" => Some(Language::Go),
            "pas" | "pp" | "dpr" => Some(Language::Pascal),
            _ => None,
        }
    }

    pub(crate) fn is_c_family(self) -> bool {
        matches!(self, Language::C | Language::Cpp)
    }

    /// The language itself, if phloor reads its lines.
    pub(crate) fn modelled(self) -> Result<Language> {
        if MODELLED.contains(&self) {
            Ok(self)
        } else {
            Err(Error::Input(not_modelled(self.title())))
        }
    }
}

/// Reads the name of a language that a formula can be written in.
impl FromStr for Language {
    type Err = Error;

    fn from_str(text: &str) -> Result<Language> {
        let plain = text.trim().to_lowercase();
        let mut all = MODELLED.into_iter().chain([Language::Go, Language::Pascal]);
        match all.find(|language| language.names().contains(&plain.as_str())) {
            Some(language) => language.modelled(),
            None => Err(Error::Input(format!(
                "unknown language {}: choose c, c++, java, python, javascript, typescript or rust",
                quoted(text)
            ))),
        }
    }
}

pub(crate) fn not_modelled(language: &str) -> String {
    format!(
        "{language} is not modelled: `phloor judge` runs a whole {language} program, or write the line in C"
    )
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl Serialize for Language {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
