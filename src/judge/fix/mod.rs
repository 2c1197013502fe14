//! `mover_loses`, an exact function to paste, in a source's language and sized for a problem's limits.
//!
//! With x ≤ y and y − x = k(m + 1), x ≤ kα exactly when xy ≤ k(x + y). The mover loses if that holds,
//! and no longer does with one more stone in each pile. Where the products do not fit 64 bits, the
//! `descent` compares (x − k)/k with α − 1 = 1/(m + 1 + 1/(m + 1 + …)) a term at a time, and `digits`
//! multiplies decimal strings.
//!
//! In a template, `«with¦without»` stands for what a problem with slack gets, and one without.

use super::problem::Problem;
use crate::runner::source::SourceLanguage;
use crate::text::digits::length;

/// The product of two such piles, each with a stone more, fits 63 bits.
const PRODUCT_PILE: u64 = 3_000_000_000;
const WORD: i64 = i64::MAX - 1;
/// Ten thousand times such a slack fits 63 bits.
const DIGITS_SLACK: u64 = 900_000_000_000_000;

/// What the function takes.
#[derive(Clone, Copy, PartialEq)]
pub enum Size {
    Product,
    Word,
    Big,
}

impl Size {
    pub fn of(problem: &Problem) -> Size {
        match &problem.max_pile {
            pile if *pile > WORD || problem.top_slack() > WORD => Size::Big,
            pile if *pile > PRODUCT_PILE => Size::Word,
            _ => Size::Product,
        }
    }
}

/// `None` if the slack is too large for a language without big integers.
pub fn fix_code(problem: &Problem, language: SourceLanguage) -> Option<String> {
    use SourceLanguage::{C, Cpp, Go, Java, JavaScript, Pascal, Python, Rust};
    let template = match (language, Size::of(problem)) {
        (Python, _) => include_str!("product.py.txt"),
        (JavaScript, _) => include_str!("product.js.txt"),
        (Java, Size::Product) => include_str!("product.java.txt"),
        (Java, Size::Word) => include_str!("descent.java.txt"),
        (Java, Size::Big) => include_str!("big.java.txt"),
        (Go, Size::Product) => include_str!("product.go.txt"),
        (Go, Size::Word) => include_str!("descent.go.txt"),
        (Go, Size::Big) => include_str!("big.go.txt"),
        (_, Size::Big) if problem.top_slack() > DIGITS_SLACK => return None,
        (C | Cpp, Size::Product) => include_str!("product.c.txt"),
        (C | Cpp, Size::Word) => include_str!("descent.c.txt"),
        (C | Cpp, Size::Big) => include_str!("digits.c.txt"),
        (Pascal, Size::Product) => include_str!("product.pas.txt"),
        (Pascal, Size::Word) => include_str!("descent.pas.txt"),
        (Pascal, Size::Big) => include_str!("digits.pas.txt"),
        (Rust, Size::Product | Size::Word) => include_str!("product.rs.txt"),
        (Rust, Size::Big) => include_str!("digits.rs.txt"),
    };
    let limbs = length(&problem.max_pile).div_ceil(4);
    Some(for_slack(template, problem).replace("LIMBS", &limbs.to_string()))
}

/// A template with its choices made. A line that they leave blank is dropped.
pub fn for_slack(template: &str, problem: &Problem) -> String {
    let mut text = String::new();
    for line in template.lines() {
        let mut pieces = line.split('«');
        let mut chosen = pieces.next().unwrap_or_default().to_owned();
        for (choice, after) in pieces.filter_map(|piece| piece.split_once('»')) {
            let (with, without) = choice.split_once('¦').unwrap_or((choice, ""));
            chosen.extend([if problem.max_slack.is_some() { with } else { without }, after]);
        }
        if line.is_empty() || !chosen.trim().is_empty() {
            text.extend([&chosen, "\n"]);
        }
    }
    text
}
