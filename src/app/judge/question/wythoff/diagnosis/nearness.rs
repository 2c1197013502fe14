//! Recognises a rounding error that no shortcut predicts, by wrong answers only where kα is very near an integer.

use crate::app::judge::question::wythoff::{hardness::Game, winner::Claim};
use crate::app::judge::question::{fault::Fault, rules::Probe};
use crate::error::Result;
use crate::exact::{slope::Slope, target::Target};
use crate::game::Position;
use crate::text::digits::log10;
use itertools::Itertools;
use rug::Rational;

/// One diagonal in fifty is this near by chance.
const NEAR: f64 = 0.01;
/// On fewer diagonals than this, a special case is as likely.
const LEAST_DIAGONALS: usize = 3;
/// Beside so many of the wrong ones, the next diagonals are run as controls.
const CONTROLS: usize = 3;

/// An answer on a diagonal, with the nearest point at which the right answer changes.
struct Near<'a> {
    claim: &'a Claim,
    /// Whether that point is the smaller pile or one more, and whether kα lies below it.
    side: (bool, bool),
    distance: Rational,
}

fn near(claim: &Claim) -> Option<Near<'_>> {
    let k = claim.case.diagonal().filter(|k| *k > 0)?;
    let above_pile =
        Target::from(Slope::wythoff(&claim.case.slack)).real_value(&k, 16) - claim.case.smaller();
    let is_upper = above_pile > 0.5;
    let offset = above_pile - u32::from(is_upper);
    Some(Near {
        claim,
        side: (is_upper, offset < 0),
        distance: offset.abs(),
    })
}

/// On how many diagonals the wrong answers lie.
pub fn wrong_diagonals(answers: &[Claim]) -> usize {
    let wrong = answers.iter().filter(|claim| claim.is_wrong());
    let diagonals = wrong.map(|claim| (claim.case.difference(), &claim.case.slack));
    diagonals.unique().count()
}

/// The tolerance or the precision that explains the wrong answers. The answers ascend, and the small ones are right.
pub fn find(answers: &[Claim], probe: Probe<Position>) -> Result<Option<Fault>> {
    let all: Vec<Near> = answers.iter().filter_map(near).collect();
    let (wrong, right): (Vec<&Near>, Vec<&Near>) =
        all.iter().partition(|near| near.claim.is_wrong());
    let Some(furthest) = wrong.iter().map(|near| &near.distance).max() else {
        return Ok(None);
    };
    let are_on_diagonals = wrong.len() == answers.iter().filter(|claim| claim.is_wrong()).count();
    if !are_on_diagonals || *furthest >= NEAR || wrong_diagonals(answers) < LEAST_DIAGONALS {
        return Ok(None);
    }
    for Near { claim, .. } in wrong.iter().step_by(wrong.len().div_ceil(CONTROLS)) {
        if ordinary_neighbour_fails(&claim.case, probe)? {
            return Ok(None);
        }
    }
    // A rounding error grows with the piles, so it spares small ones that are nearer. A tolerance does not.
    let is_spared = |near: &&Near| {
        near.distance < *furthest && wrong.iter().any(|other| other.side == near.side)
    };
    let size = |near: &Near| near.claim.case.larger().significant_bits();
    let spans_sizes = size(wrong[0]) + 10 < size(wrong[wrong.len() - 1]);
    if spans_sizes && !right.iter().any(is_spared) {
        return Ok(Some(Fault::Tolerance(furthest.clone())));
    }
    let hardness = |near: &&Near| {
        log10(&(Rational::from(near.claim.case.larger()) / &near.distance))
            / std::f64::consts::LOG10_2
    };
    let bits = wrong.iter().map(hardness).fold(f64::INFINITY, f64::min);
    Ok(Some(Fault::OnlyWhenHard(bits as u32)))
}

/// Whether it misses the losing position of the nearest diagonal below that is far from hard.
fn ordinary_neighbour_fails(case: &Position, probe: Probe<Position>) -> Result<bool> {
    let game = Game::new(&case.slack);
    let k = case.diagonal().unwrap_or_default();
    let half = k.clone() / 2;
    let candidates = [k.clone() - 1, k - 2, half].into_iter().filter(|k| *k > 0);
    let easiest = candidates
        .map(|k| game.diagonal(k))
        .min_by(|a, b| a.hardness.total_cmp(&b.hardness));
    easiest.map_or(Ok(false), |diagonal| probe(&diagonal.losing))
}
