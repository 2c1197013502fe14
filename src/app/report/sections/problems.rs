//! What each model spoils of the judge problems.

use super::Writer;
use crate::Integer;
use crate::app::judge::question::wythoff::{Wythoff, shortcuts::breakers::Spoiled};
use crate::app::render::shell::Suggestion;
use crate::text::digits::brief;
use crate::text::table::{Table, cells};
use minijinja::{Value, context};
use std::collections::BTreeSet;

/// A problem with slack has many slopes, so being right on this one does not make it safe.
fn status(game: &Wythoff, spoiled: &Spoiled) -> &'static str {
    match spoiled.cases.first() {
        Some(_) => "breaks",
        None if spoiled.is_settled && game.top_slack() == 0 => "safe",
        None => "not known",
    }
}

fn finding(game: &Wythoff, spoiled: &Spoiled) -> Value {
    let smallest = spoiled.cases.first();
    context! {
        case => smallest.map(|case| game.case(case.clone()).to_string()),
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
        for (problem, game, found) in &survey.problems {
            ends.insert(game.last_k());
            problems.push(context! {
                name => &problem.name,
                is_assumed => !problem.assumed.is_empty(),
                has_slack => game.top_slack() > 0,
                max_pile => game.max_pile.to_string(),
                models => Value::from_iter(found.iter().map(|spoiled| finding(game, spoiled))),
            });
            for (model, spoiled) in models().zip(found) {
                let case = spoiled.cases.first();
                data.push(cells![
                    problem.name.clone(),
                    &game.max_pile,
                    problem.assumed.join(" "),
                    model.name(),
                    status(game, spoiled),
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
            let reaching = Vec::from_iter(models().filter(|model| *end <= model.largest_k()));
            let start = Suggestion::phloor("first").flag("--from", 0);
            (!reaching.is_empty()).then(|| self.command(start.flag("--to", brief(end)), reaching))
        };
        let values = context! {
            names => Value::from_iter(models().map(|model| model.name())),
            problems,
            commands => Value::from_iter(ends.iter().filter_map(command)),
        };
        self.section(include_str!("problems.md.jinja"), values);
    }
}
