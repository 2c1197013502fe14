mod flags;

use super::{Outcome, options::TextOrJson, terminal::Progress};
use crate::app::check::{
    file::Place,
    words::{
        file::file_text,
        json::{CheckJson, file_json},
        sweep, text,
    },
    worst,
};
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

Exit status: 0 proved right in every reading; 1 wrong; 2 undecided, or bad input.")]
pub struct CheckCommand {
    /// The line as you wrote it, after any declarations; or a source file, or FILE:N for one of its lines
    #[arg(value_name = "LINE|FILE[:N]", allow_hyphen_values = true)]
    line: OsString,
    /// In a file, check only the lines that have a comment `phloor: FLAGS` on or above them
    #[arg(long)]
    marked: bool,
    /// Also say how the line was read, each reading that was tried, and how to list the failures
    #[arg(long)]
    verbose: bool,
    #[command(flatten)]
    output: TextOrJson,
    #[command(flatten)]
    flags: LineFlags,
}

fn outcome(verdict: Verdict) -> Outcome {
    match verdict {
        Verdict::Right => Outcome::Done,
        Verdict::Wrong => Outcome::FoundWrong,
        Verdict::Unknown => Outcome::Undecided,
    }
}

impl CheckCommand {
    pub fn run(self) -> Result<Outcome> {
        let bar = Progress::new("check");
        if let Some(place) = Place::named(&self.line)? {
            let ask = |comment: &str| self.flags.with_comment(comment)?.checker("");
            let file = place.check(ask, self.marked, move |done| bar.set(done))?;
            return self.output.print(
                file_text(&file, self.verbose),
                file_json(&file),
                outcome(file.verdict()),
            );
        }
        if self.marked {
            return Err(Error::Input(
                "--marked needs a source file, and this is a line".into(),
            ));
        }
        let checker = self.flags.checker(&self.line.to_string_lossy())?;
        let is_sweep = checker.is_sweep();
        let checks = checker.watch(bar.watcher()).run_all()?;
        let outcome = outcome(worst(checks.iter().map(|check| check.verdict)));
        if is_sweep {
            self.output.print(
                sweep(&checks),
                Vec::from_iter(checks.iter().map(CheckJson::of)),
                outcome,
            )
        } else {
            self.output.print(
                text(&checks[0], self.verbose),
                CheckJson::of(&checks[0]),
                outcome,
            )
        }
    }
}
