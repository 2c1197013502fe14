//! Says what phloor assumed about a line, and the details that `--verbose` adds.

use super::{
    doubts::{premise, settling, way_out},
    verdict::inputs,
};
use crate::app::render::shell::Suggestion;
use crate::check::reading::{Inputs, Reading};
use crate::formula::types::{Repr, Type};
use crate::model::format::Format;
use crate::text::digits::brief;
use crate::{Basis, Check, Condition, Formula, Guess, Rounding, UnknownReason, Verdict};
use itertools::Itertools;

pub fn part_note(part: &str) -> String {
    format!("Of the line, only `{part}` was checked.")
}

/// The language that was chosen for a line, unless the user named it.
pub fn language_note(line: &Formula) -> Option<String> {
    let mut rivals = line.rivals().iter().map(|rival| rival.language().title());
    let mut language = line.language().title().to_owned();
    if !line.rivals().is_empty() {
        language += &format!(", not {}", rivals.join(" or "));
    }
    let note = format!("The line was read as {language}. Pass --lang to choose.");
    line.source().dialect.language.is_none().then_some(note)
}

/// Says that a rounding before a product was taken as meant, unless the verdict already doubts a division.
pub fn early_cut_note(line: &Formula) -> Option<String> {
    if line.early_division().is_some() {
        return None;
    }
    let floating = line.with_floating_variable().ok();
    let cut = line.cut_before_product();
    let cut = cut.or_else(|| floating.as_ref()?.cut_before_product())?;
    Some(format!(
        "`{cut}` drops any fraction before it is multiplied. phloor assumed that you want that; if you do not, multiply first."
    ))
}

/// Says that `(int)(x + 0.5)` was not taken for a rounding to nearest, if the range has an x where they differ.
fn added_half_note(check: &Check) -> Option<String> {
    let target = &check.target;
    let adds_half = target.offset().as_rational().is_some_and(|it| *it == 0.5);
    let has_negatives = target.slope().floor(check.range.from()) < 0;
    let note = "phloor took the line as it is written, but adding a half and then rounding toward zero does not give the nearest integer to a negative number: -2 becomes -1. If the nearest is meant, use the language's own function for it.";
    (target.rounding() == Rounding::Trunc && adds_half && has_negatives).then(|| note.into())
}

/// What the verdict takes for granted, each as a sentence.
pub fn assumptions(check: &Check) -> Vec<String> {
    let line = &check.reading.formula;
    let (name, spelled) = (&line.variable().name, &line.variable().spelled);
    let mut all = Vec::from_iter(check.parts.first().map(|(part, _)| part_note(part)));
    for Guess { written, constant } in &check.guesses {
        all.push(format!(
            "phloor guessed that {written} stands for {constant}. Pass --slope or --exact if it does not."
        ));
    }
    all.extend(language_note(line));
    if line.variable().is_difference && spelled != name {
        all.push(format!(
            "{name} stands for {spelled}, with both names whole."
        ));
    }
    if !line.rounds() && !line.has_whole_value() {
        all.push("The line does not round, so its value was taken as cast to an integer.".into());
    }
    all.extend(added_half_note(check));
    if check.verdict == Verdict::Unknown {
        all.extend(early_cut_note(line));
    }
    // A line that is right is so in the other readings too.
    let divides_too_soon = check.unknown_reason == Some(UnknownReason::IntegerDivision);
    if check.verdict != Verdict::Wrong && !divides_too_soon {
        return all;
    }
    if line.has_open_type() {
        let kind = &line.source().variable;
        all.push(format!(
            "phloor took {name} to be {kind}. Pass --type if it is not."
        ));
    } else if check.basis == Basis::Guessed && check.reading.inputs == Inputs::Whole {
        all.push(format!(
            "phloor guessed that {name} is whole. Pass --step to say which values it takes."
        ));
    }
    for premise in line.conditions().iter().map(Condition::premise) {
        all.push(format!("The failure is as shown if {premise}."));
    }
    all
}

/// What the user can do to settle what the verdict leaves open.
pub fn ways_out(check: &Check) -> Option<String> {
    match &check.sooner {
        Some(other) => Some(settling(&other.reading, &check.reading)),
        None => Some(way_out(check.ruling.doubt()?, &check.reading)),
    }
}

/// What only `--verbose` and JSON say.
pub fn details(check: &Check) -> Vec<String> {
    let shown = &check.reading;
    let mut notes = Vec::new();
    for (part, verdict) in check.parts.iter().skip(1) {
        let verdict = match verdict {
            Verdict::Wrong => "is wrong too",
            _ => "was not found wrong",
        };
        notes.push(format!("`{part}` {verdict}. Check it alone to learn more."));
    }
    for other in check.proved.iter().filter(|other| *other != shown) {
        let premise = premise(other, shown);
        let inputs = inputs(&check.variable, &other.stride, &other.range);
        notes.push(format!(
            "If {premise}, the line is proved right for {inputs}."
        ));
    }
    if check.verdict == Verdict::Unknown {
        let conditions = shown.formula.conditions().iter();
        notes.extend(conditions.map(|condition| format!("In general, {condition}.")));
    }
    notes.extend(listing(check));
    notes
}

/// The command that lists the failures of a fractional variable.
fn listing(check: &Check) -> Option<String> {
    let (first, line) = (check.first.as_ref()?, &check.reading.formula);
    let dialect = line.source().dialect.language(check.language);
    let text = in_steps(&check.reading)?;
    let listed = Formula::parse_as(&text, dialect).ok()?;
    let command = Suggestion::phloor("scan")
        .flag("--formula", text)
        .dialect(dialect)
        .flag("--exact", &check.target)
        .flag("--from", check.range.from())
        .flag("--to", brief(&check.counted_to))
        .flag("--limit", 1000);
    let (name, step) = (&check.variable, check.reading.stride.value(&1.into()));
    (listed.program().result(&first.k) == first.computed).then(|| {
        format!("This command lists the failures, where {name} is k times {step}: {command}")
    })
}

/// The line after a statement that makes its variable from k.
fn in_steps(reading: &Reading) -> Option<String> {
    let (line, variable) = (&reading.formula, reading.formula.variable());
    // A quotient of doubles is rounded once if both are exact, also to a float if the divisor is short.
    let divisor_bits = match variable.ty.evaluated(line.source().dialect.platform) {
        _ if reading.inputs == Inputs::Whole || variable.name == "k" => return None,
        Repr::Real(Format::F64) => 53,
        Repr::Real(Format::F32) if line.request().types.is_empty() => 28,
        _ => return None,
    };
    let (top, bottom) = reading.stride.size.clone().into_numer_denom();
    let is_exact = (reading.range.magnitude() * &top).significant_bits() <= 53
        && bottom.significant_bits() <= divisor_bits;
    let mut k = line.rules().cast("k", Type::DOUBLE);
    if top != 1 {
        k += &format!("*{top}.0");
    }
    is_exact.then(|| format!("{}={k}/{bottom}.0; {}", variable.name, line.source().text))
}
