//! Builds a program that is to be judged, and runs it in a folder of its own.

use super::{
    copy::Copy,
    installation::Installation,
    process::{Feed, Limits, OUTPUT_BYTES, Run, Runner, read_back, scratch_error},
    source::{SourceFile, Submission},
    toolchains::{self, Build, Commands, Words},
    workshop::Workshop,
};
use crate::app::decode::decoded;
use crate::app::os::{self, Grants};
use crate::error::{Error, Result};
use crate::language::Language;
use std::{
    ffi::OsString,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    process::Command,
    sync::{Arc, OnceLock},
};
use tempfile::TempDir;

/// How compilers and runtimes say, in lower case, that the system refused them something.
const DENIALS: [&str; 6] = [
    "permission denied",
    "operation not permitted",
    "eacces",
    "eperm",
    "accessdenied",
    "access denied",
];

/// How they say that a file or a module is not there.
const ABSENCES: [&str; 5] = [
    "no such file",
    "no module named",
    "cannot find module",
    "file not found",
    "can't find unit",
];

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
    /// The commands that compile its helpers too. They are tried if the main source does not compile alone.
    linking: Option<Commands>,
    copy: Copy,
    pub source: Option<SourceFile>,
    /// The compiler's flags, unless they are the default ones.
    flags: Option<Vec<String>>,
    /// The folder that holds the copy and what is compiled. Each run has a folder of its own.
    folder: TempDir,
    /// Whether it runs in the current folder, which all its runs then share.
    pub runs_here: bool,
    workshop: Arc<Workshop>,
    /// Where its toolchain is, which is known once it has been compiled.
    installation: Arc<Installation>,
    /// The first message which shows that confinement denied it something. Its changed copies share this.
    denial: Arc<OnceLock<String>>,
}

/// One run of a solution, with the answers that it gave.
pub struct Reply {
    /// Its `stdout` is the answers, wherever they were written.
    pub run: Run,
    pub used_file: bool,
}

impl Program {
    /// Makes a program of a command, which needs no compiling.
    pub fn command(words: Vec<OsString>, workshop: &Arc<Workshop>) -> Result<Program> {
        Ok(Program {
            commands: Commands {
                run: Words(words),
                ..Commands::default()
            },
            linking: None,
            copy: Copy::default(),
            source: None,
            flags: None,
            folder: workshop.new_folder()?,
            runs_here: true,
            workshop: workshop.clone(),
            installation: Arc::default(),
            denial: Arc::default(),
        })
    }

    /// Makes a program of a source, which is still to be built. `flags` replace the default ones.
    pub fn source(
        source: SourceFile,
        flags: Option<Vec<String>>,
        workshop: &Arc<Workshop>,
    ) -> Result<Program> {
        let empty = Program::command(Vec::new(), workshop)?;
        let toolchain = toolchains::of(source.language)?;
        let defaults = toolchain.default_flags.iter().map(ToString::to_string);
        let used_flags = flags.clone().unwrap_or_else(|| defaults.collect());
        let copy = Copy::make(&source, &(toolchain.file_name)(&source), empty.folder())?;
        let commands = |linked: &[PathBuf]| {
            (toolchain.commands)(&Build {
                source: &source,
                copy: &copy,
                linked,
                flags: &used_flags,
                folder: empty.folder(),
                is_confined: workshop.confines_sources,
            })
        };
        let linking = (!copy.linked.is_empty()).then(|| commands(&copy.linked));
        Ok(Program {
            commands: commands(&[])?,
            linking: linking.transpose()?,
            copy,
            source: Some(source),
            flags,
            runs_here: false,
            ..empty
        })
    }

    /// The same program with another text, which is still to be built.
    pub fn with_text(&self, text: String) -> Result<Program> {
        let source = self
            .source
            .as_ref()
            .ok_or_else(|| Error::Input("a command has no source to change".into()))?;
        let edited = SourceFile {
            text,
            language: source.language,
            submission: source.submission.clone(),
        };
        Ok(Program {
            denial: self.denial.clone(),
            ..Program::source(edited, self.flags.clone(), &self.workshop)?
        })
    }

    /// Builds the same program with another text. Gives `None` for a command, and if the text does not compile.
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

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// The command that compiles the program. It is empty if there is nothing to compile.
    pub fn compile_command(&self) -> &[OsString] {
        &self.commands.compile.0
    }

    /// The language of the program's source, or else of a source that its command names.
    pub fn language(&self) -> Option<Language> {
        let named = || {
            self.commands
                .run
                .0
                .iter()
                .find_map(|word| Language::of_program(Path::new(word)))
        };
        self.source
            .as_ref()
            .map(|source| source.language)
            .or_else(named)
    }

    pub fn is_confined(&self) -> bool {
        self.source.is_some() && self.workshop.confines_sources
    }

    /// A line of the program's errors, or of its compiler's, which shows that confinement denied it something.
    pub fn denial(&self) -> Option<&str> {
        self.denial.get().map(String::as_str)
    }

    /// Notes any denial among the messages of the program or its compiler, and gives them with the
    /// names of the real files in place of the copy's.
    fn read_messages(&self, messages: &str) -> String {
        let Some(SourceFile { submission, .. }) = &self.source else {
            return messages.into();
        };
        let messages = self
            .copy
            .with_real_names(messages, &submission.name, self.folder());
        let is_denial = |line: &&str| {
            let says = |phrases: &[&str]| phrases.iter().any(|it| line.to_lowercase().contains(it));
            let names_withheld = submission.withheld.iter().any(|name| line.contains(name));
            says(&DENIALS) || (names_withheld && says(&ABSENCES))
        };
        if let Some(line) = messages
            .lines()
            .find(is_denial)
            .filter(|_| self.is_confined())
        {
            self.denial
                .get_or_init(|| line.trim().chars().take(200).collect());
        }
        messages
    }

    /// Prepares a command with its environment. `scratch` is the folder that it may write.
    fn to_command(&self, words: &Words, scratch: &Path) -> Command {
        let name = words.0.first().cloned().unwrap_or_default();
        let toolchain = self
            .source
            .as_ref()
            .and_then(|source| toolchains::of(source.language).ok());
        let is_first_tool = toolchain.is_some_and(|toolchain| name == toolchain.tools[0]);
        let real = self
            .installation
            .executable
            .as_ref()
            .filter(|_| is_first_tool);
        let mut command = Command::new(real.map_or(name, OsString::from));
        command.args(words.0.iter().skip(1));
        if self.is_confined() {
            let search_path = std::env::join_paths(&self.installation.search_path);
            command
                .env_clear()
                .env("PATH", search_path.unwrap_or_default())
                .env("HOME", scratch)
                .env("LANG", "C.UTF-8")
                .envs(self.installation.variables.iter().cloned());
        }
        // Luogu sets it, and programs ask for it before they open a file of their author's.
        command.env("ONLINE_JUDGE", "1");
        if let Some(source) = &self.source {
            // What a killed compiler leaves behind goes with the folder.
            command.env("TMPDIR", scratch);
            if source.language == Language::Java {
                // Class names outside ASCII need a UTF-8 locale.
                command.env("LC_ALL", "C.UTF-8");
            }
        }
        command
    }

    /// Lets the program read its toolchain and these files, and write one folder. Gives `None` if it is not confined.
    fn grants(&self, files: Vec<PathBuf>, scratch: &Path, scratch_bytes: u64) -> Option<Grants> {
        self.is_confined().then(|| Grants {
            readable: [self.installation.readable.clone(), files].concat(),
            writable: Vec::new(),
            scratch: scratch.into(),
            scratch_bytes,
        })
    }

    fn compile(&mut self, runner: &Runner) -> Result<Option<Run>> {
        let Some(source) = &self.source else {
            return Ok(None);
        };
        self.installation = self.workshop.installation(source.language, runner)?;
        let limits = Limits::COMPILER;
        let mut grants = self.grants(named_by_flags(self.flags()), self.folder(), limits.scratch);
        if let Some(grants) = &mut grants {
            grants
                .writable
                .extend(self.installation.compiler_cache.clone());
        }
        let attempt = |commands: &Commands| {
            let mut command = self.to_command(&commands.compile, self.folder());
            if let Some(folder) = &commands.compiles_in {
                command.current_dir(folder);
            }
            runner.run(command, Feed::Whole(""), limits, None, grants.as_ref())
        };
        let mut run = attempt(&self.commands)?;
        if let Some(linking) = self.linking.as_ref().filter(|_| run.run_failure.is_some()) {
            run = attempt(linking)?;
        }
        if run.run_failure.is_some() {
            run.stdout = self.read_messages(&decoded(&run.stdout)).into_bytes();
            run.stderr = self.read_messages(&run.stderr);
            return Ok(Some(run));
        }
        let binary = toolchains::binary_in(self.folder());
        if binary.is_file() && !os::make_executable(&binary).map_err(scratch_error())? {
            let why = format!(
                "{} is mounted `noexec`, so no compiled program can run from it; set TMPDIR to another folder",
                std::env::temp_dir().display()
            );
            return Err(scratch_error()(io::Error::other(why)));
        }
        Ok(None)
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
        let text = toolchains::of(source.language)?.trivial;
        let source = SourceFile {
            language: source.language,
            text: text.into(),
            submission: Arc::new(Submission {
                name: "a program that does nothing".into(),
                ..Submission::default()
            }),
        };
        let mut trivial = Program::source(source, None, &self.workshop)?;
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
        let advice = if self.is_confined() {
            ". It ran confined; if it works by hand, --trust runs programs unconfined"
        } else {
            ""
        };
        Err(run.broken_tool(&words.0[0], advice))
    }

    /// Decides where a command runs: in the current folder, unless it needs the problem's files. Where they are optional, a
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
        for (place, word) in self.commands.run.0.iter_mut().enumerate() {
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
        if self.runs_here {
            let command = self.to_command(&self.commands.run, self.folder());
            return Ok(Reply {
                run: runner.run(command, feed, limits, None, None)?,
                used_file: false,
            });
        }
        let folder = self.workshop.new_folder()?;
        let mut command = self.to_command(&self.commands.run, folder.path());
        command.current_dir(folder.path());
        // The input is in the folder too, as standard input and perhaps as a file.
        let (Feed::Whole(input) | Feed::Endless(input)) = feed;
        let room = limits.scratch + 2 * input.len() as u64;
        let grants = self.grants(vec![self.folder().into()], folder.path(), room);
        if let Some(name) = &files.input {
            fs::write(folder.path().join(name), input).map_err(scratch_error())?;
            if !files.are_optional {
                feed = Feed::Whole("");
            }
        }
        let output = files.output.as_ref().map(|name| folder.path().join(name));
        let mut run = runner.run(command, feed, limits, output.as_deref(), grants.as_ref())?;
        run.stderr = self.read_messages(&run.stderr);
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

/// The files and folders that the user's own flags name, as in `-I DIR`, `-IDIR` and `--extern a=FILE`.
fn named_by_flags(flags: &[String]) -> Vec<PathBuf> {
    let path_in = |flag: &String| -> Option<PathBuf> {
        let attached = ["-I", "-L", "-Fu", "-Fi", "-isystem", "-iquote", "@"]
            .iter()
            .find_map(|option| flag.strip_prefix(option));
        let word = attached.or(Some(flag.as_str()).filter(|flag| !flag.starts_with('-')))?;
        Path::new(word.rsplit('=').next()?).canonicalize().ok()
    };
    flags.iter().filter_map(path_in).collect()
}
