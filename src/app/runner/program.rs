//! Builds a program that is to be judged, and runs it in a folder of its own.

use super::{
    copy::{Copy, SourceFile},
    installation::Installation,
    process::{Feed, Job, Limits, Run, scratch_error},
    source::{Submission, language_of, read_text},
    toolchains::{self, Build, Commands, Words},
    workshop::{Workshop, new_folder},
};
use crate::app::decode::decoded;
use crate::app::os::{self, Grants};
use crate::error::Result;
use crate::language::Language;
use itertools::Itertools;
use std::{
    ffi::OsString,
    fs, io,
    path::{Path, PathBuf},
    process::Command,
    sync::{Arc, OnceLock},
};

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

/// A source that is compiled and run, or a command of the user's own.
pub struct Program<'a> {
    workshop: &'a Workshop,
    commands: Commands,
    /// The copy of its source. A command has none.
    copy: Option<Copy<'a>>,
    /// Whether it runs in the current folder, which all its runs then share.
    pub runs_here: bool,
    installation: Arc<Installation>,
    /// The first line of its errors, or of its compiler's, which shows that confinement denied it something.
    /// Its changed copies share this.
    pub denial: Arc<OnceLock<String>>,
}

impl<'a> Program<'a> {
    /// Makes a program of a command, which needs no compiling.
    pub fn command(words: Vec<OsString>, workshop: &'a Workshop) -> Self {
        Program {
            workshop,
            commands: Commands {
                run: Words(words),
                ..Commands::default()
            },
            copy: None,
            runs_here: true,
            installation: Arc::default(),
            denial: Arc::default(),
        }
    }

    /// Makes a program of a submission, which is still to be built. `flags` replace the default ones.
    pub fn read(
        submission: &'a Submission,
        flags: Option<Vec<String>>,
        workshop: &'a Workshop,
    ) -> Result<Self> {
        let language = language_of(&submission.path)?;
        let source = SourceFile {
            submission,
            language,
            text: read_text(&submission.path)?,
            flags: flags.unwrap_or_else(|| default_flags(language)),
        };
        Program::copied(source, workshop)
    }

    fn copied(source: SourceFile<'a>, workshop: &'a Workshop) -> Result<Self> {
        let file_name = (toolchains::of(source.language).file_name)(&source);
        let copy = Copy::make(source, &file_name, new_folder(&workshop.folder)?)?;
        Ok(Program {
            workshop,
            commands: Build::commands(&copy, &[], workshop.confines_sources)?,
            installation: workshop.installation(copy.source.language)?,
            copy: Some(copy),
            runs_here: false,
            denial: Arc::default(),
        })
    }

    /// The same source with another text, which is still to be built.
    pub fn with_text(&self, text: String) -> Result<Self> {
        let source = self.source().expect("only a source is changed").clone();
        Ok(Program {
            denial: self.denial.clone(),
            ..Program::copied(SourceFile { text, ..source }, self.workshop)?
        })
    }

    pub fn source(&self) -> Option<&SourceFile<'a>> {
        Some(&self.copy.as_ref()?.source)
    }

    pub fn flags(&self) -> &[String] {
        self.source().map_or(&[], |source| &source.flags)
    }

    /// The command that compiles the program. It is empty if there is nothing to compile.
    pub fn compile_command(&self) -> &[OsString] {
        &self.commands.compile.0
    }

    /// The language of the program's source, or else of a source that its command names.
    pub fn language(&self) -> Option<Language> {
        let mut words = self.commands.run.0.iter();
        let named = words.find_map(|word| Language::of_program(Path::new(word)));
        self.source().map(|source| source.language).or(named)
    }

    pub fn is_confined(&self) -> bool {
        self.copy.is_some() && self.workshop.confines_sources
    }

    /// Notes any denial among the messages of the program or its compiler, and gives them with the
    /// names of the real files in place of the copy's.
    fn read_messages(&self, messages: &str) -> String {
        let Some(copy) = &self.copy else {
            return messages.into();
        };
        let messages = copy.with_real_names(messages);
        let withheld = &copy.source.submission.withheld;
        let is_denial = |line: &&str| {
            let says = |phrases: &[&str]| phrases.iter().any(|it| line.to_lowercase().contains(it));
            says(&DENIALS) || (withheld.iter().any(|name| line.contains(name)) && says(&ABSENCES))
        };
        if self.is_confined()
            && let Some(line) = messages.lines().find(is_denial)
        {
            let _ = self.denial.set(line.trim().chars().take(200).collect());
        }
        messages
    }

    /// Prepares a command with its environment. `scratch` is the folder that a source may write.
    fn to_command(&self, Words(words): &Words, scratch: &Path) -> Command {
        let language = self.source().map(|source| source.language);
        let is_first_tool = language.is_some_and(|it| words[0] == toolchains::of(it).tools[0]);
        let mut command = match &self.installation.executable {
            Some(real) if is_first_tool => Command::new(real),
            _ => Command::new(&words[0]),
        };
        command.args(&words[1..]);
        if self.is_confined() {
            let search_path = std::env::join_paths(self.installation.search_path.iter().unique());
            command
                .env_clear()
                .env("PATH", search_path.unwrap_or_default())
                .env("HOME", scratch)
                .env("LANG", "C.UTF-8")
                .envs(self.installation.variables.iter().cloned());
        }
        // Luogu sets it, and programs ask for it before they open a file of their author's.
        command.env("ONLINE_JUDGE", "1");
        if language.is_some() {
            // What a killed compiler leaves behind goes with the folder.
            command.env("TMPDIR", scratch);
        }
        if language == Some(Language::Java) {
            // Class names outside ASCII need a UTF-8 locale.
            command.env("LC_ALL", "C.UTF-8");
        }
        command
    }

    /// Compiles the source, with its helpers if it does not compile alone. Gives the compiler's run if that fails.
    pub fn compile(&self) -> Result<Option<Run>> {
        let Some(copy) = &self.copy else {
            return Ok(None);
        };
        let folder = copy.folder.path();
        let mut job = self.workshop.job();
        job.grants = self.is_confined().then(|| Grants {
            readable: [&self.installation.readable[..], &named_by(self.flags())].concat(),
            writable: Vec::from_iter(self.installation.compiler_cache.clone()),
            scratch: folder.into(),
            scratch_bytes: job.limits.scratch,
        });
        let attempt = |commands: &Commands| {
            let mut command = self.to_command(&commands.compile, folder);
            if let Some(folder) = &commands.compiles_in {
                command.current_dir(folder);
            }
            job.run(command)
        };
        let mut run = attempt(&self.commands)?;
        if run.run_failure.is_some() && !copy.linked.is_empty() {
            run = attempt(&Build::commands(copy, &copy.linked, self.is_confined())?)?;
        }
        if run.run_failure.is_some() {
            run.output = self.read_messages(&decoded(&run.output)).into_bytes();
            run.stderr = self.read_messages(&run.stderr);
            return Ok(Some(run));
        }
        let binary = toolchains::binary_in(folder);
        if binary.is_file() && !os::make_executable(&binary).map_err(scratch_error())? {
            let why = format!(
                "{} is mounted `noexec`, so no compiled program can run from it; set TMPDIR to another folder",
                std::env::temp_dir().display()
            );
            return Err(scratch_error()(io::Error::other(why)));
        }
        Ok(None)
    }

    /// Compiles, and gives the compiler's run only if the source is at fault, and not the disk or the tools.
    pub fn build(&self) -> Result<Option<Run>> {
        let Some(failed) = self.compile()? else {
            return Ok(None);
        };
        let errors = failed.stderr.to_lowercase();
        if errors.contains("no space left on device") {
            return Err(scratch_error()(io::ErrorKind::StorageFull.into()));
        }
        self.check_tools()?;
        Ok(Some(failed))
    }

    /// Fails unless a program that does nothing can be compiled and run in this language.
    pub fn check_tools(&self) -> Result<()> {
        let Some(&SourceFile { language, .. }) = self.source() else {
            return Ok(());
        };
        let source = SourceFile {
            submission: &Submission {
                name: "a program that does nothing".into(),
                ..Submission::default()
            },
            language,
            text: toolchains::of(language).trivial.into(),
            flags: default_flags(language),
        };
        let trivial = Program::copied(source, self.workshop)?;
        let run_it = || trivial.run(Feed::Whole(""), Limits::COMPILER, &Files::default());
        let (words, run) = match trivial.compile()? {
            Some(run) => (&trivial.commands.compile, run),
            None => (&trivial.commands.run, run_it()?),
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
    pub fn choose_folder(&mut self, input: &str, limits: Limits, files: &Files) -> Result<()> {
        if !self.runs_here || (files.input.is_none() && files.output.is_none()) {
            return Ok(());
        }
        let mut words = self.commands.run.0.clone();
        for (place, word) in words.iter_mut().enumerate() {
            let path = Path::new(word);
            let is_looked_up = place == 0 && path.components().count() == 1;
            if path.is_file() && !is_looked_up {
                *word = std::path::absolute(path).unwrap_or(path.into()).into();
            }
        }
        let mut moved = Program::command(words, self.workshop);
        moved.runs_here = false;
        let may_stay = files.are_optional && files.output.is_some();
        if !may_stay || moved.run(Feed::Whole(input), limits, files)?.used_file {
            *self = moved;
        }
        Ok(())
    }

    /// Runs the program once, in a new folder unless it runs in the current one.
    pub fn run(&self, feed: Feed, limits: Limits, files: &Files) -> Result<Run> {
        let mut job = Job {
            feed,
            limits,
            ..self.workshop.job()
        };
        if self.runs_here {
            return job.run(self.to_command(&self.commands.run, Path::new(".")));
        }
        let folder = new_folder(&self.workshop.folder)?;
        let mut command = self.to_command(&self.commands.run, folder.path());
        command.current_dir(&folder);
        let (Feed::Whole(input) | Feed::Endless(input)) = feed;
        let confined = self.copy.as_ref().filter(|_| self.is_confined());
        job.grants = confined.map(|copy| Grants {
            readable: [
                &self.installation.readable[..],
                &[copy.folder.path().into()],
            ]
            .concat(),
            writable: Vec::new(),
            scratch: folder.path().into(),
            // The input is in the folder too, as standard input and perhaps as a file.
            scratch_bytes: limits.scratch + 2 * input.len() as u64,
        });
        if let Some(name) = &files.input {
            fs::write(folder.path().join(name), input).map_err(scratch_error())?;
            if !files.are_optional {
                job.feed = Feed::Whole("");
            }
        }
        job.output_file = files.output.as_ref().map(|name| folder.path().join(name));
        let mut run = job.run(command)?;
        run.stderr = self.read_messages(&run.stderr);
        if files.output.is_some() && !files.are_optional && !run.used_file {
            run.output.clear();
        }
        Ok(run)
    }
}

fn default_flags(language: Language) -> Vec<String> {
    let flags = toolchains::of(language).default_flags;
    flags.iter().map(ToString::to_string).collect()
}

/// The files and folders that the user's own flags name, as in `-I DIR`, `-IDIR` and `--extern a=FILE`.
fn named_by(flags: &[String]) -> Vec<PathBuf> {
    let path_in = |flag: &String| -> Option<PathBuf> {
        let attached = ["-I", "-L", "-Fu", "-Fi", "-isystem", "-iquote", "@"]
            .iter()
            .find_map(|option| flag.strip_prefix(option));
        let word = attached.or(Some(flag.as_str()).filter(|flag| !flag.starts_with('-')))?;
        Path::new(word.rsplit('=').next()?).canonicalize().ok()
    };
    flags.iter().filter_map(path_in).collect()
}
