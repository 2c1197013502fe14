//! The shortcuts that solutions commonly take.

use super::{
    Algorithm, Compared, GameShortcut,
    significant::{Halving, Significant},
};
use crate::app::judge::question::wythoff::{
    landmarks::{IntegerEdge, moduli},
    limits::Wythoff,
};
use crate::app::judge::{question::fault::StoredValue, shortcuts::about_root};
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
    let mut shortcuts = Vec::new();
    if problem.has_slack {
        let mut by_one = closed_forms(Compared::SmallerPile, "closed-form", "the smaller pile");
        let test = "(b - a) % (m + 1) == 0 && a == (long long)(k * alpha)";
        write(&mut by_one[0], "double", true, "double", test);
        write(&mut by_one[2], "float", true, "float", test);
        let mut by_floors = closed_forms(
            Compared::FloorsOnly,
            "both-piles-only",
            "both piles but not the remainder",
        );
        let test = "a == (long long)(k * alpha) && b == (long long)(k * beta)";
        write(&mut by_floors[0], "both_piles", true, "double", test);
        shortcuts.extend(by_one.into_iter().chain(by_floors));
    } else {
        shortcuts.extend(in_binary()?);
        shortcuts.extend(in_decimal(&problem.last_k())?);
    }
    shortcuts.extend(closed_forms(
        Compared::BothPiles,
        "both-piles",
        "both piles",
    ));
    if !problem.has_slack {
        let [by_product, ..] = closed_forms(
            Compared::BothByProduct,
            "both-piles-squared",
            "k*phi and k*phi*phi",
        );
        let [by_sum, ..] = closed_forms(
            Compared::BothBySum,
            "both-piles-plus-k",
            "k*phi and k*phi + k",
        );
        shortcuts.extend([by_product, by_sum]);
    }
    shortcuts.push(GameShortcut::new(
        "bisection",
        "the slope found by bisection to 1e-12",
        Algorithm::Bisection,
    ));
    shortcuts.extend(too_small(problem));
    Ok(shortcuts)
}

/// Gives a shortcut its program for a package. `test` says that the mover loses, with α in the type `real`.
fn write(shortcut: &mut GameShortcut, file: &str, slack: bool, real: &str, test: &str) {
    let code = fill(
        include_str!("shortcut.cpp.jinja"),
        context! { slack, real, test },
    );
    shortcut.label.program = Some((file.into(), code));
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
    let stored = Format::F64
        .round(Slope::phi().enclose(128).lo)
        .to_rational()
        .unwrap_or_default();
    let model = Model::ratio(stored, Rational::new(), Cut::Floor, &Target::default());
    GameShortcut::new(
        "fused:f64",
        "k * phi in double, fused with the subtraction of the pile",
        Algorithm::Floor(model),
    )
}

/// The shortcuts that round kφ up or to the nearest integer, where it should be rounded down.
pub fn other_roundings() -> Result<Vec<(Rounding, GameShortcut)>> {
    let mut shortcuts = Vec::new();
    for (rounding, function) in [(Rounding::Round, "llround"), (Rounding::Ceil, "ceil")] {
        for root in ["sqrt(5)", "sqrtl(5)", "sqrtq(5)"] {
            shortcuts.push((
                rounding,
                formula(&format!("{function}(k*((1+{root})/2))"), function)?,
            ));
        }
    }
    Ok(shortcuts)
}

pub fn decimals(places: u32) -> GameShortcut {
    of_model(
        Model::decimal(places, &Target::default()),
        &format!("a constant with {places} decimals"),
    )
}

fn of_model(model: Model, description: &str) -> GameShortcut {
    GameShortcut::new(
        model.name().to_owned(),
        description,
        Algorithm::Floor(model),
    )
}

fn model(name: &str, text: &str, language: Language) -> Result<Model> {
    Ok(Formula::parse_as(text, Dialect::default().language(language))?.model(name, &Slope::phi()))
}

fn formula(text: &str, description: &str) -> Result<GameShortcut> {
    Ok(of_model(model(text, text, Language::Cpp)?, description))
}

fn significant(digits: u32, halving: Halving) -> GameShortcut {
    let description = format!("decimal arithmetic with {digits} significant digits");
    GameShortcut::new(
        format!("sig:{digits}"),
        description,
        Algorithm::Significant(Significant::new(digits, halving)),
    )
}

fn closed_forms(compared: Compared, name: &str, checked: &str) -> [GameShortcut; 4] {
    [Format::F64, Format::F80, Format::F32, Format::F128].map(|format| {
        let description = format!(
            "the closed form in {}{}, with {checked} checked",
            format.c_name().unwrap_or_default(),
            about_root(format)
        );
        GameShortcut::new(
            format!("{name}:{format}"),
            description,
            Algorithm::ClosedForm { format, compared },
        )
    })
}

fn in_binary() -> Result<Vec<GameShortcut>> {
    let mut shortcuts = Vec::new();
    for format in [Format::F64, Format::F80, Format::F32, Format::F128] {
        let real = format.c_name().unwrap_or_default();
        let model = Model::binary(format, &Target::default());
        let mut shortcut = of_model(model, &format!("k * phi in {real}"));
        if format.precision <= Format::F64.precision {
            write(
                &mut shortcut,
                real,
                false,
                real,
                "a == (long long)(k * alpha)",
            );
        }
        shortcuts.push(shortcut);
    }
    for (text, description) in FORMULAS {
        let mut shortcut = formula(text, description)?;
        if text == LARGE_EPSILON {
            write(
                &mut shortcut,
                "epsilon",
                false,
                "double",
                &format!("a == std::{text}"),
            );
        }
        shortcuts.push(shortcut);
    }
    let c_floor = model(
        "c-floor:f80",
        "long double phi=(1+sqrtl(5))/2; floor(k*phi)",
        Language::C,
    )?;
    shortcuts.push(of_model(
        c_floor,
        "long double passed to floor in C, where floor takes a double and floorl is needed",
    ));
    for places in LITERAL_DECIMALS {
        let rounded = Rational::from((
            (Slope::phi().floor(pow10(places) * 2) + 1) / 2,
            pow10(places),
        ));
        let text = format!("k*{}", decimal(&rounded, places as usize));
        let description = format!("a constant with {places} decimals, in double");
        let mut shortcut = formula(&text, &description)?;
        if places == 3 {
            write(
                &mut shortcut,
                "three_decimals",
                false,
                "double",
                &format!("a == (long long)({text})"),
            );
        }
        shortcuts.push(shortcut);
    }
    Ok(shortcuts)
}

fn in_decimal(last_k: &Integer) -> Result<Vec<GameShortcut>> {
    // A constant that is too low names a smaller position, which may be legal one diagonal further on.
    let mut longest = Vec::new();
    for k in [last_k.clone(), last_k.clone() + 1] {
        let safe = Search::new(Range::new(0, k)?).least_safe_decimals(&Target::default())?;
        longest.extend(safe.and_then(|safe| safe.checked_sub(1)));
    }
    // A case that defeats the longest constant that can fail defeats every shorter one too.
    let mut lengths: Vec<u32> = EXACT_DECIMALS
        .into_iter()
        .filter(|places| Some(places) < longest.first())
        .collect();
    lengths.extend(longest);
    lengths.dedup();
    let precisions = SIGNIFICANT_DIGITS
        .into_iter()
        .filter(|digits| *digits < Significant::enough(last_k));
    Ok(lengths
        .into_iter()
        .map(decimals)
        .chain(precisions.map(|digits| significant(digits, Halving::First)))
        .collect())
}

/// Exact methods with too small an integer or table, where the limits make that matter.
fn too_small(problem: &Wythoff) -> Vec<GameShortcut> {
    let last_k = problem.last_k();
    let mut shortcuts = Vec::new();
    for (stored, name, value) in [
        (StoredValue::FiveKSquared, "int32:5*k*k", "5*k*k"),
        (StoredValue::LargerPile, "int32:pile", "the piles"),
    ] {
        shortcuts.push(GameShortcut::new(
            name,
            format!("{value} in a 32-bit int"),
            Algorithm::Overflows(IntegerEdge::new(&problem.first_game(), stored, 31).k - 1),
        ));
    }
    for length in TABLE_LENGTHS {
        let description = format!("a table of losing pairs that ends at k = {length}");
        shortcuts.push(GameShortcut::new(
            format!("table:{length}"),
            description,
            Algorithm::UpTo(length.into()),
        ));
    }
    shortcuts.retain(|shortcut| matches!(&shortcut.method, Algorithm::UpTo(k) | Algorithm::Overflows(k) if *k < last_k));
    let width = Integer::from(&problem.piles.to - &problem.piles.from);
    for modulus in moduli()
        .into_iter()
        .take(3)
        .filter(|modulus| *modulus < width)
    {
        shortcuts.push(GameShortcut::new(
            format!("mod:{modulus}"),
            format!("the pile compared modulo {modulus}"),
            Algorithm::Modulo(modulus),
        ));
    }
    shortcuts
}
