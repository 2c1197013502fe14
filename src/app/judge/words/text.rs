//! Writes a judgement for people: the verdict, an input and a cause for each fault, and the change that was tried.

use super::{
    findings::wants_code,
    question::{assumptions, say},
    view::{JudgementView, SHOWN_CASES, excerpt, verdict_names},
};
use crate::app::judge::{
    finding::{Cause, Counterexample, Finding},
    problem::Problem,
    trial::Judgement,
};
use crate::app::render::template::fill;
use crate::text::{digits::brief, tame::tame_name, units::counted};
use minijinja::{context, value::Serde};

pub fn text(problem: &Problem, judgement: &Judgement, view: &JudgementView) -> String {
    let swept = judgement.swept.as_ref().map(|swept| context! { from => brief(&swept.ks.from), to => brief(&swept.ks.to), all => swept.is_all });
    let has_code = view.fix_code.is_some();
    let last = judgement.mend.as_ref().map_or(judgement, |mend| mend);
    let examples: Vec<Option<String>> = judgement
        .findings
        .iter()
        .map(|finding| {
            Some(failing_input(
                problem,
                finding.counterexample.as_ref()?,
                &finding.cause,
            ))
        })
        .collect();
    let needs_code = |finding: &Finding| finding.cure.is_none() && wants_code(problem, finding);
    let shows_code = judgement.findings.iter().any(needs_code);
    let values = context! {
        view => Serde(view),
        verdict_name => verdict_names(judgement.verdict).1,
        problem => tame_name(&problem.name),
        file => view.file.as_deref().map(tame_name),
        cases => counted(judgement.cases, "case"),
        coverage => say(problem, "coverage", context! {}),
        sweep => say(problem, "sweep", context! { swept }),
        has_largest_t => problem.max_cases == judgement.largest_input.map(|count| count as u64),
        could_run_more => judgement.could_run_more,
        is_one_a_run => problem.cases_per_input(2) == 1,
        examples,
        assumptions => assumptions(problem),
        errors => last.run_failure.as_ref().map(|(_, errors)| excerpt(errors.trim_end())),
        about_fix => shows_code.then(|| say(problem, "about-fix", context! { has_code })),
        is_foreign => view.is_foreign,
    };
    fill(include_str!("verdict.txt.jinja"), values)
}

fn failing_input(problem: &Problem, example: &Counterexample, cause: &Cause) -> String {
    let input = problem.input(&example.cases);
    let is_short = example.cases.len() <= SHOWN_CASES;
    let needs_batch = !matches!(cause, Cause::Misreads(_) | Cause::OtherFiles(_));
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
    text.trim_end().into()
}
