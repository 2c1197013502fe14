//! What `problems`, `hack` and `audit` all say about a shortcut: the least case that breaks it, and what it computes.

use super::question::say;
use crate::app::judge::{
    case::Case,
    problem::Problem,
    shortcuts::{Breakers, Label},
};
use minijinja::context;
use serde::Serialize;

/// The least case that breaks a shortcut, and whether that is proved.
pub fn least_case(breakers: &Breakers) -> String {
    match (breakers.cases.first(), breakers.is_proved) {
        (Some(case), true) => format!("{case} (proved least)"),
        (Some(case), false) => format!("{case} (least found)"),
        (None, true) => "no such case (proved)".into(),
        (None, false) => "none found (no proof)".into(),
    }
}

/// The paragraph below a table of shortcuts, which defines the terms of their descriptions.
pub fn legend(problem: &Problem) -> String {
    let roots = "Square roots are taken as correctly rounded. GCC's sqrtq is not always, so a program that calls it may fail on other cases.";
    format!("{}\n{roots}", say(problem, "legend", context! {}))
}

/// One shortcut. The fields are those of the JSON.
#[derive(Serialize)]
pub struct ShortcutView<'a> {
    name: &'a str,
    description: &'a str,
    counterexample: Option<TestView>,
    proved: bool,
}

/// A test that would stop a shortcut.
#[derive(Serialize)]
struct TestView {
    input: String,
    expected: String,
}

pub fn view<'a>(problem: &Problem, label: &'a Label, breakers: &Breakers) -> ShortcutView<'a> {
    let test = |case: &Case| TestView {
        input: problem.input(std::slice::from_ref(case)),
        expected: problem.answer_line(1, case),
    };
    ShortcutView {
        name: &label.name,
        description: &label.description,
        counterexample: breakers.cases.first().map(test),
        proved: breakers.is_proved,
    }
}
