//! The section of a report on what the failing k have in common.

use super::{Writer, answer::readable, figures};
use crate::app::render::shell::Suggestion;
use crate::app::report::survey::{decades, pattern::least_terms};
use crate::check::words::sums::{name, side, written};
use crate::error::Result;
use crate::exact::sieve::ostrowski::{Numeration, Term};
use crate::text::{
    digits::{brief, grouped, scientific},
    table::{Table, cells},
};

/// The page shows the least terms for so many decades of a model, from its first failure on.
const DECADES_SHOWN: usize = 3;

impl Writer<'_> {
    pub(super) fn pattern(&mut self) -> Result<()> {
        let survey = self.survey;
        let Some(wedge) = &survey.wedge else {
            return Ok(());
        };
        let numeration = Numeration::new(survey.target.slope(), survey.range.to());
        let x = self.letter;
        let terms = if numeration.is_fibonacci() {
            "Fibonacci numbers (Zeckendorf's form), where F2 = 1 and F3 = 2".into()
        } else {
            format!("the denominators of the convergents of {x} (Ostrowski's form)")
        };
        self.doc.text("## Why these k");
        self.doc.text(format_args!(
            "The failures are not random. Always taking the largest that fits writes k as a sum of {terms}. \
             The smallest term decides how near k{x} is to an integer, and on which side, so a failure has only large terms."
        ));
        let sums = self.first_sums(&numeration);
        self.doc.table(&sums);
        let least = self.least_terms(&numeration);
        self.figure("wedge.svg", &figures::wedge(wedge))?;
        self.doc.text(format_args!(
            "Every k up to {} that comes this near an integer. **{}** can fail only between the lines, which are its proved error.",
            wedge.points.last().map_or(String::new(), |last| readable(&last.k)),
            wedge.model.name()
        ));
        let points = wedge.points.iter().map(|near| {
            cells![
                wedge.model.name(),
                &near.k,
                side(&near.distance),
                scientific(&near.distance.clone().abs()),
                near.fails.to_string()
            ]
        });
        let points = Table::new(["model", "k", "side", "distance", "fails"], points);
        let failing = wedge.points.iter().rfind(|near| near.fails);
        let commands: Vec<String> = failing
            .map(|near| {
                self.command(
                    Suggestion::phloor("explain").word(brief(&near.k)),
                    [wedge.model],
                )
            })
            .into_iter()
            .collect();
        self.doc.sources(
            &[
                ("sums.csv", &sums),
                ("least-terms.csv", &least),
                ("wedge.csv", &points),
            ],
            &commands,
        );
        Ok(())
    }

    fn first_sums(&self, numeration: &Numeration) -> Table {
        let mut rows = Vec::new();
        for study in &self.survey.studies {
            for failure in study.failures.iter().filter(|failure| failure.k > 0) {
                let terms = numeration.sum(&failure.k);
                let distance = numeration.distance(&terms);
                let sum = written(&terms, numeration.is_fibonacci());
                rows.push(cells![
                    study.model.name(),
                    &failure.k,
                    sum,
                    side(&distance),
                    scientific(&distance.abs())
                ]);
            }
        }
        Table::new(["model", "k", "sum", "side", "distance"], rows)
    }

    /// Shows the first rows for each model, and gives them all.
    fn least_terms(&mut self, numeration: &Numeration) -> Table {
        let is_fibonacci = numeration.is_fibonacci();
        let in_words = |term: &Option<Term>| match term {
            None => "cannot fail".into(),
            Some(term) if is_fibonacci => {
                format!("{} = {}", name(term, true), grouped(&term.denominator))
            }
            Some(term) => grouped(&term.denominator),
        };
        let number = |term: &Option<Term>| term.as_ref().map(|term| term.denominator.to_string());
        let mut shown = Vec::new();
        let mut data = Vec::new();
        for study in self
            .survey
            .studies
            .iter()
            .filter(|study| !study.failures.is_empty())
        {
            let model = study.model;
            let ends = decades(&self.survey.range)
                .into_iter()
                .map(|decade| decade.to);
            let ends =
                ends.filter(|end| *end > study.safe_k() && *end > 0 && *end <= model.largest_k());
            for (place, least) in ends
                .map_while(|end| least_terms(model, numeration, &end))
                .enumerate()
            {
                data.push(cells![
                    model.name(),
                    &least.to,
                    number(&least.below),
                    number(&least.above)
                ]);
                if place < DECADES_SHOWN {
                    shown.push(cells![
                        model.name(),
                        readable(&least.to),
                        in_words(&least.below),
                        in_words(&least.above)
                    ]);
                }
            }
        }
        if !shown.is_empty() {
            self.doc.text(format_args!(
                "From the proved error, this is the least term that a failure from 1 to N can have. {}",
                if is_fibonacci {
                    "Below an integer the smallest term has an even index, and above one an odd index."
                } else {
                    "Successive denominators lie on opposite sides."
                }
            ));
            self.doc.table(&Table::new(
                ["model", "N", "below an integer", "above one"],
                shown,
            ));
        }
        Table::new(
            ["model", "to", "least_term_below", "least_term_above"],
            data,
        )
    }
}
