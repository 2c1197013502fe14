//! Puts a problem, or one of its faults, into the words of the question that it asks.

mod faults;

use super::{
    escape::{c_string, tex_code, tex_number},
    phrases::{Phrasebook, Worded},
};
use crate::app::judge::{
    case::Case,
    problem::{Layout, Problem},
    question::{
        Fault, Field, Question,
        multiples::{Alpha, Multiples, fix::fits_words},
        wythoff::{Wythoff, fix::PileSize, position},
    },
};
use crate::error::quoted;
use crate::text::{digits::brief, tame::tame_name};
use itertools::Itertools;
use minijinja::{Value, context};
use std::sync::LazyLock;

static GAME: LazyLock<Phrasebook> = LazyLock::new(|| Phrasebook::new(include_str!("wythoff.toml")));
static MULTIPLES: LazyLock<Phrasebook> =
    LazyLock::new(|| Phrasebook::new(include_str!("multiples.toml")));

/// The sentences of a problem's question, and the facts that they take. Every question has the same texts.
fn wording(problem: &Problem) -> (&'static Phrasebook, Value) {
    match &problem.question {
        Question::Wythoff(game) => (&GAME, facts_of_game(game)),
        Question::Multiples(question) => (&MULTIPLES, facts_of_multiples(question)),
    }
}

fn facts_of_game(game: &Wythoff) -> Value {
    context! {
        words => game.words.to_vec(),
        tex_words => Vec::from_iter(game.words.iter().map(|word| tex_code(word))),
        c_words => Vec::from_iter(game.words.iter().map(|word| c_string(word))),
        quoted_win => quoted(&game.words[0]),
        slack => game.has_slack,
        has_other_slacks => game.slacks.to > game.slacks.from,
        is_ordered => game.is_ordered,
        is_big => PileSize::of(game) == PileSize::Big,
        last_k => game.last_k().to_string(),
    }
}

fn facts_of_multiples(question: &Multiples) -> Value {
    let (slope, in_tex) = match &question.alpha {
        Alpha::Fixed(slope) => (slope.to_string(), r"\alpha"),
        Alpha::Root(_) => ("sqrt(r)".into(), r"\sqrt{r}"),
    };
    let factor = if slope.contains(['+', '-', '/']) {
        format!("({slope})")
    } else {
        slope.clone()
    };
    context! {
        formula => question.series.text.replace("ALPHA", &factor),
        tex_formula => question.series.tex.replace("ALPHA", in_tex),
        tex_slope => tex_code(&slope),
        modulus => question.modulus.as_ref().map(ToString::to_string),
        is_sum => question.series.is_sum,
        has_recursion => question.has_recursion(),
        has_beatty => question.has_beatty_recursion(),
        function => question.series.function,
        in_words => fits_words(question),
    }
}

/// Says where a case lies, as in "k = 5" or "n = 5 with r = 2".
pub fn place(problem: &Problem, case: &Case) -> String {
    if let Question::Wythoff(game) = &problem.question {
        let position = position(case);
        let k = position.difference() / (position.slack.clone() + 1);
        let slack = game
            .has_slack
            .then(|| format!(" with m = {}", position.slack));
        return format!("k = {k}{}", slack.unwrap_or_default());
    }
    let fields = problem.question.fields().into_iter().zip(&case.numbers);
    let mut numbers = fields.map(|(field, number)| format!("{} = {number}", field.symbol));
    numbers.join(" with ")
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
    let (phrases, facts) = wording(problem);
    let common =
        context! { fields => fields(problem), assumed => problem.assumed.clone(), ..facts };
    phrases.text(key, context! { ..values, ..common })
}

/// A fault in words. The values have `at`, the place of its counterexample, unless another fault hides it.
pub fn of_fault(problem: &Problem, fault: &Fault, values: Value) -> Worded {
    let (phrases, facts) = wording(problem);
    faults::word(fault, phrases, context! { ..values, ..facts })
}

/// Whether pasting the exact function would fix this fault.
pub fn is_mended_by_code(fault: &Fault) -> bool {
    !matches!(fault, Fault::Swapped)
}
