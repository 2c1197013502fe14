//! The cases that `--thorough` adds. They are made as they are run, and
//! only the batches that fail are kept.

use super::{
    examiner::{Examiner, Response},
    record::Batch,
};
use crate::app::judge::question::Sweep;
use crate::error::Result;
use crate::exact::range::Range;
use crate::threads::map_until;
use rug::Integer;

/// With room for fewer cases in a run, a sweep would take too many runs.
pub const LEAST_BATCH: usize = 100;
const LARGEST_BATCH: usize = 60_000;
/// The sweep stops once so many batches have failed.
const MOST_FAILING: usize = 3;

/// What a sweep has covered.
#[derive(Debug)]
pub struct Swept {
    pub ks: Range,
    /// Whether the limits allow no k beyond.
    pub is_all: bool,
    pub cases: usize,
}

type Failed = (Batch, Response);

impl Examiner<'_> {
    /// Gives what was swept, and the batches that failed. `usual` is the size of the batches so far.
    pub fn sweep(
        &self,
        usual: usize,
        threads: usize,
        progress: &(dyn Fn(f64) + Sync),
    ) -> Result<Option<(Swept, Vec<Failed>)>> {
        let problem = self.problem;
        // As large as takes a quarter of the time limit, going by the slowest run.
        let times_usual = self.times().map_or(1.0, |(_, longest)| {
            self.time_limit.div_duration_f64(longest * 4)
        });
        let size = problem.cases_per_input(
            ((usual as f64 * times_usual) as usize).clamp(usual, LARGEST_BATCH.max(usual)),
        );
        let Some(Sweep {
            ks,
            is_all,
            cases_per_k,
            cases,
        }) = problem.question.sweep().filter(|_| size >= LEAST_BATCH)
        else {
            return Ok(None);
        };
        let count = ks.len().to_usize_wrapping();
        let width = size / cases_per_k;
        let run = |start: &usize| -> Result<(usize, Option<Failed>)> {
            let offsets = *start..count.min(start + width);
            let cases = problem.legal(
                offsets
                    .flat_map(|offset| cases(&(Integer::from(offset) + &ks.from)))
                    .collect(),
            );
            let response = if cases.is_empty() {
                None
            } else {
                Some(self.ask(&cases)?)
            };
            progress(*start as f64 / count as f64);
            Ok(match response.filter(|response| response.fails(&cases)) {
                Some(response) => (0, Some((cases.into(), response))),
                None => (cases.len(), None),
            })
        };
        let starts: Vec<usize> = (0..count).step_by(width).collect();
        let mut waiting = &starts[..];
        let mut cases = 0;
        let mut failing = Vec::new();
        while !waiting.is_empty() && failing.len() < MOST_FAILING {
            let results = map_until(waiting, threads, run, |(_, failed)| failed.is_some())?;
            waiting = &waiting[results.len()..];
            for (right, failed) in results {
                cases += right;
                failing.extend(failed);
            }
        }
        Ok(Some((Swept { is_all, ks, cases }, failing)))
    }
}
