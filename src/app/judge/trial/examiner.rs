//! Gives a program some cases, and reads its answers.

use super::calls;
use crate::app::judge::{
    case::{Answer, Case, Cases, Said},
    entry::is_driven,
    finding::{Cause, Counterexample, Finding},
    problem::{Problem, answers::Lines, tokens::FormatFlaws},
};
use crate::app::runner::{
    process::{Feed, Limits, Run, RunFailure, is_starved},
    program::Program,
};
use crate::error::{Error, Result};
use itertools::Itertools;
use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

/// How much of an output is kept to show.
const KEPT_LINES: usize = 21;
const KEPT_BYTES: usize = 3000;
/// Past the answers, this many more lines are read.
const SPARE_LINES: usize = 1000;

/// How the lines of an output go with the cases.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Alignment {
    /// There is one line for each case.
    Plain,
    RunTogether,
    ExtraOutput,
    /// There is no telling which is for which.
    Misshapen,
}

/// The cases of one run.
pub type Batch = Arc<[Case]>;

/// One run of a program, and its answers.
pub struct Response {
    pub cases: Batch,
    /// The answer to each case. There are none if the lines cannot be matched with the cases, unless there is only one case.
    pub said: Vec<Said>,
    /// For each of those, whether it is wrong.
    pub is_wrong: Vec<bool>,
    pub alignment: Alignment,
    /// The start of the output.
    pub got: String,
    pub run_failure: Option<RunFailure>,
    pub stderr: String,
    pub flaws: FormatFlaws,
    pub used_file: bool,
    /// The case on which one call of a function passed the time limit.
    pub slow_call: Option<Case>,
}

impl Response {
    /// Whether the run failed or its output cannot be matched with the cases, so that no answer can be trusted.
    pub fn is_trouble(&self) -> bool {
        self.run_failure.is_some() || self.alignment == Alignment::Misshapen
    }

    pub fn is_slow(&self) -> bool {
        self.run_failure.is_some_and(RunFailure::is_timeout)
    }

    pub fn has_wrong_answer(&self) -> bool {
        self.is_wrong.contains(&true)
    }

    pub fn fails(&self) -> bool {
        self.run_failure.is_some() || self.alignment != Alignment::Plain || self.has_wrong_answer()
    }

    /// What was said for the case at this place.
    pub fn answer(&self, place: usize) -> Answer {
        Answer {
            case: self.cases[place].clone(),
            said: self.said[place].clone(),
            is_wrong: self.is_wrong[place],
        }
    }

    pub fn first_wrong(&self) -> Option<Answer> {
        Some(self.answer(self.is_wrong.iter().position(|it| *it)?))
    }

    /// A finding with this run as its counterexample.
    pub fn finding(&self, cause: Cause) -> Finding {
        let first_wrong = self.first_wrong().unwrap_or_else(|| Answer {
            case: self.cases[0].clone(),
            said: Said::Other(self.got.clone()),
            is_wrong: true,
        });
        let counterexample = Counterexample {
            cases: self.cases.to_vec(),
            got: self.got.clone(),
            first_wrong: self.run_failure.is_none().then_some(first_wrong),
            saved: None,
        };
        Finding::new(cause, Some(counterexample))
    }
}

/// Runs one program on cases of one problem.
pub struct Examiner<'a> {
    pub problem: &'a Problem,
    pub program: &'a Program<'a>,
    /// The cases that the program is to be tried on.
    pub cases: &'a Cases,
    pub time_limit: Duration,
    /// The shortest and the longest of the runs that had a case, and ended well.
    pub times: Mutex<Option<(Duration, Duration)>>,
}

impl<'a> Examiner<'a> {
    /// An examiner of the same program for another problem.
    pub fn with(&self, problem: &'a Problem) -> Examiner<'a> {
        Examiner {
            problem,
            times: self.times().into(),
            ..*self
        }
    }

    /// Runs the program on these cases, under the time limit.
    pub fn ask(&self, cases: impl Into<Batch>) -> Result<Response> {
        self.respond(cases.into(), self.time_limit)
    }

    /// The same, but it gives the run only if the program fails in any way.
    pub fn failure(&self, cases: impl Into<Batch>) -> Result<Option<Response>> {
        Ok(Some(self.ask(cases)?).filter(Response::fails))
    }

    /// Runs it under a short limit, which is enough to tell a hang from a run that ends.
    pub fn probe(&self, cases: impl Into<Batch>) -> Result<Response> {
        self.respond(cases.into(), self.probe_limit())
    }

    /// Whether it waits quietly after these cases, for as long as its input does not end.
    pub fn waits_after(&self, cases: &[Case]) -> Result<bool> {
        let input = self.problem.input(cases);
        let run = self.run(Feed::Endless(&input), self.probe_limit())?;
        Ok(matches!(run.run_failure, Some(RunFailure::Wall(_))))
    }

    pub fn times(&self) -> Option<(Duration, Duration)> {
        *self.times.lock().expect("no panic holds the lock")
    }

    fn probe_limit(&self) -> Duration {
        let to_start = self
            .times()
            .map_or(self.time_limit / 4, |(shortest, _)| shortest * 3);
        to_start.clamp(self.time_limit / 8, self.time_limit)
    }

    /// Makes one run, and repeats it if the machine was too busy for it.
    pub fn run(&self, feed: Feed, limit: Duration) -> Result<Run> {
        let limits = Limits::solution(limit);
        let attempt = || self.program.run(feed, limits, &self.problem.files);
        match attempt() {
            Err(error) if is_starved(&error) => attempt(),
            run => run,
        }
    }

    fn respond(&self, cases: Batch, limit: Duration) -> Result<Response> {
        let once = |cases: &[Case]| self.run(Feed::Whole(&self.problem.input(cases)), limit);
        let (run, slow_call) = if is_driven(self.problem) {
            calls::call_each(&cases, once)?
        } else {
            (once(&cases)?, None)
        };
        if run.run_failure.is_none() && !cases.is_empty() {
            let mut times = self.times.lock().expect("no panic holds the lock");
            let (shortest, longest) = times.unwrap_or((run.elapsed, run.elapsed));
            *times = Some((shortest.min(run.elapsed), longest.max(run.elapsed)));
        }
        let unreadable = || Error::io("cannot read the output");
        let reader = Lines::new(self.problem, &run.output[..]).map_err(unreadable())?;
        let mut reader = reader.whole_for(cases.len());
        let mut lines = Vec::new();
        while lines.len() < 4 * cases.len() + SPARE_LINES
            && let Some((_, line)) = reader.next().map_err(unreadable())?
        {
            lines.push(line);
        }
        let got = shortened(&lines[..lines.len().min(KEPT_LINES)].join("\n"));
        let (mut said, alignment) = match_up(self.problem, &lines, cases.len());
        if alignment == Alignment::Misshapen && cases.len() == 1 {
            said.push(Said::Other(got.clone()));
        }
        let is_wrong = |(case, said): (&Case, &Said)| *said != self.problem.question.answer(case);
        Ok(Response {
            is_wrong: cases.iter().zip(&said).map(is_wrong).collect(),
            cases,
            said,
            alignment,
            got,
            run_failure: run.run_failure,
            // Only a run that did not end well shows its errors.
            stderr: run.run_failure.map_or(String::new(), |_| run.stderr),
            flaws: reader.flaws(),
            used_file: run.used_file,
            slow_call,
        })
    }
}

fn shortened(text: &str) -> String {
    text.chars().take(KEPT_BYTES).collect()
}

fn match_up(problem: &Problem, lines: &[String], cases: usize) -> (Vec<Said>, Alignment) {
    if lines.len() == cases {
        let said = |(line, number): (&String, u64)| match problem.said(number, line) {
            Said::Other(text) => Said::Other(shortened(&text)),
            answer => answer,
        };
        return (lines.iter().zip(1..).map(said).collect(), Alignment::Plain);
    }
    let mut among_others = Vec::new();
    for line in lines {
        let said = problem.said(among_others.len() as u64 + 1, line);
        among_others.extend(said.is_answer().then_some(said));
    }
    // A loop that misses the end of the input repeats its last answer.
    let has_only_answers = among_others.len() == lines.len();
    let surplus = among_others.get(cases..);
    let is_run_on = has_only_answers && surplus.is_some_and(|it| it.iter().all_equal());
    if among_others.len() == cases || is_run_on {
        among_others.truncate(cases);
        return (among_others, Alignment::ExtraOutput);
    }
    match run_together(problem, &lines.join(" ")).filter(|said| said.len() == cases) {
        Some(said) => (said, Alignment::RunTogether),
        None => (Vec::new(), Alignment::Misshapen),
    }
}

/// The answers, if the text is nothing else.
fn run_together(problem: &Problem, mut text: &str) -> Option<Vec<Said>> {
    let mut words: Vec<&String> = problem.question.words().iter().collect();
    // One answer may begin with the other.
    words.sort_by_key(|word| std::cmp::Reverse(word.len()));
    let mut all = Vec::new();
    while !text.is_empty() {
        let rest = text.strip_prefix(&problem.prefix_of(all.len() as u64 + 1))?;
        let word = words.iter().find(|word| rest.starts_with(word.as_str()));
        let len = word.map_or(rest.find(' ').unwrap_or(rest.len()), |word| word.len());
        all.push(problem.answer_in(&rest[..len])?);
        text = rest[len..].trim_start();
    }
    Some(all)
}
