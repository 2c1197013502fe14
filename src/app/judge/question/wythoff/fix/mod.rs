//! Writes `mover_loses`, an exact function to paste into a source, sized for a problem's limits.
//!
//! With x ≤ y and y − x = k(m + 1), x ≤ kα exactly when xy ≤ k(x + y). The mover loses if that holds,
//! and no longer does with one more stone in each pile. Where the products do not fit 64 bits, the
//! `descent` compares (x − k)/k with α − 1 = 1/(m + 1 + 1/(m + 1 + …)) a term at a time, and `digits`
//! multiplies decimal strings.

use super::limits::Wythoff;
use crate::app::render::template::fill;
use crate::language::Language;
use crate::text::digits::length;
use minijinja::context;

/// The product of two such piles, each with a stone more, fits 63 bits.
const PRODUCT_PILE: u64 = 3_000_000_000;
const WORD: i64 = i64::MAX - 1;
/// Ten thousand times such a slack fits 63 bits.
const DIGITS_SLACK: u64 = 900_000_000_000_000;

/// How large the piles may be, which decides how the function computes and what it takes.
#[derive(Clone, Copy, PartialEq)]
pub enum PileSize {
    Product,
    Word,
    Big,
}

impl PileSize {
    pub fn of(problem: &Wythoff) -> PileSize {
        match &problem.piles.to {
            pile if *pile > WORD || problem.slacks.to > WORD => PileSize::Big,
            pile if *pile > PRODUCT_PILE => PileSize::Word,
            _ => PileSize::Product,
        }
    }
}

/// The function in a language, or `None` if the slack is too large for a language without big integers.
pub fn fix_code(problem: &Wythoff, language: Language) -> Option<String> {
    use Language::{C, Cpp, Go, Java, JavaScript, Pascal, Python, Rust, TypeScript};
    let template = match (language, PileSize::of(problem)) {
        (Python, _) => include_str!("product.py.jinja"),
        (JavaScript | TypeScript, _) => include_str!("product.js.jinja"),
        (Java, PileSize::Product) => include_str!("product.java.jinja"),
        (Java, PileSize::Word) => include_str!("descent.java.jinja"),
        (Java, PileSize::Big) => include_str!("big.java.jinja"),
        (Go, PileSize::Product) => include_str!("product.go.jinja"),
        (Go, PileSize::Word) => include_str!("descent.go.jinja"),
        (Go, PileSize::Big) => include_str!("big.go.jinja"),
        (_, PileSize::Big) if problem.slacks.to > DIGITS_SLACK => return None,
        (C | Cpp, PileSize::Product) => include_str!("product.c.jinja"),
        (C | Cpp, PileSize::Word) => include_str!("descent.c.jinja"),
        (C | Cpp, PileSize::Big) => include_str!("digits.c.jinja"),
        (Pascal, PileSize::Product) => include_str!("product.pas.jinja"),
        (Pascal, PileSize::Word) => include_str!("descent.pas.jinja"),
        (Pascal, PileSize::Big) => include_str!("digits.pas.jinja"),
        (Rust, PileSize::Product | PileSize::Word) => include_str!("product.rs.jinja"),
        (Rust, PileSize::Big) => include_str!("digits.rs.jinja"),
    };
    let limbs = length(&problem.piles.to).div_ceil(4);
    Some(fill(
        template,
        context! { slack => problem.has_slack, limbs },
    ))
}
