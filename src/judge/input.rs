//! Reading the cases of an input, one at a time, and checking that it is legal.

use super::{
    problem::{Layout, Problem},
    words::Words,
};
use crate::error::{Error, Result, quoted};
use crate::exact::digits::{brief, counted};
use crate::game::Position;
use rug::{Assign, Integer};
use std::io::{BufWriter, Read, Write};

pub struct Input<'a> {
    problem: &'a Problem,
    source: Source<'a>,
    /// How many cases the layout or the count announces.
    announced: Option<u64>,
    read: u64,
    /// The largest first and second pile.
    most: [Integer; 2],
    /// The first and last line of the latest case; before that, the line of the count.
    lines: (u64, u64),
}

struct Source<'a> {
    words: Words<'a>,
    name: &'a str,
}

impl Source<'_> {
    fn fault(&self, line: u64, cause: impl AsRef<str>) -> Error {
        Error::Input(format!("{}:{line}: {}", self.name, cause.as_ref()))
    }

    fn advance(&mut self) -> Result<bool> {
        self.words.advance().map_err(Error::io(format_args!("cannot read {}", self.name)))
    }

    /// Reads the current word as a number within its limits.
    fn parse(&self, what: &str, least: &Integer, most: &Integer, out: &mut Integer) -> Result<()> {
        let word = &self.words.word[..];
        let digits = word.strip_prefix(b"+").or(word.strip_prefix(b"-")).unwrap_or(word);
        let fault =
            |cause: String| Err(self.fault(self.words.line, format!("{what} {} {cause}", quoted(&self.words.text()))));
        if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) || self.words.is_cut() {
            return fault("is not a whole number in plain digits".into());
        }
        match Some(digits).filter(|digits| digits.len() < 20) {
            Some(short) => out.assign(short.iter().fold(0, |n, digit| n * 10 + u64::from(digit - b'0'))),
            None => out.assign(Integer::parse(digits).expect("these are digits")),
        }
        if *out < *least || (word[0] == b'-' && *out != 0) {
            fault(format!("is below the limit of {}", brief(least)))
        } else if *out > *most {
            fault(format!("is past the limit of {}", brief(most)))
        } else {
            Ok(())
        }
    }

    fn next_number(&mut self, what: &str, least: &Integer, most: &Integer, out: &mut Integer) -> Result<()> {
        if !self.advance()? {
            return Err(self.fault(self.words.line, format!("the file ends where {what} should be")));
        }
        self.parse(what, least, most, out)
    }
}

impl<'a> Input<'a> {
    /// Reads what comes before the first case. Errors start with `name`.
    pub fn open(problem: &'a Problem, reader: impl Read + 'a, name: &'a str) -> Result<Input<'a>> {
        let mut source =
            Source { words: Words::new(reader).map_err(Error::io(format_args!("cannot read {name}")))?, name };
        let mut most = [problem.max_pile.clone(), problem.max_pile.clone()];
        if problem.layout == Layout::Board {
            for side in &mut most {
                source.next_number("the board's side", &1.into(), &(problem.max_pile.clone() + 1), side)?;
                *side -= 1;
            }
        }
        let (mut announced, mut line) = ((problem.layout == Layout::Single).then_some(1), 0);
        if matches!(problem.layout, Layout::Counted | Layout::Board) {
            let mut count = Integer::new();
            source.next_number(
                "the number of cases",
                &Integer::ZERO,
                &problem.max_cases.unwrap_or(u64::MAX).into(),
                &mut count,
            )?;
            (announced, line) = (count.to_u64(), source.words.line);
        }
        Ok(Input { problem, source, announced, read: 0, most, lines: (line, line) })
    }

    /// The line on which the latest case starts.
    pub fn line(&self) -> u64 {
        self.lines.0
    }

    /// Reads the next case into `case`, and says whether there was one.
    pub fn next(&mut self, case: &mut Position) -> Result<bool> {
        let Input { problem, source, most, .. } = self;
        let (more, start) = (source.advance()?, source.words.line);
        match (more, self.announced) {
            (false, Some(count)) if self.read < count => {
                return Err(source.fault(
                    start,
                    format!("the file ends after {}, but should have {count}", counted(self.read, "case")),
                ));
            }
            (false, _) => return Ok(false),
            (true, count) if Some(self.read) == count.or(problem.max_cases) => {
                let cause = format!(
                    "{} comes after the {} that the file may have",
                    quoted(&source.words.text()),
                    counted(self.read, "case")
                );
                return Err(source.fault(start, cause));
            }
            (true, _) => {}
        }
        source.parse("the pile", &problem.min_pile, &most[0], &mut case.a)?;
        source.next_number("the second pile", &problem.min_pile, &most[1], &mut case.b)?;
        if let Some(max_slack) = &problem.max_slack {
            source.next_number("the slack", &Integer::ZERO, max_slack, &mut case.slack)?;
        }
        // A case may have several lines, and a line several cases. Both at once is a missing number.
        let (before, now) = (self.lines, (start, source.words.line));
        if let Some((line, _)) =
            [before, now].into_iter().find(|(first, last)| first != last).filter(|_| before.1 == start)
        {
            let numbers = 2 + u8::from(problem.max_slack.is_some());
            return Err(source.fault(
                line,
                format!("this line ends inside a case: a number is missing or extra, since a case has {numbers}"),
            ));
        }
        (self.lines, self.read) = (now, self.read + 1);
        Ok(true)
    }
}

pub(super) fn read_all(problem: &Problem, reader: impl Read, name: &str) -> Result<Vec<Position>> {
    let (mut input, mut case, mut cases) = (Input::open(problem, reader, name)?, Position::default(), Vec::new());
    while input.next(&mut case)? {
        cases.push(case.clone());
    }
    Ok(cases)
}

/// Writes the exact answer to each case of an input.
pub fn solve(problem: &Problem, reader: impl Read, name: &str, out: impl Write) -> Result<()> {
    let (mut input, mut case, mut out) =
        (Input::open(problem, reader, name)?, Position::default(), BufWriter::with_capacity(1 << 16, out));
    let unwritten = || Error::io("cannot write the answers");
    loop {
        match input.next(&mut case) {
            Ok(true) => out
                .write_all(problem.answer(&case).as_bytes())
                .and_then(|()| out.write_all(b"\n"))
                .map_err(unwritten())?,
            Ok(false) => return out.flush().map_err(unwritten()),
            Err(error) => {
                // Answers that are still held back may belong to misread cases.
                drop(out.into_parts());
                return Err(error);
            }
        }
    }
}
