use super::{
    Outcome,
    options::{Findings, ProblemChoice},
    signals,
    terminal::{Progress, say},
};
use crate::{
    Error, Result,
    error::quoted,
    judge::trial::{Trial, Verdict},
    report::{shell::command_line, verdict},
    runner::{process::Runner, program::Program},
};
use std::{ffi::OsString, path::PathBuf, time::Duration};

/// Run a solution on hard cases, and say where and why it is wrong
#[derive(clap::Args)]
#[command(after_help = "Examples:
  phloor judge p6270 sol.cpp
  phloor judge poj1067 Main.java --max-pile 1e18
  phloor judge p2252 sol.cpp --flags '-O2 -m32' --thorough
  phloor judge hdu5973 -- node sol.js

This is not a sandbox: the program runs with your rights. Judge only code that you trust.")]
pub struct Judge {
    #[command(flatten)]
    problem: ProblemChoice,
    /// A .c, .cpp, .py, .java or .rs file
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    source: Option<PathBuf>,
    /// Or any command that reads the input and prints the answers
    #[arg(last = true, conflicts_with = "flags")]
    command: Vec<OsString>,
    /// CPU time for each run; the clock may show three times that
    #[arg(long, value_name = "SECONDS", default_value = "2", allow_hyphen_values = true)]
    time_limit: String,
    /// Compiler flags, in place of the default ones (-O2 -DONLINE_JUDGE for C and C++)
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    flags: Option<String>,
    /// Run every case, also where each takes a run of its own
    #[arg(long)]
    thorough: bool,
    #[command(flatten)]
    findings: Findings,
}

impl Judge {
    pub fn run(self) -> Result<Outcome> {
        let problem = self.problem.get()?;
        let seconds = self
            .time_limit
            .trim_end_matches('s')
            .parse::<f64>()
            .ok()
            .filter(|seconds| (0.001..=86_400.0).contains(seconds));
        let seconds = seconds.ok_or_else(|| {
            Error::Input(format!(
                "--time-limit: {} is not a time: give seconds from 0.001 to 86400",
                quoted(&self.time_limit)
            ))
        })?;
        let split = |text: &str| {
            shlex::split(text)
                .ok_or_else(|| Error::Input(format!("--flags: {} has a quote that is not closed", quoted(text))))
        };
        let flags = self.flags.as_deref().map(split).transpose()?;
        let runner = Runner::new(signals::defer_interrupt())?;
        let mut program = match &self.source {
            Some(source) => Program::source(source, flags)?,
            None => Program::command(self.command),
        };
        if !program.compile.is_empty() {
            say(format_args!("Compiling: {}", command_line(&program.compile)));
        }
        say("This is not a sandbox: the program runs with your rights.");
        let judgement = {
            let bar = Progress::new("judge");
            let (time_limit, progress) = (Duration::from_secs_f64(seconds), &|share: f64| bar.set(share));
            Trial { problem: &problem, runner: &runner, time_limit, thorough: self.thorough, progress }
                .judge(&mut program)?
        };
        let outcome = if judgement.verdict == Verdict::Accepted { Outcome::Done } else { Outcome::FoundWrong };
        self.findings.print(verdict::text(&problem, &judgement), verdict::json(&problem, &judgement), outcome)
    }
}
