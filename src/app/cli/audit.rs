//! The `audit` command, which checks an existing test set.

use super::{
    Outcome,
    options::{ProblemChoice, TextOrJson},
    terminal::Progress,
};
use crate::Result;
use crate::app::judge::{testset::audit::audit, words};
use std::path::PathBuf;

/// Check existing tests, and say which wrong shortcuts would pass them
#[derive(clap::Args)]
#[command(after_help = "Examples:
  phloor audit p2252 tests
  phloor audit mine.toml tests.zip --strict --format json")]
pub struct AuditCommand {
    #[command(flatten)]
    problem: ProblemChoice,
    /// A folder or a zip file with inputs and their answers, at any depth and in any usual layout
    #[arg(value_name = "DIR|FILE.zip")]
    tests: PathBuf,
    /// Exit with 1 also on sloppy formatting, or if a wrong shortcut passes
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    findings: TextOrJson,
}

impl AuditCommand {
    pub fn run(self) -> Result<Outcome> {
        let problem = self.problem.get()?;
        let audit = {
            let bar = Progress::new("audit");
            audit(&problem, &self.tests, &|share| bar.set(share))?
        };
        let is_lax = !audit.sloppy.is_empty() || audit.passing() > 0;
        let outcome = if !audit.defects.is_empty() || (self.strict && is_lax) {
            Outcome::FoundWrong
        } else {
            Outcome::Done
        };
        self.findings.print(
            words::audit::text(&problem, &audit),
            words::audit::view(&problem, &audit),
            outcome,
        )
    }
}
