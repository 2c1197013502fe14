//! The first and the last section of a report: the answer, and what made it.

use super::{Writer, pitfall::EDITIONS};
use crate::app::render::{
    provenance::{VERSION, definition, way},
    results::premises,
};
use crate::app::report::survey::Study;
use crate::exact::target::Target;
use crate::game::Role;
use crate::model::{Model, Origin, grid::Direction};
use crate::text::{
    digits::{grouped, pretty},
    table::{Table, cells},
};
use rug::Integer;

/// A power of ten as such, and any other number in groups of digits.
pub fn readable(n: &Integer) -> String {
    Some(pretty(n))
        .filter(|text| text.contains(|c: char| c != '−' && !c.is_ascii_digit()))
        .unwrap_or_else(|| grouped(n))
}

fn description(model: &Model) -> String {
    match &model.origin {
        Origin::Binary(format, direction) => {
            let name = format
                .c_name()
                .map_or_else(|| format!("{} bits", format.precision), String::from);
            let name = name.replace('_', "\\_");
            match direction {
                Direction::Nearest => name,
                directed => format!("{name}, rounded {}", way(*directed)),
            }
        }
        Origin::Digits(digits) => format!("{digits} decimal digits"),
        Origin::Decimal(_) => "a decimal constant".into(),
        Origin::Formula(source) => format!("{}, shown at the end", source.language.title()),
        Origin::Other => "a function".into(),
    }
}

impl Writer<'_> {
    fn verdict(&self, study: &Study) -> String {
        let range = &self.survey.range;
        let model = study.model;
        let from = range.from().max(&model.least_k()).clone();
        let start = if from == 1 {
            "up".into()
        } else {
            format!("from k = {}", readable(&from))
        };
        let piles = study.safe_pile.as_ref().map_or(String::new(), |pile| {
            format!(", and for piles up to **{}**", grouped(pile))
        });
        let reach = format!("{start} to **k = {}**{piles}", readable(&study.safe_k()));
        let verdict = match study.failures.first() {
            Some(first) if first.k == from => {
                format!("is wrong already at **k = {}**", readable(&from))
            }
            Some(_) => format!("is safe {reach}"),
            None if from == *range.from() && study.searched_to == *range.to() => {
                format!("is safe on the whole range, {reach}")
            }
            None => format!("is safe as far as it was searched, {reach}"),
        };
        let conditions = premises(model);
        let provided = if conditions.is_empty() {
            String::new()
        } else {
            format!(", if {}", conditions.join(" and ").replace('_', "\\_"))
        };
        let zero = if from == 1 && model.fails(&Integer::ZERO) {
            " It is wrong at k = 0, though."
        } else {
            ""
        };
        format!(
            "- **{}** ({}) {verdict}{provided}.{zero}",
            model.name(),
            description(model)
        )
    }

    pub(super) fn opening(&mut self, subject: &str) {
        let [english, chinese] = EDITIONS.map(|edition| edition.file);
        let pointer = if *self.survey.target == Target::default() {
            format!(
                " For a short program that shows it, and the fix, read [double versus long double]({english}) ([中文]({chinese}))."
            )
        } else {
            String::new()
        };
        self.doc.text(format_args!(
            "A program that computes {subject} with a rounded {} or a rounded product is slightly off before it cuts the result \
             to an integer. At the rare k where the true value is nearer than that to the next result, it gives the wrong integer.{pointer}",
            self.letter
        ));
    }

    pub(super) fn answer(&mut self) {
        let survey = self.survey;
        self.doc.text(
            survey
                .studies
                .iter()
                .map(|study| self.verdict(study))
                .collect::<Vec<_>>()
                .join("\n"),
        );
        let slope = if self.letter == 'φ' {
            "φ = (1 + √5)/2".into()
        } else {
            format!("α = `{}`", survey.target.slope())
        };
        let offset = if survey.target.has_offset() {
            format!(", β = `{}`", survey.target.offset())
        } else {
            String::new()
        };
        let game = match Role::of(survey.target)
            .filter(|_| survey.studies.iter().any(|study| study.safe_pile.is_some()))
        {
            Some(role) if role.slack == 0 => " Piles are those of Wythoff's game.".into(),
            Some(role) => format!(
                " Piles are those of Wythoff's game with slack {}.",
                role.slack
            ),
            None => String::new(),
        };
        self.doc.text(format_args!(
            "Here {slope}{offset}, and k runs from {} to {}. A failure is a k where a model's result is not the exact \
             `{}`. Every count is exact.{game}",
            readable(survey.range.from()),
            readable(survey.range.to()),
            survey.target
        ));
        let row = |study: &Study| {
            cells![
                study.model.name(),
                study.model.source().map(|source| source.text.as_str()),
                study.safe_k(),
                study.safe_pile.as_ref(),
                study.failures.first().map(|first| &first.k),
                study.counted.as_ref().map(|_| study.total().failures()),
                study.counted.as_ref().map(|counted| counted.to())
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
        ];
        let commands = self.commands("first", |study| self.searched(study));
        self.doc.sources(
            &[(
                "summary.csv",
                &Table::new(columns, survey.studies.iter().map(row)),
            )],
            &commands,
        );
    }

    pub(super) fn provenance(&mut self) {
        let target = self.survey.target;
        let studies = &self.survey.studies;
        let method = match (target.slope().as_rational(), target.slope().as_quadratic()) {
            (Some(_), _) => "The slope is kept as a fraction",
            (_, Some(_)) => "The slope's digits come from an integer square root",
            _ => "The slope is enclosed by MPFR with directed rounding",
        };
        self.doc.text("## What made this");
        self.doc.text(format_args!(
            "phloor {VERSION}. The truth is `{target}` over the reals. {method}, and every exact value is decided by integer arithmetic."
        ));
        for Study { model, .. } in studies {
            self.doc.text(format_args!(
                "**{}** is {}.",
                model.name(),
                definition(model).replace('*', "×").replace('_', "\\_")
            ));
            if let Some(source) = model.source() {
                self.doc.code("text", &source.text);
                source.conditions.iter().for_each(|condition| {
                    self.doc.text(format_args!(
                        "Note: {}.",
                        condition.to_string().replace('_', "\\_")
                    ))
                });
            }
        }
    }
}
