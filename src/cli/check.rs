use super::{
    Outcome,
    models::{Reading, TargetFlags},
    options::Findings,
    terminal::Progress,
};
use crate::check::settings::is_sweep;
use crate::error::quoted;
use crate::exact::number::parse_fraction;
use crate::render::check::{json, sweep, text};
use crate::{Checker, Error, Rational, Result, Verdict};

/// Say whether one line of code is right, where it is not, and what to write instead
#[derive(clap::Args)]
#[command(after_help = "Examples:
  phloor check 'int(n*0.29)' --lang python
  phloor check 'cents = int(item.price * 100)' --lang python
  phloor check 'int(t * fps)' --lang python --set fps=24,25,60 --step 1/fps --to 3600
  phloor check 'int e; (e*315653)>>20' --from -2620 --to 2620 --format json

Exit status: 0 proved right; 1 wrong; 2 undecided, or bad input.")]
pub struct Check {
    /// The line as you wrote it, after any declarations
    #[arg(value_name = "LINE", allow_hyphen_values = true)]
    line: String,
    #[command(flatten)]
    findings: Findings,
    #[command(flatten)]
    flags: LineFlags,
}

/// What can be said of one line.
#[derive(clap::Args)]
struct LineFlags {
    /// The first value of its variable [default: 0]
    #[arg(long, value_name = "K", allow_hyphen_values = true)]
    from: Option<String>,
    /// The last one [default: as far as the variable and the exact result fit their types]
    #[arg(long, value_name = "K", allow_hyphen_values = true)]
    to: Option<String>,
    /// The variable goes in steps such as 0.01, 1/25 or 1/fps [default: 1, or up to 6 decimals if the line shows that it is fractional]
    #[arg(long, value_name = "Q", allow_hyphen_values = true)]
    step: Option<String>,
    /// A value for another unknown, or a list or range of them: fps=25, fps=24,25,30 or w=1..4096
    #[arg(long, value_name = "NAME=VALUES")]
    set: Vec<String>,
    #[command(flatten)]
    reading: Reading,
    #[command(
        flatten,
        next_help_heading = "What the line is meant to compute [default: itself, over the reals]"
    )]
    truth: TargetFlags,
}

fn value(flag: &str, text: &str) -> Result<Rational> {
    parse_fraction(text).map_err(|error| Error::Input(format!("{flag}: {error}")))
}

impl LineFlags {
    fn settings(&self) -> Result<Vec<(&str, &str)>> {
        let malformed = |text: &str| {
            Error::Input(format!(
                "--set: {} is not NAME=VALUES, as in fps=25",
                quoted(text)
            ))
        };
        self.set
            .iter()
            .map(|text| {
                text.split_once('=')
                    .filter(|(name, _)| !name.trim().is_empty())
                    .ok_or_else(|| malformed(text))
            })
            .collect()
    }

    /// Tells a checker what these flags say.
    fn apply(&self, mut checker: Checker) -> Result<Checker> {
        if let Some(from) = &self.from {
            checker = checker.from_value(value("--from", from)?);
        }
        if let Some(to) = &self.to {
            checker = checker.to_value(value("--to", to)?);
        }
        if let Some(step) = &self.step {
            checker = checker.step(step);
        }
        for (name, values) in self.settings()? {
            checker = checker.set(name, values);
        }
        if let Some(target) = self.truth.given()? {
            checker = checker.target(target);
        }
        Ok(checker)
    }
}

fn outcome<'a>(checks: impl IntoIterator<Item = &'a crate::Check>) -> Outcome {
    let verdicts: Vec<Verdict> = checks.into_iter().map(|check| check.verdict).collect();
    if verdicts.contains(&Verdict::Wrong) {
        Outcome::FoundWrong
    } else if verdicts.contains(&Verdict::Unknown) {
        Outcome::Undecided
    } else {
        Outcome::Done
    }
}

fn with_flags(error: Error) -> Error {
    match error {
        Error::Refused(why) if why.ends_with("must be given") => {
            Error::Refused(format!("{why}: use --slope or --exact"))
        }
        other => other,
    }
}

impl Check {
    pub fn run(self) -> Result<Outcome> {
        let checker = self
            .flags
            .apply(Checker::line(&self.line, self.flags.reading.get()?))?;
        let checks = checker
            .watch(Progress::new("check").watcher())
            .run_all()
            .map_err(with_flags)?;
        let outcome = outcome(&checks);
        if self
            .flags
            .settings()?
            .iter()
            .any(|(_, values)| is_sweep(values))
        {
            self.findings
                .print(sweep(&checks), checks.iter().map(json).collect(), outcome)
        } else {
            self.findings
                .print(text(&checks[0]), json(&checks[0]), outcome)
        }
    }
}
