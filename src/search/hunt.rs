//! The failures of one span. Every candidate is evaluated for real; a bound only picks candidates.

use super::{
    failure::{Failure, Rows, WordRow},
    plan::Plan,
    safe,
    screen::{GROUP, Screen},
};
use crate::exact::{
    fixed::Truth,
    orbit::{Orbit, Walk},
    range::Range,
};
use crate::model::{Model, TOO_WIDE, word_limit};
use rug::Integer;

/// How many k a model evaluates in one call.
const CHUNK: usize = GROUP as usize;

/// Finds one model's failures.
pub struct Hunter<'a> {
    model: &'a Model,
    index: usize,
    truth: Truth,
    screen: Option<Screen>,
    word_limit: Integer,
}

/// A computed value did not fit a machine word.
struct TooWide;

/// The failures in a prefix of `range`, and the end of that prefix. It is the whole range unless a
/// model has more than about `cap` rows or candidates in it.
pub fn hunt(hunters: &[Hunter], plans: &[Plan], range: &Range, cap: usize) -> (Rows, Integer) {
    let attempt = |in_words: bool| -> Result<(Rows, Integer), TooWide> {
        let (mut rows, mut range, mut runs) = (Rows::default(), range.clone(), 0);
        for (hunter, plan) in hunters.iter().zip(plans) {
            let before = rows.len();
            let walk = match plan {
                Plan::Skip => continue,
                Plan::Sieve(error) => Orbit::new(hunter.model.slope(), &range, error).map(Orbit::walk),
                Plan::Visit { .. } => None,
            };
            let sieved = walk.is_some();
            let stopped = match walk {
                _ if !in_words => hunter.in_big(walk, &range, cap, &mut rows.big),
                Some(walk) => hunter.sieve_words(&walk, cap, &mut rows.words)?.map(Integer::from),
                None => hunter.visit_words(&range, cap, &mut rows.words)?.map(Integer::from),
            };
            if let Some(k) = stopped {
                // So many candidates and no failure: look for the end of this stretch.
                let rest = range.after(&k).filter(|_| sieved && rows.len() == before);
                range.to = rest.and_then(|rest| safe::leap(hunter.model, &rest, cap.ilog2())).unwrap_or(k);
            }
            runs += usize::from(rows.len() > before);
        }
        if runs > 1 {
            // Stable, so the models keep their order; it merges ascending runs in linear time.
            rows.words.sort_by_key(|row| row.k);
            rows.big.sort_by(|a, b| a.k.cmp(&b.k));
        }
        rows.keep_through(&range.to);
        Ok((rows, range.to))
    };
    let fits = hunters.iter().all(|hunter| range.to <= hunter.word_limit);
    attempt(fits).or_else(|_| attempt(false)).unwrap_or_else(|_| unreachable!("big numbers hold any value"))
}

impl<'a> Hunter<'a> {
    pub fn new(model: &'a Model, index: usize, largest_k: &Integer) -> Hunter<'a> {
        let slope = model.slope();
        Hunter {
            model,
            index,
            truth: Truth::new(slope, largest_k),
            screen: Screen::new(model),
            word_limit: word_limit(slope),
        }
    }

    fn test_words(&self, ks: &[u64], rows: &mut Vec<WordRow>) -> Result<(), TooWide> {
        let mut values = [0; CHUNK];
        self.model.shortcut.compute_words(ks, &mut values[..ks.len()]);
        for (&k, computed) in ks.iter().zip(values) {
            let exact = self.truth.word(k);
            if computed != exact {
                if computed == TOO_WIDE {
                    return Err(TooWide);
                }
                rows.push(WordRow { k, model: self.index, exact, computed });
            }
        }
        Ok(())
    }

    /// Like the next two, gives the last k that it tested if it stopped at the cap.
    fn sieve_words(&self, walk: &Walk, cap: usize, rows: &mut Vec<WordRow>) -> Result<Option<u64>, TooWide> {
        let (mut walk, mut ks) = (walk.in_words(), [0; CHUNK]);
        for _ in 0..cap.div_ceil(CHUNK) {
            let len = ks.iter_mut().zip(&mut walk).map(|(slot, k)| *slot = k).count();
            self.test_words(&ks[..len], rows)?;
            if len < CHUNK {
                return Ok(None);
            }
        }
        Ok(Some(ks[CHUNK - 1]))
    }

    fn visit_words(&self, range: &Range, cap: usize, rows: &mut Vec<WordRow>) -> Result<Option<u64>, TooWide> {
        let (mut k, to, full) = (range.from.to_u64_wrapping(), range.to.to_u64_wrapping(), rows.len() + cap);
        while k <= to {
            if rows.len() >= full {
                return Ok(Some(k - 1));
            }
            k = self.screen.map_or(k, |screen| screen.pass(k, to));
            let ks: [u64; CHUNK] = std::array::from_fn(|i| k + i as u64);
            self.test_words(&ks[..GROUP.min(to + 1 - k) as usize], rows)?;
            k += GROUP;
        }
        Ok(None)
    }

    fn in_big(&self, walk: Option<Walk>, range: &Range, cap: usize, rows: &mut Vec<Failure>) -> Option<Integer> {
        let (sieved, mut spent) = (walk.is_some(), 0);
        let every_k = std::iter::successors(Some(range.from.clone()), |k| (*k < range.to).then(|| (k + 1_u32).into()));
        let ks: Box<dyn Iterator<Item = Integer>> = match walk {
            Some(walk) => Box::new(walk),
            None => Box::new(every_k),
        };
        for k in ks {
            let (exact, computed) = (self.truth.big(&k), self.model.shortcut.compute(&k));
            let fails = computed.as_ref() != Some(&exact);
            spent += usize::from(fails || sieved);
            let stopped = (spent >= cap).then(|| k.clone());
            if fails {
                rows.push(Failure { k, model: self.index, exact, computed });
            }
            if stopped.is_some() {
                return stopped;
            }
        }
        None
    }
}
