//! The inexact algorithms that solutions of Wythoff's game use, each of which can predict a solution's answers.

pub mod breakers;
pub mod catalogue;
mod least;
pub mod method;
pub mod significant;

use super::hardness::Game;
use crate::app::judge::shortcuts::Shortcut;
use crate::game::Position;
use crate::model::{Model, format::Format};
use rug::{Float, Integer, float::Round};
use significant::Significant;

/// Bisection stops once |1/α + 1/β − 1| is at most this.
const BISECTION_TOLERANCE: f64 = 1e-12;

pub type GameShortcut = Shortcut<Algorithm>;

/// How a solution decides whether the mover loses.
#[derive(Clone, Debug)]
pub enum Algorithm {
    /// The mover loses if the smaller pile is this model's ⌊kφ⌋.
    Floor(Model),
    /// The same in decimal floating point.
    Significant(Significant),
    /// α and β = α + m + 1 by the quadratic formula.
    ClosedForm(Format, Compared),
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

impl Algorithm {
    /// Whether its fault is one of rounding, and not of the size of an integer or a table.
    pub fn is_about_precision(&self) -> bool {
        !matches!(
            self,
            Algorithm::UpTo(_) | Algorithm::Overflows(_) | Algorithm::Modulo(_)
        )
    }

    /// Whether it says that the mover loses. `None` where its language leaves the result undefined.
    pub fn loses(&self, case: &Position) -> Option<bool> {
        let (k, rest) = case.difference().div_rem(case.slack.clone() + 1);
        if rest != 0 && !matches!(self, Algorithm::ClosedForm(_, Compared::FloorsOnly)) {
            return Some(false);
        }
        let pair = self.losing_pair(&k, &case.slack)?;
        let is_pair = pair.a == *case.smaller() && pair.b == *case.larger();
        Some(match self {
            Algorithm::UpTo(last_k) | Algorithm::Overflows(last_k) => k <= *last_k && is_pair,
            Algorithm::Modulo(modulus) => pair.a.is_congruent(case.smaller(), modulus),
            _ => is_pair,
        })
    }

    /// The position that it computes for k, and compares a case with. `None` if a floor has no value.
    fn losing_pair(&self, k: &Integer, slack: &Integer) -> Option<Position> {
        let smaller = match self {
            Algorithm::Floor(model) => model.compute(k).ok()??,
            Algorithm::Significant(significant) => significant.floor(k.clone()),
            Algorithm::ClosedForm(format, compared) => {
                return by_closed_form(*format, *compared, k, slack);
            }
            Algorithm::Bisection => {
                Integer::from_f64(Format::F64.round(k).to_f64() * bisection(slack))?
            }
            Algorithm::UpTo(_) | Algorithm::Overflows(_) | Algorithm::Modulo(_) => {
                return Some(Game::new(slack).losing(k));
            }
        };
        Some(Position::on_diagonal(k, smaller, slack))
    }
}

/// The losing pair for k by the quadratic formula, with every operation rounded to this format.
fn by_closed_form(
    format: Format,
    compared: Compared,
    k: &Integer,
    slack: &Integer,
) -> Option<Position> {
    let square = format.round(Integer::from(slack + 1).square() + 4);
    let root = format.round(square.sqrt_ref());
    let slope = |term: Integer| format.round(&format.round(term) + &root) >> 1_u32;
    let cut = |product: Float| Some(product.to_integer_round(Round::Zero)?.0);
    let (real_k, alpha) = (format.round(k), slope(1 - slack.clone()));
    let smaller = format.round(&real_k * &alpha);
    let larger = match compared {
        Compared::SmallerPile => return Some(Position::on_diagonal(k, cut(smaller)?, slack)),
        Compared::BothByProduct => format.round(&smaller * &alpha),
        Compared::BothBySum => format.round(&smaller + &real_k),
        Compared::BothPiles | Compared::FloorsOnly => {
            format.round(&real_k * &slope(slack.clone() + 3))
        }
    };
    Some(Position::new(cut(smaller)?, cut(larger)?, slack))
}

/// The α that bisection finds for a slack.
fn bisection(slack: &Integer) -> f64 {
    let gap = slack.to_f64() + 1.0;
    let mut lo = 1.0;
    let mut hi = 2.0;
    loop {
        let alpha: f64 = (lo + hi) / 2.0;
        let excess = 1.0 / alpha + 1.0 / (alpha + gap) - 1.0;
        if excess.abs() <= BISECTION_TOLERANCE || alpha == lo || alpha == hi {
            return alpha;
        }
        if excess > 0.0 {
            lo = alpha;
        } else {
            hi = alpha;
        }
    }
}
