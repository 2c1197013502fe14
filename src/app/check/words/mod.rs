//! Puts the results of `check` into words.

mod doubts;
pub mod file;
pub mod json;
mod notes;
pub mod trial;
mod verdict;

use crate::app::render::provenance::reading;
use crate::check::reading::Inputs;
use crate::text::{
    digits::grouped,
    table::{Table, cells},
    units::counted,
};
use crate::{Basis, Check, Integer, Replacement, Verdict};
use notes::{assumptions, details, ways_out};
use verdict::{beside_verdict, grid, inputs, verdict, verdict_name};

/// Lines of text, each after its label.
type Labelled = Vec<(&'static str, String)>;

/// The lines in two columns. A label that repeats is shown once.
fn labelled(lines: Labelled) -> String {
    let mut text = String::new();
    let mut last = "";
    for (label, line) in lines {
        text += &format!("{:<9}{line}\n", if label == last { "" } else { label });
        last = label;
    }
    text
}

fn read_as(check: &Check) -> String {
    let line = &check.reading.formula;
    let variable = if line.variable().is_difference {
        "the difference of two names"
    } else {
        &line.source().variable
    };
    format!(
        "{}, where {} is {variable}",
        reading(line.source()),
        check.variable
    )
}

fn meant(check: &Check) -> String {
    let name = &check.variable;
    let truth = match check.reading.target_of_value() {
        Some(target) if name == "k" => target.to_string(),
        Some(target) => format!("{target}, with k = {name}"),
        None => format!("{}, where k counts steps", check.target),
    };
    let set = if check.set.is_empty() {
        String::new()
    } else {
        format!(", where {}", values(check))
    };
    format!(
        "{truth}, for {}{set}",
        inputs(name, &check.reading.stride, &check.range)
    )
}

fn values(check: &Check) -> String {
    let values: Vec<String> = check
        .set
        .iter()
        .map(|(name, value)| format!("{name}={value}"))
        .collect();
    values.join(" ")
}

/// The guesses and limits that a replacement rests on, to follow "if".
pub fn fix_condition(check: &Check, replacement: &Replacement) -> Option<String> {
    let line = &check.reading.formula;
    let variable = line.variable();
    let name = if variable.is_difference {
        &variable.spelled
    } else {
        &variable.name
    };
    let stride = &replacement.stride;
    let kind = match check.reading.inputs {
        Inputs::Whole => "whole".into(),
        _ => format!("a number {}", grid(stride)),
    };
    let is_partial = replacement.exact_to < *check.range.to();
    let limits = [
        (check.basis == Basis::Guessed).then_some(kind),
        replacement.lacks_negatives.then(|| "not negative".into()),
        is_partial.then(|| format!("at most {}", stride.end(replacement.proved.to()))),
    ];
    let limits = Vec::from_iter(limits.into_iter().flatten()).join(" and ");
    let mut all = Vec::from_iter((!limits.is_empty()).then(|| format!("{name} is {limits}")));
    all.extend(
        check
            .guesses
            .iter()
            .map(|it| format!("{} stands for {}", it.written, it.constant)),
    );
    (!all.is_empty()).then(|| all.join(", and "))
}

/// What to write instead, after the guesses that it rests on.
fn replacement(check: &Check) -> Vec<String> {
    let name = &check.variable;
    let Some(replacement) = &check.replacement else {
        let why = if check.reading.has_known_grid() {
            "No fix is suggested, because none that phloor tried could be proved. Compute in integers or exact fractions.".into()
        } else {
            format!(
                "No fix is suggested, because `round` would change the result for other values of {name}. If {name} is always a multiple of a step, pass that with --step."
            )
        };
        return Vec::from_iter((check.verdict == Verdict::Wrong).then_some(why));
    };
    let start = match (fix_condition(check, replacement), check.verdict) {
        (Some(condition), _) => format!("If {condition}, use"),
        (None, Verdict::Wrong) => "Use".into(),
        (None, _) => "You could also use".into(),
    };
    let proved = inputs(name, &replacement.stride, &replacement.proved);
    let mut proof = format!("That is proved exact for {proved}.");
    if check.reading.inputs != Inputs::Whole {
        proof += &format!(" Any other {name} is first rounded to the nearest such value.");
    }
    if replacement.is_wider {
        proof += " Its type is wider than the line's, which cannot hold those results.";
    }
    vec![format!("{start} `{}`", replacement.text), proof]
}

pub fn text(check: &Check, is_verbose: bool) -> String {
    let mut lines = Labelled::new();
    if is_verbose {
        lines.extend([
            ("Line", check.reading.formula.source().text.clone()),
            ("Read as", read_as(check)),
        ]);
    }
    lines.extend([("Meant", meant(check)), ("Verdict", verdict(check))]);
    lines.extend(beside_verdict(check).map(|text| ("", text)));
    lines.extend(ways_out(check).map(|text| ("Next", text)));
    if let Some(explanation) = &check.explanation {
        let further = if check.counted_to < *check.range.to() {
            " Counting further would be slow."
        } else {
            ""
        };
        let failures = counted(grouped(&check.count.failures()), "value");
        let end = check.reading.stride.end(&check.counted_to);
        lines.push(("Why", explanation.cause()));
        lines.push((
            "Count",
            format!(
                "The line is wrong for {failures} up to {} = {end}.{further}",
                check.variable
            ),
        ));
    }
    if is_verbose || check.verdict == Verdict::Wrong {
        lines.extend(replacement(check).into_iter().map(|text| ("Fix", text)));
    }
    lines.extend(assumptions(check).into_iter().map(|text| ("Assumed", text)));
    if is_verbose {
        lines.extend(details(check).into_iter().map(|note| ("Note", note)));
    }
    labelled(lines)
}

/// A row for each set of values, and then what all of them assume.
pub fn sweep(checks: &[Check]) -> String {
    let row = |check: &Check| {
        let stride = &check.reading.stride;
        let first = check.first.as_ref();
        let replacement = check
            .replacement
            .as_ref()
            .filter(|found| first.is_some() && found.exact_to == *check.range.to());
        cells![
            values(check),
            verdict_name(check.verdict),
            stride.value(Integer::ONE),
            (check.counted_to >= *check.range.from()).then(|| stride.end(&check.counted_to)),
            check.count.failures(),
            first.map(|first| stride.value(&first.k)),
            first.map(|first| first
                .computed
                .as_ref()
                .map_or("no value".into(), ToString::to_string)),
            first.map(|first| first.exact.to_string()),
            replacement.map(|replacement| replacement.text.clone()),
        ]
    };
    let columns = [
        "with",
        "verdict",
        "step",
        "tried up to",
        "wrong",
        "first",
        "gives",
        "not",
        "use",
    ];
    let table = Table::new(columns, checks.iter().map(row));
    let with = |verdict: Verdict| checks.iter().filter(move |check| check.verdict == verdict);
    // A step such as 1/fps makes the variable whole in one row only.
    let usual = checks
        .iter()
        .find(|check| check.reading.inputs != Inputs::Whole)
        .unwrap_or(&checks[0]);
    let tally = format!(
        "{} right, {} wrong and {} undecided. Each row was tried at every step of {} from {} up to its end.",
        with(Verdict::Right).count(),
        with(Verdict::Wrong).count(),
        with(Verdict::Unknown).count(),
        usual.variable,
        usual.reading.stride.end(usual.range.from()),
    );
    let mut lines = vec![("Verdict", tally)];
    if let Some(undecided) = with(Verdict::Unknown).next() {
        lines.push((
            "",
            format!("With {}, it is {}.", values(undecided), verdict(undecided)),
        ));
        lines.extend(ways_out(undecided).map(|text| ("Next", text)));
    }
    let mut heading = vec![("Read as", read_as(usual))];
    if let Some(fixed) = with(Verdict::Wrong).find(|check| check.replacement.is_some())
        && (fixed.basis == Basis::Guessed || usual.reading.inputs != Inputs::Whole)
    {
        let name = &usual.variable;
        heading.push((
            "Fix",
            format!(
                "If {name} is always a multiple of a row's step, use the line in its last column."
            ),
        ));
    }
    let assumed = assumptions(with(Verdict::Wrong).next().unwrap_or(usual));
    lines.extend(assumed.into_iter().map(|text| ("Assumed", text)));
    format!("{}\n{table}\n{}", labelled(heading), labelled(lines))
}
