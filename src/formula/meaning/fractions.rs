//! Evaluates a line whose names all have values in exact fractions, with no rounding but its own.

use crate::exact::rounding::Cut;
use crate::formula::{
    program::{Node, Op, Program},
    types::Repr,
};
use rug::{Rational, ops::Pow};

/// The exact value of each node. There are none if one is irrational or undefined, or if the line
/// itself converts a value to a type that cannot hold it.
pub fn values(program: &Program) -> Option<Vec<Rational>> {
    let mut values: Vec<Rational> = Vec::with_capacity(program.nodes.len());
    for node in &program.nodes {
        let value = value(node, node.args.iter().map(|&arg| values[arg].clone()))?;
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

fn value(node: &Node, mut args: impl Iterator<Item = Rational>) -> Option<Rational> {
    let mut next = || args.next().unwrap_or_default();
    let (x, y) = (next(), next());
    let quotient = |cut: Cut| (y != 0).then(|| Rational::from(cut.of(&(x.clone() / &y))));
    let count = || y.numer().to_u16().map(u32::from);
    Some(match &node.op {
        Op::K => Rational::new(),
        Op::Literal(number) => number.clone(),
        Op::Convert if !node.ty.is_integer() => x,
        Op::Convert | Op::ParseInt => x.trunc(),
        Op::ExactInteger => Some(x).filter(Rational::is_integer)?,
        Op::Cut(cut) => cut.of(&x).into(),
        Op::Neg => -x,
        Op::Abs => x.abs(),
        Op::Add => x + y,
        Op::Sub => x - y,
        Op::Mul => x * y,
        Op::Fma => x * y + next(),
        Op::Div if node.ty.is_integer() => quotient(Cut::Trunc)?,
        Op::Div => (y != 0).then(|| x / y)?,
        Op::FloorDiv => quotient(Cut::Floor)?,
        Op::Rem => -(quotient(Cut::Trunc)? * y) + x,
        Op::Mod => -(quotient(Cut::Floor)? * y) + x,
        Op::Shl => x << count()?,
        Op::Shr => (x >> count()?).floor(),
        Op::Isqrt => (x >= 0).then(|| x.numer().clone().sqrt())?.into(),
        Op::Sqrt if x.numer().is_perfect_square() && x.denom().is_perfect_square() => {
            (x.numer().clone().sqrt(), x.denom().clone().sqrt()).into()
        }
        Op::Pow if y.is_integer() && x != 0 => x.pow(i32::from(y.numer().to_i8()?)),
        Op::Sqrt | Op::Pow | Op::Named(..) | Op::Function(_) => return None,
    })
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
