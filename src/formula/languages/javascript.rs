//! The rules of JavaScript, where they differ from those of Java.

use super::{
    java,
    library::{Action, Library, Operands, Signature, common, constant_in},
    literal::{BadNumber, LeadingZero, Literal, Numbers, Numeral},
    rules::{Assignment, Declaration, Grammar, Rules, Semantics, Spelling, TypeNames},
};
use crate::exact::rounding::{Cut, Rounding};
use crate::formula::{
    program::{Op, Overflow},
    types::{Int, Type},
};
use crate::language::Language;
use crate::model::platform::Platform;

pub const RULES: Rules = Rules {
    language: Language::JavaScript,
    grammar: Grammar {
        sign_before_power: false,
        operators: &["~", "**", ">>>"],
        declaration: Declaration::TypeAfterColon,
        modifiers: &["export"],
        declarers: &["let", "const", "var"],
        imports: &[],
        bare_assignment: true,
        prefix_casts: false,
        ..java::RULES.grammar
    },
    numbers: Numbers {
        leading_zero: LeadingZero::Refused,
        has_hexadecimal_floats: false,
        literal,
        ..java::RULES.numbers
    },
    types: TypeNames {
        named: |_| None,
        keywords: &[],
        spelled: None,
        name: type_name,
    },
    library: Library {
        constant,
        function,
        ..java::RULES.library
    },
    semantics: Semantics {
        keeps_results_floating: true,
        variable: Type::DOUBLE,
        result: Type::Big,
        converts_operands: false,
        assignment: Assignment::Unconverted,
        cast_overflow: Overflow::Wraps,
        bits_of_reals: true,
        ..java::RULES.semantics
    },
    spelling: Spelling {
        integer_types: &[Type::Big],
        cast: |operand, ty| match ty {
            "BigInt" => format!("BigInt({operand})"),
            _ => format!("Number({operand})"),
        },
        declaration: |name, _| format!("let {name};"),
        cut: Some(cut_name),
        suffix: |_| "n",
        floor_function: None,
        ..java::RULES.spelling
    },
};

const CONSTANTS: &[(&str, &str)] = &[
    ("PI", "pi"),
    ("E", "e"),
    ("SQRT2", "sqrt(2)"),
    ("SQRT1_2", "1/sqrt(2)"),
    ("LN2", "log(2)"),
    ("LN10", "log(10)"),
    ("LOG2E", "log2(e)"),
    ("LOG10E", "log10(e)"),
];

/// The bit operators work in 32-bit integers, which a program cannot name.
fn type_name(ty: Type) -> String {
    match ty {
        Type::Real(_) => "number",
        Type::Big => "BigInt",
        Type::Int(Int { unsigned: true, .. }) => "uint32",
        Type::Int(_) => "int32",
    }
    .into()
}

fn cut_name(rounding: Rounding) -> Option<&'static str> {
    match rounding {
        Rounding::Floor => Some("Math.floor"),
        Rounding::Ceil => Some("Math.ceil"),
        Rounding::Trunc => Some("Math.trunc"),
        Rounding::Round => Some("Math.round"),
        Rounding::RoundEven => None,
    }
}

fn constant(name: &str) -> Option<(&'static str, Type)> {
    if name == "Number.EPSILON" {
        return Some(("1/2^52", Type::DOUBLE));
    }
    let name = name.strip_prefix("Math.")?;
    Some((constant_in(CONSTANTS, name)?, Type::DOUBLE))
}

fn function(name: &str, _: Type, _: Platform) -> Option<Signature> {
    Some(match (name, name.strip_prefix("Math.")) {
        ("Number", _) => Signature::new(Action::Convert, Operands::In(Type::DOUBLE)),
        ("parseInt" | "Number.parseInt", _) => Signature::of(Op::ParseInt, Operands::SameReal),
        ("BigInt", _) => Signature::of(Op::ExactInteger, Operands::Same).giving(Type::Big),
        (_, Some("fround")) => {
            Signature::new(Action::Convert, Operands::In(Type::FLOAT)).giving(Type::DOUBLE)
        }
        (_, Some("round")) => Signature::of(Op::Cut(Cut::HalfUp), Operands::SameReal),
        (_, Some("abs")) => Signature::of(Op::Abs, Operands::SameReal),
        (_, plain) => Signature::new(common(plain?)?, Operands::SameReal),
    })
}

fn literal(numeral: Numeral, _: Platform) -> Result<Literal, BadNumber> {
    match (numeral.suffix.as_str(), numeral.is_floating) {
        ("", _) => numeral.typed(Type::DOUBLE),
        ("n", false) => numeral.typed(Type::Big),
        _ => Err(BadNumber::Malformed),
    }
}
