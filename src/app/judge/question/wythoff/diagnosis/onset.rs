//! Finds the faults that start sharply at one k, as an overflow or the end of a table does.

use crate::app::judge::question::rules::Probe;
use crate::app::judge::question::wythoff::{
    claim::Claim, fault::GameFault, hardness::Game, landmarks::IntegerEdge, limits::Wythoff,
};
use crate::error::Result;
use crate::game::Position;
use rug::Integer;

/// How far from an edge a fault may start and still be put down to it.
const NEAR: i32 = 2;
/// A table is taken to end only if so many losing positions were seen after it,
const LEAST_SEEN: usize = 4;
/// and bisection goes no further than a table can.
const LONGEST_TABLE: u64 = 1 << 32;

/// Runs a solution on the losing positions of the game with the least slack.
struct Losing<'a> {
    game: Game,
    probe: Probe<'a, Position>,
}

impl Losing<'_> {
    fn fails(&self, k: &Integer) -> Result<bool> {
        (self.probe)(&self.game.losing(k))
    }

    /// The first edge up to `bad` around which the losing positions turn from right to failing, with the k that fails.
    fn edge(&self, good: &Integer, bad: &Integer) -> Result<Option<(IntegerEdge, Integer)>> {
        for edge in IntegerEdge::all(&self.game)
            .into_iter()
            .filter(|edge| edge.k.clone() + NEAR > *good && edge.k.clone() - NEAR <= *bad)
        {
            if !self.fails(&(edge.k.clone() + NEAR))? {
                continue;
            }
            for k in (-NEAR - 1..=NEAR).map(|step| edge.k.clone() + step) {
                if self.fails(&k)? {
                    return Ok((k.clone() + NEAR >= edge.k).then_some((edge, k)));
                }
            }
        }
        Ok(None)
    }

    /// The first k that fails, if all after it do.
    fn bisect(&self, mut good: Integer, mut bad: Integer) -> Result<Option<Integer>> {
        while good.clone() + 1 < bad {
            let middle = Integer::from(&good + &bad) / 2;
            if self.fails(&middle)? {
                bad = middle;
            } else {
                good = middle;
            }
        }
        for step in 1..=3 {
            if !self.fails(&(bad.clone() + step))? || self.fails(&(good.clone() - step))? {
                return Ok(None);
            }
        }
        Ok(Some(bad))
    }
}

/// The cause and the first missed position, if the solution misses nearly every losing position from some k on.
pub fn of_wrong_answers(
    problem: &Wythoff,
    answers: &[Claim],
    probe: Probe<Position>,
) -> Result<Option<(GameFault, Position)>> {
    let losing: Vec<&Claim> = answers
        .iter()
        .filter(|answer| answer.case.slack == problem.min_slack && answer.case.mover_loses())
        .collect();
    // The start of the longest tail in which nine in ten are wrong, and the first few all are.
    let mut start = None;
    let mut right = 0;
    let mut run = 0;
    for (place, answer) in losing.iter().enumerate().rev() {
        (right, run) = if answer.is_wrong() {
            (right, run + 1)
        } else {
            (right + 1, 0)
        };
        if run >= LEAST_SEEN && right * 10 <= losing.len() - place {
            start = Some(place);
        }
    }
    let Some(start) = start.filter(|start| *start > 0) else {
        return Ok(None);
    };
    let [good, bad] = [start - 1, start].map(|at| losing[at].case.diagonal().unwrap_or_default());
    let game = problem.first_game();
    let asked = Losing { game, probe };
    if let Some((edge, k)) = asked.edge(&good, &bad)? {
        return Ok(Some((GameFault::Overflow(edge), asked.game.losing(&k))));
    }
    if bad > LONGEST_TABLE {
        return Ok(None);
    }
    Ok(asked
        .bisect(good, bad)?
        .map(|k| (GameFault::ShortTable(k.clone() - 1), asked.game.losing(&k))))
}

/// The overflow behind a crash or a hang on cases up to `last_k`, if there is one, and its first case.
pub fn of_run_failure(
    problem: &Wythoff,
    last_k: &Integer,
    probe: Probe<Position>,
) -> Result<Option<(GameFault, Position)>> {
    let game = problem.first_game();
    let asked = Losing { game, probe };
    let edge = asked.edge(&Integer::new(), last_k)?;
    Ok(edge.map(|(edge, k)| (GameFault::Overflow(edge), asked.game.losing(&k))))
}
