//! Puts the inputs, the failures and the verdict of a check into words.

use super::doubts::{doubt_words, premise};
use crate::check::{
    reading::Reading,
    ruling::{Doubt, Ruling},
    settings::Stride,
};
use crate::exact::pow10;
use crate::text::{digits::length, units::counted};
use crate::{Check, Failure, Integer, Range, Verdict};

fn decimals_words(decimals: u32) -> String {
    match ["no", "one", "two", "three", "four", "five", "six"].get(decimals as usize) {
        Some(&"one") => "one decimal".into(),
        Some(number) => format!("{number} decimals"),
        None => counted(decimals, "decimal"),
    }
}

/// As in "with two decimals" or "in steps of 1/25".
pub fn grid(stride: &Stride) -> String {
    let decimals = length(stride.size.denom()) as u32 - 1;
    if stride.size.clone() * pow10(decimals) == 1 && !stride.is_fraction {
        format!("with {}", decimals_words(decimals))
    } else {
        format!("in steps of {}", stride.value(Integer::ONE))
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
    format!(
        "every {} from {} to {}",
        kind_of_input(name, stride),
        stride.end(range.from()),
        stride.end(range.to())
    )
}

/// As in "at price = 0.29".
pub fn at(reading: &Reading, k: &Integer) -> String {
    format!(
        "at {} = {}",
        reading.formula.variable().name,
        reading.stride.value(k)
    )
}

/// As in "gives 28".
pub fn gives(computed: &Option<Integer>) -> String {
    computed
        .as_ref()
        .map_or("has no defined value".into(), |computed| {
            format!("gives {computed}")
        })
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
    let kind = kind_of_input(&check.variable, &shown.stride);
    let finest = check.proved.iter().min_by_key(|other| &other.stride.size);
    let Some(finer) = finest.filter(|finest| finest.stride.size < shown.stride.size) else {
        return format!("no failure for {kind} {}", extent(shown));
    };
    let own = Some(extent(shown)).filter(|own| *own != extent(finer));
    let own = own.map_or(String::new(), |own| format!(" {own}"));
    format!(
        "no failure for {kind}{own}, or {}, {}",
        grid(&finer.stride),
        extent(finer)
    )
}

pub fn failure_words(reading: &Reading, failure: &Failure) -> String {
    format!(
        "{} it {}, not {}",
        at(reading, &failure.k),
        gives(&failure.computed),
        failure.exact
    )
}

pub fn verdict(check: &Check) -> String {
    let Reading { stride, range, .. } = &check.reading;
    let name = &check.variable;
    let part = in_part(check.parts.first().map(|(part, _)| &part[..]));
    match &check.ruling {
        Ruling::Right(_) => format!("RIGHT{part}: proved for {}", inputs(name, stride, range)),
        Ruling::Wrong { first, .. } => {
            let kind = kind_of_input(name, stride);
            let earlier = if first.k > *range.from() {
                format!(
                    "; every smaller {kind} from {} on is right",
                    stride.end(range.from())
                )
            } else {
                format!(", and that is the first {kind}")
            };
            format!(
                "WRONG{part}: {}{earlier}",
                failure_words(&check.reading, first)
            )
        }
        Ruling::Unknown(doubt) => format!("UNKNOWN{part}: {}", doubt_words(doubt, check)),
    }
}

/// What else was found on the way to the verdict, if that puts it in another light.
pub fn beside_verdict(check: &Check) -> Option<String> {
    let shown = &check.reading;
    match &check.ruling {
        Ruling::Wrong {
            sooner: Some(other),
            ..
        } => Some(format!(
            "If {}, it fails sooner: {}.",
            premise(&other.reading, shown),
            failure_words(&other.reading, &other.first)
        )),
        Ruling::Unknown(Doubt::Unsearched(unsearched, _)) if **unsearched == *shown => None,
        Ruling::Unknown(Doubt::Unsearched(..) | Doubt::Refuted(_) | Doubt::Library) => {
            Some(format!(
                "Under the likeliest assumptions, the line is right for {}.",
                inputs(&check.variable, &shown.stride, &shown.range)
            ))
        }
        _ => None,
    }
}

pub fn verdict_name(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Right => "right",
        Verdict::Wrong => "WRONG",
        Verdict::Unknown => "unknown",
    }
}
