//! What makes a Kattis test set a whole problem package, in the legacy format of problemtools.

use crate::error::{Error, Result};
use crate::judge::{
    fix::{Size, fix_code},
    problem::{Layout, Problem},
    shortcuts::breakers::Standing,
    testset::hack::TestSet,
};
use crate::runner::source::SourceLanguage;
use crate::text::{digits::brief, template::fill};
use minijinja::context;
use rug::Integer;

/// Catalogued shortcuts as submissions: the name of each, its file, its type and when it says that the mover loses.
const WRONG: [(&str, &str, &str, &str); 7] = [
    ("f64", "double", "double", "a == (long long)(k * alpha)"),
    ("f32", "float", "float", "a == (long long)(k * alpha)"),
    (
        "k*1.618",
        "three_decimals",
        "double",
        "a == (long long)(k * 1.618)",
    ),
    (
        "floor(k*(1+sqrt(5))/2+1e-6)",
        "epsilon",
        "double",
        "a == (long long)std::floor(k * alpha + 1e-6)",
    ),
    (
        "closed-form:f64",
        "double",
        "double",
        "(b - a) % (m + 1) == 0 && a == (long long)(k * alpha)",
    ),
    (
        "closed-form:f32",
        "float",
        "float",
        "(b - a) % (m + 1) == 0 && a == (long long)(k * alpha)",
    ),
    (
        "both-piles-only:f64",
        "both_piles",
        "double",
        "a == (long long)(k * alpha) && b == (long long)(k * beta)",
    ),
];

/// A C string. Octal escapes end after three digits, so they are safe before anything.
fn c_string(text: &str) -> String {
    let escape = |byte: u8| match byte {
        b' '..=b'~' if !b"\"\\?".contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    format!("\"{}\"", text.bytes().map(escape).collect::<String>())
}

fn tex(text: &str) -> String {
    let escape = |c: char| match c {
        '\\' => "\\textbackslash{}".into(),
        '^' => "\\textasciicircum{}".into(),
        '~' => "\\textasciitilde{}".into(),
        '{' | '}' | '#' | '$' | '%' | '&' | '_' => format!("\\{c}"),
        _ if c.is_control() => " ".into(),
        _ => c.to_string(),
    };
    text.chars().map(escape).collect()
}

fn tex_number(n: &Integer) -> String {
    match brief(n)
        .split_once('e')
        .filter(|(_, exponent)| exponent.bytes().all(|byte| byte.is_ascii_digit()))
    {
        Some(("1", exponent)) => format!("10^{{{exponent}}}"),
        Some((digits, exponent)) => format!("{digits} \\cdot 10^{{{exponent}}}"),
        None => n.to_string(),
    }
}

fn statement(problem: &Problem) -> String {
    let code = |text: &str| format!("\\texttt{{{}}}", tex(text));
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
            code(&problem.terminator.join(" "))
        );
    }
    let prefix = match problem.prefix.trim_end() {
        "" => String::new(),
        first if first.contains('1') => format!(
            " The first line starts with {}, the second with {}, and so on.",
            code(first),
            code(problem.prefix_of(2).trim_end())
        ),
        each => format!(" Each line starts with {}.", code(each)),
    };
    let values = context! {
        slack => problem.max_slack.is_some(),
        title => tex(&problem.title),
        plain_title => problem.title.replace(char::is_control, " "),
        layout,
        min_pile => tex_number(&problem.min_pile),
        max_pile => tex_number(&problem.max_pile),
        max_slack => tex_number(&problem.top_slack()),
        win => code(&problem.win),
        lose => code(&problem.lose),
        prefix,
    };
    fill(include_str!("statement.tex.jinja"), values)
}

fn terminator(problem: &Problem) -> String {
    problem
        .terminator
        .iter()
        .map(|word| c_string(word))
        .collect::<Vec<_>>()
        .join(", ")
}

fn validator(problem: &Problem) -> String {
    let is = |layouts: &[Layout]| layouts.contains(&problem.layout).to_string();
    let values = context! {
        slack => problem.max_slack.is_some(),
        has_board => is(&[Layout::Board]),
        has_count => is(&[Layout::Counted, Layout::Board]),
        is_single => is(&[Layout::Single]),
        max_cases => problem.max_cases.unwrap_or(u64::MAX).to_string(),
        min_pile => problem.min_pile.to_string(),
        max_pile => problem.max_pile.to_string(),
        max_side => (problem.max_pile.clone() + 1_u32).to_string(),
        max_slack => problem.top_slack().to_string(),
        terminator => terminator(problem),
    };
    fill(include_str!("validator.cpp.jinja"), values)
}

/// A whole program around a `mover_loses` that takes piles of this size.
fn submission(problem: &Problem, function: String, size: Size) -> String {
    let pile = |place: usize| {
        if size == Size::Big {
            format!("word[{place}].c_str()")
        } else {
            format!("whole(word[{place}])")
        }
    };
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
    let values = context! {
        slack => problem.max_slack.is_some(),
        function => function.trim_end(),
        head => head.to_string(),
        terminator => terminator(problem),
        piles => format!("{}, {}", pile(0), pile(1)),
        prefix,
        win => c_string(&problem.win),
        lose => c_string(&problem.lose),
    };
    fill(include_str!("submission.cpp.jinja"), values)
}

/// The names and contents of the files, beside those of the tests.
pub fn files(problem: &Problem, set: &TestSet) -> Result<Vec<(String, String)>> {
    let exact = fix_code(problem, SourceLanguage::Cpp).ok_or_else(|| {
        Error::Refused(
            "a package cannot hold a solution for piles above 2^63 with a slack above 9e14".into(),
        )
    })?;
    // A JSON string is a YAML string.
    let metadata = format!(
        "name: {}\nvalidator_flags: case_sensitive\n",
        serde_json::Value::from(problem.title.as_str())
    );
    let mut files = vec![
        ("problem.yaml".into(), metadata),
        (
            "problem_statement/problem.en.tex".into(),
            statement(problem),
        ),
        ("input_validators/validate.cpp".into(), validator(problem)),
        (
            "submissions/accepted/exact.cpp".into(),
            submission(problem, exact, Size::of(problem)),
        ),
    ];
    for (name, file, real, test) in WRONG {
        let defeated = set.standings.iter().find(|(shortcut, standing)| {
            shortcut.name == name && matches!(standing, Standing::Stopped { .. })
        });
        if let Some((shortcut, _)) = defeated {
            let values = context! {
                slack => problem.max_slack.is_some(),
                description => shortcut.description.as_str(),
                real,
                test,
            };
            let function = fill(include_str!("shortcut.cpp.jinja"), values);
            files.push((
                format!("submissions/wrong_answer/{file}.cpp"),
                submission(problem, function, Size::Word),
            ));
        }
    }
    Ok(files)
}
