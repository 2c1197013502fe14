//! How large the errors get in each decade.

use super::{Writer, far_end};
use crate::app::report::survey::{decades, study::Study};
use crate::text::digits::scientific;
use crate::text::table::{Table, cells};
use crate::{Range, Rational};
use minijinja::context;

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
        let survey = self.survey;
        let shown = survey.shown();
        let mut rows = Vec::new();
        let mut data = Vec::new();
        for decade in decades(&survey.range) {
            let row = |study: &Study| {
                let name = study.model.name();
                Some(cells![
                    name,
                    decade.from(),
                    decade.to(),
                    bound(study, &decade)?
                ])
            };
            data.extend(survey.studies.iter().filter_map(row));
            let bounds = Vec::from_iter(shown.iter().map(|study| bound(study, &decade)));
            if bounds.iter().any(Option::is_some) {
                rows.push(context! { end => far_end(&decade), bounds });
            }
        }
        let columns = ["model", "from", "to", "error_bound"];
        self.data("bounds.csv", &Table::new(columns, data));
        let values = context! { rows };
        self.section(include_str!("bounds.md.jinja"), values);
    }
}
