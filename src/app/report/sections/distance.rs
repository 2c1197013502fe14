//! Why models fail: their errors grow to meet the truth's distance from an integer.

use super::Writer;
use crate::Result;
use crate::app::render::shell::Suggestion;
use crate::app::report::{
    plot::{
        distance::{self, Curve},
        words,
    },
    survey::study::Study,
};
use crate::check::words::sums::side;
use crate::text::digits::{brief, scientific};
use crate::text::table::{Table, cells};
use minijinja::{Value, context};

fn curve<'a>(study: &'a Study) -> Curve<'a> {
    Curve {
        name: study.model.name(),
        bounds: &study.bounds,
        first: study.first_positive(),
    }
}

impl Writer<'_> {
    pub(super) fn distance(&mut self) -> Result<()> {
        let survey = self.survey;
        if *survey.range.to() < 1 {
            return Ok(());
        }
        let curves = Vec::from_iter(survey.shown().into_iter().map(curve));
        let words = if survey.target.rounding().is_to_nearest() {
            &words::ENGLISH_FOR_HALVES
        } else {
            &words::ENGLISH
        };
        let (plot, left_out) = distance::plot(&survey.distances, &curves, survey.range.to(), words);
        let figure = self.figure("distance.svg", &plot)?;
        let distances = survey
            .distances
            .iter()
            .map(|(k, distance)| cells![k, side(distance), scientific(&distance.clone().abs())]);
        let distances = Table::new(["k", "side", "distance"], distances);
        self.data("distance.csv", &distances);
        let errors = survey.studies.iter().flat_map(|study| {
            let bounds = study.bounds.iter();
            bounds.map(|(k, bound)| cells![study.model.name(), k, scientific(bound)])
        });
        let errors = Table::new(["model", "k", "error_bound"], errors);
        self.data("errors.csv", &errors);
        let explain = |study: &Study| {
            let k = study.first().map_or(study.searched.to(), |first| &first.k);
            self.command(Suggestion::phloor("explain").word(brief(k)), [study.model])
        };
        let commands = Value::from_iter(survey.shown().into_iter().map(explain));
        let values = context! { figure, left_out => Value::from_iter(left_out), commands };
        self.section(include_str!("distance.md.jinja"), values);
        Ok(())
    }
}
