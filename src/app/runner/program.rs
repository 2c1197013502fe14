//! A program to be judged: building it, and running it in a folder of its own.

use super::{
    process::{Feed, Limits, OUTPUT_BYTES, Run, Runner, read_back, scratch_error},
    source::SourceFile,
    toolchain::{self, Commands},
};
use crate::error::{Error, Result};
use crate::language::Language;
use crate::model::{dialect::Dialect, platform::Platform};
use std::{
    ffi::OsString,
    fs::{self, File},
    io,
    path::Path,
    process::Command,
};
use tempfile::TempDir;

/// The files that a program may read and write, in its folder.
#[derive(Clone, Debug, Default)]
pub struct Files {
    pub input: Option<String>,
    pub output: Option<String>,
    /// Whether standard input and output serve too, where a file is named.
    pub are_optional: bool,
}

pub struct Program {
    commands: Commands,
    pub source: Option<SourceFile>,
    /// The compiler's flags, unless they are the default ones.
    flags: Option<Vec<String>>,
    /// Holds what is compiled, and the folder of each run.
    folder: TempDir,
    /// Whether it runs in the current folder, which all its runs then share.
    pub runs_here: bool,
}

/// A run of a solution.
pub struct Reply {
    /// Its `stdout` is the answers, wherever they were written.
    pub run: Run,
    pub used_file: bool,
}

pub fn new_folder(parent: &Path) -> Result<TempDir> {
    tempfile::Builder::new()
        .prefix("phloor-")
        .tempdir_in(parent)
        .map_err(scratch_error())
}

impl Program {
    /// A command that needs no compiling.
    pub fn command(words: Vec<OsString>, parent: &Path) -> Result<Program> {
        Ok(Program {
            commands: Commands {
                compile: Vec::new(),
                run: words,
            },
            source: None,
            flags: None,
            folder: new_folder(parent)?,
            runs_here: true,
        })
    }

    /// `flags` replace the default ones. Its own folder is made in `parent`.
    pub fn source(
        source: SourceFile,
        flags: Option<Vec<String>>,
        parent: &Path,
    ) -> Result<Program> {
        let folder = new_folder(parent)?;
        let commands = toolchain::commands(&source, flags.clone(), folder.path())?;
        Ok(Program {
            commands,
            source: Some(source),
            flags,
            folder,
            runs_here: false,
        })
    }

    /// The same program with another text, which is still to be built.
    pub fn with_text(&self, text: String) -> Result<Program> {
        let source = self
            .source
            .as_ref()
            .ok_or_else(|| Error::Input("a command has no source to change".into()))?;
        Program::source(source.edited(text), self.flags.clone(), self.folder())
    }

    /// The same, built. `None` for a command, and if it does not compile.
    pub fn edited(&self, runner: &Runner, text: String) -> Result<Option<Program>> {
        if self.source.is_none() {
            return Ok(None);
        }
        let mut edited = self.with_text(text)?;
        Ok(edited.compile(runner)?.is_none().then_some(edited))
    }

    pub fn flags(&self) -> &[String] {
        self.flags.as_deref().unwrap_or_default()
    }

    /// The platform that C and C++ are compiled for, and whether the flags let the compiler fuse.
    pub fn dialect(&self) -> Dialect {
        let has = |start: &str| self.flags().iter().any(|flag| flag.starts_with(start));
        let platform = match (std::env::consts::ARCH, std::env::consts::OS) {
            _ if has("-m32") => Platform::I386,
            ("aarch64", "macos") => Platform::AppleArm64,
            ("aarch64", _) => Platform::Aarch64,
            (_, "windows") => Platform::Mingw64,
            _ => Platform::X86_64,
        };
        let has_instruction = platform.abi().fuses
            || has("-mfma")
            || (has("-march=") && !self.flags().contains(&"-march=x86-64".into()));
        let is_c_family = self
            .source
            .as_ref()
            .is_some_and(|source| source.language.is_c_family());
        Dialect::default()
            .platform(platform)
            .fuse(is_c_family && has_instruction && !has("-ffp-contract=off"))
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Empty if there is nothing to compile.
    pub fn compile_command(&self) -> &[OsString] {
        &self.commands.compile
    }

    /// That of its source, or else of a source that its command names.
    pub fn language(&self) -> Option<Language> {
        let named = || {
            self.commands
                .run
                .iter()
                .find_map(|word| Language::of_program(Path::new(word)))
        };
        self.source
            .as_ref()
            .map(|source| source.language)
            .or_else(named)
    }

    fn to_command(&self, words: &[OsString]) -> Command {
        let mut command = Command::new(words.first().cloned().unwrap_or_default());
        command.args(words.iter().skip(1));
        // Luogu sets it, and programs ask for it before they open a file of their author's.
        command.env("ONLINE_JUDGE", "1");
        if let Some(source) = &self.source {
            // What a killed compiler leaves behind goes with the folder.
            command.env("TMPDIR", self.folder());
            if source.language == Language::Java {
                // Class names outside ASCII need a UTF-8 locale.
                command.env("LC_ALL", "C.UTF-8");
            }
        }
        command
    }

    fn compile(&mut self, runner: &Runner) -> Result<Option<Run>> {
        let Some(language) = self.source.as_ref().map(|source| source.language) else {
            return Ok(None);
        };
        let mut command = self.to_command(&self.commands.compile);
        // The others work on a copy, and some leave a crash report wherever they run.
        if !language.is_c_family() && language != Language::Rust {
            command.current_dir(self.folder());
        }
        let run = runner.run(command, Feed::Whole(""), Limits::COMPILER, None)?;
        let printed = String::from_utf8_lossy(&run.stdout);
        if language == Language::Python && Path::new(printed.trim_end()).is_file() {
            self.commands.run[0] = printed.trim_end().into();
        }
        Ok(run.run_failure.is_some().then_some(run))
    }

    /// Compiles, and gives the compiler's run if the source is at fault.
    pub fn build(&mut self, runner: &Runner) -> Result<Option<Run>> {
        let Some(failed) = self.compile(runner)? else {
            return Ok(None);
        };
        if failed
            .stderr
            .to_lowercase()
            .contains("no space left on device")
        {
            return Err(scratch_error()(io::ErrorKind::StorageFull.into()));
        }
        self.check_tools(runner)?;
        Ok(Some(failed))
    }

    /// Fails unless a program that does nothing can be compiled and run in this language.
    pub fn check_tools(&self, runner: &Runner) -> Result<()> {
        let Some(source) = &self.source else {
            return Ok(());
        };
        let mut trivial =
            Program::source(SourceFile::trivial(source.language), None, self.folder())?;
        let (words, run) = match trivial.compile(runner)? {
            Some(run) => (&trivial.commands.compile, run),
            None => (
                &trivial.commands.run,
                trivial
                    .run(runner, Feed::Whole(""), Limits::COMPILER, &Files::default())?
                    .run,
            ),
        };
        if run.run_failure.is_none() {
            return Ok(());
        }
        let said = run.stderr + &String::from_utf8_lossy(&run.stdout);
        let lines: Vec<&str> = said
            .lines()
            .map(|line| line.trim_matches([' ', '#']))
            .filter(|line| !line.is_empty())
            .take(2)
            .collect();
        Err(Error::Io {
            context: format!(
                "`{}` fails here even for a program that does nothing",
                words[0].to_string_lossy()
            ),
            source: io::Error::other(if lines.is_empty() {
                "it gave no reason".into()
            } else {
                lines.join("; ")
            }),
        })
    }

    /// A command stays in the current folder unless it needs the files. Where they are optional, a
    /// run on `input` shows whether it does.
    pub fn choose_folder(
        &mut self,
        runner: &Runner,
        input: &str,
        limits: Limits,
        files: &Files,
    ) -> Result<()> {
        if self.source.is_some() || (files.input.is_none() && files.output.is_none()) {
            return Ok(());
        }
        let given = self.commands.run.clone();
        for (place, word) in self.commands.run.iter_mut().enumerate() {
            let path = Path::new(word);
            let is_looked_up = place == 0 && path.components().count() == 1;
            if let Some(absolute) = std::path::absolute(path)
                .ok()
                .filter(|path| path.is_file() && !is_looked_up)
            {
                *word = absolute.into();
            }
        }
        self.runs_here = false;
        if files.are_optional
            && files.output.is_some()
            && !self
                .run(runner, Feed::Whole(input), limits, files)?
                .used_file
        {
            self.commands.run = given;
            self.runs_here = true;
        }
        Ok(())
    }

    pub fn run(
        &self,
        runner: &Runner,
        mut feed: Feed,
        limits: Limits,
        files: &Files,
    ) -> Result<Reply> {
        let mut command = self.to_command(&self.commands.run);
        if self.runs_here {
            return Ok(Reply {
                run: runner.run(command, feed, limits, None)?,
                used_file: false,
            });
        }
        let folder = tempfile::tempdir_in(self.folder()).map_err(scratch_error())?;
        command.current_dir(folder.path());
        if let (Some(name), Feed::Whole(text) | Feed::Endless(text)) = (&files.input, feed) {
            fs::write(folder.path().join(name), text).map_err(scratch_error())?;
            if !files.are_optional {
                feed = Feed::Whole("");
            }
        }
        let output = files.output.as_ref().map(|name| folder.path().join(name));
        let mut run = runner.run(command, feed, limits, output.as_deref())?;
        let written = output
            .as_ref()
            .filter(|path| path.is_file())
            .and_then(|path| File::open(path).ok());
        match &written {
            Some(file) => run.stdout = read_back(file, OUTPUT_BYTES).map_err(scratch_error())?,
            None if output.is_some() && !files.are_optional => run.stdout.clear(),
            None => {}
        }
        Ok(Reply {
            run,
            used_file: written.is_some(),
        })
    }
}
