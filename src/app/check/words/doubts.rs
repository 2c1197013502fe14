//! What a line leaves open and what settles it, in words.

use super::verdict::{failure_words, grid};
use crate::app::render::shell::Suggestion;
use crate::check::{reading::Reading, ruling::Doubt};
use crate::formula::{Formula, Variant, types::Type};
use crate::model::format::Format;
use std::cmp::Ordering;

fn flag(name: &str, value: impl ToString) -> Suggestion {
    Suggestion::default().flag(name, value)
}

pub fn type_name(formula: &Formula) -> String {
    (formula.rules().types.name)(formula.variable().ty)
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
        Variant::FusedAsClang => premises.push("it is fused as clang does".into()),
        Variant::Unfused => premises.push("it is not fused".into()),
        Variant::Modelled | Variant::Wrapping => {}
    }
    premises.join(" and ")
}

pub fn doubt_words(doubt: &Doubt, shown: &Reading) -> String {
    let variable = &shown.formula.variable().name;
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
        Doubt::Library => "it rests on last bits of the library that cannot all be tried".into(),
        Doubt::Fractions => {
            "nothing says that its inputs are whole, and with fractions it cannot be decided".into()
        }
        Doubt::LostFraction => format!(
            "{variable} is cut and then multiplied, so any fraction of it is lost before the product"
        ),
        Doubt::EarlyDivision => {
            "an integer division drops its fraction before the product or the rounding that follows it".into()
        }
        Doubt::OtherCut => "the line has another cut, which was not checked".into(),
    }
}

/// What settles a doubt.
pub fn way_out(doubt: &Doubt, shown: &Reading) -> String {
    const WHOLE: &str = "give --step 1 if the input is whole";
    match doubt {
        Doubt::Refuted(other) => settling(&other.reading, shown),
        Doubt::Unsearched(other, _) if other.stride == shown.stride => "try a smaller --to".into(),
        Doubt::Unsearched(..) => format!("{WHOLE}, or try a smaller --to"),
        Doubt::Library => {
            "write a root as sqrt(x) in double, a square as x*x and a constant as a literal".into()
        }
        Doubt::Fractions => format!("{WHOLE}, or check each cut alone"),
        Doubt::LostFraction => {
            "multiply first and cut the product, or give the value a whole type with --type".into()
        }
        Doubt::EarlyDivision => {
            "divide without cutting; if the floor is meant, write its value or leave the rounding out".into()
        }
        Doubt::OtherCut => "check each cut alone, with --set for its other names".into(),
    }
}

/// What rules another reading out.
pub fn settling(other: &Reading, shown: &Reading) -> String {
    let line = &shown.formula;
    let name = &line.variable().name;
    match other.formula.request().variant {
        Variant::LibraryOff(_) => format!("write {}, and check again", literals(line).join(" and ")),
        Variant::NarrowLiterals | Variant::WideStores => {
            "compile with -msse2 -mfpmath=sse, and check with --platform mingw64, which has those rules".into()
        }
        Variant::Unfused | Variant::FusedAsClang => {
            "compile with -ffp-contract=off and check with --fuse off, or write fma(...) where it is meant".into()
        }
        _ if other.stride != shown.stride => format!("give --step 1 if {name} is whole, or else its step, such as --step 0.01"),
        _ if other.formula.language() != line.language() => format!("name the language, as in {}", flag("--lang", line.language())),
        _ if line.variable().is_difference => "declare the two names, or give each a --type".into(),
        _ => format!("give its type, as in {}", flag("--type", format!("{name}={}", type_name(line)))),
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
