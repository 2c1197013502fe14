//! The rules of Rust with overflow checks, where they differ from those of C.

use super::{
    c,
    library::{Action, Library, Operands, Signature, common, constant_in},
    literal::{BadNumber, LeadingZero, Literal, Numbers, Numeral},
    rules::{Assignment, Declaration, Grammar, Rules, Semantics, Spelling, TypeNames},
};
use crate::exact::rounding::Cut;
use crate::formula::{
    program::{Function, Op, Overflow},
    syntax::places::enclosed,
    types::Type,
};
use crate::language::Language;
use crate::model::platform::Platform;

pub const RULES: Rules = Rules {
    language: Language::Rust,
    grammar: Grammar {
        skipped_lines: &[],
        has_preprocessor: false,
        unary_plus: false,
        operators: &[],
        declaration: Declaration::TypeAfterColon,
        modifiers: &["pub", "mut"],
        declarers: &["let", "const", "static"],
        imports: &["use"],
        prefix_casts: false,
        suffix_casts: true,
        ..c::RULES.grammar
    },
    numbers: Numbers {
        separators: &['_'],
        leading_zero: LeadingZero::Decimal,
        has_hexadecimal_floats: false,
        may_start_with_point: false,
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
        method: Some(method),
        length: |unknown| unknown.ends_with(".len()").then_some("usize"),
    },
    semantics: Semantics {
        depends_on_platform: false,
        infers_literals: true,
        converts_operands: false,
        assignment: Assignment::SameType,
        unsigned_overflow: Overflow::Undefined,
        shift_overflow: Overflow::Wraps,
        cast_overflow: Overflow::Saturates,
        real_remainder: true,
        ..c::RULES.semantics
    },
    spelling: Spelling {
        cast: |operand, ty| format!("{} as {ty}", enclosed(operand)),
        brackets_casts: true,
        declaration: |name, ty| format!("let {name}: {ty};"),
        nearest: |x| format!("({x}).round()"),
        point: ".0",
        suffix: |_| "",
        widest_literal: None,
        by_sign: None,
        ..c::RULES.spelling
    },
};

const CONSTANTS: &[(&str, &str)] = &[
    ("PI", "pi"),
    ("E", "e"),
    ("TAU", "2*pi"),
    ("GOLDEN_RATIO", "phi"),
    ("SQRT_2", "sqrt(2)"),
    ("FRAC_1_SQRT_2", "1/sqrt(2)"),
    ("LN_2", "log(2)"),
    ("LN_10", "log(10)"),
    ("LOG2_E", "log2(e)"),
    ("LOG10_E", "log10(e)"),
    ("LOG10_2", "log10(2)"),
    ("LOG2_10", "log2(10)"),
    ("FRAC_PI_2", "pi/2"),
    ("FRAC_PI_4", "pi/4"),
    ("FRAC_1_PI", "1/pi"),
    ("FRAC_2_PI", "2/pi"),
];

fn type_named(word: &str) -> Option<Type> {
    match word.trim_start_matches("std::") {
        "f32" => Some(Type::FLOAT),
        "f64" => Some(Type::DOUBLE),
        "isize" => Some(Type::I64),
        "usize" => Some(Type::U64),
        word => Type::sized(word.strip_prefix(['i', 'u'])?, word.starts_with('u')),
    }
}

fn type_name(ty: Type) -> String {
    match ty {
        Type::Int(int) => format!("{}{}", if int.unsigned { 'u' } else { 'i' }, int.bits),
        Type::Big => "BigInt".into(),
        Type::FLOAT => "f32".into(),
        Type::Real(_) => "f64".into(),
    }
}

fn constant(name: &str) -> Option<(&'static str, Type)> {
    let path = name
        .trim_start_matches("std::")
        .trim_start_matches("core::");
    let (ty, name) = path.split_once("::consts::")?;
    let ty = type_named(ty).filter(|ty| !ty.is_integer())?;
    Some((constant_in(CONSTANTS, name)?, ty))
}

/// `f64::from`, or a method that is called by its path.
fn function(name: &str, _: Type, _: Platform) -> Option<Signature> {
    let (ty, name) = name.split_once("::")?;
    let ty = type_named(ty)?;
    if name == "from" {
        Some(Signature::new(Action::Convert, Operands::In(ty)))
    } else {
        method(name)
    }
}

fn method(name: &str) -> Option<Signature> {
    Some(match name {
        "round" => Signature::of(Op::Cut(Cut::HalfAway), Operands::SameReal),
        "round_ties_even" => Signature::of(Op::Cut(Cut::HalfEven), Operands::SameReal),
        "mul_add" => Signature::of(Op::Fma, Operands::SameReal),
        "abs" => Signature::of(Op::Abs, Operands::Same),
        "isqrt" => Signature::of(Op::Isqrt, Operands::SameInteger),
        "pow" => Signature::new(Action::WholePower, Operands::SameInteger),
        "powf" => Signature::new(Action::Power, Operands::SameReal),
        "ln" => Signature::of(Op::Function(Function::Log), Operands::SameReal),
        "powi" => Signature::new(Action::WholePower, Operands::SameReal),
        "log" => Signature::new(Action::Logarithm, Operands::SameReal),
        _ => Signature::new(common(name)?, Operands::SameReal),
    })
}

fn literal(numeral: Numeral, _: Platform) -> Result<Literal, BadNumber> {
    let ty = match (numeral.suffix.as_str(), numeral.is_floating) {
        ("", true) => Some(Type::DOUBLE),
        ("", false) => Some(Type::I32),
        (suffix, is_floating) => type_named(suffix).filter(|ty| !(is_floating && ty.is_integer())),
    };
    Ok(Literal {
        value: numeral.value,
        ty: ty.ok_or(BadNumber::Malformed)?,
        is_open: numeral.suffix.is_empty(),
    })
}
