//! Defines what the parser, the typing and the writer of replacements need to know about a language.

use super::{library::Library, literal::Numbers};
use crate::exact::rounding::Rounding;
use crate::formula::{
    program::Overflow,
    types::{Int, Type},
};
use crate::language::Language;
use crate::model::platform::Platform;
use rug::Integer;

pub struct Rules {
    pub language: Language,
    pub grammar: Grammar,
    pub numbers: Numbers,
    pub types: TypeNames,
    pub library: Library,
    pub semantics: Semantics,
    pub spelling: Spelling,
}

impl Rules {
    /// The text that converts an expression to a type.
    pub fn cast(&self, operand: &str, ty: Type) -> String {
        (self.spelling.cast)(operand, &(self.types.name)(ty))
    }

    /// A type's name with its article as it is spoken: "a float", but "an f64".
    pub fn with_article(&self, ty: Type) -> String {
        let name = (self.types.name)(ty);
        let vowel_sounds = ["i", "__i", "un", "f32", "f64"];
        let takes_an = vowel_sounds.iter().any(|start| name.starts_with(start));
        format!("{} {name}", if takes_an { "an" } else { "a" })
    }

    /// Whether each name has a declared type, of which several are integers.
    pub fn is_statically_typed(&self) -> bool {
        self.semantics.assignment != Assignment::Unconverted
    }
}

impl std::fmt::Debug for Rules {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "the rules of {}", self.language.title())
    }
}

/// Which forms a language writes.
pub struct Grammar {
    /// `#` starts a comment, and a line break outside brackets ends a statement.
    pub is_line_based: bool,
    /// Other texts that start a comment, or a line that says nothing about values.
    pub skipped_lines: &'static [&'static str],
    /// Whether `#` starts a directive, and `typedef` names a type.
    pub has_preprocessor: bool,
    /// Beyond `+ - * / % << >> & |`.
    pub operators: &'static [&'static str],
    pub unary_plus: bool,
    /// Whether `-x**2` may stand without brackets.
    pub sign_before_power: bool,
    pub declaration: Declaration,
    /// Words that change nothing about a value.
    pub modifiers: &'static [&'static str],
    /// Words that declare a name without a type before it.
    pub declarers: &'static [&'static str],
    /// Statements that start with one of these say nothing about values.
    pub imports: &'static [&'static str],
    /// Whether a name may be set without being declared.
    pub bare_assignment: bool,
    /// `(T)x`.
    pub prefix_casts: bool,
    /// `T(x)`, `static_cast<T>(x)`, `T x{…}` and `using`.
    pub call_casts: bool,
    /// `x as T`.
    pub suffix_casts: bool,
}

impl Grammar {
    pub fn has_operator(&self, symbol: &str) -> bool {
        ["+", "-", "*", "/", "%", "<<", ">>", "&", "|"].contains(&symbol)
            || self.operators.contains(&symbol)
    }
}

/// What a language calls its types.
pub struct TypeNames {
    /// The type that one word stands for.
    pub named: fn(&str) -> Option<Type>,
    /// The words for types that cannot be used as names.
    pub keywords: &'static [&'static str],
    /// The type that several keywords spell together, where they can.
    pub spelled: Option<SpelledType>,
    pub name: fn(Type) -> String,
}

pub type SpelledType = fn(&[&str], Platform) -> Option<Type>;

/// How a language computes.
pub struct Semantics {
    /// Whether the platform and fusing have a say.
    pub depends_on_platform: bool,
    /// Whether a literal without a suffix takes the type of what it meets.
    pub infers_literals: bool,
    /// Whether a program keeps a whole result in a floating type, so that it is exact only that far.
    pub keeps_results_floating: bool,
    /// The variable unless it is declared, and what a floating result is converted to.
    pub variable: Type,
    pub result: Type,
    /// Whether operands of two types are converted to one. Integers below 32 bits then become `int`.
    pub converts_operands: bool,
    pub assignment: Assignment,
    pub signed_overflow: Overflow,
    pub unsigned_overflow: Overflow,
    pub shift_overflow: Overflow,
    /// Of a floating value that is converted to an integer type.
    pub cast_overflow: Overflow,
    /// Whether such a value first becomes an `int`, if the type is narrower.
    pub casts_through_int: bool,
    /// Of a floating division by zero, a root of a negative number, and an integer too large to convert.
    pub real_overflow: Overflow,
    /// Whether `/` of integers gives the nearest float, and `%` has the sign of the divisor. If not, both cut toward zero.
    pub true_division: bool,
    /// Whether a shift takes its count modulo the bits of its type. If not, a larger count is undefined.
    pub masks_shift_counts: bool,
    pub real_remainder: bool,
    /// Whether bit operators convert a floating operand to 32 bits.
    pub bits_of_reals: bool,
}

impl Semantics {
    /// The type that an operand of this type is computed in.
    pub fn promoted(&self, ty: Type) -> Type {
        if self.converts_operands {
            ty.max(Type::I32)
        } else {
            ty
        }
    }
}

/// How a replacement is written.
pub struct Spelling {
    /// The integer types to compute in if the variable's own is too narrow, the plainest first.
    pub integer_types: &'static [Type],
    /// Converts an expression to the type of this name.
    pub cast: fn(operand: &str, ty: &str) -> String,
    /// Whether such a cast needs brackets before it is an operand itself.
    pub brackets_casts: bool,
    /// Declares a name without a value.
    pub declaration: fn(name: &str, ty: &str) -> String,
    /// Rounds a floating expression to the nearest whole number.
    pub nearest: fn(expression: &str) -> String,
    /// What follows the digits of a whole number that is to multiply a floating one.
    pub point: &'static str,
    /// The function for each rounding, where `/` never cuts.
    pub cut: Option<fn(Rounding) -> Option<&'static str>>,
    /// What follows the digits of this integer.
    pub suffix: fn(&Integer) -> &'static str,
    /// The type of the largest literal, if that is not the type that is computed in.
    pub widest_literal: Option<Int>,
    /// The operator for a floor of a quotient of integers, if there is one.
    pub floor_division: Option<&'static str>,
    /// The function for that, where the operator cuts toward zero.
    pub floor_function: Option<&'static str>,
    /// One expression where the operand is not negative, and another where it is.
    pub by_sign: Option<fn(operand: &str, usual: &str, negative: &str) -> String>,
    /// The exact square root of an unbounded integer, if there is one.
    pub integer_root: Option<&'static str>,
}

/// Where a declaration puts its type.
#[derive(Clone, Copy, PartialEq)]
pub enum Declaration {
    /// `double x = …`
    TypeFirst,
    /// `let x: f64 = …`, or `x: float = …`
    TypeAfterColon,
}

/// Which values an assignment converts to the declared type.
#[derive(Clone, Copy, PartialEq)]
pub enum Assignment {
    Any,
    Widening,
    /// The declared type is only a remark.
    Unconverted,
    SameType,
}
