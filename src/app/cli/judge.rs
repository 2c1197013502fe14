//! The `judge` command, on one program or on a class.

use super::{
    Outcome,
    options::{OutputFormat, ProblemChoice, Rendering, print_as_json, threads, unless_reader_left},
    signals,
    terminal::{Progress, print, say},
};
use crate::app::judge::{
    problem::Problem,
    solution,
    submissions::{self, Row, Submissions, is_collection},
    trial::{Judgement, Trial},
    words::{class, outcome::Entry, text::text},
};
use crate::app::os;
use crate::app::render::shell::command_line;
use crate::app::runner::{program::Program, workshop::Workshop};
use crate::error::quoted;
use crate::exact::number::parse_fraction;
use crate::language::Language;
use crate::text::{tame::tame_name, units::counted};
use crate::{Error, Result};
use itertools::Itertools;
use std::{
    ffi::OsString,
    fs,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
    sync::OnceLock,
    time::Duration,
};

/// Run a solution on hard cases, and say where and why it is wrong
#[derive(clap::Args)]
#[command(
    override_usage = "phloor judge [OPTIONS] <PROBLEM> <SOURCE>...\n       phloor judge [OPTIONS] <PROBLEM> -- <COMMAND>...",
    after_help = "Examples:
  phloor judge p2252 sol.cpp
  phloor judge poj1067 Main.java --max-pile 1e18
  phloor judge p2252 sol.cpp --flags '-O2 -m32' --thorough
  phloor judge poj1067 class/ --format csv
  phloor judge hdu5973 -- ruby sol.rb

On Linux a source is compiled and run confined: it cannot touch your files, your processes or the network. A command after `--` runs as it is."
)]
pub struct JudgeCommand {
    #[command(flatten)]
    problem: ProblemChoice,
    /// Source files (.c, .cpp, .go, .java, .js, .pas, .py or .rs), or a folder or zip file that holds a submission or a class
    #[arg(value_name = "SOURCE", conflicts_with = "command")]
    sources: Vec<PathBuf>,
    /// In place of a source, any command that reads the input and prints the answers
    #[arg(last = true, conflicts_with = "flags")]
    command: Vec<OsString>,
    /// The CPU time for each run, or for each call of a function. A program that waits is stopped after three times that
    #[arg(
        long,
        value_name = "SECONDS",
        default_value = "2",
        allow_hyphen_values = true
    )]
    time_limit: String,
    /// Compiler flags, in place of the default ones (-O2 -DONLINE_JUDGE for C and C++). In a class of several languages, only C and C++ get them
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    flags: Option<String>,
    /// Run every hard case. If one input may hold many cases, also run every losing pair up to k = 1e6
    #[arg(long)]
    thorough: bool,
    /// How many runs go at once [default: one a core]
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    threads: Option<String>,
    /// Run sources unconfined, with all your rights. Systems that cannot confine a program need this
    #[arg(long)]
    trust: bool,
    #[command(flatten)]
    rendering: Rendering,
}

/// What each source is judged with.
struct Court<'a> {
    trial: Trial<'a>,
    flags: Option<Vec<String>>,
    workshop: Workshop,
    format: OutputFormat,
}

/// The error that ends a class in which the machine is to blame for missing verdicts. Exit status 1 must
/// mean that a student has failed, and after a full disk even that is in doubt.
fn machine_failure(entries: &[Entry]) -> Option<Error> {
    let fault = |entry: &Entry| match entry.result {
        Err(Error::Io { source, .. }) => Some(source.kind()),
        _ => None,
    };
    let faults = Vec::from_iter(entries.iter().filter_map(fault));
    let is_full =
        faults.contains(&ErrorKind::StorageFull) || faults.contains(&ErrorKind::QuotaExceeded);
    let accepted = entries.iter().filter(|entry| entry.is_accepted()).count();
    let nobody_failed = accepted + faults.len() == entries.len();
    (!faults.is_empty() && (nobody_failed || is_full)).then(|| Error::Io {
        context: format!("{} got no verdict", counted(faults.len(), "source")),
        source: io::Error::other("the causes are given above, and they lie with this machine"),
    })
}

/// The outcome of the command, once these verdicts have been printed.
fn outcome(printed: Result<()>, entries: &[Entry]) -> Result<Outcome> {
    let outcome = if entries.iter().all(Entry::is_accepted) {
        Outcome::Done
    } else {
        Outcome::FoundWrong
    };
    let outcome = unless_reader_left(printed, outcome)?;
    machine_failure(entries).map_or(Ok(outcome), Err)
}

impl JudgeCommand {
    pub fn run(self) -> Result<Outcome> {
        let problem = self.problem()?;
        let time_limit = self.time_limit()?;
        let flags = self.flags.as_deref().map(flags).transpose()?;
        let threads = threads(self.threads.as_deref())?;
        let is_class =
            self.sources.len() > 1 || self.sources.iter().any(|path| is_collection(path));
        // A mistyped name is refused before anything is judged, so that it does not pass for a student's failure.
        for path in &self.sources {
            let is_lone_source = !is_class && Language::of_program(path).is_some();
            if !is_lone_source && matches!(path.try_exists(), Ok(false)) {
                let name = tame_name(&path.to_string_lossy());
                return Err(Error::Input(format!(
                    "there is no file or folder named {name}"
                )));
            }
        }
        let confines = !self.trust && self.command.is_empty();
        if confines && let Err(why) = os::can_confine() {
            return Err(Error::Refused(format!(
                "a source cannot be confined here, since {why}. It would run with all your rights: pass --trust to allow that"
            )));
        }
        let court = Court {
            trial: Trial {
                problem: &problem,
                time_limit,
                thorough: self.thorough,
                threads,
                progress: &|_| {},
                cases: &OnceLock::new(),
            },
            flags,
            workshop: Workshop::new(confines, signals::defer_interrupt())?,
            format: self.rendering.format,
        };
        let result = if is_class {
            court.several(&self.sources)
        } else {
            court.one(self.sources.first(), &self.command)
        };
        court.clear_up();
        result
    }

    /// The problem, once it is clear that something to judge follows it.
    fn problem(&self) -> Result<Problem> {
        let first = &self.problem.problem;
        let found = self.problem.get();
        if found.is_err() && (Language::of_program(first).is_some() || is_collection(first)) {
            let mut names = Problem::built_in().into_iter().map(|problem| problem.name);
            return Err(Error::Input(format!(
                "the PROBLEM is missing, and it comes before the source {}: choose {}, or give a FILE.toml",
                quoted(&first.to_string_lossy()),
                names.join(", ")
            )));
        }
        if found.is_ok() && self.sources.is_empty() && self.command.is_empty() {
            return Err(Error::Input(
                "the SOURCE is missing: give a file, a folder or a zip file, or a command after `--`".into(),
            ));
        }
        found
    }

    fn time_limit(&self) -> Result<Duration> {
        let text = self.time_limit.trim_end_matches('s');
        let seconds = parse_fraction(text)
            .map_err(|error| Error::Input(format!("--time-limit: {error}; give seconds")))?;
        match seconds.to_f64() {
            seconds @ 0.000_999..=86_400.0 => {
                Ok(Duration::from_micros((seconds * 1e6).round() as u64))
            }
            _ => Err(Error::Input(format!(
                "--time-limit: {} is not a time: give seconds from 0.001 to 86400",
                quoted(&self.time_limit)
            ))),
        }
    }
}

/// Splits `--flags` into words.
fn flags(text: &str) -> Result<Vec<String>> {
    let unclosed = format!("--flags: {} has a quote that is not closed", quoted(text));
    let words = shlex::split(text).ok_or(Error::Input(unclosed))?;
    Ok(words.into_iter().map(with_home_folder).collect())
}

/// Spells out the `~` of `~/lib` or `-I~/lib`. A shell does not, inside the quotes of `--flags`.
fn with_home_folder(word: String) -> String {
    let Some(((option, path), home)) = word.split_once('~').zip(std::env::home_dir()) else {
        return word;
    };
    let starts_path = option.is_empty() || (option.starts_with('-') && !option.contains('/'));
    if starts_path && (path.starts_with('/') || word == "~") {
        format!("{option}{}{path}", home.display())
    } else {
        word
    }
}

impl Court<'_> {
    fn clear_up(&self) {
        self.workshop.keeper.clear_up();
    }

    fn entry<'a>(&'a self, name: &'a str, result: Result<&'a Judgement, &'a Error>) -> Entry<'a> {
        Entry {
            problem: self.trial.problem,
            name,
            result,
        }
    }

    /// Judges one source, or else a command.
    fn one(&self, source: Option<&PathBuf>, command: &[OsString]) -> Result<Outcome> {
        let Court {
            trial, workshop, ..
        } = self;
        let submission = source.map(|path| submissions::named(path, trial.problem, workshop));
        let (name, program) = match &submission {
            Some(it) => (
                it.name.clone(),
                Program::read(it, self.flags.clone(), workshop)?,
            ),
            None => (
                command_line(command),
                Program::command(command.into(), workshop),
            ),
        };
        if let words @ [_, ..] = program.compile_command() {
            say(format_args!("Compiling: {}", command_line(words)));
        }
        let work = || {
            let bar = Progress::new("judge");
            let progress = &|share| bar.set(share);
            solution::judge(&Trial { progress, ..*trial }, program)
        };
        let judgement = signals::unless_interrupted(work, || self.clear_up())?;
        let entries = [self.entry(&name, Ok(&judgement))];
        match self.format {
            OutputFormat::Table => outcome(print(text(&entries[0], &judgement)), &entries),
            OutputFormat::Json => outcome(print_as_json(entries[0].json()), &entries),
            OutputFormat::Csv => self.print_class(&entries),
        }
    }

    /// Judges a class. Its sources go in parallel, and one that gets no verdict stops no other.
    fn several(&self, paths: &[PathBuf]) -> Result<Outcome> {
        let find = || Submissions::find(paths, self.trial.problem, &self.workshop);
        let found = signals::unless_interrupted(find, || self.clear_up())?;
        for (name, why) in &found.skipped {
            say(format_args!("skipped, {why}: {}", tame_name(name)));
        }
        for name in found.helpers.iter().map(|name| tame_name(name)) {
            say(format_args!(
                "a helper with no row, since no program starts in it: {name}"
            ));
        }
        if os::stack_bytes() < os::STACK_BYTES {
            say(format_args!(
                "note: the hard limit here (`ulimit -Hs`) gives each program a stack of {} KiB, not the promised 256 MiB, so a deep recursion may crash",
                os::stack_bytes() / 1024
            ));
        }
        if found.rows.is_empty() {
            return Err(Error::Input(
                "there is no .c, .cpp, .go, .java, .js, .pas, .py or .rs file to judge".into(),
            ));
        }
        let print_reached = || {
            let entries = found
                .rows
                .iter()
                .map(|row| self.entry(&row.name, row.reached()));
            self.print_class(&Vec::from_iter(entries))
        };
        let wind_up = || {
            self.clear_up();
            if let Err(error) = print_reached() {
                say(format_args!("error: {error}"));
            }
        };
        signals::unless_interrupted(|| self.judge_all(&found.rows), wind_up)?;
        print_reached()
    }

    /// Gives each row its result as that is reached.
    fn judge_all(&self, rows: &[Row]) -> Result<()> {
        let language = |row: &Row| Language::of_program(Path::new(&row.name));
        let is_mixed = !rows.iter().filter_map(language).all_equal();
        let alone = Trial {
            threads: (self.trial.threads / rows.len()).max(1),
            ..self.trial
        };
        let bar = Progress::new("judge");
        let fill = |row: &Row| {
            let Ok(submission) = &row.submission else {
                return Ok(());
            };
            let takes_flags = !is_mixed || language(row).is_some_and(Language::is_c_family);
            let flags = self.flags.clone().filter(|_| takes_flags);
            let program = Program::read(submission, flags, &self.workshop);
            let result = program.and_then(|program| solution::judge(&alone, program));
            // Its runs may have been cut short, so this is no verdict.
            if signals::flow().is_break() {
                for file in result.iter().flat_map(Judgement::saved_files) {
                    let _ = fs::remove_file(file);
                }
                return Err(Error::Interrupted);
            }
            row.result.get_or_init(|| result);
            let done = rows.iter().filter(|row| row.result.get().is_some());
            bar.set(done.count() as f64 / rows.len() as f64);
            Ok(())
        };
        crate::threads::map(rows, self.trial.threads, fill).map(drop)
    }

    fn print_class(&self, entries: &[Entry]) -> Result<Outcome> {
        entries.iter().flat_map(Entry::remarks).for_each(say);
        let printed = match self.format {
            OutputFormat::Table => print(class::text(entries)),
            OutputFormat::Csv => print(class::csv(entries)),
            OutputFormat::Json => print_as_json(Vec::from_iter(entries.iter().map(Entry::json))),
        };
        if self.format != OutputFormat::Table {
            class::partial(entries).into_iter().for_each(say);
        }
        outcome(printed, entries)
    }
}
