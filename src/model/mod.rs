//! What a shortcut computes, bit for bit, and a proved bound on its error.

pub mod binary;
pub mod decimal;
pub mod format;
pub mod platform;
pub mod trace;

use crate::error::{Error, Result, quoted};
use crate::exact::{digits::brief, floor, interval::Interval, number, range::Range, slope::Slope};
use binary::Binary;
use decimal::Decimal;
use format::Format;
use platform::Platform;
use rug::{Integer, Rational};
use std::{fmt, sync::Arc};
use trace::Trace;

/// In machine words: the model has no value.
pub const UNDEFINED: i64 = i64::MIN;
/// In machine words: the value does not fit, or is one of these two marks.
pub const TOO_WIDE: i64 = i64::MIN + 1;

/// A computed value in machine words.
#[inline]
pub fn word(value: Option<i64>) -> i64 {
    value.map_or(TOO_WIDE, |value| value.max(TOO_WIDE))
}

/// A k up to which both k and ⌊kα⌋ are below 2^63.
pub fn word_limit(slope: &Slope) -> Integer {
    floor(&(Rational::from(i64::MAX) / slope.enclose(64).hi)).min(i64::MAX.into())
}

/// What the search needs of a model.
pub(crate) trait Shortcut: Send + Sync {
    /// The computed value, or `None` where there is none.
    fn compute(&self, k: &Integer) -> Option<Integer>;

    /// The same for many k, each with k and ⌊kα⌋ below 2^63, as [`word`]s or [`UNDEFINED`].
    fn compute_words(&self, ks: &[u64], out: &mut [i64]);

    /// What [`Model::bound`] promises, or `None` if that cannot be proved.
    fn bound(&self, range: &Range) -> Option<Interval>;

    /// The computation for one k, step by step.
    fn trace(&self, k: &Integer) -> Trace;

    fn shape(&self) -> Shape<'_>;
}

/// The kinds of model, for the algorithms that need more than a bound.
#[derive(Clone, Copy)]
pub(crate) enum Shape<'a> {
    Binary(&'a Binary),
    Decimal(&'a Decimal),
    /// A C expression with this text.
    Formula(&'a str),
}

/// A shortcut for ⌊kα⌋ on one slope. Cloning is cheap.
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
    slope: Slope,
    pub(crate) shortcut: Arc<dyn Shortcut>,
}

impl Model {
    /// The model with this name: `f32`, `f64`, `f80`, `f128`, `long-double` (as on x86-64),
    /// `mpfr:P` or `dec:D`. Letter case is ignored.
    ///
    /// # Errors
    /// If the name is unknown, P is outside 2 to 10,000, or D is outside 0 to 4,000.
    pub fn new(name: &str, slope: &Slope) -> Result<Model> {
        Model::on_platform(name, slope, Platform::default())
    }

    /// As [`Model::new`], with the platform that decides what `long-double` is.
    ///
    /// # Errors
    /// As [`Model::new`].
    ///
    /// ```
    /// use phloor::{Model, Platform, Slope};
    /// assert_eq!(Model::on_platform("long-double", &Slope::phi(), Platform::Msvc)?.name(), "f64");
    /// # Ok::<(), phloor::Error>(())
    /// ```
    pub fn on_platform(name: &str, slope: &Slope, platform: Platform) -> Result<Model> {
        let plain = name.trim().to_lowercase();
        let size = |text: &str, least: u32, most: u32, what: &str| {
            let size = number::parse_whole(text).ok().and_then(|n| n.to_u32());
            size.filter(|n| (least..=most).contains(n)).ok_or_else(|| {
                Error::Input(format!(
                    "the model {} needs a whole number of {what} from {least} to {most}",
                    quoted(name)
                ))
            })
        };
        let format = match plain.split_once(':').unwrap_or((&plain, "")) {
            ("f32" | "float", "") => Format::F32,
            ("f64" | "double", "") => Format::F64,
            ("f80" | "x87" | "extended", "") => Format::F80,
            ("f128" | "quad", "") => Format::F128,
            ("long-double" | "long double" | "long_double", "") => platform.long_double(),
            ("mpfr", bits) => Format::unbounded(size(bits, 2, 10_000, "bits")?),
            ("dec", decimals) => return Ok(Model::decimal(size(decimals, 0, 4_000, "decimals")?, slope)),
            _ => {
                return Err(Error::Input(format!(
                    "unknown model {}: choose f32, f64, f80, f128, long-double, mpfr:P or dec:D",
                    quoted(name)
                )));
            }
        };
        Ok(Model::binary(format, slope))
    }

    /// The resolved name, as output shows it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The slope that the model stands in for.
    pub fn slope(&self) -> &Slope {
        &self.slope
    }

    /// The model's value for ⌊kα⌋, or `None` where it has none (an infinity, a signed overflow, a
    /// cast out of range).
    ///
    /// # Errors
    /// If k is negative or above [`Model::largest_k`].
    pub fn compute(&self, k: impl Into<Integer>) -> Result<Option<Integer>> {
        let k: Integer = k.into();
        self.admit(&k)?;
        Ok(self.shortcut.compute(&k))
    }

    /// The largest k that the model takes: 2^63 − 1 for a formula, otherwise 10^1000.
    pub fn largest_k(&self) -> Integer {
        if self.formula().is_some() { i64::MAX.into() } else { number::largest() }
    }

    /// The text of the model, if it is a formula.
    #[doc(hidden)]
    pub fn formula(&self) -> Option<&str> {
        match self.shortcut.shape() {
            Shape::Formula(text) => Some(text),
            _ => None,
        }
    }

    /// An interval such that each k of the range has a value, which is ⌊kα + e⌋ for some e in it.
    #[doc(hidden)]
    pub fn bound(&self, range: &Range) -> Option<Interval> {
        self.shortcut.bound(range)
    }

    pub(crate) fn admit(&self, k: &Integer) -> Result<()> {
        if *k >= 0 && *k <= self.largest_k() {
            return Ok(());
        }
        let why = if self.formula().is_some() { "its k is a long long, so " } else { "" };
        Err(Error::Input(format!(
            "{} cannot take k = {}: {why}keep k from 0 to {}",
            self.name,
            brief(k),
            brief(&self.largest_k())
        )))
    }

    pub(crate) fn binary(format: Format, slope: &Slope) -> Model {
        Model::wrap(format.to_string(), slope, Binary::new(format, slope))
    }

    pub(crate) fn decimal(decimals: u32, slope: &Slope) -> Model {
        Model::wrap(format!("dec:{decimals}"), slope, Decimal::new(decimals, slope))
    }

    pub(crate) fn wrap(name: String, slope: &Slope, shortcut: impl Shortcut + 'static) -> Model {
        Model { name, slope: slope.clone(), shortcut: Arc::new(shortcut) }
    }

    /// Whether the model fails at k.
    pub(crate) fn fails(&self, k: &Integer) -> bool {
        self.shortcut.compute(k) != Some(self.slope.floor(k))
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} on {}", self.name, self.slope)
    }
}
