//! The first and the last section of a report: the answer, and what made it.

use super::Writer;
use crate::app::render::provenance::{VERSION, definition, way};
use crate::app::render::results::premises;
use crate::app::report::survey::study::Study;
use crate::game::Role;
use crate::model::{Origin, grid::Direction};
use crate::text::table::{Table, cells};
use crate::{Integer, Model, Range, Target};
use minijinja::{Value, context};

fn kind(model: &Model) -> Value {
    match &model.origin {
        Origin::Binary(format, direction) => context! {
            type => format.c_name(),
            bits => format.precision,
            way => (*direction != Direction::Nearest).then(|| way(*direction)),
        },
        Origin::Digits(digits) => context! { digits },
        Origin::Formula(source) => context! { language => source.language.title() },
        Origin::Decimal(_) | Origin::Other => context! {},
    }
}

impl Writer<'_> {
    pub(super) fn answer(&mut self) {
        let survey = self.survey;
        let verdict = |study: &Study| {
            let from = survey.range.from().max(&study.model.least_k()).clone();
            context! {
                name => study.model.name(),
                kind => kind(study.model),
                start => study.safe.as_ref().map_or(&from, |safe| safe.from()).to_string(),
                safe_to => study.safe.as_ref().map(|safe| safe.to().to_string()),
                safe_pile => study.safe_pile.as_ref().map(Integer::to_string),
                first => study.first().map(|first| first.k.to_string()),
                premises => premises(study.model),
                fails_at_zero => from == 1 && study.model.fails(&Integer::ZERO),
            }
        };
        self.data("summary.csv", &summary(&survey.studies));
        let has_piles = survey.studies.iter().any(|study| study.safe_pile.is_some());
        let role = Role::of(survey.target).filter(|_| has_piles);
        let values = context! {
            models => Value::from_iter(survey.studies.iter().map(verdict)),
            rounding => survey.target.rounding().to_string(),
            slope => survey.target.slope().to_string(),
            offset => survey.target.offset().to_string(),
            has_pitfall => *survey.target == Target::default(),
            slack => role.map(|role| role.slack.to_string()),
            commands => self.commands("first", |study| Some(study.searched.clone())),
        };
        self.section(include_str!("answer.md.jinja"), values);
    }

    pub(super) fn provenance(&mut self) {
        let model = |Study { model, .. }: &Study| {
            let conditions = model
                .source()
                .iter()
                .flat_map(|source| &source.conditions)
                .map(ToString::to_string)
                .collect::<Value>();
            context! {
                name => model.name(),
                definition => definition(model),
                line => model.source().map(|source| &source.text),
                conditions,
            }
        };
        let values = context! {
            version => VERSION,
            is_quadratic => self.survey.target.slope().as_quadratic().is_some(),
            models => Value::from_iter(self.survey.studies.iter().map(model)),
        };
        self.section(include_str!("provenance.md.jinja"), values);
    }
}

fn summary(studies: &[Study]) -> Table {
    let row = |study: &Study| {
        cells![
            study.model.name(),
            study.model.source().map(|source| source.text.as_str()),
            study.safe.as_ref().map(Range::to),
            study.safe_pile.as_ref(),
            study.first().map(|first| &first.k),
            study.counted.as_ref().map(|_| study.total().failures()),
            study.counted.as_ref().map(|counted| counted.to()),
            study.safe.as_ref().map(Range::from)
        ]
    };
    let columns = [
        "model",
        "formula",
        "safe_to_k",
        "safe_to_pile",
        "first_k",
        "failures",
        "counted_to",
        "safe_from_k",
    ];
    Table::new(columns, studies.iter().map(row))
}
