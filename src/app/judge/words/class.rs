//! Writes the verdicts on several sources as a table and as CSV.

use super::{
    findings,
    outcome::{Entry, SHOWN_CASES, ending, excerpt, verdict_names},
};
use crate::app::judge::{case::Case, draft::regex, finding::Blame};
use crate::text::{
    table::{Table, cells},
    tame::{tame, tame_name},
    units::counted,
};
use itertools::Itertools;
use std::cmp::Reverse;

const CSV_COLUMNS: [&str; 8] = [
    "file",
    "verdict",
    "kind",
    "behaves_like",
    "line",
    "input",
    "expected",
    "got",
];
/// The kind of the row which says that a program was denied something.
const CONFINED_KIND: &str = "confined";
/// How many characters of a cause and of a case the table shows.
const SHOWN_CAUSE: usize = 110;
const SHOWN_CASE: usize = 60;

/// One finding of a source, or a message about a source that has none.
#[derive(Default)]
struct Row<'a> {
    kind: &'static str,
    behaves_like: Option<String>,
    line: Option<&'a Blame>,
    /// The cases of its counterexample.
    cases: &'a [Case],
    /// What the program printed for those, or else the message.
    got: String,
}

/// The verdict of a source, or `none`.
fn verdict(entry: &Entry) -> &'static str {
    entry
        .result
        .map_or("none", |it| verdict_names(it.verdict).0)
}

/// The rows of one source. There is at least one.
fn rows<'a>(entry: &Entry<'a>) -> Vec<Row<'a>> {
    let message = |kind, got| Row {
        kind,
        got,
        ..Row::default()
    };
    let judgement = match entry.result {
        Ok(judgement) => judgement,
        Err(why) if entry.is_interrupted() => return vec![message("interrupted", why.to_string())],
        Err(why) => return vec![message("error", why.to_string())],
    };
    let mut rows = Vec::new();
    for finding in &judgement.findings {
        let words = findings::word(entry.problem, finding, entry.name);
        let example = finding.counterexample.as_ref();
        rows.push(Row {
            kind: words.kind,
            behaves_like: words.behaves_like.into_iter().next(),
            line: finding.lines.first(),
            cases: finding.input(),
            got: example.map_or(String::new(), |it| excerpt(&it.got)),
        });
    }
    if rows.is_empty() {
        let error = judgement.run_failure.as_ref().map(|(how, errors)| {
            first_error(errors).map_or_else(|| ending(judgement.verdict, *how), excerpt)
        });
        rows.push(message("", error.unwrap_or_default()));
    }
    let denied = judgement.denied.clone();
    rows.extend(denied.map(|line| message(CONFINED_KIND, line)));
    rows
}

/// The line of a compiler's messages that states the first error. Go's compiler marks none as such.
fn first_error(messages: &str) -> Option<&str> {
    let states_error =
        regex(r"(?i)(?:error|fatal)(?:\[\w+\])?:|undefined reference|multiple definition");
    let mut lines = messages.lines().map(str::trim);
    let stated = lines.clone().find(|line| states_error.is_match(line));
    stated.or_else(|| lines.find(|line| !line.is_empty() && !line.starts_with('#')))
}

/// The sentence which says that the results are partial, if the judging was interrupted.
pub fn partial(class: &[Entry]) -> Option<String> {
    let left = class.iter().filter(|entry| entry.is_interrupted()).count();
    let all = counted(class.len(), "source");
    (left > 0).then(|| {
        format!("These results are partial: the judging was interrupted with {left} of {all} not judged.")
    })
}

pub fn csv(class: &[Entry]) -> String {
    let mut table = Table::new(CSV_COLUMNS, []);
    for entry in class {
        let problem = entry.problem;
        for row in rows(entry) {
            let example = match row.cases.len() {
                0 => [String::new(), String::new(), row.got],
                1..=SHOWN_CASES => [problem.input(row.cases), problem.output(row.cases), row.got],
                _ => Default::default(),
            };
            let (file, line) = (tame_name(entry.name), row.line.map(|it| it.line as u32));
            let mut cells = cells![file, verdict(entry), row.kind, row.behaves_like, line];
            cells.extend(example.map(|text| tame(text.trim_end()).into()));
            table.rows.push(cells);
        }
    }
    table.csv()
}

fn shortened(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.into(),
    }
}

/// The table of a class: a row for each file with its first finding, and then how many files have each cause.
pub fn text(class: &[Entry]) -> String {
    let columns = ["file", "verdict", "cause", "line", "smallest failing input"];
    let mut files = Table::new(columns, []);
    let mut kinds = Vec::new();
    for entry in class {
        let (file, verdict, rows) = (tame_name(entry.name), verdict(entry), rows(entry));
        let cause = match (rows[0].kind, &rows[0].behaves_like) {
            (kind, Some(like)) => format!("{kind} ({like})"),
            // A row without a finding has only the compiler's error or phloor's, if anything.
            ("" | "error", None) => rows[0].got.clone(),
            (kind, None) => kind.into(),
        };
        let cause = match rows.iter().filter(|row| row.kind != CONFINED_KIND).count() {
            1 => shortened(&cause, SHOWN_CAUSE),
            count => format!("{}, and {} more", shortened(&cause, SHOWN_CAUSE), count - 1),
        };
        let blamed = rows.iter().find_map(|row| row.line);
        let line = blamed.map(|blame| match blame.replacement {
            Some(_) => blame.line.to_string(),
            None => format!("{} (suspect)", blame.line),
        });
        let input = match rows[0].cases {
            [] => String::new(),
            [case] => shortened(&case.to_string(), SHOWN_CASE),
            cases => format!("a batch of {}", cases.len()),
        };
        files.rows.push(cells![file, verdict, cause, line, input]);
        let kind = |row: &Row| match row.kind {
            "" => verdict,
            kind => kind,
        };
        kinds.extend(rows.iter().map(kind).unique());
    }
    let mut tally = Vec::from_iter(kinds.into_iter().counts());
    tally.sort_by_key(|&(kind, count)| (Reverse(count), kind));
    let tally = tally
        .iter()
        .map(|&(kind, count)| cells![kind, count as u32]);
    let causes = Table::new(["cause", "files"], tally);
    let accepted = class.iter().filter(|entry| entry.is_accepted()).count();
    let all = counted(class.len(), "source");
    let last = partial(class).unwrap_or(
        "Judge one source or one student's folder by itself to see its faults in full.".into(),
    );
    format!("{files}\n{causes}\n{accepted} of {all} accepted. {last}\n")
}
