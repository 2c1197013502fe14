//! Fuses a multiplication and an addition into one rounding, as gcc does by default where it can.
//!
//! gcc takes the products in order, also across statements, and fuses one if all its uses add it to
//! something. It has first merged equal products, folded constant ones, dropped factors of 1 and
//! what nothing uses, and turned a division by a power of two into a product.
//! clang fuses only what stands in one expression, the left product
//! first. Where the two may differ, the result depends on the compiler.

use super::request::Variant;
use crate::formula::{
    program::{Node, Op, Program},
    types::Repr,
};
use crate::model::{dialect::Condition, format::Format};
use std::collections::HashMap;

/// A product that is an operand of a sum, perhaps through a sign.
#[derive(Clone, Copy, PartialEq)]
struct Term {
    product: usize,
    side: usize,
    negated: bool,
}

/// Only `float` and `double` have the instruction.
fn is_sum(node: &Node) -> bool {
    matches!(node.op, Op::Add | Op::Sub)
        && matches!(node.repr, Repr::Real(Format::F32 | Format::F64))
}

/// The operand that a node only passes on, and whether with the other sign.
fn passed_on(nodes: &[Node], node: &Node) -> Option<(usize, bool)> {
    let constant = |side: usize| nodes[node.args[side]].constant.as_ref()?.exact();
    let by_unit = |side: usize| {
        let unit = constant(side).filter(|factor| factor.clone().abs() == 1)?;
        Some((node.args[1 - side], unit < 0))
    };
    match node.op {
        _ if node.ty.is_integer() => None,
        Op::Neg => Some((node.args[0], true)),
        Op::Mul => by_unit(1).or_else(|| by_unit(0)),
        Op::Div if !nodes[node.args[0]].ty.is_integer() => by_unit(1),
        Op::Sub if constant(1).is_some_and(|term| term == 0) => Some((node.args[0], false)),
        _ => None,
    }
}

/// The node that computes a value, and whether the value is its negative.
fn origin(nodes: &[Node], mut index: usize) -> (usize, bool) {
    let mut negated = false;
    while let Some((arg, flips)) = passed_on(nodes, &nodes[index]) {
        index = arg;
        negated ^= flips;
    }
    (index, negated)
}

fn terms(nodes: &[Node], sum: &Node) -> Vec<Term> {
    let term = |(side, &arg): (usize, &usize)| {
        let (product, signed) = origin(nodes, arg);
        let node = &nodes[product];
        let halves =
            || nodes[node.args[1]].is_power_of_two() && !nodes[node.args[1]].ty.is_integer();
        let is_product = node.op == Op::Mul || (node.op == Op::Div && halves());
        is_product.then_some(Term {
            product,
            side,
            negated: signed != (side == 1 && sum.op == Op::Sub),
        })
    };
    sum.args.iter().enumerate().filter_map(term).collect()
}

/// Whether it stores its argument in a `volatile` variable.
fn is_volatile(nodes: &[Node], node: &Node) -> bool {
    node.op == Op::Convert && nodes[node.args[0]].repr == node.repr
}

/// For each node, whether the result or a `volatile` variable depends on it.
fn live_nodes(program: &Program) -> Vec<bool> {
    let nodes = &program.nodes;
    let mut live: Vec<bool> = nodes.iter().map(|node| is_volatile(nodes, node)).collect();
    live[program.output] = true;
    for (index, node) in nodes.iter().enumerate().rev() {
        if live[index] {
            node.args.iter().for_each(|&arg| live[arg] = true);
        }
    }
    live
}

/// Whether fusing a product can change a result.
fn rounds(nodes: &[Node], product: usize) -> bool {
    let node = &nodes[product];
    let exact = |index: usize| nodes[index].constant.as_ref()?.exact();
    let is_exact_constant = exact(node.args[0])
        .zip(exact(node.args[1]))
        .is_some_and(|(a, b)| Some(a * b) == exact(product));
    !is_exact_constant && !node.args.iter().any(|&arg| nodes[arg].is_power_of_two())
}

/// The one item, if there is exactly one.
fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    let first = items.next()?;
    items.next().is_none().then_some(first)
}

/// For each value, by its identity, the nodes that use it, directly or as it is passed on.
fn users(program: &Program, ids: &[usize]) -> HashMap<usize, Vec<usize>> {
    let nodes = &program.nodes;
    let live = live_nodes(program);
    let mut users: HashMap<usize, Vec<usize>> = HashMap::new();
    for (index, node) in nodes.iter().enumerate() {
        if live[index] && passed_on(nodes, node).is_none() {
            for &arg in &node.args {
                users
                    .entry(ids[origin(nodes, arg).0])
                    .or_default()
                    .push(index);
            }
        }
    }
    users
}

/// For each sum that gcc fuses, its term.
fn choices_of_gcc(program: &Program) -> HashMap<usize, Term> {
    let nodes = &program.nodes;
    let ids = program.identities(&mut HashMap::new());
    let users = users(program, &ids);
    let mut chosen = HashMap::new();
    for (product, node) in nodes.iter().enumerate() {
        let Some(users) = users.get(&ids[product]).filter(|_| node.constant.is_none()) else {
            continue;
        };
        let mut uses = Vec::new();
        for &user in users {
            if is_sum(&nodes[user]) && !chosen.contains_key(&user) {
                let own = terms(nodes, &nodes[user])
                    .into_iter()
                    .filter(|term| ids[term.product] == ids[product]);
                uses.extend(only(own).map(|term| (user, term)));
            }
        }
        if uses.len() == users.len() {
            chosen.extend(uses);
        }
    }
    chosen
}

/// The term that clang fuses: the first product that stands in the sum's own expression. It looks
/// before anything is simplified.
fn choice_of_clang(nodes: &[Node], sum: &Node) -> Option<Term> {
    let written = |(side, &arg): (usize, &usize)| {
        let signed = nodes[arg].op == Op::Neg;
        let product = if signed { nodes[arg].args[0] } else { arg };
        let in_expression =
            nodes[product].op == Op::Mul && nodes[product].span.start >= sum.span.start;
        in_expression.then_some(Term {
            product,
            side,
            negated: signed != (side == 1 && sum.op == Op::Sub),
        })
    };
    sum.args
        .iter()
        .enumerate()
        .find_map(written)
        .filter(|term| rounds(nodes, term.product))
}

/// Rewrites the program as gcc would, unless the variant says otherwise, and says so if compilers
/// may differ.
pub fn fuse(program: &mut Program, variant: &Variant) -> Option<Condition> {
    let mut by_gcc = choices_of_gcc(program);
    let nodes = &program.nodes;
    by_gcc.retain(|_, term| rounds(nodes, term.product));
    let mut by_clang = HashMap::new();
    let mut is_ambiguous = false;
    for (index, sum) in nodes.iter().enumerate().filter(|(_, node)| is_sum(node)) {
        let products = terms(nodes, sum);
        let rounding = products
            .iter()
            .filter(|term| rounds(nodes, term.product))
            .count();
        // A product that is left alone, or one of two, hangs on details of gcc's simplifier.
        is_ambiguous |= rounding > 0 && (products.len() > 1 || !by_gcc.contains_key(&index));
        by_clang.extend(choice_of_clang(nodes, sum).map(|term| (index, term)));
    }
    is_ambiguous |= by_gcc != by_clang;
    match variant {
        Variant::Unfused => {}
        Variant::FusedAsClang => rewrite(program, &by_clang),
        _ => rewrite(program, &by_gcc),
    }
    is_ambiguous.then_some(Condition::FusedAsGcc)
}

/// Adds the negation of a node, which the text does not spell out, and gives its place.
fn negated(nodes: &mut Vec<Node>, arg: usize, sum: &Node) -> usize {
    let mut sign = Node {
        op: Op::Neg,
        args: vec![arg],
        implicit: true,
        constant: None,
        ..sum.clone()
    };
    sign.constant = nodes[arg]
        .constant
        .as_ref()
        .and_then(|value| sign.apply(&0.into(), &[value]));
    nodes.push(sign);
    nodes.len() - 1
}

/// The fused products stay in the list, unused. They cannot make a result undefined.
fn rewrite(program: &mut Program, chosen: &HashMap<usize, Term>) {
    let old = std::mem::take(&mut program.nodes);
    let mut places = Vec::new();
    let nodes = &mut program.nodes;
    for (index, node) in old.iter().enumerate() {
        let mut node = Node {
            args: node.args.iter().map(|&arg| places[arg]).collect(),
            ..node.clone()
        };
        if let Some(term) = chosen.get(&index) {
            let mut addend = node.args[1 - term.side];
            if term.side == 0 && node.op == Op::Sub {
                addend = negated(nodes, addend, &node);
            }
            let factors = &old[term.product].args;
            let mut factor = places[factors[0]];
            if term.negated {
                factor = negated(nodes, factor, &node);
            }
            let args = vec![factor, places[factors[1]], addend];
            node = Node {
                op: Op::Fma,
                args,
                ..node
            };
        }
        places.push(nodes.len());
        nodes.push(node);
    }
    program.output = places[program.output];
    program.value = places[program.value];
}
