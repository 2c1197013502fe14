//! The first run, on the sample, and whether a program that fails it reads another kind of input.

use super::examiner::Examiner;
use crate::app::judge::{
    case::{Case, Cases},
    finding::{Cause, Finding},
    problem::{Layout, Problem},
};
use crate::app::runner::process::RunFailure;
use crate::error::Result;

/// So many small cases must all be right in the other layout.
const CONTROLS: usize = 24;

#[derive(Default)]
pub struct Sampled {
    pub fails: bool,
    /// If the layout is the cause: that, and what ended the run if it did not end well.
    pub misreading: Option<(Finding, Option<(RunFailure, String)>)>,
}

impl Examiner<'_> {
    /// A problem without a sample is tried on its first case.
    pub fn run_sample(&self, cases: &Cases) -> Result<Sampled> {
        let has_sample = !self.problem.sample.is_empty();
        let sample = if has_sample {
            &self.problem.sample
        } else {
            &cases.all[..1]
        };
        let response = self.probe(sample)?;
        // A probe has a short limit, so passing that shows nothing.
        if !response.fails(sample) || response.run_failure.is_some_and(RunFailure::is_timeout) {
            return Ok(Sampled::default());
        }
        let Some(layout) = self.layout_that_works(&cases.all[..cases.small])? else {
            return Ok(Sampled {
                fails: has_sample,
                misreading: None,
            });
        };
        let alone = self.ask(&sample[..1])?;
        let (shown, response) = if alone.fails(&sample[..1]) {
            (&sample[..1], alone)
        } else {
            (sample, response)
        };
        let finding = Finding::new(
            Cause::Misreads(layout),
            Some(response.counterexample(shown)),
        );
        let run_failure = response
            .run_failure
            .map(|run_failure| (run_failure, response.stderr));
        Ok(Sampled {
            fails: has_sample,
            misreading: Some((finding, run_failure)),
        })
    }

    fn layout_that_works(&self, small: &[Case]) -> Result<Option<Layout>> {
        let ordinary = small
            .iter()
            .filter(|case| self.problem.question.is_ordinary(case));
        let controls: Vec<Case> = ordinary.take(CONTROLS).cloned().collect();
        if controls.len() < 2 {
            return Ok(None);
        }
        for layout in [Layout::Counted, Layout::UntilEof] {
            let other = Problem {
                layout,
                ..self.problem.clone()
            };
            // A program that reads to the end would take a single case too.
            let differs = layout != self.problem.layout
                && (layout, self.problem.layout) != (Layout::UntilEof, Layout::Single);
            if differs
                && !self
                    .with(&other, self.program)
                    .probe(&controls)?
                    .fails(&controls)
            {
                return Ok(Some(layout));
            }
        }
        Ok(None)
    }
}
