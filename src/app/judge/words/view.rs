//! A judgement with its findings put into words. The fields are those of the JSON.

use super::{findings, phrases::Worded, row::Row};
use crate::app::judge::{
    case::Case,
    draft::regex,
    finding::{Blame, Counterexample, Finding},
    problem::Problem,
    trial::{JudgeVerdict, Judgement},
};
use crate::app::runner::program::Program;
use crate::language::Language;
use crate::text::tame::{tame, tame_name};
use serde::Serialize;
use std::slice;

/// The most cases of a failing input that are shown. A longer input is only saved.
pub(super) const SHOWN_CASES: usize = 4;
/// How much of a program's output or errors is shown.
const SHOWN_LINES: usize = 20;
const SHOWN_CHARACTERS: usize = 200;

#[derive(Serialize)]
pub struct JudgementView {
    pub(super) file: Option<String>,
    problem: String,
    assumed: Vec<String>,
    pub verdict: JudgeVerdict,
    cases: usize,
    available: usize,
    wrong: usize,
    behaves_like: Vec<String>,
    diagnosis: Option<String>,
    fix: Option<String>,
    cause: Option<String>,
    stderr: Option<String>,
    batch: Option<String>,
    findings: Vec<FindingView>,
    mend: Option<MendView>,
    pub(super) fix_code: Option<String>,
    notes: Vec<String>,
    fails_sample: bool,
    largest_input: Option<usize>,
    swept: Option<SweptView>,
    #[serde(skip_serializing_if = "Option::is_none")]
    counterexample: Option<ExampleView>,
    /// Whether the exact function is in another language than the source.
    #[serde(skip)]
    pub(super) is_foreign: bool,
    /// The first error of a compiler that has failed.
    #[serde(skip)]
    first_error: String,
}

#[derive(Serialize)]
struct FindingView {
    #[serde(flatten)]
    words: Worded,
    line: Option<usize>,
    lines: Vec<LineView>,
    mended: bool,
    uncovered: bool,
    counterexample: Option<ExampleView>,
    batch: Option<String>,
}

#[derive(Serialize)]
struct LineView {
    #[serde(flatten)]
    blame: Blame,
    suspect: bool,
}

#[derive(Serialize)]
struct MendView {
    verdict: JudgeVerdict,
    cases: usize,
    diff: String,
    least: bool,
}

#[derive(Serialize)]
struct ExampleView {
    input: String,
    expected: String,
    got: String,
    #[serde(skip)]
    cases: Vec<Case>,
}

#[derive(Serialize)]
struct SweptView {
    from: String,
    to: String,
    all: bool,
}

pub(super) fn verdict_names(verdict: JudgeVerdict) -> (&'static str, &'static str) {
    match verdict {
        JudgeVerdict::Accepted => ("AC", "accepted"),
        JudgeVerdict::WrongAnswer => ("WA", "wrong answer"),
        JudgeVerdict::TimeLimit => ("TLE", "time limit exceeded"),
        JudgeVerdict::RuntimeError => ("RE", "runtime error"),
        JudgeVerdict::OutputLimit => ("OLE", "output limit exceeded"),
        JudgeVerdict::CompileError => ("CE", "compile error"),
    }
}

/// The replacements as a unified diff. An empty replacement deletes its line.
fn diff(name: &str, findings: &[Finding]) -> String {
    let mut blames: Vec<&Blame> = findings.iter().flat_map(|finding| &finding.lines).collect();
    blames.sort_by_key(|blame| blame.line);
    let mut diff = format!("--- {0}\n+++ {0}\n", tame_name(name));
    let (mut added, mut removed) = (0, 0);
    for Blame {
        line,
        code,
        replacement,
    } in blames
    {
        let Some(replacement) = replacement else {
            continue;
        };
        let (mut old, mut new) = (vec![code.as_str()], Vec::from_iter(replacement.lines()));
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
        let after = range(line + added - removed, new.len());
        diff += &format!("@@ -{} +{after} @@\n", range(*line, old.len()));
        diff.extend(old.iter().map(|text| format!("-{text}\n")));
        diff.extend(new.iter().map(|text| format!("+{text}\n")));
        (added, removed) = (added + new.len(), removed + old.len());
    }
    diff
}

/// The start of a program's text, without anything that a terminal would act on.
pub(super) fn excerpt(text: &str) -> String {
    let shorten = |line: &str| match line.parse::<rug::Integer>() {
        // A number is shown whole, since it may differ only in its last digit.
        Ok(_) => tame(line),
        Err(_) => tame(&line.chars().take(SHOWN_CHARACTERS).collect::<String>()),
    };
    let mut lines: Vec<String> = text.lines().take(SHOWN_LINES).map(shorten).collect();
    lines.extend(text.lines().nth(SHOWN_LINES).map(|_| "...".into()));
    lines.join("\n")
}

/// The line of a compiler's messages that states the first error. Go's compiler marks none as such.
fn first_error(messages: &str) -> Option<&str> {
    let states_error =
        regex(r"(?i)(?:error|fatal)(?:\[\w+\])?:|undefined reference|multiple definition");
    let mut lines = messages.lines().map(str::trim);
    let stated = lines.clone().find(|line| states_error.is_match(line));
    stated.or_else(|| lines.find(|line| !line.is_empty() && !line.starts_with('#')))
}

fn saved(example: Option<&Counterexample>) -> Option<String> {
    Some(example?.saved.as_ref()?.to_string_lossy().into())
}

impl ExampleView {
    fn new(problem: &Problem, cases: &[Case], got: &str) -> ExampleView {
        ExampleView {
            input: problem.input(cases),
            expected: problem.output(cases).trim_end().into(),
            got: excerpt(got),
            cases: cases.to_vec(),
        }
    }

    /// Where only a whole batch is known to hang or crash, no case can be named.
    fn as_one_case(problem: &Problem, example: &Counterexample) -> Option<ExampleView> {
        if example.cases.len() == 1 {
            return Some(ExampleView::new(problem, &example.cases, &example.got));
        }
        let answer = example.first_wrong.as_ref()?;
        let got = problem.saying(1, &answer.said);
        Some(ExampleView::new(
            problem,
            slice::from_ref(&answer.case),
            &got,
        ))
    }
}

impl FindingView {
    fn new(problem: &Problem, finding: &Finding, name: &str) -> FindingView {
        let example = finding.counterexample.as_ref();
        let line = |blame: &Blame| LineView {
            blame: blame.clone(),
            suspect: blame.replacement.is_none(),
        };
        FindingView {
            words: findings::word(problem, finding, name),
            line: finding.lines.first().map(|blame| blame.line),
            lines: finding.lines.iter().map(line).collect(),
            mended: finding.cure.is_some(),
            uncovered: finding.is_uncovered,
            counterexample: example
                .map(|example| ExampleView::new(problem, &example.cases, &example.got)),
            batch: saved(example),
        }
    }

    fn row(&self, verdict: &'static str) -> Row {
        let mut row = Row {
            verdict,
            kind: self.words.kind,
            behaves_like: self.words.behaves_like.first().cloned().unwrap_or_default(),
            line: self
                .lines
                .first()
                .map(|line| (line.blame.line, line.suspect)),
            ..Row::default()
        };
        if let Some(example) = &self.counterexample {
            row.case = match &example.cases[..] {
                [case] => case.to_string(),
                cases => format!("a batch of {}", cases.len()),
            };
            if example.cases.len() <= SHOWN_CASES {
                row.input.clone_from(&example.input);
                row.expected.clone_from(&example.expected);
                row.got.clone_from(&example.got);
            }
        }
        row
    }
}

impl JudgementView {
    /// Puts a judgement into words. `name` is what the program's source is shown as.
    pub fn new(problem: &Problem, judgement: &Judgement, program: &Program, name: &str) -> Self {
        let findings: Vec<FindingView> = judgement
            .findings
            .iter()
            .map(|finding| FindingView::new(problem, finding, name))
            .collect();
        let words = || findings.iter().map(|finding| &finding.words);
        let joined = |part: fn(&Worded) -> &String| {
            let parts = words().map(part).filter(|part| !part.is_empty()).cloned();
            parts.reduce(|first, next| format!("{first}. Also: {next}"))
        };
        // The smallest wrong answer stands for the verdict, if there is one.
        let own = judgement
            .findings
            .iter()
            .filter(|finding| !finding.is_uncovered);
        let leading = own
            .flat_map(|finding| &finding.counterexample)
            .min_by_key(|example| example.first_wrong.is_none());
        let language = program.language().unwrap_or(Language::Python);
        let fix = problem
            .question
            .fix(language)
            .filter(|_| judgement.verdict != JudgeVerdict::Accepted);
        let is_foreign = fix.as_ref().is_some_and(|fix| fix.language != language);
        let who = match judgement.verdict {
            JudgeVerdict::CompileError => "The compiler",
            _ => "The program",
        };
        let failure = judgement.run_failure.as_ref();
        JudgementView {
            file: program.source().map(|_| name.into()),
            problem: problem.name.clone(),
            assumed: problem.assumed.clone(),
            verdict: judgement.verdict,
            cases: judgement.cases,
            available: judgement.available,
            wrong: judgement.wrong,
            behaves_like: words()
                .map(|words| &words.roundings)
                .find(|roundings| !roundings.is_empty())
                .cloned()
                .unwrap_or_default(),
            diagnosis: joined(|words| &words.diagnosis),
            fix: joined(|words| &words.fix),
            cause: failure.map(|(failure, _)| format!("{who} {failure}.")),
            stderr: failure.map(|(_, errors)| excerpt(errors)),
            batch: saved(leading),
            findings,
            mend: judgement.mend.as_ref().map(|mend| MendView {
                verdict: mend.verdict,
                cases: mend.cases,
                diff: diff(name, &judgement.findings),
                least: judgement.is_mend_least,
            }),
            fix_code: fix.map(|fix| fix.code),
            notes: judgement
                .notes
                .iter()
                .map(|note| findings::note(problem, note, judgement.mend.is_some()))
                .collect(),
            fails_sample: judgement.fails_sample,
            largest_input: judgement.largest_input,
            swept: judgement.swept.as_ref().map(|swept| SweptView {
                from: swept.ks.from.to_string(),
                to: swept.ks.to.to_string(),
                all: swept.is_all,
            }),
            counterexample: leading.and_then(|example| ExampleView::as_one_case(problem, example)),
            is_foreign,
            first_error: failure.map_or(String::new(), |(failure, errors)| {
                first_error(errors).map_or_else(|| format!("{who} {failure}."), excerpt)
            }),
        }
    }

    /// The files in which failing inputs of several cases were saved.
    pub fn batches(&self) -> impl Iterator<Item = &String> {
        self.findings.iter().flat_map(|finding| &finding.batch)
    }

    /// The rows of a class's CSV: one for each finding, or else one for the verdict.
    pub fn rows(&self) -> Vec<Row> {
        let verdict = verdict_names(self.verdict).0;
        match &self.findings[..] {
            [] => vec![Row {
                verdict,
                got: self.first_error.clone(),
                ..Row::default()
            }],
            findings => findings
                .iter()
                .map(|finding| finding.row(verdict))
                .collect(),
        }
    }
}
