//! Solutions that are a function, as some sites ask for. A driver round the source makes a program of one.
//!
//! The driver reads a case a line, and writes what the function returns to a file. So whatever else the
//! source prints, such as its author's own tests, does not count.

use super::{
    draft::{Draft, regex},
    problem::{EntryFunction, Layout, Problem},
};
use crate::app::render::template::fill;
use crate::app::runner::program::Files;
use crate::language::Language;
use minijinja::context;

pub const ANSWERS: &str = "phloor-answers.txt";
const READS: &str = r"\b(?:(?:raw_)?input *\(|stdin\b|fileinput\b|(?:open|readFileSync) *\( *0|System\.in\b|cin *>>|getline *\(|scanf *\(|getchar *\()";

pub struct Driver<'a> {
    entry: &'a EntryFunction,
    language: Language,
    template: &'static str,
    /// The problem as the driven program sees it.
    pub problem: Problem,
}

pub fn reads_input(source: &Draft) -> bool {
    regex(READS).is_match(&source.code())
}

impl Driver<'_> {
    /// For a source that defines the problem's entry function.
    pub fn new<'a>(problem: &'a Problem, source: &Draft) -> Option<Driver<'a>> {
        let entry = problem.entry.as_ref()?;
        let name = &entry.names[0];
        let with_body = format!(r"\b{name} *\([^;{{}}]*\{{");
        let (template, definition) = match source.language {
            Language::Python => (
                include_str!("driver.py.jinja"),
                format!(r"\bdef +{name}\b|(?m)^{name} *="),
            ),
            Language::JavaScript => (
                include_str!("driver.js.jinja"),
                format!(r"{with_body}|\b{name} *="),
            ),
            Language::Java => (include_str!("driver.java.jinja"), with_body),
            Language::Cpp => (include_str!("driver.cpp.jinja"), with_body),
            _ => return None,
        };
        if !regex(&definition).is_match(&source.code()) {
            return None;
        }
        let problem = Problem {
            layout: Layout::UntilEof,
            terminator: Vec::new(),
            prefix: String::new(),
            files: Files {
                input: None,
                output: Some(ANSWERS.into()),
                are_optional: false,
            },
            ..problem.clone()
        };
        Some(Driver {
            entry,
            language: source.language,
            template,
            problem,
        })
    }

    /// The whole program. The source's lines keep their numbers, and its own `main` does not run.
    pub fn program(&self, text: &str) -> String {
        let mut source = Draft::new(text, self.language);
        source.replace(r#"\bmain( *\()|(["']__)main(__["'])"#, |found| {
            Some(found[0].replace("main", "self_test"))
        });
        let code = source.code();
        let names = |pattern: &str| -> Vec<String> {
            regex(pattern)
                .captures_iter(&code)
                .map(|found| found[1].into())
                .collect()
        };
        let values = context! {
            source => source.text.as_str(),
            entry => self.entry.names[0].as_str(),
            integers => self.entry.takes_integers,
            numbers => self.problem.numbers_in_case(),
            classes => names(r"\b(?:class|struct) +(\w+)"),
            packages => names(r"\bpackage +([\w.]+)"),
            answers => ANSWERS,
            booleans => self.problem.question.words().contains(&"true".into()),
        };
        fill(self.template, values)
    }
}
