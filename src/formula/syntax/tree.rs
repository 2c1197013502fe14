//! Represents a formula as it is written: a flat list of items, each of which refers only to earlier ones.

use crate::formula::{languages::literal::Literal, types::Type};
use std::ops::Range;

#[derive(Clone, Debug)]
pub enum Construct<'a> {
    Number(Literal),
    /// A value that was chosen for an unknown name. The real program computes with it at run time.
    Input(Literal),
    Name(&'a str),
    /// The formula's variable, once it has been found. In a difference such as `b-a`, the two names
    /// are marked so too, but nothing reads them.
    Variable,
    Unary(&'a str),
    Binary(&'a str),
    Cast(Type),
    Call(&'a str),
    /// The receiver is its first argument.
    Method(&'a str),
    /// Gives a name its one argument, or declares it without a value.
    Set {
        name: &'a str,
        declares: Option<Declared>,
        /// As in `n *= 2`.
        is_compound: bool,
        is_volatile: bool,
    },
}

#[derive(Clone, Copy, Debug)]
pub enum Declared {
    As(Type),
    Inferred,
}

#[derive(Clone, Debug)]
pub struct Item<'a> {
    pub construct: Construct<'a>,
    pub args: Vec<usize>,
    /// All of its text, and the place that an error points to.
    pub span: Range<usize>,
    pub at: usize,
}

pub struct Syntax<'a> {
    pub items: Vec<Item<'a>>,
    /// The last expression or, without one, the last name that was set.
    pub result: usize,
    /// Where the statement that holds it starts.
    pub last_statement: usize,
    /// Each type that the text names, with its spelling there. A cast follows the types inside it.
    pub spelled_types: Vec<(Type, String)>,
}
