//! The shortcuts that solutions commonly take.

use super::{
    Algorithm, Compared, GameShortcut,
    significant::{Halving, Significant},
};
use crate::app::judge::question::wythoff::{
    landmarks::{IntegerEdge, moduli},
    limits::Wythoff,
};
use crate::app::judge::{
    question::fault::StoredValue,
    shortcuts::{Shortcut, about_root},
};
use crate::app::render::template::fill;
use crate::error::Result;
use crate::exact::{
    pow10,
    range::Range,
    rounding::{Cut, Rounding},
    slope::Slope,
    target::Target,
};
use crate::formula::Formula;
use crate::language::Language;
use crate::model::{Model, dialect::Dialect, format::Format};
use crate::search::Search;
use crate::text::digits::decimal;
use minijinja::context;
use rug::{Integer, Rational};

const FORMATS: [Format; 4] = [Format::F64, Format::F80, Format::F32, Format::F128];
const LARGE_EPSILON: &str = "floor(k*(1+sqrt(5))/2+1e-6)";
/// Ways to write ⌊kφ⌋ that fail at other k than the plain models do.
const FORMULAS: [(&str, &str); 10] = [
    (
        "long double phi=(1+sqrt(5))/2; k*phi",
        "sqrt computed in double and then kept in long double, as i386 also does",
    ),
    ("(k+k*sqrt(5))/2", "double, with the root multiplied first"),
    ("k/((sqrt(5)-1)/2)", "double, dividing by 0.618..."),
    (
        "k+(long long)(k*((sqrt(5)-1)/2))",
        "double, with k added after the floor",
    ),
    (
        "(k+(long long)sqrt(5*k*k))/2",
        "the integer formula, with sqrt computed in double",
    ),
    ("ceil(k*(1+sqrt(5))/2)-1", "ceil minus one in double"),
    (
        "floor(k*(1+sqrt(5))/2+1e-9)",
        "double with an epsilon added",
    ),
    (LARGE_EPSILON, "double with a large epsilon added"),
    (
        "floor(k*(1+sqrt(5))/2-1e-9)",
        "double with an epsilon taken off",
    ),
    (
        "floor(k*(1+sqrtl(5))/2+1e-8)",
        "long double with an epsilon added",
    ),
];
/// The decimals of φ that are commonly typed as a `double`, and multiplied exactly.
const LITERAL_DECIMALS: [u32; 5] = [3, 6, 10, 11, 14];
const EXACT_DECIMALS: [u32; 6] = [9, 18, 27, 50, 100, 110];
/// Python's default, and the precisions that people set.
const SIGNIFICANT_DIGITS: [u32; 4] = [28, 50, 100, 120];
/// With fewer digits, a literal in `double` is the likelier cause.
const LEAST_SIGNIFICANT: u32 = 18;
const TABLE_LENGTHS: [u32; 2] = [100_000, 1_000_000];

/// The shortcuts that apply to a problem, the commonest first.
pub fn catalogue(problem: &Wythoff) -> Result<Vec<GameShortcut>> {
    let in_each_format = |compared| FORMATS.map(|format| closed_form(format, compared));
    let mut shortcuts = Vec::new();
    if problem.has_slack {
        shortcuts.extend(in_each_format(Compared::SmallerPile));
        shortcuts.extend(in_each_format(Compared::FloorsOnly));
        shortcuts.extend(in_each_format(Compared::BothPiles));
    } else {
        shortcuts.extend(in_binary()?);
        shortcuts.extend(in_decimal(&problem.last_k())?);
        shortcuts.extend(in_each_format(Compared::BothPiles));
        shortcuts.push(closed_form(Format::F64, Compared::BothByProduct));
        shortcuts.push(closed_form(Format::F64, Compared::BothBySum));
    }
    let description = "the slope found by bisection to 1e-12";
    shortcuts.push(Shortcut::new(
        "bisection",
        description,
        Algorithm::Bisection,
    ));
    shortcuts.extend(too_small(problem));
    Ok(shortcuts)
}

/// A package's wrong submission, and the stem of its file. `test` says that the mover loses, with α in the type `real`.
fn program(file: &str, slack: bool, real: &str, test: &str) -> (String, String) {
    let template = include_str!("shortcut.cpp.jinja");
    (file.into(), fill(template, context! { slack, real, test }))
}

/// Variants of the catalogued shortcuts, which only a diagnosis tries. They first fail at about `k`.
pub fn relatives(k: &Integer) -> Result<Vec<GameShortcut>> {
    let mut shortcuts = Vec::new();
    for (root, c_type) in [("sqrt", "double"), ("sqrtl", "long double")] {
        for (sign, done) in [('+', "added"), ('-', "taken off")] {
            for places in 2..=18 {
                let text = format!("floor(k*(1+{root}(5))/2{sign}1e-{places})");
                shortcuts.push(formula(&text, &format!("{c_type} with an epsilon {done}"))?);
            }
        }
    }
    let enough = Significant::enough(k);
    let mut precisions: Vec<u32> =
        (enough.saturating_sub(8).max(LEAST_SIGNIFICANT)..=enough + 1).collect();
    // People choose round numbers.
    precisions.sort_by_key(|digits| !(SIGNIFICANT_DIGITS.contains(digits) || digits % 10 == 0));
    for digits in precisions {
        shortcuts
            .extend([Halving::First, Halving::Last].map(|halving| significant(digits, halving)));
    }
    Ok(shortcuts)
}

/// The shortcut that computes `k*phi - a` in one rounding, which keeps the sign that the exact product gives.
pub fn fused() -> GameShortcut {
    let stored = Format::F64.round(Slope::phi().enclose(128).lo);
    let stored = stored.to_rational().unwrap_or_default();
    let model = Model::ratio(stored, Rational::new(), Cut::Floor, &Target::default());
    let description = "k * phi in double, fused with the subtraction of the pile";
    Shortcut::new("fused:f64", description, Algorithm::Floor(model))
}

/// The shortcuts that round kφ up or to the nearest integer, where it should be rounded down.
pub fn other_roundings() -> Result<Vec<(Rounding, GameShortcut)>> {
    let mut shortcuts = Vec::new();
    for (rounding, function) in [(Rounding::Round, "llround"), (Rounding::Ceil, "ceil")] {
        for root in ["sqrt(5)", "sqrtl(5)", "sqrtq(5)"] {
            let text = format!("{function}(k*((1+{root})/2))");
            shortcuts.push((rounding, formula(&text, function)?));
        }
    }
    Ok(shortcuts)
}

pub fn decimals(places: u32) -> GameShortcut {
    let model = Model::decimal(places, &Target::default());
    of_model(model, &format!("a constant with {places} decimals"))
}

fn of_model(model: Model, description: &str) -> GameShortcut {
    let name = model.name().to_owned();
    Shortcut::new(name, description, Algorithm::Floor(model))
}

fn model(name: &str, text: &str, language: Language) -> Result<Model> {
    Ok(Formula::parse_as(text, Dialect::default().language(language))?.model(name, &Slope::phi()))
}

fn formula(text: &str, description: &str) -> Result<GameShortcut> {
    Ok(of_model(model(text, text, Language::Cpp)?, description))
}

fn significant(digits: u32, halving: Halving) -> GameShortcut {
    let description = format!("decimal arithmetic with {digits} significant digits");
    let method = Algorithm::Significant(Significant::new(digits, halving));
    Shortcut::new(format!("sig:{digits}"), description, method)
}

fn closed_form(format: Format, compared: Compared) -> GameShortcut {
    let (name, checked) = match compared {
        Compared::SmallerPile => ("closed-form", "the smaller pile"),
        Compared::FloorsOnly => ("both-piles-only", "both piles but not the remainder"),
        Compared::BothPiles => ("both-piles", "both piles"),
        Compared::BothByProduct => ("both-piles-squared", "k*phi and k*phi*phi"),
        Compared::BothBySum => ("both-piles-plus-k", "k*phi and k*phi + k"),
    };
    let (real, root) = (format.c_name().unwrap_or_default(), about_root(format));
    let description = format!("the closed form in {real}{root}, with {checked} checked");
    let method = Algorithm::ClosedForm(format, compared);
    let mut shortcut = Shortcut::new(format!("{name}:{format}"), description, method);
    if compared == Compared::SmallerPile && format.precision <= Format::F64.precision {
        let test = "(b - a) % (m + 1) == 0 && a == (long long)(k * alpha)";
        shortcut.label.program = Some(program(real, true, real, test));
    } else if compared == Compared::FloorsOnly && format == Format::F64 {
        let test = "a == (long long)(k * alpha) && b == (long long)(k * beta)";
        shortcut.label.program = Some(program("both_piles", true, real, test));
    }
    shortcut
}

/// The ways to compute ⌊kφ⌋ in binary floating point.
fn in_binary() -> Result<Vec<GameShortcut>> {
    let mut shortcuts = Vec::new();
    for format in FORMATS {
        let real = format.c_name().unwrap_or_default();
        let model = Model::binary(format, &Target::default());
        let mut shortcut = of_model(model, &format!("k * phi in {real}"));
        if format.precision <= Format::F64.precision {
            let test = "a == (long long)(k * alpha)";
            shortcut.label.program = Some(program(real, false, real, test));
        }
        shortcuts.push(shortcut);
    }
    for (text, description) in FORMULAS {
        let mut shortcut = formula(text, description)?;
        if text == LARGE_EPSILON {
            let test = format!("a == std::{text}");
            shortcut.label.program = Some(program("epsilon", false, "double", &test));
        }
        shortcuts.push(shortcut);
    }
    let text = "long double phi=(1+sqrtl(5))/2; floor(k*phi)";
    shortcuts.push(of_model(
        model("c-floor:f80", text, Language::C)?,
        "long double passed to floor in C, where floor takes a double and floorl is needed",
    ));
    for places in LITERAL_DECIMALS {
        let digits = (Slope::phi().floor(pow10(places) * 2) + 1) / 2;
        let rounded = Rational::from((digits, pow10(places)));
        let text = format!("k*{}", decimal(&rounded, places as usize));
        let description = format!("a constant with {places} decimals, in double");
        let mut shortcut = formula(&text, &description)?;
        if places == 3 {
            let test = format!("a == (long long)({text})");
            shortcut.label.program = Some(program("three_decimals", false, "double", &test));
        }
        shortcuts.push(shortcut);
    }
    Ok(shortcuts)
}

/// The ways to compute ⌊kφ⌋ with too few decimal digits for the k up to `last_k`.
fn in_decimal(last_k: &Integer) -> Result<Vec<GameShortcut>> {
    // A constant that is too low names a smaller position, which may be legal one diagonal further on.
    let mut longest = Vec::new();
    for k in [last_k.clone(), last_k.clone() + 1] {
        let safe = Search::new(Range::new(0, k)?).least_safe_decimals(&Target::default())?;
        longest.extend(safe.and_then(|safe| safe.checked_sub(1)));
    }
    // A case that defeats the longest constant that can fail defeats every shorter one too.
    let mut lengths = EXACT_DECIMALS.to_vec();
    lengths.retain(|places| Some(places) < longest.first());
    lengths.extend(longest);
    lengths.dedup();
    let mut shortcuts = Vec::from_iter(lengths.into_iter().map(decimals));
    for digits in SIGNIFICANT_DIGITS {
        if digits < Significant::enough(last_k) {
            shortcuts.push(significant(digits, Halving::First));
        }
    }
    Ok(shortcuts)
}

/// Exact methods with too small an integer or table, where the limits make that matter.
fn too_small(problem: &Wythoff) -> Vec<GameShortcut> {
    let last_k = problem.last_k();
    let mut shortcuts = Vec::new();
    for (stored, name, value) in [
        (StoredValue::FiveKSquared, "int32:5*k*k", "5*k*k"),
        (StoredValue::LargerPile, "int32:pile", "the piles"),
    ] {
        let edge = IntegerEdge::new(&problem.first_game(), stored, 31);
        if edge.k <= last_k {
            let description = format!("{value} in a 32-bit int");
            let method = Algorithm::Overflows(edge.k - 1);
            shortcuts.push(Shortcut::new(name, description, method));
        }
    }
    for length in TABLE_LENGTHS.into_iter().filter(|length| *length < last_k) {
        let description = format!("a table of losing pairs that ends at k = {length}");
        let method = Algorithm::UpTo(length.into());
        shortcuts.push(Shortcut::new(
            format!("table:{length}"),
            description,
            method,
        ));
    }
    let width = problem.piles.len() - 1_u32;
    for modulus in moduli().iter().take(3).filter(|modulus| **modulus < width) {
        let description = format!("the pile compared modulo {modulus}");
        let method = Algorithm::Modulo(modulus.clone());
        shortcuts.push(Shortcut::new(format!("mod:{modulus}"), description, method));
    }
    shortcuts
}
