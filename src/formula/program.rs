//! A formula as a flat list of typed operations, and what each one means.
//!
//! This evaluation by GMP and MPFR is the definition; the faster one is tested against it.

use super::types::{Repr, Type};
use rug::{Float, Integer, Rational, float::Round};
use std::ops::Range;

#[derive(Clone, Debug, PartialEq)]
pub enum Op {
    K,
    /// A number as written, before it is rounded.
    Literal(Rational),
    Convert,
    Neg,
    Add,
    Sub,
    Mul,
    Div,
    Shr,
    Sqrt,
    Floor,
    Ceil,
    Trunc,
    Round,
    Fma,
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

/// One operation. Except for a conversion and a shift count, its arguments are held as it is.
#[derive(Debug)]
pub struct Node {
    pub op: Op,
    /// Earlier nodes.
    pub args: Vec<usize>,
    pub ty: Type,
    pub repr: Repr,
    /// Where it stands in the text.
    pub span: Range<usize>,
    /// Whether it is a conversion that the text does not spell out.
    pub implicit: bool,
    /// Its value, if it has one that does not depend on k.
    pub constant: Option<Value>,
}

#[derive(Debug)]
pub struct Program {
    pub text: String,
    /// Every one is evaluated, so an overflow in an unused declaration is undefined too.
    pub nodes: Vec<Node>,
    /// The node that holds the result, an integer.
    pub output: usize,
    pub warnings: Vec<String>,
}

impl Node {
    /// The result for these arguments, or `None` where C leaves it undefined.
    pub fn apply(&self, k: &Integer, args: &[&Value]) -> Option<Value> {
        use Value::{Int, Real};
        Some(match self.repr {
            Repr::Int(int) => {
                let exact: Integer = match (&self.op, args) {
                    (Op::K, []) => k.clone(),
                    (Op::Literal(number), []) => number.numer().clone(),
                    (Op::Convert, [Int(a)]) => int.wrap(a.clone()),
                    (Op::Convert, [Real(x)]) => {
                        return x.to_integer_round(Round::Zero).map(|(n, _)| n).filter(|n| int.holds(n)).map(Int);
                    }
                    (Op::Neg, [Int(a)]) => (-a).into(),
                    (Op::Add, [Int(a), Int(b)]) => (a + b).into(),
                    (Op::Sub, [Int(a), Int(b)]) => (a - b).into(),
                    (Op::Mul, [Int(a), Int(b)]) => (a * b).into(),
                    (Op::Div, [Int(a), Int(b)]) => (*b != 0).then(|| a / b)?.into(),
                    (Op::Shr, [Int(a), Int(b)]) => (a >> b.to_u32().filter(|&count| count < int.bits)?).into(),
                    _ => unreachable!("the builder makes no {self:?}"),
                };
                Int(if int.unsigned { int.wrap(exact) } else { Some(exact).filter(|n| int.holds(n))? })
            }
            Repr::Real(format) => Real(match (&self.op, args) {
                (Op::Literal(number), []) => format.round(number),
                (Op::Convert, [Int(a)]) => format.round(a),
                (Op::Convert, [Real(x)]) => format.round(x),
                (Op::Neg, [Real(x)]) => format.round(-x),
                (Op::Add, [Real(x), Real(y)]) => format.round(x + y),
                (Op::Sub, [Real(x), Real(y)]) => format.round(x - y),
                (Op::Mul, [Real(x), Real(y)]) => format.round(x * y),
                (Op::Div, [Real(x), Real(y)]) => format.round(x / y),
                (Op::Sqrt, [Real(x)]) => format.round(x.sqrt_ref()),
                (Op::Floor, [Real(x)]) => x.clone().floor(),
                (Op::Ceil, [Real(x)]) => x.clone().ceil(),
                (Op::Trunc, [Real(x)]) => x.clone().trunc(),
                (Op::Round, [Real(x)]) => x.clone().round(),
                (Op::Fma, [Real(x), Real(y), Real(z)]) => format.round(x.mul_add_ref(y, z)),
                _ => unreachable!("the builder makes no {self:?}"),
            }),
        })
    }
}

impl Program {
    /// The values of the nodes in order, up to the first that is undefined.
    pub fn values(&self, k: &Integer) -> Vec<Value> {
        let mut values: Vec<Value> = Vec::with_capacity(self.nodes.len());
        for node in &self.nodes {
            let computed = || node.apply(k, &node.args.iter().map(|&arg| &values[arg]).collect::<Vec<_>>());
            let Some(value) = node.constant.clone().or_else(computed) else { break };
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
}
