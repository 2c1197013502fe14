//! The failures in each decade, and the law by which they grow.

use super::{Writer, ends, far_end};
use crate::app::render::results::count_table;
use crate::app::report::plot::figures;
use crate::app::report::survey::{BUDGET, decades, growth::Growth, study::Study};
use crate::text::digits::{grouped, log10, scientific};
use crate::text::table::{Table, cells};
use crate::{Integer, Range, Rational, Result};
use minijinja::{Value, context};

/// How many models share a table.
const SIDE_BY_SIDE: usize = 2;

/// To two digits, as `9.3e-17`.
fn roughly(x: &Rational) -> String {
    if *x == 0 {
        return "0".into();
    }
    let power = log10(x).floor();
    let rest = 10_f64.powf(log10(x).rem_euclid(1.0));
    if rest >= 9.95 {
        format!("1.0e{}", power + 1.0)
    } else {
        format!("{rest:.1}e{power}")
    }
}

/// The failures that the law expects in a decade of positive k.
fn expected(law: &Growth, decade: &Range) -> Option<String> {
    let before = (decade.from.clone() - 1_u32).max(Integer::new());
    let failures = law.expected(&decade.to)? - law.expected(&before)?;
    let text = if failures < 10_000 {
        grouped(&failures)
    } else {
        scientific(&failures.into())
    };
    (decade.from >= 0).then_some(text)
}

fn fails(study: &Study) -> bool {
    study.total().failures() > 0
}

fn total(study: &Study) -> Value {
    let total = study.total();
    let some = |n: &Integer| (*n > 0).then(|| n.to_string());
    context! {
        name => study.model.name(),
        is_line => study.model.source().is_some(),
        counted => study.counted.as_ref().map(ends),
        too_high => some(&total.too_high),
        too_low => some(&total.too_low),
        without_value => some(&total.undefined),
    }
}

/// A model's failures in a decade, unless they were not counted there.
fn failures_in(study: &Study, decade: &Range) -> Option<Integer> {
    let found = study.decades.iter().find(|(range, _)| range == decade);
    let counted = study.counted.as_ref()?.within(decade);
    found
        .map(|(_, count)| count.failures())
        .or((counted.as_ref() == Some(decade)).then(Integer::new))
}

/// The models in columns, and the decades in rows.
fn side_by_side(studies: &[&Study], range: &Range) -> Value {
    let laws: Vec<Option<Growth>> = studies
        .iter()
        .map(|study| Growth::of(study.model))
        .collect();
    let heading = |(study, law): (&&Study, &Option<Growth>)| {
        context! { name => study.model.name(), has_law => law.is_some() }
    };
    let row = |decade: &Range| {
        let mut cells = Vec::new();
        for (study, law) in studies.iter().zip(&laws) {
            let failures = failures_in(study, decade);
            cells.push(failures.as_ref().map(grouped));
            cells.push(failures.map(|n| scientific(&Rational::from((n, decade.len())))));
            cells.extend(law.as_ref().map(|law| expected(law, decade)));
        }
        context! { end => far_end(decade), cells }
    };
    let is_counted = |decade: &&Range| {
        let mut counted = studies.iter().flat_map(|study| &study.decades);
        counted.any(|(range, _)| range == *decade)
    };
    context! {
        models => Value::from_iter(studies.iter().zip(&laws).map(heading)),
        rows => Value::from_iter(decades(range).iter().filter(is_counted).map(row)),
    }
}

impl Writer<'_> {
    pub(super) fn counts(&mut self) -> Result<()> {
        let survey = self.survey;
        let shown = survey.shown();
        let failing = Vec::from_iter(shown.iter().copied().filter(|study| fails(study)));
        let tables = failing
            .chunks(SIDE_BY_SIDE)
            .map(|few| side_by_side(few, &survey.range));
        let plot = figures::decades(survey);
        let figure = (!plot.series.is_empty())
            .then(|| self.figure("decades.svg", &plot))
            .transpose()?;
        let counts = survey.studies.iter().flat_map(|study| {
            let decades = study.decades.iter();
            decades.map(|(range, count)| (study.model, range, count))
        });
        self.data("decades.csv", &count_table(counts));
        let period = survey.target.slope().as_rational().map(Rational::denom);
        let values = context! {
            totals => Value::from_iter(shown.into_iter().map(total)),
            budget => BUDGET.to_string(),
            figure,
            tables => Value::from_iter(tables),
            commands => self.commands("count", |study| study.counted.clone()),
            period => period.map(Integer::to_string),
            laws => self.laws(),
        };
        self.section(include_str!("counts.md.jinja"), values);
        Ok(())
    }

    fn laws(&mut self) -> Vec<Value> {
        let mut shown = Vec::new();
        let mut data = Vec::new();
        for study in self.survey.studies.iter().filter(|study| fails(study)) {
            let Some(law) = Growth::of(study.model) else {
                continue;
            };
            let name = study.model.name();
            let period = law.period().to_string();
            let coefficients = law.coefficients();
            let [least, median, most] = coefficients.each_ref().map(roughly);
            shown.push(context! { name, least, median, most, period => &period });
            let [least, median, most] = coefficients.each_ref().map(scientific);
            data.push(cells![name, least, median, most, period]);
        }
        if !data.is_empty() {
            let columns = [
                "model",
                "least_c",
                "median_c",
                "greatest_c",
                "period_factor",
            ];
            self.data("growth.csv", &Table::new(columns, data));
        }
        shown
    }
}
