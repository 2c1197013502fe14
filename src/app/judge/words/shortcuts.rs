//! What `problems`, `hack` and `audit` all say about a shortcut: the least case that breaks it, and what it computes.

use super::question::say;
use crate::app::judge::{case::Case, catalogue::Tested, problem::Problem, shortcuts::Breakers};
use crate::text::table::{Table, cells};
use minijinja::context;
use serde_json::{Value, json};

/// The least case that is known to break a shortcut, and whether that is proved.
pub fn least_case(breakers: &Breakers) -> Option<String> {
    let case = breakers.cases.first()?;
    Some(match breakers.is_proved {
        true => format!("{case} (proved least)"),
        false => format!("{case} (least found)"),
    })
}

/// A table of shortcuts, and a paragraph that defines the terms of their descriptions.
/// Between a shortcut's name and its description stand two columns with these headings, which `middle` fills.
pub fn table(
    problem: &Problem,
    shortcuts: &[Tested],
    headings: [&str; 2],
    middle: impl Fn(&Tested) -> (String, Option<String>),
) -> String {
    let row = |tested: &Tested| {
        let (label, (result, case)) = (tested.label.clone(), middle(tested));
        cells![label.name, result, case, label.description]
    };
    let columns = ["shortcut", headings[0], headings[1], "what it computes"];
    let table = Table::new(columns, shortcuts.iter().map(row));
    let roots = "Square roots are taken as correctly rounded. A program that calls GCC's sqrtq, which sometimes rounds wrongly, may fail on other cases.";
    let legend = say(problem, "legend", context! {});
    let opening = "Each row is a shortcut, which is a common inexact way to solve the problem.";
    format!("{opening}\n{table}\n{legend}\n{roots}\n")
}

/// A shortcut as a JSON object, to which each command adds fields of its own.
pub fn view(problem: &Problem, tested: &Tested) -> Value {
    let test = |case: &Case| {
        json!({
            "input": problem.input(std::slice::from_ref(case)),
            "expected": problem.answer_line(1, case),
        })
    };
    json!({
        "name": tested.label.name,
        "description": tested.label.description,
        "counterexample": tested.breakers.cases.first().map(test),
        "proved": tested.breakers.is_proved,
    })
}
