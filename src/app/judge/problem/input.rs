//! Reading the cases of an input, one at a time, and checking that it is legal.

use super::{
    Layout, Problem,
    tokens::{FormatFlaw, FormatFlaws, Token, Tokens},
};
use crate::app::judge::{case::Case, question::Field};
use crate::error::{Error, Result, quoted};
use crate::text::{
    digits::brief,
    tame::{is_unruly, tame},
    units::counted,
};
use rug::{Assign, Integer};
use std::{
    collections::VecDeque,
    io::{self, BufWriter, Read, Write},
    path::Path,
};

/// A reader of the cases of one input, which reports the first thing in it that is illegal.
pub struct Input<'a> {
    problem: &'a Problem,
    source: TokenStream<'a>,
    /// How many cases the layout or the count announces.
    announced: Option<u64>,
    read: u64,
    /// The numbers of a case, with any lower limits that a board sets.
    fields: Vec<Field>,
    /// The first and last line of the latest case; before that, the line of the count.
    lines: (u64, u64),
}

struct TokenStream<'a> {
    words: Tokens<'a>,
    name: &'a str,
    word: Token,
    /// Tokens that were looked at to see whether the terminator has come.
    ahead: VecDeque<Token>,
}

pub(crate) fn unread(name: &str) -> impl FnOnce(io::Error) -> Error {
    Error::file("read", Path::new(name))
}

impl TokenStream<'_> {
    fn fault(&self, line: u64, cause: impl AsRef<str>) -> Error {
        Error::Input(format!("{}:{line}: {}", self.name, cause.as_ref()))
    }

    fn advance(&mut self) -> Result<bool> {
        let Some(word) = self.ahead.pop_front() else {
            return self.words.next(&mut self.word).map_err(unread(self.name));
        };
        self.word = word;
        Ok(true)
    }

    /// If these words start at the current one, this moves to the last of them.
    fn takes(&mut self, wanted: &[String]) -> Result<bool> {
        let Some((_, others)) = wanted
            .split_first()
            .filter(|(first, _)| **first == self.word.text)
        else {
            return Ok(false);
        };
        let mut word = Token::default();
        while self.ahead.len() < others.len()
            && self.words.next(&mut word).map_err(unread(self.name))?
        {
            self.ahead.push_back(word.clone());
        }
        let is_there = self.ahead.iter().map(|word| &word.text).eq(others);
        while is_there && !self.ahead.is_empty() {
            self.advance()?;
        }
        Ok(is_there)
    }

    /// Reads the current word as a number within its limits.
    fn parse(
        &mut self,
        what: &str,
        least: &Integer,
        most: &Integer,
        out: &mut Integer,
    ) -> Result<()> {
        let word = self.word.text.as_bytes();
        let digits = word
            .strip_prefix(b"+")
            .or(word.strip_prefix(b"-"))
            .unwrap_or(word);
        if digits.len() < word.len() || matches!(digits, [b'0', _, ..]) {
            self.words.note(FormatFlaw::NumberForm, self.word.line);
        }
        let fault = |cause: &str| {
            Err(self.fault(
                self.word.line,
                format!("{what} {} {cause}", quoted(&self.word.text)),
            ))
        };
        if word.contains(&0) {
            return fault(
                "holds a NUL: if the file is UTF-16, save it with a byte-order mark, or as UTF-8",
            );
        }
        if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
            return fault("is not a whole number in plain digits");
        }
        match Some(digits).filter(|digits| digits.len() < 20) {
            Some(short) => out.assign(
                short
                    .iter()
                    .fold(0, |n, digit| n * 10 + u64::from(digit - b'0')),
            ),
            None => out.assign(Integer::parse(digits).expect("these are digits")),
        }
        if *out < *least || (word[0] == b'-' && *out != 0) {
            fault(&format!("is below the limit of {}", brief(least)))
        } else if *out > *most {
            fault(&format!("is past the limit of {}", brief(most)))
        } else if self.word.is_cut() {
            fault("has thousands of leading zeros")
        } else {
            Ok(())
        }
    }

    fn next_number(
        &mut self,
        what: &str,
        least: &Integer,
        most: &Integer,
        out: &mut Integer,
    ) -> Result<()> {
        if !self.advance()? {
            return Err(self.fault(
                self.word.line,
                format!("the file ends where {what} should be"),
            ));
        }
        self.parse(what, least, most, out)
    }
}

impl<'a> Input<'a> {
    /// Reads what comes before the first case. Errors start with `name`.
    pub fn open(problem: &'a Problem, reader: impl Read + 'a, name: &'a str) -> Result<Input<'a>> {
        let words = Tokens::new(reader).map_err(unread(name))?;
        let mut source = TokenStream {
            words,
            name,
            word: Token {
                text: String::new(),
                line: 1,
            },
            ahead: VecDeque::new(),
        };
        let mut fields = problem.question.fields();
        if problem.layout == Layout::Board {
            for side in fields.iter_mut().take(2).map(|field| &mut field.limits.to) {
                source.next_number("the board's side", &1.into(), &(side.clone() + 1), side)?;
                *side -= 1;
            }
        }
        let mut announced = (problem.layout == Layout::Single).then_some(1);
        let mut line = 0;
        if matches!(problem.layout, Layout::Counted | Layout::Board) {
            let mut count = Integer::new();
            let limit = problem.max_cases.unwrap_or(u64::MAX);
            source.next_number(
                "the number of cases",
                &Integer::ZERO,
                &limit.into(),
                &mut count,
            )?;
            announced = count.to_u64();
            line = source.word.line;
        }
        Ok(Input {
            problem,
            source,
            announced,
            read: 0,
            fields,
            lines: (line, line),
        })
    }

    /// The line on which the latest case starts.
    pub fn line(&self) -> u64 {
        self.lines.0
    }

    pub fn flaws(self) -> FormatFlaws {
        self.source.words.flaws
    }

    /// Moves to the first word of a case, and says whether there is one.
    fn find_case(&mut self) -> Result<bool> {
        let Input {
            problem, source, ..
        } = self;
        let terminator = || quoted(&problem.terminator.join(" "));
        let surplus = |source: &TokenStream, after: String| {
            source.fault(
                source.word.line,
                format!("{} comes after {after}", quoted(&source.word.text)),
            )
        };
        if !source.advance()? {
            let cause = match self.announced {
                Some(count) if self.read < count => {
                    format!(
                        "after {}, but should have {count}",
                        counted(self.read, "case")
                    )
                }
                _ if !problem.terminator.is_empty() => {
                    format!("without the closing {}", terminator())
                }
                _ => return Ok(false),
            };
            return Err(source.fault(source.word.line, format!("the file ends {cause}")));
        }
        if source.takes(&problem.terminator)? {
            return if source.advance()? {
                Err(surplus(source, format!("the closing {}", terminator())))
            } else {
                Ok(false)
            };
        }
        if Some(self.read) == self.announced.or(problem.max_cases) {
            return Err(surplus(
                source,
                format!("the {} that the file may have", counted(self.read, "case")),
            ));
        }
        Ok(true)
    }

    /// Reads the next case into `case`, and says whether there was one. After `false` it must not be asked again.
    pub fn next(&mut self, case: &mut Case) -> Result<bool> {
        if !self.find_case()? {
            return Ok(false);
        }
        let Input { source, fields, .. } = self;
        let start = source.word.line;
        case.numbers.resize(fields.len(), Integer::new());
        for (place, field) in fields.iter().enumerate() {
            let Field { noun, limits, .. } = field;
            let number = &mut case.numbers[place];
            if place == 0 {
                source.parse(noun, &limits.from, &limits.to, number)?;
            } else {
                source.next_number(noun, &limits.from, &limits.to, number)?;
            }
            if field.is_out_of_order(case, place) {
                let word = quoted(&source.word.text);
                let cause = format!(
                    "{noun} {word} is below the first, but the problem has `ordered = true`"
                );
                return Err(source.fault(source.word.line, cause));
            }
        }
        let before = self.lines;
        let now = (start, source.word.line);
        let shares_line = before.1 == start;
        let is_broken = now.0 != now.1;
        // A case may have several lines, and a line several cases. Both at once is a missing number.
        if shares_line && (is_broken || before.0 != before.1) {
            let line = if before.0 != before.1 {
                before.0
            } else {
                start
            };
            let numbers = fields.len();
            let cause = format!(
                "this line ends inside a case: a number is missing or extra, since a case has {numbers}"
            );
            return Err(source.fault(line, cause));
        }
        if shares_line || is_broken {
            source.words.note(FormatFlaw::LineBreaks, start);
        }
        self.lines = now;
        self.read += 1;
        Ok(true)
    }
}

pub(crate) fn read_all(problem: &Problem, reader: impl Read, name: &str) -> Result<Vec<Case>> {
    let mut input = Input::open(problem, reader, name)?;
    let mut case = Case::default();
    let mut cases = Vec::new();
    while input.next(&mut case)? {
        cases.push(case.clone());
    }
    Ok(cases)
}

/// Writes the exact answer to each case of an input.
pub fn solve(problem: &Problem, reader: impl Read, name: &str, out: impl Write) -> Result<()> {
    let mut input = Input::open(problem, reader, name)?;
    let mut case = Case::default();
    let mut out = BufWriter::with_capacity(1 << 16, out);
    let unwritten = || Error::io("cannot write the answers");
    loop {
        match input.next(&mut case) {
            Ok(true) => {
                let answer = problem.text_of(&problem.question.answer(&case));
                for part in [&problem.prefix_of(input.read), &*answer] {
                    // A problem file may put anything in its words.
                    let tamed = part.contains(is_unruly).then(|| tame(part));
                    out.write_all(tamed.as_deref().unwrap_or(part).as_bytes())
                        .map_err(unwritten())?;
                }
                out.write_all(b"\n").map_err(unwritten())?;
            }
            Ok(false) => return out.flush().map_err(unwritten()),
            Err(error) => {
                // Answers that are still held back may belong to misread cases.
                drop(out.into_parts());
                return Err(error);
            }
        }
    }
}
