//! Finds the shortcuts that predict a solution's answers, or all but a few of them.

use super::fit::constant_error;
use crate::app::judge::question::fault::{Fault, Likeness, right_decimals};
use crate::app::judge::question::wythoff::{
    limits::Wythoff,
    shortcuts::{
        Algorithm, GameShortcut,
        catalogue::{decimals, relatives},
        significant::Significant,
    },
    winner::Claim,
};
use crate::error::Result;
use crate::exact::range::Range;
use crate::search::Search;
use itertools::Itertools;

/// A shortcut may miss this many answers, if for each of them it predicts this many wrong ones.
const MOST_EXCEPTIONS: usize = 8;
const PREDICTED_PER_EXCEPTION: usize = 3;

/// The shortcuts that best predict a solution's answers, of those that were tried so far.
#[derive(Default)]
struct Best<'a> {
    /// The wrong answers come first, since they rule most shortcuts out.
    answers: Vec<&'a Claim>,
    wrong: usize,
    shortcuts: Vec<GameShortcut>,
    /// The places of the answers that they all miss.
    missed: Vec<usize>,
}

impl Best<'_> {
    fn try_shortcut(&mut self, shortcut: &GameShortcut) {
        let misses = |claim: &&Claim| shortcut.method.loses(&claim.case) != Some(claim.loses);
        let missed = self.answers.iter().positions(misses);
        let missed = Vec::from_iter(missed.take(MOST_EXCEPTIONS + 1));
        let predicted = self.wrong - missed.partition_point(|place| *place < self.wrong);
        if missed.len() > MOST_EXCEPTIONS || predicted < PREDICTED_PER_EXCEPTION * missed.len() {
            return;
        }
        let is_namesake = |other: &GameShortcut| other.label.name == shortcut.label.name;
        if self.shortcuts.is_empty() || missed.len() < self.missed.len() {
            self.shortcuts = vec![shortcut.clone()];
            self.missed = missed;
        } else if missed == self.missed && !self.shortcuts.iter().any(is_namesake) {
            self.shortcuts.push(shortcut.clone());
        }
    }

    fn predicts_all(&self) -> bool {
        !self.shortcuts.is_empty() && self.missed.is_empty()
    }
}

/// The shortcuts or the constant that best predict the answers, which ascend.
/// If only the answers for piles below a power of 2 are given, `below_bits` is its exponent.
pub fn find(
    problem: &Wythoff,
    catalogue: &[GameShortcut],
    answers: &[Claim],
    below_bits: Option<u32>,
) -> Result<Option<Fault>> {
    let (wrong, right): (Vec<&Claim>, Vec<&Claim>) =
        answers.iter().partition(|answer| answer.is_wrong());
    let Some(first_wrong) = wrong.first() else {
        return Ok(None);
    };
    let mut best = Best {
        answers: [&wrong[..], &right].concat(),
        wrong: wrong.len(),
        ..Best::default()
    };
    for shortcut in catalogue {
        if shortcut.method.is_about_precision() {
            best.try_shortcut(shortcut);
        }
    }
    if !problem.has_slack && !best.predicts_all() {
        for shortcut in relatives(&first_wrong.case.difference())? {
            best.try_shortcut(&shortcut);
        }
        if !best.predicts_all()
            && let Some(error) = constant_error(&best.answers)
        {
            let right = right_decimals(&error);
            for places in right.saturating_sub(3).max(1)..=right + 1 {
                best.try_shortcut(&decimals(places));
            }
            if !best.predicts_all() {
                return Ok(Some(Fault::Constant(error)));
            }
        }
    }
    let mut first_k = None;
    let mut digits = None;
    match best.shortcuts.first().map(|shortcut| &shortcut.method) {
        None => return Ok(None),
        Some(Algorithm::Floor(model)) => {
            let first = Search::new(Range::new(1, model.largest_k())?).first(model)?;
            first_k = first.map(|failure| failure.k);
        }
        Some(Algorithm::Significant(significant)) => {
            let last_k = problem.last_k();
            digits = Some([significant.too_few(&last_k), Significant::enough(&last_k)]);
        }
        Some(_) => {}
    }
    let missed = best.missed.iter().map(|&at| best.answers[at].case.clone());
    Ok(Some(Fault::Likeness(Likeness {
        exceptions: problem.all_cases(missed),
        shortcuts: best.shortcuts.into_iter().map(|like| like.label).collect(),
        first_k,
        below_bits,
        digits,
    })))
}
