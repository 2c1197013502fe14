//! Models: what each shortcut computes, bit for bit, and what it can prove about that for the search.

mod binary;
mod closure;
pub mod dialect;
mod digits;
pub mod format;
pub mod grid;
pub mod kernels;
pub mod linear;
mod named;
pub mod platform;
mod product;
mod ratio;
pub mod trace;
pub mod word;

use crate::error::{Error, Result};
use crate::exact::{
    interval::Interval, range::Range, sieve::orbit::Window, slope::Slope, staircase::Staircase,
    target::Target,
};
use crate::text::digits::brief;
use dialect::Source;
use format::Format;
use grid::Direction;
use linear::Behaviour;
use rug::{Integer, Rational};
use std::{fmt, sync::Arc};
use trace::Trace;
use word::Word;

/// The arithmetic behind a model. Only [`Arithmetic::compute`] is needed; the rest makes the search quicker, or explains
/// more.
///
/// A range that it is asked about holds k of one sign.
pub(crate) trait Arithmetic: Send + Sync {
    /// The computed value, or `None` where there is none.
    fn compute(&self, k: &Integer) -> Option<Integer>;

    /// A proof that lets the sieve pass over most k.
    fn band(&self, _: &Range) -> Option<Band> {
        None
    }

    /// A linear form lets the search count without listing, and leap over safe stretches.
    fn behaviour(&self, _: &Range) -> Behaviour {
        Behaviour::Unknown
    }

    /// Whether it has a linear form wherever it has a value. It then needs no budget.
    fn is_always_linear(&self) -> bool {
        false
    }

    /// The values for many k, each with k and the exact value inside the word.
    fn compute_narrow(&self, ks: &[i64], out: &mut [i64]) {
        one_by_one(self, ks, out);
    }

    fn compute_wide(&self, ks: &[i128], out: &mut [i128]) {
        one_by_one(self, ks, out);
    }

    /// A product that the exhaustive engine can screen in vector registers.
    fn kernel(&self) -> Option<Kernel> {
        None
    }

    fn pace(&self) -> Pace {
        Pace::Words
    }

    /// The values of k that the model accepts.
    fn domain(&self) -> Range {
        Range::everything()
    }

    /// The computation for one k, step by step.
    fn trace(&self, _k: &Integer, _: &Target) -> Trace {
        Trace::default()
    }
}

fn one_by_one<W: Word>(arithmetic: &(impl Arithmetic + ?Sized), ks: &[W], out: &mut [W]) {
    for (&k, out) in ks.iter().zip(out) {
        *out = W::of(arithmetic.compute(&k.into()));
    }
}

/// A proved bound on a model: each k of a range has a value, which is ⌊slope·k + e⌋ for some e among the offsets.
#[derive(Clone, Debug)]
pub(crate) struct Band {
    pub slope: Rational,
    pub offsets: Interval,
}

impl Band {
    /// The same values as ⌊slope·k + offset + e⌋, for another line with an offset among `offsets`.
    fn error_against(&self, slope: &Rational, offsets: &Interval, range: &Range) -> Interval {
        &Interval::of(range).scaled(&Rational::from(&self.slope - slope))
            + &(&self.offsets - offsets)
    }
}

/// The constant by which k ≥ 0 is multiplied, in the one rounded operation before a floor.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Kernel {
    Double(f64),
    /// significand·2^-shift, at 64 bits.
    Extended {
        significand: u64,
        shift: u32,
    },
    /// A constant of at least 113 bits: its value, and that modulo 2 in units of 2^-127.
    Wide {
        size: f64,
        modulo_two: u128,
    },
}

/// About what one value costs: a few nanoseconds, a few dozen, or a microsecond.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pace {
    Vector,
    Words,
    Slow,
}

/// What a model was made from. It serves to describe the model, and has no say in a search.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Origin {
    /// A binary format, the direction in which k and the product are rounded, and that for the constant.
    Binary(Format, Direction, Direction),
    Digits(u32),
    Decimal(u32),
    Formula(Arc<Source>),
    Other,
}

/// A way to compute a [`Target`] that may go wrong, such as multiplying in `double`. Cloning is cheap.
///
/// ```
/// use phloor::{Model, Slope};
/// let double = Model::new("double", &Slope::phi())?;
/// assert_eq!(double.name(), "f64");
/// assert_eq!(double.compute(102_334_155)?.unwrap(), 165_580_141);
/// assert_eq!(double.slope().floor(102_334_155), 165_580_140);
/// # Ok::<(), phloor::Error>(())
/// ```
#[derive(Clone)]
pub struct Model {
    name: String,
    target: Target,
    pub(crate) origin: Origin,
    pub(crate) arithmetic: Arc<dyn Arithmetic>,
}

impl Model {
    /// The model's name as output shows it, such as `f64` for `double`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The exact value that the model is compared with.
    pub fn target(&self) -> &Target {
        &self.target
    }

    /// The slope of the model's target.
    pub fn slope(&self) -> &Slope {
        self.target.slope()
    }

    /// The model's value, or `None` where it has none (an infinity, a signed overflow, a cast out
    /// of range, an exception).
    ///
    /// # Errors
    /// If k is below [`Model::least_k`] or above [`Model::largest_k`].
    pub fn compute(&self, k: impl Into<Integer>) -> Result<Option<Integer>> {
        let k: Integer = k.into();
        self.admit(&Range::single(&k))?;
        Ok(self.arithmetic.compute(&k))
    }

    /// The largest k that the model takes: what a formula's variable holds, otherwise 10^1000.
    pub fn largest_k(&self) -> Integer {
        self.arithmetic.domain().to
    }

    /// The least k that the model takes: what a formula's variable holds, otherwise −10^1000.
    pub fn least_k(&self) -> Integer {
        self.arithmetic.domain().from
    }

    /// An interval such that each k of the range has a value, which is ⌊kα + β + s + e⌋ for some e in
    /// it. The s is 0 for a floor, 1 for a ceiling and 1/2 for the nearest integer.
    pub(crate) fn bound(&self, range: &Range) -> Option<Interval> {
        let mut errors = Vec::new();
        for part in self.parts(range) {
            let band = self.arithmetic.band(&part)?;
            let bits = band.slope.denom().significant_bits() + 192;
            let (slope, offsets) = self.target.real_line(&part, bits);
            let shift = self.target.cut_on(&part).shift(false);
            errors.push(band.error_against(&slope, &offsets.shifted(&shift), &part));
        }
        let hull = |a: Interval, b: Interval| Interval::new(a.lo.min(b.lo), a.hi.max(b.hi));
        Some(errors.into_iter().reduce(hull)?.shortened(64))
    }

    /// Splits a range where k or the exact value changes its sign. A search takes one part at a time.
    pub(crate) fn parts(&self, range: &Range) -> Vec<Range> {
        range.split(self.target.seams())
    }

    /// A window that holds every k at which the model fails, on one of its [`Model::parts`], if that can be proved.
    pub(crate) fn window(&self, range: &Range) -> Option<Window> {
        let band = self.arithmetic.band(range)?;
        let line = self.target.staircase(range);
        let error = band.error_against(&line.slope(), &Interval::point(line.offset()), range);
        Some(Window::new(line, &error))
    }

    /// A line that the model's value, before its floor, lies less than 2^-64 above, on one of its [`Model::parts`].
    pub(crate) fn thin_line(&self, range: &Range) -> Option<Staircase> {
        let Band { slope, offsets } = self.arithmetic.band(range)?;
        let scale = slope.denom().clone().lcm(offsets.lo.denom());
        let whole = |x: &Rational| (x.clone() * &scale).into_numer_denom().0;
        (offsets.width() << 64_u32 < 1).then(|| Staircase {
            rise: whole(&slope),
            start: whole(&offsets.lo),
            scale: scale.clone(),
            to_even: false,
        })
    }

    /// The text of the model and how it was read, if it is a formula.
    pub(crate) fn source(&self) -> Option<&Source> {
        if let Origin::Formula(source) = &self.origin {
            Some(source)
        } else {
            None
        }
    }

    pub(crate) fn admit(&self, range: &Range) -> Result<()> {
        let domain = self.arithmetic.domain();
        let Some(k) = [&range.to, &range.from]
            .into_iter()
            .find(|k| !domain.holds(k))
        else {
            return Ok(());
        };
        let why = self.source().map_or(String::new(), |source| {
            format!("its variable is {}, so ", source.variable)
        });
        Err(Error::Input(format!(
            "{} cannot take k = {}: {why}keep k from {} to {}",
            self.name,
            brief(k),
            brief(&domain.from),
            brief(&domain.to)
        )))
    }

    pub(crate) fn wrap(
        name: String,
        origin: Origin,
        target: &Target,
        arithmetic: impl Arithmetic + 'static,
    ) -> Model {
        Model {
            name,
            target: target.clone(),
            origin,
            arithmetic: Arc::new(arithmetic),
        }
    }

    /// Whether the model fails at k.
    pub(crate) fn fails(&self, k: &Integer) -> bool {
        self.arithmetic.compute(k) != Some(self.target.at(k))
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} on {}", self.name, self.target)
    }
}
