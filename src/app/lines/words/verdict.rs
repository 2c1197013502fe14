//! Inputs, failures and verdicts of a check, in words.

use crate::check::{
    Check, Verdict,
    decision::{Decision, Dissent},
    settings::Stride,
};
use crate::exact::pow10;
use crate::formula::Variant;
use crate::search::failure::Failure;
use crate::text::{digits::length, units::counted};
use rug::Integer;
use std::cmp::Ordering;

pub fn decimals_words(decimals: u32) -> String {
    match ["no", "one", "two", "three", "four", "five", "six"].get(decimals as usize) {
        Some(&"one") => "one decimal".into(),
        Some(number) => format!("{number} decimals"),
        None => counted(decimals, "decimal"),
    }
}

/// As in "at price = 0.29".
pub fn at(check: &Check, step: &Stride, k: &Integer) -> String {
    format!("at {} = {}", check.variable, step.value(k))
}

pub fn failure_words(check: &Check, step: &Stride, failure: &Failure) -> String {
    let gives = failure
        .computed
        .as_ref()
        .map_or("has no value".into(), |computed| {
            format!("gives {computed}")
        });
    format!(
        "{} it {gives}, not {}",
        at(check, step, &failure.k),
        failure.exact
    )
}

/// As in "whole n", "price with two decimals" or "t in steps of 1/25".
pub fn kind_of_input(check: &Check, step: &Stride) -> String {
    let name = &check.variable;
    let decimals = length(step.size.denom()) as u32 - 1;
    if step.size == 1 {
        format!("whole {name}")
    } else if step.size.clone() * pow10(decimals) == 1 && !step.is_fraction {
        format!("{name} with {}", decimals_words(decimals))
    } else {
        format!("{name} in steps of {}", step.value(Integer::ONE))
    }
}

/// As in "every whole n from 0 to 1e18". `to` counts these steps.
pub fn inputs(check: &Check, step: &Stride, to: &Integer) -> String {
    let from = check.details.step.end(check.range.from());
    format!(
        "every {} from {from} to {}",
        kind_of_input(check, step),
        step.end(to)
    )
}

/// As in ", taking n as an int", unless the line declares it.
fn assumed_type(check: &Check) -> String {
    if check.details.is_type_assumed {
        format!(
            ", taking {} as {}",
            check.variable, check.details.source.variable
        )
    } else {
        String::new()
    }
}

fn decision_words(check: &Check, decision: &Decision) -> String {
    let step = &check.details.step;
    let right = inputs(check, step, &decision.right_to);
    match (&decision.first, decision.verdict) {
        (Some(first), _) if first.k > *check.range.from() => {
            let kind = kind_of_input(check, step);
            let from = step.end(check.range.from());
            format!(
                "{}; every smaller {kind} from {from} on is right",
                failure_words(check, step, first)
            )
        }
        (Some(first), _) => format!(
            "{}, and that is the first {}",
            failure_words(check, step, first),
            kind_of_input(check, step)
        ),
        (None, Verdict::Right) => format!("proved for {right}"),
        (None, _) => format!("right for {right}, and the rest could not be searched in time"),
    }
}

/// What is known of the fewer decimals that were tried before those that are shown.
pub fn other_decimals(check: &Check) -> Option<String> {
    let grids = &check.details.grids;
    let is_shown = |decimals: u32| Stride::of_decimals(decimals) == check.details.step;
    let earlier = grids.iter().take_while(|(decimals, decision)| {
        !is_shown(*decimals) && decision.verdict == Verdict::Right
    });
    let (decimals, decision) = earlier.last()?;
    let end = Stride::of_decimals(*decimals).end(&decision.right_to);
    let which = match decimals {
        0 => "for whole numbers".into(),
        _ => format!("with {} or fewer", decimals_words(*decimals)),
    };
    Some(format!("right {which}, proved up to {end}"))
}

pub fn verdict(check: &Check) -> String {
    let details = &check.details;
    let part = details
        .part
        .as_ref()
        .map_or(String::new(), |part| format!(" in `{part}`"));
    let assumed = assumed_type(check);
    let modelled = decision_words(check, &details.modelled);
    let provided = if details.source.conditions.is_empty() {
        ""
    } else {
        ", on the condition below"
    };
    match (check.verdict, &details.dissent) {
        (Verdict::Unknown, Some(dissent)) => {
            let kind = inputs(check, &details.step, check.range.to());
            let on = if matches!(dissent.variant, Variant::LibraryOff(_)) {
                "library"
            } else {
                "compiler"
            };
            format!("UNKNOWN{part}: it depends on the {on}; tried on {kind}{assumed}")
        }
        (Verdict::Wrong, _) => format!("WRONG{part}: {modelled}{assumed}{provided}"),
        (Verdict::Right, _) => {
            format!("RIGHT{part}: {modelled}{assumed}{provided}")
        }
        (Verdict::Unknown, _) => format!("UNKNOWN{part}: {modelled}{assumed}; try a smaller --to"),
    }
}

/// The two ways to treat the line, each with what comes of it.
pub fn both_sides(check: &Check, dissent: &Dissent) -> [String; 2] {
    let (modelled, other) = match &dissent.variant {
        Variant::LibraryOff(sides) => {
            let constants = check.details.library_constants.iter().zip(sides);
            let off: Vec<String> = constants
                .filter(|(_, side)| side.is_ne())
                .map(|((text, _), side)| {
                    format!(
                        "`{text}` is one ulp too {}",
                        if *side == Ordering::Less {
                            "low"
                        } else {
                            "high"
                        }
                    )
                })
                .collect();
            ("the library rounds correctly", off.join(" and "))
        }
        Variant::NarrowLiterals => (
            "literals have 80 bits, as in gcc -std=c11",
            "literals keep their own type, as in plain gcc -m32".into(),
        ),
        Variant::WideStores => (
            "casts and assignments round, as in gcc -std=c11",
            "they keep 80 bits, as gcc -m32 -O2 may".into(),
        ),
        Variant::FusedAsClang => (
            "the line is fused as gcc does",
            "it is fused as clang does".into(),
        ),
        _ => ("the line is fused as gcc does", "it is not fused".into()),
    };
    [
        format!(
            "if {modelled}: {}",
            decision_words(check, &check.details.modelled)
        ),
        format!("if {other}: {}", decision_words(check, &dissent.decision)),
    ]
}

/// What makes the line the same everywhere.
pub fn way_out(check: &Check, dissent: &Dissent) -> String {
    match dissent.variant {
        Variant::LibraryOff(_) => {
            let constants = check.details.library_constants.iter();
            let edits: Vec<String> = constants.map(|(text, literal)| format!("{literal} in place of `{text}`")).collect();
            format!("write {}, and check again", edits.join(" and "))
        }
        Variant::NarrowLiterals | Variant::WideStores => "compile with -msse2 -mfpmath=sse, and check with --platform mingw64, which has those rules".into(),
        _ => "compile with -ffp-contract=off and check with --fuse off, or write fma(...) where it is meant".into(),
    }
}
