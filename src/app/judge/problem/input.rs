//! Reading the cases of an input, one at a time, and checking that it is legal.

use super::{
    Layout, Problem,
    tokens::{FormatFlaw, FormatFlaws, Token, Tokens},
};
use crate::app::judge::{case::Case, question::Field};
use crate::error::{Error, Result, quoted};
use crate::exact::range::Range;
use crate::text::{digits::brief, units::counted};
use rug::{Assign, Integer};
use std::{
    collections::VecDeque,
    fmt::Display,
    io::{self, Read},
    path::Path,
};

/// `solve` prints its answers once they take this many bytes.
const BYTES_PER_PRINT: usize = 1 << 16;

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
    fn fault_at(&self, line: u64, cause: impl Display) -> Error {
        Error::Input(format!("{}:{line}: {cause}", self.name))
    }

    /// An error on the line of the current word.
    fn fault(&self, cause: impl Display) -> Error {
        self.fault_at(self.word.line, cause)
    }

    /// The error for a word that stands where the input should have ended.
    fn surplus(&self, after: impl Display) -> Error {
        self.fault(format!("{} comes after {after}", quoted(&self.word.text)))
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
        if wanted.first() != Some(&self.word.text) {
            return Ok(false);
        }
        let others = &wanted[1..];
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
    fn parse(&mut self, what: &str, limits: &Range, out: &mut Integer) -> Result<()> {
        let word = self.word.text.as_bytes();
        let digits = match word {
            [b'+' | b'-', rest @ ..] => rest,
            _ => word,
        };
        if digits.len() < word.len() || matches!(digits, [b'0', _, ..]) {
            self.words.note(FormatFlaw::NumberForm, self.word.line);
        }
        let fault =
            |cause: &str| Err(self.fault(format!("{what} {} {cause}", quoted(&self.word.text))));
        if word.contains(&0) {
            return fault(
                "holds a NUL: if the file is UTF-16, save it with a byte-order mark, or as UTF-8",
            );
        }
        if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
            return fault("is not a whole number in plain digits");
        }
        if digits.len() < 20 {
            let append = |n: u64, digit: &u8| n * 10 + u64::from(digit - b'0');
            out.assign(digits.iter().fold(0, append));
        } else {
            out.assign(Integer::parse(digits).expect("these are digits"));
        }
        if *out < limits.from || (word[0] == b'-' && *out != 0) {
            fault(&format!("is below the limit of {}", brief(&limits.from)))
        } else if *out > limits.to {
            fault(&format!("is past the limit of {}", brief(&limits.to)))
        } else if self.word.is_cut() {
            fault("has thousands of leading zeros")
        } else {
            Ok(())
        }
    }

    fn next_number(&mut self, what: &str, limits: &Range, out: &mut Integer) -> Result<()> {
        if !self.advance()? {
            return Err(self.fault(format!("the file ends where {what} should be")));
        }
        self.parse(what, limits, out)
    }
}

impl<'a> Input<'a> {
    /// Reads what comes before the first case. Errors start with `name`.
    pub fn open(problem: &'a Problem, reader: impl Read + 'a, name: &'a str) -> Result<Input<'a>> {
        let mut source = TokenStream {
            words: Tokens::new(reader).map_err(unread(name))?,
            name,
            word: Token::default(),
            ahead: VecDeque::new(),
        };
        let mut fields = problem.question.fields();
        if problem.layout == Layout::Board {
            for most in fields.iter_mut().take(2).map(|field| &mut field.limits.to) {
                let (from, to) = (1.into(), most.clone() + 1);
                source.next_number("the board's side", &Range { from, to }, most)?;
                *most -= 1;
            }
        }
        let mut announced = (problem.layout == Layout::Single).then_some(1);
        let mut line = 0;
        if matches!(problem.layout, Layout::Counted | Layout::Board) {
            let mut count = Integer::new();
            let counts = Range::new(0, problem.max_cases.unwrap_or(u64::MAX))?;
            source.next_number("the number of cases", &counts, &mut count)?;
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
        let (problem, source) = (self.problem, &mut self.source);
        let closing = || format!("the closing {}", quoted(&problem.terminator.join(" ")));
        let so_far = || counted(self.read, "case");
        if !source.advance()? {
            let cause = match self.announced {
                Some(count) if self.read < count => {
                    format!("after {}, but should have {count}", so_far())
                }
                _ if !problem.terminator.is_empty() => format!("without {}", closing()),
                _ => return Ok(false),
            };
            return Err(source.fault(format!("the file ends {cause}")));
        }
        if source.takes(&problem.terminator)? {
            if source.advance()? {
                return Err(source.surplus(closing()));
            }
            return Ok(false);
        }
        if Some(self.read) == self.announced.or(problem.max_cases) {
            return Err(source.surplus(format!("the {} that the file may have", so_far())));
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
                source.parse(noun, limits, number)?;
            } else {
                source.next_number(noun, limits, number)?;
            }
            if field.is_out_of_order(case, place) {
                let word = quoted(&source.word.text);
                let cause = format!(
                    "{noun} {word} is below the first, but the problem has `ordered = true`"
                );
                return Err(source.fault(cause));
            }
        }
        let (before, end) = (self.lines, source.word.line);
        let shares_line = before.1 == start;
        let is_broken = start != end;
        // A case may have several lines, and a line several cases. Both at once is a missing number.
        // The first line that then ends inside a case is the one on which the case before starts.
        if shares_line && (is_broken || before.0 != before.1) {
            let numbers = fields.len();
            let cause = format!(
                "this line ends inside a case: a number is missing or extra, since a case has {numbers}"
            );
            return Err(source.fault_at(before.0, cause));
        }
        if shares_line || is_broken {
            source.words.note(FormatFlaw::LineBreaks, start);
        }
        self.lines = (start, end);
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

/// Gives `print` the exact answers to the cases of an input, many lines at a time.
/// After an error it gives no more, since the answers that it still holds may belong to misread cases.
pub fn solve(
    problem: &Problem,
    reader: impl Read,
    name: &str,
    print: impl Fn(&str) -> Result<()>,
) -> Result<()> {
    let mut input = Input::open(problem, reader, name)?;
    let mut case = Case::default();
    let mut text = String::new();
    while input.next(&mut case)? {
        text += &problem.prefix_of(input.read);
        text += &problem.text_of(&problem.question.answer(&case));
        text.push('\n');
        if text.len() >= BYTES_PER_PRINT {
            print(&text)?;
            text.clear();
        }
    }
    print(&text)
}
