//! Which positions a shortcut may get wrong at all, so that it need not be run on the others.
//!
//! A shortcut that errs by less than the distance of kα from both a and a + 1, where a is the smaller
//! pile, gives the right answer.

use super::{Algorithm, BISECTION_TOLERANCE, Shortcut};
use crate::app::judge::case::Case;
use crate::exact::{pow2, range::Range};
use crate::model::Model;
use std::sync::OnceLock;

/// Room for the roundings in the few operations below, which are each within 2^-53.
const SAFETY: f64 = 1.001;

/// How near a position comes to losing, or to no longer losing.
#[derive(Clone, Copy)]
pub struct Margin {
    /// k lies from 2^this to just under twice that.
    bits: u32,
    /// k(m + 3), which no value of a closed form passes.
    size: f64,
    distance: f64,
}

impl Margin {
    /// For numbers below 2^62.
    pub fn of(case: &Case) -> Option<Margin> {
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
}

/// A proved bound on one shortcut's error.
pub enum Doubt {
    /// For each number of bits of k, once it is asked for.
    OfModel(Model, Vec<OnceLock<f64>>),
    /// As a share of the size.
    Relative(f64),
    /// It can be wrong only on a position that loses.
    Losing,
    /// It can be wrong only on a position that misses losing by a multiple of this.
    Multiple(f64),
}

impl Doubt {
    pub fn of(shortcut: &Shortcut) -> Doubt {
        match &shortcut.algorithm {
            Algorithm::Floor(model) => Doubt::OfModel(model.clone(), vec![OnceLock::new(); 63]),
            Algorithm::Significant(significant) => {
                Doubt::Relative(20.0 * 10_f64.powi(-(significant.digits.min(300) as i32)))
            }
            // Fewer than ten roundings, each of a value below the size.
            Algorithm::ClosedForm { root, .. } => {
                Doubt::Relative(32.0 / 2_f64.powi(root.precision as i32))
            }
            // The function that is bisected falls by at least 1/4 for each unit.
            Algorithm::Bisection => Doubt::Relative(5.0 * BISECTION_TOLERANCE),
            Algorithm::AnyPair(_) => Doubt::Relative(f64::INFINITY),
            Algorithm::UpTo(_) => Doubt::Losing,
            Algorithm::Modulo(modulus) => Doubt::Multiple(modulus.to_f64()),
        }
    }

    /// Whether the shortcut may be wrong, or have no value.
    #[inline]
    pub fn covers(&self, margin: &Margin) -> bool {
        match self {
            Doubt::OfModel(model, errors) => {
                let bits = margin.bits;
                margin.distance <= *errors[bits as usize].get_or_init(|| error_of(model, bits))
            }
            Doubt::Relative(share) => margin.distance <= share * margin.size,
            Doubt::Losing => margin.distance <= 1.0,
            Doubt::Multiple(modulus) => {
                // The distance is then less than 1 short of that multiple.
                let turns = margin.distance * SAFETY / modulus;
                let nearest = (turns + 0.5) as u64 as f64;
                nearest > 0.0 && (turns - nearest).abs() <= 2.0 / modulus + turns * 1e-12
            }
        }
    }
}

/// For the k from 2^`bits` to just under twice that.
fn error_of(model: &Model, bits: u32) -> f64 {
    let ks = Range {
        from: pow2(bits),
        to: pow2(bits + 1) - 1,
    };
    model
        .bound(&ks)
        .map_or(f64::INFINITY, |error| error.magnitude().to_f64() * SAFETY)
}
