//! The words of a text file and their lines, streamed, however the file was saved.
//!
//! It takes UTF-8 and UTF-16, with or without a byte-order mark, any of the three line endings, and
//! every kind of space, also the full-width one of GBK and the no-break one of Latin-1.

use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::{self, Read};

const BUFFER: usize = 1 << 16;
/// A longer word is cut. No number or answer is this long.
const LONGEST: usize = 4096;
/// The longest character, and so how far a reader must see ahead.
const AHEAD: usize = 4;

pub struct Words<'a> {
    source: Box<dyn Read + 'a>,
    buffer: Vec<u8>,
    at: usize,
    ended: bool,
    next_line: u64,
    /// The word that [`Words::advance`] last found, and its line.
    pub word: Vec<u8>,
    pub line: u64,
}

impl<'a> Words<'a> {
    pub fn new(mut source: impl Read + 'a) -> io::Result<Words<'a>> {
        let mut start = Vec::new();
        source.by_ref().take(2).read_to_end(&mut start)?;
        // Without a mark, UTF-16 shows by the zero byte of its first character.
        let encoding = match start[..] {
            [1..=255, 0] => Some(encoding_rs::UTF_16LE),
            [0, 1..=255] => Some(encoding_rs::UTF_16BE),
            _ => None,
        };
        let source = DecodeReaderBytesBuilder::new()
            .encoding(encoding)
            .utf8_passthru(true)
            .build(io::Cursor::new(start).chain(source));
        Ok(Words {
            source: Box::new(source),
            buffer: Vec::new(),
            at: 0,
            ended: false,
            next_line: 1,
            word: Vec::new(),
            line: 1,
        })
    }

    #[cold]
    fn refill(&mut self) -> io::Result<()> {
        self.buffer.drain(..self.at);
        self.at = 0;
        self.ended = self.source.by_ref().take(BUFFER as u64).read_to_end(&mut self.buffer)? < BUFFER;
        Ok(())
    }

    /// Moves to the next word, and says whether there is one.
    pub fn advance(&mut self) -> io::Result<bool> {
        self.word.clear();
        loop {
            if self.buffer.len() - self.at < AHEAD && !self.ended {
                self.refill()?;
            }
            let rest = &self.buffer[self.at..];
            let (len, is_space) = match rest {
                [] => return Ok(!self.word.is_empty()),
                [b'!'..=b'~', ..] => (rest.iter().take_while(|byte| byte.is_ascii_graphic()).count(), false),
                [b'\r', b'\n', ..] => (2, true),
                // The last is the end-of-file mark of DOS.
                [b' ' | b'\t'..=b'\r' | 0x1a, ..] => (1, true),
                _ => unusual(rest),
            };
            if !is_space {
                self.line = self.next_line;
                self.word.extend_from_slice(&rest[..len.min(LONGEST - self.word.len())]);
            }
            self.next_line += u64::from(matches!(rest[0], b'\r' | b'\n'));
            self.at += len;
            if (is_space && !self.word.is_empty()) || self.word.len() == LONGEST {
                return Ok(true);
            }
        }
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.word).into_owned()
    }

    pub fn is_cut(&self) -> bool {
        self.word.len() == LONGEST
    }
}

/// The length of the character that starts `bytes`, and whether it is a space.
#[cold]
fn unusual(bytes: &[u8]) -> (usize, bool) {
    let valid = bytes[..bytes.len().min(AHEAD)].utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
    match (valid, bytes) {
        (Some(c), _) => (c.len_utf8(), c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}')),
        (None, [0xa1, 0xa1, ..]) => (2, true),
        (None, _) => (1, bytes[0] == 0xa0),
    }
}
