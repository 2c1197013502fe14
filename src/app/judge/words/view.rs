//! A judgement with all its words. The fields are those of the JSON.

use super::{class::Row, verdict::Ruling};
use crate::app::judge::{
    problem::Problem,
    trial::{JudgeVerdict, Judgement},
};
use crate::app::runner::program::Program;
use crate::app::source::with_plain_spacing;
use crate::language::Language;
use serde::Serialize;

#[derive(Serialize)]
pub struct JudgementView {
    pub(super) file: Option<String>,
    pub(super) problem: String,
    pub(super) assumed: Vec<String>,
    pub verdict: JudgeVerdict,
    pub(super) cases: usize,
    pub(super) available: usize,
    pub(super) wrong: usize,
    pub(super) behaves_like: Vec<String>,
    pub(super) diagnosis: Option<String>,
    pub(super) fix: Option<String>,
    pub(super) cause: Option<String>,
    pub(super) stderr: Option<String>,
    pub(super) batch: Option<String>,
    pub(super) findings: Vec<FindingView>,
    pub(super) fix_code: Option<String>,
    pub(super) notes: Vec<String>,
    pub(super) fails_sample: bool,
    pub(super) largest_input: Option<usize>,
    pub(super) swept: Option<SweptView>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) counterexample: Option<ExampleView>,
    #[serde(skip)]
    pub(super) text: String,
    #[serde(skip)]
    pub(super) rows: Vec<Row>,
}

#[derive(Serialize)]
pub(super) struct FindingView {
    pub kind: &'static str,
    pub behaves_like: Vec<String>,
    pub diagnosis: String,
    pub fix: String,
    pub line: Option<usize>,
    pub lines: Vec<LineView>,
    pub exceptions: Vec<String>,
    pub counterexample: Option<ExampleView>,
    pub batch: Option<String>,
}

#[derive(Serialize)]
pub(super) struct LineView {
    pub line: usize,
    pub code: Option<String>,
    pub suspect: bool,
    pub replacement: Option<String>,
}

#[derive(Serialize)]
pub(super) struct ExampleView {
    pub input: String,
    pub expected: String,
    pub got: String,
}

#[derive(Serialize)]
pub(super) struct SweptView {
    pub from: String,
    pub to: String,
    pub all: bool,
}

impl JudgementView {
    /// `name` is what the program's source is shown as.
    pub fn new(problem: &Problem, judgement: &Judgement, program: &Program, name: &str) -> Self {
        let text = program
            .source
            .as_ref()
            .map(|source| with_plain_spacing(&source.text));
        let ruling = Ruling {
            problem,
            judgement,
            source: text.as_deref().map(|text| (name, text)),
            language: program.language().unwrap_or(Language::Python),
        };
        ruling.view()
    }

    pub fn text(&self) -> String {
        self.text.clone()
    }

    /// For each finding, or else once for the verdict.
    pub fn rows(&self) -> Vec<Row> {
        self.rows.clone()
    }
}
