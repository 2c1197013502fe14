//! The `check` command, which decides one line of code or searches files and folders.

mod flags;

use super::{
    Outcome,
    options::TextOrJson,
    terminal::{Progress, say},
};
use crate::app::check::{
    paths::{is_path, source_paths},
    search::FileSearch,
    words::{
        file::{files_json, files_text},
        json::CheckJson,
        line::{sweep, text},
        trial::trial_text,
    },
};
use crate::check::witness::Answer;
use crate::{Error, Result, Verdict};
use flags::LineFlags;
use std::ffi::OsString;

/// Decide whether one line of code is exact, or search files and folders for lines that are not
#[derive(clap::Args)]
#[command(after_help = "Examples:
  phloor check 'int(n*0.29)' --lang python
  phloor check 'cents = int(item.price * 100)' --lang python
  phloor check 'int(t * fps)' --lang python --set fps=24,25,60 --step 1/fps --to 3600
  phloor check 'int e; (e*315653)>>20' --from -2620 --to 2620 --format json
  phloor check src/
  phloor check sol.cpp:8
  phloor check billing.py --marked

In files, only failures at everyday inputs count: below 2^31, with two decimals or as many as the line shows.
FILE:N and --to report every failure.

Exit status for a line: 0 if it is proved exact, 1 if it is wrong, 2 if it is undecided or the input is bad.
For files: 0 if nothing is found, 1 for a finding, 2 for bad input or for a marked line that is undecided.")]
pub struct CheckCommand {
    /// One line of code in quotes, after any declarations; or source files and folders; or FILE:N for line N of a file
    #[arg(value_name = "LINE|PATH", allow_hyphen_values = true)]
    line: OsString,
    /// More files and folders to search
    #[arg(value_name = "PATH")]
    more_paths: Vec<OsString>,
    /// In files, check only the statements that have a comment `phloor: FLAGS`, and fail unless each is decided
    #[arg(long)]
    marked: bool,
    /// For a line, also say how it was read and what was tried. For files, also list the places without a finding
    #[arg(long)]
    verbose: bool,
    #[command(flatten)]
    output: TextOrJson,
    #[command(flatten)]
    flags: LineFlags,
}

fn outcome(is_wrong: bool, is_undecided: bool) -> Outcome {
    match (is_wrong, is_undecided) {
        (true, _) => Outcome::FoundWrong,
        (false, true) => Outcome::Undecided,
        (false, false) => Outcome::Done,
    }
}

impl CheckCommand {
    fn search_files(&self) -> Result<Outcome> {
        let arguments = [std::slice::from_ref(&self.line), &self.more_paths].concat();
        let files = source_paths(&arguments, self.flags.checker("")?.dialect.language)?;
        let search = FileSearch {
            files: &files,
            ask: &|comment| self.flags.with_comment(comment)?.checker(""),
            is_guard: self.marked,
        };
        let bar = Progress::new("check");
        let (reports, mut errors) = search.run(move |done| bar.set(done));
        let mut places = reports.iter().flat_map(|report| &report.places);
        let has_places = places.clone().next().is_some();
        if self.marked && !has_places && errors.is_empty() {
            let why = "--marked checks only lines with a comment such as `phloor: --step 1 --to 1e6`, and there is none: mark a line, or leave --marked out";
            return Err(Error::Input(why.into()));
        }
        let is_wrong = places.clone().any(|place| place.is_finding());
        let is_open = places.any(|it| it.obstacle.is_some() || it.undecided().is_some());
        let text = files_text(&reports, self.marked, self.verbose);
        let outcome = outcome(is_wrong, self.marked && is_open);
        // An error in one file does not hide what was found in the others.
        if has_places || errors.is_empty() {
            self.output.print(text, files_json(&reports), outcome)?;
        }
        let last = errors.pop();
        for error in errors {
            say(format_args!("error: {error}"));
        }
        last.map_or(Ok(outcome), Err)
    }

    pub fn run(self) -> Result<Outcome> {
        if is_path(&self.line) || !self.more_paths.is_empty() {
            return self.search_files();
        }
        if self.marked {
            let why = "--marked needs a source file or a folder, and this is a line of code";
            return Err(Error::Input(why.into()));
        }
        let bar = Progress::new("check");
        let checker = self.flags.checker(&self.line.to_string_lossy())?;
        let is_sweep = checker.is_sweep();
        let checks = match checker.watch(bar.watcher()).answer()? {
            Answer::Checked(checks) => checks,
            Answer::Tried(trial) => {
                let outcome = outcome(trial.verdict() == Verdict::Wrong, true);
                let json = CheckJson::of_trial(&trial);
                return self.output.print(trial_text(&trial), json, outcome);
            }
        };
        let any = |verdict: Verdict| checks.iter().any(|check| check.verdict == verdict);
        let outcome = outcome(any(Verdict::Wrong), any(Verdict::Unknown));
        let all = Vec::from_iter(checks.iter().map(CheckJson::of));
        if is_sweep {
            return self.output.print(sweep(&checks), all, outcome);
        }
        let text = text(&checks[0], self.verbose);
        self.output.print(text, &all[0], outcome)
    }
}
