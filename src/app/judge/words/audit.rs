//! What `audit` prints, as text and as JSON.

use super::{
    flaw_name,
    shortcuts::{self, least_case},
};
use crate::app::judge::{
    catalogue::Tested,
    problem::{Problem, tokens::FormatFlaws},
    testset::audit::{Audit, Defect, WrongAnswers},
};
use crate::error::quoted;
use crate::text::{tame::tame_name, units::counted};
use itertools::Itertools;
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// How many sloppy or skipped files the text names.
const NAMED_FILES: usize = 12;

/// A defect's kind, and a message with the file, the line and the cause.
fn word(defect: &Defect) -> (&'static str, String) {
    match defect {
        Defect::IllegalInput(message) => ("illegal input", message.clone()),
        Defect::LegalInput(file) => (
            "legal input",
            format!("{file}: it is filed as invalid, but is legal"),
        ),
        Defect::WrongAnswers(wrong) => ("wrong answer", wrong_answers(wrong)),
        Defect::NoAnswerFor(file) => (
            "missing file",
            format!("{file}: there is no .out, .ans or other answer file beside it"),
        ),
        Defect::NoInputFor(file) => (
            "missing file",
            format!("{file}: there is no .in or other input file beside it"),
        ),
    }
}

fn wrong_answers(wrong: &WrongAnswers) -> String {
    let file = &wrong.file;
    let mut parts = Vec::new();
    if let Some(first) = &wrong.first {
        let case = first.case.to_string();
        let expected = quoted(&first.expected);
        let got = quoted(&first.got);
        let count = counted(wrong.count, "wrong answer");
        parts.push(format!(
            "{file}:{}: the file says {got}, but the answer to `{case}` is {expected} ({count} in this file)",
            first.line
        ));
    }
    if let Some((read, line)) = wrong.too_few {
        parts.push(format!(
            "{file}:{line}: the file ends after {} of {}",
            counted(read, "answer"),
            wrong.cases
        ));
    }
    if let Some((line, extra)) = &wrong.surplus {
        parts.push(format!(
            "{file}:{line}: {} comes after the answers to all {}",
            quoted(extra),
            counted(wrong.cases, "case")
        ));
    }
    parts.join("; ")
}

fn sloppy_files(audit: &Audit) -> Vec<String> {
    let of_file = |(file, flaws): &(String, FormatFlaws)| {
        let kind = |(flaw, line): (&_, _)| format!("{} (line {line})", flaw_name(*flaw));
        format!("{file}: {}", flaws.iter().map(kind).join("; "))
    };
    audit.sloppy.iter().map(of_file).collect()
}

/// What the tests do to a shortcut: as an identifier, in words, and the place in the tests.
fn status(tested: &Tested) -> (&'static str, &'static str, Option<&String>) {
    let standing = &tested.standing;
    match (standing.wrong_at.first(), &standing.undefined_at) {
        (Some(place), _) => ("stopped", "stopped by ", Some(place)),
        (_, Some(place)) => ("undefined", "undefined at ", Some(place)),
        _ if tested.gets_through() => ("passes", "NOT STOPPED", None),
        _ if tested.breakers.is_proved => ("safe", "exact within the limits", None),
        _ => ("unbroken", "no failing case known", None),
    }
}

fn labelled(label: &str, lines: &[String]) -> String {
    let mut text = String::new();
    for line in lines.iter().take(NAMED_FILES) {
        text += &format!("{label}: {}\n", tame_name(line));
    }
    if let more @ 1.. = lines.len().saturating_sub(NAMED_FILES) {
        text += &format!("{label}: {more} more, which --format json names\n");
    }
    text
}

pub fn text(problem: &Problem, audit: &Audit) -> String {
    let mut text = String::new();
    for (kind, message) in audit.defects.iter().map(word) {
        text += &format!("{kind}: {}\n", tame_name(&message));
    }
    text += &labelled("sloppy", &sloppy_files(audit));
    let mut by_reason: BTreeMap<&String, Vec<String>> = BTreeMap::new();
    for (name, why) in &audit.skipped {
        by_reason.entry(why).or_default().push(name.clone());
    }
    for (why, names) in by_reason {
        text += &labelled(&format!("skipped, {why}"), &names);
    }
    let state = match audit.defects.len() {
        0 => "every input is legal and every answer exact".into(),
        faults => counted(faults, "fault"),
    };
    let inputs = counted(audit.inputs, "input");
    let cases = counted(audit.cases, "legal case");
    let name = tame_name(&problem.name);
    text += &format!("{name}: {inputs} with {cases}; {state}.\n");
    if audit.invalid_inputs > 0 {
        text += &format!(
            "Under invalid_input, a validator would reject {}, as it should.\n",
            counted(audit.invalid_inputs, "more input")
        );
    }
    if audit.wrong_on_purpose > 0 {
        text += &format!(
            "phloor did not read {} under invalid_output or invalid_answer, where files are wrong on purpose.\n",
            counted(audit.wrong_on_purpose, "more file")
        );
    }
    let is_wrong_answer = |defect: &Defect| matches!(defect, Defect::WrongAnswers(_));
    if audit.defects.iter().any(is_wrong_answer) {
        text += "What follows holds only once the wrong answers are corrected. Until then, the tests reject right solutions.\n";
    }
    if audit.passing() > 0 {
        text += &format!(
            "These tests are too weak: {} would pass. `phloor hack` writes stronger ones.\n",
            counted(audit.passing(), "wrong shortcut")
        );
    }
    let middle = |tested: &Tested| {
        let (_, result, place) = status(tested);
        let place = tame_name(place.map_or("", String::as_str));
        (format!("{result}{place}"), least_case(&tested.breakers))
    };
    let headings = ["on these tests", "a case that would stop it"];
    text + "\n" + &shortcuts::table(problem, &audit.shortcuts, headings, middle)
}

/// An audit as JSON.
pub fn view(problem: &Problem, audit: &Audit) -> Value {
    let fault = |(kind, message)| json!({ "kind": kind, "message": message });
    let shortcut = |tested: &Tested| {
        let (status, _, place) = status(tested);
        let mut view = shortcuts::view(problem, tested);
        view["status"] = status.into();
        view["at"] = place.cloned().into();
        view
    };
    json!({
        "problem": problem.name,
        "assumed": problem.assumed,
        "inputs": audit.inputs,
        "cases": audit.cases,
        "faults": Value::from_iter(audit.defects.iter().map(word).map(fault)),
        "shortcuts": Value::from_iter(audit.shortcuts.iter().map(shortcut)),
        "sloppy": sloppy_files(audit),
        "skipped": Vec::from_iter(audit.skipped.keys()),
        "invalid_inputs": audit.invalid_inputs,
        "wrong_on_purpose": audit.wrong_on_purpose,
    })
}
