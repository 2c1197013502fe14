//! The first failure of each precision.

use super::Writer;
use crate::app::render::shell::Suggestion;
use crate::app::report::{
    plot::{figures, words},
    survey::truth::EVERY_PRECISION_TO,
};
use crate::exact::range::largest;
use crate::model::format::Format;
use crate::text::table::{Table, cells};
use crate::{Integer, Result};
use minijinja::{Value, context};

fn standard_type((format, first): &(Format, Option<Integer>)) -> Option<Value> {
    Some(context! {
        model => format.to_string(),
        type => format.c_name()?,
        bits => format.precision,
        first => first.as_ref().map(Integer::to_string),
    })
}

impl Writer<'_> {
    pub(super) fn precision(&mut self) -> Result<()> {
        let precisions = &self.survey.precisions;
        if precisions.is_empty() {
            return Ok(());
        }
        let rows = precisions
            .iter()
            .map(|(format, k)| cells![format.to_string(), format.precision, k.as_ref()]);
        let table = Table::new(["model", "bits", "first_k"], rows);
        self.data("precision.csv", &table);
        let every = format!("mpfr:2..{EVERY_PRECISION_TO}");
        let first = |names| self.command(Suggestion::phloor("first").flag("--model", names), []);
        let commands = ["f32,f64,f80,f128", &every].map(first);
        let plot = figures::precision(precisions, |format| format.to_string(), &words::ENGLISH);
        let values = context! {
            figure => self.figure("precision.svg", &plot)?,
            largest => largest().to_string(),
            types => Value::from_iter(precisions.iter().filter_map(standard_type)),
            commands,
        };
        self.section(include_str!("precision.md.jinja"), values);
        Ok(())
    }
}
