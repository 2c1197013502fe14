use super::{
    Outcome,
    options::{Findings, ProblemChoice},
};
use crate::{Result, judge::audit::audit, report::test_sets};
use std::path::PathBuf;

/// Check existing tests, and say which wrong shortcuts would pass them
#[derive(clap::Args)]
#[command(after_help = "Examples:
  phloor audit p2252 tests
  phloor audit mine.toml package/data --format json")]
pub struct Audit {
    #[command(flatten)]
    problem: ProblemChoice,
    /// A folder with .in files and their .out or .ans files, at any depth
    dir: PathBuf,
    #[command(flatten)]
    findings: Findings,
}

impl Audit {
    pub fn run(self) -> Result<Outcome> {
        let problem = self.problem.get()?;
        let audit = audit(&problem, &self.dir)?;
        let outcome = if audit.faults.is_empty() { Outcome::Done } else { Outcome::FoundWrong };
        self.findings.print(test_sets::audit_text(&problem, &audit), test_sets::audit_json(&problem, &audit), outcome)
    }
}
