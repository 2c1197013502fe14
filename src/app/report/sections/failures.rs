//! The first failures of each model.

use super::{Writer, ends, rows};
use crate::app::render::results::value_cells;
use crate::csv::COLUMNS;
use crate::text::table::{Table, cells};
use minijinja::context;

impl Writer<'_> {
    pub(super) fn failures(&mut self) {
        let mut models = Vec::new();
        let mut all = Vec::new();
        for study in &self.survey.studies {
            let name = study.model.name();
            let listed = study
                .failures
                .iter()
                .map(|failure| [cells![&failure.k, name], value_cells(failure)].concat());
            let table = Table::new(COLUMNS, listed);
            models.push(
                context! { name, searched => ends(&study.searched), failures => rows(&table) },
            );
            all.extend(table.rows);
        }
        self.data("first-failures.csv", &Table::new(COLUMNS, all));
        let commands = self.commands("scan", |study| Some(study.searched.clone()));
        let values = context! { models, commands };
        self.section(include_str!("failures.md.jinja"), values);
    }
}
