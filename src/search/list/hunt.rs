//! Finds the failures of one span. A bound picks candidates, and each is then evaluated: by the model, or along a
//! [`Trail`].

use super::{
    batch::{Batch, Stream},
    plan::{Plan, Pricer, Way},
    rows::{Row, Rows},
    screen::{GROUP, Screen},
    trail::Trail,
};
use crate::exact::{
    range::Range,
    sieve::{fixed::FixedLine, walk::Walk},
    staircase::Staircase,
};
use crate::model::{
    Arithmetic, Model, Pace,
    word::{Width, Word},
};
use crate::search::{count::safe::Prover, failure::Failure};
use multiversion::multiversion;
use rug::Integer;
use std::cell::LazyCell;

/// How many k a model evaluates in one call.
const CHUNK: usize = GROUP as usize;
const MASK: usize = u64::BITS as usize;
/// Rows this far apart differ in so many digits that a trail is quicker than machine words.
const SPARSE_GAP: u32 = 10_000_000;
/// Setting out on a trail costs as much as so many rows in machine words.
const TRAIL_ROWS: u32 = 256;

/// Finding the line of a thin band costs as much as so many values.
const LINE_ROWS: usize = 64;

/// A computed value did not fit the machine word.
struct TooWide;

/// Fills the batch with the failures in a prefix of `range`. That is the whole range unless a model
/// has more than about `cap` rows or candidates in it.
pub fn hunt(pricers: &[Pricer], plans: &[Plan], range: &Range, cap: usize, batch: &mut Batch) {
    let mut range = range.clone();
    let mut last_to_stop = 0;
    batch.streams.resize_with(pricers.len(), Stream::default);
    for (pricer, plan) in pricers.iter().zip(plans) {
        range = before_a_binade_ends(pricer, &plan.way, range);
    }
    for (place, stream) in batch.streams.iter_mut().enumerate() {
        let mut hunter = Hunter {
            model: pricers[place].model,
            range: &range,
            line: &plans[place].line,
            cap,
            evaluations: 0,
        };
        let way = &plans[place].way;
        let stopped = hunter.fill(way, width(&pricers[place], &range), &mut stream.rows);
        stream.evaluations = hunter.evaluations;
        if let Some(k) = stopped {
            // If all those candidates held no failure, a proof may pass many more of them.
            let is_barren = matches!(way, Way::Sieve(_)) && stream.rows.len() == 0;
            let rest = range.after(&k).filter(|_| is_barren);
            range.to = rest
                .and_then(|rest| Prover::with_time(hunter.model, 0.0).leap(&rest, cap.ilog2()))
                .unwrap_or(k);
            last_to_stop = place;
        }
    }
    for stream in &mut batch.streams[..last_to_stop] {
        stream.rows.keep_through(&range.to);
    }
    for (stream, plan) in batch.streams.iter_mut().zip(plans) {
        stream.count = stream.rows.count(plan.way.method(&range));
    }
    batch.from = range.from;
    batch.through = range.to;
}

/// The narrowest numbers that can hold a range's k and exact values, and the steps from its start.
fn width(pricer: &Pricer, range: &Range) -> Width {
    match range.len().significant_bits() {
        ..=62 => pricer.gauge.width(range),
        _ => Width::Big,
    }
}

/// Where k is large, a [`Trail`] is many times as quick as evaluating each candidate, but it needs a thin band, and that
/// ends with the binade of the product. So a range with such an end is halved until it has none, or has few candidates.
fn before_a_binade_ends(pricer: &Pricer, way: &Way, mut range: Range) -> Range {
    let Way::Sieve(window) = way else {
        return range;
    };
    let is_thin = |range: &Range| {
        let band = pricer.model.arithmetic.band(range);
        band.is_some_and(|band| band.offsets.width() << 64_u32 < window.share())
    };
    while width(pricer, &range) == Width::Big
        && window.share() * range.len() > TRAIL_ROWS
        && !is_thin(&range)
        && pricer.model.arithmetic.is_always_linear()
        && is_thin(&Range::single(&range.to))
    {
        range.to = (range.to + &range.from) >> 1_u32;
    }
    range
}

/// Finds one model's failures. Each of its methods gives the last k that it tested if it stopped at the cap.
struct Hunter<'a, 'r> {
    model: &'a Model,
    range: &'r Range,
    line: &'a Staircase,
    cap: usize,
    evaluations: u64,
}

type Compute<W> = fn(&(dyn Arithmetic + 'static), &[W], &mut [W]);

impl Hunter<'_, '_> {
    /// Replaces the rows, in the narrowest numbers from `width` up that hold them.
    fn fill(&mut self, way: &Way, width: Width, rows: &mut Rows) -> Option<Integer> {
        let (mut narrow, mut wide) = match std::mem::take(rows) {
            Rows::Narrow(narrow) => (narrow, Vec::new()),
            Rows::Wide(wide) => (Vec::new(), wide),
            _ => Default::default(),
        };
        let walk = match way {
            Way::Safe => return None,
            Way::Sieve(window) => Some(window.orbit(self.range).walk()),
            Way::Visit { .. } => None,
        };
        if let Some(walk) = walk.as_ref().filter(|walk| self.prefers_trail(walk, width))
            && let Some((trail, is_whole)) =
                Trail::follow(self.model, self.line, self.range, walk.clone(), self.cap)
        {
            let stopped = (!is_whole).then(|| trail.end.k.clone());
            self.evaluations = trail.candidates.len() as u64;
            *rows = Rows::Trail(Box::new(trail));
            return stopped;
        }
        let walk = walk.as_ref();
        if width == Width::Narrow
            && let Ok(stopped) = self.in_words(walk, &mut narrow, Arithmetic::compute_narrow)
        {
            *rows = Rows::Narrow(narrow);
            return stopped;
        }
        if width <= Width::Wide
            && let Ok(stopped) = self.in_words(walk, &mut wide, Arithmetic::compute_wide)
        {
            *rows = Rows::Wide(wide);
            return stopped;
        }
        match walk {
            Some(walk) => self.in_big(walk.clone(), rows),
            None => self.in_big(self.range.values(), rows),
        }
    }

    fn prefers_trail(&self, walk: &Walk, width: Width) -> bool {
        let [rise, fall, _] = walk.gaps();
        let gap = rise.min(fall);
        width == Width::Big || (gap > SPARSE_GAP && gap * TRAIL_ROWS < self.range.len())
    }

    fn in_words<W: Word>(
        &mut self,
        walk: Option<&Walk>,
        rows: &mut Vec<Row<W>>,
        compute: Compute<W>,
    ) -> Result<Option<Integer>, TooWide> {
        let from = &self.range.from;
        rows.clear();
        self.evaluations = 0;
        let mut chunk = Chunk {
            arithmetic: &*self.model.arithmetic,
            compute,
            truth: FixedLine::new(self.line, from),
            from: from.to_u128_wrapping(),
            ks: [W::default(); CHUNK],
            values: [W::default(); CHUNK],
        };
        let stopped = match walk {
            Some(walk) => self.sieve(walk, &mut chunk, rows)?,
            None => self.visit(&mut chunk, rows)?,
        };
        Ok(stopped.map(|t| Integer::from(from + t)))
    }

    fn sieve<W: Word>(
        &mut self,
        walk: &Walk,
        chunk: &mut Chunk<W>,
        rows: &mut Vec<Row<W>>,
    ) -> Result<Option<u64>, TooWide> {
        let mut walk = walk.in_words(&self.range.from);
        let line = LazyCell::new(|| self.model.thin_line(self.range));
        let thin = LazyCell::new(|| {
            line.as_ref()
                .map(|line| FixedLine::new(line, &self.range.from))
        });
        let is_dear = self.model.arithmetic.pace() != Pace::Vector;
        for _ in 0..self.cap.div_ceil(CHUNK) {
            let from = chunk.from;
            let len = walk.fill(&mut chunk.ks, |t| W::wrapping(from.wrapping_add(t.into())));
            let thin = (is_dear && len >= LINE_ROWS)
                .then(|| thin.as_ref())
                .flatten();
            chunk.test_scattered(len, thin, rows)?;
            self.evaluations += len as u64;
            if len < CHUNK {
                return Ok(None);
            }
        }
        Ok(Some(chunk.step_of(chunk.ks[CHUNK - 1])))
    }

    fn visit<W: Word>(
        &mut self,
        chunk: &mut Chunk<W>,
        rows: &mut Vec<Row<W>>,
    ) -> Result<Option<u64>, TooWide> {
        let end = self.range.len().to_u64_wrapping();
        let screen = Screen::new(self.model, self.range, &chunk.truth);
        let mut t = 0;
        while t < end && rows.len() < self.cap {
            t = screen
                .as_ref()
                .map_or(t, |screen| screen.pass(&chunk.truth, t, end));
            let len = GROUP.min(end - t);
            chunk.test_consecutive(t, len as usize, rows)?;
            t += len;
        }
        self.evaluations = t;
        Ok((t < end).then(|| t - 1))
    }

    fn in_big(&mut self, ks: impl Iterator<Item = Integer>, rows: &mut Rows) -> Option<Integer> {
        let ks: Vec<Integer> = ks.take(self.cap).collect();
        let stopped = ks.get(self.cap - 1).cloned();
        self.evaluations = ks.len() as u64;
        let failure_at = |k: Integer| {
            let exact = self.line.at(&k);
            let computed = self.model.arithmetic.compute(&k);
            (computed.as_ref() != Some(&exact)).then_some(Failure {
                k,
                model: 0,
                exact,
                computed,
            })
        };
        *rows = Rows::Big(ks.into_iter().filter_map(failure_at).collect());
        stopped
    }
}

/// Some k in machine words, on their way through the model and the comparison.
struct Chunk<'a, W> {
    arithmetic: &'a (dyn Arithmetic + 'static),
    compute: Compute<W>,
    truth: FixedLine<'a>,
    /// The k of step 0, modulo 2^128.
    from: u128,
    ks: [W; CHUNK],
    values: [W; CHUNK],
}

impl<W: Word> Chunk<'_, W> {
    #[inline(always)]
    fn step_of(&self, k: W) -> u64 {
        k.bits().wrapping_sub(self.from) as u64
    }

    /// Tests the first `len` of `ks`, most of which will fail. The model's values are read off its `thin` line, unless
    /// that comes too close to an integer.
    #[inline(never)]
    fn test_scattered(
        &mut self,
        len: usize,
        thin: Option<&FixedLine>,
        rows: &mut Vec<Row<W>>,
    ) -> Result<(), TooWide> {
        let is_read = thin.is_some_and(|line| {
            let mut is_clear = true;
            for place in 0..len {
                let (whole, fraction) = line.approximate(self.step_of(self.ks[place]));
                is_clear &= fraction != 0 && fraction != u64::MAX;
                self.values[place] = W::wrapping(whole);
            }
            is_clear
        });
        if !is_read {
            (self.compute)(self.arithmetic, &self.ks[..len], &mut self.values[..len]);
        }
        if self.values[..len]
            .iter()
            .fold(false, |any, value| any | (*value == W::TOO_WIDE))
        {
            return Err(TooWide);
        }
        // Which are right cannot be foreseen, so each gets a row, and the next row covers one that is right.
        let mut found = rows.len();
        rows.resize(found + len, Row::default());
        for (&k, &computed) in self.ks[..len].iter().zip(&self.values[..len]) {
            let exact = W::wrapping(self.truth.at(self.step_of(k)));
            rows[found] = Row { k, exact, computed };
            found += usize::from(computed != exact);
        }
        rows.truncate(found);
        Ok(())
    }

    /// Tests the `len` values of k from step `first` on, most of which will be right.
    fn test_consecutive(
        &mut self,
        first: u64,
        len: usize,
        rows: &mut Vec<Row<W>>,
    ) -> Result<(), TooWide> {
        let start = self.from.wrapping_add(first.into());
        for (index, k) in self.ks[..len].iter_mut().enumerate() {
            *k = W::wrapping(start.wrapping_add(index as u128));
        }
        (self.compute)(self.arithmetic, &self.ks[..len], &mut self.values[..len]);
        for (group, mut mask) in suspects(&self.truth, first, &self.values[..len])
            .into_iter()
            .enumerate()
        {
            while mask != 0 {
                let index = group * MASK + mask.trailing_zeros() as usize;
                let (k, computed) = (self.ks[index], self.values[index]);
                let exact = W::wrapping(self.truth.at(self.step_of(k)));
                if computed == W::TOO_WIDE {
                    return Err(TooWide);
                }
                if computed != exact {
                    rows.push(Row { k, exact, computed });
                }
                mask &= mask - 1;
            }
        }
        Ok(())
    }
}

/// A bit for each of a chunk's values that may be wrong.
#[multiversion(targets("x86_64+avx512f+avx512dq", "x86_64+avx2"))]
fn suspects<W: Word>(truth: &FixedLine, first: u64, values: &[W]) -> [u64; CHUNK / MASK] {
    let mut masks = [0; CHUNK / MASK];
    for (group, values) in values.chunks(MASK).enumerate() {
        masks[group] = truth.suspects(first + (group * MASK) as u64, values, W::wrapping);
    }
    masks
}
