//! The table of problems.

use super::question::say;
use crate::app::judge::problem::{Layout, Problem};
use crate::text::table::{Table, cells};
use minijinja::context;

pub fn text(problems: &[Problem]) -> String {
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
    let table = Table::new(
        [
            "problem",
            "input",
            "limits",
            "answer (mover wins / loses)",
            "source",
        ],
        problems.iter().map(row),
    );
    format!(
        "{table}\n* assumed: no statement confirms it. The statements were read on mirrors, not on the judges.\n"
    )
}
