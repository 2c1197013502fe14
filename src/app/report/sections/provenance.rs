//! What made a report.

use super::Writer;
use crate::app::render::provenance::{VERSION, definition};
use crate::app::report::survey::study::Study;
use minijinja::{Value, context};

fn model(Study { model, formula, .. }: &Study) -> Value {
    let conditions = formula.iter().flat_map(|formula| formula.conditions());
    context! {
        name => model.name(),
        definition => definition(model),
        line => model.source().map(|source| &source.text),
        conditions => Value::from_iter(conditions.map(ToString::to_string)),
    }
}

impl Writer<'_> {
    pub(super) fn provenance(&mut self) {
        let values = context! {
            version => VERSION,
            is_quadratic => self.survey.target.slope().as_quadratic().is_some(),
            models => Value::from_iter(self.survey.studies.iter().map(model)),
        };
        self.section(include_str!("provenance.md.jinja"), values);
    }
}
