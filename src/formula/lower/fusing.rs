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
    let constant = |side: usize| nodes[node.args[side]].number();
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

/// The products in a sum. `product_at` finds the one that an operand holds, and whether with a sign.
fn terms(sum: &Node, product_at: impl Fn(usize) -> Option<(usize, bool)>) -> Vec<Term> {
    let term = |side: usize| {
        let (product, signed) = product_at(sum.args[side])?;
        Some(Term {
            product,
            side,
            negated: signed != (side == 1 && sum.op == Op::Sub),
        })
    };
    (0..2).filter_map(term).collect()
}

/// The products that gcc sees in a sum, once it has simplified the operands.
fn terms_for_gcc(nodes: &[Node], sum: &Node) -> Vec<Term> {
    terms(sum, |arg| {
        let (product, signed) = origin(nodes, arg);
        let Node { op, args, .. } = &nodes[product];
        let halves = || nodes[args[1]].is_power_of_two() && !nodes[args[1]].ty.is_integer();
        (*op == Op::Mul || (*op == Op::Div && halves())).then_some((product, signed))
    })
}

/// The term that clang fuses: the first product that stands in the sum's own expression. It looks
/// before anything is simplified.
fn choice_of_clang(nodes: &[Node], sum: &Node) -> Option<Term> {
    let written = terms(sum, |arg| {
        let signed = nodes[arg].op == Op::Neg;
        let product = if signed { nodes[arg].args[0] } else { arg };
        let in_expression = nodes[product].span.start >= sum.span.start;
        (nodes[product].op == Op::Mul && in_expression).then_some((product, signed))
    });
    Some(*written.first()?).filter(|term| rounds(nodes, term.product))
}

/// Whether fusing a product can change a result.
fn rounds(nodes: &[Node], product: usize) -> bool {
    let [a, b] = [0, 1].map(|side| &nodes[nodes[product].args[side]]);
    let exact = a.number().zip(b.number()).map(|(a, b)| a * b);
    let is_exact_constant = exact.is_some() && exact == nodes[product].number();
    !(is_exact_constant || a.is_power_of_two() || b.is_power_of_two())
}

/// For each value, by its identity, the nodes that use it, directly or as it is passed on. Only
/// those count on which the result or a `volatile` variable depends.
fn users(program: &Program, ids: &[usize]) -> HashMap<usize, Vec<usize>> {
    let nodes = &program.nodes;
    let is_volatile = |node: &Node| node.op == Op::Convert && nodes[node.args[0]].repr == node.repr;
    let mut live: Vec<bool> = nodes.iter().map(is_volatile).collect();
    live[program.output] = true;
    let mut users: HashMap<usize, Vec<usize>> = HashMap::new();
    for (index, node) in nodes.iter().enumerate().rev() {
        for &arg in &node.args {
            live[arg] |= live[index];
            if live[index] && passed_on(nodes, node).is_none() {
                let value = ids[origin(nodes, arg).0];
                users.entry(value).or_default().push(index);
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
                let mut own = terms_for_gcc(nodes, &nodes[user]);
                own.retain(|term| ids[term.product] == ids[product]);
                if let [term] = own[..] {
                    uses.push((user, term));
                }
            }
        }
        if uses.len() == users.len() {
            chosen.extend(uses);
        }
    }
    chosen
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
        let products = terms_for_gcc(nodes, sum);
        let any_rounds = products.iter().any(|term| rounds(nodes, term.product));
        // A product that is left alone, or one of two, hangs on details of gcc's simplifier.
        is_ambiguous |= any_rounds && (products.len() > 1 || !by_gcc.contains_key(&index));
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
        ..sum.clone()
    };
    sign.constant = sign.folded(nodes);
    nodes.push(sign);
    nodes.len() - 1
}

/// The fused products stay in the list, unused. They cannot make a result undefined.
fn rewrite(program: &mut Program, chosen: &HashMap<usize, Term>) {
    let old = std::mem::take(&mut program.nodes);
    let mut places = Vec::new();
    let nodes = &mut program.nodes;
    for (index, node) in old.iter().enumerate() {
        let mut node = node.clone();
        node.args.iter_mut().for_each(|arg| *arg = places[*arg]);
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
            node.op = Op::Fma;
            node.args = vec![factor, places[factors[1]], addend];
        }
        places.push(nodes.len());
        nodes.push(node);
    }
    let ends = [&mut program.output, &mut program.value];
    for node in program.rounded.iter_mut().chain(ends) {
        *node = places[*node];
    }
}
