//! How a language describes the constants and functions of its standard library.

use crate::exact::rounding::Cut;
use crate::formula::{
    program::{Function, Op},
    types::Type,
};
use crate::model::platform::Platform;
use std::ops::RangeInclusive;

pub struct Library {
    /// phloor's text for a named constant, and its type.
    pub constant: fn(&str) -> Option<(&'static str, Type)>,
    /// The function of this name, given the type of its first argument.
    pub function: fn(&str, Type, Platform) -> Option<Signature>,
    /// The method of this name, where numbers have methods.
    pub method: Option<fn(&str) -> Option<Signature>>,
    /// The name of the type of an unknown such as `len(xs)`, if the language guarantees that it is a length.
    pub length: fn(&str) -> Option<&'static str>,
}

/// Looks a name up in a list of names, each with phloor's text for that constant.
pub fn constant_in(list: &[(&str, &'static str)], name: &str) -> Option<&'static str> {
    let (_, text) = list.iter().find(|(known, _)| *known == name)?;
    Some(text)
}

/// The type that a function works in.
#[derive(Clone, Copy, Debug)]
pub enum Operands {
    /// Its arguments are converted to this.
    In(Type),
    /// The widest of its arguments, with `double` for an integer, as C++'s overloads have it.
    Overloaded,
    /// `float` unless an argument is a `double`, as Java's overloads have it.
    FloatFirst,
    /// That of its arguments.
    Same,
    /// That of its arguments, which must be floating, or must be integers.
    SameReal,
    SameInteger,
}

/// What a function does once its arguments have its type.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Op(Op),
    /// Nothing but that conversion.
    Convert,
    Power,
    /// A power whose exponent has an integer type of its own, so that only the base counts as an operand.
    /// It may be worked out by repeated multiplication, as Rust's `powi` may be.
    WholePower,
    /// The natural logarithm, divided by that of a second argument if there is one.
    Logarithm,
}

#[derive(Clone, Debug)]
pub struct Signature {
    pub action: Action,
    pub operands: Operands,
    /// What the result is converted to.
    pub gives: Option<Type>,
    /// The name of that type, if it has several.
    pub gives_spelled: Option<&'static str>,
    /// Whether it is a rounding that takes a number of decimals too, as Python's `round` does.
    pub takes_decimals: bool,
}

impl Signature {
    pub fn new(action: Action, operands: Operands) -> Signature {
        Signature {
            action,
            operands,
            gives: None,
            gives_spelled: None,
            takes_decimals: false,
        }
    }

    pub fn of(op: Op, operands: Operands) -> Signature {
        Signature::new(Action::Op(op), operands)
    }

    pub fn giving(mut self, ty: Type) -> Signature {
        self.gives = Some(ty);
        self
    }

    /// The least and the greatest number of arguments.
    pub fn arity(&self) -> RangeInclusive<usize> {
        match self.action {
            Action::Op(Op::Fma) => 3..=3,
            Action::Power | Action::WholePower | Action::Op(Op::FloorDiv | Op::Mod | Op::Rem) => {
                2..=2
            }
            Action::Logarithm | Action::Op(Op::ParseInt) => 1..=2,
            _ if self.takes_decimals => 1..=2,
            _ => 1..=1,
        }
    }
}

/// The last parts of the names of the functions that some language models.
pub const FUNCTIONS: [&str; 24] = [
    "sqrt", "floor", "ceil", "trunc", "round", "rint", "llround", "lround", "abs", "fabs", "fma",
    "fmod", "isqrt", "floorDiv", "parseInt", "pow", "powi", "powf", "ln", "log", "log2", "log10",
    "exp", "cbrt",
];

/// The last part of a qualified name.
pub fn stem(name: &str) -> &str {
    name.rsplit(['.', ':']).next().unwrap_or(name)
}

impl Library {
    /// How this library writes the function whose name ends in `stem`, if phloor models it.
    pub fn spelling_of(&self, stem: &str) -> Option<String> {
        if let Some(method) = self.method {
            return method(stem).map(|_| format!(".{stem}"));
        }
        ["", "Math."]
            .into_iter()
            .map(|prefix| format!("{prefix}{stem}"))
            .find(|name| (self.function)(name, Type::DOUBLE, Platform::default()).is_some())
    }
}

/// The names that nearly all the languages share.
pub fn common(name: &str) -> Option<Action> {
    Some(Action::Op(match name {
        "sqrt" => Op::Sqrt,
        "floor" => Op::Cut(Cut::Floor),
        "ceil" => Op::Cut(Cut::Ceil),
        "trunc" => Op::Cut(Cut::Trunc),
        "pow" => return Some(Action::Power),
        _ => Op::Function(Function::named(name)?),
    }))
}
