//! Gives the catalogue what it needs of the game's shortcuts: their answers, a search and a bound on their error.

use super::{Algorithm, BISECTION_TOLERANCE, breakers::smallest, least};
use crate::app::judge::{
    case::{Case, Said},
    question::wythoff::limits::{position, said},
    shortcuts::{
        Answering, Breakers,
        bound::{ErrorBound, Margin, SAFETY},
    },
};
use crate::error::Result;
use crate::exact::range::Range;
use crate::game::Position;
use crate::search::Search;
use rug::Integer;

impl Answering for Algorithm {
    fn answer(&self, case: &Case) -> Said {
        self.loses(&position(case)).map_or(Said::NOTHING, said)
    }

    fn search(&self, limits: &[Range], ceiling: &Integer) -> Result<Breakers> {
        let piles = &limits[0];
        let no_slack = Range::single(&Integer::ZERO);
        let slacks = limits.get(2).unwrap_or(&no_slack);
        let (positions, is_proved) = match (self, self.bound()) {
            (Algorithm::Floor(model), _) => {
                let spoiled = smallest(model, piles, &Search::new(piles.clone()))?;
                (spoiled.cases, spoiled.is_settled)
            }
            (_, Some(ErrorBound::Relative(share))) => {
                least::by_rounding(self, share, piles.from(), ceiling, slacks)
            }
            _ => (
                least::by_size(self, piles, slacks.from()),
                !matches!(self, Algorithm::Overflows(_)),
            ),
        };
        let case =
            |Position { a, b, slack }| Case::new([a, b, slack].into_iter().take(limits.len()));
        let cases = positions.into_iter().map(case).collect();
        Ok(Breakers { cases, is_proved })
    }

    fn bound(&self) -> Option<ErrorBound> {
        Some(match self {
            Algorithm::Floor(model) => ErrorBound::of_model(model),
            Algorithm::Significant(significant) => {
                ErrorBound::Relative(20.0 * 10_f64.powi(-(significant.digits.min(300) as i32)))
            }
            // Fewer than ten roundings, each of a value below the size.
            Algorithm::ClosedForm(format, _) => {
                ErrorBound::Relative(32.0 / 2_f64.powi(format.precision as i32))
            }
            // The function that is bisected falls by at least 1/4 for each unit.
            Algorithm::Bisection => ErrorBound::Relative(5.0 * BISECTION_TOLERANCE),
            Algorithm::UpTo(_) | Algorithm::Overflows(_) => ErrorBound::Losing,
            Algorithm::Modulo(modulus) => ErrorBound::Multiple(modulus.to_f64()),
        })
    }
}

/// How near a case is to changing its answer. `None` for k = 0, and for numbers from 2^62 up.
pub fn margin(case: &Case) -> Option<Margin> {
    let word = |place: usize| {
        case.numbers
            .get(place)
            .map_or(Some(0), |n| n.to_u64().filter(|n| *n < 1 << 62))
    };
    let [a, b, slack] = [word(0)?, word(1)?, word(2)?];
    let k = Some(a.abs_diff(b) / (slack + 1)).filter(|k| *k > 0)?;
    let gap = slack as f64 + 1.0;
    // α and −β are the roots of x² + (m − 1)x − (m + 1), where β = α + m − 1.
    let beta = gap - 1.0 + 2.0 / (gap + (gap * gap + 4.0).sqrt());
    let distance_from = |x: u64| {
        let x = i128::from(x);
        let difference = i128::from(k * (slack + 1));
        let polynomial = x * (x + difference - 2 * i128::from(k)) - difference * i128::from(k);
        polynomial.abs() as f64 / (x as f64 + k as f64 * beta)
    };
    let distance = distance_from(a.min(b)).min(distance_from(a.min(b) + 1)) / SAFETY;
    Some(Margin {
        bits: k.ilog2(),
        size: k as f64 * (gap + 2.0),
        distance,
    })
}
