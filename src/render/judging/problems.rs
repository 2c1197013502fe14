//! The table of problems.

use crate::judge::problem::{Layout, Problem};
use crate::render::table::{Table, cells};
use crate::text::digits::brief;

pub fn text(problems: &[Problem]) -> String {
    let row = |problem: &Problem| {
        let mark = |key: &str| {
            if problem.assumed.iter().any(|assumed| assumed == key) {
                "*"
            } else {
                ""
            }
        };
        let case = if problem.max_slack.is_some() {
            "a b m"
        } else {
            "a b"
        };
        let input = match problem.layout {
            Layout::Single => format!("one {case}"),
            Layout::Counted => format!("T, T x {case}"),
            Layout::UntilEof => format!("{case} until EOF"),
            Layout::Board => format!("M N, T, T x {case}"),
        };
        let mut limits = vec![format!(
            "piles {}{} to {}{}",
            problem.min_pile,
            mark("min_pile"),
            brief(&problem.max_pile),
            mark("max_pile")
        )];
        limits.extend(
            problem
                .max_slack
                .iter()
                .map(|most| format!("m to {}{}", brief(most), mark("max_slack"))),
        );
        limits.extend(
            problem
                .max_cases
                .map(|most| format!("T to {most}{}", mark("max_cases"))),
        );
        cells![
            problem.name.clone(),
            input + mark("input"),
            limits.join(", "),
            format!("{} / {}", problem.win, problem.lose),
            problem.title.clone()
        ]
    };
    let table = Table::new(
        ["problem", "input", "limits", "mover wins / loses", "source"],
        problems.iter().map(row),
    );
    format!(
        "{table}\n* assumed: no statement confirms it. The statements were read on mirrors, not on the judges.\n"
    )
}
