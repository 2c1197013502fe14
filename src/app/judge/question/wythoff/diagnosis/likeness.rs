//! Finds the shortcuts that predict a solution's answers, or all but a few of them.

use super::fit::constant_error;
use crate::app::judge::question::fault::{Fault, Likeness, right_decimals};
use crate::app::judge::question::wythoff::{
    claim::{Claim, ForMover},
    limits::Wythoff,
    shortcuts::{
        Algorithm, GameShortcut,
        catalogue::{decimals, relatives},
        significant::Significant,
    },
};
use crate::error::Result;
use crate::exact::range::Range;
use crate::game::Position;
use crate::search::Search;

/// A shortcut may miss this many answers, if for each of them it predicts this many wrong ones.
const MOST_EXCEPTIONS: usize = 8;
const PREDICTED_PER_EXCEPTION: usize = 3;
const CHUNK: usize = 256;

/// The answers as lists, the wrong ones first, since they rule most shortcuts out.
struct Seen<'a> {
    answers: Vec<&'a Claim>,
    cases: Vec<Position>,
    wrong: usize,
}

/// Shortcuts that miss the same answers, given by their places.
struct Best {
    shortcuts: Vec<GameShortcut>,
    missed: Vec<usize>,
}

impl Seen<'_> {
    fn loses(&self, place: usize) -> bool {
        self.answers[place].said == ForMover::Loses
    }

    /// The places of the answers that it does not predict, if they are few enough.
    fn missed_by(&self, shortcut: &GameShortcut) -> Option<Vec<usize>> {
        let mut missed = Vec::new();
        for (cases, start) in self.cases.chunks(CHUNK).zip((0..).step_by(CHUNK)) {
            let predictions = shortcut.method.predict(cases).into_iter().zip(start..);
            let misses = predictions
                .filter(|(prediction, place)| *prediction != ForMover::that(self.loses(*place)));
            missed.extend(misses.map(|(_, place)| place));
            if missed.len() > MOST_EXCEPTIONS {
                return None;
            }
        }
        let predicted = self.wrong - missed.partition_point(|place| *place < self.wrong);
        (predicted >= PREDICTED_PER_EXCEPTION * missed.len()).then_some(missed)
    }

    /// Among the rival so far and these shortcuts, those that miss least.
    fn best(&self, mut best: Option<Best>, shortcuts: Vec<GameShortcut>) -> Option<Best> {
        for shortcut in shortcuts
            .into_iter()
            .filter(|shortcut| shortcut.method.is_about_precision())
        {
            let Some(missed) = self.missed_by(&shortcut) else {
                continue;
            };
            match &mut best {
                Some(best) if best.missed == missed => {
                    let is_new = best
                        .shortcuts
                        .iter()
                        .all(|other| other.label.name != shortcut.label.name);
                    best.shortcuts.extend(is_new.then_some(shortcut));
                }
                Some(best) if best.missed.len() <= missed.len() => {}
                _ => {
                    best = Some(Best {
                        shortcuts: vec![shortcut],
                        missed,
                    })
                }
            }
        }
        best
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
    let all = [&wrong[..], &right].concat();
    let seen = Seen {
        cases: all.iter().map(|answer| answer.case.clone()).collect(),
        answers: all,
        wrong: wrong.len(),
    };
    let is_open = |best: &Option<Best>| {
        !problem.has_slack && best.as_ref().is_none_or(|best| !best.missed.is_empty())
    };
    let mut best = seen.best(None, catalogue.to_vec());
    if is_open(&best) {
        best = seen.best(best, relatives(&first_wrong.case.difference())?);
    }
    if is_open(&best) {
        let loses: Vec<bool> = (0..seen.cases.len())
            .map(|place| seen.loses(place))
            .collect();
        if let Some(error) = constant_error(&seen.cases, &loses) {
            let places = right_decimals(&error);
            best = seen.best(
                best,
                (places.saturating_sub(3).max(1)..=places + 1)
                    .map(decimals)
                    .collect(),
            );
            if is_open(&best) {
                return Ok(Some(Fault::Constant(error)));
            }
        }
    }
    let Some(Best { shortcuts, missed }) = best else {
        return Ok(None);
    };
    let mut first_k = None;
    let mut digits = None;
    match &shortcuts[0].method {
        Algorithm::Floor(model) => {
            first_k = Search::new(Range::new(1, model.largest_k())?)
                .first(model)?
                .map(|failure| failure.k)
        }
        Algorithm::Significant(significant) => {
            digits = Some([
                significant.too_few(&problem.last_k()),
                Significant::enough(&problem.last_k()),
            ]);
        }
        _ => {}
    }
    let exceptions = missed
        .into_iter()
        .map(|place| problem.case(seen.cases[place].clone()))
        .collect();
    Ok(Some(Fault::Likeness(Likeness {
        shortcuts: shortcuts.into_iter().map(|like| like.label).collect(),
        first_k,
        exceptions,
        below_bits,
        digits,
    })))
}
