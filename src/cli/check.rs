use super::{
    Outcome,
    models::{Reading, TargetFlags},
    options::{Findings, integer},
    terminal::Progress,
};
use crate::render::check::{json, text};
use crate::{Checker, Error, Formula, Result, Verdict};

/// Say whether one line of code is right, where it is not, and what to write instead
#[derive(clap::Args)]
#[command(after_help = "Examples:
  phloor check 'int(n*0.29)' --lang python
  phloor check 'int e; (e*315653)>>20' --from -2620 --to 2620
  phloor check '(n*0.57)|0' --lang javascript --to 1e6 --format json

Exit status: 0 proved right; 1 wrong; 2 undecided, or bad input.")]
pub struct Check {
    /// The line as you wrote it: any declarations, then one expression
    #[arg(value_name = "LINE", allow_hyphen_values = true)]
    line: String,
    /// The first value of its variable
    #[arg(
        long,
        value_name = "K",
        default_value = "0",
        allow_hyphen_values = true
    )]
    from: String,
    /// The last one [default: the largest for which the variable and the exact result fit their types]
    #[arg(long, value_name = "K", allow_hyphen_values = true)]
    to: Option<String>,
    #[command(flatten)]
    findings: Findings,
    #[command(flatten)]
    reading: Reading,
    #[command(
        flatten,
        next_help_heading = "What the line is meant to compute [default: itself, over the reals]"
    )]
    truth: TargetFlags,
}

impl Check {
    pub fn run(self) -> Result<Outcome> {
        let formula = Formula::parse_as(&self.line, self.reading.get()?)?;
        let mut checker = Checker::new(&formula)
            .from(integer("--from", &self.from)?)
            .watch(Progress::new("check").watcher());
        if let Some(to) = &self.to {
            checker = checker.to(integer("--to", to)?);
        }
        if let Some(target) = self.truth.given()? {
            checker = checker.target(target);
        }
        let checked = checker.run();
        drop(checker);
        let check = checked.map_err(|error| match error {
            Error::Refused(why) => Error::Refused(format!("{why}: use --slope or --exact")),
            other => other,
        })?;
        let outcome = match check.verdict {
            Verdict::Right => Outcome::Done,
            Verdict::Wrong => Outcome::FoundWrong,
            Verdict::Unknown => Outcome::Undecided,
        };
        self.findings
            .print(text(&formula, &check), json(&check), outcome)
    }
}
