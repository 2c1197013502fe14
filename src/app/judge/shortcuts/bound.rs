//! Which positions a shortcut may get wrong at all, so that it need not be run on the others.
//!
//! A shortcut that errs by less than the distance of kα from both a and a + 1, where a is the smaller
//! pile, gives the right answer.

use crate::exact::{pow2, range::Range};
use crate::model::Model;
use std::sync::OnceLock;

/// Room for the roundings in the few operations on a margin, which are each within 2^-53.
pub const SAFETY: f64 = 1.001;

/// How near a position comes to losing, or to no longer losing.
#[derive(Clone, Copy)]
pub struct Margin {
    /// k lies from 2^this to just under twice that.
    pub bits: u32,
    /// k(m + 3), which no value of a closed form passes.
    pub size: f64,
    pub distance: f64,
}

/// A proved bound on one shortcut's error.
pub enum ErrorBound {
    /// A model's own bound for each number of bits of k, which is computed when it is first needed.
    OfModel(Model, Vec<OnceLock<f64>>),
    /// The error is at most this share of a margin's size.
    Relative(f64),
    /// It can be wrong only on a position that loses.
    Losing,
    /// It can be wrong only on a position that misses losing by a multiple of this.
    Multiple(f64),
}

impl ErrorBound {
    pub fn of_model(model: &Model) -> ErrorBound {
        ErrorBound::OfModel(model.clone(), vec![OnceLock::new(); 63])
    }

    /// Whether the shortcut may be wrong, or have no value.
    #[inline]
    pub fn covers(&self, margin: &Margin) -> bool {
        match self {
            ErrorBound::OfModel(model, errors) => {
                let bits = margin.bits;
                margin.distance <= *errors[bits as usize].get_or_init(|| error_of(model, bits))
            }
            ErrorBound::Relative(share) => margin.distance <= share * margin.size,
            ErrorBound::Losing => margin.distance <= 1.0,
            ErrorBound::Multiple(modulus) => {
                // The distance is then less than 1 short of that multiple.
                let turns = margin.distance * SAFETY / modulus;
                let nearest = (turns + 0.5) as u64 as f64;
                nearest > 0.0 && (turns - nearest).abs() <= 2.0 / modulus + turns * 1e-12
            }
        }
    }
}

/// A model's largest error for the k from 2^`bits` to just under twice that.
fn error_of(model: &Model, bits: u32) -> f64 {
    let ks = Range {
        from: pow2(bits),
        to: pow2(bits + 1) - 1,
    };
    model
        .bound(&ks)
        .map_or(f64::INFINITY, |error| error.magnitude().to_f64() * SAFETY)
}
