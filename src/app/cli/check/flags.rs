//! The flags of `check` that describe a line, on the command line or in a mark beside the line.

use crate::app::cli::models::{DialectFlags, TargetFlags};
use crate::error::quoted;
use crate::exact::number::parse_fraction;
use crate::{Checker, Error, Rational, Result};
use clap::Parser;

#[derive(Clone, clap::Args)]
pub struct LineFlags {
    /// The first value of the line's variable [default: 0]
    #[arg(long, value_name = "K", allow_hyphen_values = true)]
    from: Option<String>,
    /// The last value of the variable [default: the largest for which it and the exact result fit their types]
    #[arg(long, value_name = "K", allow_hyphen_values = true)]
    to: Option<String>,
    /// The variable goes in steps such as 0.01, 1/25 or 1/fps [default: tried whole, and with decimals unless it is declared whole]
    #[arg(long, value_name = "Q", allow_hyphen_values = true)]
    step: Option<String>,
    /// A value for another unknown, or a list or range of them: fps=25, fps=24,25,30 or w=1..4096
    #[arg(long, value_name = "NAME=VALUES")]
    set: Vec<String>,
    /// The type of a name, or the one that a type's name stands for: n=int, 'p->price=float' or real=double
    #[arg(long = "type", value_name = "NAME=TYPE")]
    types: Vec<String>,
    #[command(flatten)]
    dialect: DialectFlags,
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

/// Splits NAME=TEXT into its two sides.
fn pair<'a>(flag: &str, text: &'a str, example: &str) -> Result<(&'a str, &'a str)> {
    let pair = text
        .split_once('=')
        .filter(|(name, _)| !name.trim().is_empty());
    pair.ok_or_else(|| Error::Input(format!("{flag}: {} is not {example}", quoted(text))))
}

impl LineFlags {
    /// Adds the flags of a mark to these. Where both have a flag, the mark's wins.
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
            types: [base.types, own.types].concat(),
            dialect: own.dialect.or(base.dialect),
            truth: own.truth.or(base.truth),
        })
    }

    pub fn checker(&self, line: &str) -> Result<Checker> {
        let mut checker = Checker::line(line, self.dialect.get());
        checker = match &self.from {
            Some(from) => checker.from_value(value("--from", from)?),
            None => checker.replacing_negatives(),
        };
        if let Some(to) = &self.to {
            checker = checker.to_value(value("--to", to)?);
        }
        if let Some(step) = &self.step {
            checker = checker.step(step);
        }
        for text in &self.set {
            let (name, values) = pair("--set", text, "NAME=VALUES, as in fps=25")?;
            checker = checker.set(name, values);
        }
        for text in &self.types {
            let (name, ty) = pair("--type", text, "NAME=TYPE, as in n=int")?;
            checker = checker.type_of(name, ty);
        }
        if let Some(target) = self.truth.given()? {
            checker = checker.target(target);
        }
        Ok(checker)
    }
}
