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

struct Naming {
    language: Language,
    /// Its name in a sentence.
    title: &'static str,
    /// The name that phloor uses, and then the others that it takes.
    names: &'static [&'static str],
    /// The endings of files that run as they are.
    programs: &'static [&'static str],
    /// The endings of its other sources.
    others: &'static [&'static str],
}

const NAMINGS: [Naming; 9] = [
    Naming {
        language: Language::C,
        title: "C",
        names: &["c"],
        programs: &["c"],
        others: &[],
    },
    Naming {
        language: Language::Cpp,
        title: "C++",
        names: &["c++", "cpp", "cxx"],
        programs: &["cc", "cpp", "cxx", "c++"],
        others: &["h", "hh", "hpp"],
    },
    Naming {
        language: Language::Java,
        title: "Java",
        names: &["java"],
        programs: &["java"],
        others: &[],
    },
    Naming {
        language: Language::Python,
        title: "Python",
        names: &["python", "py", "python3"],
        programs: &["py", "py3"],
        others: &[],
    },
    Naming {
        language: Language::JavaScript,
        title: "JavaScript",
        names: &["javascript", "js", "node"],
        programs: &["js", "cjs", "mjs"],
        others: &["jsx"],
    },
    Naming {
        language: Language::Rust,
        title: "Rust",
        names: &["rust", "rs"],
        programs: &["rs"],
        others: &[],
    },
    Naming {
        language: Language::TypeScript,
        title: "TypeScript",
        names: &["typescript", "ts"],
        programs: &[],
        others: &["ts", "cts", "mts", "tsx"],
    },
    Naming {
        language: Language::Go,
        title: "Go",
        names: &["go", "golang"],
        programs: &["go"],
        others: &[],
    },
    Naming {
        language: Language::Pascal,
        title: "Pascal",
        names: &["pascal", "delphi"],
        programs: &["pas", "pp", "dpr"],
        others: &[],
    },
];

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
    fn naming(self) -> &'static Naming {
        NAMINGS
            .iter()
            .find(|naming| naming.language == self)
            .expect("every language has a naming")
    }

    /// Its name in a sentence.
    pub(crate) fn title(self) -> &'static str {
        self.naming().title
    }

    /// Its name on the command line.
    pub(crate) fn name(self) -> &'static str {
        self.naming().names[0]
    }

    /// The language of any source file.
    pub(crate) fn of(path: &Path) -> Option<Language> {
        let ending = ending_of(path)?;
        let other = NAMINGS
            .iter()
            .find(|naming| naming.others.contains(&ending.as_str()));
        Language::of_program(path).or(other.map(|naming| naming.language))
    }

    /// The language of a file that can be judged, which a header cannot.
    pub(crate) fn of_program(path: &Path) -> Option<Language> {
        let ending = ending_of(path)?;
        NAMINGS
            .iter()
            .find(|naming| naming.programs.contains(&ending.as_str()))
            .map(|naming| naming.language)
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
        let found = NAMINGS
            .iter()
            .find(|naming| naming.names.contains(&plain.as_str()));
        match found {
            Some(naming) => naming.language.modelled(),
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
