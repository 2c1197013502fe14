//! Finds the faults that start sharply at one k, as an overflow or the end of a table does.

use crate::app::judge::question::wythoff::{
    hardness::Game, landmarks::IntegerEdge, limits::Wythoff, winner::Claim,
};
use crate::app::judge::question::{fault::Fault, rules::Probe};
use crate::error::Result;
use crate::game::Position;
use rug::Integer;

/// How far from an edge a fault may start and still be put down to it.
const NEAR: i32 = 2;
/// A table is taken to end only if so many losing positions were seen after it,
const LEAST_SEEN: usize = 4;
/// and bisection goes no further than a table can.
const LONGEST_TABLE: u64 = 1 << 32;

/// A fault, and the first losing position on which it shows.
type Onset = (Fault, Position);

/// Finds the first edge of an integer type, from k = `good` to `bad`, at which the losing positions start to fail.
pub fn overflow(
    game: &Game,
    good: &Integer,
    bad: &Integer,
    probe: Probe<Position>,
) -> Result<Option<Onset>> {
    for edge in IntegerEdge::all(game) {
        let k_at = |step: i32| edge.k.clone() + step;
        if k_at(NEAR) <= *good || k_at(-NEAR) > *bad || !probe(&game.losing(&k_at(NEAR)))? {
            continue;
        }
        for step in -NEAR - 1..=NEAR {
            let losing = game.losing(&k_at(step));
            if probe(&losing)? {
                let fault = Fault::Overflow(edge.stored, edge.bits);
                return Ok((step >= -NEAR).then_some((fault, losing)));
            }
        }
    }
    Ok(None)
}

/// Finds by bisection the k from `good` to `bad` after which the losing positions all fail, if there is one.
fn short_table(
    game: &Game,
    mut good: Integer,
    mut bad: Integer,
    probe: Probe<Position>,
) -> Result<Option<Onset>> {
    let fails = |k: Integer| probe(&game.losing(&k));
    while good.clone() + 1 < bad {
        let middle = Integer::from(&good + &bad) / 2_u32;
        if fails(middle.clone())? {
            bad = middle;
        } else {
            good = middle;
        }
    }
    for step in 1..=3 {
        if !fails(bad.clone() + step)? || fails(good.clone() - step)? {
            return Ok(None);
        }
    }
    Ok(Some((Fault::ShortTable(good), game.losing(&bad))))
}

/// The cause and the first missed position, if the solution misses nearly every losing position from some k on.
pub fn of_wrong_answers(
    problem: &Wythoff,
    answers: &[Claim],
    probe: Probe<Position>,
) -> Result<Option<Onset>> {
    let losing: Vec<&Claim> = answers
        .iter()
        .filter(|answer| answer.case.slack == problem.slacks.from && answer.case.mover_loses())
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
    match overflow(&game, &good, &bad, probe)? {
        None if bad <= LONGEST_TABLE => short_table(&game, good, bad, probe),
        found => Ok(found),
    }
}
