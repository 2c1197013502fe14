//! A judgement for people and as JSON.

use crate::exact::digits::{brief, counted};
use crate::judge::{
    problem::Problem,
    trial::{Counterexample, Judgement, Verdict},
};
use serde_json::{Value, json};

/// How much of a program's output or errors is shown.
const SHOWN_LINES: usize = 20;
const SHOWN_CHARACTERS: usize = 200;

fn names(verdict: Verdict) -> (&'static str, &'static str) {
    match verdict {
        Verdict::Accepted => ("AC", "accepted"),
        Verdict::WrongAnswer => ("WA", "wrong answer"),
        Verdict::TimeLimit => ("TLE", "time limit exceeded"),
        Verdict::RuntimeError => ("RE", "runtime error"),
        Verdict::OutputLimit => ("OLE", "output limit exceeded"),
        Verdict::CompileError => ("CE", "compile error"),
    }
}

/// The start of a program's text, without anything that a terminal would act on.
fn excerpt(text: &str) -> String {
    let tame = |c: char| if c.is_control() && c != '\t' { c.escape_default().to_string() } else { c.into() };
    let mut lines: Vec<String> =
        text.lines().take(SHOWN_LINES).map(|line| line.chars().take(SHOWN_CHARACTERS).map(tame).collect()).collect();
    lines.extend(text.lines().nth(SHOWN_LINES).map(|_| "...".into()));
    lines.join("\n")
}

fn mishap(judgement: &Judgement) -> Option<String> {
    let who = if judgement.verdict == Verdict::CompileError { "The compiler" } else { "The program" };
    judgement.mishap.as_ref().map(|(mishap, _)| format!("{who} {mishap}."))
}

pub fn text(problem: &Problem, judgement: &Judgement) -> String {
    let Judgement { verdict, cases, available, wrong, .. } = *judgement;
    let (code, name) = names(verdict);
    let mut parts = vec![match verdict {
        Verdict::Accepted => format!(
            "{code} ({name}) on {}: all {} right.\nTried: a small grid, the k whose multiple is nearest an integer at every scale, the limits and\n\
             random cases, with piles up to {}. That is evidence, not a proof.",
            problem.name,
            counted(cases, "case"),
            brief(&problem.max_pile)
        ),
        Verdict::WrongAnswer => {
            format!("{code} ({name}) on {}: {wrong} of the {} tried fail.", problem.name, counted(cases, "case"))
        }
        _ => format!("{code} ({name}) on {}.", problem.name),
    }];
    if cases < available && judgement.mishap.is_none() {
        parts[0] += &format!("\n--thorough runs all {available} cases.");
    }
    parts.extend(judgement.counterexample.as_ref().map(|counterexample| failing_input(verdict, counterexample)));
    if let Some(diagnosis) = &judgement.diagnosis {
        let others = diagnosis.behaves_like.get(1..).filter(|others| !others.is_empty());
        let others = others
            .map_or(String::new(), |others| format!("\nThe same answers would come from:\n  {}", others.join("\n  ")));
        parts.push(format!("Diagnosis: {}.{others}\nFix: {}.", diagnosis.finding, diagnosis.fix));
    }
    if let Some((sentence, (_, errors))) = mishap(judgement).zip(judgement.mishap.as_ref()) {
        let lead = if verdict == Verdict::WrongAnswer { "A later run did not finish. " } else { "" };
        parts.push(format!("{lead}{sentence}\n{}", excerpt(errors)).trim_end().into());
    }
    if !problem.assumed.is_empty() && verdict != Verdict::CompileError {
        parts.push(format!(
            "Assumed for {}, since no statement confirms it: {}.",
            problem.name,
            problem.assumed.join(", ")
        ));
    }
    parts.join("\n\n") + "\n"
}

fn failing_input(verdict: Verdict, Counterexample { input, expected, got, batch }: &Counterexample) -> String {
    let answers =
        format!("expected: {expected}\ngot:      {}", if got.is_empty() { "(nothing)".into() } else { excerpt(got) });
    match (verdict, batch) {
        (Verdict::WrongAnswer, None) => format!("Smallest failing input found:\n{input}{answers}"),
        (Verdict::WrongAnswer, Some(path)) => format!(
            "It fails only in a batch, saved as {}\nThe first wrong case in it:\n{input}{answers}",
            path.display()
        ),
        (_, None) => format!("Failing input:\n{}", input.trim_end()),
        (_, Some(path)) => format!("The failing batch is saved as {}", path.display()),
    }
}

pub fn json(problem: &Problem, judgement: &Judgement) -> Value {
    let diagnosis = judgement.diagnosis.as_ref();
    let mut value = json!({
        "problem": problem.name,
        "assumed": problem.assumed,
        "verdict": names(judgement.verdict).0,
        "cases": judgement.cases,
        "available": judgement.available,
        "wrong": judgement.wrong,
        "behaves_like": diagnosis.map_or(&[][..], |diagnosis| &diagnosis.behaves_like),
        "diagnosis": diagnosis.map(|diagnosis| &diagnosis.finding),
        "fix": diagnosis.map(|diagnosis| &diagnosis.fix),
        "cause": mishap(judgement),
        "stderr": judgement.mishap.as_ref().map(|(_, errors)| excerpt(errors)),
        "batch": judgement.counterexample.as_ref().and_then(|example| Some(example.batch.as_ref()?.to_string_lossy())),
    });
    // Where only a whole batch is known to hang or crash, no single case can be named.
    if let Some(example) = judgement
        .counterexample
        .as_ref()
        .filter(|example| example.batch.is_none() || judgement.verdict == Verdict::WrongAnswer)
    {
        value["counterexample"] =
            json!({ "input": example.input, "expected": example.expected, "got": excerpt(&example.got) });
    }
    value
}
