//! Evaluates a line whose names all have values in exact fractions, with no rounding but its own.

use crate::exact::{line::Line, rounding::Cut};
use crate::formula::{
    program::{
        Node, Op, Program,
        algebra::{self, Exact},
    },
    types::Repr,
};
use rug::{Rational, ops::Pow};

/// The exact value of each node. There are none if one is irrational or undefined, or if the line
/// itself converts a value to a type that cannot hold it.
pub fn values(program: &Program) -> Option<Vec<Rational>> {
    let mut values: Vec<Rational> = Vec::with_capacity(program.nodes.len());
    for node in &program.nodes {
        let args = node.args.iter().map(|&arg| values[arg].clone());
        let value = value(node, args.collect())?;
        // An overflow in arithmetic is a failure, but these values are outside what the line is for.
        if let Repr::Int(int) = node.repr
            && (matches!(node.op, Op::Convert | Op::Literal(_)) || value < 0)
            && !int.holds(value.numer())
        {
            return None;
        }
        values.push(value);
    }
    Some(values)
}

fn value(node: &Node, args: Vec<Rational>) -> Option<Rational> {
    let is_negative = args.first().map(|x| *x < 0);
    Some(match (&node.op, &args[..]) {
        (Op::K, _) => Rational::new(),
        (Op::Literal(number), _) => number.clone(),
        (Op::ExactInteger, [x]) if !x.is_integer() => return None,
        (Op::Isqrt, [x]) if *x >= 0 => x.numer().clone().sqrt().into(),
        (Op::Sqrt, [x]) if x.numer().is_perfect_square() && x.denom().is_perfect_square() => {
            (x.numer().clone().sqrt(), x.denom().clone().sqrt()).into()
        }
        (Op::Pow, [x, y]) if y.is_integer() && *x != 0 => {
            x.clone().pow(i32::from(y.numer().to_i8()?))
        }
        _ => algebra::step(node, args, || is_negative)?,
    })
}

impl Exact for Rational {
    fn line(line: Line<Rational>) -> Option<Rational> {
        (line.slope == 0).then_some(line.offset)
    }

    fn as_number(&self) -> Option<Rational> {
        Some(self.clone())
    }

    fn plus(self, other: Rational) -> Option<Rational> {
        Some(self + other)
    }

    fn times(self, other: Rational) -> Option<Rational> {
        Some(self * other)
    }

    fn cut(self, cut: Cut) -> Option<Rational> {
        Some(cut.of(&self).into())
    }
}

/// Whether the line rounds to the nearest integer a value that lies halfway between two, with
/// `round` or by adding one half.
pub fn has_tie(program: &Program, values: &[Rational]) -> bool {
    let is_half = |index: &usize| *values[*index].denom() == 2;
    let adds_half = |sum: &Node| {
        let is_constant = |index: &usize| program.nodes[*index].constant.is_some();
        sum.op == Op::Add && sum.args.iter().all(is_half) && sum.args.iter().any(is_constant)
    };
    program.cuts().any(|cut| match cut.op {
        Op::Cut(Cut::HalfAway | Cut::HalfUp | Cut::HalfEven) => is_half(&cut.args[0]),
        _ => adds_half(&program.nodes[cut.args[0]]),
    })
}
