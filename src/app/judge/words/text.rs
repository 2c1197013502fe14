//! Writes a judgement for people: the verdict, an input and a cause for each fault, and the change that was tried.

use super::{
    findings::wants_code,
    outcome::{Entry, SHOWN_CASES, excerpt, verdict_names},
    question::{assumptions, say},
};
use crate::app::judge::{
    finding::{Cause, Finding, Note},
    problem::Problem,
    trial::Judgement,
};
use crate::app::render::template::fill;
use crate::language::Language;
use crate::text::{digits::brief, tame::tame_name, units::counted};
use minijinja::{context, value::Serde};

/// The verdict in full. The template takes the fields of the JSON, and these values.
pub fn text(entry: &Entry, judgement: &Judgement) -> String {
    let problem = entry.problem;
    let swept = judgement.swept.as_ref().map(|swept| {
        context! { from => brief(&swept.ks.from), to => brief(&swept.ks.to), all => swept.is_all }
    });
    let last = judgement.mend.as_deref().unwrap_or(judgement);
    let examples = judgement
        .findings
        .iter()
        .map(|it| failing_input(problem, it));
    let needs_code = |finding: &Finding| finding.cure.is_none() && wants_code(problem, finding);
    let shows_code = judgement.findings.iter().any(needs_code);
    let language = judgement.language.unwrap_or(Language::Python);
    let fix = shows_code.then(|| problem.question.fix(language)).flatten();
    // A function is called for one case at a time, so it does not matter how many an input holds.
    let mut relevant = problem.clone();
    if judgement
        .notes
        .iter()
        .any(|it| matches!(it, Note::Driven(_)))
    {
        relevant
            .assumed
            .retain(|key| key != "input" && key != "max_cases");
    }
    let values = context! {
        view => Serde(entry.json()),
        verdict_name => verdict_names(judgement.verdict).1,
        problem => tame_name(&problem.name),
        file => tame_name(entry.name),
        cases => counted(judgement.cases, "case"),
        coverage => say(problem, "coverage", context! {}),
        sweep => say(problem, "sweep", context! { swept }),
        has_largest_t => problem.max_cases == judgement.largest_input.map(|count| count as u64),
        could_run_more => judgement.could_run_more,
        is_one_a_run => problem.cases_per_input(2) == 1,
        examples => Vec::from_iter(examples),
        assumptions => assumptions(&relevant),
        errors => last.run_failure.as_ref().map(|(_, errors)| excerpt(errors.trim_end())),
        about_fix => shows_code.then(|| say(problem, "about-fix", context! { has_code => fix.is_some() })),
        is_foreign => fix.is_some_and(|fix| fix.language != language),
    };
    let obstacle = entry.obstacle().map(|it| format!("\n{it}\n"));
    fill(include_str!("verdict.txt.jinja"), values) + &obstacle.unwrap_or_default()
}

fn failing_input(problem: &Problem, finding: &Finding) -> Option<String> {
    let example = finding.counterexample.as_ref()?;
    let input = problem.input(&example.cases);
    let is_short = example.cases.len() <= SHOWN_CASES;
    let needs_batch = !matches!(finding.cause, Cause::Misreads(_) | Cause::OtherFiles(_));
    let mut text = match example.saved.as_ref().map(|path| path.display()) {
        Some(path) if needs_batch && is_short => {
            format!("It fails only in a batch, saved as {path}\n{input}")
        }
        Some(path) if needs_batch => {
            let count = example.cases.len();
            format!("It fails only in a batch of {count} cases, saved as {path}\n")
        }
        Some(path) => format!("Failing input, also saved as {path}:\n{input}"),
        None if example.first_wrong.is_some() => format!("Smallest failing input found:\n{input}"),
        None => format!("Failing input:\n{input}"),
    };
    let indented = |lines: &str| match lines {
        "" => "(nothing)".into(),
        _ => excerpt(lines).replace('\n', "\n          "),
    };
    match &example.first_wrong {
        Some(_) if is_short => {
            let expected = indented(&problem.output(&example.cases));
            text += &format!("expected: {expected}\ngot:      {}", indented(&example.got));
        }
        Some(answer) if answer.said.is_answer() => {
            text += &format!("The first wrong answer is to `{}`.", answer.case);
        }
        _ => {}
    }
    Some(text.trim_end().into())
}
