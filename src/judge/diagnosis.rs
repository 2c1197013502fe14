//! Why a solution is wrong. A shortcut is named only if it predicts every answer that was seen.

use super::{
    catalogue::{Shortcut, catalogue},
    fit::constant_error,
    problem::Problem,
};
use crate::error::{Result, quoted};
use crate::exact::{
    digits::{log10, scientific},
    pow2,
    range::Range,
};
use crate::game::Position;
use crate::search::Search;

/// A wrong answer with piles up to this far above the least cannot come from rounding.
const SMALL: u32 = 100;
/// Where `long long`, `double` and `int` run out of bits.
const WIDTHS: [u32; 3] = [63, 53, 31];

/// What a solution said for a case.
#[derive(Clone, Debug)]
pub struct Answer {
    pub case: Position,
    pub got: String,
}

#[derive(Debug)]
pub struct Diagnosis {
    /// The names of the shortcuts that match, the commonest first.
    pub behaves_like: Vec<String>,
    pub finding: String,
    pub fix: String,
}

impl Diagnosis {
    pub(super) fn plain(finding: impl Into<String>, fix: impl Into<String>) -> Diagnosis {
        Diagnosis { behaves_like: Vec::new(), finding: finding.into(), fix: fix.into() }
    }
}

/// What each shortcut predicts for a list of cases, for choosing the case that tells most.
pub(super) struct Rivals<'a> {
    problem: &'a Problem,
    predictions: Vec<Vec<Option<bool>>>,
}

impl<'a> Rivals<'a> {
    /// The shortcuts that would have given the answers so far.
    pub fn new(problem: &'a Problem, cases: &[Position], answers: &[Answer]) -> Result<Rivals<'a>> {
        let (seen, said): (Vec<Position>, Vec<Option<bool>>) =
            answers.iter().map(|answer| (answer.case.clone(), says_loses(problem, answer))).unzip();
        let matching = catalogue(problem)?.into_iter().filter(|shortcut| shortcut.predict(&seen) == said);
        Ok(Rivals { problem, predictions: matching.map(|shortcut| shortcut.predict(cases)).collect() })
    }

    /// Drops the shortcuts that would not have given this answer to the case at `place`.
    pub fn observe(&mut self, place: usize, answer: &Answer) {
        let said = says_loses(self.problem, answer);
        self.predictions.retain(|predictions| predictions[place] == said);
    }

    /// The place of the case that divides the remaining shortcuts most evenly, if any divides them.
    pub fn most_telling(&self) -> Option<usize> {
        let minority = |place: usize| {
            let saying =
                |loses: bool| self.predictions.iter().filter(|predictions| predictions[place] == Some(loses)).count();
            saying(true).min(saying(false))
        };
        (0..self.predictions.first()?.len())
            .rev()
            .max_by_key(|&place| minority(place))
            .filter(|&place| minority(place) > 0)
    }
}

/// `None` if it is neither of the two answers.
fn says_loses(problem: &Problem, answer: &Answer) -> Option<bool> {
    [&problem.win, &problem.lose].iter().position(|word| **word == answer.got).map(|place| place == 1)
}

/// `answers` ascend by case, and `first_wrong` is one of them.
pub(super) fn diagnose(problem: &Problem, answers: &[Answer], first_wrong: &Answer) -> Result<Diagnosis> {
    let shortcuts = catalogue(problem)?;
    // Past the width of its types a solution may say anything, so the rest is also tried alone.
    for width in [None].into_iter().chain(WIDTHS.map(Some)) {
        let below =
            &answers[..answers.partition_point(|answer| width.is_none_or(|bits| *answer.case.larger() < pow2(bits)))];
        if width.is_some() && below.len() == answers.len() {
            continue;
        }
        if let Some(mut diagnosis) = explain(problem, &shortcuts, below)? {
            diagnosis.finding.extend(width.map(|bits| {
                format!(
                    ". That holds for piles below 2^{bits}; above, something else goes wrong too, such as an overflow"
                )
            }));
            return Ok(diagnosis);
        }
    }
    let case = &first_wrong.case;
    let missed_losing = answers
        .iter()
        .filter(|answer| answer.case >= *case && answer.case.mover_loses())
        .map(|answer| answer.got != problem.lose);
    let mostly_wrong = missed_losing.map(|missed| if missed { 1 } else { -1 }).sum::<i64>() > 0;
    let width = [31, 63].into_iter().find(|&bits| (pow2(bits) - 4..pow2(bits + 2)).contains(case.larger()));
    Ok(match width.filter(|_| mostly_wrong) {
        _ if says_loses(problem, first_wrong).is_none() => Diagnosis::plain(
            "prints something that is not an answer: format, not precision",
            format!(
                "print exactly {} or {}, one line for each case, and nothing else",
                quoted(&problem.win),
                quoted(&problem.lose)
            ),
        ),
        _ if *case.larger() <= problem.min_pile.clone() + SMALL => Diagnosis::plain(
            "fails on small cases: logic, not precision",
            "check zeros, equal piles, the order of the two piles, and which answer is for the player who moves",
        ),
        Some(bits) => Diagnosis::plain(
            format!("right below about 2^{bits} and mostly wrong above: that points to an integer overflow"),
            "hold the piles, and every product such as 5*k*k, in a wider integer type",
        ),
        None => Diagnosis::plain(
            "right on the small cases, but no catalogued shortcut predicts its wrong answers",
            exact_fix(problem),
        ),
    })
}

fn explain(problem: &Problem, shortcuts: &[Shortcut], answers: &[Answer]) -> Result<Option<Diagnosis>> {
    let Some(loses) = answers.iter().map(|answer| says_loses(problem, answer)).collect::<Option<Vec<bool>>>() else {
        return Ok(None);
    };
    let cases: Vec<Position> = answers.iter().map(|answer| answer.case.clone()).collect();
    let Some(first_wrong) =
        cases.iter().zip(&loses).find(|(case, loses)| case.mover_loses() != **loses).map(|(case, _)| case)
    else {
        return Ok(None);
    };
    let predicts = |shortcut: &&Shortcut| {
        let agrees = |(cases, loses): (&[Position], &[bool])| {
            shortcut.predict(cases).into_iter().eq(loses.iter().copied().map(Some))
        };
        cases.chunks(512).zip(loses.chunks(512)).all(agrees)
    };
    let mut matches: Vec<&Shortcut> = shortcuts.iter().filter(predicts).collect();
    let fitted = (matches.is_empty() && problem.max_slack.is_none()).then(|| constant_error(&cases, &loses)).flatten();
    let places = fitted.as_ref().map(|error| -log10(error) as u32);
    let near: Vec<Shortcut> =
        places.iter().flat_map(|places| places.saturating_sub(3).max(1)..=places + 1).map(Shortcut::decimals).collect();
    matches.extend(near.iter().filter(predicts));
    let seen_at = format!("first seen wrong at k = {}", first_wrong.diagonal().unwrap_or_default());
    let (behaves_like, finding) = match (matches.first(), fitted.zip(places)) {
        (Some(best), _) => {
            let first = best
                .model()
                .map(|model| Search::new(Range::new(0, model.largest_k())?).first(model))
                .transpose()?
                .flatten();
            let place = first.map_or(seen_at, |failure| format!("first wrong at k = {}", failure.k));
            (
                matches.iter().map(|shortcut| shortcut.name.clone()).collect(),
                format!("behaves like {}: {place} (like {})", best.name, best.description),
            )
        }
        (None, Some((error, places))) => {
            let name = format!("a constant with about {places} decimals");
            let finding = format!("behaves like {name}, off by about {}: {seen_at}", scientific(&error));
            (vec![name], finding)
        }
        (None, None) => return Ok(None),
    };
    Ok(Some(Diagnosis { behaves_like, finding, fix: exact_fix(problem) }))
}

fn exact_fix(problem: &Problem) -> String {
    // The square under the root is below 5·b², or 4·b² with slack, for the larger pile b.
    let integers = match (problem.max_pile.clone().square() * 5_u32).significant_bits() {
        ..=63 => "long long",
        64..=127 => "__int128",
        _ => "big integers",
    };
    let test = match problem.max_slack {
        None => "with a <= b and k = b - a, the mover loses exactly when a == (k + isqrt(5*k*k)) / 2",
        Some(_) => {
            "with a <= b, the mover loses exactly when b - a = k*(m+1) for a whole k and a == (k*(1-m) + isqrt(k*k*(m*m+2*m+5))) / 2"
        }
    };
    format!("use an exact integer square root, in {integers}: {test}")
}
