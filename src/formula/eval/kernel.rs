//! Recognises a line that computes just what a named model such as `f64` does, so that the model's
//! fast loop can evaluate it.

use crate::exact::{range::Range, rounding::Cut, target::Target};
use crate::formula::{
    program::{Node, Op, Program},
    types::Repr,
};
use crate::model::{Kernel, Model, linear::Behaviour};
use rug::Integer;

/// Whether it leaves the whole part of a positive product below 2^61 as it is.
fn keeps_whole_part(node: &Node, product: &Node) -> bool {
    let is_wide_enough = match node.repr {
        Repr::Int(int) => int.bits >= 64,
        repr => repr == Repr::Big || repr == product.repr,
    };
    is_wide_enough && matches!(node.op, Op::Cut(Cut::Floor | Cut::Trunc) | Op::Convert)
}

/// The fast loop for a line that converts k, multiplies it by the slope as that type holds it, rounds
/// the product to an integer, and does nothing else.
pub fn of(program: &Program, target: &Target) -> Option<Kernel> {
    let mut chain = Vec::new();
    let mut last = 0;
    for (index, node) in program.varying() {
        chain.push(node.args.contains(&last).then_some(node)?);
        last = index;
    }
    let [conversion, product, cuts @ ..] = &chain[..] else {
        return None;
    };
    let is_plain = last == program.output
        && (conversion.op == Op::Convert && conversion.repr == product.repr)
        && product.op == Op::Mul
        && cuts.iter().all(|cut| keeps_whole_part(cut, product));
    if !is_plain || target.has_offset() {
        return None;
    }
    let factors = product.args_in(&program.nodes);
    let constant = factors.into_iter().find_map(Node::number)?;
    let named = Model::binary(product.repr.format()?, target).arithmetic;
    match named.behaviour(&Range::single(Integer::ONE)) {
        Behaviour::Linear(form) if form.x.line.slope == constant => named.kernel(),
        _ => None,
    }
}
