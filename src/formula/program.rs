//! A formula as a flat list of typed operations, and what each one means.
//!
//! This evaluation by GMP and MPFR is the definition; the faster ones are tested against it.

use super::types::{Int, Repr, Type};
use crate::exact::{range::Range as Ks, rounding::Cut};
use crate::model::{dialect::Language, format::Format};
use rug::{
    Float, Integer, Rational,
    float::Round,
    ops::{DivRounding, Pow, RemRounding},
};
use std::ops::Range;

/// A function that libraries do not round alike. It is taken of constants only.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Function {
    Log,
    Log2,
    Log10,
    Exp,
    Cbrt,
    Acos,
    Atan,
}

impl Function {
    pub const ALL: [Function; 7] = [
        Function::Log,
        Function::Log2,
        Function::Log10,
        Function::Exp,
        Function::Cbrt,
        Function::Acos,
        Function::Atan,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Function::Log => "log",
            Function::Log2 => "log2",
            Function::Log10 => "log10",
            Function::Exp => "exp",
            Function::Cbrt => "cbrt",
            Function::Acos => "acos",
            Function::Atan => "atan",
        }
    }

    pub fn of(self, x: &Float, format: Format) -> Float {
        match self {
            Function::Log => format.round(x.ln_ref()),
            Function::Log2 => format.round(x.log2_ref()),
            Function::Log10 => format.round(x.log10_ref()),
            Function::Exp => format.round(x.exp_ref()),
            Function::Cbrt => format.round(x.cbrt_ref()),
            Function::Acos => format.round(x.acos_ref()),
            Function::Atan => format.round(x.atan_ref()),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Op {
    K,
    /// A number as written, before it is rounded.
    Literal(Rational),
    /// A library's constant, by phloor's text for it and by many of its digits.
    Named(&'static str, Rational),
    Convert,
    Neg,
    Abs,
    Add,
    Sub,
    Mul,
    /// With integers, it cuts toward zero and `Rem` is what is left. A floating quotient of integers
    /// is rounded once.
    Div,
    Rem,
    /// The same with a floor, as Python has it.
    FloorDiv,
    Mod,
    Shl,
    Shr,
    Sqrt,
    Isqrt,
    Cut(Cut),
    /// Its argument, which must be a whole number.
    ExactInteger,
    Fma,
    Pow,
    Function(Function),
}

/// What becomes of a result that its type does not hold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Overflow {
    /// The program has no value: its behaviour is undefined, or it throws.
    Undefined,
    Wraps,
    /// An integer stops at its limit, and a floating value becomes an infinity or a NaN.
    Saturates,
}

#[derive(Clone, Debug)]
pub enum Value {
    Int(Integer),
    Real(Float),
}

impl Value {
    /// The number, unless it is an infinity or a NaN.
    pub fn exact(&self) -> Option<Rational> {
        match self {
            Value::Int(n) => Some(n.into()),
            Value::Real(x) => x.to_rational(),
        }
    }
}

/// One operation. Except for conversions, shift counts and Python's `/`, its arguments are held as it is.
#[derive(Clone, Debug)]
pub struct Node {
    pub op: Op,
    /// Earlier nodes.
    pub args: Vec<usize>,
    pub ty: Type,
    pub repr: Repr,
    pub overflow: Overflow,
    /// Where it stands in the text.
    pub span: Range<usize>,
    /// Whether the text does not spell it out.
    pub implicit: bool,
    /// Its value, if it has one that does not depend on k.
    pub constant: Option<Value>,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    pub ty: Type,
    pub is_declared: bool,
    /// Whether it stands for the difference of two piles, which is never negative.
    pub is_difference: bool,
}

#[derive(Debug)]
pub struct Program {
    pub text: String,
    pub language: Language,
    pub variable: Variable,
    /// The k that the variable holds.
    pub domain: Ks,
    /// Every one is evaluated, so an overflow in an unused declaration is undefined too. The first is k.
    pub nodes: Vec<Node>,
    /// The node that holds the result, an integer.
    pub output: usize,
}

/// Python's `x // y` and `x % y`, for y ≠ 0. The quotient is made from the exact remainder.
pub fn python_divmod(x: f64, y: f64) -> (f64, f64) {
    let mut rest = x % y;
    let mut quotient = (x - rest) / y;
    if rest == 0.0 {
        rest = 0.0_f64.copysign(y);
    } else if (y < 0.0) != (rest < 0.0) {
        rest = rest + y;
        quotient = quotient - 1.0;
    }
    let whole = quotient.floor()
        + if quotient - quotient.floor() > 0.5 {
            1.0
        } else {
            0.0
        };
    (
        if quotient == 0.0 {
            0.0_f64.copysign(x / y)
        } else {
            whole
        },
        rest,
    )
}

impl Node {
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
            Overflow::Saturates => Some(if exact < 0 {
                int.limits().from
            } else {
                int.limits().to
            }),
        }
    }

    /// An integer result before it is fitted to its type.
    pub fn unfitted(&self, k: &Integer, args: &[&Value]) -> Option<Integer> {
        use Value::{Int, Real};
        let bits = if let Repr::Int(int) = self.repr {
            int.bits
        } else {
            u32::MAX
        };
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
            (Op::Mul, [Real(x), Real(y)]) => format.round(x * y),
            (Op::Div, [Int(a), Int(b)]) => {
                let quotient = (*b != 0).then(|| format.round(&Rational::from((a, b))))?;
                finite_or_allowed(if *a == 0 && *b < 0 {
                    -quotient
                } else {
                    quotient
                })?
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

    /// Whether it is a constant ±2^n, by which a multiplication never rounds.
    pub fn is_power_of_two(&self) -> bool {
        self.constant
            .as_ref()
            .and_then(Value::exact)
            .is_some_and(|x| is_power_of_two(&x))
    }
}

pub fn is_power_of_two(x: &Rational) -> bool {
    x.numer().as_abs().is_power_of_two() && x.denom().is_power_of_two()
}

impl Program {
    /// The values of the nodes in order, up to the first that is undefined.
    pub fn values(&self, k: &Integer) -> Vec<Value> {
        let mut values: Vec<Value> = Vec::with_capacity(self.nodes.len());
        for node in &self.nodes {
            let computed = || {
                node.apply(
                    k,
                    &node
                        .args
                        .iter()
                        .map(|&arg| &values[arg])
                        .collect::<Vec<_>>(),
                )
            };
            let Some(value) = node.constant.clone().or_else(computed) else {
                break;
            };
            values.push(value);
        }
        values
    }

    pub fn result(&self, k: &Integer) -> Option<Integer> {
        let mut values = Some(self.values(k)).filter(|values| values.len() == self.nodes.len())?;
        match values.swap_remove(self.output) {
            Value::Int(n) => Some(n),
            Value::Real(_) => unreachable!("the builder converts the result to an integer"),
        }
    }

    /// For each node, a number that it shares with the nodes that compute the same in the same way.
    /// `known` may come from another program. The widths of integers are left out.
    pub fn identities(&self, known: &mut std::collections::HashMap<String, usize>) -> Vec<usize> {
        let mut ids: Vec<usize> = Vec::with_capacity(self.nodes.len());
        for node in &self.nodes {
            let format = if let Repr::Real(format) = node.repr {
                Some(format)
            } else {
                None
            };
            let args: Vec<usize> = node.args.iter().map(|&arg| ids[arg]).collect();
            let key = match &node.constant {
                Some(value) => format!("{format:?} {:?}", value.exact()),
                None => format!("{format:?} {:?} {args:?}", node.op),
            };
            let is_resizing = node.op == Op::Convert
                && format.is_none()
                && self.nodes[node.args[0]].ty.is_integer();
            let fresh = known.len();
            ids.push(if is_resizing && node.constant.is_none() {
                args[0]
            } else {
                *known.entry(key).or_insert(fresh)
            });
        }
        ids
    }
}
