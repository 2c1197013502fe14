//! Applies a language's typing rules, which turns each operation into nodes with every conversion
//! written out.

use super::request::Variant;
use crate::formula::{
    languages::rules::Rules,
    program::{LibraryConstant, Node, Op, Overflow, Value},
    types::{Int, Repr, Type},
};
use crate::model::{dialect::Condition, platform::Platform};
use rug::Rational;
use std::ops::Range;

/// No unbounded integer may be able to pass this many bits, with k of 1,000 digits.
pub const MOST_BITS: u64 = 100_000;
const K_BITS: u64 = 3400;

/// What is wrong with the operation that is being built.
pub type Built<T = Expr> = Result<T, String>;

/// A piece of a formula that has a value.
#[derive(Clone, Debug)]
pub struct Expr {
    pub node: usize,
    pub ty: Type,
    pub span: Range<usize>,
}

pub struct Builder {
    pub rules: &'static Rules,
    pub platform: Platform,
    pub nodes: Vec<Node>,
    pub conditions: Vec<Condition>,
    pub variant: Variant,
    pub library_constants: Vec<LibraryConstant>,
    pub rounded: Vec<usize>,
    pub used_assignments: Vec<usize>,
    /// The text of the operation that is being built.
    pub span: Range<usize>,
    /// For each node, a bound on the bits of its value.
    sizes: Vec<u64>,
}

impl Builder {
    pub fn new(rules: &'static Rules, platform: Platform, variant: Variant) -> Builder {
        Builder {
            rules,
            platform,
            nodes: Vec::new(),
            conditions: Vec::new(),
            variant,
            library_constants: Vec::new(),
            rounded: Vec::new(),
            used_assignments: Vec::new(),
            span: 0..0,
            sizes: Vec::new(),
        }
    }

    /// Starts the program with its variable, which is k·step, rounded once to the type.
    pub fn variable(&mut self, ty: Type, step: &Rational) -> Expr {
        let whole = if ty.is_integer() { ty } else { Type::Big };
        let mut value = self.push(Op::K, &[], whole, Overflow::Undefined);
        if *step.numer() != 1 {
            let factor = self.number(step.numer(), whole);
            value = self.push(Op::Mul, &[value, factor], whole, Overflow::Undefined);
        }
        if step.is_integer() {
            return self.implicitly(value, ty, ty.stored(self.platform));
        }
        let divisor = self.number(step.denom(), whole);
        let overflow = self.rules.semantics.real_overflow;
        self.push(Op::Div, &[value, divisor], ty, overflow)
    }

    pub fn name(&self, ty: Type) -> String {
        (self.rules.types.name)(ty)
    }

    pub fn constant(&self, expr: &Expr) -> Option<Rational> {
        self.nodes[expr.node].number()
    }

    pub fn varies(&self, expr: &Expr) -> bool {
        self.nodes[expr.node].constant.is_none()
    }

    /// Adds a node whose value is held as a variable of its type is.
    pub fn push(&mut self, op: Op, args: &[Expr], ty: Type, overflow: Overflow) -> Expr {
        self.push_as(op, args, ty, ty.stored(self.platform), overflow)
    }

    fn push_as(&mut self, op: Op, args: &[Expr], ty: Type, repr: Repr, overflow: Overflow) -> Expr {
        let mut node = Node {
            op,
            args: args.iter().map(|arg| arg.node).collect(),
            ty,
            repr,
            overflow,
            span: self.span.clone(),
            implicit: false,
            constant: None,
        };
        node.constant = node.folded(&self.nodes);
        self.sizes.push(self.size_of(&node));
        self.nodes.push(node);
        self.expr(self.nodes.len() - 1, ty)
    }

    /// A node as the value of the text that is being built.
    fn expr(&self, node: usize, ty: Type) -> Expr {
        let span = self.span.clone();
        Expr { node, ty, span }
    }

    fn size_of(&self, node: &Node) -> u64 {
        let sizes = node.args.iter().map(|&arg| self.sizes[arg]);
        match (&node.constant, node.repr, &node.op) {
            (Some(Value::Int(n)), ..) => n.significant_bits().into(),
            (_, Repr::Int(int), _) => int.bits.into(),
            (_, Repr::Real(format), _) => format.max_exponent.unwrap_or(0) as u64,
            (_, Repr::Big, Op::Mul) => sizes.sum(),
            (_, Repr::Big, _) => sizes.max().map_or(K_BITS, |size| size + 1),
        }
    }

    /// An operation in a type, with that type's rule for overflow.
    pub fn operation(&mut self, op: Op, args: &[Expr], ty: Type, repr: Repr) -> Built {
        let overflow = match ty {
            Type::Int(Int { unsigned: true, .. }) => self.rules.semantics.unsigned_overflow,
            Type::Int(_) | Type::Big => self.rules.semantics.signed_overflow,
            Type::Real(_) if op == Op::Mul => Overflow::Saturates,
            Type::Real(_) => self.rules.semantics.real_overflow,
        };
        let result = self.push_as(op, args, ty, repr, overflow);
        if self.sizes[result.node] > MOST_BITS {
            Err(too_large())
        } else {
            Ok(result)
        }
    }

    /// Converts to `ty`, held as `repr`, as the text says.
    fn convert(&mut self, expr: Expr, ty: Type, repr: Repr) -> Expr {
        if self.nodes[expr.node].repr == repr {
            return self.expr(expr.node, ty);
        }
        let int = Int::signed(32);
        if self.rules.semantics.casts_through_int && !expr.ty.is_integer() && ty < Type::Int(int) {
            let whole = self.convert(expr, Type::Int(int), Repr::Int(int));
            return self.convert(whole, ty, repr);
        }
        let overflow = match (expr.ty.is_integer(), ty.is_integer()) {
            (_, false) => self.rules.semantics.real_overflow,
            (true, true) => Overflow::Wraps,
            (false, true) => self.rules.semantics.cast_overflow,
        };
        self.push_as(Op::Convert, &[expr], ty, repr, overflow)
    }

    /// Converts to `ty`, held as `repr`, where the text does not spell the conversion out.
    fn implicitly(&mut self, expr: Expr, ty: Type, repr: Repr) -> Expr {
        let span = expr.span.clone();
        let before = self.nodes.len();
        let converted = self.convert(expr, ty, repr);
        if let Some(node) = self.nodes.get_mut(before) {
            node.implicit = true;
            node.span = span.clone();
        }
        Expr { span, ..converted }
    }

    /// How a value is held once it is cast, assigned or passed, which drops any excess precision.
    pub fn held(&self, expr: &Expr, ty: Type) -> Repr {
        if self.variant == Variant::WideStores && self.varies(expr) {
            ty.evaluated(self.platform)
        } else {
            ty.stored(self.platform)
        }
    }

    /// A cast or an assignment.
    pub fn cast(&mut self, expr: Expr, ty: Type) -> Expr {
        let repr = self.held(&expr, ty);
        self.convert(expr, ty, repr)
    }

    pub fn stored_as(&mut self, expr: Expr, ty: Type) -> Expr {
        let repr = self.held(&expr, ty);
        self.implicitly(expr, ty, repr)
    }

    pub fn all_stored_as(&mut self, args: &[Expr], ty: Type) -> Vec<Expr> {
        let stored = |arg: &Expr| self.stored_as(arg.clone(), ty);
        args.iter().map(stored).collect()
    }

    /// A `volatile` variable is always written to memory, so nothing is fused across it.
    pub fn through_memory(&mut self, expr: Expr) -> Expr {
        let ty = expr.ty;
        if ![Type::FLOAT, Type::DOUBLE].contains(&ty) || !self.rules.semantics.depends_on_platform {
            return expr;
        }
        let stored = self.push(Op::Convert, &[expr], ty, Overflow::Saturates);
        self.nodes[stored.node].implicit = true;
        stored
    }

    /// Adds a literal or a named constant.
    pub fn literal(&mut self, op: Op, ty: Type) -> Expr {
        let repr = match self.variant {
            Variant::NarrowLiterals | Variant::WideStores => ty.stored(self.platform),
            _ => ty.evaluated(self.platform),
        };
        self.push_as(op, &[], ty, repr, Overflow::Saturates)
    }

    /// A value that the program has only at run time, so that no compiler folds it.
    pub fn input(&mut self, value: Rational, ty: Type) -> Expr {
        let input = self.push(Op::Literal(value), &[], ty, Overflow::Saturates);
        self.nodes[input.node].constant = None;
        input
    }

    pub fn number(&mut self, n: impl Into<Rational>, ty: Type) -> Expr {
        self.literal(Op::Literal(n.into()), ty)
    }

    /// The one type that the operands get.
    pub fn common_type(&self, args: &[Expr]) -> Built<Type> {
        let first = args[0].ty;
        let widest = args.iter().map(|arg| arg.ty).max().unwrap_or(Type::I32);
        match args.iter().find(|arg| arg.ty != first) {
            Some(other) if !self.rules.semantics.converts_operands => Err(format!(
                "{} does not mix {} and {}: convert one of them",
                self.rules.language.title(),
                self.name(first),
                self.name(other.ty)
            )),
            // Python's integers take the size of NumPy's.
            _ if widest == Type::Big => Ok(args.iter().map(|arg| arg.ty).fold(widest, Type::min)),
            _ => Ok(self.rules.semantics.promoted(widest)),
        }
    }

    /// An operation after the usual arithmetic conversions.
    pub fn arithmetic(&mut self, op: Op, args: &[Expr]) -> Built {
        let ty = self.common_type(args)?;
        let repr = ty.evaluated(self.platform);
        let converted = |arg: &Expr| self.implicitly(arg.clone(), ty, repr);
        let args: Vec<Expr> = args.iter().map(converted).collect();
        self.operation(op, &args, ty, repr)
    }

    pub fn unary(&mut self, symbol: &str, operand: Expr) -> Built {
        let semantics = &self.rules.semantics;
        let ty = semantics.promoted(operand.ty);
        let repr = self.nodes[operand.node].repr;
        match (symbol, operand.ty) {
            ("+", _) => Ok(self.implicitly(operand, ty, ty.evaluated(self.platform))),
            ("-", Type::Int(int))
                if int.unsigned && semantics.unsigned_overflow == Overflow::Undefined =>
            {
                Err(format!("{} cannot be negated", self.name(operand.ty)))
            }
            ("-", Type::Real(_)) => self.operation(Op::Neg, &[operand], ty, repr),
            ("-", _) => self.arithmetic(Op::Neg, &[operand]),
            _ => self.on_bits(symbol, &[operand]),
        }
    }

    pub fn binary(&mut self, symbol: &str, args: &[Expr]) -> Built {
        let semantics = &self.rules.semantics;
        let integers = args.iter().all(|arg| arg.ty.is_integer());
        match symbol {
            "+" => self.arithmetic(Op::Add, args),
            "-" => self.arithmetic(Op::Sub, args),
            "*" => self.arithmetic(Op::Mul, args),
            "/" if integers && semantics.true_division => {
                Ok(self.push(Op::Div, args, Type::DOUBLE, semantics.real_overflow))
            }
            "/" => self.arithmetic(Op::Div, args),
            "//" => self.arithmetic(Op::FloorDiv, args),
            "%" if !integers && !semantics.real_remainder => {
                Err("`%` needs integers on both sides: write fmod(x, y)".into())
            }
            "%" if semantics.true_division => self.arithmetic(Op::Mod, args),
            "%" => self.arithmetic(Op::Rem, args),
            "**" => self.power(args, self.common_type(args)?),
            _ => self.on_bits(symbol, args),
        }
    }
}

pub fn too_large() -> String {
    "this integer is too large: it could pass 30,000 digits".into()
}
