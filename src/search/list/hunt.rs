//! The failures of one span. A bound picks candidates, and each is then evaluated: by the model, or along a [`Trail`].

use super::{
    plan::{Plan, Pricer},
    rows::{Row, Rows},
    screen::{GROUP, Screen},
    trail::Trail,
};
use crate::exact::{
    range::Range,
    sieve::{fixed::FixedLine, orbit::Orbit, walk::Walk},
    staircase::Staircase,
};
use crate::model::{
    Arithmetic, Model,
    word::{Width, Word},
};
use crate::search::{
    count::safe,
    failure::{Count, Failure},
};
use multiversion::multiversion;
use rug::Integer;

/// How many k a model evaluates in one call.
const CHUNK: usize = GROUP as usize;
const SPARSE_GAP: u32 = 10_000_000;
const MASK: usize = u64::BITS as usize;

/// All the failures of a stretch of k. A batch is used again and again, so its memory stays warm.
#[derive(Default)]
pub struct Batch {
    pub through: Integer,
    pub rows: Rows,
    pub bytes: Vec<u8>,
    /// One for each model.
    pub counts: Vec<Count>,
    pub evaluations: Vec<u64>,
}

/// A computed value did not fit the machine word.
struct TooWide;

/// Fills the batch with the failures in a prefix of `range`. That is the whole range unless a model
/// has more than about `cap` rows or candidates in it.
pub fn hunt(pricers: &[Pricer], plans: &[Plan], range: &Range, cap: usize, batch: &mut Batch) {
    // Words count steps from the start of the range.
    let short = range.len().significant_bits() <= 62;
    let least = pricers
        .iter()
        .map(|pricer| pricer.gauge.width(range))
        .max()
        .filter(|_| short)
        .unwrap_or(Width::Big);
    for width in [Width::Narrow, Width::Wide, Width::Big]
        .into_iter()
        .filter(|width| *width >= least)
    {
        if attempt(pricers, plans, range.clone(), cap, width, batch).is_ok() {
            return;
        }
    }
}

fn attempt(
    pricers: &[Pricer],
    plans: &[Plan],
    mut range: Range,
    cap: usize,
    width: Width,
    batch: &mut Batch,
) -> Result<(), TooWide> {
    let Batch {
        rows,
        counts,
        evaluations,
        through,
        ..
    } = batch;
    rows.truncate(0);
    counts.clear();
    evaluations.clear();
    let whole_end = range.to.clone();
    let mut runs = 0;
    for (index, (pricer, plan)) in pricers.iter().zip(plans).enumerate() {
        let model = pricer.model;
        let before = rows.len();
        let mut hunter = Hunter {
            model,
            index,
            range: &range,
            line: &plan.line,
            cap,
            evaluations: 0,
        };
        let walk = plan
            .window
            .as_ref()
            .and_then(|window| window.orbit(&range))
            .map(Orbit::walk);
        let sieved = walk.is_some();
        // With no other model's rows to merge, they can be kept as a trail.
        let followed = walk
            .as_ref()
            .filter(|walk| pricers.len() == 1 && (width == Width::Big || is_sparse(walk)))
            .and_then(|walk| Trail::follow(model, &plan.line, &range, walk.clone(), cap));
        let stopped = match (followed, width) {
            _ if plan.is_safe => None,
            (Some((trail, stopped)), _) => {
                hunter.evaluations = trail.marks.len() as u64;
                rows.trail = trail;
                stopped
            }
            (_, Width::Narrow) => {
                hunter.in_words(walk, &mut rows.narrow, Arithmetic::compute_narrow)?
            }
            (_, Width::Wide) => hunter.in_words(walk, &mut rows.wide, Arithmetic::compute_wide)?,
            (_, Width::Big) => hunter.in_big(walk, &mut rows.big),
        };
        evaluations.push(hunter.evaluations);
        counts.push(rows.count(before..rows.len()));
        if let Some(k) = stopped {
            // So many candidates and no failure: look for the end of this stretch.
            let rest = range.after(&k).filter(|_| sieved && rows.len() == before);
            range.to = rest
                .and_then(|rest| safe::leap(model, &rest, cap.ilog2()))
                .unwrap_or(k);
        }
        runs += usize::from(rows.len() > before);
    }
    if runs > 1 {
        rows.sort();
    }
    if range.to < whole_end && pricers.len() > 1 {
        rows.keep_through(&range.to);
        rows.recount(counts);
    }
    for (count, plan) in counts.iter_mut().zip(plans) {
        count.method = plan.method(&range);
    }
    *through = range.to;
    Ok(())
}

/// Whether neighbouring rows differ in so many digits that a trail is quicker than machine words.
fn is_sparse(walk: &Walk) -> bool {
    walk.gaps().iter().all(|gap| *gap > SPARSE_GAP)
}

/// Finds one model's failures. Each way gives the last k that it tested if it stopped at the cap.
struct Hunter<'a> {
    model: &'a Model,
    index: usize,
    range: &'a Range,
    line: &'a Staircase,
    cap: usize,
    evaluations: u64,
}

type Compute<W> = fn(&(dyn Arithmetic + 'static), &[W], &mut [W]);

impl Hunter<'_> {
    fn in_words<W: Word>(
        &mut self,
        walk: Option<Walk>,
        rows: &mut Vec<Row<W>>,
        compute: Compute<W>,
    ) -> Result<Option<Integer>, TooWide> {
        let from = &self.range.from;
        let mut chunk = Chunk {
            arithmetic: &*self.model.arithmetic,
            compute,
            truth: FixedLine::new(self.line, from),
            from: from.to_u128_wrapping(),
            model: self.index,
            ks: [W::default(); CHUNK],
            values: [W::default(); CHUNK],
        };
        let stopped = match walk {
            Some(walk) => self.sieve(&walk, &mut chunk, rows)?,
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
        for _ in 0..self.cap.div_ceil(CHUNK) {
            let from = chunk.from;
            let len = walk.fill(&mut chunk.ks, |t| W::wrapping(from.wrapping_add(t.into())));
            chunk.test_scattered(len, rows)?;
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
        let full = rows.len() + self.cap;
        let screen = Screen::new(self.model, self.range, &chunk.truth);
        let mut t = 0;
        while t < end && rows.len() < full {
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

    fn in_big(&mut self, walk: Option<Walk>, rows: &mut Vec<Failure>) -> Option<Integer> {
        let range = self.range;
        let sieved = walk.is_some();
        let mut spent = 0;
        let every_k = std::iter::successors(Some(range.from.clone()), |k| {
            (*k < range.to).then(|| (k + 1_u32).into())
        });
        let ks: Box<dyn Iterator<Item = Integer>> = match walk {
            Some(walk) => Box::new(walk),
            None => Box::new(every_k),
        };
        for k in ks {
            let exact = self.line.at(&k);
            let computed = self.model.arithmetic.compute(&k);
            let fails = computed.as_ref() != Some(&exact);
            spent += usize::from(fails || sieved);
            self.evaluations += 1;
            let stopped = (spent >= self.cap).then(|| k.clone());
            if fails {
                rows.push(Failure {
                    k,
                    model: self.index,
                    exact,
                    computed,
                });
            }
            if stopped.is_some() {
                return stopped;
            }
        }
        None
    }
}

/// Some k in machine words, on their way through the model and the comparison.
struct Chunk<'a, W> {
    arithmetic: &'a (dyn Arithmetic + 'static),
    compute: Compute<W>,
    truth: FixedLine<'a>,
    /// The k of step 0, modulo 2^128.
    from: u128,
    model: usize,
    ks: [W; CHUNK],
    values: [W; CHUNK],
}

impl<W: Word> Chunk<'_, W> {
    #[inline(always)]
    fn step_of(&self, k: W) -> u64 {
        k.bits().wrapping_sub(self.from) as u64
    }

    /// Tests the first `len` of `ks`, most of which will fail.
    #[inline(never)]
    fn test_scattered(&mut self, len: usize, rows: &mut Vec<Row<W>>) -> Result<(), TooWide> {
        (self.compute)(self.arithmetic, &self.ks[..len], &mut self.values[..len]);
        for (&k, &computed) in self.ks[..len].iter().zip(&self.values[..len]) {
            self.test(k, computed, rows)?;
        }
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
                self.test(self.ks[index], self.values[index], rows)?;
                mask &= mask - 1;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn test(&self, k: W, computed: W, rows: &mut Vec<Row<W>>) -> Result<(), TooWide> {
        let exact = W::wrapping(self.truth.at(self.step_of(k)));
        if computed == W::TOO_WIDE {
            return Err(TooWide);
        }
        if computed != exact {
            rows.push(Row {
                k,
                model: self.model,
                exact,
                computed,
            });
        }
        Ok(())
    }
}

/// A bit for each of a chunk's values that may be wrong.
#[multiversion(targets("x86_64+avx2"))]
fn suspects<W: Word>(truth: &FixedLine, first: u64, values: &[W]) -> [u64; CHUNK / MASK] {
    let mut masks = [0; CHUNK / MASK];
    for (group, values) in values.chunks(MASK).enumerate() {
        masks[group] = truth.suspects(first + (group * MASK) as u64, values, W::wrapping);
    }
    masks
}
