//! What `check` prints for source files. It never calls their code right or proved.

use super::{
    Labelled,
    doubts::{DIVIDE_IN_FLOATS, doubt_words, early_division_words, flag, way_out},
    json::CheckJson,
    line::{proposal, values, withheld_fix},
    notes::assumptions,
    trial,
    verdict::failure_words,
};
use crate::app::check::{place::Place, search::FileReport};
use crate::app::render::snippet::snippet;
use crate::app::source::{
    lookup::{Assumption, Origin},
    obstacles::Obstacle,
};
use crate::error::quoted;
use crate::text::{tame::tame_name, units::counted};
use crate::{Check, Verdict};
use itertools::{Itertools, chain};
use serde_json::{Value, json};

fn assumption_words(assumption: &Assumption) -> String {
    let origin = match &assumption.origin {
        Origin::Line(line) => format!("as on line {line}"),
        Origin::Header(header) => format!("as in {header}"),
        Origin::Total => "before the product is added to it".into(),
    };
    let (name, value) = (quoted(&assumption.name), quoted(&assumption.value));
    format!("phloor took {name} to be {value}, {origin}.")
}

/// Why a place was not searched or not decided, as the end of a sentence.
fn reason(place: &Place) -> Option<String> {
    let Some(obstacle) = &place.obstacle else {
        let check = place.undecided()?;
        let doubt = check.ruling.doubt()?;
        let (why, way_out) = (doubt_words(doubt, check), way_out(doubt, &check.reading));
        return Some(format!("{why}. {}", way_out.trim_end_matches('.')));
    };
    let set = |name: &str| flag("--set", format!("{name}=VALUE"));
    let ty = |name: &str| flag("--type", format!("{name}=TYPE"));
    Some(match obstacle {
        Obstacle::Unknowns(names) => {
            let names = names.iter().map(|name| quoted(name)).join(" and ");
            format!("the values of {names} are not known. Give --set for all but one of them")
        }
        Obstacle::UnseenConstant(name) => {
            let flag = set(name);
            format!("the value of `{name}` is not in the file. Give {flag}")
        }
        Obstacle::OtherType(name, other) => format!(
            "`{name}` may have the type `{other}`, which phloor does not model. If it is a plain number, give {}",
            ty(name)
        ),
        Obstacle::OwnFunction(name) => {
            format!("`{name}` is the file's own function, and phloor does not follow functions")
        }
        Obstacle::Measured(function) => format!(
            "its input comes from `{function}()`, so there is no exact decimal to compare with"
        ),
        Obstacle::Open(question) => {
            let (name, line) = (&question.name, question.line);
            let (what, flag) = match question.is_about_type {
                true => ("type", ty(name)),
                false => ("value", set(name)),
            };
            format!("line {line} leaves the {what} of `{name}` open. Give {flag}")
        }
        Obstacle::TooLong => "it is longer than 1,000 bytes, or rounds more than 8 times".into(),
        Obstacle::Unread(why) => why.lines().next()?.into(),
    })
}

/// All that a place, or one check of it, takes for granted, a sentence each.
fn assumed(place: &Place, check: Option<&Check>) -> Vec<String> {
    let mut all = Vec::from_iter(place.assumptions.iter().map(assumption_words));
    all.extend(check.into_iter().flat_map(assumptions));
    all.extend(place.trial.iter().flat_map(trial::assumptions));
    all
}

/// The labelled lines below a finding's code.
fn finding(place: &Place) -> String {
    let mut lines = Labelled::default();
    if let Some(trial) = &place.trial {
        let early = |it: String| format!("{}. {DIVIDE_IN_FLOATS}", early_division_words(&it));
        let cause = trial.line.early_division().map(early);
        lines.add("Verdict", [format!("WRONG: {}", trial::outcome(trial))]);
        lines.add("Why", cause.or(trial::cause(trial)));
        lines.add("Assumed", assumed(place, None));
    }
    let mut failing = place
        .checks
        .iter()
        .filter_map(|it| Some((it, it.first.as_ref()?)));
    if let Some((check, first)) = failing.next() {
        let verdict = format!("WRONG: {}", failure_words(&check.reading, first));
        let (wrong, all, set) = (1 + failing.count(), place.checks.len(), values(check));
        let share = format!("That is with {set}. It fails with {wrong} of the {all} settings.");
        lines.add("Verdict", chain([verdict], (all > 1).then_some(share)));
        lines.add("Why", check.explanation.iter().map(|it| it.cause()));
        lines.add("Assumed", assumed(place, Some(check)));
        let none = "No fix is suggested here. To look for one, give this expression alone to `phloor check`, with its values (--set) and types (--type).";
        match proposal(check) {
            Some((fix, inputs)) => lines.add("Fix", [fix, format!("That is exact for {inputs}.")]),
            None => lines.add("Fix", [withheld_fix(check).unwrap_or(none.into())]),
        }
    }
    lines.text
}

/// The findings, then the other places if they are asked for, and then one line of totals.
pub fn files_text(reports: &[FileReport], is_guard: bool, is_verbose: bool) -> String {
    let (mut text, mut rest) = (String::new(), String::new());
    let (mut findings, mut searched, mut open, mut skipped) = (0, 0, 0, 0);
    let done = if is_guard { "decided" } else { "searched" };
    for report in reports {
        let name = tame_name(&report.name);
        if let Some(why) = &report.skipped {
            skipped += 1;
            rest.extend(is_verbose.then(|| format!("{name} was not read: {why}.\n")));
        }
        for place in &report.places {
            let code = quoted(&report.text[place.span.clone()]);
            let start = format!("{name}:{}: {code}", place.line);
            if place.is_finding() {
                findings += 1;
                let code = snippet(&report.name, &report.text, &place.span, place.line);
                text += &format!("{code}\n{}\n", finding(place));
            } else if let Some(why) = reason(place) {
                open += 1;
                let line = format!("{start} could not be {done}: {why}.\n");
                rest.extend((is_verbose || is_guard).then_some(line));
            } else {
                searched += 1;
                let limit = match place.checks.is_empty() {
                    true => " on everyday inputs (below 2^31, with few decimals)",
                    false => "",
                };
                let line = format!("{start} was searched{limit}, and no failure was found.\n");
                rest.extend(is_verbose.then_some(line));
            }
        }
    }
    let noun = if is_guard { "marked place" } else { "place" };
    let places = counted(findings + searched, noun);
    let (findings, files) = (counted(findings, "finding"), counted(reports.len(), "file"));
    let mut totals = format!("{findings} in {files}. phloor searched {places} with a rounding");
    if open > 0 {
        totals += &format!(", and {open} more could not be {done}");
    }
    if skipped > 0 {
        totals += &format!(", and {} could not be read", counted(skipped, "file"));
    }
    if open + skipped > 0 && !is_verbose && !is_guard {
        totals += " (--verbose says why)";
    }
    format!("{text}{rest}{totals}. This is no proof that the code is exact.\n")
}

/// An object for each place, or for each of its rows of values, and one for each file that was not read.
pub fn files_json(reports: &[FileReport]) -> Vec<Value> {
    let mut objects = Vec::new();
    for report in reports {
        let file = &report.name;
        let unread = |why| json!({"file": file, "line": null, "verdict": null, "reason": why});
        objects.extend(report.skipped.iter().map(unread));
        for place in &report.places {
            let checks = place.checks.iter().map(Some);
            for check in checks.chain(place.checks.is_empty().then_some(None)) {
                let of_trial = place.trial.as_ref().map(CheckJson::of_trial);
                let mut object = json!(check.map(CheckJson::of).or(of_trial).unwrap_or_default());
                let is_wrong = check.map_or(place.is_finding(), |it| it.verdict == Verdict::Wrong);
                let why = reason(place);
                let otherwise = why.is_none().then_some("none-found");
                object["verdict"] = json!(is_wrong.then_some("wrong").or(otherwise));
                if why.is_none() {
                    object["doubt"] = Value::Null;
                }
                object["notes"] = json!(assumed(place, check));
                object["file"] = json!(file);
                object["line"] = json!(place.line);
                object["code"] = json!(report.text[place.span.clone()]);
                object["reason"] = json!(why);
                objects.push(object);
            }
        }
    }
    objects
}
