//! The cases that `--thorough` adds. They are made as they are run, and
//! only the batches that fail are kept.

use super::{schedule::Schedule, verdict::Swept};
use crate::error::Result;
use crate::threads::map_until;
use rug::Integer;

/// With room for fewer cases in a run, a sweep would take too many runs.
pub const LEAST_BATCH: usize = 100;
const LARGEST_BATCH: usize = 60_000;
/// The sweep stops once so many batches have failed.
const MOST_FAILING: usize = 3;

impl Schedule<'_> {
    /// Runs the added cases, if the question has any. `usual` is the size of the batches so far.
    pub fn sweep(&mut self, usual: usize, progress: &(dyn Fn(f64) + Sync)) -> Result<()> {
        let examiner = self.examiner;
        let problem = examiner.problem;
        // As large as takes a quarter of the time limit, going by the slowest run.
        let times_usual = examiner.times().map_or(1.0, |(_, longest)| {
            examiner.time_limit.div_duration_f64(longest * 4)
        });
        let wanted = ((usual as f64 * times_usual) as usize).min(LARGEST_BATCH);
        let size = problem.cases_per_input(wanted.max(usual));
        let Some(sweep) = problem.question.sweep().filter(|_| size >= LEAST_BATCH) else {
            return Ok(());
        };
        let count = sweep.ks.len().to_usize_wrapping();
        let width = size / sweep.cases_per_k;
        // Gives the number of cases, and the run if it fails.
        let run = |&start: &usize| {
            let ks = (start..count.min(start + width)).map(|it| Integer::from(it) + &sweep.ks.from);
            let cases = problem.legal(ks.flat_map(|k| (sweep.cases)(&k)).collect());
            progress(start as f64 / count as f64);
            match cases.len() {
                0 => Result::Ok((0, None)),
                length => Ok((length, examiner.failure(cases)?)),
            }
        };
        let starts: Vec<usize> = (0..count).step_by(width).collect();
        let mut waiting = &starts[..];
        let mut failing = 0;
        while !waiting.is_empty() && failing < MOST_FAILING {
            let results = map_until(waiting, self.threads, run, |(_, failed)| failed.is_some())?;
            waiting = &waiting[results.len()..];
            for (length, failed) in results {
                self.record.added_cases += length;
                if let Some(response) = failed {
                    failing += 1;
                    self.take(response)?;
                    self.run_waiting(&|_| {})?;
                } else {
                    self.record.cases += length;
                }
            }
        }
        self.record.swept = (failing == 0).then_some(Swept {
            ks: sweep.ks,
            is_all: sweep.is_all,
        });
        Ok(())
    }
}
