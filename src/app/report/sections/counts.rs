//! The sections of a report that go by decade: the counts with their law, and the size of the errors.

use super::{Writer, answer::readable, figures};
use crate::app::render::results::count_table;
use crate::app::report::survey::{BUDGET, Study, decades, growth::Growth};
use crate::error::Result;
use crate::exact::range::Range;
use crate::text::{
    digits::{grouped, log10, pretty, scientific},
    table::{Cell, Table, cells},
};
use rug::{Integer, Rational};

/// The end of a decade that is further from zero.
fn label(decade: &Range) -> String {
    readable(if decade.from < 0 {
        &decade.from
    } else {
        &decade.to
    })
}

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

fn share(failures: &Integer, decade: &Range) -> String {
    match Rational::from((failures, decade.len())) {
        share if share >= 0.001 => format!("{:.1}\u{a0}%", share.to_f64() * 100.0),
        share => roughly(&share),
    }
}

impl Writer<'_> {
    pub(super) fn counts(&mut self) -> Result<()> {
        let survey = self.survey;
        self.doc.text("## Failures by decade");
        self.doc.text(
            survey
                .studies
                .iter()
                .map(|study| self.total(study))
                .collect::<Vec<_>>()
                .join("\n"),
        );
        let failing: Vec<&Study> = survey
            .studies
            .iter()
            .filter(|study| study.total().failures() > 0)
            .collect();
        if failing
            .iter()
            .flat_map(|study| &study.decades)
            .any(|(decade, count)| decade.from >= 0 && decade.to > 0 && count.failures() > 0)
        {
            self.figure("decades.svg", &figures::decades(survey))?;
        }
        if !failing.is_empty() {
            self.doc.text(
                "Each row counts the k beyond the power of ten before it, and gives the share of them that fail. \
                 Decades before the first failure are left out, and an empty cell was not counted.",
            );
            self.doc.table(&side_by_side(&failing, &survey.range));
        }
        let rows = survey.studies.iter().flat_map(|study| {
            study
                .decades
                .iter()
                .map(|(range, count)| (study.model, range, count))
        });
        let commands = self.commands("count", |study| study.counted.clone());
        self.doc
            .sources(&[("decades.csv", &count_table(rows))], &commands);
        if !failing.is_empty() {
            self.law(&failing);
        }
        Ok(())
    }

    fn total(&self, study: &Study) -> String {
        let name = study.model.name();
        let total = study.total();
        let Some(counted) = &study.counted else {
            return format!("- **{name}** could not be counted on any whole decade.");
        };
        let stops = match study.model.source() {
            _ if *counted == self.survey.range => String::new(),
            Some(_) => format!(
                " The next decade has no closed form, and needs more than {} evaluations.",
                pretty(&BUDGET.into())
            ),
            None => " That is the last decade that its closed form reaches.".into(),
        };
        let kinds = [
            (&total.too_high, "too high"),
            (&total.too_low, "too low"),
            (&total.undefined, "undefined"),
        ];
        let kinds: Vec<String> = kinds
            .iter()
            .filter(|(n, _)| **n > 0)
            .map(|(n, kind)| format!("{} {kind}", grouped(n)))
            .collect();
        let found = if kinds.is_empty() {
            "no failures".into()
        } else {
            kinds.join(", ")
        };
        format!(
            "- **{name}**: {found}, for {} ≤ k ≤ {}.{stops}",
            readable(counted.from()),
            readable(counted.to())
        )
    }

    fn law(&mut self, failing: &[&Study]) {
        let x = self.letter;
        if let Some(slope) = self.survey.target.slope().as_rational() {
            let period = grouped(slope.denom());
            self.doc.text(format_args!(
                "The slope is a fraction, so the fractional parts of k{x} repeat with period {period}. While the error is below \
                 1/{period}, only one or two k of each period can fail, so the failures grow at most in proportion to the range."
            ));
            return;
        }
        let law = |study: &&Study| {
            let growth = Growth::of(study.model)?;
            let [least, median, most] = growth.coefficients().map(|c| roughly(&c));
            let swing = if least == most {
                String::new()
            } else {
                format!(
                    " (from {least} to {most}, as N grows by a factor of {})",
                    growth.period()
                )
            };
            Some(format!(
                "- **{}**: about {median}·N²{swing}",
                study.model.name()
            ))
        };
        let laws: Vec<String> = failing.iter().filter_map(law).collect();
        if !laws.is_empty() {
            self.doc.text(format_args!(
                "**The growth law** is derived, not fitted. The fractional parts of k{x} are spread evenly, so a k fails with a \
                 chance equal to its error, |kδ + h|, where δ is the error of the stored constant and h, to nearest, half an ulp of the \
                 product. The sum of those chances is in the *law* columns. While failures are sparse, their number from 1 to N is:"
            ));
            self.doc.text(laws.join("\n"));
            let row = |study: &&Study| {
                let growth = Growth::of(study.model)?;
                let [least, median, most] = growth.coefficients().map(|c| scientific(&c));
                Some(cells![
                    study.model.name(),
                    least,
                    median,
                    most,
                    growth.period().to_string()
                ])
            };
            let columns = [
                "model",
                "least_c",
                "median_c",
                "greatest_c",
                "period_factor",
            ];
            self.doc.sources(
                &[(
                    "growth.csv",
                    &Table::new(columns, failing.iter().filter_map(row)),
                )],
                &[],
            );
        }
    }

    pub(super) fn error_sizes(&mut self) {
        let studies = &self.survey.studies;
        self.doc.text("## How large the errors get");
        self.doc.text(
            "The proved bound on each model's error before it is cut to an integer, for every k of a decade. Below 1, \
             a wrong result is off by exactly 1; otherwise by at most the bound, rounded up. An empty cell has no proved bound.",
        );
        let bound = |study: &Study, decade: &Range| {
            let found = study
                .decade_bounds
                .iter()
                .find(|(range, _)| range == decade);
            // Three digits that were rounded up are a bound too.
            found.map(|(_, bound)| scientific(&(bound.clone() * Rational::from((1005, 1000)))))
        };
        let mut shown = Vec::new();
        let mut data = Vec::new();
        for decade in decades(&self.survey.range) {
            let bounds: Vec<Option<String>> =
                studies.iter().map(|study| bound(study, &decade)).collect();
            data.extend(studies.iter().zip(&bounds).filter_map(|(study, bound)| {
                Some(cells![
                    study.model.name(),
                    decade.from(),
                    decade.to(),
                    bound.clone()?
                ])
            }));
            if bounds.iter().any(Option::is_some) {
                shown.push(
                    [
                        cells![label(&decade)],
                        bounds
                            .into_iter()
                            .map(|bound| bound.map_or(Cell::Empty, Cell::Figure))
                            .collect(),
                    ]
                    .concat(),
                );
            }
        }
        self.doc.table(&Table::new(
            ["k to"]
                .into_iter()
                .chain(studies.iter().map(|study| study.model.name())),
            shown,
        ));
        self.doc.sources(
            &[(
                "bounds.csv",
                &Table::new(["model", "from", "to", "error_bound"], data),
            )],
            &[],
        );
    }
}

fn side_by_side(studies: &[&Study], range: &Range) -> Table {
    let laws: Vec<Option<Growth>> = studies
        .iter()
        .map(|study| Growth::of(study.model))
        .collect();
    let mut columns = vec!["k to".to_owned()];
    for (study, law) in studies.iter().zip(&laws) {
        columns.extend(
            [study.model.name().into(), "share".into()]
                .into_iter()
                .chain(law.as_ref().map(|_| "law".into())),
        );
    }
    let mut rows = Vec::new();
    for decade in decades(range).iter().filter(|decade| {
        studies
            .iter()
            .any(|study| study.decades.iter().any(|(range, _)| range == *decade))
    }) {
        let mut row = cells![label(decade)];
        for (study, law) in studies.iter().zip(&laws) {
            let found = study
                .decades
                .iter()
                .find(|(range, _)| range == decade)
                .map(|(_, count)| count.failures());
            let is_counted = study
                .counted
                .as_ref()
                .is_some_and(|counted| counted.within(decade).as_ref() == Some(decade));
            let failures = found.or(is_counted.then(Integer::new));
            let expected = |law: &Growth| {
                Some(
                    law.expected(&decade.to)?
                        - law.expected(&(decade.from.clone() - 1_u32).max(Integer::new()))?,
                )
            };
            let figures = [
                failures.as_ref().map(grouped),
                failures.as_ref().map(|n| share(n, decade)),
            ];
            let predicted = law.as_ref().map(|law| {
                expected(law).filter(|_| decade.from >= 0).map(|n| {
                    if n < 10_000 {
                        grouped(&n)
                    } else {
                        scientific(&n.into())
                    }
                })
            });
            row.extend(
                figures
                    .into_iter()
                    .chain(predicted)
                    .map(|figure| figure.map_or(Cell::Empty, Cell::Figure)),
            );
        }
        rows.push(row);
    }
    Table::new(columns, rows)
}
