//! Says why a line is undecided, and what the user can do to decide it.

use super::verdict::{failure_words, grid, in_part, proved_words};
use crate::Check;
use crate::app::render::shell::Suggestion;
use crate::check::{reading::Reading, ruling::Doubt};
use crate::formula::{Formula, Variant, types::Type};
use crate::model::format::Format;
use itertools::Itertools;
use rug::Float;
use std::cmp::Ordering;

pub const DIVIDE_IN_FLOATS: &str = "Divide in floating point. If the fraction is meant to be dropped, put the division's value or a new name in its place, and check the line again.";

pub fn early_division_words(division: &str) -> String {
    format!(
        "`{division}` is an integer division, so it drops its fraction before the product or the rounding that follows"
    )
}

pub fn flag(name: &str, value: impl ToString) -> Suggestion {
    Suggestion::default().flag(name, value)
}

pub fn type_name(formula: &Formula) -> String {
    let ty = formula.variable().ty;
    if formula.has_open_type() {
        return (formula.rules().types.name)(ty);
    }
    formula.names_of(ty).swap_remove(0)
}

/// How a reading differs from the one that is shown, to follow "if".
pub fn premise(other: &Reading, shown: &Reading) -> String {
    let line = &other.formula;
    let (name, ty) = (&line.variable().name, line.variable().ty);
    let mut premises = Vec::new();
    if line.language() != shown.formula.language() {
        premises.push(format!("the line is {}", line.language().title()));
    }
    let is_narrower = ty != shown.formula.variable().ty && [Type::I32, Type::FLOAT].contains(&ty);
    let (narrow, grid) = (&line.source().variable, grid(&other.stride));
    match (is_narrower, other.stride != shown.stride) {
        (true, true) => premises.push(format!("{name} is {narrow} {grid}")),
        (true, false) => premises.push(format!("{name} is {narrow}")),
        (false, true) => premises.push(format!("{name} is a number {grid}")),
        (false, false) => {}
    }
    let compiler = match &line.request().variant {
        Variant::LibraryOff(sides) => {
            for ((text, _), side) in library_constants(line).zip(sides) {
                match side {
                    Ordering::Less => premises.push(format!("`{text}` is one ulp too low")),
                    Ordering::Greater => premises.push(format!("`{text}` is one ulp too high")),
                    Ordering::Equal => {}
                }
            }
            None
        }
        Variant::NarrowLiterals => Some("literals keep their own type, as in plain gcc -m32"),
        Variant::WideStores => Some("casts and assignments keep 80 bits, as gcc -m32 -O2 may"),
        Variant::FusedAsClang => {
            Some("the compiler fuses a multiplication and an addition as clang does")
        }
        Variant::Unfused => Some("the compiler does not fuse a multiplication and an addition"),
        Variant::Modelled => None,
    };
    premises.extend(compiler.map(String::from));
    premises.join(" and ")
}

/// Why the line is undecided, to follow "UNKNOWN:".
pub fn doubt_words(doubt: &Doubt, check: &Check) -> String {
    let (shown, variable, proved) = (&check.reading, &check.variable, proved_words(check));
    match doubt {
        Doubt::Refuted(other) => {
            let failure = failure_words(&other.reading, &other.first);
            format!("if {}, then {failure}", premise(&other.reading, shown))
        }
        Doubt::Unsearched(other, k) => {
            let end = other.stride.end(k);
            let text = format!("it is right up to {variable} = {end}, and the rest could not be searched in time");
            match **other == *shown {
                true => text,
                false => format!("if {}, {text}", premise(other, shown)),
            }
        }
        Doubt::Library => "the result depends on how the library rounds a power or a root, and phloor cannot try every way".into(),
        Doubt::Tie(tie) => format!(
            "{proved}, but {} it can round a half the wrong way: {}",
            grid(&tie.reading.stride),
            failure_words(&tie.reading, &tie.first)
        ),
        Doubt::AtItsLimit(first) => format!(
            "it depends on how large {variable} gets: {}. Every smaller whole {variable} is right, and phloor has no better line to suggest",
            failure_words(shown, first)
        ),
        Doubt::EarlyDivision(division) => early_division_words(division),
        Doubt::Part => {
            let part = in_part(check.parts.first().map(|(part, _)| &part[..]));
            format!("{proved}{part}, but the rest of the line was not checked")
        }
        Doubt::Unstated => format!("{proved}, but you have not said which values {variable} takes"),
    }
}

/// What the user can do to settle a doubt.
pub fn way_out(doubt: &Doubt, shown: &Reading) -> String {
    match doubt {
        Doubt::Refuted(other) => settling(&other.reading, shown),
        Doubt::Unsearched(other, _) if other.stride == shown.stride => {
            "Pass a smaller --to.".into()
        }
        Doubt::Unsearched(..) => format!("{} A smaller --to may help too.", stating(shown)),
        Doubt::Library => {
            "Write a root as sqrt(x) in double, a square as x*x, and a constant power as a literal."
                .into()
        }
        Doubt::EarlyDivision(_) => DIVIDE_IN_FLOATS.into(),
        Doubt::Part => "To prove one part of a line, check that part alone.".into(),
        Doubt::AtItsLimit(_) => format!("Pass --to with the largest input. {}", stating(shown)),
        Doubt::Tie(tie) => format!(
            "Say which values occur. If they are multiples of {}, pass that as --step. With --step {}, the line is WRONG.",
            shown.stride.value(&1.into()),
            tie.reading.stride.value(&1.into())
        ),
        Doubt::Unstated => stating(shown),
    }
}

/// How to state the inputs.
fn stating(shown: &Reading) -> String {
    let variable = shown.formula.variable();
    let (name, spelled) = (&variable.name, &variable.spelled);
    if variable.is_difference {
        return format!("Pass --step 1 if both names in {spelled} are whole.");
    }
    format!(
        "Pass --step 1 if {name} is whole. Otherwise pass the gap between its values, as in --step 0.01."
    )
}

/// What the user can do to rule another reading out.
pub fn settling(other: &Reading, shown: &Reading) -> String {
    let line = &shown.formula;
    let name = &line.variable().name;
    match other.formula.request().variant {
        Variant::LibraryOff(_) => format!("Write {}, and check the line again.", literals(line)),
        Variant::NarrowLiterals | Variant::WideStores => {
            "Compile with -msse2 -mfpmath=sse, and check with --platform mingw64, which has those rules.".into()
        }
        Variant::Unfused | Variant::FusedAsClang => {
            "Compile with -ffp-contract=off and check with --fuse off, or write fma(...) where it is meant.".into()
        }
        _ if other.stride != shown.stride => stating(shown),
        _ if other.formula.language() != line.language() => format!("Name the language, as in {}.", flag("--lang", line.language())),
        _ if line.variable().is_difference => "Declare the two names, or give each a --type.".into(),
        _ => format!("Give the type of {name}, as in {}.", flag("--type", format!("{name}={}", type_name(line)))),
    }
}

/// The text and the value of each constant that the library works out.
fn library_constants(line: &Formula) -> impl Iterator<Item = (&str, &Float)> {
    let constants = line.program().library_constants.iter();
    constants.map(|it| (&line.program().text[it.span.clone()], &it.value))
}

/// Proposes a literal of the same value for each constant of the library.
fn literals(line: &Formula) -> String {
    let literal = |value: &Float| match value.prec() {
        bits if bits <= Format::F32.precision => format!("{:e}", value.to_f32()),
        bits if bits > Format::F64.precision => value.to_string(),
        _ if (0.001..1e6).contains(&value.to_f64().abs()) => value.to_f64().to_string(),
        _ => format!("{:e}", value.to_f64()),
    };
    let proposal = |(text, value)| format!("{} in place of `{text}`", literal(value));
    library_constants(line).map(proposal).join(" and ")
}
