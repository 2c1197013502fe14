mod file;
mod flags;

use super::{Outcome, options::Findings, terminal::Progress};
use crate::app::lines::words::{json::CheckJson, sweep, text};
use crate::{Error, Result, Verdict};
use flags::LineFlags;
use std::ffi::OsString;

/// Say whether one line of code is right, where it is not, and what to write instead
#[derive(clap::Args)]
#[command(after_help = "Examples:
  phloor check 'int(n*0.29)' --lang python
  phloor check 'cents = int(item.price * 100)' --lang python
  phloor check 'int(t * fps)' --lang python --set fps=24,25,60 --step 1/fps --to 3600
  phloor check 'int e; (e*315653)>>20' --from -2620 --to 2620 --format json
  phloor check sol.cpp:8
  phloor check billing.py --marked

Exit status: 0 proved right; 1 wrong; 2 undecided, or bad input.")]
pub struct Check {
    /// The line as you wrote it, after any declarations; or a source file, or FILE:N for one of its lines
    #[arg(value_name = "LINE|FILE[:N]", allow_hyphen_values = true)]
    line: OsString,
    /// In a file, check only the lines that have a comment `phloor: FLAGS` on or above them
    #[arg(long)]
    marked: bool,
    #[command(flatten)]
    findings: Findings,
    #[command(flatten)]
    flags: LineFlags,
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

fn json(result: impl serde::Serialize) -> serde_json::Value {
    serde_json::to_value(result).expect("the keys of a result are strings")
}

impl Check {
    pub fn run(self) -> Result<Outcome> {
        if let Some(place) = file::Place::named(&self.line)? {
            let report = place.check(&self.flags, self.marked)?;
            return self.findings.print(
                report.text(),
                json(report.json()),
                file::outcome_of(&report),
            );
        }
        if self.marked {
            return Err(Error::Input(
                "--marked needs a source file, and this is a line".into(),
            ));
        }
        let checker =
            self.flags
                .checker(&self.line.to_string_lossy(), self.flags.dialect()?, |_| {
                    true
                })?;
        let checks = checker.watch(Progress::new("check").watcher()).run_all()?;
        let outcome = outcome(&checks);
        if self.flags.is_sweep() {
            self.findings.print(
                sweep(&checks),
                json(Vec::from_iter(checks.iter().map(CheckJson::of))),
                outcome,
            )
        } else {
            self.findings
                .print(text(&checks[0]), json(CheckJson::of(&checks[0])), outcome)
        }
    }
}
