//! Writes the verdicts on several sources as a table and as CSV.

use super::{row::Row, text, view::JudgementView};
use crate::app::judge::{
    solution,
    trial::{JudgeVerdict, Trial},
};
use crate::app::runner::program::Program;
use crate::error::{Error, Result};
use crate::text::{
    table::{Table, cells},
    tame::{tame, tame_name},
    units::counted,
};
use serde::Serialize;
use std::{collections::BTreeMap, io};

/// Stands in the place of a verdict where a source got none.
const NO_VERDICT: &str = "none";
/// The kind of the row which says that a program was denied something.
const CONFINED_KIND: &str = "confined";
const CONFINED: &str = "A confined program cannot use the network, or any file outside its own submission. If it has a good reason to, and you trust it, judge that one source with --trust.";
/// How many characters of a cause and of a case the table shows.
const SHOWN_CAUSE: usize = 110;
const SHOWN_CASE: usize = 60;

/// What became of one source. The fields are those of the JSON.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Entry {
    Judged {
        #[serde(skip)]
        name: String,
        #[serde(skip)]
        text: String,
        #[serde(flatten)]
        view: Box<JudgementView>,
        confined: bool,
        /// The message which shows that confinement denied it something, if it has failed.
        denied: Option<String>,
    },
    NoVerdict {
        file: String,
        verdict: (),
        error: String,
        /// Whether the judging was interrupted before this one had its verdict.
        partial: bool,
        /// How reading, writing or a tool failed, if the cause lies with the machine.
        #[serde(skip)]
        machine_fault: Option<io::ErrorKind>,
    },
}

impl Entry {
    pub fn judge(trial: &Trial, program: Program, name: &str) -> Result<Entry> {
        let mut program = program;
        let judgement = solution::judge(trial, &mut program)?;
        let view = JudgementView::new(trial.problem, &judgement, &program, name);
        let denied = program
            .denial
            .get()
            .filter(|_| view.verdict != JudgeVerdict::Accepted);
        Ok(Entry::Judged {
            name: name.into(),
            text: text::text(trial.problem, &judgement, &view),
            view: Box::new(view),
            confined: program.is_confined(),
            denied: denied.map(String::from),
        })
    }

    pub fn failed(name: &str, error: &Error) -> Entry {
        Entry::NoVerdict {
            file: name.into(),
            verdict: (),
            error: error.to_string(),
            partial: matches!(error, Error::Interrupted),
            machine_fault: match error {
                Error::Io { source, .. } => Some(source.kind()),
                _ => None,
            },
        }
    }

    pub fn interrupted(name: &str) -> Entry {
        Entry::failed(name, &Error::Interrupted)
    }

    pub fn is_accepted(&self) -> bool {
        matches!(self, Entry::Judged { view, .. } if view.verdict == JudgeVerdict::Accepted)
    }

    /// How reading, writing or a tool failed, if that is why it has no verdict.
    pub fn machine_fault(&self) -> Option<io::ErrorKind> {
        match self {
            Entry::Judged { .. } => None,
            Entry::NoVerdict { machine_fault, .. } => *machine_fault,
        }
    }

    fn name(&self) -> String {
        let (Entry::Judged { name, .. } | Entry::NoVerdict { file: name, .. }) = self;
        tame_name(name)
    }

    /// The files that the judging has left in the temporary folder.
    pub fn saved_files(&self) -> Vec<&String> {
        match self {
            Entry::Judged { view, .. } => view.batches().collect(),
            Entry::NoVerdict { .. } => Vec::new(),
        }
    }

    /// The sentences about this source that a table has no room for.
    pub fn remarks(&self) -> Vec<String> {
        let name = self.name();
        let saved = self.saved_files().into_iter();
        let saved = saved.map(|file| {
            format!(
                "{name}: an input on which it fails is saved as {}",
                tame_name(file)
            )
        });
        self.obstacle().into_iter().chain(saved).collect()
    }

    /// What confinement denied the program, or why it has no verdict.
    fn obstacle(&self) -> Option<String> {
        let name = self.name();
        match self {
            Entry::Judged { denied, .. } => Some(format!(
                "{name} ran confined, and could not use something that it asked for: {}\n{CONFINED}",
                tame(denied.as_ref()?)
            )),
            Entry::NoVerdict { partial: true, .. } => None,
            Entry::NoVerdict { error, .. } => {
                Some(format!("{name}: no verdict: {}", tame_name(error)))
            }
        }
    }

    /// The verdict in full.
    pub fn text(&self) -> String {
        let mut text = match self {
            Entry::Judged { text, .. } => text.clone(),
            Entry::NoVerdict { .. } => String::new(),
        };
        if let Some(paragraph) = self.obstacle() {
            text += &format!("\n{paragraph}\n");
        }
        text
    }

    fn rows(&self) -> Vec<Row> {
        let only = |verdict, kind, got: &String| Row {
            verdict,
            kind,
            got: got.clone(),
            ..Row::default()
        };
        match self {
            Entry::Judged { view, denied, .. } => {
                let mut rows = view.rows();
                let verdict = rows[0].verdict;
                rows.extend(denied.iter().map(|line| only(verdict, CONFINED_KIND, line)));
                rows
            }
            Entry::NoVerdict {
                error,
                partial: true,
                ..
            } => vec![only(NO_VERDICT, "interrupted", error)],
            Entry::NoVerdict { error, .. } => vec![only(NO_VERDICT, "error", error)],
        }
    }
}

/// The sentence which says that the results are partial, if the judging was interrupted.
pub fn partial(class: &[&Entry]) -> Option<String> {
    let is_left = |entry: &&&Entry| matches!(entry, Entry::NoVerdict { partial: true, .. });
    let left = class.iter().filter(is_left).count();
    (left > 0).then(|| {
        format!(
            "These results are partial: the judging was interrupted with {left} of {} not judged.",
            counted(class.len(), "source")
        )
    })
}

pub fn csv(class: &[&Entry]) -> String {
    let mut rows = Vec::new();
    for entry in class {
        rows.extend(entry.rows().iter().map(|row| {
            let line = row.line.map(|(line, _)| line.to_string());
            let [input, expected, got] =
                [&row.input, &row.expected, &row.got].map(|text| tame(text.trim_end()));
            cells![
                entry.name(),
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

fn shortened(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.into(),
    }
}

/// The table of a class: a row for each file with its first finding, and then how many files have each cause.
pub fn text(class: &[&Entry]) -> String {
    let row = |entry: &&Entry| {
        let rows = entry.rows();
        let first = &rows[0];
        let more = match rows.iter().filter(|row| row.kind != CONFINED_KIND).count() {
            1 => String::new(),
            findings => format!(", and {} more", findings - 1),
        };
        let line = rows.iter().find_map(|row| row.line);
        let line = line.map(|(line, is_suspect)| {
            format!("{line}{}", if is_suspect { " (suspect)" } else { "" })
        });
        cells![
            entry.name(),
            first.verdict,
            shortened(&first.cause(), SHOWN_CAUSE) + &more,
            line,
            shortened(&first.case, SHOWN_CASE)
        ]
    };
    let files = Table::new(
        ["file", "verdict", "cause", "line", "smallest failing input"],
        class.iter().map(row),
    );
    let mut tally: BTreeMap<&str, u32> = BTreeMap::new();
    for entry in class {
        let rows = entry.rows();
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
    let accepted = class.iter().filter(|entry| entry.is_accepted()).count();
    let last = partial(class).unwrap_or(
        "Judge one source or one student's folder by itself to see its faults in full.".into(),
    );
    let mut tally = Vec::from_iter(tally);
    tally.sort_by_key(|(_, files)| std::cmp::Reverse(*files));
    let causes = Table::new(
        ["cause", "files"],
        tally.into_iter().map(|(cause, files)| cells![cause, files]),
    );
    format!(
        "{files}\n{causes}\n{accepted} of {} accepted. {last}\n",
        counted(class.len(), "source")
    )
}
