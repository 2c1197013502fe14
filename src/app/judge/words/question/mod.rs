//! Puts a problem, or one of its faults, into the words of the question that it asks.

mod multiples;
mod wording;
mod wythoff;

use super::{escape::tex_number, phrases::Worded};
use crate::app::judge::{
    problem::{Layout, Problem},
    question::{Fault, Field, Question, wythoff::fault::GameFault},
};
use crate::text::{digits::brief, tame::tame_name};
use minijinja::{Value, context};
use wording::Wording;

pub fn wording(problem: &Problem) -> &dyn Wording {
    match &problem.question {
        Question::Wythoff(question) => question,
        Question::Multiples(question) => question,
    }
}

/// Each number of a case with its limits, in plain text and in TeX.
pub fn fields(problem: &Problem) -> Vec<Value> {
    let field = |Field { symbol, limits, .. }| {
        context! {
            symbol,
            least => brief(limits.from()),
            most => brief(limits.to()),
            tex_least => tex_number(limits.from()),
            tex_most => tex_number(limits.to()),
        }
    };
    problem.question.fields().into_iter().map(field).collect()
}

/// A sentence on what was assumed about a problem, if anything was.
pub fn assumptions(problem: &Problem) -> Option<String> {
    let fields = problem.question.fields();
    let clause = |key: &String| {
        let (end, subject) = key.split_once('_').unwrap_or(("", key));
        let symbol = match subject {
            "input" if problem.layout == Layout::Single => {
                return Some("an input holds one case".into());
            }
            "input" => return Some("an input may hold several cases".into()),
            "cases" => {
                return problem
                    .max_cases
                    .map(|most| format!("an input holds at most {most} cases"));
            }
            "pile" => "a",
            "slack" => "m",
            symbol => symbol,
        };
        let Field { noun, limits, .. } = fields.iter().find(|field| field.symbol == symbol)?;
        let noun = if subject == "pile" { "a pile" } else { noun };
        Some(match end {
            "min" => format!("{noun} may be as small as {}", brief(limits.from())),
            _ => format!("{noun} is at most {}", brief(limits.to())),
        })
    };
    let clauses = Vec::from_iter(problem.assumed.iter().filter_map(clause));
    let name = tame_name(&problem.name);
    (!clauses.is_empty()).then(|| {
        format!(
            "The statement of {name} leaves some things open. phloor assumed that {}.",
            clauses.join(", and that ")
        )
    })
}

/// One of the texts of the problem's question.
pub fn say(problem: &Problem, key: &str, values: Value) -> String {
    let wording = wording(problem);
    let common =
        context! { fields => fields(problem), assumed => problem.assumed.clone(), ..values };
    wording
        .phrases()
        .text(key, context! { ..common, ..wording.facts() })
}

/// A fault in words. The values have `at`, the place of its counterexample, unless another fault hides it.
pub fn of_fault(problem: &Problem, fault: &Fault, values: Value) -> Worded {
    let values = context! { ..values, ..wording(problem).facts() };
    match (&problem.question, fault) {
        (Question::Wythoff(question), Fault::Wythoff(fault)) => {
            wythoff::word(question, fault, values)
        }
        (_, Fault::Multiples(fault)) => multiples::word(fault, values),
        _ => unreachable!("a question finds only its own faults"),
    }
}

/// Whether pasting the exact function would fix this fault.
pub fn is_mended_by_code(fault: &Fault) -> bool {
    !matches!(fault, Fault::Wythoff(GameFault::Swapped))
}
