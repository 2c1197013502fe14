//! What can be said of one line, on the command line or in a comment beside it.

use crate::app::cli::models::{Reading, TargetFlags};
use crate::check::settings::is_sweep;
use crate::error::quoted;
use crate::exact::number::parse_fraction;
use crate::formula::syntax::words::places_of;
use crate::{Checker, Dialect, Error, Rational, Result};
use clap::Parser;

#[derive(Clone, clap::Args)]
pub struct LineFlags {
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

#[derive(Parser)]
#[command(no_binary_name = true, disable_help_flag = true)]
struct Comment {
    #[command(flatten)]
    flags: LineFlags,
}

fn value(flag: &str, text: &str) -> Result<Rational> {
    parse_fraction(text).map_err(|error| Error::Input(format!("{flag}: {error}")))
}

impl LineFlags {
    pub fn settings(&self) -> Result<Vec<(&str, &str)>> {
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

    /// These flags with those of a comment, which win.
    pub fn with_comment(&self, comment: &str) -> Result<LineFlags> {
        let words =
            shlex::split(comment).ok_or_else(|| Error::Input("a quote is not closed".into()))?;
        let own = Comment::try_parse_from(words)
            .map_err(|error| crate::app::cli::one_line(&error))?
            .flags;
        let base = self.clone();
        Ok(LineFlags {
            from: own.from.or(base.from),
            to: own.to.or(base.to),
            step: own.step.or(base.step),
            set: if own.set.is_empty() {
                base.set
            } else {
                own.set
            },
            reading: own.reading.or(base.reading),
            truth: own.truth.or(base.truth),
        })
    }

    pub fn dialect(&self) -> Result<Dialect> {
        self.reading.get()
    }

    pub fn is_sweep(&self) -> bool {
        self.set.iter().any(|text| is_sweep(text))
    }

    /// Whether the step is written with this name.
    pub fn steps_by(&self, name: &str) -> bool {
        self.step
            .as_ref()
            .is_some_and(|step| !places_of(name, step).is_empty())
    }

    /// A checker of a line, with the values of the names that are `wanted`.
    pub fn checker(
        &self,
        line: &str,
        dialect: Dialect,
        wanted: impl Fn(&str) -> bool,
    ) -> Result<Checker> {
        let mut checker = Checker::line(line, dialect);
        if let Some(from) = &self.from {
            checker = checker.from_value(value("--from", from)?);
        }
        if let Some(to) = &self.to {
            checker = checker.to_value(value("--to", to)?);
        }
        if let Some(step) = &self.step {
            checker = checker.step(step);
        }
        for (name, values) in self
            .settings()?
            .into_iter()
            .filter(|(name, _)| wanted(name.trim()))
        {
            checker = checker.set(name, values);
        }
        if let Some(target) = self.truth.given()? {
            checker = checker.target(target);
        }
        Ok(checker)
    }
}
