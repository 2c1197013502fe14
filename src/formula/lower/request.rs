//! Describes how a line is to be read: its types, its inputs and its compiler's choices.

use crate::formula::types::Type;
use crate::language::Language;
use crate::model::dialect::Dialect;
use rug::Rational;
use std::cmp::Ordering;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Request {
    pub dialect: Dialect,
    /// Whether the line is taken as it stood in a program: members, elements and unknown calls are
    /// names, and a name may be set without being declared.
    pub is_pasted: bool,
    /// The language to read the line in, if none is named and this one accepts it.
    pub preferred: Option<Language>,
    /// The variable's type unless the line declares it.
    pub variable_type: Option<Type>,
    /// Names, each with the text of the type that it has whatever the line declares.
    pub types: Vec<(String, String)>,
    /// The variable is k times this, rounded once to its type.
    pub step: Option<Rational>,
    /// Values for the names that have none, each with its type unless the line declares one. With
    /// these the line has no variable, and a name that is not listed is 2.
    pub values: Option<Vec<(String, Rational, Type)>>,
    pub variant: Variant,
}

/// One of the ways in which compilers and libraries may treat a line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Variant {
    /// As its conditions say.
    #[default]
    Modelled,
    /// For each constant that a library computes inexactly, the side on which it is one ulp off.
    LibraryOff(Vec<Ordering>),
    /// On i386, literals have only the bits of their type.
    NarrowLiterals,
    /// As that, and casts, assignments and arguments keep 80 bits.
    WideStores,
    Unfused,
    FusedAsClang,
}

impl Request {
    pub fn new(dialect: Dialect) -> Request {
        Request {
            dialect,
            ..Request::default()
        }
    }
}
