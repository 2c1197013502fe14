//! Holds the lines of text for a stretch of k. Each model's lines are written on their own, and then merged.
//!
//! The model with the most lines leads. The lines of the others are sorted together, and merged with the
//! leader's in one pass. A long run of the leader's stays where it is, so a model that seldom fails adds
//! next to nothing to the cost of one that often does.

use crate::exact::range::Range;
use multiversion::multiversion;
use std::{cmp::Ordering, hint::select_unpredictable, ops};

/// A run of so many lines is handed on as it lies.
const LONG_RUN: usize = 256;
/// A run of so many is copied in one go.
const SHORT_RUN: usize = 16;
/// Elsewhere a step copies up to so many of the leader's lines, and so many steps are taken between looks for a run.
const STEP: usize = 2;
const STEPS: usize = 16;
/// A line of up to so many bytes is copied with those that follow it, since a fixed size is quicker.
const BLOCK: usize = 64;
const WIDE_BLOCK: usize = 160;
/// The bytes that such a copy may read or write past the end of a text.
const OVERRUN: usize = STEP * WIDE_BLOCK;

#[derive(Clone, Copy)]
struct TextLine {
    /// How far its k is from the start of the stretch or, in a long one, [`ByDigits::key`].
    key: u64,
    start: u32,
    end: u32,
}

impl TextLine {
    fn bytes(self) -> ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// The text of a batch. It is used again and again, so its memory stays in the cache and needs no clearing.
#[derive(Default)]
pub struct Text {
    bytes: Vec<u8>,
    used: usize,
    /// The first k of the stretch, modulo 2^64.
    from: u64,
    /// How the lines are ordered if the stretch is too long for 64 bits.
    by_digits: Option<ByDigits>,
    lines: Vec<TextLine>,
    /// Each model's part of `lines`.
    parts: Vec<ops::Range<usize>>,
    others: Vec<TextLine>,
    /// The parts of `bytes` that make up the merged text.
    pieces: Vec<ops::Range<usize>>,
}

/// The order of lines by the k that they start with.
#[derive(Clone, Copy)]
struct ByDigits {
    is_negative: bool,
    /// No k is written shorter.
    least: usize,
    /// Where the eight digits start that tell most k apart, if all have one length.
    telling: Option<usize>,
}

impl ByDigits {
    fn new(range: &Range) -> ByDigits {
        let [from, to] = [&range.from, &range.to].map(|k| k.to_string());
        let shared = from
            .bytes()
            .zip(to.bytes())
            .take_while(|(a, b)| a == b)
            .count();
        ByDigits {
            is_negative: range.from < 0,
            least: from.len().min(to.len()),
            telling: (from.len() == to.len()).then_some(shared),
        }
    }

    /// A number that never falls as k rises. In so long a stretch, more than eight digits are not shared.
    fn key(self, line: &[u8]) -> u64 {
        let digits = self.telling.and_then(|place| line[place..].first_chunk());
        let size = digits.map_or(0, |digits| u64::from_be_bytes(*digits));
        if self.is_negative { !size } else { size }
    }

    /// Orders two lines with the same key, by k and then by model.
    fn compare(self, bytes: &[u8], a: TextLine, b: TextLine) -> Ordering {
        let size = |line: TextLine| {
            let text = &bytes[line.bytes()];
            let more = text[self.least..]
                .iter()
                .take_while(|byte| byte.is_ascii_digit())
                .count();
            (more, &text[..self.least + more])
        };
        let by_size = size(a).cmp(&size(b));
        let by_k = if self.is_negative {
            by_size.reverse()
        } else {
            by_size
        };
        by_k.then(a.start.cmp(&b.start))
    }
}

impl Text {
    /// Replaces the text with the lines that `write` gives for each of so many models, on a stretch of one sign.
    pub fn fill(&mut self, range: &Range, models: usize, mut write: impl FnMut(usize, &mut Text)) {
        self.used = 0;
        self.from = range.from.to_u64_wrapping();
        self.by_digits = (models > 1 && range.len() > u64::MAX).then(|| ByDigits::new(range));
        self.lines.clear();
        self.parts.clear();
        for model in 0..models {
            let first = self.lines.len();
            write(model, self);
            self.parts.push(first..self.lines.len());
        }
        self.merge();
    }

    /// Adds a line for each item, by ascending k. `write` gets `room` bytes, starts the line with its k, and gives
    /// that modulo 2^64 and the line's length.
    #[inline(always)]
    pub fn extend<T>(
        &mut self,
        items: impl ExactSizeIterator<Item = T>,
        room: usize,
        mut write: impl FnMut(T, &mut [u8]) -> (u64, usize),
    ) {
        self.make_room(items.len() * room);
        let bytes = &mut self.bytes[..];
        let from = self.from;
        let mut used = self.used;
        for item in items {
            let start = used;
            let (k, len) = write(item, &mut bytes[start..start + room]);
            used += len;
            self.lines.push(TextLine {
                key: k.wrapping_sub(from),
                start: start as u32,
                end: used as u32,
            });
        }
        self.used = used;
    }

    fn make_room(&mut self, more: usize) {
        if self.bytes.len() < self.used + more {
            assert!(
                self.used + more <= u32::MAX as usize,
                "a span is a few megabytes"
            );
            self.bytes.resize(self.used + more, 0);
        }
    }

    /// The merged text, by ascending k and then by model.
    pub fn pieces(&self) -> impl Iterator<Item = &[u8]> {
        self.pieces.iter().map(|piece| &self.bytes[piece.clone()])
    }

    pub fn len(&self) -> usize {
        self.used
    }

    /// The length of a model's line at this place.
    pub fn line_len(&self, model: usize, place: usize) -> usize {
        self.lines[self.parts[model].start + place].bytes().len()
    }

    fn merge(&mut self) {
        let leading = self
            .parts
            .iter()
            .max_by_key(|part| part.len())
            .cloned()
            .unwrap_or_default();
        self.pieces.clear();
        if leading.len() == self.lines.len() {
            self.pieces.push(0..self.used);
            return;
        }
        if let Some(order) = self.by_digits {
            for line in &mut self.lines {
                line.key = order.key(&self.bytes[line.bytes()]);
            }
        }
        self.others.clear();
        self.others.extend(&self.lines[..leading.start]);
        self.others.extend(&self.lines[leading.end..]);
        self.make_room(self.used + 2 * OVERRUN);
        let (source, copy) = self.bytes.split_at_mut(self.used + OVERRUN);
        let source = &*source;
        let merger = Merger {
            source,
            copy,
            copied: 0..0,
            pieces: &mut self.pieces,
        };
        let leader = &self.lines[leading];
        match self.by_digits {
            Some(order) => {
                self.others.sort_by(|a, b| {
                    a.key
                        .cmp(&b.key)
                        .then_with(|| order.compare(source, *a, *b))
                });
                let is_before = |a: TextLine, b: TextLine| {
                    if a.key == b.key {
                        order.compare(source, a, b).is_lt()
                    } else {
                        a.key < b.key
                    }
                };
                merge::<WIDE_BLOCK, _>(merger, leader, &self.others, is_before);
            }
            None => {
                // The sort is stable, so the models keep their order.
                self.others.sort_by_key(|line| line.key);
                // At one k, the leader's line comes before that of a later model, whose text starts later.
                let start = leader[0].start;
                let is_before =
                    |a: TextLine, b: TextLine| a.key < b.key + u64::from(b.start > start);
                merge::<BLOCK, _>(merger, leader, &self.others, is_before);
            }
        }
    }
}

/// The state of a merge, which copies lines into the bytes that follow the `source`.
struct Merger<'a> {
    source: &'a [u8],
    copy: &'a mut [u8],
    /// The part of the copy that is not yet a piece.
    copied: ops::Range<usize>,
    pieces: &'a mut Vec<ops::Range<usize>>,
}

/// Merges two lists of lines. `is_before` says whether one of the leader's comes before one of the others.
#[multiversion(targets("x86_64+avx2"))]
fn merge<'a, const BYTES: usize, F: Fn(TextLine, TextLine) -> bool>(
    mut merger: Merger,
    mut leader: &'a [TextLine],
    mut others: &'a [TextLine],
    is_before: F,
) {
    let bytes_of = |run: &[TextLine]| run[0].bytes().start..run[run.len() - 1].bytes().end;
    while let Some(next) = leader.first() {
        let leads = |line: &TextLine| others.first().is_none_or(|other| is_before(*line, *other));
        let windows = leader
            .first_chunk::<{ (STEPS + 1) * STEP }>()
            .zip(others.first_chunk::<STEPS>());
        let mut led = 0;
        let mut followed = 0;
        if others.is_empty() || leader.get(LONG_RUN).is_some_and(leads) {
            led = leader.partition_point(leads);
            merger.finish_piece();
            merger.pieces.push(bytes_of(&leader[..led]));
        } else if leader.get(SHORT_RUN).is_some_and(leads) {
            led = SHORT_RUN;
            merger.copy(bytes_of(&leader[..led]), 0);
        } else if let Some((leader, others)) = windows {
            // Which line is next cannot be foreseen, so no branch depends on it.
            for _ in 0..STEPS {
                let run = &leader[led % (STEPS * STEP)..][..=STEP];
                let other = others[followed % STEPS];
                let before = run.iter().filter(|line| is_before(**line, other)).count();
                let taken = before.min(STEP);
                merger.copy(run[0].bytes().start..run[taken].bytes().start, STEP * BYTES);
                let end = select_unpredictable(before <= STEP, other.end, other.start);
                merger.copy(TextLine { end, ..other }.bytes(), BYTES);
                led += taken;
                followed += usize::from(before <= STEP);
            }
        } else if leads(next) {
            led = 1;
            merger.copy(next.bytes(), BYTES);
        } else {
            followed = 1;
            merger.copy(others[0].bytes(), BYTES);
        }
        leader = &leader[led..];
        others = &others[followed..];
    }
    others
        .iter()
        .for_each(|line| merger.copy(line.bytes(), BYTES));
    merger.finish_piece();
}

impl Merger<'_> {
    /// Appends these bytes of the source. If they fit a block, whose size is a constant, the whole block is copied.
    #[inline(always)]
    fn copy(&mut self, bytes: ops::Range<usize>, block: usize) {
        let len = bytes.end - bytes.start;
        let to = self.copied.end;
        if len <= block {
            self.copy[to..to + block]
                .copy_from_slice(&self.source[bytes.start..bytes.start + block]);
        } else {
            self.copy[to..to + len].copy_from_slice(&self.source[bytes]);
        }
        self.copied.end += len;
    }

    #[inline(always)]
    fn finish_piece(&mut self) {
        let offset = self.source.len();
        if !self.copied.is_empty() {
            self.pieces
                .push(offset + self.copied.start..offset + self.copied.end);
        }
        self.copied.start = self.copied.end;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::pow10;
    use rug::Integer;

    #[test]
    fn lines_are_merged_by_k_and_then_by_model() {
        let mut rng = fastrand::Rng::with_seed(14);
        let mut text = Text::default();
        for round in 0..72 {
            // Around a power of ten, where k gains a digit, or elsewhere, on a short stretch or a long one.
            let unit = pow10([1, 25][round % 2]);
            let middle: Integer =
                unit.clone() * [1000, 5000, 10_i64.pow(12)][round % 3] * [1, -1][round / 2 % 2];
            let k_at = |place: i32| -> Integer { Integer::from(&unit * place) + &middle };
            let mut all = Vec::new();
            for model in 0..rng.usize(1..5) {
                let rarity = [1, 2, 30, 700, 100_000][rng.usize(..5)];
                let padding = "x".repeat(rng.usize(..90));
                let ks = (-900..900).filter(|_| rng.u32(..rarity) == 0).map(k_at);
                all.extend(
                    ks.map(|k: Integer| (k.clone(), model, format!("{k},{model}{padding}\n"))),
                );
            }
            text.fill(
                &Range::new(k_at(-900), k_at(900)).unwrap(),
                5,
                |model, text| {
                    let own: Vec<_> = all.iter().filter(|row| row.1 == model).collect();
                    text.extend(own.into_iter(), 200, |(k, _, line), out| {
                        out[..line.len()].copy_from_slice(line.as_bytes());
                        (k.to_u64_wrapping(), line.len())
                    });
                },
            );
            all.sort();
            assert!(
                text.pieces()
                    .flatten()
                    .copied()
                    .eq(all.iter().flat_map(|row| row.2.bytes()))
            );
            for model in 0..5 {
                for (place, row) in all.iter().filter(|row| row.1 == model).enumerate() {
                    assert_eq!(text.line_len(model, place), row.2.len());
                }
            }
        }
    }
}
