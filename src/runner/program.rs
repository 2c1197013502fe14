//! From a source file to a command that can be run. Nothing goes through a shell.

use super::{
    java,
    process::{Limits, Run, Runner},
};
use crate::error::{Error, Result};
use std::{
    borrow::Cow,
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
    process::Command,
};
use tempfile::TempDir;

#[derive(Clone, Copy, PartialEq)]
enum Language {
    C,
    Cpp,
    Python,
    Java,
    Rust,
}

/// Compiles without running, and prints the interpreter, which skips any launcher in later runs.
const PYTHON_CHECK: &str =
    "import sys; compile(open(sys.argv[1], \"rb\").read(), sys.argv[1], \"exec\"); print(sys.executable)";

impl Language {
    fn of(path: &Path) -> Result<Language> {
        let ending = path.extension().unwrap_or_default().to_string_lossy();
        Ok(match ending.to_lowercase().as_str() {
            "c" if ending == "c" => Language::C,
            "c" | "cc" | "cpp" | "cxx" | "c++" => Language::Cpp,
            "py" | "py3" => Language::Python,
            "java" => Language::Java,
            "rs" => Language::Rust,
            _ => {
                return Err(Error::Input(format!(
                    "{} does not end in .c, .cpp, .py, .java or .rs: for anything else, give the command that runs it after `--`",
                    path.display()
                )));
            }
        })
    }

    fn default_flags(self) -> &'static [&'static str] {
        match self {
            Language::C | Language::Cpp => &["-O2", "-DONLINE_JUDGE"],
            Language::Rust => &["-O", "--edition=2021"],
            Language::Python | Language::Java => &[],
        }
    }
}

macro_rules! words {
    ($($word:expr),*) => { vec![$(OsString::from($word)),*] };
}

pub struct Program {
    /// The command that compiles it. Empty if there is none.
    pub compile: Vec<OsString>,
    run: Vec<OsString>,
    language: Option<Language>,
    /// Holds what is compiled, and is where it runs.
    folder: Option<TempDir>,
}

impl Program {
    /// A command that needs no compiling. It runs in the current folder.
    pub fn command(words: Vec<OsString>) -> Program {
        Program { compile: Vec::new(), run: words, language: None, folder: None }
    }

    /// A source in the language of its ending. `flags` replace the default ones.
    pub fn source(path: &Path, flags: Option<Vec<String>>) -> Result<Program> {
        let language = Language::of(path)?;
        let bytes = fs::read(path).map_err(Error::file("read", path))?;
        let folder = tempfile::Builder::new()
            .prefix("phloor-")
            .tempdir()
            .map_err(Error::io("cannot make a temporary folder"))?;
        let defaults = || language.default_flags().iter().map(OsString::from).collect();
        let flags: Vec<OsString> = flags.map_or_else(defaults, |flags| flags.into_iter().map(OsString::from).collect());
        let text = decoded(&bytes);
        let copy = |name: &str, contents: &[u8]| -> Result<PathBuf> {
            let copy = folder.path().join(name);
            fs::write(&copy, contents).map_err(Error::file("write", &copy)).map(|()| copy)
        };
        // Compilers see the user's own file where they can, so that their messages name it.
        let original = if path.as_os_str().as_encoded_bytes().starts_with(b"-")
            || path.as_os_str().as_encoded_bytes().starts_with(b"@")
        {
            Path::new(".").join(path)
        } else {
            path.into()
        };
        let readable =
            |name: &str| if text.as_bytes() == bytes { Ok(original.clone()) } else { copy(name, text.as_bytes()) };
        let binary = folder.path().join("solution");
        let (compile, run) = match language {
            Language::C | Language::Cpp => {
                let (compiler, name, kind) =
                    if language == Language::C { ("gcc", "solution.c", "c") } else { ("g++", "solution.cpp", "c++") };
                let source = readable(name)?;
                let beside = Path::new(".").join(path).parent().map(Path::to_owned).filter(|_| source != original);
                let includes = beside.map_or(Vec::new(), |folder| words!["-iquote", folder]);
                (
                    [
                        words![compiler],
                        includes,
                        words!["-x", kind, source, "-x", "none"],
                        flags,
                        words!["-o", &binary, "-lm"],
                    ]
                    .concat(),
                    words![binary],
                )
            }
            Language::Rust => (
                [words!["rustc"], flags, words!["--crate-name=solution", readable("solution.rs")?, "-o", &binary]]
                    .concat(),
                words![binary],
            ),
            Language::Python => {
                // Python decodes a file itself if its first lines name an encoding.
                let declared = text.lines().take(2).any(|line| {
                    line.starts_with('#') && line.contains("coding") && !line.to_lowercase().contains("utf")
                });
                let source =
                    copy("solution.py", if declared && !bytes.contains(&0) { &bytes } else { text.as_bytes() })?;
                (words!["python3", "-c", PYTHON_CHECK, &source], [words!["python3"], flags, words![source]].concat())
            }
            Language::Java => {
                let names = java::names(&text);
                let source = copy(&format!("{}.java", names.file), text.as_bytes())?;
                let run = words![
                    "java",
                    "-Xmx512m",
                    "-Xss64m",
                    "-XX:+UseSerialGC",
                    "-XX:-UsePerfData",
                    "-DONLINE_JUDGE=true",
                    "-cp",
                    ".",
                    names.main
                ];
                ([words!["javac", "-encoding", "UTF-8"], flags, words!["-d", folder.path(), source]].concat(), run)
            }
        };
        Ok(Program { compile, run, language: Some(language), folder: Some(folder) })
    }

    fn to_command(&self, words: &[OsString]) -> Command {
        let mut command = Command::new(words.first().cloned().unwrap_or_default());
        command.args(words.iter().skip(1));
        if let Some(folder) = &self.folder {
            // What a killed compiler leaves behind goes with the folder.
            command.env("TMPDIR", folder.path());
        }
        if self.language == Some(Language::Java) {
            // Class names outside ASCII need a UTF-8 locale.
            command.env("LC_ALL", "C.UTF-8");
        }
        command
    }

    /// Compiles, and gives the compiler's run if that failed.
    pub fn build(&mut self, runner: &Runner) -> Result<Option<Run>> {
        if self.compile.is_empty() {
            return Ok(None);
        }
        let run = runner.run(self.to_command(&self.compile), "", Limits::COMPILER)?;
        if self.language == Some(Language::Python) && Path::new(run.stdout.trim_end()).is_file() {
            self.run[0] = run.stdout.trim_end().into();
        }
        Ok(run.mishap.is_some().then_some(run))
    }

    pub fn run(&self, runner: &Runner, input: &str, limits: Limits) -> Result<Run> {
        let mut command = self.to_command(&self.run);
        if let Some(folder) = &self.folder {
            command.current_dir(folder.path());
        }
        runner.run(command, input, limits)
    }
}

/// The text of a file in UTF-8, in UTF-16 with a byte-order mark, or else in GBK.
pub fn decoded(bytes: &[u8]) -> Cow<'_, str> {
    let encoding = if str::from_utf8(bytes).is_ok() { encoding_rs::UTF_8 } else { encoding_rs::GBK };
    encoding.decode(bytes).0
}
