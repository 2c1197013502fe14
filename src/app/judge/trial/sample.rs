//! Runs a program on the sample, and finds whether one that fails it was written for another kind of input.

use super::{examiner::Examiner, record::Record};
use crate::app::judge::{
    case::{Case, Cases},
    draft::{Draft, regex},
    entry,
    finding::{Cause, Finding},
    problem::{Layout, Problem},
};
use crate::app::runner::{process::RunFailure, program::Files};
use crate::error::Result;

/// So many small cases must all be right in the other layout.
const CONTROLS: usize = 24;
const DATA_FILE: &str = r#"(?i)["'](\w[\w .-]*\.(?:in|out|txt|ans))["']"#;

#[derive(Default)]
pub struct Sampled {
    pub fails: bool,
    /// If the layout or the files are the cause, that is all there is to find.
    pub misreading: Option<Record>,
}

impl Examiner<'_> {
    /// Runs the sample or, if the problem has none, its first case.
    pub fn run_sample(&self, cases: &Cases) -> Result<Sampled> {
        let has_sample = !self.problem.sample.is_empty();
        let sample = if has_sample {
            &self.problem.sample
        } else {
            &cases.all[..1]
        };
        let response = self.probe(sample)?;
        if !response.fails(sample) {
            return Ok(Sampled::default());
        }
        // A probe has a short limit, so passing that shows nothing.
        let is_slow = response.run_failure.is_some_and(RunFailure::is_timeout);
        let cause = match self.files_that_work(sample)? {
            Some(files) => Some(Cause::OtherFiles(files)),
            None if is_slow => return Ok(Sampled::default()),
            None => self
                .layout_that_works(&cases.all[..cases.small])?
                .map(Cause::Misreads),
        };
        let Some(cause) = cause else {
            return Ok(Sampled {
                fails: has_sample,
                misreading: None,
            });
        };
        for shown in [&sample[..1], sample] {
            let response = self.ask(shown)?;
            if response.fails(shown) {
                let record = Record {
                    cases: 1,
                    findings: vec![Finding::new(cause, Some(response.counterexample(shown)))],
                    run_failure: response
                        .run_failure
                        .map(|run_failure| (run_failure, response.stderr)),
                    ..Record::default()
                };
                return Ok(Sampled {
                    fails: has_sample,
                    misreading: Some(record),
                });
            }
        }
        Ok(Sampled::default())
    }

    /// The data files that the source names, or none at all, if it passes the sample with those.
    fn files_that_work(&self, sample: &[Case]) -> Result<Option<Files>> {
        let Some(source) = self.program.source() else {
            return Ok(None);
        };
        let code = Draft::new(&source.text, source.language).code();
        let names: Vec<String> = regex(DATA_FILE)
            .captures_iter(&code)
            .map(|found| found[1].into())
            .collect();
        let is_output = regex("(?i)out|ans");
        let (outputs, inputs): (Vec<String>, Vec<String>) =
            names.into_iter().partition(|name| is_output.is_match(name));
        let files = Files {
            input: inputs.into_iter().next(),
            output: outputs.into_iter().next(),
            are_optional: true,
        };
        let own = &self.problem.files;
        if entry::is_driven(self.problem)
            || (&files.input, &files.output) == (&own.input, &own.output)
        {
            return Ok(None);
        }
        let other = Problem {
            files,
            ..self.problem.clone()
        };
        let works = !self.with(&other).ask(sample)?.fails(sample);
        Ok(works.then_some(other.files))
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
            if differs && !self.with(&other).probe(&controls)?.fails(&controls) {
                return Ok(Some(layout));
            }
        }
        Ok(None)
    }
}
