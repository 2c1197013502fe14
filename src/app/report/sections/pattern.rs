//! What the failing k have in common.

use super::Writer;
use crate::Result;
use crate::app::render::shell::Suggestion;
use crate::app::report::plot::figures;
use crate::app::report::survey::{
    decades,
    pattern::{WedgePoint, least_terms},
    study::Study,
};
use crate::check::words::sums::{name, nearest_distance, side, written};
use crate::exact::sieve::ostrowski::{Numeration, Term};
use crate::text::digits::{brief, scientific};
use crate::text::table::{Table, cells};
use minijinja::{Value, context};

/// The page shows the least terms for so many decades of a model, from its first failure on.
const DECADES_SHOWN: usize = 3;

fn first_sums(studies: &[Study], numeration: &Numeration) -> Table {
    let mut rows = Vec::new();
    for study in studies {
        for failure in study.failures.iter().filter(|failure| failure.k > 0) {
            let terms = numeration.sum(&failure.k);
            let distance = nearest_distance(numeration, &terms);
            rows.push(cells![
                study.model.name(),
                &failure.k,
                written(&terms, numeration.is_fibonacci()),
                side(&distance),
                scientific(&distance.abs())
            ]);
        }
    }
    Table::new(["model", "k", "sum", "side", "distance"], rows)
}

impl Writer<'_> {
    pub(super) fn pattern(&mut self) -> Result<()> {
        let survey = self.survey;
        let Some(wedge) = &survey.wedge else {
            return Ok(());
        };
        let numeration = Numeration::new(survey.target.slope(), survey.range.to());
        let point = |near: &WedgePoint| {
            cells![
                wedge.model.name(),
                &near.k,
                side(&near.distance),
                scientific(&near.distance.clone().abs()),
                near.fails.to_string()
            ]
        };
        let columns = ["model", "k", "side", "distance", "fails"];
        let points = Table::new(columns, wedge.points.iter().map(point));
        let explain = |near: &WedgePoint| {
            let start = Suggestion::phloor("explain").word(brief(&near.k));
            self.command(start, [wedge.model])
        };
        let failing = wedge.points.iter().rfind(|near| near.fails);
        let commands = Value::from_iter(failing.map(explain));
        let values = context! {
            is_fibonacci => numeration.is_fibonacci(),
            sums => self.data("sums.csv", &first_sums(&survey.studies, &numeration)),
            least_terms => self.least_terms(&numeration),
            figure => self.figure("wedge.svg", &figures::wedge(wedge))?,
            points => self.data("wedge.csv", &points),
            commands,
        };
        self.section(include_str!("pattern.md.jinja"), values);
        Ok(())
    }

    /// Writes all the rows, and gives the first few of each model.
    fn least_terms(&mut self, numeration: &Numeration) -> Vec<Value> {
        let named = |term: &Term| {
            context! { name => name(term, true), value => term.denominator.to_string() }
        };
        let mut shown = Vec::new();
        let mut data = Vec::new();
        for study in &self.survey.studies {
            let Some(first) = study.first_positive() else {
                continue;
            };
            let ends = decades(&study.range).into_iter().map(|decade| decade.to);
            let rows = ends
                .filter(|end| end >= first)
                .map_while(|end| least_terms(study.model, numeration, &end));
            for (place, least) in rows.enumerate() {
                let model = study.model.name();
                let sides = [least.below.as_ref(), least.above.as_ref()];
                let [below, above] = sides.map(|term| term.map(|term| &term.denominator));
                data.push(cells![model, &least.to, below, above]);
                if place < DECADES_SHOWN {
                    let sides = sides.map(|term| term.map(named));
                    shown.push(context! { model, to => least.to.to_string(), sides });
                }
            }
        }
        let columns = ["model", "to", "least_term_below", "least_term_above"];
        self.data("least-terms.csv", &Table::new(columns, data));
        shown
    }
}
