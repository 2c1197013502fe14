use super::{
    Outcome,
    options::{Findings, ProblemChoice, threads},
    signals,
    terminal::{Progress, say},
};
use crate::error::quoted;
use crate::judge::trial::{JudgeVerdict, Trial};
use crate::render::{judging::verdict::Ruling, shell::command_line};
use crate::runner::{
    process::Runner,
    program::Program,
    source::{SourceFile, SourceLanguage},
};
use crate::{Error, Result};
use std::{ffi::OsString, path::PathBuf, time::Duration};

/// Run a solution on hard cases, and say where and why it is wrong
#[derive(clap::Args)]
#[command(after_help = "Examples:
  phloor judge p2252 sol.cpp
  phloor judge poj1067 Main.java --max-pile 1e18
  phloor judge p2252 sol.cpp --flags '-O2 -m32' --thorough
  phloor judge hdu5973 -- ruby sol.rb

This is not a sandbox: the program runs with your rights. Judge only code that you trust.")]
pub struct Judge {
    #[command(flatten)]
    problem: ProblemChoice,
    /// A .c, .cpp, .go, .java, .js, .pas, .py or .rs file
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    source: Option<PathBuf>,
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
    /// Compiler flags, in place of the default ones (-O2 -DONLINE_JUDGE for C and C++)
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    flags: Option<String>,
    /// Run every hard case and, where a run takes many, every losing pair up to k = 1e6
    #[arg(long)]
    thorough: bool,
    /// How many runs go at once [default: one a core]
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    threads: Option<String>,
    #[command(flatten)]
    findings: Findings,
}

impl Judge {
    pub fn run(self) -> Result<Outcome> {
        let problem = self.problem.get()?;
        let time_limit = self.time_limit()?;
        let flags = self.flags()?;
        let threads = threads(self.threads.as_deref())?;
        let source = self.source.as_deref().map(SourceFile::read).transpose()?;
        let runner = &Runner {
            interrupt: signals::defer_interrupt(),
        };
        let mut program = match source {
            Some(source) => Program::source(source, flags, &std::env::temp_dir())?,
            None => Program::command(self.command, &std::env::temp_dir())?,
        };
        signals::exit_soon_after_interrupt(program.folder().into());
        if !program.compile_command().is_empty() {
            say(format_args!(
                "Compiling: {}",
                command_line(program.compile_command())
            ));
        }
        say("This is not a sandbox: the program runs with your rights.");
        let judgement = {
            let bar = Progress::new("judge");
            let progress = &|share: f64| bar.set(share);
            Trial {
                problem: &problem,
                runner,
                time_limit,
                thorough: self.thorough,
                threads,
                progress,
            }
            .judge(&mut program)?
        };
        let language = program.language().unwrap_or(SourceLanguage::Python);
        let ruling = Ruling {
            problem: &problem,
            judgement: &judgement,
            language,
        };
        let outcome = if judgement.verdict == JudgeVerdict::Accepted {
            Outcome::Done
        } else {
            Outcome::FoundWrong
        };
        self.findings.print(ruling.text(), ruling.json(), outcome)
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
