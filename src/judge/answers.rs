//! Checking an answer file, a line at a time. Blank lines and the kind of spaces do not matter.

use super::{problem::Problem, words::Words};
use crate::error::{Error, Result, quoted};
use crate::exact::digits::counted;
use crate::game::Position;
use std::{fs::File, path::Path};

pub struct Answers {
    words: Words<'static>,
    /// Whether `words` stands on a word that has not been taken.
    more: bool,
    name: String,
    read: u64,
    wrong: u64,
    first_wrong: Option<String>,
}

impl Answers {
    pub fn open(path: &Path, name: String) -> Result<Answers> {
        let mut words = File::open(path).and_then(Words::new).map_err(Error::file("read", path))?;
        let more = words.advance().map_err(Error::file("read", path))?;
        Ok(Answers { words, more, name, read: 0, wrong: 0, first_wrong: None })
    }

    fn next_line(&mut self) -> Result<Option<(u64, String)>> {
        let (line, mut words) = (self.words.line, Vec::new());
        while self.more && self.words.line == line {
            // No answer has this many words, and a line without an end must not fill the memory.
            words.extend((words.len() < 256).then(|| self.words.text()));
            self.more = self.words.advance().map_err(Error::io(format_args!("cannot read {}", self.name)))?;
        }
        Ok((!words.is_empty()).then(|| (line, words.join(" "))))
    }

    /// Takes the next answer as the one to this case.
    pub fn check(&mut self, problem: &Problem, case: &Position) -> Result<()> {
        let Some((line, got)) = self.next_line()? else { return Ok(()) };
        let expected = problem.answer(case);
        self.read += 1;
        if got != expected {
            self.wrong += 1;
            let (name, case) = (&self.name, problem.line(case));
            self.first_wrong.get_or_insert_with(|| {
                format!("{name}:{line}: the answer to `{case}` is {}, not {}", quoted(expected), quoted(&got))
            });
        }
        Ok(())
    }

    /// What is wrong with the file, if anything.
    pub fn finish(mut self, cases: u64) -> Result<Option<String>> {
        let length = match self.next_line()? {
            Some((line, extra)) => Some(format!(
                "{}:{line}: {} comes after the answers to all {}",
                self.name,
                quoted(&extra),
                counted(cases, "case")
            )),
            None => (self.read < cases).then(|| {
                format!(
                    "{}:{}: the file ends after {} of {cases}",
                    self.name,
                    self.words.line,
                    counted(self.read, "answer")
                )
            }),
        };
        let wrong =
            self.first_wrong.map(|first| format!("{first} ({} in this file)", counted(self.wrong, "wrong answer")));
        Ok(wrong.into_iter().chain(length).reduce(|wrong, length| format!("{wrong}; {length}")))
    }
}
