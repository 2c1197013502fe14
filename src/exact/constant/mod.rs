//! Evaluated constants, each known in three ways: by its text, by its symbolic form, and to any number
//! of digits, which MPFR computes with directed rounding.
//!
//! A constant exists only once its sign is decided and its size is within the limits. So every
//! division, root and logarithm inside it is defined, and refining its digits always ends.

mod functions;
pub mod quadratic;
mod symbolic;

use super::{dyadic, exponent, interval::Interval, rounding::Cut};
use crate::text::digits::{as_decimal, brief};
use quadratic::Quadratic;
use rug::{Float, Integer, Rational, float::Round};
use std::{
    cmp::Ordering,
    fmt,
    sync::{Arc, Mutex},
};
use symbolic::{MOST_BITS, Symbolic};

/// Every part of a constant lies between 2^-this and 2^this in size, or is zero: about 10^±2400.
const SIZE_BITS: i32 = 8000;
/// A sign that this many bits do not show is undecidable.
const SIGN_BITS: u32 = 1 << 14;
const LONGEST_TEXT: usize = 20_000;

/// Why an expression has no value as a real constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreal {
    #[error("this is not a real number: it divides by zero")]
    DivisionByZero,
    #[error("this is not a real number: it is a root of a negative number")]
    NegativeRoot,
    #[error("this is not a real number: a logarithm needs a positive argument")]
    LogOfNonPositive,
    #[error("this is too large: keep every part below 10^2400")]
    TooLarge,
    #[error("this is too small: keep every part that is not zero above 10^-2400")]
    TooSmall,
    #[error("this is too large to hold exactly: keep a fraction within 7,000 digits")]
    TooLong,
    #[error("this is undecidable: its first 4,900 digits cancel, but it cannot be proved zero")]
    Undecidable,
}

pub type Evaluated = Result<Constant, Unreal>;

/// The precedence of the outermost operation in a constant's text, which decides where it needs brackets.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Binding {
    Sum,
    Product,
    Power,
    Atom,
}

/// The operation by which the digits of a constant are computed from those of its parts.
#[derive(Debug)]
enum Recipe {
    Number(Rational),
    Pi,
    Sum(Constant, Constant),
    Product(Constant, Constant),
    Negation(Constant),
    Reciprocal(Constant),
    Sqrt(Constant),
    Exp(Constant),
    Log(Constant),
}

#[derive(Debug)]
struct Node {
    recipe: Recipe,
    /// The narrowest enclosure so far, and the bits that it was computed with.
    known: Mutex<Option<(u32, Interval)>>,
}

/// A real number that was written as an expression, such as `log10(2)/pi`.
#[derive(Clone, Debug)]
pub struct Constant {
    node: Arc<Node>,
    form: Symbolic,
    sign: Ordering,
    text: String,
    binding: Binding,
}

impl Node {
    fn new(recipe: Recipe) -> Arc<Node> {
        Arc::new(Node {
            recipe,
            known: Mutex::default(),
        })
    }

    /// An enclosure from arithmetic with this many bits, unless they are too few to give one.
    fn evaluate(&self, bits: u32) -> Option<Interval> {
        let mut known = self.known.lock().ok()?;
        if let Some((_, interval)) = known.as_ref().filter(|(had, _)| *had >= bits) {
            return Some(interval.clone().shortened(bits));
        }
        let of = |x: &Constant| x.node.evaluate(bits);
        let pi = |round: Round| {
            let (value, _) = Float::with_val_round(bits, rug::float::Constant::Pi, round);
            value.to_rational()
        };
        let interval = match &self.recipe {
            Recipe::Number(x) => Interval::point(x),
            Recipe::Pi => Interval::new(pi(Round::Down)?, pi(Round::Up)?),
            Recipe::Sum(x, y) => &of(x)? + &of(y)?,
            Recipe::Product(x, y) => &of(x)? * &of(y)?,
            Recipe::Negation(x) => -&of(x)?,
            Recipe::Reciprocal(x) => of(x)?.recip()?,
            Recipe::Sqrt(x) => of(x)?.sqrt(bits)?,
            Recipe::Exp(x) => of(x)
                .filter(|x| x.magnitude() < 2 * SIZE_BITS)?
                .through(bits, Float::exp_round)?,
            Recipe::Log(x) => of(x)?.through(bits, Float::ln_round)?,
        };
        Some(known.insert((bits, interval.shortened(bits))).1.clone())
    }

    /// An enclosure that is narrow beside its distance from zero.
    fn rough(&self) -> Result<Interval, Unreal> {
        let precisions = std::iter::successors(Some(64), |bits| Some(bits * 4))
            .take_while(|bits| *bits <= SIGN_BITS);
        let mut enclosures = precisions.filter_map(|bits| self.evaluate(bits));
        enclosures
            .find(|x| x.width() * 1000_u32 < x.magnitude())
            .ok_or(Unreal::Undecidable)
    }
}

fn within_limits(x: &Rational) -> Result<(), Unreal> {
    match exponent(x).unwrap_or(0) {
        size if size > SIZE_BITS => Err(Unreal::TooLarge),
        size if size < -SIZE_BITS => Err(Unreal::TooSmall),
        _ => Ok(()),
    }
}

/// A fraction as `0.7` if that is about as short as `7/10`.
fn number_text(x: &Rational) -> String {
    let short = |n: &Integer| {
        Some(brief(n))
            .filter(|text| !text.contains('+'))
            .unwrap_or_else(|| n.to_string())
    };
    let is_long = *x > 0 && x.numer().max(x.denom()).significant_bits() > 100;
    match (is_long, x.is_integer()) {
        (true, true) => short(x.numer()),
        (true, false) => format!("{}/{}", short(x.numer()), short(x.denom())),
        (false, _) => {
            let fraction = x.to_string();
            let decimals = as_decimal(x).filter(|decimals| decimals.len() <= fraction.len() + 1);
            decimals.unwrap_or(fraction)
        }
    }
}

impl Constant {
    pub fn number(x: impl Into<Rational>) -> Evaluated {
        let x: Rational = x.into();
        within_limits(&x)?;
        if x.numer().significant_bits() + x.denom().significant_bits() > MOST_BITS {
            return Err(Unreal::TooLong);
        }
        let text = number_text(&x);
        let binding = if text.contains(['-', '/']) {
            Binding::Product
        } else {
            Binding::Atom
        };
        Ok(Constant {
            form: Symbolic::number(x.clone()),
            sign: x.cmp0(),
            node: Node::new(Recipe::Number(x)),
            text,
            binding,
        })
    }

    pub fn whole(n: i32) -> Constant {
        Constant::number(n).expect("a machine integer is within the limits")
    }

    pub fn pi() -> Constant {
        Constant::new(Recipe::Pi, None, "pi".into()).expect("pi is within the limits")
    }

    pub fn e() -> Constant {
        Constant::whole(1)
            .exp()
            .expect("e is within the limits")
            .called("e".into())
    }

    pub fn quadratic(x: &Quadratic) -> Evaluated {
        let root = Constant::number(&x.d)?.sqrt()?;
        Constant::number(&x.a)?
            .plus(&if x.minus { root.negated() } else { root })?
            .over(&Constant::number(&x.b)?)
    }

    /// Decides the sign of a new constant and checks its size. Without a `form` it becomes an atom of its own.
    fn new(recipe: Recipe, form: Option<Symbolic>, text: String) -> Evaluated {
        if let Some(x) = form.as_ref().and_then(Symbolic::rational) {
            return Constant::number(x);
        }
        if text.len() > LONGEST_TEXT {
            return Err(Unreal::TooLong);
        }
        let binding = match recipe {
            Recipe::Sum(..) => Binding::Sum,
            Recipe::Product(..) | Recipe::Reciprocal(_) => Binding::Product,
            _ => Binding::Atom,
        };
        let node = Node::new(recipe);
        let rough = node.rough()?;
        within_limits(&rough.lo)?;
        let sign = rough.lo.cmp0();
        let form = form.unwrap_or_else(|| match sign {
            Ordering::Less => Symbolic::positive(&format!("-({text})")).negated(),
            _ => Symbolic::positive(&text),
        });
        Ok(Constant {
            node,
            form,
            sign,
            text: String::new(),
            binding,
        }
        .written(text, binding))
    }

    /// The same constant with this text, unless it is rational or a relative of φ, which keep their usual text.
    fn written(mut self, text: String, binding: Binding) -> Constant {
        (self.text, self.binding) = match self.as_quadratic().and_then(|x| x.name()) {
            _ if self.as_rational().is_some() => return self,
            Some("phi") => ("phi".into(), Binding::Atom),
            Some(name) => (name.into(), Binding::Product),
            None => (text, binding),
        };
        self
    }

    /// The same constant under a name, which needs no brackets in a product.
    pub fn called(self, text: String) -> Constant {
        self.written(text, Binding::Atom)
    }

    fn text_at(&self, least: Binding) -> String {
        let bare = self.binding >= least && !self.text.starts_with('-');
        if bare {
            self.text.clone()
        } else {
            format!("({})", self.text)
        }
    }

    /// The text that follows `x` to multiply it by this constant: `*pi`, `/phi`, or nothing for 1.
    pub fn as_factor(&self) -> String {
        let text = self.text_at(Binding::Product);
        match text.strip_prefix('1') {
            Some(rest) if rest.is_empty() || rest.starts_with('/') => rest.into(),
            _ => format!("*{text}"),
        }
    }

    /// The text that follows `x` to add this constant to it.
    pub fn as_term(&self) -> String {
        match self.sign {
            Ordering::Equal => String::new(),
            _ if self.text.starts_with('-') => self.text.clone(),
            _ => format!("+{}", self.text),
        }
    }

    pub fn sign(&self) -> Ordering {
        self.sign
    }

    pub fn as_rational(&self) -> Option<&Rational> {
        if let Recipe::Number(x) = &self.node.recipe {
            Some(x)
        } else {
            None
        }
    }

    pub fn as_whole(&self) -> Option<&Integer> {
        let x = self.as_rational()?;
        x.is_integer().then(|| x.numer())
    }

    pub fn as_quadratic(&self) -> Option<Quadratic> {
        self.form.quadratic()
    }

    fn is(&self, n: i32) -> bool {
        self.as_rational().is_some_and(|x| *x == n)
    }

    /// Whether the two constants are provably equal.
    pub fn same_as(&self, other: &Constant) -> bool {
        let difference = self.form.plus(&other.form.negated());
        self.text == other.text
            || difference
                .and_then(|form| form.rational())
                .is_some_and(|x| x == 0)
    }

    /// The fractions k and n with k·self + offset = n, if the symbols show any.
    pub fn rational_point(&self, offset: &Constant) -> Option<(Rational, Rational)> {
        self.form.rational_point(&offset.form)
    }

    /// An interval around the constant, no wider than 2^-bits.
    pub fn enclose(&self, bits: u32) -> Interval {
        if let Some(x) = self.as_rational() {
            return Interval::point(x);
        }
        let unit = dyadic(-(bits as i32) - 2);
        let mut working = bits + 64;
        loop {
            if let Some(Interval { lo, hi }) =
                self.node.evaluate(working).filter(|x| x.width() <= unit)
            {
                return Interval::new((lo / &unit).floor() * &unit, (hi / &unit).ceil() * &unit);
            }
            working += working / 2;
        }
    }

    /// The constant rounded to an integer, unless its digits cannot decide the result.
    pub fn cut(&self, cut: Cut) -> Option<Integer> {
        [64, SIGN_BITS].into_iter().find_map(|bits| {
            let x = self.enclose(bits);
            Some(cut.of(&x.lo)).filter(|whole| *whole == cut.of(&x.hi))
        })
    }

    pub fn to_f64(&self) -> f64 {
        self.node.evaluate(128).map_or(f64::NAN, |x| x.lo.to_f64())
    }

    pub fn negated(&self) -> Constant {
        let recipe = match self.as_rational() {
            Some(x) => Recipe::Number(-x.clone()),
            None => Recipe::Negation(self.clone()),
        };
        let text = match self.text.strip_prefix('-') {
            _ if self.is(0) => self.text.clone(),
            Some(rest) if self.binding >= Binding::Product => rest.into(),
            _ => format!("-{}", self.text_at(Binding::Product)),
        };
        Constant {
            node: Node::new(recipe),
            form: self.form.negated(),
            sign: self.sign.reverse(),
            text,
            binding: Binding::Product,
        }
    }

    pub fn plus(&self, other: &Constant) -> Evaluated {
        if self.is(0) || other.is(0) {
            return Ok(if self.is(0) { other } else { self }.clone());
        }
        let text = format!("{}{}", self.text, other.as_term());
        let recipe = Recipe::Sum(self.clone(), other.clone());
        Constant::new(recipe, self.form.plus(&other.form), text)
    }

    pub fn times(&self, other: &Constant) -> Evaluated {
        if self.is(1) || other.is(1) {
            return Ok(if self.is(1) { other } else { self }.clone());
        }
        if self.is(-1) || other.is(-1) {
            return Ok(if self.is(-1) { other } else { self }.negated());
        }
        let recipe = Recipe::Product(self.clone(), other.clone());
        let form = self.form.times(&other.form);
        if form.is_none() && self.as_rational().and(other.as_rational()).is_some() {
            return Err(Unreal::TooLong);
        }
        let text = self.text_at(Binding::Product) + &other.as_factor();
        Constant::new(recipe, form, text)
    }

    pub fn recip(&self) -> Evaluated {
        if self.is(0) {
            return Err(Unreal::DivisionByZero);
        }
        let text = format!("1/{}", self.text_at(Binding::Power));
        Constant::new(Recipe::Reciprocal(self.clone()), self.form.recip(), text)
    }

    pub fn over(&self, other: &Constant) -> Evaluated {
        if other.is(1) {
            return Ok(self.clone());
        }
        let text = self.text_at(Binding::Product) + "/" + &other.text_at(Binding::Power);
        Ok(self.times(&other.recip()?)?.written(text, Binding::Product))
    }
}

impl fmt::Display for Constant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
