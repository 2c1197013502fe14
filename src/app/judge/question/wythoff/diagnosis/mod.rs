//! Finds why a solution of Wythoff's game is wrong. Each step names a cause and sets aside the answers
//! that it explains, so that one fault never hides another.

mod fit;
mod likeness;
mod nearness;
pub mod onset;
#[cfg(test)]
mod tests;

use super::{
    landmarks::{loses_modulo, moduli},
    limits::{Wythoff, position},
    shortcuts::{
        GameShortcut,
        catalogue::{catalogue, fused, other_roundings},
    },
    winner::Claim,
};
use crate::app::judge::question::{
    fault::{Explained, Fault, Shape},
    rules::Probe,
};
use crate::error::Result;
use crate::exact::pow2;
use crate::game::Position;
use itertools::Itertools;
use std::collections::HashSet;

/// Where `long long`, `double` and `int` run out of bits.
const WIDTHS: [u32; 3] = [63, 53, 31];

/// The causes of a solution's wrong answers. `probe` runs the solution on further cases.
pub fn diagnose(
    problem: &Wythoff,
    answers: Vec<Claim>,
    probe: Probe<Position>,
    fuses: bool,
) -> Result<Vec<Explained>> {
    let fused = (fuses && !problem.has_slack).then(fused);
    let mut open = Open {
        problem,
        catalogue: fused.into_iter().chain(catalogue(problem)?).collect(),
        answers,
        explained: Vec::new(),
    };
    let is_swapped = open.swapped();
    open.other_rounding()?;
    open.shapes();
    // Where ordinary small cases are wrong, so is the logic, and large ones may be wrong in any way.
    if open.small_wrong().next().is_none() {
        open.moduli(probe)?;
    }
    if !open.precision()? {
        open.small_cases()?;
    }
    if let Some((cause, first)) = onset::of_wrong_answers(problem, &open.answers, probe)? {
        let start = first.difference();
        let missed = Claim {
            case: first,
            loses: false,
        };
        open.answers.insert(0, missed);
        open.set_aside(cause, |answer| answer.case.difference() >= start);
        open.precision()?;
    }
    if let Some(cause) = nearness::find(&open.answers, probe)? {
        open.set_aside(cause, |_| true);
    }
    let cause = if nearness::wrong_diagonals(&open.answers) <= 2 {
        Fault::Isolated
    } else {
        Fault::Unexplained
    };
    open.set_aside(cause, |_| true);
    let mut found = open.explained;
    // A value that is too narrow also makes positions look alike.
    let is_narrow = |one: &Explained| matches!(one.fault, Fault::Overflow(..) | Fault::Width(_));
    if found.iter().any(is_narrow) {
        found.retain(|one| !matches!(&one.fault, Fault::Modulus(by) if by.is_power_of_two()));
    }
    // Swapping the answers hides a wrong floor, which will show once that is fixed.
    for one in &mut found {
        one.is_hidden =
            is_swapped && matches!(&one.fault, Fault::Likeness(like) if like.first_k.is_some());
    }
    Ok(found)
}

/// The answers that no cause has explained yet.
struct Open<'a> {
    problem: &'a Wythoff,
    catalogue: Vec<GameShortcut>,
    /// By ascending case.
    answers: Vec<Claim>,
    explained: Vec<Explained>,
}

impl Open<'_> {
    fn small(&self) -> impl Iterator<Item = &Claim> {
        let is_small = |answer: &&Claim| self.problem.has_small_piles(answer.case.larger());
        self.answers.iter().take_while(is_small)
    }

    fn small_wrong(&self) -> impl Iterator<Item = &Position> {
        let wrong = self.small().filter(|answer| answer.is_wrong());
        wrong.map(|answer| &answer.case)
    }

    /// The cause is kept only if one of the answers that it takes is wrong.
    fn set_aside(&mut self, cause: Fault, takes: impl Fn(&Claim) -> bool) {
        let taken = self.answers.extract_if(.., |answer| takes(answer));
        let wrong = taken.filter(Claim::is_wrong).map(|answer| answer.case);
        let cases = self.problem.all_cases(wrong);
        if !cases.is_empty() {
            self.explained.push(Explained::new(cause, cases));
        }
    }

    /// Says whether the two answers are the wrong way round, and if so turns every answer round.
    fn swapped(&mut self) -> bool {
        let says_both = !self.small().map(|answer| answer.loses).all_equal();
        let is_swapped = says_both && self.small_wrong().count() * 10 >= self.small().count() * 9;
        if is_swapped {
            let cases = self.problem.all_cases(self.small_wrong().cloned());
            self.explained.push(Explained::new(Fault::Swapped, cases));
            for answer in &mut self.answers {
                answer.loses = !answer.loses;
            }
        }
        is_swapped
    }

    /// Such a rounding must predict every answer, but for those at `0 0`, which may have a fault of its own.
    fn other_rounding(&mut self) -> Result<()> {
        if self.small_wrong().next().is_none() {
            return Ok(());
        }
        let is_covered = |claim: &Claim| *claim.case.larger() > 0;
        for (rounding, shortcut) in other_roundings()? {
            let predicts = |claim: &Claim| shortcut.method.loses(&claim.case) == Some(claim.loses);
            if self
                .answers
                .iter()
                .all(|claim| !is_covered(claim) || predicts(claim))
            {
                self.set_aside(Fault::OtherRounding(rounding), is_covered);
                break;
            }
        }
        Ok(())
    }

    /// Sets aside the positions of each shape that a small wrong one has.
    fn shapes(&mut self) {
        let wrong: HashSet<Position> = self.small_wrong().cloned().collect();
        let mut shown = Vec::new();
        for case in &wrong {
            shown.push(match Shape::of(case) {
                Some(shape) => shape,
                // Wrong in both orders, an ordinary small case shows a deeper fault than any of these. So does
                // one that is wrong in the only order that the problem allows.
                None if self.problem.is_ordered || wrong.contains(&case.swapped()) => return,
                None if case.a > case.b => Shape::LargerFirst,
                None => Shape::SmallerFirst,
            });
        }
        shown.sort();
        shown.dedup();
        for shape in shown {
            self.set_aside(Fault::Shape(shape), |answer| shape.covers(&answer.case));
        }
    }

    /// A modulus is blamed only if the positions beside one that it explains get right answers.
    fn moduli(&mut self, probe: Probe<Position>) -> Result<()> {
        for modulus in moduli() {
            let explains = |claim: &Claim| {
                claim.loses && claim.is_wrong() && loses_modulo(&claim.case, &modulus)
            };
            let Some(first) = self.answers.iter().find(|claim| explains(claim)) else {
                continue;
            };
            let mut is_confirmed = true;
            for step in [1, -1, 2] {
                let neighbour = first.case.moved(step, step);
                let is_control = !neighbour.mover_loses() && !loses_modulo(&neighbour, &modulus);
                is_confirmed = is_confirmed && !(is_control && probe(&neighbour)?);
            }
            if is_confirmed {
                self.set_aside(Fault::Modulus(modulus.clone()), explains);
            }
        }
        Ok(())
    }

    /// Says whether a shortcut explains answers. Past the width of its types a solution may say
    /// anything, so the answers below each width are also tried alone.
    fn precision(&mut self) -> Result<bool> {
        let mut tried = None;
        for bits in [None].into_iter().chain(WIDTHS.map(Some)) {
            let fits = |answer: &Claim| bits.is_none_or(|bits| *answer.case.larger() < pow2(bits));
            let below = &self.answers[..self.answers.partition_point(fits)];
            if tried.replace(below.len()) == Some(below.len()) {
                continue;
            }
            let Some(cause) = likeness::find(self.problem, &self.catalogue, below, bits)? else {
                continue;
            };
            let exceptions: Vec<Position> = match &cause {
                Fault::Likeness(likeness) => likeness.exceptions.iter().map(position).collect(),
                _ => Vec::new(),
            };
            self.set_aside(cause, |answer| {
                fits(answer) && !exceptions.contains(&answer.case)
            });
            if let Some(bits) = bits {
                self.set_aside(Fault::Width(bits), |answer| !fits(answer));
            }
            return Ok(true);
        }
        Ok(false)
    }

    /// Unless a shortcut explains the larger wrong answers, they come from the same logic.
    fn small_cases(&mut self) -> Result<()> {
        if self.small_wrong().next().is_none() {
            return Ok(());
        }
        let problem = self.problem;
        self.set_aside(Fault::SmallCases, |answer| {
            problem.has_small_piles(answer.case.larger())
        });
        self.precision()?;
        self.answers.clear();
        Ok(())
    }
}
