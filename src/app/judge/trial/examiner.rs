//! Gives a program some cases, and reads its answers.

use super::calls;
use crate::app::judge::{
    case::{Answer, Case, Said},
    entry::is_driven,
    finding::Counterexample,
    problem::{Problem, answers::Lines, tokens::FormatFlaws},
};
use crate::app::runner::{
    process::{Feed, Limits, Run, RunFailure, is_starved},
    program::Program,
};
use crate::error::{Error, Result};
use std::{io, sync::Mutex, time::Duration};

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

#[derive(Clone, Copy)]
enum InputEnd {
    Comes,
    NeverComes,
}

/// One run of a program, and its answers.
pub struct Response {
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

    pub fn first_wrong(&self, cases: &[Case]) -> Option<Answer> {
        let place = self.is_wrong.iter().position(|is_wrong| *is_wrong)?;
        Some(Answer {
            case: cases[place].clone(),
            said: self.said[place].clone(),
            is_wrong: true,
        })
    }

    pub fn fails(&self, cases: &[Case]) -> bool {
        self.run_failure.is_some()
            || self.alignment != Alignment::Plain
            || self.first_wrong(cases).is_some()
    }

    pub fn counterexample(&self, cases: &[Case]) -> Counterexample {
        let whole = || Answer {
            case: cases[0].clone(),
            said: Said::Other(self.got.clone()),
            is_wrong: true,
        };
        let first_wrong = self
            .run_failure
            .is_none()
            .then(|| self.first_wrong(cases).unwrap_or_else(whole));
        Counterexample {
            cases: cases.to_vec(),
            got: self.got.clone(),
            first_wrong,
            saved: None,
        }
    }
}

pub struct Examiner<'a> {
    pub problem: &'a Problem,
    pub program: &'a Program<'a>,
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
    pub fn ask(&self, cases: &[Case]) -> Result<Response> {
        self.run(cases, InputEnd::Comes, self.time_limit)
    }

    /// Runs it under a short limit, which is enough to tell a hang from a run that ends.
    pub fn probe(&self, cases: &[Case]) -> Result<Response> {
        self.run(cases, InputEnd::Comes, self.probe_limit())
    }

    /// Runs it under the short limit, on an input that never ends.
    pub fn probe_without_end(&self, cases: &[Case]) -> Result<Response> {
        self.run(cases, InputEnd::NeverComes, self.probe_limit())
    }

    /// How many of these calls a function answers within one time limit. `None` if it answers them all.
    pub fn calls_in_time(&self, cases: &[Case]) -> Result<Option<usize>> {
        let reply = self.run_once(cases, InputEnd::Comes, self.time_limit)?;
        Ok(calls::answered_in_time(&reply))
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

    fn run_once(&self, cases: &[Case], end: InputEnd, limit: Duration) -> Result<Run> {
        let input = self.problem.input(cases);
        let feed = match end {
            InputEnd::Comes => Feed::Whole(&input),
            InputEnd::NeverComes => Feed::Endless(&input),
        };
        let limits = Limits::solution(limit);
        let attempt = || self.program.run(feed, limits, &self.problem.files);
        match attempt() {
            Err(error) if is_starved(&error) => attempt(),
            reply => reply,
        }
    }

    fn run(&self, cases: &[Case], end: InputEnd, limit: Duration) -> Result<Response> {
        let once = |cases: &[Case]| self.run_once(cases, end, limit);
        let (run, slow_call) = if is_driven(self.problem) {
            calls::call_each(cases, once)?
        } else {
            (once(cases)?, None)
        };
        if run.run_failure.is_none() && !cases.is_empty() {
            let mut times = self.times.lock().expect("no panic holds the lock");
            let (shortest, longest) = times.unwrap_or((run.elapsed, run.elapsed));
            *times = Some((shortest.min(run.elapsed), longest.max(run.elapsed)));
        }
        let (lines, flaws) = lines_of(self.problem, &run.output, cases.len())
            .map_err(Error::io("cannot read the output"))?;
        let got = lines[..lines.len().min(KEPT_LINES)]
            .join("\n")
            .chars()
            .take(KEPT_BYTES)
            .collect();
        let (mut said, alignment) = match_up(self.problem, &lines, cases.len());
        if alignment == Alignment::Misshapen && cases.len() == 1 {
            said.push(Said::Other(String::clone(&got)));
        }
        // Only a run that did not end well shows its errors.
        let stderr = if run.run_failure.is_some() {
            run.stderr
        } else {
            String::new()
        };
        let is_wrong = cases
            .iter()
            .zip(&said)
            .map(|(case, said)| *said != self.problem.question.answer(case))
            .collect();
        Ok(Response {
            said,
            is_wrong,
            alignment,
            got,
            run_failure: run.run_failure,
            stderr,
            flaws,
            used_file: run.used_file,
            slow_call,
        })
    }
}

fn lines_of(
    problem: &Problem,
    output: &[u8],
    cases: usize,
) -> io::Result<(Vec<String>, FormatFlaws)> {
    let mut reader = Lines::new(problem, output)?.whole_for(cases);
    let mut lines = Vec::new();
    while let Some((_, line)) = reader
        .next()?
        .filter(|_| lines.len() < 4 * cases + SPARE_LINES)
    {
        lines.push(line);
    }
    Ok((lines, reader.flaws()))
}

fn match_up(problem: &Problem, lines: &[String], cases: usize) -> (Vec<Said>, Alignment) {
    if lines.len() == cases {
        let shorten = |said: Said| match said {
            Said::Other(text) => Said::Other(text.chars().take(KEPT_BYTES).collect()),
            answer => answer,
        };
        return (
            lines
                .iter()
                .zip(1..)
                .map(|(line, number)| shorten(problem.said(number, line)))
                .collect(),
            Alignment::Plain,
        );
    }
    let mut among_others = Vec::new();
    for line in lines {
        among_others.extend(
            Some(problem.said(among_others.len() as u64 + 1, line)).filter(Said::is_answer),
        );
    }
    // A loop that misses the end of the input repeats its last answer.
    let surplus = among_others
        .get(cases..)
        .filter(|_| among_others.len() == lines.len());
    let is_run_on =
        surplus.is_some_and(|surplus| surplus.windows(2).all(|pair| pair[0] == pair[1]));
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
