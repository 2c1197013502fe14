//! What `check` prints.

mod doubts;
pub mod file;
pub mod json;
mod notes;
mod verdict;

use crate::app::render::provenance::reading;
use crate::check::reading::Inputs;
use crate::text::{
    digits::grouped,
    table::{Table, cells},
    units::counted,
};
use crate::{Check, Integer, Verdict};
use notes::{assumptions, details, other_truth, ways_out};
use verdict::{beside_verdict, grid, inputs, verdict, verdict_name};

/// Lines of text, each after its label.
type Labelled = Vec<(&'static str, String)>;

fn labelled(lines: Labelled) -> String {
    lines
        .into_iter()
        .map(|(label, text)| format!("{label:<9}{text}\n"))
        .collect()
}

fn read_as(check: &Check) -> String {
    let line = &check.reading.formula;
    let variable = if line.variable().is_difference {
        "the difference of the piles"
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

/// What to write instead, with its condition beside it.
fn replacement(check: &Check) -> Labelled {
    let name = &check.variable;
    let Some(replacement) = &check.replacement else {
        let why = if check.reading.has_known_grid() {
            "integers or fractions of your own: no line was proved that can stand in this one's place".into()
        } else {
            format!(
                "none is offered: it would snap {name} to a grid; give --step if every {name} lies on one"
            )
        };
        return Labelled::from_iter((check.verdict == Verdict::Wrong).then_some(("Use", why)));
    };
    let mut proof = format!(
        "proved exact for {}",
        inputs(name, &replacement.stride, &replacement.proved)
    );
    if replacement.exact_to < *check.range.to() {
        proof += "; nothing that was tried reaches further";
    }
    if check.reading.inputs != Inputs::Whole {
        proof += &format!(
            "; only for {name} {}, since it rounds any other to the nearest of those",
            grid(&replacement.stride)
        );
    }
    vec![
        (
            if check.verdict == Verdict::Wrong {
                "Use"
            } else {
                "Or use"
            },
            replacement.text.clone(),
        ),
        ("", proof),
    ]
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
    lines.extend(
        other_truth(check)
            .or(beside_verdict(check))
            .map(|text| ("", text)),
    );
    lines.extend(ways_out(check).map(|text| ("Way out", text)));
    if let Some(explanation) = &check.explanation {
        let further = if check.counted_to < *check.range.to() {
            "; counting further is slow"
        } else {
            ""
        };
        let failures = counted(grouped(&check.count.failures()), "value");
        let end = check.reading.stride.end(&check.counted_to);
        lines.push(("Why", explanation.cause()));
        lines.push((
            "Wrong",
            format!("{failures} up to {} = {end}{further}", check.variable),
        ));
    }
    if is_verbose || check.verdict == Verdict::Wrong {
        lines.extend(replacement(check));
    }
    let assumed = assumptions(check);
    lines.extend((!assumed.is_empty()).then(|| ("Assumed", assumed.join("; "))));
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
        "{} right, {} wrong and {} undecided; each was tried at every step of {} from {} up to the end in its row",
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
            format!("with {}, {}", values(undecided), verdict(undecided)),
        ));
        lines.extend(ways_out(undecided).map(|text| ("Way out", text)));
    }
    if usual.reading.inputs != Inputs::Whole
        && with(Verdict::Wrong).any(|check| check.replacement.is_some())
    {
        lines.push((
            "Use",
            format!(
                "only for {} on the steps of its row, since it rounds any other to those",
                usual.variable
            ),
        ));
    }
    let assumed = assumptions(with(Verdict::Wrong).next().unwrap_or(usual));
    lines.extend((!assumed.is_empty()).then(|| ("Assumed", assumed.join("; "))));
    format!(
        "{}\n{table}\n{}",
        labelled(vec![("Read as", read_as(usual))]),
        labelled(lines)
    )
}
