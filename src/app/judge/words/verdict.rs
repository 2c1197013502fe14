//! A judgement for people and as JSON.

use super::{
    class::Row,
    findings::{self, wants_code},
    question::{Worded, wording},
    view::{ExampleView, FindingView, JudgementView, LineView, SweptView},
};
use crate::app::judge::{
    finding::{Blame, Cause, Counterexample, Finding},
    problem::Problem,
    trial::{JudgeVerdict, Judgement},
};
use crate::app::render::snippet::snippet;
use crate::language::Language;
use crate::text::{
    tame::{tame, tame_name},
    units::counted,
};

/// How much of a program's output or errors is shown.
const SHOWN_LINES: usize = 20;
const SHOWN_CHARACTERS: usize = 200;
/// A longer input is only saved.
const SHOWN_CASES: usize = 4;
const SHOWN_EQUIVALENTS: usize = 2;

/// A judgement with what it is about.
pub struct Ruling<'a> {
    pub problem: &'a Problem,
    pub judgement: &'a Judgement,
    /// The source's name and text, unless the program is a command.
    pub source: Option<(&'a str, &'a str)>,
    /// The language of the fix.
    pub language: Language,
}

fn names(verdict: JudgeVerdict) -> (&'static str, &'static str) {
    match verdict {
        JudgeVerdict::Accepted => ("AC", "accepted"),
        JudgeVerdict::WrongAnswer => ("WA", "wrong answer"),
        JudgeVerdict::TimeLimit => ("TLE", "time limit exceeded"),
        JudgeVerdict::RuntimeError => ("RE", "runtime error"),
        JudgeVerdict::OutputLimit => ("OLE", "output limit exceeded"),
        JudgeVerdict::CompileError => ("CE", "compile error"),
    }
}

/// The start of a program's text, without anything that a terminal would act on.
fn excerpt(text: &str) -> String {
    // A number is shown whole, since it may differ only in its last digit.
    let room = |line: &str| {
        if line.parse::<rug::Integer>().is_ok() {
            line.len()
        } else {
            SHOWN_CHARACTERS
        }
    };
    let shorten = |line: &str| tame(&line.chars().take(room(line)).collect::<String>());
    let mut lines: Vec<String> = text.lines().take(SHOWN_LINES).map(shorten).collect();
    lines.extend(text.lines().nth(SHOWN_LINES).map(|_| "...".into()));
    lines.join("\n")
}

/// A few of the other shortcuts that predict the same answers.
fn equivalents(names: &[String]) -> Option<String> {
    let others = names.get(1..).filter(|others| !others.is_empty())?;
    let shown = &others[..others.len().min(SHOWN_EQUIVALENTS)];
    let more = if others.len() > shown.len() {
        format!(", and from {} more", others.len() - shown.len())
    } else {
        String::new()
    };
    Some(format!(
        "The same answers would come from {}{more}.\n",
        shown.join(" or ")
    ))
}

impl Ruling<'_> {
    fn worded(&self) -> impl Iterator<Item = (&Finding, Worded)> {
        self.judgement
            .findings
            .iter()
            .map(|finding| (finding, findings::word(self.problem, finding)))
    }

    fn notes(&self) -> impl Iterator<Item = String> {
        self.judgement
            .notes
            .iter()
            .map(|note| findings::note(self.problem, note))
    }

    fn run_failure(&self) -> Option<String> {
        let who = if self.judgement.verdict == JudgeVerdict::CompileError {
            "The compiler"
        } else {
            "The program"
        };
        self.judgement
            .run_failure
            .as_ref()
            .map(|(run_failure, _)| format!("{who} {run_failure}."))
    }

    pub fn text(&self) -> String {
        let Ruling {
            problem, judgement, ..
        } = *self;
        let mut parts = vec![self.heading()];
        for (place, (finding, worded)) in self.worded().enumerate() {
            let number = (judgement.findings.len() > 1)
                .then(|| format!("Fault {} of {}. ", place + 1, judgement.findings.len()));
            let example = finding
                .counterexample
                .as_ref()
                .map(|example| self.failing_input(example, &finding.cause) + "\n\n");
            let others = equivalents(&worded.behaves_like);
            let [number, example, others] =
                [number, example, others].map(Option::unwrap_or_default);
            parts.push(format!(
                "{number}{example}Diagnosis: {}.\n{others}{}Fix: {}.",
                worded.diagnosis,
                self.lines(finding),
                self.fix_words(finding, &worded)
            ));
        }
        if let Some((_, errors)) = &judgement.run_failure {
            let lead = if judgement.verdict == JudgeVerdict::CompileError {
                self.run_failure()
            } else {
                None
            };
            let lead = lead
                .or_else(|| (!errors.trim().is_empty()).then(|| "It wrote these errors:".into()));
            parts.extend(lead.map(|lead| format!("{lead}\n{}", excerpt(errors)).trim_end().into()));
        }
        if judgement
            .findings
            .iter()
            .any(|finding| wants_code(&finding.cause))
        {
            let fix = problem.question.fix(self.language);
            parts.push(wording(problem).about_fix(fix.is_some()));
            let is_foreign = fix
                .as_ref()
                .is_some_and(|fix| fix.language != self.language);
            parts.extend(is_foreign.then(|| "It is in Python, since phloor has none of this size in the language of the source.".into()));
            parts.extend(fix.map(|fix| fix.code.trim_end().into()));
        }
        parts.extend(self.notes().map(|note| format!("Note: {note}")));
        if !problem.assumed.is_empty() && judgement.verdict != JudgeVerdict::CompileError {
            let name = tame_name(&problem.name);
            let keys = problem.assumed.join(", ");
            parts.push(format!(
                "Assumed for {name}, since no statement confirms it: {keys}."
            ));
        }
        parts.join("\n\n") + "\n"
    }

    /// The lines of a finding, as a compiler would show them.
    fn lines(&self, finding: &Finding) -> String {
        let Some((name, text)) = self.source else {
            return String::new();
        };
        let shown = |blame: &Blame| {
            let label = match &blame.mend {
                _ if blame.is_suspect => {
                    "suspect: its constant comes from a loop, so it was not evaluated".into()
                }
                Some(mend) => format!("wrong on this input; write {mend}"),
                None => "wrong on this input".into(),
            };
            snippet(name, text, &blame.span, &label) + "\n"
        };
        finding.lines.iter().map(shown).collect()
    }

    fn fix_words(&self, finding: &Finding, worded: &Worded) -> String {
        if finding.lines.iter().any(|blame| blame.mend.is_some()) {
            format!(
                "write what is shown, which is proved exact within the limits; or {}",
                worded.fix
            )
        } else {
            worded.fix.clone()
        }
    }

    /// For each finding, or else once for the verdict.
    pub fn rows(&self) -> Vec<Row> {
        let verdict = names(self.judgement.verdict).0;
        let row = |(finding, worded): (&Finding, Worded)| {
            let example = finding.counterexample.as_ref();
            let short = example.filter(|example| example.cases.len() <= SHOWN_CASES);
            Row {
                verdict,
                kind: worded.kind,
                behaves_like: worded.behaves_like.first().cloned().unwrap_or_default(),
                line: finding
                    .lines
                    .first()
                    .map(|blame| (blame.line, blame.is_suspect)),
                case: example.map_or(String::new(), |example| match &example.cases[..] {
                    [case] => case.to_string(),
                    cases => format!("a batch of {}", cases.len()),
                }),
                input: short
                    .map(|example| self.problem.input(&example.cases))
                    .unwrap_or_default(),
                expected: short
                    .map(|example| self.problem.output(&example.cases))
                    .unwrap_or_default(),
                got: short
                    .map(|example| excerpt(&example.got))
                    .unwrap_or_default(),
            }
        };
        let rows: Vec<Row> = self.worded().map(row).collect();
        if rows.is_empty() {
            vec![Row {
                verdict,
                ..Row::default()
            }]
        } else {
            rows
        }
    }

    fn heading(&self) -> String {
        let Judgement {
            verdict,
            cases,
            available,
            wrong,
            ..
        } = *self.judgement;
        let (code, name) = names(verdict);
        let start = format!("{code} ({name}) on {}", tame_name(&self.problem.name));
        let mut heading = match verdict {
            JudgeVerdict::Accepted => format!(
                "{start}: all {} right.\n{}",
                counted(cases, "case"),
                self.coverage()
            ),
            JudgeVerdict::WrongAnswer if wrong > 1 => {
                format!(
                    "{start}: {wrong} of the {} tried fail.",
                    counted(cases, "case")
                )
            }
            _ => format!("{start}."),
        };
        if self.judgement.fails_sample {
            heading += "\nIt fails the sample.";
        }
        if self.judgement.could_run_more && self.judgement.run_failure.is_none() {
            if self.problem.cases_per_input(2) == 1 {
                heading += &format!("\n--thorough runs all {available} cases.");
            } else if verdict == JudgeVerdict::Accepted {
                heading += &format!("\n--thorough adds {}.", wording(self.problem).sweep(None));
            }
        }
        heading
    }

    fn coverage(&self) -> String {
        let mut text = format!("Tried: {}", wording(self.problem).coverage());
        if let Some(count) = self.judgement.largest_input {
            let is_most = self.problem.max_cases == Some(count as u64);
            text += &format!(
                "; and one input of {count} cases, {} the largest T",
                if is_most { "which is" } else { "short of" }
            );
        }
        if let Some(swept) = &self.judgement.swept {
            text += &format!(".\nAlso {}", wording(self.problem).sweep(Some(swept)));
        }
        text + ".\nThat is evidence, not a proof."
    }

    fn failing_input(&self, example: &Counterexample, cause: &Cause) -> String {
        let input = self.problem.input(&example.cases);
        let is_short = example.cases.len() <= SHOWN_CASES;
        let mut text = match (&example.saved, &example.first_wrong) {
            (None, Some(_)) => format!("Smallest failing input found:\n{input}"),
            (None, None) => format!("Failing input:\n{input}"),
            (Some(_), _) if matches!(cause, Cause::Misreads(_)) => {
                format!("Failing input:\n{input}")
            }
            (Some(path), _) if is_short => format!(
                "It fails only in a batch, saved as {}\n{input}",
                path.display()
            ),
            (Some(path), _) => {
                format!(
                    "It fails only in a batch of {} cases, saved as {}\n",
                    example.cases.len(),
                    path.display()
                )
            }
        };
        let indented = |lines: &str| {
            if lines.is_empty() {
                "(nothing)".into()
            } else {
                excerpt(lines).replace('\n', "\n          ")
            }
        };
        match &example.first_wrong {
            Some(_) if is_short => {
                text += &format!(
                    "expected: {}\ngot:      {}",
                    indented(&self.problem.output(&example.cases)),
                    indented(&example.got)
                );
            }
            Some(answer) if answer.said.is_answer() => {
                text += &format!("The first wrong answer is to `{}`.", answer.case)
            }
            _ => {}
        }
        text.trim_end().into()
    }

    fn line_view(&self, blame: &Blame) -> LineView {
        LineView {
            line: blame.line,
            code: self.source.map(|(_, text)| text[blame.span.clone()].into()),
            suspect: blame.is_suspect,
            replacement: blame.mend.clone(),
        }
    }

    fn example_view(&self, example: &Counterexample) -> ExampleView {
        ExampleView {
            input: self.problem.input(&example.cases),
            expected: self.problem.output(&example.cases).trim_end().into(),
            got: excerpt(&example.got),
        }
    }

    /// The one counterexample that stands for the verdict: the smallest wrong answer if there is one.
    fn leading_example(&self) -> Option<&Counterexample> {
        let mut examples = self
            .judgement
            .findings
            .iter()
            .flat_map(|finding| &finding.counterexample);
        examples
            .clone()
            .find(|example| example.first_wrong.is_some())
            .or(examples.next())
    }

    /// That counterexample as one case. Where only a whole batch is known to hang or crash, none can be named.
    fn leading_case(&self) -> Option<ExampleView> {
        let example = self.leading_example()?;
        if example.cases.len() == 1 {
            return Some(self.example_view(example));
        }
        let answer = example.first_wrong.as_ref()?;
        let got = self.problem.saying(1, &answer.said);
        Some(self.example_view(&Counterexample {
            cases: vec![answer.case.clone()],
            got,
            first_wrong: None,
            saved: None,
        }))
    }

    /// The ways of rounding that predict the answers.
    fn behaves_like(&self) -> Vec<String> {
        let mut all = self.worded().map(|(_, worded)| worded.roundings);
        all.find(|roundings| !roundings.is_empty())
            .unwrap_or_default()
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::to_value(self.view()).expect("its keys are names")
    }

    pub fn view(&self) -> JudgementView {
        let Ruling {
            problem, judgement, ..
        } = *self;
        let saved = |example: Option<&Counterexample>| {
            Some(example?.saved.as_ref()?.to_string_lossy().into_owned())
        };
        let finding = |(finding, worded): (&Finding, Worded)| FindingView {
            kind: worded.kind,
            behaves_like: worded.behaves_like,
            diagnosis: worded.diagnosis,
            fix: worded.fix,
            line: finding.lines.first().map(|blame| blame.line),
            lines: finding
                .lines
                .iter()
                .map(|blame| self.line_view(blame))
                .collect(),
            exceptions: worded.exceptions,
            counterexample: finding
                .counterexample
                .as_ref()
                .map(|example| self.example_view(example)),
            batch: saved(finding.counterexample.as_ref()),
        };
        let joined = |part: fn(Worded) -> String| {
            self.worded()
                .map(|(_, worded)| part(worded))
                .reduce(|first, next| format!("{first}. Also: {next}"))
        };
        JudgementView {
            file: self.source.map(|(name, _)| name.into()),
            problem: problem.name.clone(),
            assumed: problem.assumed.clone(),
            verdict: judgement.verdict,
            cases: judgement.cases,
            available: judgement.available,
            wrong: judgement.wrong,
            behaves_like: self.behaves_like(),
            diagnosis: joined(|worded| worded.diagnosis),
            fix: joined(|worded| worded.fix),
            cause: self.run_failure(),
            stderr: judgement
                .run_failure
                .as_ref()
                .map(|(_, errors)| excerpt(errors)),
            batch: saved(self.leading_example()),
            findings: self.worded().map(finding).collect(),
            fix_code: problem
                .question
                .fix(self.language)
                .map(|fix| fix.code)
                .filter(|_| judgement.verdict != JudgeVerdict::Accepted),
            notes: self.notes().collect(),
            fails_sample: judgement.fails_sample,
            largest_input: judgement.largest_input,
            swept: judgement.swept.as_ref().map(|swept| SweptView {
                from: swept.ks.from.to_string(),
                to: swept.ks.to.to_string(),
                all: swept.is_all,
            }),
            counterexample: self.leading_case(),
            text: self.text(),
            rows: self.rows(),
        }
    }
}
