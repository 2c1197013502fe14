//! What each model spoils of the judge problems.

use super::Writer;
use crate::Integer;
use crate::app::judge::exposure::{Exposure, Spoiled};
use crate::app::render::shell::Suggestion;
use crate::text::digits::brief;
use crate::text::table::{Table, cells};
use minijinja::{Value, context};
use std::collections::BTreeSet;

/// A problem with slack has many slopes, so being right on this one does not make it safe.
fn status(problem: &Exposure, spoiled: &Spoiled) -> &'static str {
    match spoiled.cases.first() {
        Some(_) => "breaks",
        None if spoiled.is_settled && !problem.has_slack => "safe",
        None => "not known",
    }
}

fn finding(spoiled: &Spoiled) -> Value {
    let smallest = spoiled.cases.first();
    context! {
        case => smallest.map(|case| format!("{} {}", case.a, case.b)),
        is_settled => spoiled.is_settled,
        clear_through => spoiled.clear_through.to_string(),
    }
}

impl Writer<'_> {
    pub(super) fn problems(&mut self) {
        let survey = self.survey;
        if survey.problems.is_empty() {
            return;
        }
        let models = || survey.studies.iter().map(|study| study.model);
        let mut problems = Vec::new();
        let mut data = Vec::new();
        let mut ends = BTreeSet::new();
        for problem in &survey.problems {
            ends.insert(&problem.last_k);
            problems.push(context! {
                name => &problem.name,
                is_assumed => !problem.assumed.is_empty(),
                has_slack => problem.has_slack,
                max_pile => problem.max_pile.to_string(),
                models => Value::from_iter(problem.spoiled.iter().map(finding)),
            });
            for (model, spoiled) in models().zip(&problem.spoiled) {
                let case = spoiled.cases.first();
                data.push(cells![
                    problem.name.clone(),
                    &problem.max_pile,
                    problem.assumed.join(" "),
                    model.name(),
                    status(problem, spoiled),
                    case.map(|case| &case.a),
                    case.map(|case| &case.b)
                ]);
            }
        }
        let columns = [
            "problem", "max_pile", "assumed", "model", "status", "a", "b",
        ];
        self.data("problems.csv", &Table::new(columns, data));
        let command = |end: &Integer| {
            let reaching = survey.shown().into_iter().map(|study| study.model);
            let reaching = Vec::from_iter(reaching.filter(|model| *end <= model.largest_k()));
            let start = Suggestion::phloor("first").flag("--from", 0);
            (!reaching.is_empty()).then(|| self.command(start.flag("--to", brief(end)), reaching))
        };
        let values = context! {
            names => Value::from_iter(models().map(|model| model.name())),
            problems,
            commands => Value::from_iter(ends.into_iter().filter_map(command)),
        };
        self.section(include_str!("problems.md.jinja"), values);
    }
}
