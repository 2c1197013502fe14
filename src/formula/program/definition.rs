//! Defines what each operation computes, by evaluating it with GMP and MPFR. The faster evaluations
//! are tested against this one.

use super::{Node, Op, Overflow, Value};
use crate::formula::types::{Int, Repr};
use crate::model::format::Format;
use rug::{
    Float, Integer, Rational,
    float::Round,
    ops::{DivRounding, Pow, RemRounding},
};

/// Python's `x // y` and `x % y`, for y ≠ 0. The quotient is made from the exact remainder.
pub fn python_divmod(x: f64, y: f64) -> (f64, f64) {
    let mut rest = x % y;
    let mut quotient = (x - rest) / y;
    if rest == 0.0 {
        rest = 0.0_f64.copysign(y);
    } else if (y < 0.0) != (rest < 0.0) {
        rest += y;
        quotient -= 1.0;
    }
    if quotient == 0.0 {
        return (0.0_f64.copysign(x / y), rest);
    }
    let floor = quotient.floor();
    let is_nearer_next = quotient - floor > 0.5;
    (if is_nearer_next { floor + 1.0 } else { floor }, rest)
}

/// The sizes that JavaScript writes without an exponent.
pub const PLAINLY_WRITTEN: std::ops::Range<f64> = 1e-6..1e21;

/// JavaScript's `parseInt` of a number, which reads the digits before the point of its text.
pub fn parse_int(x: f64) -> f64 {
    if x == 0.0 {
        return 0.0;
    }
    if PLAINLY_WRITTEN.contains(&x.abs()) {
        return x.trunc();
    }
    let first_digit = format!("{:e}", x.abs())
        .chars()
        .next()
        .and_then(|c| c.to_digit(10));
    first_digit.map_or(f64::NAN, |digit| f64::from(digit).copysign(x))
}

/// The format in which a step is computed again, to find its rounding error.
pub const FINE: Format = Format {
    precision: 512,
    max_exponent: Some(1 << 20),
};

impl Node {
    /// The value that the node has for every k, if its arguments among `nodes` are constants.
    pub fn folded(&self, nodes: &[Node]) -> Option<Value> {
        let args = self.args.iter().map(|&arg| nodes[arg].constant.as_ref());
        let args: Vec<&Value> = args.collect::<Option<_>>()?;
        (self.op != Op::K).then(|| self.apply(&Integer::ZERO, &args))?
    }

    /// The same floating operation with next to no rounding.
    pub fn finer(&self) -> Node {
        let repr = Repr::Real(FINE);
        Node {
            repr,
            ..self.clone()
        }
    }

    /// The result for these arguments, or `None` where there is none.
    pub fn apply(&self, k: &Integer, args: &[&Value]) -> Option<Value> {
        match self.repr {
            Repr::Int(int) => self.fitted(int, self.unfitted(k, args)?).map(Value::Int),
            Repr::Big => self.unfitted(k, args).map(Value::Int),
            Repr::Real(format) => self.real(format, args).map(Value::Real),
        }
    }

    fn fitted(&self, int: Int, exact: Integer) -> Option<Integer> {
        match self.overflow {
            _ if int.holds(&exact) => Some(exact),
            Overflow::Undefined => None,
            Overflow::Wraps => Some(int.wrap(exact)),
            Overflow::Saturates => {
                Some(Integer::clamp(exact, &int.limits().from, &int.limits().to))
            }
        }
    }

    /// An integer result before it is fitted to its type.
    pub fn unfitted(&self, k: &Integer, args: &[&Value]) -> Option<Integer> {
        use Value::{Int, Real};
        let bits = self.repr.shift_limit();
        let count = |n: &Integer| n.to_u32().filter(|&count| count < bits);
        Some(match (&self.op, args) {
            (Op::K, []) => k.clone(),
            (Op::Literal(number), []) => number.numer().clone(),
            (Op::Convert, [Int(a)]) => a.clone(),
            (Op::Convert, [Real(x)]) => match (x.to_integer_round(Round::Zero), self.overflow) {
                (Some((whole, _)), _) => whole,
                (None, _) if self.repr == Repr::Big => return None,
                (None, Overflow::Undefined) => return None,
                (None, Overflow::Saturates) if x.is_infinite() => {
                    Integer::from(if *x < 0 { -1 } else { 1 }) << bits
                }
                (None, _) => Integer::new(),
            },
            (Op::Neg, [Int(a)]) => (-a).into(),
            (Op::Abs, [Int(a)]) => a.clone().abs(),
            (Op::Add, [Int(a), Int(b)]) => (a + b).into(),
            (Op::Sub, [Int(a), Int(b)]) => (a - b).into(),
            (Op::Mul, [Int(a), Int(b)]) => (a * b).into(),
            (Op::Div | Op::Rem | Op::FloorDiv | Op::Mod, [_, Int(b)]) if *b == 0 => return None,
            (Op::Div, [Int(a), Int(b)]) => (a / b).into(),
            (Op::Rem, [Int(a), Int(b)]) => {
                // Where the quotient overflows, so does the remainder.
                if let Repr::Int(int) = self.repr {
                    self.fitted(int, (a / b).into())?;
                }
                (a % b).into()
            }
            (Op::FloorDiv, [Int(a), Int(b)]) => a.clone().div_floor(b),
            (Op::Mod, [Int(a), Int(b)]) => a.clone().rem_floor(b),
            (Op::Shl, [Int(a), Int(b)]) => (a << count(b)?).into(),
            (Op::Shr, [Int(a), Int(b)]) => (a >> count(b)?).into(),
            (Op::Isqrt, [Int(a)]) => (*a >= 0).then(|| a.clone().sqrt())?,
            _ => unreachable!("the builder makes no {self:?}"),
        })
    }

    fn real(&self, format: Format, args: &[&Value]) -> Option<Float> {
        use Value::{Int, Real};
        let throws = self.overflow == Overflow::Undefined;
        let finite_or_allowed = |x: Float| Some(x).filter(|x| x.is_finite() || !throws);
        Some(match (&self.op, args) {
            (Op::Literal(number) | Op::Named(_, number), []) => format.round(number),
            (Op::Convert, [Int(a)]) => finite_or_allowed(format.round(a))?,
            (Op::Convert, [Real(x)]) => format.round(x),
            (Op::Neg, [Real(x)]) => format.round(-x),
            (Op::Abs, [Real(x)]) => x.clone().abs(),
            (Op::Add, [Real(x), Real(y)]) => format.round(x + y),
            (Op::Sub, [Real(x), Real(y)]) => format.round(x - y),
            (Op::Mul, [Real(x), Real(y)]) if x.is_finite() => {
                finite_or_allowed(format.round(x * y))?
            }
            (Op::Mul, [Real(x), Real(y)]) => format.round(x * y),
            (Op::ParseInt, [Real(x)]) => format.round(parse_int(x.to_f64())),
            (Op::Div, [Int(a), Int(b)]) => {
                let quotient = (*b != 0).then(|| format.round(&Rational::from((a, b))))?;
                let is_minus_zero = *a == 0 && *b < 0;
                finite_or_allowed(if is_minus_zero { -quotient } else { quotient })?
            }
            (Op::Div | Op::Rem | Op::FloorDiv | Op::Mod, [_, Real(y)]) if throws && y.is_zero() => {
                return None;
            }
            (Op::Div, [Real(x), Real(y)]) => format.round(x / y),
            (Op::Rem, [Real(x), Real(y)]) => format.round(x % y),
            (Op::FloorDiv, [Real(x), Real(y)]) => {
                format.round(python_divmod(x.to_f64(), y.to_f64()).0)
            }
            (Op::Mod, [Real(x), Real(y)]) => format.round(python_divmod(x.to_f64(), y.to_f64()).1),
            (Op::Sqrt, [Real(x)]) if throws && *x < 0 => return None,
            (Op::Sqrt, [Real(x)]) => format.round(x.sqrt_ref()),
            (Op::Cut(cut), [Real(x)]) => x
                .to_rational()
                .map_or(x.clone(), |exact| format.round(cut.of(&exact)).copysign(x)),
            (Op::ExactInteger, [Real(x)]) => Some(x.clone()).filter(Float::is_integer)?,
            (Op::Fma, [Real(x), Real(y), Real(z)]) => format.round(x.mul_add_ref(y, z)),
            (Op::Pow, [Real(x), Real(y)]) => finite_or_allowed(format.round(x.pow(y)))?,
            (Op::Function(function), [Real(x)]) => finite_or_allowed(function.of(x, format))?,
            _ => unreachable!("the builder makes no {self:?}"),
        })
    }
}
