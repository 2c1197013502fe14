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
    match (&node.op, node.repr) {
        (Op::Cut(Cut::Floor | Cut::Trunc) | Op::Convert, Repr::Int(int)) => int.bits >= 64,
        (Op::Cut(Cut::Floor | Cut::Trunc) | Op::Convert, repr) => {
            repr == Repr::Big || repr == product.repr
        }
        _ => false,
    }
}

/// The fast loop for a line that converts k, multiplies it by the slope as that type holds it, rounds
/// the product to an integer, and does nothing else.
pub fn of(program: &Program, target: &Target) -> Option<Kernel> {
    let varying: Vec<usize> = (0..program.nodes.len())
        .filter(|place| program.nodes[*place].constant.is_none())
        .collect();
    let is_chain = varying
        .windows(2)
        .all(|pair| program.nodes[pair[1]].args.contains(&pair[0]));
    let nodes: Vec<&Node> = varying.iter().map(|place| &program.nodes[*place]).collect();
    let [_, conversion, product, cuts @ ..] = &nodes[..] else {
        return None;
    };
    let Repr::Real(format) = product.repr else {
        return None;
    };
    let is_plain = is_chain
        && varying.last() == Some(&program.output)
        && (conversion.op == Op::Convert && conversion.repr == product.repr)
        && product.op == Op::Mul
        && cuts.iter().all(|cut| keeps_whole_part(cut, product));
    if !is_plain || target.has_offset() {
        return None;
    }
    let constant = product
        .args
        .iter()
        .find_map(|arg| program.nodes[*arg].constant.as_ref()?.exact())?;
    let named = Model::binary(format, target).arithmetic;
    match named.behaviour(&Range::single(Integer::ONE)) {
        Behaviour::Linear(form) if form.x.line.slope == constant => named.kernel(),
        _ => None,
    }
}
