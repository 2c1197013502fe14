//! Finds why a solution of Wythoff's game is wrong. Each step names a cause and sets aside the answers
//! that it explains, so that one fault never hides another.

mod fit;
mod likeness;
mod nearness;
pub mod onset;
#[cfg(test)]
mod tests;

use super::{
    claim::{Claim, ForMover},
    fault::{GameFault, LogicError},
    landmarks::{loses_modulo, moduli},
    limits::Wythoff,
    shortcuts::{
        GameShortcut,
        catalogue::{catalogue, fused, other_roundings},
    },
};
use crate::app::judge::question::rules::Probe;
use crate::error::Result;
use crate::exact::pow2;
use crate::game::Position;

use std::collections::HashSet;

/// Where `long long`, `double` and `int` run out of bits.
const WIDTHS: [u32; 3] = [63, 53, 31];

/// A cause, and the cases that it gets wrong, from small to large.
pub struct Attribution {
    pub cause: GameFault,
    pub cases: Vec<Position>,
}

fn is_small(problem: &Wythoff, case: &Position) -> bool {
    problem.has_small_piles(case.larger())
}

/// The causes of a solution's wrong answers. `probe` runs the solution on further cases.
pub fn diagnose(
    problem: &Wythoff,
    answers: Vec<Claim>,
    probe: Probe<Position>,
    fuses: bool,
) -> Result<Vec<Attribution>> {
    let fused = (fuses && problem.max_slack.is_none()).then(fused);
    let mut open = Open {
        problem,
        catalogue: fused.into_iter().chain(catalogue(problem)?).collect(),
        answers,
        explained: Vec::new(),
    };
    open.swapped();
    open.other_rounding()?;
    open.slips();
    // Where ordinary small cases are wrong, so is the logic, and large ones may be wrong in any way.
    if open.small_wrong().next().is_none() {
        open.moduli(probe)?;
    }
    if !open.precision()? {
        open.small_cases()?;
    }
    if let Some((cause, first)) = onset::of_wrong_answers(problem, &open.answers, probe)? {
        let start = first.difference();
        open.answers.insert(
            0,
            Claim {
                case: first,
                said: ForMover::Wins,
            },
        );
        open.set_aside(cause, |answer| answer.case.difference() >= start);
        open.precision()?;
    }
    if let Some(cause) = nearness::find(&open.answers, probe)? {
        open.set_aside(cause, |_| true);
    }
    let diagonals: HashSet<_> = open
        .wrong()
        .map(|answer| (answer.case.difference(), &answer.case.slack))
        .collect();
    let cause = if diagonals.len() <= 2 {
        GameFault::Isolated
    } else {
        GameFault::Unexplained
    };
    open.set_aside(cause, |_| true);
    // A value that is too narrow also makes positions look alike.
    if open.explained.iter().any(|explained| {
        matches!(
            explained.cause,
            GameFault::Overflow(_) | GameFault::Width(_)
        )
    }) {
        open.explained
            .retain(|explained| !matches!(&explained.cause, GameFault::Modulus(modulus) if modulus.is_power_of_two()));
    }
    Ok(open.explained)
}

/// The answers that no cause has explained yet.
struct Open<'a> {
    problem: &'a Wythoff,
    catalogue: Vec<GameShortcut>,
    /// By ascending case.
    answers: Vec<Claim>,
    explained: Vec<Attribution>,
}

impl Open<'_> {
    fn wrong(&self) -> impl Iterator<Item = &Claim> {
        self.answers.iter().filter(|answer| answer.is_wrong())
    }

    fn small_wrong(&self) -> impl Iterator<Item = &Position> {
        self.wrong()
            .map(|answer| &answer.case)
            .take_while(|case| is_small(self.problem, case))
    }

    /// The cause is kept only if one of the answers that it takes is wrong.
    fn set_aside(&mut self, cause: GameFault, takes: impl Fn(&Claim) -> bool) {
        let taken = self.answers.extract_if(.., |answer| takes(answer));
        let cases: Vec<Position> = taken
            .filter(Claim::is_wrong)
            .map(|answer| answer.case)
            .collect();
        if !cases.is_empty() {
            self.explained.push(Attribution { cause, cases });
        }
    }

    fn swapped(&mut self) {
        let small = || {
            self.answers
                .iter()
                .take_while(|answer| is_small(self.problem, &answer.case))
        };
        let says_both = [ForMover::Wins, ForMover::Loses]
            .iter()
            .all(|said| small().any(|answer| answer.said == *said));
        if says_both && self.small_wrong().count() * 10 >= small().count() * 9 {
            self.explained.push(Attribution {
                cause: GameFault::Swapped,
                cases: self.small_wrong().cloned().collect(),
            });
            for answer in &mut self.answers {
                answer.said = ForMover::that(answer.said == ForMover::Wins);
            }
        }
    }

    /// Such a rounding must predict every answer, but for those at `0 0`, which may have a fault of its own.
    fn other_rounding(&mut self) -> Result<()> {
        if self.small_wrong().next().is_none() {
            return Ok(());
        }
        let is_covered = |claim: &Claim| *claim.case.larger() > 0;
        let covered = self.answers.iter().filter(|claim| is_covered(claim));
        let (cases, said): (Vec<Position>, Vec<ForMover>) = covered
            .map(|claim| (claim.case.clone(), claim.said))
            .unzip();
        for (rounding, shortcut) in other_roundings()? {
            if shortcut.method.predict(&cases) == said {
                self.set_aside(GameFault::OtherRounding(rounding), is_covered);
                break;
            }
        }
        Ok(())
    }

    fn slips(&mut self) {
        let wrong: HashSet<Position> = self.small_wrong().cloned().collect();
        let is_ordered = self.problem.is_ordered;
        let has_no_shape = |case: &&Position| LogicError::by_shape(case).is_none();
        // Wrong in both orders, an ordinary small case shows a deeper fault than any of these. So does
        // one that is wrong in the only order that the problem allows.
        if wrong
            .iter()
            .filter(has_no_shape)
            .any(|case| is_ordered || wrong.contains(&case.swapped()))
        {
            return;
        }
        let shows = |logic_error: LogicError, case: &Position| match logic_error {
            LogicError::LargerFirst | LogicError::SmallerFirst => {
                logic_error.covers(case) && has_no_shape(&case)
            }
            _ => LogicError::by_shape(case) == Some(logic_error),
        };
        for logic_error in [
            LogicError::LargerFirst,
            LogicError::SmallerFirst,
            LogicError::EqualPiles,
            LogicError::EmptyPile,
            LogicError::ZeroZero,
        ] {
            if wrong.iter().any(|case| shows(logic_error, case)) {
                self.set_aside(GameFault::LogicError(logic_error), |answer| {
                    logic_error.covers(&answer.case)
                });
            }
        }
    }

    /// A modulus is blamed only if the positions beside one that it explains get right answers.
    fn moduli(&mut self, probe: Probe<Position>) -> Result<()> {
        for modulus in moduli() {
            let explains = |claim: &Claim| {
                claim.said == ForMover::Loses
                    && claim.is_wrong()
                    && loses_modulo(&claim.case, &modulus)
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
                self.set_aside(GameFault::Modulus(modulus.clone()), explains);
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
                GameFault::Precision(likeness) => likeness
                    .exceptions
                    .iter()
                    .map(|answer| answer.case.clone())
                    .collect(),
                _ => Vec::new(),
            };
            self.set_aside(cause, |answer| {
                fits(answer) && !exceptions.contains(&answer.case)
            });
            if let Some(bits) = bits {
                self.set_aside(GameFault::Width(bits), |answer| !fits(answer));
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
        self.set_aside(GameFault::LogicError(LogicError::Small), |answer| {
            is_small(problem, &answer.case)
        });
        self.precision()?;
        self.answers.clear();
        Ok(())
    }
}
