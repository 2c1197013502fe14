//! Puts the inputs, the failures and the verdict of a check into words.

use super::doubts::{doubt_words, early_division_words, premise};
use crate::check::{
    reading::Reading,
    ruling::{Doubt, Refutation, Ruling},
    settings::Stride,
};
use crate::text::digits::length;
use crate::{Check, Failure, Integer, Range};

/// As in "with two decimals" or "in steps of 1/25".
pub fn grid(stride: &Stride) -> String {
    let decimals = length(stride.size.denom()) - 1;
    if *stride != Stride::of_decimals(decimals as u32) {
        return format!("in steps of {}", stride.value(Integer::ONE));
    }
    match ["no", "one", "two", "three", "four", "five", "six"].get(decimals) {
        Some(&"one") => "with one decimal".into(),
        Some(number) => format!("with {number} decimals"),
        None => format!("with {decimals} decimals"),
    }
}

/// As in "whole n" or "price with two decimals".
fn kind_of_input(name: &str, stride: &Stride) -> String {
    if stride.size == 1 {
        format!("whole {name}")
    } else {
        format!("{name} {}", grid(stride))
    }
}

/// As in "every whole n from 0 to 1e18".
pub fn inputs(name: &str, stride: &Stride, range: &Range) -> String {
    let (from, to) = (stride.end(range.from()), stride.end(range.to()));
    format!("every {} from {from} to {to}", kind_of_input(name, stride))
}

/// As in "it gives 28, not 29".
pub fn gives(computed: &Option<Integer>, exact: &Integer) -> String {
    match computed {
        Some(computed) => format!("it gives {computed}, not {exact}"),
        None => format!("it has no defined value, not {exact}"),
    }
}

/// As in " in `int(n*0.29)`", if only a part of the line was checked.
pub fn in_part(part: Option<&str>) -> String {
    part.map_or(String::new(), |part| format!(" in `{part}`"))
}

/// What was proved, as in "no failure for whole n, or with two decimals, up to 1e9".
pub fn proved_words(check: &Check) -> String {
    let extent = |Reading { stride, range, .. }: &Reading| match stride.end(range.to()) {
        end if *range.from() == 0 => format!("up to {end}"),
        end => format!("from {} to {end}", stride.end(range.from())),
    };
    let shown = &check.reading;
    let (kind, own) = (kind_of_input(&check.variable, &shown.stride), extent(shown));
    let finest = check.proved.iter().min_by_key(|other| &other.stride.size);
    let finer = finest.filter(|finest| finest.stride.size < shown.stride.size);
    match finer.map(|finer| (grid(&finer.stride), extent(finer))) {
        None => format!("no failure for {kind} {own}"),
        Some((grid, extent)) if extent == own => format!("no failure for {kind}, or {grid}, {own}"),
        Some((grid, extent)) => format!("no failure for {kind} {own}, or {grid}, {extent}"),
    }
}

/// As in "at price = 0.29 it gives 28, not 29".
pub fn failure_words(reading: &Reading, failure: &Failure) -> String {
    let name = &reading.formula.variable().name;
    let value = reading.stride.value(&failure.k);
    format!(
        "at {name} = {value} {}",
        gives(&failure.computed, &failure.exact)
    )
}

/// The verdict, with what was tried.
pub fn verdict(check: &Check) -> String {
    let Reading { stride, range, .. } = &check.reading;
    let name = &check.variable;
    let part = in_part(check.parts.first().map(|(part, _)| &part[..]));
    match &check.ruling {
        Ruling::Right(_) => format!("RIGHT{part}: proved for {}", inputs(name, stride, range)),
        Ruling::Wrong(first) => {
            let (kind, start) = (kind_of_input(name, stride), stride.end(range.from()));
            let earlier = match first.k > *range.from() {
                true => format!(", and that is the first failure of any {kind} from {start} up"),
                false => format!(", and that is the first {kind} of the range"),
            };
            let failure = failure_words(&check.reading, first);
            format!("WRONG{part}: {failure}{earlier}")
        }
        Ruling::Unknown(Doubt::Part) => format!("UNKNOWN: {}", doubt_words(&Doubt::Part, check)),
        Ruling::Unknown(doubt) => format!("UNKNOWN{part}: {}", doubt_words(doubt, check)),
    }
}

/// What else was found on the way to the verdict, if that puts it in another light.
pub fn beside_verdict(check: &Check) -> Option<String> {
    let shown = &check.reading;
    if let Some(Refutation { reading, first }) = check.sooner.as_deref() {
        let (premise, failure) = (premise(reading, shown), failure_words(reading, first));
        return Some(format!("If {premise}, it fails sooner: {failure}."));
    }
    let Some(doubt) = check.ruling.doubt() else {
        let division = early_division_words(&shown.formula.early_division()?);
        return Some(format!("Note that {division}."));
    };
    match doubt {
        Doubt::Unsearched(unsearched, _) if **unsearched == *shown => None,
        Doubt::Unsearched(..) | Doubt::Refuted(_) | Doubt::Library => Some(format!(
            "Under the likeliest assumptions, the line is right for {}.",
            inputs(&check.variable, &shown.stride, &shown.range)
        )),
        _ => None,
    }
}
