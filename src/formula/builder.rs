//! C's typing rules: turns operations on expressions into nodes, with every conversion written out.

use super::{
    program::{Node, Op, Program, Value},
    types::{Int, Real, Repr, Type},
};
use crate::model::platform::Platform;
use rug::{Integer, Rational};
use std::ops::Range;

/// A piece of a formula that has a value.
#[derive(Clone, Debug)]
pub struct Expr {
    node: usize,
    pub ty: Type,
    pub span: Range<usize>,
}

impl Expr {
    pub fn is_integer(&self) -> bool {
        matches!(self.ty, Type::Int(_))
    }
}

/// A maths function. Without a type of its own it follows its arguments, as C++'s overloads do.
pub struct Function {
    pub op: Op,
    pub real: Option<Real>,
}

impl Function {
    pub fn named(name: &str) -> Option<Function> {
        let ops = [
            ("sqrt", Op::Sqrt),
            ("floor", Op::Floor),
            ("ceil", Op::Ceil),
            ("trunc", Op::Trunc),
            ("round", Op::Round),
            ("fma", Op::Fma),
        ];
        let foreign = name.strip_prefix("Math.").or(name.strip_prefix("math."));
        let plain = foreign.or(name.strip_prefix("std::")).or(name.strip_prefix("::")).unwrap_or(name);
        let (suffix, op) = ops.into_iter().find_map(|(stem, op)| Some((plain.strip_prefix(stem)?, op)))?;
        let real = match (suffix, foreign) {
            // Other languages have only the double versions, and round ties in their own ways.
            ("", Some(_)) if op != Op::Round => Some(Real::Double),
            ("", None) => None,
            ("f", None) => Some(Real::Float),
            ("l", None) => Some(Real::LongDouble),
            ("q", None) => Some(Real::Quad),
            _ => return None,
        };
        Some(Function { op, real })
    }

    pub fn arity(&self) -> usize {
        if self.op == Op::Fma { 3 } else { 1 }
    }
}

pub struct Builder {
    pub platform: Platform,
    nodes: Vec<Node>,
}

impl Builder {
    pub fn new(platform: Platform) -> Builder {
        let mut builder = Builder { platform, nodes: Vec::new() };
        builder.push(Op::K, &[], Type::Int(Int::LONG_LONG), Repr::Int(Int::LONG_LONG), 0..0);
        builder
    }

    pub fn k(&self, span: Range<usize>) -> Expr {
        Expr { node: 0, ty: Type::Int(Int::LONG_LONG), span }
    }

    pub fn varies(&self, expr: &Expr) -> bool {
        self.nodes[expr.node].constant.is_none()
    }

    fn push(&mut self, op: Op, args: &[Expr], ty: Type, repr: Repr, span: Range<usize>) -> Expr {
        let args: Vec<usize> = args.iter().map(|arg| arg.node).collect();
        let constants: Option<Vec<&Value>> = args.iter().map(|&arg| self.nodes[arg].constant.as_ref()).collect();
        let mut node = Node { op, args, ty, repr, span: span.clone(), implicit: false, constant: None };
        node.constant = constants.filter(|_| node.op != Op::K).and_then(|values| node.apply(&Integer::ZERO, &values));
        self.nodes.push(node);
        Expr { node: self.nodes.len() - 1, ty, span }
    }

    /// Converts to `ty`, held as `repr`. It is implicit unless the text has a `span` for it.
    fn convert(&mut self, expr: Expr, ty: Type, repr: Repr, span: Option<Range<usize>>) -> Expr {
        let (implicit, span) = (span.is_none(), span.unwrap_or(expr.span.clone()));
        if self.nodes[expr.node].repr == repr {
            return Expr { ty, span, ..expr };
        }
        let converted = self.push(Op::Convert, &[expr], ty, repr, span);
        self.nodes[converted.node].implicit = implicit;
        converted
    }

    pub fn literal(&mut self, number: Rational, ty: Type, span: Range<usize>) -> Expr {
        self.push(Op::Literal(number), &[], ty, ty.evaluated(self.platform), span)
    }

    /// A cast or an assignment, which drops any excess precision.
    pub fn cast(&mut self, expr: Expr, ty: Type, span: Range<usize>) -> Expr {
        self.convert(expr, ty, ty.stored(self.platform), Some(span))
    }

    pub fn negate(&mut self, expr: Expr, span: Range<usize>) -> Expr {
        let (ty, repr) = (expr.ty, self.nodes[expr.node].repr);
        self.push(Op::Neg, &[expr], ty, repr, span)
    }

    /// `+ - * /` after the usual arithmetic conversions, or `>>` on two integers.
    pub fn binary(&mut self, op: Op, left: Expr, right: Expr) -> Expr {
        let span = left.span.start..right.span.end;
        let ty = if op == Op::Shr { left.ty } else { left.ty.max(right.ty) };
        let repr = ty.evaluated(self.platform);
        let args =
            if op == Op::Shr { [left, right] } else { [left, right].map(|arg| self.convert(arg, ty, repr, None)) };
        self.push(op, &args, ty, repr, span)
    }

    pub fn call(&mut self, function: Function, args: Vec<Expr>, span: Range<usize>) -> Expr {
        let promoted = args.iter().map(|arg| if arg.is_integer() { Type::Real(Real::Double) } else { arg.ty });
        let ty = function.real.map(Type::Real).or(promoted.max()).unwrap_or(Type::Real(Real::Double));
        let repr = ty.stored(self.platform);
        let args: Vec<Expr> = args.into_iter().map(|arg| self.convert(arg, ty, repr, None)).collect();
        self.push(function.op, &args, ty, repr, span)
    }

    /// A floating value as a `long long`; an integer as it is.
    pub fn whole(&mut self, expr: Expr) -> Expr {
        if expr.is_integer() {
            expr
        } else {
            self.convert(expr, Type::Int(Int::LONG_LONG), Repr::Int(Int::LONG_LONG), None)
        }
    }

    pub fn finish(mut self, result: Expr, text: &str, warnings: Vec<String>) -> Program {
        let output = self.whole(result).node;
        Program { text: text.into(), nodes: self.nodes, output, warnings }
    }
}
