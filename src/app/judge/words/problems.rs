//! What `problems` prints: the table of problems, and the safe limits of one problem's shortcuts.

use super::{
    question::{assumptions, say},
    shortcuts::{self, least_case},
};
use crate::app::judge::{
    catalogue::Tested,
    problem::{Layout, Problem},
    question::Field,
    shortcuts::Breakers,
};
use crate::text::{
    digits::brief,
    table::{Table, cells},
};
use itertools::Itertools;
use minijinja::context;
use rug::Integer;
use serde_json::{Value, json};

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
        let fields = problem.question.fields();
        let case = fields.iter().map(|field| field.symbol).join(" ");
        let input = match problem.layout {
            Layout::Single => format!("one case {case}"),
            Layout::Counted => format!("T, then T cases {case}"),
            Layout::UntilEof => format!("{case} until EOF"),
            Layout::Board => format!("M N, T, then T cases {case}"),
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
        "answer (first player wins / loses)"
    } else {
        "answer"
    };
    let columns = ["problem", "input", "limits", answer, "source"];
    Table::new(columns, problems.iter().map(row))
}

/// The list of the built-in problems.
pub fn list(problems: &[Problem]) -> String {
    format!(
        "{}\n* assumed: the problem's statement does not give this. The statements were read on sites that copy them, not on the original ones.\n\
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
pub fn text(problem: &Problem, found: &[Tested]) -> String {
    let middle = |Tested { breakers, .. }: &Tested| {
        let limit = safe_limit(problem, breakers).as_ref().map(brief);
        let limit = match (limit, breakers.cases.is_empty(), breakers.is_proved) {
            (None, ..) => "none is safe".into(),
            (Some(limit), true, true) => format!("at least {limit}"),
            (Some(_), true, false) => "not known".into(),
            (Some(limit), false, true) => limit,
            (Some(limit), false, false) => format!("at most {limit}"),
        };
        let no_case = match breakers.is_proved {
            true => "no such case (proved)",
            false => "none found (no proof)",
        };
        (limit, least_case(breakers).or(Some(no_case.into())))
    };
    let headings = ["largest safe limit", "least case that breaks it"];
    let mut paragraphs = vec![
        table(std::slice::from_ref(problem)).to_string(),
        shortcuts::table(problem, found, headings, middle),
        say(problem, "about-limits", context! {}) + "\n",
    ];
    paragraphs.extend(assumptions(problem).map(|sentence| format!("* {sentence}\n")));
    paragraphs.join("\n")
}

/// One problem as JSON, with its shortcuts if they were searched. A safe limit is given only where it is proved.
pub fn view(problem: &Problem, found: &[Tested]) -> Value {
    let limit = |Field { symbol, limits, .. }| json!({ "name": symbol, "from": limits.from.to_string(), "to": limits.to.to_string() });
    let shortcut = |tested: &Tested| {
        let limit = safe_limit(problem, &tested.breakers).filter(|_| tested.breakers.is_proved);
        let mut view = shortcuts::view(problem, tested);
        view["safe_limit"] = limit.map(|limit| limit.to_string()).into();
        view
    };
    let mut view = json!({
        "problem": problem.name,
        "title": problem.title,
        "assumed": problem.assumed,
        "limits": Value::from_iter(problem.question.fields().into_iter().map(limit)),
    });
    if !found.is_empty() {
        view["shortcuts"] = found.iter().map(shortcut).collect();
    }
    view
}
