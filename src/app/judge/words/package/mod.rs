//! The files that make a Kattis test set a whole problem package, in the legacy format of problemtools.

use super::{
    escape::{c_string, tex, tex_code, tex_number},
    question::{fields, say},
};
use crate::app::judge::{problem::Problem, testset::hack::TestSet};
use crate::app::render::template::fill;
use crate::error::{Error, Result};
use crate::language::Language;
use itertools::Itertools;
use minijinja::{context, value::Serde};

fn statement(problem: &Problem) -> String {
    let text = |key: &str| say(problem, key, context! {});
    let code = |text: &str| {
        Some(text.trim_end())
            .filter(|text| !text.is_empty())
            .map(tex_code)
    };
    let values = context! {
        title => tex(&problem.title),
        plain_title => problem.title.replace(char::is_control, " "),
        story => text("story"),
        limits => text("tex-limits"),
        answer => text("tex-answer"),
        fields => fields(problem),
        layout => Serde(problem.layout),
        max_cases => problem.max_cases.map(|most| tex_number(&most.into())),
        terminator => code(&problem.terminator.join(" ")),
        prefixes => [1, 2].map(|number| code(&problem.prefix_of(number))).to_vec(),
    };
    fill(include_str!("statement.tex.jinja"), values)
}

fn c_strings(words: impl IntoIterator<Item = impl ToString>) -> String {
    let mut strings = words.into_iter().map(|word| c_string(&word.to_string()));
    strings.join(", ")
}

fn validator(problem: &Problem) -> String {
    let fields = problem.question.fields();
    let values = context! {
        layout => Serde(problem.layout),
        max_cases => problem.max_cases.unwrap_or(u64::MAX).to_string(),
        max_side => (problem.limit() + 1_u32).to_string(),
        least => c_strings(fields.iter().map(|field| field.limits.from())),
        most => c_strings(fields.iter().map(|field| field.limits.to())),
        in_order => Vec::from_iter((0..fields.len()).filter(|&at| fields[at].is_at_least_previous)),
        terminator => c_strings(&problem.terminator),
    };
    fill(include_str!("validator.cpp.jinja"), values)
}

/// A whole program around a question's functions. `call` is the key of the text that calls them.
fn program(problem: &Problem, functions: &str, call: &str) -> String {
    let prefix = match problem.prefix.rsplit_once('1') {
        Some((before, after)) => vec![before, after],
        None => vec![problem.prefix.as_str()],
    };
    let values = context! {
        functions => functions.trim_end(),
        layout => Serde(problem.layout),
        terminator => c_strings(&problem.terminator),
        numbers => problem.numbers_in_case(),
        prefix => Vec::from_iter(prefix.into_iter().map(c_string)),
        answer => say(problem, call, context! {}),
    };
    fill(include_str!("submission.cpp.jinja"), values)
}

/// The names and contents of the files, beside those of the tests.
pub fn files(problem: &Problem, set: &TestSet) -> Result<Vec<(String, String)>> {
    let Some(exact) = problem.question.fix(Language::Cpp) else {
        let why = "a package needs an exact solution in C++, and phloor has none for piles above 2^63 with a slack above 9e14: lower one of those limits";
        return Err(Error::Refused(why.into()));
    };
    // A JSON string is a YAML string.
    let name = serde_json::Value::from(problem.title.as_str());
    let mut files = Vec::new();
    let mut add = |path: &str, text: String| files.push((path.to_owned(), text));
    let metadata = format!("name: {name}\nvalidator_flags: case_sensitive\n");
    add("problem.yaml", metadata);
    add("problem_statement/problem.en.tex", statement(problem));
    add("input_validators/validate.cpp", validator(problem));
    let exact = program(problem, &exact.code, "exact-call");
    add("submissions/accepted/exact.cpp", exact);
    for tested in set.shortcuts.iter().filter(|one| one.standing.is_stopped()) {
        if let Some((file, functions)) = &tested.label.program {
            let code = program(problem, functions, "wrong-call");
            let (how, tests) = (
                &tested.label.description,
                tested.standing.wrong_at.join(", "),
            );
            let text = format!("// Wrong: {how}.\n// It fails on {tests}.\n{code}");
            add(&format!("submissions/wrong_answer/{file}.cpp"), text);
        }
    }
    Ok(files)
}
