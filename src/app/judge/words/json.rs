//! Writes what became of a program as JSON. `docs/judging-reference.md` lists the fields.

use super::{
    findings,
    outcome::{Entry, ending, excerpt, verdict_names},
    phrases::Worded,
};
use crate::app::judge::{
    case::Case,
    finding::{Blame, Counterexample, Finding},
    problem::Problem,
    trial::{JudgeVerdict, Judgement},
};
use crate::language::Language;
use crate::text::tame::tame_name;
use serde_json::{Value, json};
use std::slice;

impl Entry<'_> {
    pub fn json(&self) -> Value {
        match self.result {
            Ok(judgement) => of_judgement(self.problem, judgement, self.name),
            Err(error) => json!({
                "file": self.name,
                "verdict": null,
                "error": error.to_string(),
                "partial": self.is_interrupted(),
            }),
        }
    }
}

fn of_judgement(problem: &Problem, judgement: &Judgement, name: &str) -> Value {
    let Judgement { findings, mend, .. } = judgement;
    let words = Vec::from_iter(findings.iter().map(|it| findings::word(problem, it, name)));
    let joined = |part: fn(&Worded) -> &String| {
        let parts = words.iter().map(part).filter(|part| !part.is_empty());
        parts.cloned().reduce(|all, next| all + ". Also: " + &next)
    };
    let mut roundings = words.iter().map(|words| &words.roundings);
    // The smallest wrong answer stands for the verdict, if there is one.
    let own = findings.iter().filter(|finding| !finding.is_uncovered);
    let examples = own.flat_map(|finding| &finding.counterexample);
    let leading = examples.min_by_key(|example| example.first_wrong.is_none());
    let language = judgement.language.unwrap_or(Language::Python);
    let has_failed = judgement.verdict != JudgeVerdict::Accepted;
    let fix = has_failed.then(|| problem.question.fix(language)).flatten();
    let failure = judgement.run_failure.as_ref();
    let of_finding = |(finding, words)| of_finding(problem, finding, words);
    let of_note = |note| findings::note(problem, note, mend.is_some());
    let mut object = json!({
        "file": judgement.is_source.then_some(name),
        "problem": problem.name,
        "assumed": problem.assumed,
        "verdict": verdict_names(judgement.verdict).0,
        "cases": judgement.cases,
        "available": judgement.available,
        "wrong": judgement.wrong,
        "behaves_like": roundings.find(|it| !it.is_empty()).unwrap_or(&Vec::new()),
        "diagnosis": joined(|words| &words.diagnosis),
        "fix": joined(|words| &words.fix),
        "cause": failure.map(|(how, _)| ending(judgement.verdict, *how)),
        "stderr": failure.map(|(_, errors)| excerpt(errors)),
        "batch": leading.and_then(saved),
        "findings": Vec::from_iter(findings.iter().zip(&words).map(of_finding)),
        "mend": mend.as_ref().map(|mended| json!({
            "verdict": verdict_names(mended.verdict).0,
            "cases": mended.cases,
            "diff": diff(name, findings),
            "least": judgement.is_mend_least,
        })),
        "fix_code": fix.map(|fix| fix.code),
        "notes": Vec::from_iter(judgement.notes.iter().map(of_note)),
        "fails_sample": judgement.fails_sample,
        "largest_input": judgement.largest_input,
        "swept": judgement.swept.as_ref().map(|swept| json!({
            "from": swept.ks.from.to_string(),
            "to": swept.ks.to.to_string(),
            "all": swept.is_all,
        })),
    });
    if let Some(example) = leading.and_then(|example| as_one_case(problem, example)) {
        object["counterexample"] = example;
    }
    object["confined"] = json!(judgement.is_confined);
    object["denied"] = json!(judgement.denied);
    object
}

fn of_finding(problem: &Problem, finding: &Finding, words: &Worded) -> Value {
    let of_line = |blame: &Blame| {
        json!({
            "line": blame.line,
            "code": blame.code,
            "replacement": blame.replacement,
            "suspect": blame.replacement.is_none(),
        })
    };
    let example = finding.counterexample.as_ref();
    json!({
        "kind": words.kind,
        "behaves_like": words.behaves_like,
        "diagnosis": words.diagnosis,
        "fix": words.fix,
        "exceptions": words.exceptions,
        "line": finding.lines.first().map(|blame| blame.line),
        "lines": Vec::from_iter(finding.lines.iter().map(of_line)),
        "mended": finding.cure.is_some(),
        "uncovered": finding.is_uncovered,
        "counterexample": example.map(|it| of_example(problem, &it.cases, &it.got)),
        "batch": example.and_then(saved),
    })
}

fn of_example(problem: &Problem, cases: &[Case], got: &str) -> Value {
    json!({
        "input": problem.input(cases),
        "expected": problem.output(cases).trim_end(),
        "got": excerpt(got),
    })
}

/// A counterexample as one case. Where only a whole batch is known to hang or crash, none can be named.
fn as_one_case(problem: &Problem, example: &Counterexample) -> Option<Value> {
    if example.cases.len() == 1 {
        return Some(of_example(problem, &example.cases, &example.got));
    }
    let answer = example.first_wrong.as_ref()?;
    let got = problem.saying(1, &answer.said);
    Some(of_example(problem, slice::from_ref(&answer.case), &got))
}

fn saved(example: &Counterexample) -> Option<String> {
    Some(example.saved.as_ref()?.to_string_lossy().into())
}

/// The replacements as a unified diff. An empty replacement deletes its line.
fn diff(name: &str, findings: &[Finding]) -> String {
    let mut blames: Vec<&Blame> = findings.iter().flat_map(|finding| &finding.lines).collect();
    blames.sort_by_key(|blame| blame.line);
    let mut diff = format!("--- {0}\n+++ {0}\n", tame_name(name));
    let (mut added, mut removed) = (0, 0);
    for blame in blames {
        let Some(replacement) = &blame.replacement else {
            continue;
        };
        let (mut old, mut new) = (vec![&*blame.code], Vec::from_iter(replacement.lines()));
        if new.last() == old.last() {
            // Lines are only added above it.
            old.pop();
            new.pop();
        }
        let range = |start: usize, count: usize| match count {
            0 => format!("{},0", start - 1),
            1 => start.to_string(),
            _ => format!("{start},{count}"),
        };
        let after = range(blame.line + added - removed, new.len());
        diff += &format!("@@ -{} +{after} @@\n", range(blame.line, old.len()));
        diff.extend(old.iter().map(|text| format!("-{text}\n")));
        diff.extend(new.iter().map(|text| format!("+{text}\n")));
        (added, removed) = (added + new.len(), removed + old.len());
    }
    diff
}
