//! What `check` prints for source files. It never calls their code right or proved.

use super::{
    doubts::{doubt_words, way_out},
    json::CheckJson,
    labelled,
    notes::assumptions,
    values,
    verdict::{failure_words, grid, inputs},
};
use crate::app::check::{place::Place, search::FileReport};
use crate::app::render::{shell::Suggestion, snippet::snippet};
use crate::app::source::{
    lookup::{Assumption, Origin},
    obstacles::Obstacle,
};
use crate::check::{reading::Inputs, ruling::Ruling};
use crate::error::quoted;
use crate::text::{tame::tame_name, units::counted};
use crate::{Check, Verdict};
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
        return place.checks.iter().find_map(undecided);
    };
    let set = |name: &str| Suggestion::default().flag("--set", format!("{name}=VALUE"));
    let ty = |name: &str| Suggestion::default().flag("--type", format!("{name}=TYPE"));
    Some(match obstacle {
        Obstacle::Unknowns(names) => {
            let names = Vec::from_iter(names.iter().map(|name| quoted(name))).join(" and ");
            format!("the values of {names} are not known. Give --set for all but one of them")
        }
        Obstacle::UnseenConstant(name) => {
            format!(
                "the value of `{name}` is not in the file. Give {}",
                set(name)
            )
        }
        Obstacle::OtherType(name, other) => format!(
            "`{name}` may have the type `{other}`, which phloor does not model. If it is a plain number, give {}",
            ty(name)
        ),
        Obstacle::OwnFunction(name) => {
            format!("`{name}` is the file's own function, and phloor does not follow functions")
        }
        Obstacle::Measured(function) => {
            format!(
                "its input comes from `{function}()`, so there is no exact decimal to compare with"
            )
        }
        Obstacle::Open(question) => {
            let (name, line) = (&question.name, question.line);
            let (what, flag) = match question.is_about_type {
                true => ("type", ty(name)),
                false => ("value", set(name)),
            };
            format!("line {line} leaves the {what} of `{name}` open. Give {flag}")
        }
        Obstacle::TooLong => "it is longer than 1,000 bytes, or rounds more than 8 times".into(),
        Obstacle::WrongConstant(computed, exact) => format!("it gives {computed}, not {exact}"),
        Obstacle::Unread(why) => why.lines().next()?.into(),
    })
}

fn undecided(check: &Check) -> Option<String> {
    let Ruling::Unknown(doubt) = &check.ruling else {
        return None;
    };
    let why = doubt_words(doubt, check);
    Some(format!("{why}; {}", way_out(doubt, &check.reading)))
}

/// All that a check of a place takes for granted, a sentence each.
fn assumed(place: &Place, check: &Check) -> Vec<String> {
    let of_file = place.assumptions.iter().map(assumption_words);
    of_file.chain(assumptions(check)).collect()
}

/// The replacement, after any condition that it rests on, and the inputs for which it is exact.
fn fix(check: &Check) -> Option<[(&'static str, String); 2]> {
    let (replacement, name) = (check.replacement.as_ref()?, &check.variable);
    let (text, stride) = (&replacement.text, &replacement.stride);
    let advice = match check.reading.inputs {
        Inputs::Whole if check.reading.formula.variable().is_declared => format!("Use {text}"),
        Inputs::Whole => format!("If {name} is whole, use {text}"),
        _ => format!("If {name} is a number {}, use {text}", grid(stride)),
    };
    let range = inputs(name, stride, &replacement.proved);
    Some([("Fix", advice), ("", format!("That is exact for {range}."))])
}

/// The labelled lines below a finding's code.
fn finding(place: &Place) -> Option<String> {
    let Some(check) = place.checks_with(Verdict::Wrong).next() else {
        return Some(labelled(vec![(
            "Verdict",
            format!("WRONG: {}", reason(place)?),
        )]));
    };
    let failure = failure_words(&check.reading, check.first.as_ref()?);
    let mut lines = vec![("Verdict", format!("WRONG: {failure}"))];
    if !check.set.is_empty() {
        let (wrong, all) = (
            place.checks_with(Verdict::Wrong).count(),
            place.checks.len(),
        );
        let share = format!("It fails with {wrong} of {}", counted(all, "setting"));
        lines.push(("", format!("{share}, first with {}.", values(check))));
    }
    lines.extend(check.explanation.iter().map(|it| ("Why", it.cause())));
    lines.extend(assumed(place, check).into_iter().map(|it| ("Assumed", it)));
    lines.extend(fix(check).into_iter().flatten());
    Some(labelled(lines))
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
                text += &format!("{code}\n{}\n", finding(place).unwrap_or_default());
            } else if let Some(why) = reason(place).filter(|_| place.is_open(is_guard)) {
                open += 1;
                let line = format!("{start} could not be {done}: {why}.\n");
                rest.extend((is_verbose || is_guard).then_some(line));
            } else {
                searched += 1;
                rest.extend(
                    is_verbose.then(|| format!("{start} has no failure that was found.\n")),
                );
            }
        }
    }
    let places = counted(
        findings + searched,
        if is_guard { "marked place" } else { "place" },
    );
    let (findings, files) = (counted(findings, "finding"), counted(reports.len(), "file"));
    let unread =
        (skipped > 0).then(|| format!(", and {} could not be read", counted(skipped, "file")));
    let unread = unread.unwrap_or_default();
    format!(
        "{text}{rest}{findings} in {files}: {places} searched, {open} could not be {done}{unread}. This is no proof that the code is exact.\n"
    )
}

/// An object for each place, or for each of its rows of values, and one for each file that was not read.
pub fn files_json(reports: &[FileReport], is_guard: bool) -> Vec<Value> {
    let mut objects = Vec::new();
    for report in reports {
        let file = &report.name;
        let unread = |why| json!({"file": file, "line": null, "verdict": null, "reason": why});
        objects.extend(report.skipped.iter().map(unread));
        for place in &report.places {
            let checks = place.checks.iter().map(Some);
            for check in checks.chain(place.checks.is_empty().then_some(None)) {
                let without_check = json!({"first": null, "replacement": null});
                let mut object = check.map_or(without_check, |it| json!(CheckJson::of(it)));
                let is_wrong = check.map_or(place.is_finding(), |it| it.verdict == Verdict::Wrong);
                let why = reason(place).filter(|_| place.is_open(is_guard));
                let otherwise = why.is_none().then_some("none-found");
                object["verdict"] = json!(is_wrong.then_some("wrong").or(otherwise));
                if why.is_none() {
                    object["doubt"] = Value::Null;
                }
                object["notes"] = json!(check.map_or(Vec::new(), |check| assumed(place, check)));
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
