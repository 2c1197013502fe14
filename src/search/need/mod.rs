//! Finds how much precision a range needs.
//!
//! Safety is not monotone in the bits: a narrower constant can happen to lie nearer to α. So each
//! precision is tried, up to one from which the error is below the distance of every kα from a
//! point where the rounding changes. Only a fraction's multiples can lie on such a point, and
//! whether they fail depends on its last bit, which repeats with the period of its binary digits.
//!
//! The constants that are exact on a range form an interval that holds α. So decimals and shifts
//! are monotone, and bisection finds the least.

use super::Search;
use crate::error::{Error, Result};
use crate::exact::{
    exponent, floor, pow2, pow10,
    range::Range,
    rounding::{Cut, Rounding},
    sieve::convergents::{records_of, stand_in},
    slope::Slope,
    target::Target,
};
use crate::model::{Model, format::Format};
use crate::text::digits::{as_optional_text, as_text};
use rug::{Integer, Rational};
use serde::Serialize;

/// How many of the hardest k are tried before a whole search.
const WITNESSES: usize = 16;
/// How much of the period of a fraction's binary digits is tried.
const LONGEST_PERIOD: u32 = 20_000;

/// The precision that never fails from k = 1 up to some end. [`need`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Need {
    /// The least P for which `mpfr:P` never fails.
    pub least_safe_bits: u32,
    /// The least P for which neither `mpfr:P` nor any wider one fails.
    pub all_safe_from_bits: u32,
    /// The least D for which `dec:D` never fails. No larger D fails either.
    pub least_safe_decimals: u32,
}

/// The precisions and constants that are enough for a range. Each is `None` where nothing is enough. [`Search::needs`] has
/// an example.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Needs {
    /// As in [`Need`].
    pub least_safe_bits: Option<u32>,
    /// As in [`Need`].
    pub all_safe_from_bits: Option<u32>,
    /// As in [`Need`].
    pub least_safe_decimals: Option<u32>,
    /// The constant with the fewest decimals that never fails, if it is multiplied exactly. It is the slope
    /// rounded down or up, so it may be shorter than `least_safe_decimals`, or exist where that does not.
    #[serde(serialize_with = "as_optional_text")]
    pub constant: Option<Rational>,
    /// How many decimals that has.
    pub constant_decimals: Option<u32>,
    /// The smallest multiplier and shift.
    pub multiply_shift: Option<MultiplyShift>,
    /// Why a figure for the bits is `None` without a proof that nothing is enough, if one is.
    pub undecided: Option<Undecided>,
}

/// A figure that could not be decided.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Undecided {
    /// The name of its field in [`Needs`].
    pub field: &'static str,
    /// Why.
    pub reason: String,
}

/// What is known of the precisions that are so wide that only ties can fail.
struct WideOnes {
    /// The least safe one. It is needed only if they are not all safe.
    first_safe: Option<u32>,
    are_all_safe: bool,
    /// Whether that holds for them all, and not only for those that were tried.
    is_settled: bool,
}

impl WideOnes {
    const ALL_SAFE: WideOnes = WideOnes {
        first_safe: None,
        are_all_safe: true,
        is_settled: true,
    };
}

/// A line in integers that is exact on a range: the target's rounding of k·multiplier/2^shift, which for a floor is
/// `(k*multiplier) >> shift`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MultiplyShift {
    /// The multiplier.
    #[serde(serialize_with = "as_text")]
    pub multiplier: Integer,
    /// The shift.
    pub shift: u32,
    /// The bits of the largest value before the shift, with a sign bit if k can be negative.
    pub width: u32,
}

/// Finds the precision that is needed for ⌊kα⌋ at every k up to `to`.
///
/// # Errors
/// If `to` is negative or above 10^1000. [`Error::Refused`] if one of the three does not exist, as
/// with the decimals of 1/3; [`Search::needs`] gives the others then.
///
/// ```
/// let need = phloor::need(&phloor::Slope::phi(), 10_u64.pow(10))?;
/// assert_eq!((need.least_safe_bits, need.all_safe_from_bits, need.least_safe_decimals), (63, 66, 19));
/// # Ok::<(), phloor::Error>(())
/// ```
pub fn need(slope: &Slope, to: impl Into<Integer>) -> Result<Need> {
    let needs = Search::new(Range::new(0, to)?).needs(&slope.clone().into())?;
    if let Some(undecided) = needs.undecided {
        return Err(Error::Refused(undecided.reason));
    }
    let or_never = |figure: Option<u32>, why: &str| {
        figure.ok_or_else(|| Error::Refused(format!("for {slope} on this range, {why}")))
    };
    Ok(Need {
        least_safe_decimals: or_never(needs.least_safe_decimals, "it is never safe cut off")?,
        least_safe_bits: or_never(needs.least_safe_bits, "no number of bits is ever safe")?,
        all_safe_from_bits: or_never(
            needs.all_safe_from_bits,
            "some precisions fail, however wide",
        )?,
    })
}

impl Search {
    /// Finds the bits, the decimals, and the multiplier and shift that are exact on the range.
    ///
    /// # Errors
    /// [`Error::Input`] if the target has an offset. [`Error::Interrupted`] if the watcher cancels.
    ///
    /// ```
    /// use phloor::{Range, Search};
    /// let needs = Search::new(Range::new(0, u32::MAX)?).needs(&"floor(k/3)".parse()?)?;
    /// assert_eq!((needs.least_safe_decimals, needs.constant_decimals), (None, Some(10)));
    /// let magic = needs.multiply_shift.unwrap();
    /// assert_eq!((magic.multiplier, magic.shift, magic.width), (0xAAAA_AAAB_u32.into(), 33, 64));
    /// # Ok::<(), phloor::Error>(())
    /// ```
    pub fn needs(&self, target: &Target) -> Result<Needs> {
        if target.has_offset() {
            return Err(Error::Input(format!(
                "{target} has an offset, and the precision that is needed can only be found for a plain product"
            )));
        }
        let prober = Prober::new(self, target);
        let bits = prober.bits()?;
        let (constant_decimals, constant) = prober
            .shortest_constant(10, target.rounding().cut())?
            .map(|(decimals, numerator)| (decimals, (numerator, pow10(decimals)).into()))
            .unzip();
        Ok(Needs {
            constant,
            constant_decimals,
            least_safe_decimals: prober.decimals()?,
            multiply_shift: prober.multiply_shift()?,
            ..bits
        })
    }

    /// Finds only the `multiply_shift` of [`Search::needs`].
    pub(crate) fn multiply_shift(&self, target: &Target) -> Result<Option<MultiplyShift>> {
        Prober::new(self, target).multiply_shift()
    }

    /// Finds only the `least_safe_decimals` of [`Search::needs`].
    pub(crate) fn least_safe_decimals(&self, target: &Target) -> Result<Option<u32>> {
        Prober::new(self, target).decimals()
    }
}

/// Tries precisions and constants on one range, at the hardest k first and then by a whole search.
struct Prober<'a> {
    target: &'a Target,
    search: &'a Search,
    witnesses: Vec<Integer>,
    /// The k at which the rounding changes exactly: the last of each binade of kα, and the one before.
    ties: Vec<Integer>,
    /// Every other kα is more than 2^-this from such a point.
    gap_bits: u32,
}

/// The `ties` of a fraction among the positive k of a range.
fn ties_among(ks: &Range, slope: &Rational, halves: bool) -> Vec<Integer> {
    let period = slope.denom();
    let first = match (halves, period.is_even()) {
        (false, _) => period.clone(),
        (true, true) => period.clone() / 2,
        (true, false) => return Vec::new(),
    };
    let last_up_to = |k: Integer| k.clone() - (k - &first).modulo(period);
    let binades = exponent(&(slope.clone() * &first)).unwrap_or(0) - 1
        ..=exponent(&(slope.clone() * &ks.to)).unwrap_or(0);
    let lasts =
        binades.map(|e| last_up_to(floor(&(crate::exact::dyadic(e) / slope)).min(ks.to.clone())));
    let first_inside = last_up_to(ks.from.clone() + period - 1);
    lasts
        .flat_map(|k| [k.clone() - period, k])
        .chain([first_inside])
        .filter(|k| *k > 0 && ks.holds(k))
        .collect()
}

impl<'a> Prober<'a> {
    fn new(search: &'a Search, target: &'a Target) -> Prober<'a> {
        let range = &search.range;
        let slope = target.slope();
        let halves = target.rounding().is_to_nearest();
        let size = range.magnitude();
        let multiple = stand_in(slope, &(size.clone() * 4)) << u32::from(halves);
        let hardest = records_of(&multiple, &size);
        // The least distance of any multiple from an integer is that of a record.
        let gap = |k: &Integer| {
            let x = target.real_value(k, 8) << u32::from(halves);
            exponent(&(x.clone() - x.round())).map_or(0, |e| (3 - e) as u32)
        };
        let gap_bits = hardest.iter().map(gap).max().unwrap_or(0).max(2);
        let signed = |k: Integer| [k.clone(), -k].into_iter().filter(|k| range.holds(k));
        let mut witnesses = vec![range.to.clone(), range.from.clone()];
        // A round end is held exactly in few bits, but its neighbour is not.
        witnesses.extend(signed(size.clone() - 1).chain(signed(size.clone() - 2)));
        witnesses.extend(
            hardest
                .iter()
                .rev()
                .cloned()
                .flat_map(signed)
                .take(WITNESSES),
        );
        let mirrored = Range {
            from: -range.to.clone(),
            to: -range.from.clone(),
        };
        let mut ties = Vec::new();
        for side in [range, &mirrored] {
            if let Some((slope, ks)) = slope.as_rational().zip(side.starting(Integer::ONE)) {
                ties.extend(ties_among(&ks, slope, halves).into_iter().flat_map(signed));
            }
        }
        // A large k next to a tie is rounded onto it. Which neighbour that harms depends on the sign.
        if let Some(furthest) = ties.iter().map(|k| k.clone().abs()).max() {
            for step in hardest.iter().rev().take(3) {
                witnesses.extend(signed(furthest.clone() - step));
            }
        }
        Prober {
            target,
            search,
            witnesses,
            ties,
            gap_bits,
        }
    }

    /// `share` is how much of all the work is done.
    fn is_safe(&self, model: &Model, share: f64) -> Result<bool> {
        self.search.report(share)?;
        let mut hardest = self.witnesses.iter().chain(&self.ties);
        Ok(!hardest.any(|k| model.fails(k))
            && self.search.stage(share, share).first(model)?.is_none())
    }

    fn binary(&self, bits: u32) -> Model {
        Model::binary(Format::unbounded(bits), self.target)
    }

    /// The least safe precision, and the least from which all are. The other figures are left empty.
    fn bits(&self) -> Result<Needs> {
        let slope = self.target.slope();
        let size = self.search.range.magnitude();
        // Every kα is below 2^product_bits in size, and three roundings to p bits err by less than kα·2^(2−p).
        let product_bits = exponent(&(slope.enclose(1200).hi * &size)).unwrap_or(0);
        let mut proved = (self.gap_bits + 2)
            .saturating_add_signed(product_bits)
            .max(2);
        let mut wide = WideOnes::ALL_SAFE;
        if let Some(slope) = slope.as_rational().filter(|_| !self.ties.is_empty()) {
            // From here on k is exact, and the digits of the fraction have begun to repeat.
            let fraction_bits = slope.numer().significant_bits() + slope.denom().significant_bits();
            proved = proved.max(size.significant_bits()).max(fraction_bits);
            if slope.denom().is_power_of_two() {
                // With the bits of the largest product, nothing is rounded.
                proved = proved.min((odd_part(slope.numer()) * size).significant_bits().max(2));
            } else {
                wide = self.ties_from(proved, slope)?;
            }
        }
        let all_safe = wide.are_all_safe;
        let mut all_from = proved;
        while all_safe && all_from > 2 && self.is_safe(&self.binary(all_from - 1), 0.2)? {
            all_from -= 1;
        }
        let mut least = if all_safe {
            Some(all_from)
        } else {
            wide.first_safe
        };
        for bits in 2..all_from {
            let share = 0.2 + 0.4 * f64::from(bits) / f64::from(all_from);
            if self.is_safe(&self.binary(bits), share)? {
                least = Some(bits);
                break;
            }
        }
        let field = if all_safe {
            "all_safe_from_bits"
        } else {
            "least_safe_bits"
        };
        let undecided = (!wide.is_settled && (all_safe || least.is_none())).then(|| Undecided {
            field,
            reason: format!(
                "the binary digits of {slope} repeat too slowly to try every precision above {} bits",
                proved + LONGEST_PERIOD - 1
            ),
        });
        Ok(Needs {
            least_safe_bits: least,
            all_safe_from_bits: (all_safe && wide.is_settled).then_some(all_from),
            undecided,
            ..Needs::default()
        })
    }

    /// Tries the precisions from `proved` on, at which only ties can fail, for a fraction whose binary digits do not end.
    ///
    /// With c = α + δ, a tie x = kα fails if k|δ| passes half an ulp of x, on the harmful side. As
    /// |δ| is at most half an ulp of α, that takes an x whose significand is above that of α.
    fn ties_from(&self, proved: u32, slope: &Rational) -> Result<WideOnes> {
        let significand = |x: Rational| exponent(&x).map_or(x.clone(), |e| x.abs() >> e);
        let harmless = |k: &Integer| {
            let of_tie = significand(slope.clone() * k);
            of_tie > 0.5 && of_tie <= significand(slope.clone())
        };
        let mut wide = WideOnes::ALL_SAFE;
        if self.ties.iter().all(harmless) {
            return Ok(wide);
        }
        let odd_part = odd_part(slope.denom());
        let mut power = Integer::from(1);
        for bits in proved..proved + LONGEST_PERIOD {
            self.search
                .report(0.2 * f64::from(bits - proved) / f64::from(LONGEST_PERIOD))?;
            let model = self.binary(bits);
            let safe = !self.ties.iter().any(|k| model.fails(k));
            wide.first_safe = wide.first_safe.or(safe.then_some(bits));
            wide.are_all_safe &= safe;
            power = power * 2_u32 % &odd_part;
            wide.is_settled = power == 1 || (wide.first_safe.is_some() && !wide.are_all_safe);
            if wide.is_settled {
                break;
            }
        }
        Ok(wide)
    }

    /// The least number of digits in this base for which a monotone test has a result, and that result.
    fn fewest_digits<T>(
        &self,
        base: u32,
        test: impl Fn(u32) -> Result<Option<T>>,
    ) -> Result<Option<(u32, T)>> {
        // So many put a constant within every distance that matters, and hold all of a fraction if any number does.
        let close_bits = self.gap_bits + self.search.range.magnitude().significant_bits();
        let fraction = self.target.slope().as_rational();
        let fraction_digits = fraction.map_or(0, |slope| slope.denom().significant_bits());
        let mut enough = (close_bits / base.ilog2() + 2).max(fraction_digits);
        let Some(mut found) = test(enough)? else {
            return Ok(None);
        };
        let mut least = 0;
        while least < enough {
            let middle = least.midpoint(enough);
            match test(middle)? {
                Some(result) => (enough, found) = (middle, result),
                None => least = middle + 1,
            }
        }
        Ok(Some((enough, found)))
    }

    fn decimals(&self) -> Result<Option<u32>> {
        let test = |decimals: u32| {
            let model = Model::decimal(decimals, self.target);
            Ok(self.is_safe(&model, 0.7)?.then_some(()))
        };
        Ok(self.fewest_digits(10, test)?.map(|(decimals, ())| decimals))
    }

    /// The safe constant numerator/base^digits with the fewest digits, as those digits and its numerator.
    ///
    /// An interval that holds α and any fraction with some denominator holds one of the two next to α. The nearer
    /// is tried first.
    fn shortest_constant(&self, base: u32, cut: Cut) -> Result<Option<(u32, Integer)>> {
        self.fewest_digits(base, |digits| {
            let denominator = Integer::from(Integer::u_pow_u(base, digits));
            let halves = self.target.slope().floor(denominator.clone() * 2);
            let mut numerators: [Integer; 2] = [halves.clone() / 2, halves.clone() / 2 + 1];
            if halves.is_odd() {
                numerators.reverse();
            }
            for numerator in numerators {
                let constant = Rational::from((&numerator, &denominator));
                let model = Model::ratio(constant, Rational::new(), cut, self.target);
                if self.is_safe(&model, 0.9)? {
                    return Ok(Some(numerator));
                }
            }
            Ok(None)
        })
    }

    fn multiply_shift(&self) -> Result<Option<MultiplyShift>> {
        let rounding = self.target.rounding();
        let range = &self.search.range;
        let cut = match rounding {
            // Adding a half and shifting cannot look at parity.
            Rounding::RoundEven => Cut::HalfUp,
            other => other.cut(),
        };
        let Some((shift, multiplier)) = self.shortest_constant(2, cut)? else {
            return Ok(None);
        };
        let largest = range.magnitude() * &multiplier + added_before_shift(rounding, shift);
        Ok(Some(MultiplyShift {
            width: largest.significant_bits() + u32::from(range.from < 0),
            multiplier,
            shift,
        }))
    }
}

/// The number without its factors of two.
fn odd_part(n: &Integer) -> Integer {
    n.clone() >> n.find_one(0).unwrap_or(0)
}

/// What turns the floor of a shift into this rounding.
pub(crate) fn added_before_shift(rounding: Rounding, shift: u32) -> Integer {
    match rounding {
        Rounding::Floor | Rounding::Trunc => Integer::new(),
        Rounding::Ceil => pow2(shift) - 1,
        Rounding::Round | Rounding::RoundEven => pow2(shift) / 2,
    }
}
