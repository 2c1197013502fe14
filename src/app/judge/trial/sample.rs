//! Runs a program on the sample, and finds whether one that fails it was written for another kind of input.

use super::{examiner::Examiner, record::Record};
use crate::app::judge::{
    case::Case,
    draft::{Draft, regex},
    entry::is_driven,
    finding::Cause,
    problem::{Layout, Problem},
};
use crate::app::runner::program::Files;
use crate::error::Result;

/// So many small cases must all be right in the other layout.
const CONTROLS: usize = 24;
const DATA_FILE: &str = r#"(?i)["'](\w[\w .-]*\.(?:in|out|txt|ans))["']"#;

impl Examiner<'_> {
    /// Runs the sample or, if the problem has none, its first case, and says whether the program fails it.
    /// If the layout or the files are the cause, that goes into the record, and is all there is to find.
    pub fn fails_sample(&self, record: &mut Record) -> Result<bool> {
        let sample = match &self.problem.sample[..] {
            [] => &self.cases.all[..1],
            sample => sample,
        };
        let response = self.probe(sample)?;
        if !response.fails() {
            return Ok(false);
        }
        let cause = match self.files_that_work(sample)? {
            Some(files) => Cause::OtherFiles(files),
            // A probe has a short limit, so passing that shows nothing.
            None if response.is_slow() => return Ok(false),
            None => match self.layout_that_works()? {
                Some(layout) => Cause::Misreads(layout),
                None => return Ok(true),
            },
        };
        for shown in [&sample[..1], sample] {
            if let Some(response) = self.failure(shown)? {
                record.cases = 1;
                record.blame(cause, response);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The data files that the source names, or none at all, if it passes the sample with those.
    fn files_that_work(&self, sample: &[Case]) -> Result<Option<Files>> {
        let Some(source) = Draft::of(self.program).filter(|_| !is_driven(self.problem)) else {
            return Ok(None);
        };
        let (code, data_file, is_output) = (source.code(), regex(DATA_FILE), regex("(?i)out|ans"));
        let names = || data_file.captures_iter(&code).map(|it| it[1].to_owned());
        let files = Files {
            input: names().find(|name| !is_output.is_match(name)),
            output: names().find(|name| is_output.is_match(name)),
            are_optional: true,
        };
        let own = &self.problem.files;
        if files.input == own.input && files.output == own.output {
            return Ok(None);
        }
        let other = Problem {
            files,
            ..self.problem.clone()
        };
        let works = !self.with(&other).ask(sample)?.fails();
        Ok(works.then_some(other.files))
    }

    /// Another layout of the input, if the program answers some small cases rightly in that.
    fn layout_that_works(&self) -> Result<Option<Layout>> {
        let small = self.cases.all[..self.cases.small].iter();
        let ordinary = small.filter(|case| self.problem.question.is_ordinary(case));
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
            if differs && !self.with(&other).probe(&controls[..])?.fails() {
                return Ok(Some(layout));
            }
        }
        Ok(None)
    }
}
