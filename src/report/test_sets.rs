//! The problems, the files and summary of `hack`, and the findings of `audit`.

use super::table::{Table, cells};
use crate::exact::digits::{brief, counted};
use crate::judge::{
    audit::{Audit, FaultKind, Standing},
    hack::{Fate, TestSet},
    problem::{Layout, Problem},
};
use serde_json::{Value, json};

/// How many of the files that defeat a shortcut are named.
const NAMED_FILES: usize = 5;

pub fn problems_text(problems: &[Problem]) -> String {
    let row = |problem: &Problem| {
        let mark = |key: &str| if problem.assumed.iter().any(|assumed| assumed == key) { "*" } else { "" };
        let case = if problem.max_slack.is_some() { "a b m" } else { "a b" };
        let input = match problem.layout {
            Layout::Single => format!("one {case}"),
            Layout::Counted => format!("T, T x {case}"),
            Layout::UntilEof => format!("{case} until EOF"),
            Layout::Board => format!("M N, T, T x {case}"),
        };
        let mut limits = vec![format!(
            "piles {}{} to {}{}",
            problem.min_pile,
            mark("min_pile"),
            brief(&problem.max_pile),
            mark("max_pile")
        )];
        limits.extend(problem.max_slack.iter().map(|most| format!("m to {}{}", brief(most), mark("max_slack"))));
        limits.extend(problem.max_cases.map(|most| format!("T to {most}{}", mark("max_cases"))));
        cells![
            problem.name.clone(),
            input + mark("input"),
            limits.join(", "),
            format!("{} / {}", problem.win, problem.lose),
            problem.title.clone()
        ]
    };
    let table = Table::new(["problem", "input", "limits", "mover wins / loses", "source"], problems.iter().map(row));
    format!("{table}\n* assumed: no statement confirms it. The statements were read on mirrors, not on the judges.\n")
}

fn stem(test: usize, kattis: bool) -> String {
    let folder = if !kattis {
        ""
    } else if test == 0 {
        "data/sample/"
    } else {
        "data/secret/"
    };
    format!("{folder}{:02}", test + 1)
}

/// The names and contents of a test set's files.
pub fn files(problem: &Problem, set: &TestSet, kattis: bool) -> Vec<(String, String)> {
    let mut files = Vec::new();
    for (test, cases) in set.tests.iter().enumerate() {
        let stem = stem(test, kattis);
        files.push((format!("{stem}.in"), problem.input(cases)));
        files.push((format!("{stem}.{}", if kattis { "ans" } else { "out" }), problem.output(cases)));
    }
    files
}

pub fn fates_table(set: &TestSet) -> Table {
    let row = |Fate { shortcut, defeated_by, cases, proved_safe }: &Fate| {
        let mut names: Vec<String> =
            defeated_by.iter().take(NAMED_FILES).map(|&test| stem(test, false) + ".in").collect();
        names
            .extend((defeated_by.len() > NAMED_FILES).then(|| format!("and {} more", defeated_by.len() - NAMED_FILES)));
        let fate = match (cases, proved_safe) {
            (0, true) => "none: it is exact within the limits".into(),
            (0, false) => "none found, which is no proof".into(),
            _ => format!("{} ({})", names.join(" "), counted(cases, "case")),
        };
        cells![shortcut.name.clone(), fate]
    };
    Table::new(["shortcut", "defeated by"], set.fates.iter().map(row))
}

fn fault_name(kind: FaultKind) -> &'static str {
    match kind {
        FaultKind::IllegalInput => "illegal input",
        FaultKind::WrongAnswer => "wrong answer",
        FaultKind::MissingFile => "missing file",
    }
}

pub fn audit_text(problem: &Problem, audit: &Audit) -> String {
    let mut text: String =
        audit.faults.iter().map(|fault| format!("{}: {}\n", fault_name(fault.kind), fault.message)).collect();
    let state = if audit.faults.is_empty() {
        "every input is legal and every answer exact".into()
    } else {
        counted(audit.faults.len(), "fault")
    };
    text += &format!(
        "{}: {} with {}; {state}.\n\n",
        problem.name,
        counted(audit.inputs, "input"),
        counted(audit.cases, "legal case")
    );
    let rows = audit.shortcuts.iter().map(|(shortcut, standing)| {
        let (result, case) = match standing {
            Standing::Stopped(place) => (format!("stopped by {place}"), None),
            Standing::Passes(case) => ("PASSES".into(), Some(case)),
            Standing::Undefined(place, case) => (format!("undefined at {place}"), case.as_ref()),
            Standing::Safe => ("exact within the limits".into(), None),
            Standing::Unbroken => ("no failing case known".into(), None),
        };
        cells![shortcut.name.clone(), result, case.map(|case| problem.line(case))]
    });
    text += &Table::new(["shortcut", "on these tests", "a case that would stop it"], rows).to_string();
    let passing = audit.shortcuts.iter().filter(|(_, standing)| matches!(standing, Standing::Passes(_))).count();
    if passing > 0 {
        text += &format!(
            "\n{} would pass. `phloor hack` writes tests that stop them.\n",
            counted(passing, "wrong shortcut")
        );
    }
    text
}

pub fn audit_json(problem: &Problem, audit: &Audit) -> Value {
    let faults: Vec<Value> =
        audit.faults.iter().map(|fault| json!({ "kind": fault_name(fault.kind), "message": fault.message })).collect();
    let shortcuts = audit.shortcuts.iter().map(|(shortcut, standing)| {
        let (status, place, case) = match standing {
            Standing::Stopped(place) => ("stopped", Some(place), None),
            Standing::Passes(case) => ("passes", None, Some(case)),
            Standing::Undefined(place, case) => ("undefined", Some(place), case.as_ref()),
            Standing::Safe => ("safe", None, None),
            Standing::Unbroken => ("unbroken", None, None),
        };
        let stopper = case.map(|case| json!({ "input": problem.input(std::slice::from_ref(case)), "expected": problem.answer(case) }));
        json!({ "name": shortcut.name, "description": shortcut.description, "status": status, "at": place, "counterexample": stopper })
    });
    json!({ "problem": problem.name, "assumed": problem.assumed, "inputs": audit.inputs, "cases": audit.cases, "faults": faults, "shortcuts": shortcuts.collect::<Vec<_>>() })
}
