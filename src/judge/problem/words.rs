//! The words of a text and their lines, streamed, with a record of how it departs from plain form.
//!
//! Plain form is UTF-8 with one space between words and a line feed after each line.

use crate::text::decode::Decoder;
use std::{
    collections::BTreeMap,
    io::{self, Read},
};

/// A longer word is cut. No legal number or answer is this long.
const LONGEST: usize = 1 << 18;

/// A departure from plain form that does not change what a file means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slop {
    Encoding,
    CarriageReturn,
    LeadingSpace,
    OddSpace,
    TrailingSpace,
    BlankLine,
    NoFinalNewline,
    /// A sign or a leading zero.
    NumberForm,
    /// A case is not alone on one line.
    LineBreaks,
}

/// The first line that shows each kind.
pub type Slops = BTreeMap<Slop, u64>;

#[derive(Clone, Debug, Default)]
pub struct Word {
    pub text: String,
    pub line: u64,
}

impl Word {
    pub fn is_cut(&self) -> bool {
        self.text.len() >= LONGEST
    }
}

/// What was read last.
#[derive(Clone, Copy, PartialEq)]
enum Last {
    LineFeed,
    CarriageReturn,
    Space,
    Word,
}

pub struct Words<'a> {
    decoder: Decoder<'a>,
    stretch: String,
    at: usize,
    line: u64,
    last: Last,
    pub slops: Slops,
}

/// The last is the end-of-file mark of DOS.
fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

impl<'a> Words<'a> {
    /// `expected` is text that it is likely to hold, which helps to tell its encoding.
    pub fn new(source: impl Read + 'a, expected: &[&'a str]) -> io::Result<Words<'a>> {
        let decoder = Decoder::new(source, expected)?;
        Ok(Words { decoder, stretch: String::new(), at: 0, line: 1, last: Last::LineFeed, slops: Slops::new() })
    }

    pub fn note(&mut self, slop: Slop, line: u64) {
        self.slops.entry(slop).or_insert(line);
    }

    /// Reads the next word, and says whether there is one. If not, `word` keeps its line.
    pub fn next(&mut self, word: &mut Word) -> io::Result<bool> {
        word.text.clear();
        while !word.is_cut() {
            let rest = &self.stretch[self.at..];
            let Some(first) = rest.chars().next() else {
                if self.refill()? {
                    continue;
                }
                break;
            };
            if !first.is_ascii_graphic() && is_space(first) {
                self.take_space(first);
                if word.text.is_empty() {
                    continue;
                }
                break;
            }
            let ascii = rest.bytes().take(LONGEST).take_while(u8::is_ascii_graphic).count();
            let length = ascii.max(first.len_utf8());
            word.text.push_str(&rest[..length]);
            (word.line, self.at, self.last) = (self.line, self.at + length, Last::Word);
        }
        Ok(!word.text.is_empty())
    }

    /// Says whether there is more text.
    #[cold]
    fn refill(&mut self) -> io::Result<bool> {
        self.stretch.clear();
        self.at = 0;
        let has_more = self.decoder.read(&mut self.stretch)?;
        if self.decoder.is_unusual {
            self.note(Slop::Encoding, self.line);
        }
        if !has_more && matches!(self.last, Last::Word | Last::Space) {
            self.note(Slop::NoFinalNewline, self.line);
        }
        Ok(has_more)
    }

    fn take_space(&mut self, space: char) {
        let slop = match (space, self.last) {
            (' ' | '\n', Last::Word) | ('\n', Last::CarriageReturn) => None,
            ('\r', Last::Word) => Some(Slop::CarriageReturn),
            ('\n' | '\r', Last::Space) => Some(Slop::TrailingSpace),
            ('\n' | '\r', _) => Some(Slop::BlankLine),
            (_, Last::LineFeed | Last::CarriageReturn) => Some(Slop::LeadingSpace),
            _ => Some(Slop::OddSpace),
        };
        if let Some(slop) = slop {
            self.note(slop, self.line);
        }
        if space == '\r' || (space == '\n' && self.last != Last::CarriageReturn) {
            self.line += 1;
        }
        self.at += space.len_utf8();
        self.last = match space {
            '\n' => Last::LineFeed,
            '\r' => Last::CarriageReturn,
            _ => Last::Space,
        };
    }
}
