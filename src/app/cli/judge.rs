use super::{
    Outcome,
    options::{Format, ProblemChoice, Rendering, print_json, threads, unless_reader_left},
    signals,
    terminal::{Progress, print, say},
};
use crate::app::judge::{
    submissions::{Submissions, is_collection},
    trial::{JudgeVerdict, Trial},
    words::{
        class::{self, NO_VERDICT, Row},
        view::JudgementView,
    },
};
use crate::app::render::shell::command_line;
use crate::app::runner::{
    process::Runner,
    program::{Program, new_folder},
    source::SourceFile,
};
use crate::error::quoted;
use crate::language::Language;
use crate::text::tame::{tame, tame_name};
use crate::{Error, Result};
use serde_json::{Value, json};
use std::{
    ffi::OsString,
    path::{Path, PathBuf},
    sync::{
        OnceLock,
        atomic::{AtomicUsize, Ordering},
    },
    time::Duration,
};

const NO_SANDBOX: &str = "This is not a sandbox: the program runs with your rights.";

/// Run a solution on hard cases, and say where and why it is wrong
#[derive(clap::Args)]
#[command(after_help = "Examples:
  phloor judge p2252 sol.cpp
  phloor judge poj1067 Main.java --max-pile 1e18
  phloor judge p2252 sol.cpp --flags '-O2 -m32' --thorough
  phloor judge poj1067 class/ --format csv
  phloor judge hdu5973 -- ruby sol.rb

This is not a sandbox: the program runs with your rights. Judge only code that you trust.")]
pub struct Judge {
    #[command(flatten)]
    problem: ProblemChoice,
    /// .c, .cpp, .go, .java, .js, .pas, .py or .rs files, or folders or zip files of them
    #[arg(
        value_name = "SOURCE",
        required_unless_present = "command",
        conflicts_with = "command"
    )]
    sources: Vec<PathBuf>,
    /// Or any command that reads the input and prints the answers
    #[arg(last = true, conflicts_with = "flags")]
    command: Vec<OsString>,
    /// CPU time for each run; the clock may show three times that
    #[arg(
        long,
        value_name = "SECONDS",
        default_value = "2",
        allow_hyphen_values = true
    )]
    time_limit: String,
    /// Compiler flags, in place of the default ones (-O2 -DONLINE_JUDGE for C and C++); among several languages, only those two get them
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    flags: Option<String>,
    /// Run every hard case and, where a run takes many, every losing pair up to k = 1e6
    #[arg(long)]
    thorough: bool,
    /// How many runs go at once [default: one a core]
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    threads: Option<String>,
    #[command(flatten)]
    rendering: Rendering,
}

/// A verdict in each of its forms.
struct Judged {
    verdict: Option<JudgeVerdict>,
    text: String,
    json: Value,
    rows: Vec<Row>,
}

fn judged(trial: &Trial, program: &mut Program, name: &str) -> Result<Judged> {
    let judgement = trial.judge(program)?;
    let view = JudgementView::new(trial.problem, &judgement, program, name);
    Ok(Judged {
        verdict: Some(view.verdict),
        text: view.text(),
        json: serde_json::to_value(&view).expect("its keys are names"),
        rows: view.rows(),
    })
}

fn without_verdict(name: &str, error: &Error) -> Judged {
    Judged {
        verdict: None,
        text: format!("{}: no verdict: {error}", tame_name(name)),
        json: json!({ "file": name, "verdict": null, "error": error.to_string() }),
        rows: vec![Row {
            verdict: NO_VERDICT,
            kind: "error",
            got: error.to_string(),
            ..Row::default()
        }],
    }
}

fn outcome(all_accepted: bool) -> Outcome {
    if all_accepted {
        Outcome::Done
    } else {
        Outcome::FoundWrong
    }
}

impl Judge {
    pub fn run(self) -> Result<Outcome> {
        let problem = self.problem.get()?;
        let time_limit = self.time_limit()?;
        let flags = self.flags()?;
        let threads = threads(self.threads.as_deref())?;
        let runner = &Runner {
            interrupt: signals::defer_interrupt(),
        };
        let scratch = new_folder(&std::env::temp_dir())?;
        signals::exit_soon_after_interrupt(scratch.path().into());
        let cases = &OnceLock::new();
        let trial = Trial {
            problem: &problem,
            runner,
            time_limit,
            thorough: self.thorough,
            threads,
            progress: &|_| {},
            cases,
        };
        if self.sources.len() > 1 || self.sources.iter().any(|path| is_collection(path)) {
            self.several(&trial, flags, scratch.path())
        } else {
            self.one(&trial, flags, scratch.path())
        }
    }

    fn one(&self, trial: &Trial, flags: Option<Vec<String>>, scratch: &Path) -> Result<Outcome> {
        let mut program = match self.sources.first() {
            Some(path) => Program::source(SourceFile::read(path)?, flags, scratch)?,
            None => Program::command(self.command.clone(), scratch)?,
        };
        let name = program
            .source
            .as_ref()
            .map_or_else(|| command_line(&self.command), SourceFile::name);
        if !program.compile_command().is_empty() {
            say(format_args!(
                "Compiling: {}",
                command_line(program.compile_command())
            ));
        }
        say(NO_SANDBOX);
        let judged = {
            let bar = Progress::new("judge");
            judged(
                &Trial {
                    progress: &|share| bar.set(share),
                    ..*trial
                },
                &mut program,
                &name,
            )?
        };
        let printed = match self.rendering.format {
            Format::Table => print(tame(&judged.text)),
            Format::Csv => print(class::csv(&[(name, judged.rows)])),
            Format::Json => print_json(judged.json),
        };
        unless_reader_left(
            printed,
            outcome(judged.verdict == Some(JudgeVerdict::Accepted)),
        )
    }

    /// The sources go in parallel, each on one thread, and one that gets no verdict stops no other.
    fn several(
        &self,
        trial: &Trial,
        flags: Option<Vec<String>>,
        scratch: &Path,
    ) -> Result<Outcome> {
        let Submissions { sources, skipped } = Submissions::find(&self.sources, scratch)?;
        for name in &skipped {
            say(format_args!(
                "skipped, not a source that judge runs: {}",
                tame_name(name)
            ));
        }
        let language = |name: &str| Language::of_program(Path::new(name));
        let Some((first, _)) = sources.first() else {
            return Err(Error::Input(
                "there is no .c, .cpp, .go, .java, .js, .pas, .py or .rs file to judge".into(),
            ));
        };
        let is_mixed = sources
            .iter()
            .any(|(name, _)| language(name) != language(first));
        say(NO_SANDBOX);
        let bar = Progress::new("judge");
        let done = AtomicUsize::new(0);
        let alone = Trial {
            threads: (trial.threads / sources.len()).max(1),
            ..*trial
        };
        let judge = |name: &str, path: &Path| {
            let source = SourceFile::read(path)?;
            let flags = flags
                .clone()
                .filter(|_| !is_mixed || source.language.is_c_family());
            judged(&alone, &mut Program::source(source, flags, scratch)?, name)
        };
        let all = crate::threads::map(&sources, trial.threads, |(name, path)| {
            let result = match path.as_ref().map(|path| judge(name, path)) {
                Ok(Ok(judged)) => judged,
                Ok(Err(Error::Interrupted)) => return Err(Error::Interrupted),
                Ok(Err(error)) => without_verdict(name, &error),
                Err(error) => without_verdict(name, error),
            };
            bar.set((done.fetch_add(1, Ordering::Relaxed) + 1) as f64 / sources.len() as f64);
            Ok(result)
        })?;
        drop(bar);
        all.iter()
            .filter(|judged| judged.verdict.is_none())
            .for_each(|judged| say(&judged.text));
        let class: Vec<(String, Vec<Row>)> = sources
            .iter()
            .zip(&all)
            .map(|((name, _), judged)| (name.clone(), judged.rows.clone()))
            .collect();
        let outcome = outcome(
            all.iter()
                .all(|judged| judged.verdict == Some(JudgeVerdict::Accepted)),
        );
        let printed = match self.rendering.format {
            Format::Table => print(class::text(&class)),
            Format::Csv => print(class::csv(&class)),
            Format::Json => print_json(all.into_iter().map(|judged| judged.json).collect()),
        };
        unless_reader_left(printed, outcome)
    }

    fn time_limit(&self) -> Result<Duration> {
        match self.time_limit.trim_end_matches('s').parse::<f64>() {
            Ok(seconds) if (0.001..=86_400.0).contains(&seconds) => {
                Ok(Duration::from_secs_f64(seconds))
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
        shlex::split(text).map(Some).ok_or_else(unclosed)
    }
}
