//! The one decoder of users' text: sources, problem files, inputs, answers and a program's output.
//!
//! It takes UTF-16 and UTF-8, with or without a byte-order mark, GBK and Latin-1. Without a mark the
//! last three can only be told apart by trying, so each stretch of a file gets the first that fits it.

use encoding_rs::{Encoding, GBK, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::{self, Read};

const STRETCH: u64 = 1 << 16;

pub struct Decoder<'a> {
    source: Box<dyn Read + 'a>,
    /// Read, but not decoded yet.
    bytes: Vec<u8>,
    /// Words outside ASCII that the text is likely to hold.
    expected: Vec<&'a str>,
    /// Whether the text so far is anything but UTF-8 without a mark.
    pub is_unusual: bool,
}

impl<'a> Decoder<'a> {
    /// Some GBK is valid UTF-8 too, so an encoding that gives one of the `expected` words wins.
    pub fn new(mut source: impl Read + 'a, expected: &[&'a str]) -> io::Result<Decoder<'a>> {
        let mut start = Vec::new();
        source.by_ref().take(3).read_to_end(&mut start)?;
        // Without a mark, UTF-16 shows by the zero byte of its first character.
        let encoding = match start[..] {
            [1..=255, 0, ..] => Some(UTF_16LE),
            [0, 1..=255, ..] => Some(UTF_16BE),
            _ => None,
        };
        let is_unusual = encoding.is_some() || Encoding::for_bom(&start).is_some();
        let mut builder = DecodeReaderBytesBuilder::new();
        let source = builder
            .encoding(encoding)
            .utf8_passthru(true)
            .strip_bom(true)
            .build(io::Cursor::new(start).chain(source));
        let expected = expected
            .iter()
            .flat_map(|text| text.split(' '))
            .filter(|word| !word.is_ascii())
            .collect();
        Ok(Decoder {
            source: Box::new(source),
            bytes: Vec::new(),
            expected,
            is_unusual,
        })
    }

    /// Appends the next stretch of text, and says whether there was one.
    pub fn read(&mut self, text: &mut String) -> io::Result<bool> {
        let has_ended = (self
            .source
            .by_ref()
            .take(STRETCH)
            .read_to_end(&mut self.bytes)? as u64)
            < STRETCH;
        // In all these encodings, a byte below `@` is a whole character.
        let last_whole = self
            .bytes
            .iter()
            .rposition(|&byte| byte < b'@')
            .filter(|_| !has_ended);
        let stretch = &self.bytes[..last_whole.map_or(self.bytes.len(), |at| at + 1)];
        let encoding = if stretch.is_ascii() {
            UTF_8
        } else {
            self.likeliest(stretch)
        };
        text.push_str(&encoding.decode_without_bom_handling(stretch).0);
        let length = stretch.len();
        self.is_unusual |= encoding != UTF_8;
        self.bytes.drain(..length);
        Ok(length > 0)
    }

    fn likeliest(&self, bytes: &[u8]) -> &'static Encoding {
        const NO_BREAK_SPACE: u8 = 0xa0;
        if bytes
            .iter()
            .all(|&byte| byte.is_ascii() || byte == NO_BREAK_SPACE)
        {
            return WINDOWS_1252;
        }
        let mut fitting = Vec::new();
        for encoding in [UTF_8, GBK, WINDOWS_1252] {
            let Some(text) = encoding.decode_without_bom_handling_and_without_replacement(bytes)
            else {
                continue;
            };
            if self.expected.iter().any(|word| text.contains(word)) {
                return encoding;
            }
            fitting.push(encoding);
        }
        fitting.first().unwrap_or(&WINDOWS_1252)
    }
}

pub fn decoded(bytes: &[u8]) -> String {
    let mut text = String::new();
    let mut decoder = Decoder::new(bytes, &[]).expect("memory can be read");
    while decoder.read(&mut text).expect("memory can be read") {}
    text
}
