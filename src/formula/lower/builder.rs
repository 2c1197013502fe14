//! A language's typing rules: turns operations on expressions into nodes, with every conversion
//! written out.

use super::request::{Request, Variant};
use crate::formula::{
    languages::rules::{Division, Rules},
    program::{LibraryConstant, Node, Op, Overflow, Value},
    types::{Int, Repr, Type},
};
use crate::model::{dialect::Condition, platform::Platform};
use rug::{Integer, Rational};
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
    /// The text of the operation that is being built.
    pub span: Range<usize>,
    /// For each node, a bound on the bits of its value.
    sizes: Vec<u64>,
}

impl Builder {
    /// Starts a program whose variable has this type, and gives that variable too.
    pub fn new(
        rules: &'static Rules,
        platform: Platform,
        ty: Type,
        request: &Request,
    ) -> (Builder, Expr) {
        let mut builder = Builder {
            rules,
            platform,
            nodes: Vec::new(),
            conditions: Vec::new(),
            variant: request.variant.clone(),
            library_constants: Vec::new(),
            rounded: Vec::new(),
            span: 0..0,
            sizes: Vec::new(),
        };
        let whole = if ty.is_integer() { ty } else { Type::Big };
        let k = builder.push(
            Op::K,
            &[],
            whole,
            whole.stored(platform),
            Overflow::Undefined,
        );
        let variable = builder.stepped(k, ty, request.step.as_ref().unwrap_or(Rational::ONE));
        (builder, variable)
    }

    /// k·step, rounded once to the type.
    fn stepped(&mut self, k: Expr, ty: Type, step: &Rational) -> Expr {
        let mut value = k;
        let whole = value.ty;
        if *step.numer() != 1 {
            let factor = self.helper(step.numer(), whole);
            value = self.push(
                Op::Mul,
                &[value, factor],
                whole,
                whole.stored(self.platform),
                Overflow::Undefined,
            );
        }
        if step.is_integer() {
            return self.implicitly(value, ty, ty.stored(self.platform));
        }
        let divisor = self.helper(step.denom(), whole);
        self.push(
            Op::Div,
            &[value, divisor],
            ty,
            ty.stored(self.platform),
            self.rules.semantics.real_overflow,
        )
    }

    pub fn name(&self, ty: Type) -> String {
        (self.rules.types.name)(ty)
    }

    pub fn constant(&self, expr: &Expr) -> Option<Rational> {
        self.nodes[expr.node].constant.as_ref()?.exact()
    }

    pub fn varies(&self, expr: &Expr) -> bool {
        self.nodes[expr.node].constant.is_none()
    }

    pub fn push(
        &mut self,
        op: Op,
        args: &[Expr],
        ty: Type,
        repr: Repr,
        overflow: Overflow,
    ) -> Expr {
        let args: Vec<usize> = args.iter().map(|arg| arg.node).collect();
        let constants: Option<Vec<&Value>> = args
            .iter()
            .map(|&arg| self.nodes[arg].constant.as_ref())
            .collect();
        let mut node = Node {
            op,
            args,
            ty,
            repr,
            overflow,
            span: self.span.clone(),
            implicit: false,
            constant: None,
        };
        node.constant = constants
            .filter(|_| node.op != Op::K)
            .and_then(|values| node.apply(&Integer::ZERO, &values));
        self.sizes.push(self.size_of(&node));
        self.nodes.push(node);
        Expr {
            node: self.nodes.len() - 1,
            ty,
            span: self.span.clone(),
        }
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
            Type::Int(_) if self.variant == Variant::Wrapping => Overflow::Wraps,
            Type::Int(_) | Type::Big => self.rules.semantics.signed_overflow,
            Type::Real(_) if op == Op::Mul => Overflow::Saturates,
            Type::Real(_) => self.rules.semantics.real_overflow,
        };
        let result = self.push(op, args, ty, repr, overflow);
        if self.sizes[result.node] > MOST_BITS {
            Err(too_large())
        } else {
            Ok(result)
        }
    }

    /// Converts to `ty`, held as `repr`, as the text says.
    fn convert(&mut self, expr: Expr, ty: Type, repr: Repr) -> Expr {
        if self.nodes[expr.node].repr == repr {
            return Expr {
                ty,
                span: self.span.clone(),
                ..expr
            };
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
        self.push(Op::Convert, &[expr], ty, repr, overflow)
    }

    /// Converts to `ty`, held as `repr`, where the text does not spell the conversion out.
    pub fn implicitly(&mut self, expr: Expr, ty: Type, repr: Repr) -> Expr {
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

    /// A `volatile` variable is always written to memory, so nothing is fused across it.
    pub fn through_memory(&mut self, expr: Expr) -> Expr {
        let ty = expr.ty;
        if ![Type::FLOAT, Type::DOUBLE].contains(&ty) || !self.rules.semantics.depends_on_platform {
            return expr;
        }
        let stored = self.push(
            Op::Convert,
            &[expr],
            ty,
            ty.stored(self.platform),
            Overflow::Saturates,
        );
        self.nodes[stored.node].implicit = true;
        stored
    }

    /// Adds a literal or a named constant.
    pub fn literal(&mut self, op: Op, ty: Type) -> Expr {
        let repr = match self.variant {
            Variant::NarrowLiterals | Variant::WideStores => ty.stored(self.platform),
            _ => ty.evaluated(self.platform),
        };
        self.push(op, &[], ty, repr, Overflow::Saturates)
    }

    /// A value that the program has only at run time, so that no compiler folds it.
    pub fn input(&mut self, value: Rational, ty: Type) -> Expr {
        let repr = ty.stored(self.platform);
        let input = self.push(Op::Literal(value), &[], ty, repr, Overflow::Saturates);
        self.nodes[input.node].constant = None;
        input
    }

    /// A number that the text does not hold.
    pub fn helper(&mut self, n: impl Into<Rational>, ty: Type) -> Expr {
        self.literal(Op::Literal(n.into()), ty)
    }

    pub fn promoted(&self, ty: Type) -> Type {
        self.rules.semantics.promoted(ty)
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
            _ => Ok(self.promoted(widest)),
        }
    }

    /// An operation after the usual arithmetic conversions.
    pub fn arithmetic(&mut self, op: Op, args: &[Expr]) -> Built {
        let ty = self.common_type(args)?;
        let repr = ty.evaluated(self.platform);
        let args: Vec<Expr> = args
            .iter()
            .map(|arg| self.implicitly(arg.clone(), ty, repr))
            .collect();
        self.operation(op, &args, ty, repr)
    }

    pub fn unary(&mut self, symbol: &str, operand: Expr) -> Built {
        match (symbol, operand.ty) {
            ("+", ty) => Ok(self.implicitly(
                operand,
                self.promoted(ty),
                self.promoted(ty).evaluated(self.platform),
            )),
            ("-", Type::Int(Int { unsigned: true, .. }))
                if self.rules.semantics.unsigned_overflow == Overflow::Undefined =>
            {
                Err(format!("{} cannot be negated", self.name(operand.ty)))
            }
            ("-", Type::Real(_)) => self.operation(
                Op::Neg,
                std::slice::from_ref(&operand),
                operand.ty,
                self.nodes[operand.node].repr,
            ),
            ("-", _) => self.arithmetic(Op::Neg, &[operand]),
            _ => self.on_bits("~", &[operand], |builder, args| {
                // ~x = −1 − x, which never overflows.
                let ty = builder.promoted(args[0].ty);
                let all_ones = if let Type::Int(int) = ty {
                    int.wrap((-1).into())
                } else {
                    (-1).into()
                };
                let all_ones = builder.helper(all_ones, ty);
                builder.arithmetic(Op::Sub, &[all_ones, args[0].clone()])
            }),
        }
    }

    pub fn binary(&mut self, symbol: &str, left: Expr, right: Expr) -> Built {
        let integers = left.ty.max(right.ty).is_integer();
        let true_division = self.rules.semantics.division == Division::True;
        let args = [left, right];
        match symbol {
            "+" => self.arithmetic(Op::Add, &args),
            "-" => self.arithmetic(Op::Sub, &args),
            "*" => self.arithmetic(Op::Mul, &args),
            "/" if integers && true_division => self.operation(
                Op::Div,
                &args,
                Type::DOUBLE,
                Type::DOUBLE.stored(self.platform),
            ),
            "/" => self.arithmetic(Op::Div, &args),
            "//" => self.arithmetic(Op::FloorDiv, &args),
            "%" if !integers && !self.rules.semantics.real_remainder => {
                Err("`%` needs integers on both sides: write fmod(x, y)".into())
            }
            "%" => self.arithmetic(if true_division { Op::Mod } else { Op::Rem }, &args),
            "**" => self.common_type(&args).and_then(|ty| self.power(&args, ty)),
            "&" | "|" => self.on_bits(symbol, &args, |builder, args| builder.masked(symbol, args)),
            "<<" | ">>" | ">>>" => {
                self.on_bits(symbol, &args, |builder, args| builder.shifted(symbol, args))
            }
            _ => unreachable!("the parser gives no operator {symbol}"),
        }
    }
}

pub fn too_large() -> String {
    "this integer is too large: it could pass 30,000 digits".into()
}
