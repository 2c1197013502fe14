//! How large the errors get in each decade.

use super::{Writer, far_end};
use crate::app::report::survey::{decades, study::Study};
use crate::text::digits::scientific;
use crate::text::table::{Table, cells};
use crate::{Range, Rational};
use minijinja::{Value, context};

/// Three digits that were rounded up are a bound too.
fn bound(study: &Study, decade: &Range) -> Option<String> {
    let error = study
        .model
        .bound(&decade.within(&study.range).filter(|part| part == decade)?)?;
    Some(scientific(
        &(error.magnitude() * Rational::from((1005, 1000))),
    ))
}

impl Writer<'_> {
    pub(super) fn bounds(&mut self) {
        let studies = &self.survey.studies;
        let mut shown = Vec::new();
        let mut data = Vec::new();
        for decade in decades(&self.survey.range) {
            let bounds: Vec<Option<String>> =
                studies.iter().map(|study| bound(study, &decade)).collect();
            for (study, bound) in studies.iter().zip(&bounds) {
                let name = study.model.name();
                let row = |bound: &str| cells![name, decade.from(), decade.to(), bound];
                data.extend(bound.as_deref().map(row));
            }
            if bounds.iter().any(Option::is_some) {
                shown.push(context! { end => far_end(&decade), bounds });
            }
        }
        let columns = ["model", "from", "to", "error_bound"];
        self.data("bounds.csv", &Table::new(columns, data));
        let names = Value::from_iter(studies.iter().map(|study| study.model.name()));
        let values = context! { names, rows => shown };
        self.section(include_str!("bounds.md.jinja"), values);
    }
}
