//! What `check` prints.

pub mod file;
pub mod json;
mod notes;
mod verdict;

use crate::app::render::provenance::reading;
use crate::check::{Check, Verdict};
use crate::text::{
    digits::grouped,
    table::{Table, cells},
    units::counted,
};
use notes::notes;
use rug::Integer;
use verdict::{both_sides, inputs, other_decimals, verdict, way_out};

/// Lines of text, each after its label.
pub type Labelled = Vec<(&'static str, String)>;

pub fn labelled(lines: Labelled) -> String {
    lines
        .into_iter()
        .map(|(label, text)| format!("{label:<9}{text}\n"))
        .collect()
}

fn read_as(check: &Check) -> String {
    let source = &check.details.source;
    let name = &check.variable;
    let unnamed = if source.dialect.language.is_none() {
        "; --lang chooses another language"
    } else {
        ""
    };
    let variable = if check.details.is_difference {
        "the difference of the piles"
    } else {
        &source.variable
    };
    format!("{}, where {name} is {variable}{unnamed}", reading(source))
}

fn meant(check: &Check) -> String {
    let name = &check.variable;
    let truth = match &check.details.meant {
        Some(target) if name == "k" => target.to_string(),
        Some(target) => format!("{target}, with k = {name}"),
        None => format!("{}, where k counts steps", check.target),
    };
    format!(
        "{truth}, for {}",
        inputs(check, &check.details.step, check.range.to())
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

fn replacement(check: &Check) -> Labelled {
    let Some((replacement, (step, end, is_whole))) = check
        .replacement
        .as_ref()
        .zip(check.details.replaced.as_ref())
    else {
        let none = "big integers or fractions: no line in the language's own numbers was proved from the start of this range";
        return Labelled::from_iter(
            (check.verdict != Verdict::Right).then(|| ("Use", none.into())),
        );
    };
    let is_the_line = check
        .details
        .source
        .text
        .replace(' ', "")
        .ends_with(&replacement.text.replace(' ', ""));
    if check.verdict == Verdict::Right && (check.details.is_fractional || is_the_line) {
        return Labelled::new();
    }
    let label = if check.verdict == Verdict::Right {
        "Or use"
    } else {
        "Use"
    };
    let short = if *is_whole {
        ""
    } else {
        "; nothing that was tried reaches further"
    };
    vec![
        (label, replacement.text.clone()),
        (
            "",
            format!("proved exact for {}{short}", inputs(check, step, end)),
        ),
    ]
}

pub fn text(check: &Check) -> String {
    let mut lines = vec![("Read as", read_as(check))];
    if !check.set.is_empty() {
        lines.push(("With", values(check)));
    }
    lines.extend([("Meant", meant(check)), ("Verdict", verdict(check))]);
    lines.extend(other_decimals(check).map(|text| ("", text)));
    if let Some(dissent) = &check.details.dissent {
        // A verdict of WRONG has already said the first of the two.
        let said = usize::from(check.verdict == Verdict::Wrong);
        lines.extend(
            both_sides(check, dissent)
                .into_iter()
                .skip(said)
                .map(|side| ("", side)),
        );
        lines.push(("Way out", way_out(check, dissent)));
    }
    if let (Some(explanation), Verdict::Wrong) = (&check.explanation, check.verdict) {
        let further = if check.counted_to < *check.range.to() {
            "; counting further is slow"
        } else {
            ""
        };
        let failures = counted(grouped(&check.count.failures()), "value");
        let end = check.details.step.end(&check.counted_to);
        lines.push(("Why", explanation.cause()));
        lines.push((
            "Wrong",
            format!("{failures} up to {} = {end}{further}", check.variable),
        ));
    }
    lines.extend(replacement(check));
    lines.extend(notes(check).into_iter().map(|note| ("Note", note)));
    labelled(lines)
}

fn verdict_name(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Right => "right",
        Verdict::Wrong => "WRONG",
        Verdict::Unknown => "unknown",
    }
}

/// A row for each set of values, and then the notes that all of them have.
pub fn sweep(checks: &[Check]) -> String {
    let row = |check: &Check| {
        let step = &check.details.step;
        let first = check.first.as_ref();
        let tried_to = if first.is_some() {
            &check.counted_to
        } else {
            &check.right_to
        };
        let is_replaced = check.verdict != Verdict::Right
            && check
                .details
                .replaced
                .as_ref()
                .is_some_and(|(.., is_whole)| *is_whole);
        cells![
            values(check),
            verdict_name(check.verdict),
            step.value(Integer::ONE),
            step.end(tried_to),
            check.count.failures(),
            first.map(|first| step.value(&first.k)),
            first.map(|first| first
                .computed
                .as_ref()
                .map_or("no value".into(), ToString::to_string)),
            first.map(|first| first.exact.to_string()),
            check
                .replacement
                .as_ref()
                .filter(|_| is_replaced)
                .map(|replacement| replacement.text.clone()),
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
    let Some(first) = checks.first() else {
        return String::new();
    };
    let with = |verdict: Verdict| {
        checks
            .iter()
            .filter(|check| check.verdict == verdict)
            .count()
    };
    let tally = format!(
        "{} right, {} wrong and {} undecided; each was tried at every step of {} from {} up to the end in its row",
        with(Verdict::Right),
        with(Verdict::Wrong),
        with(Verdict::Unknown),
        first.variable,
        first.details.step.end(first.range.from()),
    );
    // A step such as 1/fps makes the variable whole in one row only.
    let usual = checks.iter().find(|check| check.details.is_fractional);
    let usual = usual.unwrap_or(first);
    let mut shared = notes(first);
    for check in checks {
        let own = notes(check);
        shared.retain(|note| own.contains(note));
    }
    let mut lines = vec![("Verdict", tally)];
    lines.extend(shared.into_iter().map(|note| ("Note", note)));
    format!(
        "{}\n{table}\n{}",
        labelled(vec![("Read as", read_as(usual))]),
        labelled(lines)
    )
}
