//! The words of a text and their lines, streamed, with a record of how it departs from plain form.
//!
//! Plain form is UTF-8 with one space between words and a line feed after each line.

use crate::app::decode::Decoder;
use std::{
    collections::BTreeMap,
    io::{self, Read},
};

/// A longer word is cut. No legal number or answer is this long.
const LONGEST: usize = 1 << 18;

/// A departure from plain form that does not change what a file means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FormatFlaw {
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

/// The flaws of a text, each with the first line that shows it.
pub type FormatFlaws = BTreeMap<FormatFlaw, u64>;

#[derive(Clone, Debug)]
pub struct Token {
    pub text: String,
    pub line: u64,
}

impl Default for Token {
    /// What stands for a word before the first is read.
    fn default() -> Token {
        let text = String::new();
        Token { text, line: 1 }
    }
}

impl Token {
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
    Token,
}

/// A reader of the words of a text.
pub struct Tokens<'a> {
    decoder: Decoder<'a>,
    stretch: String,
    at: usize,
    line: u64,
    last: Last,
    pub flaws: FormatFlaws,
}

/// Whether a character parts words. The end-of-file mark of DOS does too.
fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

impl<'a> Tokens<'a> {
    pub fn new(source: impl Read + 'a) -> io::Result<Tokens<'a>> {
        let decoder = Decoder::new(source)?;
        Ok(Tokens {
            decoder,
            stretch: String::new(),
            at: 0,
            line: 1,
            last: Last::LineFeed,
            flaws: FormatFlaws::new(),
        })
    }

    pub fn note(&mut self, flaw: FormatFlaw, line: u64) {
        self.flaws.entry(flaw).or_insert(line);
    }

    /// Reads the next word, and says whether there is one. If not, `word` keeps its line.
    pub fn next(&mut self, word: &mut Token) -> io::Result<bool> {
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
            let ascii = rest
                .bytes()
                .take(LONGEST)
                .take_while(u8::is_ascii_graphic)
                .count();
            let length = ascii.max(first.len_utf8());
            word.text.push_str(&rest[..length]);
            word.line = self.line;
            self.at += length;
            self.last = Last::Token;
        }
        Ok(!word.text.is_empty())
    }

    /// Decodes the next stretch of text, and says whether there was one.
    #[cold]
    fn refill(&mut self) -> io::Result<bool> {
        self.stretch = self.decoder.read()?;
        self.at = 0;
        let has_more = !self.stretch.is_empty();
        if self.decoder.is_unusual {
            self.note(FormatFlaw::Encoding, self.line);
        }
        if !has_more && matches!(self.last, Last::Token | Last::Space) {
            self.note(FormatFlaw::NoFinalNewline, self.line);
        }
        Ok(has_more)
    }

    fn take_space(&mut self, space: char) {
        let flaw = match (space, self.last) {
            (' ' | '\n', Last::Token) | ('\n', Last::CarriageReturn) => None,
            ('\r', Last::Token) => Some(FormatFlaw::CarriageReturn),
            ('\n' | '\r', Last::Space) => Some(FormatFlaw::TrailingSpace),
            ('\n' | '\r', _) => Some(FormatFlaw::BlankLine),
            (_, Last::LineFeed | Last::CarriageReturn) => Some(FormatFlaw::LeadingSpace),
            _ => Some(FormatFlaw::OddSpace),
        };
        if let Some(flaw) = flaw {
            self.note(flaw, self.line);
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
