//! The middle sections of a report: why models fail, each precision, the judge problems, the first failures.

use super::{Writer, answer::readable, figures};
use crate::app::judge::question::wythoff::{Wythoff, shortcuts::breakers::Spoiled};
use crate::app::render::results::value_cells;
use crate::app::render::shell::Suggestion;
use crate::app::report::survey::{EVERY_PRECISION_TO, Study};
use crate::check::words::sums::side;
use crate::csv::COLUMNS;
use crate::error::Result;
use crate::exact::range::largest;
use crate::model::Model;
use crate::text::{
    digits::{brief, grouped, pretty, scientific},
    table::{Cell, Table, cells},
};

impl Writer<'_> {
    pub(super) fn distance(&mut self) -> Result<()> {
        let survey = self.survey;
        if *survey.range.to() < 1 {
            return Ok(());
        }
        let x = format!(
            "k{}{}",
            self.letter,
            if survey.target.has_offset() {
                " + β"
            } else {
                ""
            }
        );
        let point = if survey.target.rounding().is_to_nearest() {
            "a half-integer"
        } else {
            "an integer"
        };
        let course = if survey.target.slope().as_rational().is_some() {
            format!(
                "For a fraction, {x} comes only so near without landing on one. Where it does land on one, any error \
                 toward the wrong side is a failure, however small; those k have no distance, and are not drawn."
            )
        } else {
            format!(
                "The nearest that {x} has come to one shrinks as k grows, while a model's error grows with k. The first \
                 failure comes soon after the two meet, at a k that lies on the side toward which the model errs."
            )
        };
        self.doc.text("## Why they fail");
        self.doc.text(format_args!(
            "A result goes wrong only when the error carries {x} across {point}. {course}"
        ));
        self.figure("distance.svg", &figures::distance(survey))?;
        self.doc.text(format_args!(
            "The dots are the k from 1 to {} that come unusually near; they are thinned out where there are many. \
             Each line is the proved bound on a model's error, at sample points.",
            readable(survey.range.to())
        ));
        let distances = survey
            .distances
            .iter()
            .map(|(k, distance)| cells![k, side(distance), scientific(&distance.clone().abs())]);
        let bounds = survey.studies.iter().flat_map(|study| {
            study
                .bounds
                .iter()
                .map(|(k, bound)| cells![study.model.name(), k, scientific(bound)])
        });
        let explain = |study: &Study| {
            let k = study
                .failures
                .first()
                .map_or(&study.searched_to, |first| &first.k);
            self.command(Suggestion::phloor("explain").word(brief(k)), [study.model])
        };
        let commands: Vec<String> = survey.studies.iter().map(explain).collect();
        let distances = Table::new(["k", "side", "distance"], distances);
        let bounds = Table::new(["model", "k", "error_bound"], bounds);
        self.doc.sources(
            &[("distance.csv", &distances), ("errors.csv", &bounds)],
            &commands,
        );
        Ok(())
    }

    pub(super) fn precision(&mut self) -> Result<()> {
        let precisions = &self.survey.precisions;
        if precisions.is_empty() {
            return Ok(());
        }
        self.doc.text("## First failure against precision");
        self.figure("precision.svg", &figures::precision(precisions))?;
        self.doc.text(format_args!(
            "Each precision was searched completely from k = 1 to its first failure, or else to {}.",
            pretty(&largest())
        ));
        let standard = precisions
            .iter()
            .filter(|(format, _)| format.c_name().is_some());
        let rows = standard.map(|(format, k)| {
            cells![
                format.to_string(),
                format.c_name(),
                format.precision,
                k.as_ref().map(|k| Cell::Figure(grouped(k)))
            ]
        });
        self.doc.table(&Table::new(
            ["model", "type", "bits", "first failing k"],
            rows,
        ));
        let rows = precisions
            .iter()
            .map(|(format, k)| cells![format.to_string(), format.precision, k.as_ref()]);
        let every = self.command(
            Suggestion::phloor("first").flag("--model", format!("mpfr:2..{EVERY_PRECISION_TO}")),
            [],
        );
        let commands = [
            self.command(
                Suggestion::phloor("first").flag("--model", "f32,f64,f80,f128"),
                [],
            ),
            every,
        ];
        self.doc.sources(
            &[(
                "precision.csv",
                &Table::new(["model", "bits", "first_k"], rows),
            )],
            &commands,
        );
        Ok(())
    }

    pub(super) fn problems(&mut self) {
        let survey = self.survey;
        if survey.problems.is_empty() {
            return;
        }
        let mut shown = Vec::new();
        let mut data = Vec::new();
        for (problem, game, found) in &survey.problems {
            let name = format!(
                "{}{}",
                problem.name,
                if problem.assumed.is_empty() {
                    ""
                } else {
                    " †"
                }
            );
            shown.push(
                [
                    cells![name, readable(&game.max_pile)],
                    found
                        .iter()
                        .map(|spoiled| finding(game, spoiled).into())
                        .collect(),
                ]
                .concat(),
            );
            for (Study { model, .. }, spoiled) in survey.studies.iter().zip(found) {
                let case = spoiled.cases.first();
                let a = case.map(|case| &case.a);
                let b = case.map(|case| &case.b);
                data.push(cells![
                    problem.name.clone(),
                    &game.max_pile,
                    problem.assumed.join(" "),
                    model.name(),
                    status(game, spoiled),
                    a,
                    b
                ]);
            }
        }
        self.doc.text("## Judge problems");
        self.doc.text("For each problem and model: safe for every legal input, or the smallest case that gets a wrong answer or none.");
        let columns = ["problem", "piles to"]
            .into_iter()
            .chain(survey.studies.iter().map(|study| study.model.name()));
        self.doc.table(&Table::new(columns, shown));
        self.doc.text("† Some limits are assumed; `phloor problems` says which. Each slack has a slope of its own, and `phloor judge` searches those too.");
        let mut ends: Vec<_> = survey
            .problems
            .iter()
            .map(|(_, game, _)| game.last_k())
            .collect();
        ends.sort();
        ends.dedup();
        let command = |end: &rug::Integer| {
            let reaching: Vec<&Model> = survey
                .studies
                .iter()
                .map(|study| study.model)
                .filter(|model| *end <= model.largest_k())
                .collect();
            (!reaching.is_empty()).then(|| {
                self.command(
                    Suggestion::phloor("first")
                        .flag("--from", 0)
                        .flag("--to", brief(end)),
                    reaching,
                )
            })
        };
        let commands: Vec<String> = ends.iter().filter_map(command).collect();
        let columns = [
            "problem", "max_pile", "assumed", "model", "status", "a", "b",
        ];
        self.doc
            .sources(&[("problems.csv", &Table::new(columns, data))], &commands);
    }

    pub(super) fn first_failures(&mut self) {
        self.doc.text("## The first failures");
        let mut data = Vec::new();
        for study @ Study {
            model, failures, ..
        } in &self.survey.studies
        {
            let Some(range) = self.searched(study) else {
                continue;
            };
            let which = if failures.is_empty() {
                "none"
            } else {
                "all the failures"
            };
            self.doc.text(format_args!(
                "**{}**: {which} for {} ≤ k ≤ {}.",
                model.name(),
                readable(range.from()),
                readable(range.to())
            ));
            if !failures.is_empty() {
                let rows = failures
                    .iter()
                    .map(|failure| [cells![&failure.k], value_cells(failure)].concat());
                self.doc
                    .table(&Table::new(["k", "exact", "computed", "error"], rows));
            }
            data.extend(
                failures.iter().map(|failure| {
                    [cells![&failure.k, model.name()], value_cells(failure)].concat()
                }),
            );
        }
        let commands = self.commands("scan", |study| self.searched(study));
        self.doc.sources(
            &[("first-failures.csv", &Table::new(COLUMNS, data))],
            &commands,
        );
    }
}

/// A problem with slack has many slopes, so being right on this one does not make it safe.
fn status(game: &Wythoff, spoiled: &Spoiled) -> &'static str {
    match spoiled.cases.first() {
        Some(_) => "breaks",
        None if spoiled.is_settled && game.top_slack() == 0 => "safe",
        None => "not known",
    }
}

fn finding(game: &Wythoff, spoiled: &Spoiled) -> String {
    let finding = match (spoiled.cases.first(), spoiled.is_settled) {
        (Some(case), true) => format!("`{}`", game.case(case.clone())),
        (Some(case), false) => format!("`{}` (smallest found)", game.case(case.clone())),
        (None, true) if game.top_slack() > 0 => "none found".into(),
        (None, true) => "safe".into(),
        (None, false) => format!(
            "not known beyond piles of {}",
            grouped(&spoiled.clear_through)
        ),
    };
    if game.top_slack() > 0 {
        format!("{finding}; only slack 0 searched")
    } else {
        finding
    }
}
