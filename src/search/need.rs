//! How much precision a range needs.
//!
//! Safety is not monotone in the precision: a narrower constant can happen to lie nearer to α. So
//! each precision is tried, up to one from which a bound proves all wider ones safe.

use super::Search;
use crate::error::Result;
use crate::exact::{convergents::records, exponent, pow2, range::Range, slope::Slope};
use crate::model::{Model, format::Format};
use rug::Integer;

/// How many of the hardest k are tried before a whole search.
const WITNESSES: usize = 16;

/// The precision that never fails from k = 1 up to some end. [`need`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Need {
    /// The least P for which `mpfr:P` never fails.
    pub least_safe_bits: u32,
    /// The least P for which neither `mpfr:P` nor any wider one fails.
    pub all_safe_from_bits: u32,
    /// The least D for which `dec:D` never fails. No larger D fails either.
    pub least_safe_decimals: u32,
}

/// The precision that is needed for every k up to `to`.
///
/// # Errors
/// If `to` is negative or above 10^1000.
///
/// ```
/// let need = phloor::need(&phloor::Slope::phi(), 10_u64.pow(10))?;
/// assert_eq!((need.least_safe_bits, need.all_safe_from_bits, need.least_safe_decimals), (63, 66, 19));
/// # Ok::<(), phloor::Error>(())
/// ```
pub fn need(slope: &Slope, to: impl Into<Integer>) -> Result<Need> {
    let trial = Trial::new(slope, to.into())?;
    let safe_at = |bits: u32| trial.safe(&Model::binary(Format::unbounded(bits), slope));
    let mut all_safe_from_bits = trial.proved_bits.max(2);
    while all_safe_from_bits > 2 && safe_at(all_safe_from_bits - 1)? {
        all_safe_from_bits -= 1;
    }
    let mut least_safe_bits = 2;
    while least_safe_bits < all_safe_from_bits && !safe_at(least_safe_bits)? {
        least_safe_bits += 1;
    }
    Ok(Need { least_safe_bits, all_safe_from_bits, least_safe_decimals: trial.least_safe_decimals()? })
}

/// The `least_safe_decimals` of [`need`] alone.
pub(crate) fn least_safe_decimals(slope: &Slope, to: Integer) -> Result<u32> {
    Trial::new(slope, to)?.least_safe_decimals()
}

struct Trial<'a> {
    slope: &'a Slope,
    search: Search,
    witnesses: Vec<Integer>,
    /// A relative error of 2^(2 − this) cannot move any kα across an integer.
    proved_bits: u32,
}

impl<'a> Trial<'a> {
    fn new(slope: &'a Slope, to: Integer) -> Result<Trial<'a>> {
        let search = Search::new(Range::new(0, &to)?);
        let mut witnesses = records(slope, &to);
        // The least distance of any kα from an integer is that of a record, and is above 2^-gap.
        let bits = slope.separation_bits(to.significant_bits()) + 2;
        let distance = |k: &Integer| {
            let fraction = slope.floor(k.clone() << bits).keep_bits(bits);
            Integer::min(pow2(bits) - 1 - &fraction, fraction)
        };
        let gap = witnesses.iter().map(|k| bits + 1 - distance(k).significant_bits()).max().unwrap_or(0);
        // Three roundings to p bits err by less than kα·2^(2−p).
        let product_bits = exponent(&(slope.enclose(512).hi * &to)).unwrap_or(0);
        let proved_bits = (gap + 2).saturating_add_signed(product_bits);
        witnesses.push(to);
        witnesses.reverse();
        witnesses.truncate(WITNESSES);
        Ok(Trial { slope, search, witnesses, proved_bits })
    }

    fn safe(&self, model: &Model) -> Result<bool> {
        Ok(!self.witnesses.iter().any(|k| model.fails(k)) && self.search.first(model)?.is_none())
    }

    /// More decimals only move the constant up toward α, so bisection finds the least.
    fn least_safe_decimals(&self) -> Result<u32> {
        let (mut lo, mut hi) = (0, 1);
        while !self.safe(&Model::decimal(hi, self.slope))? {
            (lo, hi) = (hi + 1, hi * 2);
        }
        while lo < hi {
            let middle = (lo + hi) / 2;
            if self.safe(&Model::decimal(middle, self.slope))? { hi = middle } else { lo = middle + 1 }
        }
        Ok(lo)
    }
}
