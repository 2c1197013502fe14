//! The commands that compile and run a source of each language. Nothing goes through a shell.

use super::{java, source::SourceFile};
use crate::app::os;
use crate::error::{Error, Result};
use crate::language::Language;
use std::{
    env::consts::EXE_SUFFIX,
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
};

/// Compiles without running, and prints the interpreter, which skips any launcher in later runs.
const PYTHON_CHECK: &str = "import sys; compile(open(sys.argv[1], \"rb\").read(), sys.argv[1], \"exec\"); print(sys.executable)";
/// The last makes Java wait longer before it compiles a method, which spares a short run that work.
const JAVA_OPTIONS: [&str; 6] = [
    "-Xmx512m",
    "-Xss64m",
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-DONLINE_JUDGE=true",
    "-XX:CompileThresholdScaling=10",
];

/// A command from single words and lists of them.
macro_rules! words {
    ($($($word:expr),* $(=> $list:expr)?);*) => {{
        let mut words: Vec<OsString> = Vec::new();
        $(words.extend([$(OsString::from($word)),*]); $(words.extend($list.iter().map(OsString::from));)?)*
        words
    }};
}

pub struct Commands {
    pub compile: Vec<OsString>,
    pub run: Vec<OsString>,
}

fn default_flags(language: Language) -> &'static [&'static str] {
    match language {
        Language::C | Language::Cpp => &["-O2", "-DONLINE_JUDGE"],
        Language::Pascal => &["-O2", "-dONLINE_JUDGE"],
        Language::Rust => &["-O", "--edition=2021"],
        _ => &[],
    }
}

/// `flags` replace the default ones. What is copied or compiled goes into `folder`.
pub fn commands(
    source: &SourceFile,
    flags: Option<Vec<String>>,
    folder: &Path,
) -> Result<Commands> {
    let flags = flags.unwrap_or_else(|| {
        default_flags(source.language)
            .iter()
            .map(ToString::to_string)
            .collect()
    });
    let save = |name: &str, contents: &[u8]| -> Result<PathBuf> {
        let copy = folder.join(name);
        fs::write(&copy, contents)
            .map_err(Error::file("write", &copy))
            .map(|()| copy)
    };
    let copy = |name: &str| save(name, source.text.as_bytes());
    // Compilers see the user's own file where they can, so that their messages name it.
    let original = source
        .path
        .as_deref()
        .filter(|_| source.text.as_bytes() == source.bytes && !source.is_edited)
        .map(as_operand);
    let readable = |name: &str| original.clone().map_or_else(|| copy(name), Ok);
    let binary = folder.join(format!("solution{EXE_SUFFIX}"));
    let native = |compile: Vec<OsString>| Commands {
        compile,
        run: words![&binary],
    };
    Ok(match source.language {
        Language::C | Language::Cpp => {
            let (compiler, name, kind) = match source.language {
                Language::C => ("gcc", "solution.c", "c"),
                _ => ("g++", "solution.cpp", "c++"),
            };
            let beside = source
                .path
                .as_ref()
                .filter(|_| original.is_none())
                .map(|path| Path::new(".").join(path));
            let includes = beside
                .as_deref()
                .and_then(Path::parent)
                .map_or(Vec::new(), |home| words!["-iquote", home]);
            native(
                words![compiler => includes; "-x", kind, readable(name)?, "-x", "none" => flags; "-o", &binary, "-lm" => os::LINK_FLAGS],
            )
        }
        Language::Rust => native(
            words!["rustc" => flags; "--crate-name=solution", readable("solution.rs")?, "-o", &binary],
        ),
        Language::Go => native(words!["go", "build" => flags; "-o", &binary, copy("solution.go")?]),
        Language::Pascal => native(words!["fpc", "-l-", "-v0" => flags; copy("solution.pas")?]),
        Language::JavaScript | Language::TypeScript => {
            let is_module = source
                .path
                .as_deref()
                .and_then(Path::extension)
                .is_some_and(|ending| ending == "mjs");
            let script = copy(if is_module {
                "solution.mjs"
            } else {
                "solution.js"
            })?;
            Commands {
                compile: words!["node", "--check", &script],
                run: words!["node" => flags; script],
            }
        }
        Language::Python => {
            let script = save("solution.py", python_bytes(source))?;
            Commands {
                compile: words![os::PYTHON, "-c", PYTHON_CHECK, &script],
                run: words![os::PYTHON => flags; script],
            }
        }
        Language::Java => {
            let names = java::names(&source.text);
            let file = copy(&format!("{}.java", names.file))?;
            Commands {
                compile: words!["javac", "-encoding", "UTF-8" => flags; "-d", folder, file],
                run: words!["java" => JAVA_OPTIONS; "-cp", folder, names.main],
            }
        }
    })
}

/// The path, so written that no compiler takes it for an option.
fn as_operand(path: &Path) -> PathBuf {
    match path.as_os_str().as_encoded_bytes() {
        [b'-' | b'@', ..] => Path::new(".").join(path),
        _ => path.into(),
    }
}

/// Python decodes a file itself if its first lines name an encoding.
fn python_bytes(source: &SourceFile) -> &[u8] {
    let names_one = |line: &str| {
        line.starts_with('#') && line.contains("coding") && !line.to_lowercase().contains("utf")
    };
    let is_declared = source.text.lines().take(2).any(names_one) && !source.bytes.contains(&0);
    if is_declared {
        &source.bytes
    } else {
        source.text.as_bytes()
    }
}
