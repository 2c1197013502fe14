//! Every losing position and its neighbours, up to k = 10^6. The cases are made as they are run, and
//! only the batches that fail are kept.

use super::{
    examiner::{Examiner, Response},
    record::Batch,
};
use crate::error::Result;
use crate::exact::range::Range;
use crate::game::{
    Position,
    hardness::{Game, Pile},
};
use crate::threads::map_until;
use rug::Integer;

const DIAGONALS: u32 = 1_000_000;
/// The neighbours of a losing position, by what is added to each pile.
const STEPS: [(i32, i32); 4] = [(1, 1), (-1, -1), (1, 0), (0, 1)];
const CASES_PER_K: usize = STEPS.len() + 2;
/// With room for fewer cases in a run, a sweep would take too many runs.
pub const LEAST_BATCH: usize = 100;
const LARGEST_BATCH: usize = 60_000;
/// The sweep stops once so many batches have failed.
const MOST_FAILING: usize = 3;

/// What a sweep has covered, in the game without slack.
#[derive(Debug)]
pub struct Swept {
    pub ks: Range,
    /// Whether no losing position of that game lies beyond.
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
        let game = Game::new(0);
        // As large as takes a quarter of the time limit, going by the slowest run.
        let times_usual = self.times().map_or(1.0, |(_, longest)| {
            self.time_limit.div_duration_f64(longest * 4)
        });
        let size = problem.cases_per_input(
            ((usual as f64 * times_usual) as usize).clamp(usual, LARGEST_BATCH.max(usual)),
        );
        let first = game.last_k(Pile::Smaller, &problem.min_pile);
        let last = problem
            .last_k()
            .min(first.clone().max(1.into()) - 1 + DIAGONALS);
        let Some(ks) = Range::between(first, last).filter(|_| size >= LEAST_BATCH) else {
            return Ok(None);
        };
        let count = ks.len().to_usize_wrapping();
        let width = size / CASES_PER_K;
        let run = |start: &usize| -> Result<(usize, Option<Failed>)> {
            let on_diagonal = |offset: usize| {
                let losing = game.losing(&(Integer::from(offset) + &ks.from));
                STEPS
                    .map(|(on_a, on_b)| losing.moved(on_a, on_b))
                    .into_iter()
                    .chain([losing.swapped(), losing])
            };
            let all = (*start..count.min(start + width)).flat_map(on_diagonal);
            let cases: Vec<Position> = all.filter(|case| problem.allows(case)).collect();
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
        Ok(Some((
            Swept {
                is_all: ks.to == problem.last_k(),
                ks,
                cases,
            },
            failing,
        )))
    }
}
