//! What `audit` prints, as text and as JSON.

use super::{
    flaw_name,
    shortcuts::{self, ShortcutView, least_case, legend},
};
use crate::app::judge::{
    catalogue::{Standing, Tested},
    problem::{Problem, tokens::FormatFlaws},
    testset::audit::{Audit, Defect, WrongAnswers},
};
use crate::error::quoted;
use crate::text::{
    table::{Table, cells},
    tame::tame_name,
    units::counted,
};
use serde::Serialize;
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
            "{file}:{}: the answer to `{case}` is {expected}, not {got} ({count} in this file)",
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
        let kinds: Vec<String> = flaws
            .iter()
            .map(|(flaw, line)| format!("{} (line {line})", flaw_name(*flaw)))
            .collect();
        format!("{file}: {}", kinds.join("; "))
    };
    audit.sloppy.iter().map(of_file).collect()
}

/// What the tests do to a shortcut: as an identifier, in words, and the place in the tests.
fn status(tested: &Tested) -> (&'static str, &'static str, Option<&String>) {
    match &tested.standing {
        Standing::Stopped { places, .. } => ("stopped", "stopped by ", places.first()),
        Standing::Undefined(place) => ("undefined", "undefined at ", Some(place)),
        Standing::Passes if !tested.breakers.cases.is_empty() => ("passes", "PASSES", None),
        Standing::Passes if tested.breakers.is_proved => ("safe", "exact within the limits", None),
        Standing::Passes => ("unbroken", "no failing case known", None),
    }
}

fn labelled(label: &str, lines: &[String]) -> String {
    let mut text: String = lines
        .iter()
        .take(NAMED_FILES)
        .map(|line| format!("{label}: {}\n", tame_name(line)))
        .collect();
    if lines.len() > NAMED_FILES {
        text += &format!(
            "{label}: {} more, which --format json names\n",
            lines.len() - NAMED_FILES
        );
    }
    text
}

pub fn text(problem: &Problem, audit: &Audit) -> String {
    let line = |(kind, message): (&str, String)| format!("{kind}: {}\n", tame_name(&message));
    let mut text: String = audit
        .defects
        .iter()
        .map(|defect| line(word(defect)))
        .collect();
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
    text += &format!(
        "{}: {inputs} with {cases}; {state}.\n",
        tame_name(&problem.name)
    );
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
    if audit.passing() > 0 {
        text += &format!(
            "These tests are too weak: {} would pass. `phloor hack` writes stronger ones.\n",
            counted(audit.passing(), "wrong shortcut")
        );
    }
    let row = |tested: &Tested| {
        let (_, result, place) = status(tested);
        let has_case = !tested.breakers.cases.is_empty();
        cells![
            tested.label.name.clone(),
            result.to_owned() + &tame_name(place.map_or("", String::as_str)),
            has_case.then(|| least_case(&tested.breakers)),
            tested.label.description.clone()
        ]
    };
    let columns = [
        "shortcut",
        "on these tests",
        "a case that would stop it",
        "what it computes",
    ];
    let table = Table::new(columns, audit.shortcuts.iter().map(row));
    text += &format!("\n{table}\n{}\n", legend(problem));
    text
}

/// An audit as JSON.
#[derive(Serialize)]
pub struct AuditView<'a> {
    problem: &'a str,
    assumed: &'a [String],
    inputs: usize,
    cases: u64,
    faults: Vec<DefectView>,
    shortcuts: Vec<StandingView<'a>>,
    sloppy: Vec<String>,
    skipped: Vec<&'a String>,
    invalid_inputs: usize,
    wrong_on_purpose: usize,
}

#[derive(Serialize)]
struct DefectView {
    kind: &'static str,
    message: String,
}

#[derive(Serialize)]
struct StandingView<'a> {
    #[serde(flatten)]
    shortcut: ShortcutView<'a>,
    status: &'static str,
    at: Option<&'a String>,
}

pub fn view<'a>(problem: &'a Problem, audit: &'a Audit) -> AuditView<'a> {
    let shortcut = |tested: &'a Tested| {
        let (status, _, at) = status(tested);
        let shortcut = shortcuts::view(problem, &tested.label, &tested.breakers);
        StandingView {
            shortcut,
            status,
            at,
        }
    };
    AuditView {
        problem: &problem.name,
        assumed: &problem.assumed,
        inputs: audit.inputs,
        cases: audit.cases,
        faults: audit
            .defects
            .iter()
            .map(word)
            .map(|(kind, message)| DefectView { kind, message })
            .collect(),
        shortcuts: audit.shortcuts.iter().map(shortcut).collect(),
        sloppy: sloppy_files(audit),
        skipped: audit.skipped.keys().collect(),
        invalid_inputs: audit.invalid_inputs,
        wrong_on_purpose: audit.wrong_on_purpose,
    }
}
