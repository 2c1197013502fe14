//! The verdicts on several sources, as a table and as CSV.

use crate::text::{
    table::{Table, cells},
    tame::{tame, tame_name},
    units::counted,
};
use std::collections::BTreeMap;

/// Stands in the place of a verdict where a source got none.
pub const NO_VERDICT: &str = "none";
/// A longer case is cut in the table.
const SHOWN_CHARACTERS: usize = 60;

/// One finding, or a verdict that has none.
#[derive(Clone, Default)]
pub struct Row {
    pub verdict: &'static str,
    pub kind: &'static str,
    pub behaves_like: String,
    /// With whether it is only suspect.
    pub line: Option<(usize, bool)>,
    pub case: String,
    pub input: String,
    pub expected: String,
    pub got: String,
}

impl Row {
    fn cause(&self) -> String {
        match self.behaves_like.as_str() {
            "" => self.kind.into(),
            like => format!("{} ({like})", self.kind),
        }
    }
}

/// Each file with its rows.
pub type Class = [(String, Vec<Row>)];

pub fn csv(class: &Class) -> String {
    let mut rows = Vec::new();
    for (file, findings) in class {
        rows.extend(findings.iter().map(|row| {
            let line = row.line.map(|(line, _)| line.to_string());
            let [input, expected, got] =
                [&row.input, &row.expected, &row.got].map(|text| tame(text.trim_end()));
            cells![
                tame_name(file),
                row.verdict,
                row.kind,
                row.behaves_like.clone(),
                line,
                input,
                expected,
                got
            ]
        }));
    }
    Table::new(
        [
            "file",
            "verdict",
            "kind",
            "behaves_like",
            "line",
            "input",
            "expected",
            "got",
        ],
        rows,
    )
    .csv()
}

/// A row for each file, with its first finding, and then how many files have each cause.
pub fn text(class: &Class) -> String {
    let row = |(file, rows): &(String, Vec<Row>)| {
        let first = &rows[0];
        let more = if rows.len() > 1 {
            format!(", and {} more", rows.len() - 1)
        } else {
            String::new()
        };
        let line = rows.iter().find_map(|row| row.line);
        let line = line.map(|(line, is_suspect)| {
            format!("{line}{}", if is_suspect { " (suspect)" } else { "" })
        });
        let cut = if first.case.len() > SHOWN_CHARACTERS {
            "..."
        } else {
            ""
        };
        let case = first
            .case
            .chars()
            .take(SHOWN_CHARACTERS)
            .collect::<String>()
            + cut;
        cells![
            tame_name(file),
            first.verdict,
            first.cause() + &more,
            line,
            case
        ]
    };
    let files = Table::new(
        ["file", "verdict", "cause", "line", "smallest failing input"],
        class.iter().map(row),
    );
    let mut tally: BTreeMap<&str, u32> = BTreeMap::new();
    for (_, rows) in class {
        let mut causes: Vec<&str> = rows
            .iter()
            .map(|row| {
                if row.kind.is_empty() {
                    row.verdict
                } else {
                    row.kind
                }
            })
            .collect();
        causes.sort_unstable();
        causes.dedup();
        causes
            .into_iter()
            .for_each(|cause| *tally.entry(cause).or_default() += 1);
    }
    let accepted = tally.get("AC").copied().unwrap_or(0);
    let mut tally = Vec::from_iter(tally);
    tally.sort_by_key(|(_, files)| std::cmp::Reverse(*files));
    let causes = Table::new(
        ["cause", "files"],
        tally.into_iter().map(|(cause, files)| cells![cause, files]),
    );
    format!(
        "{files}\n{causes}\n{accepted} of {} accepted. Judge one alone to see its faults in full.\n",
        counted(class.len(), "source")
    )
}
