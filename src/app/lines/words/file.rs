//! What `check` prints for a source file.

use super::{
    json::{CheckJson, CutJson, ResultJson},
    labelled, sweep, text,
};
use crate::app::render::snippet::snippet;
use crate::check::{Check, Verdict};
use crate::text::{tame::tame_name, units::counted};
use std::ops::Range;

pub struct FileCheck {
    pub name: String,
    pub text: String,
    pub entries: Vec<Entry>,
}

/// One cut.
pub struct Entry {
    pub span: Range<usize>,
    pub line: usize,
    /// Whether its line was named or marked.
    pub is_wanted: bool,
    pub is_sweep: bool,
    /// A check for each row of values, or the reason that there is none.
    pub result: Result<Vec<Check>, String>,
}

impl FileCheck {
    pub fn text(&self) -> String {
        let mut parts = Vec::new();
        let mut unchecked = String::new();
        for entry in &self.entries {
            match &entry.result {
                Ok(checks) => {
                    let lifted = labelled(vec![("Line", checks[0].details.source.text.clone())]);
                    let body = if entry.is_sweep {
                        sweep(checks)
                    } else {
                        text(&checks[0])
                    };
                    parts.push(format!(
                        "{}\n{lifted}{body}",
                        snippet(&self.name, &self.text, &entry.span, "")
                    ));
                }
                Err(why) => {
                    let code = crate::error::quoted(&self.text[entry.span.clone()]);
                    unchecked += &format!(
                        "{}:{}: {code} was not checked: {why}\n",
                        tame_name(&self.name),
                        entry.line
                    );
                }
            }
        }
        parts.push(unchecked + &self.tally());
        parts.join("\n")
    }

    fn tally(&self) -> String {
        let has = |entry: &Entry, verdict: Verdict| {
            entry
                .result
                .iter()
                .flatten()
                .any(|check| check.verdict == verdict)
        };
        let those =
            |test: &dyn Fn(&Entry) -> bool| self.entries.iter().filter(|entry| test(entry)).count();
        let wrong = those(&|entry| has(entry, Verdict::Wrong));
        let undecided = those(&|entry| has(entry, Verdict::Unknown) && !has(entry, Verdict::Wrong));
        let unchecked = those(&|entry| entry.result.is_err());
        let right = self.entries.len() - wrong - undecided - unchecked;
        format!(
            "{}: {right} right, {wrong} wrong, {undecided} undecided and {unchecked} not checked.\n",
            counted(self.entries.len(), "cut")
        )
    }

    pub fn json(&self) -> Vec<CutJson<'_>> {
        let mut objects = Vec::new();
        for entry in &self.entries {
            let results = match &entry.result {
                Ok(checks) => checks
                    .iter()
                    .map(|check| ResultJson::Checked(CheckJson::of(check).into()))
                    .collect(),
                Err(reason) => vec![ResultJson::Unchecked {
                    verdict: (),
                    reason,
                }],
            };
            objects.extend(results.into_iter().map(|result| CutJson {
                file: &self.name,
                line: entry.line,
                code: &self.text[entry.span.clone()],
                result,
            }));
        }
        objects
    }
}
