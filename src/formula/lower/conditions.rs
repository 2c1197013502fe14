//! Finds the operations of a program on which a platform's compilers and libraries disagree.

use crate::formula::{
    program::{Node, Op, Program},
    types::{Int, Real, Repr, Type},
};
use crate::model::{
    dialect::Condition,
    format::Format,
    platform::{Platform, Support},
};

pub fn of_platform(program: &Program, platform: Platform) -> Vec<Condition> {
    let has_excess = platform.abi().evaluates_in > Format::F64;
    // Whether rounding a value to a format may change it.
    let may_round =
        |node: &Node, format: Format| node.number().is_none_or(|x| format.round(&x) != x);
    let condition = |node: &Node| {
        let first = node.args.first().map(|&arg| &program.nodes[arg]);
        let is_exact_root = || {
            node.number()
                .is_some_and(|root| Some(root.square()) == first.and_then(Node::number))
        };
        match (&node.op, node.repr, node.ty.stored(platform)) {
            (_, Repr::Int(Int { bits: 128, .. }), _) if platform.abi().int128 == Support::Some => {
                Some(Condition::HasInt128)
            }
            (Op::Sqrt, ..) if node.ty == Type::Real(Real::Quad) && !is_exact_root() => {
                Some(Condition::RoundedQuadRoot)
            }
            _ if !has_excess => None,
            (Op::Sqrt, Repr::Real(Format::F32), _) if !is_exact_root() => {
                Some(Condition::RoundedFloatRoot)
            }
            (Op::Literal(_) | Op::Named(..), _, Repr::Real(stored)) if may_round(node, stored) => {
                Some(Condition::WideLiterals)
            }
            // A constant is folded, and so rounded, by every compiler.
            (Op::Convert, Repr::Real(format), _)
                if format < Format::F80 && node.constant.is_none() =>
            {
                let widens = first
                    .is_some_and(|from| matches!(from.repr, Repr::Real(held) if held <= format));
                (!widens).then_some(Condition::RoundedStores)
            }
            _ => None,
        }
    };
    program.nodes.iter().filter_map(condition).collect()
}
