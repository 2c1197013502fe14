//! Represents a formula as a flat list of typed operations.

pub mod algebra;
pub mod definition;

use super::{
    syntax::words::{Word, words},
    types::{Repr, Type},
};
use crate::exact::{range::Range as Ks, rounding::Cut};
use crate::language::Language;
use crate::model::format::Format;
use rug::{Float, Integer, Rational};
use std::{collections::HashMap, ops::Range};

/// A function that libraries do not round alike. It is taken of constants only.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Function {
    Log,
    Log2,
    Log10,
    Exp,
    Cbrt,
    Acos,
    Atan,
}

impl Function {
    pub fn named(name: &str) -> Option<Function> {
        Some(match name {
            "log" => Function::Log,
            "log2" => Function::Log2,
            "log10" => Function::Log10,
            "exp" => Function::Exp,
            "cbrt" => Function::Cbrt,
            "acos" => Function::Acos,
            "atan" => Function::Atan,
            _ => return None,
        })
    }

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub fn of(self, x: &Float, format: Format) -> Float {
        match self {
            Function::Log => format.round(x.ln_ref()),
            Function::Log2 => format.round(x.log2_ref()),
            Function::Log10 => format.round(x.log10_ref()),
            Function::Exp => format.round(x.exp_ref()),
            Function::Cbrt => format.round(x.cbrt_ref()),
            Function::Acos => format.round(x.acos_ref()),
            Function::Atan => format.round(x.atan_ref()),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Op {
    K,
    /// A number as written, before it is rounded.
    Literal(Rational),
    /// A library's constant, by phloor's text for it and by many of its digits.
    Named(&'static str, Rational),
    Convert,
    Neg,
    Abs,
    Add,
    Sub,
    Mul,
    /// With integers, it cuts toward zero and `Rem` is what is left. A floating quotient of integers
    /// is rounded once.
    Div,
    Rem,
    /// The same with a floor, as Python has it.
    FloorDiv,
    Mod,
    Shl,
    Shr,
    Sqrt,
    Isqrt,
    Cut(Cut),
    /// A cut toward zero, except where JavaScript writes the number with an exponent.
    ParseInt,
    /// Its argument, which must be a whole number.
    ExactInteger,
    Fma,
    Pow,
    Function(Function),
}

/// What becomes of a result that its type does not hold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Overflow {
    /// The program has no value: its behaviour is undefined, or it throws.
    Undefined,
    Wraps,
    /// An integer stops at its limit, and a floating value becomes an infinity or a NaN.
    Saturates,
}

#[derive(Clone, Debug)]
pub enum Value {
    Int(Integer),
    Real(Float),
}

impl Value {
    /// The number, unless it is an infinity or a NaN.
    pub fn exact(&self) -> Option<Rational> {
        match self {
            Value::Int(n) => Some(n.into()),
            Value::Real(x) => x.to_rational(),
        }
    }
}

/// One operation. Except for conversions, shift counts and Python's `/`, its arguments are held as it is.
#[derive(Clone, Debug)]
pub struct Node {
    pub op: Op,
    /// Earlier nodes.
    pub args: Vec<usize>,
    pub ty: Type,
    pub repr: Repr,
    pub overflow: Overflow,
    /// Where it stands in the text.
    pub span: Range<usize>,
    /// Whether the text does not spell it out.
    pub implicit: bool,
    /// Its value, if it has one that does not depend on k.
    pub constant: Option<Value>,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    pub ty: Type,
    pub is_declared: bool,
    /// Whether it is a length such as `len(xs)`, whose type the language fixes.
    pub is_length: bool,
    /// Whether it stands for the difference of two piles, which is never negative.
    pub is_difference: bool,
    /// The line's own text for it, with any conversion around it, as in `parseInt(width)` or `(b-a)`.
    pub spelled: String,
    /// The type of that text, unless the line leaves it open.
    pub spelled_type: Option<Type>,
}

/// A name that a line reads without giving it a value.
#[derive(Clone, Debug)]
pub struct Unknown {
    pub name: String,
    /// Its type, if the line or the language gives one.
    pub ty: Option<Type>,
    /// Whether its type or its use shows that it is whole.
    pub is_whole: bool,
    /// Whether it is an exponent, a shift count or a number of decimals.
    pub is_exponent: bool,
    /// Whether its name suggests a constant, such as a rate.
    pub is_like_a_constant: bool,
}

#[derive(Debug)]
pub struct Program {
    pub text: String,
    pub language: Language,
    pub variable: Variable,
    /// For a line that was read with values for its names: those names, the likeliest variable first.
    pub unknowns: Vec<Unknown>,
    /// The k that the variable holds.
    pub domain: Ks,
    /// Every one is evaluated, so an overflow in an unused declaration is undefined too. The first is k.
    pub nodes: Vec<Node>,
    /// The node that holds the result, an integer.
    pub output: usize,
    /// The node of the line's own value, which the output is or is converted from.
    pub value: usize,
    /// Where the statement that gives that value starts in the text.
    pub last_statement: usize,
    /// Where the assignments stand whose values are read.
    pub used_assignments: Vec<usize>,
    /// Each type that the line names, with its spelling there. A cast follows the types inside it.
    pub spelled_types: Vec<(Type, String)>,
    /// The constants that a library computes inexactly.
    pub library_constants: Vec<LibraryConstant>,
    /// The nodes that the line passes to a rounding function. For an integer, that call has no node of its own.
    pub rounded: Vec<usize>,
}

#[derive(Clone, Debug)]
pub struct LibraryConstant {
    pub span: Range<usize>,
    /// Correctly rounded.
    pub value: Float,
}

impl Variable {
    /// Whether its text may be evaluated twice: it holds no element, member or call other than `abs`.
    pub fn is_plain(&self) -> bool {
        let calls = |word: &Word| word.is_called() && !word.text.ends_with("abs");
        !self.spelled.contains(['[', '.', '>']) && !words(&self.spelled).iter().any(calls)
    }
}

impl Node {
    /// Picks the node's arguments from a list that has an entry for each earlier node.
    pub fn args_in<'a, T>(&self, list: &'a [T]) -> Vec<&'a T> {
        self.args.iter().map(|&arg| &list[arg]).collect()
    }

    /// The node's value, if it is a finite constant.
    pub fn number(&self) -> Option<Rational> {
        self.constant.as_ref()?.exact()
    }

    /// Whether it is a constant ±2^n, by which a multiplication never rounds.
    pub fn is_power_of_two(&self) -> bool {
        self.number().is_some_and(|x| is_power_of_two(&x))
    }
}

pub fn is_power_of_two(x: &Rational) -> bool {
    x.numer().as_abs().is_power_of_two() && x.denom().is_power_of_two()
}

impl Program {
    /// The nodes after k itself whose values are not constant, each with its index.
    pub fn varying(&self) -> impl Iterator<Item = (usize, &Node)> {
        let after_k = self.nodes.iter().enumerate().skip(1);
        after_k.filter(|(_, node)| node.constant.is_none())
    }

    /// The nodes at which the line itself cuts a floating value that varies, in order.
    pub fn cuts(&self) -> impl DoubleEndedIterator<Item = &Node> {
        self.nodes[..=self.value].iter().filter(|node| {
            let Some(from) = node.args.first().map(|&arg| &self.nodes[arg]) else {
                return false;
            };
            let is_whole_already =
                from.ty.is_integer() || matches!(from.op, Op::Cut(_) | Op::ExactInteger);
            let cuts = match node.op {
                Op::Cut(_) | Op::ParseInt => true,
                Op::Convert => node.ty.is_integer(),
                _ => false,
            };
            cuts && !is_whole_already && node.constant.is_none()
        })
    }

    /// The text of a node. The variable's own nodes have none, and go by its name.
    pub fn text_of(&self, node: &Node) -> &str {
        if node.span.is_empty() {
            &self.variable.name
        } else {
            &self.text[node.span.clone()]
        }
    }

    /// The values of the nodes in order, up to the first that is undefined.
    pub fn values(&self, k: &Integer) -> Vec<Value> {
        let mut values: Vec<Value> = Vec::with_capacity(self.nodes.len());
        for node in &self.nodes {
            let computed = || node.apply(k, &node.args_in(&values));
            let Some(value) = node.constant.clone().or_else(computed) else {
                break;
            };
            values.push(value);
        }
        values
    }

    pub fn result(&self, k: &Integer) -> Option<Integer> {
        let mut values = Some(self.values(k)).filter(|values| values.len() == self.nodes.len())?;
        match values.swap_remove(self.output) {
            Value::Int(n) => Some(n),
            Value::Real(_) => unreachable!("the builder converts the result to an integer"),
        }
    }

    /// For each node, a number that it shares with the nodes that compute the same in the same way.
    /// `known` may come from another program. The widths of integers are left out.
    pub fn identities(&self, known: &mut HashMap<String, usize>) -> Vec<usize> {
        let mut ids: Vec<usize> = Vec::with_capacity(self.nodes.len());
        for node in &self.nodes {
            let format = node.repr.format();
            let args = node.args_in(&ids);
            let key = match &node.constant {
                Some(value) => format!("{format:?} {:?}", value.exact()),
                None => format!("{format:?} {:?} {args:?}", node.op),
            };
            let is_resizing = node.op == Op::Convert
                && format.is_none()
                && self.nodes[node.args[0]].ty.is_integer();
            let fresh = known.len();
            ids.push(if is_resizing && node.constant.is_none() {
                *args[0]
            } else {
                *known.entry(key).or_insert(fresh)
            });
        }
        ids
    }
}
