//! Fills in the templates of a report, which are Markdown with Jinja.
//!
//! A line that starts with `%` is a statement, and a backslash at the end of a line joins the next to it.
//! A whole number of any size comes as its digits, for the filters `grouped` and `readable`. A user's own
//! text must pass through `fenced` or `inline`.

use crate::model::trace::one_line;
use crate::text::digits::{grouped, pretty};
use minijinja::{Environment, UndefinedBehavior, Value, syntax::SyntaxConfig};
use rug::Integer;

const INLINE_CHARACTERS: usize = 80;

pub fn fill(template: &str, values: Value) -> String {
    let syntax = SyntaxConfig::builder()
        .keep_trailing_newline(true)
        .line_statement_prefix("%")
        .build();
    let mut environment = Environment::new();
    environment.set_syntax(syntax.expect("the delimiters are distinct"));
    environment.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    environment.add_filter("grouped", |digits: &str| grouped(&whole(digits)));
    environment.add_filter("readable", |digits: &str| pretty(&whole(digits)));
    environment.add_filter("fenced", fenced);
    environment.add_filter("inline", inline);
    environment.add_filter("prose", |text: &str| {
        text.replace('*', "×").replace('_', "\\_")
    });
    environment
        .render_str(&template.replace("\r\n", "\n").replace("\\\n", ""), values)
        .expect("the template is sound, and its values are given")
}

fn whole(digits: &str) -> Integer {
    digits.parse().expect("the value is a whole number")
}

/// Gives a run of backticks that is longer than any in the text.
fn fence(text: &str, least: usize) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest + 1))
}

/// Shows any text as code within a sentence. Long text loses its start, where a line has its declarations.
fn inline(text: &str) -> String {
    let characters: Vec<char> = one_line(text).chars().collect();
    let cut = characters.len().saturating_sub(INLINE_CHARACTERS);
    let end = String::from_iter(&characters[cut..]);
    let fence = fence(&end, 1);
    format!("{}{fence} {end} {fence}", if cut > 0 { "…" } else { "" })
}

/// Shows any text unchanged, as a block of code.
fn fenced(text: &str, language: &str) -> String {
    let fence = fence(text, 3);
    let text = text
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace(|c: char| c.is_control() && c != '\n' && c != '\t', " ");
    format!("{fence}{language}\n{text}\n{fence}")
}
