//! Fusing a multiplication and an addition into one rounding, as gcc does by default where it can.
//!
//! gcc takes the products in order, also across statements, and fuses one if all its uses add it to
//! something. It has first merged equal products, folded constant ones, and turned a division by a
//! power of two into a product. clang fuses only what stands in one expression, the left product
//! first. Where the two may differ, the result depends on the compiler.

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

fn terms(nodes: &[Node], sum: &Node) -> Vec<Term> {
    let term = |(side, &arg): (usize, &usize)| {
        let signed = nodes[arg].op == Op::Neg;
        let product = if signed { nodes[arg].args[0] } else { arg };
        let node = &nodes[product];
        let is_product =
            node.op == Op::Mul || (node.op == Op::Div && nodes[node.args[1]].is_power_of_two());
        is_product.then_some(Term {
            product,
            side,
            negated: signed != (side == 1 && sum.op == Op::Sub),
        })
    };
    sum.args.iter().enumerate().filter_map(term).collect()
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

/// For each value, by its identity, the nodes that use it, directly or through a sign.
fn users(nodes: &[Node], ids: &[usize]) -> HashMap<usize, Vec<usize>> {
    let mut users: HashMap<usize, Vec<usize>> = HashMap::new();
    for (index, node) in nodes
        .iter()
        .enumerate()
        .filter(|(_, node)| node.op != Op::Neg)
    {
        for &arg in &node.args {
            let used = if nodes[arg].op == Op::Neg {
                nodes[arg].args[0]
            } else {
                arg
            };
            users.entry(ids[used]).or_default().push(index);
        }
    }
    users
}

/// For each sum that gcc fuses, its term.
fn choices_of_gcc(program: &Program) -> HashMap<usize, Term> {
    let nodes = &program.nodes;
    let ids = program.identities(&mut HashMap::new());
    let users = users(nodes, &ids);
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

/// The term that clang fuses: the first product that stands in the sum's own expression.
fn choice_of_clang(nodes: &[Node], sum: &Node) -> Option<Term> {
    let in_expression = |term: &Term| {
        nodes[term.product].op == Op::Mul && nodes[term.product].span.start >= sum.span.start
    };
    terms(nodes, sum)
        .into_iter()
        .find(in_expression)
        .filter(|term| rounds(nodes, term.product))
}

/// Rewrites the program as gcc would, and says so if another compiler may not.
pub fn fuse(program: &mut Program) -> Option<Condition> {
    let mut chosen = choices_of_gcc(program);
    let nodes = &program.nodes;
    chosen.retain(|_, term| rounds(nodes, term.product));
    let mut is_ambiguous = false;
    for (index, sum) in nodes.iter().enumerate().filter(|(_, node)| is_sum(node)) {
        let products = terms(nodes, sum)
            .into_iter()
            .filter(|term| rounds(nodes, term.product));
        is_ambiguous |=
            products.count() > 1 || choice_of_clang(nodes, sum) != chosen.get(&index).copied();
    }
    rewrite(program, &chosen);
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
}
