//! The rules of Python 3, where they differ from those of C.

use super::{
    c,
    library::{Action, Library, Operands, Signature, common, constant_in},
    literal::{BadNumber, LeadingZero, Literal, Numbers, Numeral},
    rules::{Assignment, Declaration, Grammar, Rules, Semantics, Spelling, TypeNames},
};
use crate::exact::rounding::{Cut, Rounding};
use crate::formula::{
    program::{Op, Overflow},
    syntax::places::bracketed_len,
    types::Type,
};
use crate::language::Language;
use crate::model::platform::Platform;

pub const RULES: Rules = Rules {
    language: Language::Python,
    grammar: Grammar {
        skipped_lines: &["#"],
        has_preprocessor: false,
        is_line_based: true,
        operators: &["~", "**", "//"],
        declaration: Declaration::TypeAfterColon,
        modifiers: &[],
        imports: &["import", "from"],
        bare_assignment: true,
        prefix_casts: false,
        ..c::RULES.grammar
    },
    numbers: Numbers {
        separators: &['_'],
        leading_zero: LeadingZero::Refused,
        has_hexadecimal_floats: false,
        may_start_with_point: true,
        literal,
    },
    types: TypeNames {
        named: type_named,
        keywords: &[],
        spelled: None,
        name: type_name,
    },
    library: Library {
        constant,
        function,
        method: None,
        length,
    },
    semantics: Semantics {
        depends_on_platform: false,
        variable: Type::Big,
        result: Type::Big,
        assignment: Assignment::Unconverted,
        real_overflow: Overflow::Undefined,
        true_division: true,
        real_remainder: true,
        ..c::RULES.semantics
    },
    spelling: Spelling {
        integer_types: &[Type::Big],
        cast: |operand, ty| format!("{ty}({operand})"),
        declaration: |name, ty| format!("{name}: {ty};"),
        nearest: |x| format!("round({x})"),
        cut: Some(|rounding| match rounding {
            Rounding::RoundEven => Some("round"),
            Rounding::Trunc => Some("int"),
            _ => None,
        }),
        suffix: |_| "",
        widest_literal: None,
        floor_division: Some("//"),
        by_sign: Some(|x, usual, negative| format!("{usual} if {x} >= 0 else {negative}")),
        integer_root: Some("math.isqrt"),
        ..c::RULES.spelling
    },
};

const CONSTANTS: &[(&str, &str)] = &[("pi", "pi"), ("e", "e"), ("tau", "2*pi")];

fn type_named(word: &str) -> Option<Type> {
    match word {
        "float" => Some(Type::DOUBLE),
        "int" => Some(Type::Big),
        _ => None,
    }
}

fn type_name(ty: Type) -> String {
    if ty.is_integer() { "int" } else { "float" }.into()
}

fn constant(name: &str) -> Option<(&'static str, Type)> {
    let name = of_numpy(name).unwrap_or(name.trim_start_matches("math."));
    Some((constant_in(CONSTANTS, name)?, Type::DOUBLE))
}

fn length(unknown: &str) -> Option<&'static str> {
    let argument = unknown.strip_prefix("len")?;
    (bracketed_len(argument) == Some(argument.len()) && argument.starts_with('(')).then_some("int")
}

fn of_numpy(name: &str) -> Option<&str> {
    name.strip_prefix("np.").or(name.strip_prefix("numpy."))
}

/// NumPy's cuts leave a float a float. An integer comes back in 64 bits, or from `floor` as a float, as before NumPy 2.1.
fn numpy_function(name: &str, first: Type) -> Option<Signature> {
    let own = Operands::In(if first.is_integer() { Type::I64 } else { first });
    Some(match name {
        "rint" => Signature::of(Op::Cut(Cut::HalfEven), Operands::In(Type::DOUBLE)),
        "round" | "around" => Signature::of(Op::Cut(Cut::HalfEven), own),
        "abs" => Signature::of(Op::Abs, own),
        "float64" => Signature::new(Action::Convert, Operands::In(Type::DOUBLE)),
        "pow" => return None,
        _ => Signature::new(common(name)?, Operands::In(Type::DOUBLE)),
    })
}

fn function(name: &str, first: Type, _: Platform) -> Option<Signature> {
    if let Some(name) = of_numpy(name) {
        return numpy_function(name, first);
    }
    let in_double = Operands::In(Type::DOUBLE);
    let to_int = |action: Action| Signature::new(action, Operands::Same).giving(Type::Big);
    Some(match (name, name.trim_start_matches("math.")) {
        ("int", _) => Signature::new(Action::Convert, Operands::In(Type::Big)),
        ("float", _) => Signature::new(Action::Convert, in_double),
        ("round", _) => Signature {
            takes_decimals: true,
            ..to_int(Action::Op(Op::Cut(Cut::HalfEven)))
        },
        ("abs", _) => Signature::of(Op::Abs, Operands::Same),
        ("pow", _) => Signature::new(Action::Power, Operands::Same),
        (_, plain @ ("floor" | "ceil" | "trunc")) => to_int(common(plain)?),
        (_, "isqrt") => Signature::of(Op::Isqrt, Operands::SameInteger),
        (_, "log") => Signature::new(Action::Logarithm, in_double),
        (_, "fabs") => Signature::of(Op::Abs, in_double),
        (_, "fmod") => Signature::of(Op::Rem, in_double),
        (_, plain) => Signature::new(common(plain)?, in_double),
    })
}

fn literal(numeral: Numeral, _: Platform) -> Result<Literal, BadNumber> {
    match (numeral.suffix.as_str(), numeral.is_floating) {
        ("", true) => numeral.typed(Type::DOUBLE),
        ("", false) => numeral.typed(Type::Big),
        _ => Err(BadNumber::Malformed),
    }
}
