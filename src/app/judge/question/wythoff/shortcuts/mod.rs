//! The inexact algorithms that solutions of Wythoff's game use, each of which can predict a solution's answers.

pub mod breakers;
pub mod catalogue;
mod least;
pub mod method;
pub mod significant;

use super::claim::ForMover;
use crate::app::judge::question::wythoff::hardness::Game;
use crate::app::judge::shortcuts::Shortcut;
use crate::game::Position;
use crate::model::{Model, format::Format, word::Word};
use rug::{Float, Integer, float::Round};
use significant::Significant;

/// Bisection stops once |1/α + 1/β − 1| is at most this.
const BISECTION_TOLERANCE: f64 = 1e-12;
/// A model is given k in machine words up to this.
const WORD_K: u64 = 1 << 61;

pub type GameShortcut = Shortcut<Algorithm>;

#[derive(Clone, Debug)]
pub enum Algorithm {
    /// The mover loses if the smaller pile is this model's ⌊kφ⌋.
    Floor(Model),
    /// The same in decimal floating point.
    Significant(Significant),
    /// α and β = α + m + 1 by the quadratic formula.
    ClosedForm { format: Format, compared: Compared },
    /// α by bisection on [1, 2] in `double`.
    Bisection,
    /// A table that is exact up to this k, past which no position is taken for losing.
    UpTo(Integer),
    /// As `UpTo`, because an integer overflows after this k. A real program may then say anything.
    Overflows(Integer),
    /// Exact, but the smaller pile is compared modulo this.
    Modulo(Integer),
}

/// What a solution compares, with k = (b − a)/(m + 1).
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Compared {
    /// That the division is exact, and a = ⌊kα⌋.
    SmallerPile,
    /// That the division is exact, a = ⌊kα⌋ and b = ⌊kβ⌋.
    BothPiles,
    /// Both piles, without slack, and with kβ computed as (kα)·α.
    BothByProduct,
    /// Both piles, without slack, and with kβ computed as kα + k.
    BothBySum,
    /// Only the two floors.
    FloorsOnly,
}

/// What a shortcut says if it compares this floor with the pile. Without a floor it says nothing.
fn by_floor(floor: Option<Integer>, pile: &Integer) -> ForMover {
    floor.map_or(ForMover::Undefined, |floor| ForMover::that(floor == *pile))
}

impl Algorithm {
    /// Whether its fault is one of rounding, and not of the size of an integer or a table.
    pub fn is_about_precision(&self) -> bool {
        !matches!(
            self,
            Algorithm::UpTo(_) | Algorithm::Overflows(_) | Algorithm::Modulo(_)
        )
    }

    pub fn predict(&self, cases: &[Position]) -> Vec<ForMover> {
        let by_diagonal = |loses: &dyn Fn(Integer, &Position) -> bool| {
            cases
                .iter()
                .map(|case| ForMover::that(case.diagonal().is_some_and(|k| loses(k, case))))
                .collect()
        };
        match self {
            Algorithm::Floor(model) => cases
                .chunks(512)
                .flat_map(|cases| by_model(model, cases))
                .collect(),
            Algorithm::Significant(significant) => {
                by_diagonal(&|k, case| significant.floor(k) == *case.smaller())
            }
            Algorithm::ClosedForm { format, compared } => by_slopes(
                *format,
                *compared,
                |slack| closed_form(*format, slack),
                cases,
            ),
            Algorithm::Bisection => by_slopes(Format::F64, Compared::SmallerPile, bisection, cases),
            Algorithm::UpTo(last_k) | Algorithm::Overflows(last_k) => {
                by_diagonal(&|k, case| k <= *last_k && case.mover_loses())
            }
            Algorithm::Modulo(modulus) => by_diagonal(&|k, case| {
                Game::new(&case.slack)
                    .losing(&k)
                    .a
                    .is_congruent(case.smaller(), modulus)
            }),
        }
    }
}

fn by_model(model: &Model, cases: &[Position]) -> Vec<ForMover> {
    let limit = model.largest_k().min(WORD_K.into());
    let ks: Vec<Integer> = cases.iter().map(Position::difference).collect();
    let words: Vec<i64> = ks
        .iter()
        .map(|k| if *k <= limit { k.to_i64_wrapping() } else { 1 })
        .collect();
    let mut floors = vec![0; cases.len()];
    model.arithmetic.compute_narrow(&words, &mut floors);
    let predict = |((case, k), floor): ((&Position, Integer), i64)| match floor {
        _ if k > limit || floor == i64::TOO_WIDE => {
            by_floor(model.compute(k).ok().flatten(), case.smaller())
        }
        i64::UNDEFINED => ForMover::Undefined,
        floor => ForMover::that(*case.smaller() == floor),
    };
    cases.iter().zip(ks).zip(floors).map(predict).collect()
}

/// `slopes` gives α and β for a slack.
fn by_slopes(
    format: Format,
    compared: Compared,
    slopes: impl Fn(&Integer) -> [Float; 2],
    cases: &[Position],
) -> Vec<ForMover> {
    let predict = |case: &Position, slopes: &[Float; 2]| {
        let (k, rest) = case.difference().div_rem(case.slack.clone() + 1);
        if rest != 0 && compared != Compared::FloorsOnly {
            ForMover::Wins
        } else {
            at_k(format, compared, slopes, &k, case)
        }
    };
    let mut predictions = Vec::with_capacity(cases.len());
    for run in cases.chunk_by(|a, b| a.slack == b.slack) {
        let slopes = slopes(&run[0].slack);
        predictions.extend(run.iter().map(|case| predict(case, &slopes)));
    }
    predictions
}

/// Whether the piles are taken for the losing pair of this k.
fn at_k(
    format: Format,
    compared: Compared,
    [alpha, beta]: &[Float; 2],
    k: &Integer,
    case: &Position,
) -> ForMover {
    let k = format.round(k);
    let smaller = format.round(&k * alpha);
    let check = |product: &Float, pile: &Integer| {
        by_floor(
            product
                .to_integer_round(Round::Zero)
                .map(|(floor, _)| floor),
            pile,
        )
    };
    let larger = match (check(&smaller, case.smaller()), compared) {
        (ForMover::Loses, Compared::BothPiles | Compared::FloorsOnly) => format.round(&k * beta),
        (ForMover::Loses, Compared::BothByProduct) => format.round(&smaller * alpha),
        (ForMover::Loses, Compared::BothBySum) => format.round(&smaller + &k),
        (first, _) => return first,
    };
    check(&larger, case.larger())
}

fn closed_form(format: Format, slack: &Integer) -> [Float; 2] {
    let square = format.round(Integer::from(slack + 1).square() + 4);
    let root = format.round(square.sqrt_ref());
    [Integer::from(1 - slack), Integer::from(slack + 3)]
        .map(|term| format.round(&format.round(term) + &root) >> 1)
}

fn bisection(slack: &Integer) -> [Float; 2] {
    let gap = slack.to_f64() + 1.0;
    let mut lo = 1.0;
    let mut hi = 2.0;
    loop {
        let alpha: f64 = (lo + hi) / 2.0;
        let excess = 1.0 / alpha + 1.0 / (alpha + gap) - 1.0;
        if excess.abs() <= BISECTION_TOLERANCE || alpha == lo || alpha == hi {
            return [alpha, alpha + gap].map(|slope| Format::F64.round(slope));
        }
        if excess > 0.0 {
            lo = alpha;
        } else {
            hi = alpha;
        }
    }
}
