//! What each language writes and how it computes: one row of rules for each.
//!
//! The spelling of literals, types and library functions is in `literal`, `type_names` and `library`.

pub mod library;
pub mod literal;
pub mod type_names;

use super::{program::Overflow, types::Type};
use crate::model::dialect::Language;

/// Where a declaration puts its type.
#[derive(Clone, Copy, PartialEq)]
pub enum Declaration {
    /// `double x = …`
    TypeFirst,
    /// `let x: f64 = …`, or `x: float = …`
    TypeAfterColon,
}

/// What `/` and `%` do with integers.
#[derive(Clone, Copy, PartialEq)]
pub enum Division {
    /// Both cut toward zero.
    Truncating,
    /// `/` gives the nearest float, and `%` has the sign of the divisor.
    True,
}

/// What a shift does with a count outside the bits of its type.
#[derive(Clone, Copy, PartialEq)]
pub enum ShiftCount {
    Undefined,
    Masked,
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

pub struct Rules {
    pub language: Language,

    /// `#` starts a comment, and a line break outside brackets ends a statement.
    pub is_line_based: bool,
    /// Beyond `+ - * / % << >> & |`.
    pub operators: &'static [&'static str],
    pub declaration: Declaration,
    /// Words that change nothing about a value.
    pub modifiers: &'static [&'static str],
    /// Words that declare a name without a type before it.
    pub declarers: &'static [&'static str],
    /// Statements that start with one of these say nothing about values.
    pub imports: &'static [&'static str],
    /// Whether a name may be set without being declared.
    pub bare_assignment: bool,
    /// `(T)x`, and `T(x)` with its kin.
    pub prefix_casts: bool,
    pub call_casts: bool,
    /// `x as T`, `x.sqrt()`, and literals whose types are inferred.
    pub has_methods: bool,
    /// Whether it takes the few words of other languages that phloor has always read as C++.
    pub borrows: bool,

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
    pub division: Division,
    pub shift_count: ShiftCount,
    pub real_remainder: bool,
    /// Whether bit operators convert a floating operand to 32 bits.
    pub bits_of_reals: bool,
}

const C: Rules = Rules {
    language: Language::C,
    is_line_based: false,
    operators: &["~"],
    declaration: Declaration::TypeFirst,
    modifiers: &["const", "static", "volatile", "register", "extern"],
    declarers: &[],
    imports: &[],
    bare_assignment: false,
    prefix_casts: true,
    call_casts: false,
    has_methods: false,
    borrows: false,
    variable: Type::I64,
    result: Type::I64,
    converts_operands: true,
    assignment: Assignment::Any,
    signed_overflow: Overflow::Undefined,
    unsigned_overflow: Overflow::Wraps,
    shift_overflow: Overflow::Undefined,
    cast_overflow: Overflow::Undefined,
    casts_through_int: false,
    real_overflow: Overflow::Saturates,
    division: Division::Truncating,
    shift_count: ShiftCount::Undefined,
    real_remainder: false,
    bits_of_reals: false,
};

const CPP: Rules = Rules {
    language: Language::Cpp,
    modifiers: &["const", "constexpr", "static", "inline", "volatile", "register", "extern"],
    declarers: &["auto"],
    call_casts: true,
    shift_overflow: Overflow::Wraps,
    ..C
};

/// For a line that is not clearly in one language.
pub const LENIENT_CPP: Rules = Rules {
    modifiers: &["const", "constexpr", "static", "inline", "volatile", "register", "extern", "final"],
    declarers: &["auto", "var"],
    bare_assignment: true,
    borrows: true,
    ..CPP
};

const JAVA: Rules = Rules {
    language: Language::Java,
    operators: &["~", ">>>"],
    modifiers: &["public", "protected", "private", "static", "final", "volatile", "transient"],
    declarers: &["var"],
    imports: &["import"],
    assignment: Assignment::Widening,
    signed_overflow: Overflow::Wraps,
    shift_overflow: Overflow::Wraps,
    cast_overflow: Overflow::Saturates,
    casts_through_int: true,
    shift_count: ShiftCount::Masked,
    real_remainder: true,
    ..C
};

const PYTHON: Rules = Rules {
    language: Language::Python,
    is_line_based: true,
    operators: &["~", "**", "//"],
    declaration: Declaration::TypeAfterColon,
    modifiers: &[],
    imports: &["import", "from"],
    bare_assignment: true,
    prefix_casts: false,
    variable: Type::Big,
    result: Type::Big,
    assignment: Assignment::Unconverted,
    real_overflow: Overflow::Undefined,
    division: Division::True,
    real_remainder: true,
    ..C
};

const JAVASCRIPT: Rules = Rules {
    language: Language::JavaScript,
    operators: &["~", "**", ">>>"],
    declaration: Declaration::TypeAfterColon,
    modifiers: &["export"],
    declarers: &["let", "const", "var"],
    imports: &[],
    bare_assignment: true,
    prefix_casts: false,
    variable: Type::DOUBLE,
    result: Type::Big,
    converts_operands: false,
    assignment: Assignment::Unconverted,
    cast_overflow: Overflow::Wraps,
    bits_of_reals: true,
    ..JAVA
};

const RUST: Rules = Rules {
    language: Language::Rust,
    operators: &[],
    declaration: Declaration::TypeAfterColon,
    modifiers: &["pub", "mut"],
    declarers: &["let", "const", "static"],
    imports: &["use"],
    prefix_casts: false,
    has_methods: true,
    converts_operands: false,
    assignment: Assignment::SameType,
    unsigned_overflow: Overflow::Undefined,
    shift_overflow: Overflow::Wraps,
    cast_overflow: Overflow::Saturates,
    real_remainder: true,
    ..C
};

impl Rules {
    pub fn of(language: Language) -> &'static Rules {
        match language {
            Language::C => &C,
            Language::Cpp => &CPP,
            Language::Java => &JAVA,
            Language::Python => &PYTHON,
            Language::JavaScript => &JAVASCRIPT,
            Language::Rust => &RUST,
        }
    }

    pub fn has_operator(&self, symbol: &str) -> bool {
        ["+", "-", "*", "/", "%", "<<", ">>", "&", "|"].contains(&symbol) || self.operators.contains(&symbol)
    }
}
