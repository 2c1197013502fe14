//! Targets, which define the exact value: a rounding of x = kα + β over the reals.
//!
//! A rounding changes only where 2x is an integer. For an irrational α that happens at one k at
//! most, which the symbols must show. At every other k of a range, 2x keeps a distance that is
//! proved by a formula or by a search of the orbit. A rational line that errs by less than that, and
//! to the side on which the rounding keeps a tie, has exactly the truth's values on the range.

use super::{
    constant::Constant,
    dyadic, floor,
    interval::Interval,
    pow2,
    range::{Range, largest},
    rounding::{Cut, Rounding},
    sieve::orbit::Window,
    slope::{DECIDING_BITS, Slope},
    staircase::Staircase,
};
use crate::text::digits::{as_text, brief};
use rug::{Integer, Rational};
use std::{
    collections::BTreeMap,
    fmt,
    sync::{Arc, Mutex},
};

/// The exact value that a model stands in for: `floor`, `ceil`, `trunc`, `round` or `roundeven`
/// of kα + β.
///
/// It parses from such a text, with constants as in a [`Slope`]. A slope converts to ⌊kα⌋.
///
/// ```
/// use phloor::{Slope, Target};
/// let digits: Target = "floor(k*log10(2)+log10(5))".parse()?;
/// assert_eq!(digits.value(1)?, 1);
/// assert_eq!(Target::from(Slope::phi()), "floor(k*(1+sqrt(5))/2)".parse()?);
/// # Ok::<(), phloor::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Target(Arc<Parts>);

#[derive(Debug)]
struct Parts {
    slope: Slope,
    rounding: Rounding,
    offset: Constant,
    /// For a rational slope: a fraction that gives the same values as the offset.
    plain_offset: Rational,
    /// For an irrational slope: the k at which x is rational, if there is one, and that x.
    tie: Option<(Integer, Rational)>,
    /// The least k with x ≥ 0, or a k beyond the limits on the same side.
    turn: Integer,
    /// [`Target::separation_bits`], by the bits of k.
    separations: Mutex<BTreeMap<u32, u32>>,
}

/// Why a slope and an offset cannot make a target.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoTarget {
    #[error("the offset is too large: the limit is 10^1000")]
    OffsetTooLarge,
    /// At this k the digits cannot tell x from a point where the rounding changes.
    #[error("the value at k = {} is undecidable: its digits are those of a multiple of 1/2, but it cannot be proved one", brief(.0))]
    Undecidable(Integer),
}

impl From<Slope> for Target {
    fn from(slope: Slope) -> Target {
        Target::new(slope, Rounding::Floor)
    }
}

impl Default for Target {
    fn default() -> Target {
        Slope::phi().into()
    }
}

impl Parts {
    fn new(slope: Slope, offset: Constant, rounding: Rounding) -> Parts {
        Parts {
            slope,
            rounding,
            plain_offset: Rational::new(),
            tie: offset.sign().is_eq().then(Default::default),
            turn: Integer::new(),
            separations: Mutex::default(),
            offset,
        }
    }

    /// A slope, and an interval of offsets that holds x − slope·k for all |k| < 2^`k_bits`. The
    /// interval is narrower than 2^-`bits`.
    fn bracket(&self, k_bits: u32, bits: u32) -> (Rational, Interval) {
        let alpha = self.slope.enclose(k_bits + bits + 2);
        let drift = Interval::within(alpha.width() << k_bits);
        (alpha.lo, &self.offset.enclose(bits + 2) + &drift)
    }

    /// The first k, other than the tie, at which 2x may lie within 2^-`bits` of an integer.
    fn near_miss(&self, k_bits: u32, bits: u32) -> Option<Integer> {
        let (slope, offsets) = self.bracket(k_bits, bits + 1);
        // A tiny term keeps the line's own fractions fine, even if the slope's digits end in zeros.
        let slope = slope * 2 + dyadic(-((k_bits + bits + 8) as i32));
        let doubled = Staircase::new(&slope, &(offsets.lo * 2), Cut::Floor);
        let range = Range {
            from: 1 - pow2(k_bits),
            to: pow2(k_bits) - 1,
        };
        let window = Window::new(doubled, &Interval::within(dyadic(2 - bits as i32)));
        let Some(orbit) = window.orbit_on(bits + k_bits + 4, &range) else {
            return Some(range.from);
        };
        orbit
            .walk()
            .find(|k| self.tie.as_ref().is_none_or(|(tie, _)| tie != k))
    }

    fn search_separation(&self, k_bits: u32) -> Result<u32, NoTarget> {
        let mut bits = k_bits + 32;
        loop {
            match self.near_miss(k_bits, bits) {
                None => return Ok(bits),
                Some(k) if bits > DECIDING_BITS => return Err(NoTarget::Undecidable(k)),
                Some(_) => bits *= 2,
            }
        }
    }
}

/// The bits of k for which a separation is searched and kept.
fn size_class(k_bits: u32) -> u32 {
    k_bits
        .next_multiple_of(if k_bits < 512 { 64 } else { 512 })
        .max(64)
}

/// The offset if it is rational, and otherwise a fraction between the same two multiples of 1/(2·denominator).
fn plain_offset(offset: &Constant, slope: &Rational) -> Result<Rational, NoTarget> {
    if let Some(fraction) = offset.as_rational() {
        return Ok(fraction.clone());
    }
    let cells = Rational::from(slope.denom().clone() * 2);
    let size = cells.numer().significant_bits();
    let scaled = |bits: u32| offset.enclose(size + bits).scaled(&cells);
    for bits in [64, 1024, DECIDING_BITS] {
        let x = scaled(bits);
        if super::ceil(&x.lo) > floor(&x.hi) {
            return Ok((floor(&x.lo) + Rational::from((1, 2))) / cells);
        }
    }
    // 2x is then next to an integer where 2·numerator·k cancels that cell's edge.
    let edge = floor(&scaled(64).hi) / 2_u32;
    let inverse = slope.numer().clone().invert(slope.denom());
    let k = -edge * inverse.unwrap_or_default();
    Err(NoTarget::Undecidable(k.modulo(slope.denom())))
}

impl Target {
    /// The target that rounds kα in this way.
    ///
    /// ```
    /// use phloor::{Rounding, Target};
    /// assert_eq!(Target::new("1.1".parse()?, Rounding::Ceil).value(50)?, 55);
    /// # Ok::<(), phloor::Error>(())
    /// ```
    pub fn new(slope: Slope, rounding: Rounding) -> Target {
        Target(Arc::new(Parts::new(slope, Constant::whole(0), rounding)))
    }

    pub(crate) fn with_offset(
        slope: Slope,
        offset: Constant,
        rounding: Rounding,
    ) -> Result<Target, NoTarget> {
        if offset.sign().is_eq() {
            return Ok(Target::new(slope, rounding));
        }
        if offset.enclose(0).magnitude() > largest() {
            return Err(NoTarget::OffsetTooLarge);
        }
        let mut parts = Parts::new(slope.clone(), offset.clone(), rounding);
        let most_bits = size_class(largest().significant_bits());
        if let Some(fraction) = slope.as_rational() {
            parts.plain_offset = plain_offset(&offset, fraction)?;
        } else {
            if let Ok(alpha) = slope.to_constant()
                && let Some((k, x)) = alpha.rational_point(&offset)
            {
                parts.tie = k.is_integer().then(|| (floor(&k), x));
            }
            let bits = parts.search_separation(most_bits)?;
            parts.separations = Mutex::new(BTreeMap::from([(most_bits, bits)]));
        }
        let mut target = Target(Arc::new(parts));
        let floors = target.line_for(most_bits, Cut::Floor);
        let turn = floors.reaches(&Integer::ZERO).unwrap_or_default();
        Arc::get_mut(&mut target.0)
            .expect("nobody else holds it yet")
            .turn = turn;
        Ok(target)
    }

    /// The same rounding of k·factor·α + β.
    pub(crate) fn scaled(&self, factor: &Rational) -> Option<Target> {
        if *factor == 1 {
            return Some(self.clone());
        }
        let alpha = self.slope().to_constant().ok()?;
        let product = alpha.times(&Constant::number(factor).ok()?).ok()?;
        let slope = Slope::from_constant(product).ok()?;
        Target::with_offset(slope, self.offset(), self.rounding()).ok()
    }

    /// The slope α of the target.
    pub fn slope(&self) -> &Slope {
        &self.0.slope
    }

    /// How kα + β becomes an integer.
    pub fn rounding(&self) -> Rounding {
        self.0.rounding
    }

    /// Whether the target has an offset β other than zero.
    pub fn has_offset(&self) -> bool {
        self.0.offset.sign().is_ne()
    }

    /// The exact value at k.
    ///
    /// # Errors
    /// If |k| is above 10^1000.
    pub fn value(&self, k: impl Into<Integer>) -> crate::error::Result<Integer> {
        let k: Integer = k.into();
        Range::new(&k, &k).map(|_| self.at(&k))
    }

    pub(crate) fn at(&self, k: &Integer) -> Integer {
        if self.is_plain_floor() {
            self.slope().floor(k)
        } else {
            self.staircase(&Range::single(k)).at(k)
        }
    }

    /// Whether the target is ⌊kα⌋, with no offset and no other rounding.
    pub(crate) fn is_plain_floor(&self) -> bool {
        self.rounding() == Rounding::Floor && !self.has_offset()
    }

    /// The k at which a range must be split: zero, and the k where a rounding toward or away from zero changes its
    /// direction.
    pub(crate) fn seams(&self) -> impl Iterator<Item = Integer> + use<> {
        let turns = self.rounding().cut().looks_at_sign();
        std::iter::once(Integer::new()).chain(turns.then(|| self.0.turn.clone()))
    }

    /// The rounding on a range that lies between seams.
    pub(crate) fn cut_on(&self, range: &Range) -> Cut {
        self.rounding().cut().on_side(range.from < self.0.turn)
    }

    /// A line with the exact values on a range that lies between seams.
    pub(crate) fn staircase(&self, range: &Range) -> Staircase {
        self.line_for(range.magnitude().significant_bits(), self.cut_on(range))
    }

    fn line_for(&self, k_bits: u32, cut: Cut) -> Staircase {
        if let Some(slope) = self.slope().as_rational() {
            return Staircase::new(slope, &self.0.plain_offset, cut);
        }
        // There is one tie at most, so its parity decides for the whole line.
        let cut = match (cut, &self.0.tie) {
            (Cut::HalfEven, Some((_, x))) if floor(x).is_even() => Cut::HalfDown,
            (Cut::HalfEven, _) => Cut::HalfUp,
            _ => cut,
        };
        // The extra bits make the line's own error negligible beside any window.
        let bits = self.separation_bits(k_bits) + 16;
        let (slope, offsets) = self.0.bracket(k_bits, bits);
        let ties_go_up = matches!(cut, Cut::Floor | Cut::HalfUp);
        let offset = if ties_go_up { offsets.hi } else { offsets.lo };
        Staircase::new(&slope, &offset, cut)
    }

    /// An s such that for |k| < 2^`k_bits`, x is a multiple of 1/2 or is more than 2^-s from one.
    pub(crate) fn separation_bits(&self, k_bits: u32) -> u32 {
        let parts = &self.0;
        if let Some(slope) = parts.slope.as_rational() {
            return slope.denom().significant_bits()
                + parts.plain_offset.denom().significant_bits()
                + 1;
        }
        if let Some(quadratic) = parts.slope.as_quadratic().filter(|_| !self.has_offset()) {
            return quadratic.separation_bits(k_bits + 1) + 1;
        }
        let mut known = parts
            .separations
            .lock()
            .unwrap_or_else(std::sync::PoisonError::into_inner);
        let widest = known.values().max().copied();
        let search = || {
            let found = parts.search_separation(size_class(k_bits));
            found
                .ok()
                .or(widest)
                .expect("it was decided for every k when it was made")
        };
        let tie_bits = parts
            .tie
            .as_ref()
            .map_or(0, |(_, x)| x.denom().significant_bits());
        (*known.entry(size_class(k_bits)).or_insert_with(search)).max(tie_bits) + 1
    }

    /// x at k: exactly if it is rational, and otherwise with `bits` right bits in its distance from
    /// any multiple of 1/2.
    pub(crate) fn real_value(&self, k: &Integer, bits: u32) -> Rational {
        if let Some((_, x)) = self.0.tie.as_ref().filter(|(tie, _)| tie == k) {
            return x.clone();
        }
        let size = k.significant_bits();
        let bits = self.separation_bits(size) + bits;
        let product = self.slope().enclose(size + bits).scaled(&k.into());
        product.lo + self.0.offset.enclose(bits).lo
    }

    /// A slope, and the offsets between which x − slope·k stays on the range, far finer than any model.
    pub(crate) fn real_line(&self, range: &Range, bits: u32) -> (Rational, Interval) {
        let alpha = self
            .slope()
            .enclose(range.magnitude().significant_bits() + bits);
        let drift = &Interval::new(0, alpha.width()) * &Interval::of(range);
        (alpha.lo, &self.0.offset.enclose(bits) + &drift)
    }

    /// The text of a target with these parts.
    pub(crate) fn text(slope: &Constant, offset: &Constant, rounding: Rounding) -> String {
        let factor = slope.as_factor();
        match offset.over(slope) {
            Ok(steps) if steps.as_whole().is_some_and(|n| *n != 0) && !factor.is_empty() => {
                format!("{rounding}((k{}){factor})", steps.as_term())
            }
            _ => format!("{rounding}(k{factor}{})", offset.as_term()),
        }
    }

    pub(crate) fn offset(&self) -> Constant {
        self.0.offset.clone()
    }
}

impl PartialEq for Target {
    fn eq(&self, other: &Target) -> bool {
        self.slope() == other.slope()
            && self.rounding() == other.rounding()
            && self.offset().same_as(&other.offset())
    }
}

impl Eq for Target {}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.slope().to_constant() {
            Ok(slope) => f.write_str(&Target::text(&slope, &self.offset(), self.rounding())),
            Err(_) => write!(f, "{}(k*{})", self.rounding(), self.slope()),
        }
    }
}

impl serde::Serialize for Target {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        as_text(self, serializer)
    }
}
