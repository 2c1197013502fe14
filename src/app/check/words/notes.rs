//! Says what phloor assumed about a line, and the details that `--verbose` adds.

use super::{
    doubts::{premise, settling, way_out},
    verdict::inputs,
};
use crate::app::render::shell::Suggestion;
use crate::check::{
    reading::{Inputs, Reading},
    ruling::Ruling,
};
use crate::formula::types::{Repr, Type};
use crate::model::format::Format;
use crate::text::digits::brief;
use crate::{Basis, Check, Formula, Guess, Verdict};

pub fn part_note(part: &str) -> String {
    format!("Of the line, only `{part}` was checked.")
}

/// The language that was chosen for a line, unless the user named it.
pub fn language_note(line: &Formula) -> Option<String> {
    let rivals = Vec::from_iter(line.rivals().iter().map(|rival| rival.language().title()));
    let others = if rivals.is_empty() {
        String::new()
    } else {
        format!(", not {}", rivals.join(" or "))
    };
    let language = line.language().title();
    let note = format!("The line was read as {language}{others}. Pass --lang to choose.");
    line.source().dialect.language.is_none().then_some(note)
}

/// What the verdict takes for granted, each as a sentence.
pub fn assumptions(check: &Check) -> Vec<String> {
    let line = &check.reading.formula;
    let variable = line.variable();
    let name = &variable.name;
    let mut all = Vec::from_iter(check.parts.first().map(|(part, _)| part_note(part)));
    for Guess { written, constant } in &check.guesses {
        all.push(format!(
            "phloor guessed that {written} stands for {constant}. Pass --slope or --exact if it does not."
        ));
    }
    all.extend(language_note(line));
    if variable.is_difference && variable.spelled != *name {
        all.push(format!(
            "{name} stands for {}, with both names whole.",
            variable.spelled
        ));
    }
    if line.all_cuts().next().is_none() && !line.is_whole(line.program().value) {
        all.push("The line does not round, so its value was taken as cast to an integer.".into());
    }
    // A line that is right is so in the other readings too.
    if check.verdict == Verdict::Wrong {
        if line.has_open_type() {
            let ty = &line.source().variable;
            all.push(format!(
                "phloor took {name} to be {ty}. Pass --type if it is not."
            ));
        } else if check.basis == Basis::Guessed && check.reading.inputs == Inputs::Whole {
            all.push(format!(
                "phloor took {name} to be whole. Pass --step if it is not."
            ));
        }
        all.extend(
            line.conditions()
                .iter()
                .map(|it| format!("The failure is as shown if {}.", it.premise())),
        );
    }
    all
}

/// What the user can do to settle what the verdict leaves open.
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
        notes.push(format!(
            "If {}, the line is proved right for {}.",
            premise(other, shown),
            inputs(&check.variable, &other.stride, &other.range)
        ));
    }
    notes.extend(
        shown
            .formula
            .conditions()
            .iter()
            .filter(|_| check.verdict == Verdict::Unknown)
            .map(|condition| format!("In general, {condition}.")),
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
    computes_the_same
        .then(|| format!("This command lists the failures, with k counting steps: {command}"))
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
