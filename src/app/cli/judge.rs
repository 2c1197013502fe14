use super::{
    Outcome,
    options::{OutputFormat, ProblemChoice, Rendering, print_as_json, threads, unless_reader_left},
    signals,
    terminal::{Progress, print, say},
};
use crate::app::judge::{
    problem::Problem,
    submissions::{self, Submissions, is_collection},
    trial::Trial,
    words::class::{self, Entry},
};
use crate::app::os;
use crate::app::render::shell::command_line;
use crate::app::runner::{program::Program, source::Submission, workshop::Workshop};
use crate::error::quoted;
use crate::exact::number::parse_fraction;
use crate::language::Language;
use crate::text::{tame::tame_name, units::counted};
use crate::{Error, Result};
use std::{
    ffi::OsString,
    fs, io,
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
}

/// One row of a class. Its entry is filled in once its verdict is reached.
struct Slot {
    name: String,
    submission: Result<Submission>,
    entry: OnceLock<Entry>,
}

fn outcome(all_accepted: bool) -> Outcome {
    if all_accepted {
        Outcome::Done
    } else {
        Outcome::FoundWrong
    }
}

/// The error that ends a class in which the machine is to blame for missing verdicts. Exit status 1 must
/// mean that a student has failed, and after a full disk even that is in doubt.
fn machine_failure(entries: &[&Entry]) -> Option<Error> {
    let faults = Vec::from_iter(entries.iter().filter_map(|entry| entry.machine_fault()));
    let is_full = |kind: &io::ErrorKind| {
        matches!(
            kind,
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded
        )
    };
    let accepted = entries.iter().filter(|entry| entry.is_accepted()).count();
    let nobody_failed = accepted + faults.len() == entries.len();
    (!faults.is_empty() && (nobody_failed || faults.iter().any(is_full))).then(|| Error::Io {
        context: format!("{} got no verdict", counted(faults.len(), "source")),
        source: io::Error::other("the causes are given above, and they lie with this machine"),
    })
}

impl JudgeCommand {
    pub fn run(self) -> Result<Outcome> {
        let problem = self.problem()?;
        let time_limit = self.time_limit()?;
        let flags = self.flags()?;
        let threads = threads(self.threads.as_deref())?;
        let is_class =
            self.sources.len() > 1 || self.sources.iter().any(|path| is_collection(path));
        if is_class
            || self
                .sources
                .iter()
                .any(|path| Language::of_program(path).is_none())
        {
            self.check_names()?;
        }
        let confines = !self.trust && self.command.is_empty();
        if confines && let Err(why) = os::can_confine() {
            return Err(Error::Refused(format!(
                "a source cannot be confined here, since {why}. It would run with all your rights: pass --trust to allow that"
            )));
        }
        let workshop = Workshop::new(confines, signals::defer_interrupt())?;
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
            workshop,
        };
        let result = if is_class {
            self.several(&court)
        } else {
            self.one(&court)
        };
        court.workshop.keeper.clear_up();
        result
    }

    /// The problem, once it is clear that something to judge follows it.
    fn problem(&self) -> Result<Problem> {
        let first = &self.problem.problem;
        let found = self.problem.get();
        if found.is_err() && (Language::of_program(first).is_some() || is_collection(first)) {
            let names = Problem::built_in().into_iter().map(|problem| problem.name);
            return Err(Error::Input(format!(
                "the PROBLEM is missing, and it comes before the source {}: choose {}, or give a FILE.toml",
                quoted(&first.to_string_lossy()),
                Vec::from_iter(names).join(", ")
            )));
        }
        if found.is_ok() && self.sources.is_empty() && self.command.is_empty() {
            return Err(Error::Input(
                "the SOURCE is missing: give a file, a folder or a zip file, or a command after `--`".into(),
            ));
        }
        found
    }

    /// Refuses a mistyped name before anything is judged, so that it does not pass for a student's failure.
    fn check_names(&self) -> Result<()> {
        match self
            .sources
            .iter()
            .find(|path| matches!(path.try_exists(), Ok(false)))
        {
            Some(path) => Err(Error::Input(format!(
                "there is no file or folder named {}",
                tame_name(&path.to_string_lossy())
            ))),
            None => Ok(()),
        }
    }

    fn one(&self, court: &Court) -> Result<Outcome> {
        let named = |path: &PathBuf| submissions::named(path, court.trial.problem, &court.workshop);
        let submission = self.sources.first().map(named);
        let (name, program) = match &submission {
            Some(it) => (
                it.name.clone(),
                Program::read(it, court.flags.clone(), &court.workshop)?,
            ),
            None => (
                command_line(&self.command),
                Program::command(self.command.clone(), &court.workshop),
            ),
        };
        if !program.compile_command().is_empty() {
            say(format_args!(
                "Compiling: {}",
                command_line(program.compile_command())
            ));
        }
        let work = || {
            let bar = Progress::new("judge");
            let trial = Trial {
                progress: &|share| bar.set(share),
                ..court.trial
            };
            Entry::judge(&trial, program, &name)
        };
        let entry = signals::unless_interrupted(work, || court.workshop.keeper.clear_up())?;
        let printed = match self.rendering.format {
            OutputFormat::Table => print(entry.text()),
            OutputFormat::Csv => {
                entry.remarks().into_iter().for_each(say);
                print(class::csv(&[&entry]))
            }
            OutputFormat::Json => print_as_json(&entry),
        };
        unless_reader_left(printed, outcome(entry.is_accepted()))
    }

    /// Judges a class. Its sources go in parallel, and one that gets no verdict stops no other.
    fn several(&self, court: &Court) -> Result<Outcome> {
        let find = || Submissions::find(&self.sources, court.trial.problem, &court.workshop);
        let Submissions {
            rows,
            helpers,
            skipped,
        } = signals::unless_interrupted(find, || court.workshop.keeper.clear_up())?;
        for (name, why) in &skipped {
            say(format_args!("skipped, {why}: {}", tame_name(name)));
        }
        for name in &helpers {
            say(format_args!(
                "a helper with no row, since no program starts in it: {}",
                tame_name(name)
            ));
        }
        if os::stack_bytes() < os::STACK_BYTES {
            say(format_args!(
                "note: the hard limit here (`ulimit -Hs`) gives each program a stack of {} KiB, not the promised 256 MiB, so a deep recursion may crash",
                os::stack_bytes() / 1024
            ));
        }
        if rows.is_empty() {
            return Err(Error::Input(
                "there is no .c, .cpp, .go, .java, .js, .pas, .py or .rs file to judge".into(),
            ));
        }
        let slots: Vec<Slot> = rows
            .into_iter()
            .map(|(name, submission)| Slot {
                name,
                submission,
                entry: OnceLock::new(),
            })
            .collect();
        let print_reached = || {
            let entries: Vec<&Entry> = slots
                .iter()
                .map(|slot| slot.entry.get_or_init(|| Entry::interrupted(&slot.name)))
                .collect();
            self.print_class(&entries)
        };
        let wind_up = || {
            court.workshop.keeper.clear_up();
            if let Err(error) = print_reached() {
                say(format_args!("error: {error}"));
            }
        };
        signals::unless_interrupted(|| court.judge_all(&slots), wind_up)?;
        print_reached()
    }

    fn print_class(&self, entries: &[&Entry]) -> Result<Outcome> {
        entries
            .iter()
            .flat_map(|entry| entry.remarks())
            .for_each(say);
        let printed = match self.rendering.format {
            OutputFormat::Table => print(class::text(entries)),
            OutputFormat::Csv => print(class::csv(entries)),
            OutputFormat::Json => print_as_json(entries),
        };
        if self.rendering.format != OutputFormat::Table {
            class::partial(entries).into_iter().for_each(say);
        }
        let outcome = outcome(entries.iter().all(|entry| entry.is_accepted()));
        let outcome = unless_reader_left(printed, outcome)?;
        machine_failure(entries).map_or(Ok(outcome), Err)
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

    fn flags(&self) -> Result<Option<Vec<String>>> {
        let Some(text) = &self.flags else {
            return Ok(None);
        };
        let unclosed = || {
            Error::Input(format!(
                "--flags: {} has a quote that is not closed",
                quoted(text)
            ))
        };
        let words = shlex::split(text).ok_or_else(unclosed)?;
        Ok(Some(words.into_iter().map(with_home_folder).collect()))
    }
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
    /// Fills each slot as its verdict is reached.
    fn judge_all(&self, slots: &[Slot]) -> Result<()> {
        let mut languages = slots
            .iter()
            .filter_map(|slot| Language::of_program(Path::new(&slot.name)));
        let first = languages.next();
        let is_mixed = languages.any(|language| Some(language) != first);
        let alone = Trial {
            threads: (self.trial.threads / slots.len()).max(1),
            ..self.trial
        };
        let judge = |name: &str, submission: &Submission| {
            let is_c = Language::of_program(&submission.path).is_some_and(Language::is_c_family);
            let flags = self.flags.clone().filter(|_| !is_mixed || is_c);
            Entry::judge(
                &alone,
                Program::read(submission, flags, &self.workshop)?,
                name,
            )
        };
        let bar = Progress::new("judge");
        let fill = |slot: &Slot| {
            let entry = match &slot.submission {
                Ok(submission) => judge(&slot.name, submission)
                    .unwrap_or_else(|error| Entry::failed(&slot.name, &error)),
                Err(error) => Entry::failed(&slot.name, error),
            };
            // Its runs may have been cut short, so this is no verdict.
            if signals::flow().is_break() {
                for file in entry.saved_files() {
                    let _ = fs::remove_file(file);
                }
                return Err(Error::Interrupted);
            }
            slot.entry.get_or_init(|| entry);
            let done = slots
                .iter()
                .filter(|slot| slot.entry.get().is_some())
                .count();
            bar.set(done as f64 / slots.len() as f64);
            Ok(())
        };
        crate::threads::map(slots, self.trial.threads, fill).map(drop)
    }
}
