//! Decodes the bytes of users' files as text: sources, problem files, inputs, answers and a program's output.
//!
//! A byte-order mark settles the encoding, and without one chardetng does.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::{self, BufRead, BufReader, Read};

/// How much of a stream is decoded at once. Its first stretch shows its encoding.
const STRETCH: u64 = 1 << 16;

fn encoding_of(bytes: &[u8], is_whole: bool) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, is_whole);
    // Most judges of these problems are Chinese, so where a few bytes fit several encodings, GBK is likeliest.
    detector.guess(Some(b"cn"), Utf8Detection::Allow)
}

pub fn decoded(bytes: &[u8]) -> String {
    encoding_of(bytes, true).decode(bytes).0.into_owned()
}

/// The encoding that some names share. One name alone is too short to show it.
pub fn encoding_of_all<'a>(names: impl IntoIterator<Item = &'a [u8]>) -> &'static Encoding {
    encoding_of(&Vec::from_iter(names).join(&b'\n'), true)
}

/// Decodes a stream of any length, a stretch at a time.
pub struct Decoder<'a> {
    utf8: BufReader<Box<dyn Read + 'a>>,
    /// Whether the stream is anything but UTF-8 without a mark.
    pub is_unusual: bool,
}

impl<'a> Decoder<'a> {
    pub fn new(mut source: impl Read + 'a) -> io::Result<Decoder<'a>> {
        let mut sample = Vec::new();
        source.by_ref().take(STRETCH).read_to_end(&mut sample)?;
        let encoding = encoding_of(&sample, (sample.len() as u64) < STRETCH);
        let is_unusual = encoding != UTF_8 || Encoding::for_bom(&sample).is_some();
        let utf8 = DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding))
            .bom_override(true)
            .build(io::Cursor::new(sample).chain(source));
        Ok(Decoder {
            utf8: BufReader::new(Box::new(utf8)),
            is_unusual,
        })
    }

    /// The next stretch of text, which is empty at the end.
    pub fn read(&mut self) -> io::Result<String> {
        let mut bytes = Vec::new();
        self.utf8.by_ref().take(STRETCH).read_to_end(&mut bytes)?;
        // The rest of a character that was cut.
        while let Some(&byte @ 0x80..0xc0) = self.utf8.fill_buf()?.first() {
            bytes.push(byte);
            self.utf8.consume(1);
        }
        String::from_utf8(bytes).map_err(io::Error::other)
    }
}
