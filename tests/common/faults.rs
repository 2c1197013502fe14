//! Judging `faulty.c`, a solution into which macros put a fault.

use super::judging::{diagnose, judge_source};
use super::*;
use serde_json::Value;

/// The test for a losing position, in double.
pub const DOUBLE: &str = "a == (long long)(k*(1+sqrt(5))/2)";

/// `faulty.c` with these macros.
fn faulty_text(problem: &str, macros: &[&str]) -> String {
    let layout = [("51nod", "NOD"), ("p3024", "COW")]
        .into_iter()
        .find(|(start, _)| problem.starts_with(start));
    let all = macros.iter().copied().chain(layout.map(|(_, name)| name));
    let defines: String = all.map(|line| format!("#define {line}\n")).collect();
    defines + &read(root().join("tests/solutions/faulty.c"))
}

/// The diagnosis of `faulty.c`, for which no fix is tried.
pub fn faulty(problem: &str, macros: &[&str]) -> Value {
    diagnose(problem, "a.c", &faulty_text(problem, macros))
}

/// The judgement of `faulty.c` as a source, which is what a fix or a hint needs.
pub fn faulty_source(problem: &str, macros: &[&str]) -> Value {
    let mut json = judge_source(problem, "a.c", &faulty_text(problem, macros));
    // Its folder is another in each run.
    json["file"].take();
    if let Some(diff) = json["mend"].get_mut("diff") {
        diff.take();
    }
    json
}

/// The findings must be exactly these: each a kind, the last line of its input ("" for any), and words in it.
#[track_caller]
pub fn assert_findings(json: &Value, verdict: &str, expected: &[(&str, &str, &[&str])]) {
    let findings = json["findings"].as_array().unwrap();
    let shown = || format!("{json:#}").chars().take(5000).collect::<String>();
    assert!(
        json["verdict"] == verdict && findings.len() == expected.len(),
        "{}",
        shown()
    );
    for (finding, (kind, case, words)) in findings.iter().zip(expected) {
        let input = finding["counterexample"]["input"].as_str().unwrap_or("");
        assert!(
            finding["kind"] == *kind && (case.is_empty() || input.lines().last() == Some(case)),
            "{}",
            shown()
        );
        assert_holds(
            &format!(
                "{} {} {}",
                finding["behaves_like"], finding["diagnosis"], finding["fix"]
            ),
            words,
        );
    }
}
