//! What `check` prints for a line that was searched, and for each row of the values that were set.

use super::{
    Labelled,
    doubts::DIVIDE_IN_FLOATS,
    notes::{assumptions, details, ways_out},
    verdict::{beside_verdict, grid, inputs, verdict},
};
use crate::app::render::provenance::reading;
use crate::check::reading::Inputs;
use crate::formula::syntax::words::replaced;
use crate::text::{
    digits::grouped,
    table::{Table, cells},
    units::counted,
};
use crate::{Basis, Check, Failure, Guess, Integer, UnknownReason, Verdict};
use itertools::{Itertools, chain};

fn read_as(check: &Check) -> String {
    let line = &check.reading.formula;
    let variable = match line.variable().is_difference {
        true => "the difference of two names",
        false => &line.source().variable,
    };
    let (language, name) = (reading(line.source()), &check.variable);
    format!("{language}, where {name} is {variable}")
}

fn meant(check: &Check) -> Vec<String> {
    let name = &check.variable;
    let truth = match check.reading.target_of_value() {
        Some(target) => replaced(&target.to_string(), |it| {
            (it.text == "k").then(|| name.clone())
        }),
        None => format!("{}, where k counts steps", check.target),
    };
    let inputs = inputs(name, &check.reading.stride, &check.range);
    let meant = match check.set.is_empty() {
        true => format!("{truth}, for {inputs}"),
        false => format!("{truth}, for {inputs}, where {}", values(check)),
    };
    let ties = "Here roundeven rounds to the nearest integer, and a half to the even one.";
    chain([meant], check.ties_to_even.then(|| ties.into())).collect()
}

/// The values of the other names, as in "fps=25 w=3".
pub fn values(check: &Check) -> String {
    let set = check.set.iter();
    set.map(|(name, value)| format!("{name}={value}")).join(" ")
}

/// The guesses and limits that the replacement rests on, to follow "if".
pub fn fix_condition(check: &Check) -> Option<String> {
    let replacement = check.replacement.as_ref()?;
    let stride = &replacement.stride;
    let mut limits = Vec::new();
    match (check.basis, check.reading.inputs) {
        (Basis::Stated, _) => {}
        (Basis::Guessed, Inputs::Whole) => limits.push("whole".into()),
        (Basis::Guessed, _) => limits.push(format!("a number {}", grid(stride))),
    }
    limits.extend(replacement.lacks_negatives.then(|| "not negative".into()));
    if replacement.exact_to < *check.range.to() {
        limits.push(format!("at most {}", stride.end(replacement.proved.to())));
    }
    let name = match check.reading.formula.variable() {
        variable if variable.is_difference => &variable.spelled,
        variable => &variable.name,
    };
    let limits = (!limits.is_empty()).then(|| format!("{name} is {}", limits.join(" and ")));
    let guess = |Guess { written, constant }: &Guess| format!("{written} stands for {constant}");
    let all = chain(limits, check.guesses.iter().map(guess)).join(", and ");
    Some(all).filter(|all| !all.is_empty())
}

/// The sentence that proposes the replacement after what it rests on, and the inputs that it is exact for.
pub fn proposal(check: &Check) -> Option<(String, String)> {
    let fix = check.replacement.as_ref()?;
    let start = match (fix_condition(check), check.verdict) {
        (Some(condition), _) => format!("If {condition}, use"),
        (None, Verdict::Wrong) => "Use".into(),
        (None, _) => "You could also use".into(),
    };
    let proved = inputs(&check.variable, &fix.stride, &fix.proved);
    Some((format!("{start} `{}`", fix.text), proved))
}

/// Why no fix was looked for: it would keep a doubtful division, or rest on steps that were only guessed.
pub fn withheld_fix(check: &Check) -> Option<String> {
    if check.reading.formula.early_division().is_some() {
        return Some(DIVIDE_IN_FLOATS.into());
    }
    let (name, step) = (&check.variable, check.reading.stride.value(Integer::ONE));
    (!check.reading.has_known_grid()).then(|| format!(
        "No fix is suggested yet, because it would round {name} to a multiple of {step}, and so change the result for any other {name}. If {name} is always such a multiple, pass --step {step}."
    ))
}

/// What to write instead, or why a wrong line has no fix.
fn fix(check: &Check) -> Vec<String> {
    let name = &check.variable;
    let Some((mut proposal, proved)) = proposal(check) else {
        let unproved = "No fix is suggested, because none that phloor tried could be proved. Compute in integers or exact fractions.";
        let why = withheld_fix(check).unwrap_or(unproved.into());
        return Vec::from_iter((check.verdict == Verdict::Wrong).then_some(why));
    };
    if let Some((part, _)) = check.parts.first() {
        proposal += &format!(" in place of `{part}`");
    }
    let mut proof = format!("That is proved exact for {proved}.");
    if check.reading.inputs != Inputs::Whole {
        proof += &format!(" For any other {name}, it may round differently from your line.");
    }
    if check.replacement.as_ref().is_some_and(|it| it.is_wider) {
        proof += " Its type is wider than the line's, which cannot hold those results.";
    }
    vec![proposal, proof]
}

fn count(check: &Check) -> String {
    let failures = counted(grouped(&check.count.failures()), "value");
    let (name, end) = (&check.variable, check.reading.stride.end(&check.counted_to));
    let mut text = format!("The line is wrong for {failures} up to {name} = {end}.");
    if check.counted_to < *check.range.to() {
        text += " Counting further would be slow.";
    }
    text
}

/// All that is said of one check.
pub fn text(check: &Check, is_verbose: bool) -> String {
    let mut lines = Labelled::default();
    if is_verbose {
        lines.add("Line", [check.reading.formula.source().text.clone()]);
        lines.add("Read as", [read_as(check)]);
    }
    // The exact value keeps an integer division that comes too soon, so it is hardly what was meant.
    if check.unknown_reason != Some(UnknownReason::IntegerDivision) {
        lines.add("Meant", meant(check));
    }
    lines.add("Verdict", chain([verdict(check)], beside_verdict(check)));
    lines.add("Next", ways_out(check));
    if let Some(explanation) = &check.explanation {
        lines.add("Why", [explanation.cause()]);
        lines.add("Count", [count(check)]);
    }
    if is_verbose || check.verdict == Verdict::Wrong {
        lines.add("Fix", fix(check));
    }
    lines.add("Assumed", assumptions(check));
    if is_verbose {
        lines.add("Note", details(check));
    }
    lines.text
}

fn table(checks: &[Check]) -> Table {
    let computed = |it: &Failure| {
        it.computed
            .as_ref()
            .map_or("no value".into(), Integer::to_string)
    };
    let row = |check: &Check| {
        let (stride, first) = (&check.reading.stride, check.first.as_ref());
        let replacement = check.replacement.as_ref();
        let fix = replacement.filter(|it| first.is_some() && it.exact_to == *check.range.to());
        cells![
            values(check),
            match check.verdict {
                Verdict::Right => "right",
                Verdict::Wrong => "WRONG",
                Verdict::Unknown => "unknown",
            },
            stride.value(Integer::ONE),
            (check.counted_to >= *check.range.from()).then(|| stride.end(&check.counted_to)),
            check.count.failures(),
            first.map(|first| stride.value(&first.k)),
            first.map(computed),
            first.map(|first| first.exact.to_string()),
            fix.map(|fix| fix.text.clone()),
        ]
    };
    let columns = [
        "setting",
        "verdict",
        "step",
        "tried up to",
        "failures",
        "first failure",
        "computed",
        "exact",
        "fix",
    ];
    Table::new(columns, checks.iter().map(row))
}

/// A row for each set of values, and then what all of them assume.
pub fn sweep(checks: &[Check]) -> String {
    let with = |verdict: Verdict| checks.iter().filter(move |check| check.verdict == verdict);
    // A step such as 1/fps makes the variable whole in one row only.
    let fractional = checks.iter().find(|it| it.reading.inputs != Inputs::Whole);
    let usual = fractional.unwrap_or(&checks[0]);
    let (name, start) = (
        &usual.variable,
        usual.reading.stride.end(usual.range.from()),
    );
    let mut above = Labelled::default();
    above.add("Read as", [read_as(usual)]);
    let [right, wrong, unknown] =
        [Verdict::Right, Verdict::Wrong, Verdict::Unknown].map(|it| with(it).count());
    let tally = format!(
        "{right} right, {wrong} wrong and {unknown} unknown. Each row was tried at every multiple of its step, from {name} = {start} up to the end that it shows."
    );
    let undecided = with(Verdict::Unknown).next();
    let example = undecided.map(|it| format!("With {}, it is {}.", values(it), verdict(it)));
    let mut below = Labelled::default();
    below.add("Verdict", chain([tally], example));
    below.add("Next", undecided.and_then(ways_out));
    if let Some(fixed) = with(Verdict::Wrong).find(|check| check.replacement.is_some())
        && (fixed.basis == Basis::Guessed || fractional.is_some())
    {
        let fix = format!("A row's fix holds if {name} is always a multiple of that row's step.");
        below.add("Fix", [fix]);
    }
    let shown = with(Verdict::Wrong).next().unwrap_or(usual);
    below.add("Assumed", assumptions(shown));
    format!("{}\n{}\n{}", above.text, table(checks), below.text)
}
