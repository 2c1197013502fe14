//! What was assumed about a line, and what else to know.

use super::{
    doubts::{doubt_words, premise, settling, way_out},
    verdict::{at, inputs},
};
use crate::app::render::shell::Suggestion;
use crate::check::{
    reading::{Inputs, Reading},
    ruling::Ruling,
};
use crate::formula::types::{Repr, Type};
use crate::model::format::Format;
use crate::text::digits::brief;
use crate::{Check, Formula, Verdict, Warning};

/// What the verdict takes for granted.
pub fn assumptions(check: &Check) -> Vec<String> {
    let line = &check.reading.formula;
    let mut all = Vec::new();
    if let Some((part, _)) = check.parts.first() {
        all.push(format!("only `{part}` was checked"));
    }
    for guess in &check.guesses {
        all.push(format!(
            "guessed that {} stands for {} (--slope or --exact overrides that)",
            guess.written, guess.constant
        ));
    }
    if line.source().dialect.language.is_none() {
        let rivals: Vec<&str> = line
            .rivals()
            .iter()
            .map(|rival| rival.language().title())
            .collect();
        let others = if rivals.is_empty() {
            String::new()
        } else {
            format!(", not {}", rivals.join(" or "))
        };
        all.push(format!(
            "read as {}{others} (--lang)",
            check.language.title()
        ));
    }
    if line.all_cuts().next().is_none() && !line.is_whole(line.program().value) {
        all.push("the line has no cut, so its value is taken as cast to an integer".into());
    }
    // A line that is right is so in the other readings too.
    if check.verdict == Verdict::Wrong {
        let variable = line.variable();
        if line.has_open_type() {
            all.push(format!(
                "{} is {} (--type)",
                variable.name,
                line.source().variable
            ));
        } else if !variable.is_declared && check.reading.inputs == Inputs::Whole {
            all.push(format!("{} is whole (--step)", variable.name));
        }
    }
    all
}

pub fn ways_out(check: &Check) -> Option<String> {
    match &check.ruling {
        Ruling::Unknown(doubt) => Some(way_out(doubt, &check.reading)),
        Ruling::Wrong {
            sooner: Some(other),
            ..
        } => Some(settling(&other.reading, &check.reading)),
        _ => None,
    }
}

/// That the line is for another truth than the one that was given. The other is named only if it is
/// the line's own meaning, which `check` takes by itself.
pub fn other_truth(check: &Check) -> Option<String> {
    let reading = &check.reading;
    let own = reading.formula.meaning(reading.range.from())?.target;
    let k = check.warnings.iter().find_map(|warning| match warning {
        Warning::OtherTarget { k, .. } if own != reading.target => Some(k),
        _ => None,
    })?;
    let own = own.scaled(&reading.stride.size.clone().recip())?;
    Some(format!(
        "{} it is far from the truth that was given; without --slope or --exact it is held to {own}",
        at(reading, k)
    ))
}

/// What only `--verbose` and JSON say.
pub fn details(check: &Check) -> Vec<String> {
    let shown = &check.reading;
    let mut notes = Vec::new();
    for (part, verdict) in check.parts.iter().skip(1) {
        let verdict = match verdict {
            Verdict::Right => "right on its range",
            Verdict::Wrong => "wrong too",
            Verdict::Unknown => "undecided",
        };
        notes.push(format!("`{part}` is {verdict}; check it alone for more"));
    }
    for other in check.proved.iter().filter(|other| *other != shown) {
        notes.push(format!(
            "if {}, it is proved for {}",
            premise(other, shown),
            inputs(&check.variable, &other.stride, &other.range)
        ));
    }
    if let Ruling::Unknown(first) = &check.ruling {
        let others = check.doubts.iter().filter(|doubt| *doubt != first);
        notes.extend(
            others.map(|doubt| format!("{}: {}", doubt_words(doubt, shown), way_out(doubt, shown))),
        );
    }
    notes.extend(
        shown
            .formula
            .conditions()
            .iter()
            .filter(|_| check.verdict != Verdict::Right)
            .map(ToString::to_string),
    );
    notes.extend(listing(check));
    notes
}

/// The command that lists the failures of a fractional variable.
fn listing(check: &Check) -> Option<String> {
    let first = check.first.as_ref()?;
    let dialect = check
        .reading
        .formula
        .source()
        .dialect
        .language(check.language);
    let text = in_steps(&check.reading)?;
    let computes_the_same = Formula::parse_as(&text, dialect)
        .ok()?
        .program()
        .result(&first.k)
        == first.computed;
    let command = Suggestion::phloor("scan")
        .flag("--formula", text)
        .dialect(dialect)
        .flag("--exact", &check.target)
        .flag("--from", check.range.from())
        .flag("--to", brief(&check.counted_to))
        .flag("--limit", 1000);
    computes_the_same.then(|| format!("to list the failures, in steps k: {command}"))
}

/// The line after a statement that makes its variable from k.
fn in_steps(reading: &Reading) -> Option<String> {
    let line = &reading.formula;
    let variable = line.variable();
    // A quotient of doubles is rounded once if both are exact, also to a float if the divisor is short.
    let divisor_bits = match variable.ty.evaluated(line.source().dialect.platform) {
        Repr::Real(Format::F64) => 53,
        Repr::Real(Format::F32) if line.request().types.is_empty() => 28,
        _ => return None,
    };
    let (top, bottom) = reading.stride.size.clone().into_numer_denom();
    let is_exact = (reading.range.magnitude() * &top).significant_bits() <= 53
        && bottom.significant_bits() <= divisor_bits;
    if reading.inputs == Inputs::Whole
        || variable.is_difference
        || variable.name == "k"
        || !is_exact
    {
        return None;
    }
    let k = line.rules().cast("k", Type::DOUBLE);
    let factor = if top == 1 {
        String::new()
    } else {
        format!("*{top}.0")
    };
    Some(format!(
        "{}={k}{factor}/{bottom}.0; {}",
        variable.name,
        line.source().text
    ))
}
