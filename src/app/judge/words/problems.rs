//! What `problems` prints: the table of problems, and the safe limits of one problem's shortcuts.

use super::{
    question::{assumptions, say},
    shortcuts::{self, ShortcutView, least_case, legend},
};
use crate::app::judge::{
    problem::{Layout, Problem},
    question::Field,
    shortcuts::{Breakers, Label},
};
use crate::exact::range::Range;
use crate::text::{
    digits::brief,
    table::{Table, cells},
};
use minijinja::context;
use rug::Integer;
use serde::Serialize;

/// A row for each problem.
fn table(problems: &[Problem]) -> Table {
    let row = |problem: &Problem| {
        let mark = |key: &str| {
            if problem.assumed.iter().any(|assumed| assumed == key) {
                "*"
            } else {
                ""
            }
        };
        let symbols: Vec<&str> = problem
            .question
            .fields()
            .iter()
            .map(|field| field.symbol)
            .collect();
        let case = symbols.join(" ");
        let input = match problem.layout {
            Layout::Single => format!("one {case}"),
            Layout::Counted => format!("T, T x {case}"),
            Layout::UntilEof => format!("{case} until EOF"),
            Layout::Board => format!("M N, T, T x {case}"),
        };
        let count = problem
            .max_cases
            .map(|most| format!(", T to {most}{}", mark("max_cases")));
        cells![
            problem.name.clone(),
            input + mark("input"),
            say(problem, "limits", context! {}) + &count.unwrap_or_default(),
            say(problem, "answer", context! {}),
            problem.title.clone()
        ]
    };
    let has_words = problems
        .iter()
        .any(|problem| !problem.question.words().is_empty());
    let answer = if has_words {
        "answer (mover wins / loses)"
    } else {
        "answer"
    };
    let columns = ["problem", "input", "limits", answer, "source"];
    Table::new(columns, problems.iter().map(row))
}

/// The list of the built-in problems.
pub fn list(problems: &[Problem]) -> String {
    format!(
        "{}\n* assumed: the problem's statement does not give this. The statements were read on mirrors, not on the judges.\n\
         `phloor problems NAME` shows the largest limit at which each shortcut is safe.\n",
        table(problems)
    )
}

/// The largest limit that allows none of the cases that were found to break a shortcut, if any limit does.
fn safe_limit(problem: &Problem, breakers: &Breakers) -> Option<Integer> {
    let Some(case) = breakers.cases.first() else {
        return Some(problem.limit());
    };
    let below = problem.question.size(case).clone() - 1_u32;
    (below >= problem.question.fields()[0].limits.from).then_some(below)
}

/// One problem's limits, and a row for each of its shortcuts.
pub fn text(problem: &Problem, found: &[(Label, Breakers)]) -> String {
    let row = |(label, breakers): &(Label, Breakers)| {
        let limit = safe_limit(problem, breakers).as_ref().map(brief);
        let limit = match (limit, breakers.cases.is_empty(), breakers.is_proved) {
            (None, ..) => "no limit is safe".into(),
            (Some(limit), true, true) => format!("at least {limit}"),
            (Some(_), true, false) => "not known".into(),
            (Some(limit), false, true) => limit,
            (Some(limit), false, false) => format!("at most {limit}"),
        };
        cells![
            label.name.clone(),
            limit,
            least_case(breakers),
            label.description.clone()
        ]
    };
    let columns = [
        "shortcut",
        "largest safe limit",
        "least case that breaks it",
        "what it computes",
    ];
    let mut paragraphs = vec![
        table(std::slice::from_ref(problem)).to_string(),
        Table::new(columns, found.iter().map(row)).to_string(),
        legend(problem) + "\n",
        say(problem, "about-limits", context! {}) + "\n",
    ];
    paragraphs.extend(assumptions(problem).map(|sentence| sentence + "\n"));
    paragraphs.join("\n")
}

/// One problem. The fields are those of the JSON.
#[derive(Serialize)]
pub struct ProblemView<'a> {
    problem: &'a str,
    title: &'a str,
    assumed: &'a [String],
    limits: Vec<LimitView>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    shortcuts: Vec<SafetyView<'a>>,
}

#[derive(Serialize)]
struct LimitView {
    name: &'static str,
    #[serde(flatten)]
    range: Range,
}

#[derive(Serialize)]
struct SafetyView<'a> {
    #[serde(flatten)]
    shortcut: ShortcutView<'a>,
    /// It is given only where it is proved.
    safe_limit: Option<String>,
}

pub fn view<'a>(problem: &'a Problem, found: &'a [(Label, Breakers)]) -> ProblemView<'a> {
    let limit = |field: Field| LimitView {
        name: field.symbol,
        range: field.limits,
    };
    let safety = |(label, breakers): &'a (Label, Breakers)| SafetyView {
        shortcut: shortcuts::view(problem, label, breakers),
        safe_limit: safe_limit(problem, breakers)
            .filter(|_| breakers.is_proved)
            .map(|limit| limit.to_string()),
    };
    ProblemView {
        problem: &problem.name,
        title: &problem.title,
        assumed: &problem.assumed,
        limits: problem.question.fields().into_iter().map(limit).collect(),
        shortcuts: found.iter().map(safety).collect(),
    }
}
