//! Makes a program of a solution that is only a function, as some sites ask for, by putting a driver around it.
//!
//! The driver reads a case a line, and writes what the function returns to a file. So whatever else the
//! source prints, such as its author's own tests, does not count.

use super::{
    draft::{Draft, regex},
    problem::{Layout, Problem},
};
use crate::app::render::template::fill;
use crate::app::runner::program::Files;
use crate::language::Language;
use minijinja::context;

const ANSWERS: &str = "phloor-answers.txt";
const READS: &str = r"\b(?:(?:raw_)?input *\(|stdin\b|fileinput\b|(?:open|readFileSync) *\( *0|System\.in\b|cin *>>|getline *\(|scanf *\(|getchar *\()";

/// The code that calls the function of one source.
pub struct Driver<'a> {
    /// The name that the source gives the function.
    pub name: &'a str,
    template: &'static str,
    /// The problem as the driven program sees it.
    pub problem: Problem,
}

pub fn reads_input(source: &Draft) -> bool {
    regex(READS).is_match(&source.code())
}

/// The first of the names of the problem's function that a source defines.
pub fn defined_name<'a>(problem: &'a Problem, source: &Draft) -> Option<&'a str> {
    let names = &problem.entry.as_ref()?.names;
    let code = source.code();
    let is_defined = |name: &&String| {
        let with_body = format!(r"\b{name} *\([^;{{}}]*\{{");
        let definition = match source.language {
            Language::Python => {
                format!(r"(?m)\bdef +{name}\b|^{name} *=|^from .* import .*\b{name}\b")
            }
            Language::JavaScript => {
                format!(r"{with_body}|\b{name} *=|\b{name}\b.*\}} *(= *require|from)\b")
            }
            _ => with_body,
        };
        regex(&definition).is_match(&code)
    };
    names.iter().find(is_defined).map(String::as_str)
}

/// Whether a driver writes this line for a call that returns nothing.
pub fn is_nothing(line: &str) -> bool {
    ["None", "none", "undefined", "null"].contains(&line)
}

/// Whether this is the problem that a driver sees, so that each case is one call of a function.
pub fn is_driven(problem: &Problem) -> bool {
    problem.files.output.as_deref() == Some(ANSWERS)
}

/// The template of a language's driver, if it has one.
pub fn template(language: Language) -> Option<&'static str> {
    match language {
        Language::Python => Some(include_str!("driver.py.jinja")),
        Language::JavaScript => Some(include_str!("driver.js.jinja")),
        Language::Java => Some(include_str!("driver.java.jinja")),
        Language::Cpp => Some(include_str!("driver.cpp.jinja")),
        _ => None,
    }
}

impl Driver<'_> {
    /// The driver for a source that defines the problem's function, in a language that has one.
    pub fn new<'a>(problem: &'a Problem, source: &Draft) -> Option<Driver<'a>> {
        let template = template(source.language)?;
        let name = defined_name(problem, source)?;
        let problem = Problem {
            layout: Layout::UntilEof,
            max_cases: None,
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
            name,
            template,
            problem,
        })
    }

    /// Writes the whole program. The source's lines keep their numbers, and its own `main` does not run.
    pub fn program(&self, mut source: Draft) -> String {
        source.replace(r#"\bmain( *\()|(["']__)main(__["'])"#, |found| {
            Some(found[0].replace("main", "self_test"))
        });
        let code = source.code();
        let names = |pattern: &str| -> Vec<String> {
            Vec::from_iter(regex(pattern).captures_iter(&code).map(|it| it[1].into()))
        };
        let values = context! {
            source => source.text.as_str(),
            entry => self.name,
            integers => self.problem.entry.as_ref().is_some_and(|it| it.takes_integers),
            numbers => self.problem.numbers_in_case(),
            classes => names(r"\b(?:class|struct) +(\w+)"),
            packages => names(r"\bpackage +([\w.]+)"),
            answers => ANSWERS,
            booleans => self.problem.question.words().contains(&"true".into()),
        };
        fill(self.template, values)
    }
}
