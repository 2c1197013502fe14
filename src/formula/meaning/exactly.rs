//! Proves that a line in integers computes exactly one floor of a linear function of k.
//!
//! An enclosure forgets that the quotient and the remainder in `k/q*p + k%q*p/q` belong together. A
//! [`Sum`] does not, and it is exact where the analysis has proved that nothing overflows and which
//! way each division cuts.

use super::sum::Sum;
use crate::exact::{
    constant::Constant, range::Range, rounding::Cut, staircase::Staircase, target::Target,
};
use crate::formula::{
    program::{Node, Op, Program},
    proof::analysis::{Fit, follow},
    types::Type,
};
use rug::{Integer, Rational};

/// Whether the program takes a remainder of integers. No other needs this.
pub fn applies(program: &Program) -> bool {
    let is_remainder = |node: &Node| matches!(node.op, Op::Rem | Op::Mod) && node.ty.is_integer();
    program.varying().any(|(_, node)| is_remainder(node))
}

/// Whether a program with an exact square root has the target's values for every k from `from` on.
/// In unbounded integers whose divisions are floors, what a line means is what it computes.
pub fn has_target(program: &Program, target: &Target, from: &Integer) -> bool {
    let is_exact = |node: &Node| {
        let is_polynomial = matches!(
            node.op,
            Op::K | Op::Literal(_) | Op::Neg | Op::Add | Op::Sub | Op::Mul
        );
        node.ty == Type::Big && (is_polynomial || matches!(node.op, Op::FloorDiv | Op::Isqrt))
    };
    let has_root = program.nodes.iter().any(|node| node.op == Op::Isqrt);
    has_root
        && program.nodes.iter().all(is_exact)
        && super::values(program, from)
            .sums
            .iter()
            .all(Option::is_some)
        && super::of(program, Rational::ONE, from)
            .is_some_and(|meaning| meaning.guesses.is_empty() && meaning.target == *target)
}

/// The program's values on a range.
pub fn staircase(program: &Program, range: &Range) -> Option<Staircase> {
    let unchanged = |sum: Sum, node: &Node, fit: &Fit| {
        (node.ty.is_integer() && *fit == Fit::Unchanged).then_some(sum)
    };
    let sum = follow(program, range, unchanged).ok()?;
    let (cut, line) = sum.into_stair(Cut::Floor)?;
    let [offset, slope] = <[Constant; 2]>::try_from(line).ok()?;
    let (slope, offset) = (slope.as_rational()?, offset.as_rational()?);
    (!cut.looks_at_sign()).then(|| Staircase::new(slope, offset, cut))
}
