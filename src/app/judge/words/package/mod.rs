//! What makes a Kattis test set a whole problem package, in the legacy format of problemtools.

use super::{
    escape::{c_string, tex, tex_code, tex_number},
    question::{Package, wording},
};
use crate::app::judge::{
    problem::{Layout, Problem},
    shortcuts::Standing,
    testset::hack::TestSet,
};
use crate::app::render::template::fill;
use crate::error::Result;
use minijinja::context;

fn statement(problem: &Problem, package: &Package) -> String {
    let count = problem.max_cases.map_or(String::new(), |most| {
        format!(" ($T \\le {}$)", tex_number(&most.into()))
    });
    let mut layout = match problem.layout {
        Layout::Single => "The input is one case.".into(),
        Layout::Counted => format!("The first line holds the number of cases, $T${count}."),
        Layout::UntilEof => format!("The input holds $T$ cases{count}, whose number is not given."),
        Layout::Board => format!(
            "The first line holds $M$ and $N$, with $a < M$ and $b < N$ in every case. The second holds the number of cases, $T${count}."
        ),
    };
    if !problem.terminator.is_empty() {
        layout += &format!(
            " The line {} ends the input, and is no case.",
            tex_code(&problem.terminator.join(" "))
        );
    }
    let prefix = match problem.prefix.trim_end() {
        "" => String::new(),
        first if first.contains('1') => format!(
            " The first line starts with {}, the second with {}, and so on.",
            tex_code(first),
            tex_code(problem.prefix_of(2).trim_end())
        ),
        each => format!(" Each line starts with {}.", tex_code(each)),
    };
    let mut symbols: Vec<String> = problem
        .question
        .fields()
        .iter()
        .map(|field| format!("${}$", field.symbol))
        .collect();
    let last = symbols.pop().unwrap_or_default();
    let numbers = if symbols.is_empty() {
        format!("the integer {last}")
    } else {
        format!("the integers {} and {last}", symbols.join(", "))
    };
    let values = context! {
        title => tex(&problem.title),
        plain_title => problem.title.replace(char::is_control, " "),
        story => package.story.as_str(),
        layout,
        numbers,
        limits => package.limits.as_str(),
        answer => package.answer.as_str(),
        prefix,
    };
    fill(include_str!("statement.tex.jinja"), values)
}

fn c_strings(words: impl IntoIterator<Item = impl ToString>) -> String {
    let strings: Vec<String> = words
        .into_iter()
        .map(|word| c_string(&word.to_string()))
        .collect();
    strings.join(", ")
}

fn validator(problem: &Problem) -> String {
    let is = |layouts: &[Layout]| layouts.contains(&problem.layout).to_string();
    let fields = problem.question.fields();
    let values = context! {
        has_board => is(&[Layout::Board]),
        has_count => is(&[Layout::Counted, Layout::Board]),
        is_single => is(&[Layout::Single]),
        max_cases => problem.max_cases.unwrap_or(u64::MAX).to_string(),
        max_side => (problem.limit() + 1_u32).to_string(),
        least => c_strings(fields.iter().map(|field| field.limits.from())),
        most => c_strings(fields.iter().map(|field| field.limits.to())),
        terminator => c_strings(&problem.terminator),
    };
    fill(include_str!("validator.cpp.jinja"), values)
}

/// A whole program around a question's functions.
fn program(problem: &Problem, functions: &str, answer: &str) -> String {
    let prefix = match problem.prefix.rsplit_once('1') {
        Some((before, after)) => {
            format!("{} << number << {} << ", c_string(before), c_string(after))
        }
        None if problem.prefix.is_empty() => String::new(),
        None => format!("{} << ", c_string(&problem.prefix)),
    };
    let head = match problem.layout {
        Layout::Single | Layout::UntilEof => 0,
        Layout::Counted => 1,
        Layout::Board => 3,
    };
    let more_words: String = (1..problem.numbers_in_case())
        .map(|place| format!(" >> word[{place}]"))
        .collect();
    let values = context! {
        functions => functions.trim_end(),
        head => head.to_string(),
        terminator => c_strings(&problem.terminator),
        more_words,
        prefix,
        answer,
    };
    fill(include_str!("submission.cpp.jinja"), values)
}

/// The names and contents of the files, beside those of the tests.
pub fn files(problem: &Problem, set: &TestSet) -> Result<Vec<(String, String)>> {
    let package = wording(problem).package()?;
    // A JSON string is a YAML string.
    let name = serde_json::Value::from(problem.title.as_str());
    let mut files = vec![
        (
            "problem.yaml".into(),
            format!("name: {name}\nvalidator_flags: case_sensitive\n"),
        ),
        (
            "problem_statement/problem.en.tex".into(),
            statement(problem, &package),
        ),
        ("input_validators/validate.cpp".into(), validator(problem)),
        (
            "submissions/accepted/exact.cpp".into(),
            program(problem, &package.exact, &package.exact_call),
        ),
    ];
    for (label, standing) in &set.standings {
        if let (Some((file, functions)), Standing::Stopped { places, .. }) =
            (&label.program, standing)
        {
            let code = program(problem, functions, &package.wrong_call);
            let tests = places.join(", ");
            let text = format!(
                "// Wrong: {}.\n// It fails on {tests}.\n{code}",
                label.description
            );
            files.push((format!("submissions/wrong_answer/{file}.cpp"), text));
        }
    }
    Ok(files)
}
