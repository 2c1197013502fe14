//! Says why a line is undecided, and what the user can do to decide it.

use super::verdict::{failure_words, grid, proved_words};
use crate::Check;
use crate::app::render::shell::Suggestion;
use crate::check::{reading::Reading, ruling::Doubt};
use crate::formula::{Formula, Variant, types::Type};
use crate::model::format::Format;
use std::cmp::Ordering;

pub const DIVIDE_IN_FLOATS: &str = "Divide in floating point. If the fraction is meant to be dropped, write the constant's value, or leave the rounding out.";

pub fn early_division_words(division: &str) -> String {
    format!(
        "`{division}` is an integer division, so it drops its fraction before the product or the rounding that follows"
    )
}

fn flag(name: &str, value: impl ToString) -> Suggestion {
    Suggestion::default().flag(name, value)
}

pub fn type_name(formula: &Formula) -> String {
    let ty = formula.variable().ty;
    if formula.has_open_type() {
        return (formula.rules().types.name)(ty);
    }
    formula.names_of(ty).swap_remove(0)
}

fn is_narrower(other: &Reading, shown: &Reading) -> bool {
    let ty = other.formula.variable().ty;
    ty != shown.formula.variable().ty && [Type::I32, Type::FLOAT].contains(&ty)
}

/// How a reading differs from the one that is shown, to follow "if".
pub fn premise(other: &Reading, shown: &Reading) -> String {
    let line = &other.formula;
    let name = &line.variable().name;
    let program = line.program();
    let mut premises = Vec::new();
    if line.language() != shown.formula.language() {
        premises.push(format!("the line is {}", line.language().title()));
    }
    match (is_narrower(other, shown), other.stride != shown.stride) {
        (true, true) => premises.push(format!(
            "{name} is {} {}",
            line.source().variable,
            grid(&other.stride)
        )),
        (true, false) => premises.push(format!("{name} is {}", line.source().variable)),
        (false, true) => premises.push(format!("{name} is a number {}", grid(&other.stride))),
        (false, false) => {}
    }
    match &line.request().variant {
        Variant::LibraryOff(sides) => {
            for (constant, side) in program
                .library_constants
                .iter()
                .zip(sides)
                .filter(|(_, side)| side.is_ne())
            {
                let side = if *side == Ordering::Less {
                    "low"
                } else {
                    "high"
                };
                premises.push(format!(
                    "`{}` is one ulp too {side}",
                    &program.text[constant.span.clone()]
                ));
            }
        }
        Variant::NarrowLiterals => {
            premises.push("literals keep their own type, as in plain gcc -m32".into())
        }
        Variant::WideStores => {
            premises.push("casts and assignments keep 80 bits, as gcc -m32 -O2 may".into())
        }
        Variant::FusedAsClang => premises
            .push("the compiler fuses a multiplication and an addition as clang does".into()),
        Variant::Unfused => {
            premises.push("the compiler does not fuse a multiplication and an addition".into())
        }
        Variant::Modelled | Variant::Wrapping => {}
    }
    premises.join(" and ")
}

/// Why the line is undecided, to follow "UNKNOWN:".
pub fn doubt_words(doubt: &Doubt, check: &Check) -> String {
    let (shown, variable) = (&check.reading, &check.variable);
    match doubt {
        Doubt::Refuted(other) => format!(
            "if {}, then {}",
            premise(&other.reading, shown),
            failure_words(&other.reading, &other.first)
        ),
        Doubt::Unsearched(other, k) => {
            let reading = if **other == *shown {
                String::new()
            } else {
                format!("if {}, ", premise(other, shown))
            };
            format!(
                "{reading}it is right up to {variable} = {}, and the rest could not be searched in time",
                other.stride.end(k)
            )
        }
        Doubt::Library => "the result depends on how the library rounds a power or a root, and phloor cannot try every way".into(),
        Doubt::Tie(tie) => format!(
            "{}, but {} it can round a half the wrong way: {}",
            proved_words(check),
            grid(&tie.reading.stride),
            failure_words(&tie.reading, &tie.first)
        ),
        Doubt::AtItsLimit(first) => format!(
            "{}, but every smaller {variable} is right, and phloor has no better line to suggest",
            failure_words(shown, first)
        ),
        Doubt::EarlyDivision(division) => early_division_words(division),
        Doubt::Part => format!("{}, but the rest of the line was not checked", proved_words(check)),
        Doubt::Unstated => format!(
            "{}, but nothing says which values {variable} takes",
            proved_words(check)
        ),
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
            "Say which values occur: --step {} gives WRONG, and a larger step may give RIGHT.",
            tie.reading.stride.value(&1.into())
        ),
        Doubt::Unstated => stating(shown),
    }
}

/// How to state the inputs.
fn stating(shown: &Reading) -> String {
    let variable = shown.formula.variable();
    if variable.is_difference {
        return format!(
            "Pass --step 1 if both names in {} are whole.",
            variable.spelled
        );
    }
    format!(
        "Pass --step 1 if {} is whole, or else its step, such as --step 0.01.",
        variable.name
    )
}

/// What the user can do to rule another reading out.
pub fn settling(other: &Reading, shown: &Reading) -> String {
    let line = &shown.formula;
    let name = &line.variable().name;
    match other.formula.request().variant {
        Variant::LibraryOff(_) => format!("Write {}, and check the line again.", literals(line).join(" and ")),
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

/// For each constant of the library, a literal of the same value.
fn literals(line: &Formula) -> Vec<String> {
    let program = line.program();
    let literal = |value: &rug::Float| match value.prec() {
        bits if bits <= Format::F32.precision => format!("{:e}", value.to_f32()),
        bits if bits > Format::F64.precision => value.to_string(),
        _ if (0.001..1e6).contains(&value.to_f64().abs()) => value.to_f64().to_string(),
        _ => format!("{:e}", value.to_f64()),
    };
    let constants = program.library_constants.iter();
    constants
        .map(|constant| {
            format!(
                "{} in place of `{}`",
                literal(&constant.value),
                &program.text[constant.span.clone()]
            )
        })
        .collect()
}
