//! The rules of Java, where they differ from those of C.

use super::{
    c,
    library::{Library, Operands, Signature, common, constant_in},
    literal::{BadNumber, Literal, Numbers, Numeral},
    rules::{Assignment, Grammar, Rules, Semantics, Spelling, TypeNames},
};
use crate::exact::rounding::Cut;
use crate::formula::{
    program::{Op, Overflow},
    types::{Int, Type},
};
use crate::language::Language;
use crate::model::platform::Platform;

pub const RULES: Rules = Rules {
    language: Language::Java,
    grammar: Grammar {
        skipped_lines: &[],
        has_preprocessor: false,
        operators: &["~", ">>>"],
        modifiers: &[
            "public",
            "protected",
            "private",
            "static",
            "final",
            "volatile",
            "transient",
        ],
        declarers: &["var"],
        imports: &["import"],
        ..c::RULES.grammar
    },
    numbers: Numbers {
        separators: &['_'],
        literal,
        ..c::RULES.numbers
    },
    types: TypeNames {
        named: type_named,
        keywords: &["byte", "short", "char", "int", "long", "float", "double"],
        spelled: None,
        name: type_name,
    },
    library: Library {
        constant,
        function,
        ..c::RULES.library
    },
    semantics: Semantics {
        depends_on_platform: false,
        assignment: Assignment::Widening,
        signed_overflow: Overflow::Wraps,
        shift_overflow: Overflow::Wraps,
        cast_overflow: Overflow::Saturates,
        casts_through_int: true,
        masks_shift_counts: true,
        real_remainder: true,
        ..c::RULES.semantics
    },
    spelling: Spelling {
        integer_types: &[Type::I64],
        nearest: |x| format!("Math.round({x})"),
        suffix: |n| if Int::signed(32).holds(n) { "" } else { "L" },
        widest_literal: None,
        floor_function: Some("Math.floorDiv"),
        by_sign: None,
        ..c::RULES.spelling
    },
};

const TYPES: [(&str, Type); 7] = [
    ("byte", Type::Int(Int::signed(8))),
    ("short", Type::Int(Int::signed(16))),
    ("char", Type::Int(Int::unsigned(16))),
    ("int", Type::I32),
    ("long", Type::I64),
    ("float", Type::FLOAT),
    ("double", Type::DOUBLE),
];

const CONSTANTS: &[(&str, &str)] = &[("PI", "pi"), ("E", "e"), ("TAU", "2*pi")];

fn type_named(word: &str) -> Option<Type> {
    let (_, ty) = TYPES.iter().find(|(name, _)| *name == word)?;
    Some(*ty)
}

/// `>>>` works on the unsigned twin of a type, which goes by the same name.
fn type_name(ty: Type) -> String {
    let signed = match ty {
        Type::U32 => Type::I32,
        Type::U64 => Type::I64,
        other => other,
    };
    let found = TYPES.iter().find(|(_, known)| *known == signed);
    found.map_or("BigInt", |(name, _)| name).into()
}

fn member_of_math(name: &str) -> Option<&str> {
    let name = name.trim_start_matches("java.lang.");
    name.strip_prefix("Math.")
        .or(name.strip_prefix("StrictMath."))
}

fn constant(name: &str) -> Option<(&'static str, Type)> {
    Some((constant_in(CONSTANTS, member_of_math(name)?)?, Type::DOUBLE))
}

fn function(name: &str, first: Type, _: Platform) -> Option<Signature> {
    let name = member_of_math(name)?;
    let round = Signature::of(Op::Cut(Cut::HalfUp), Operands::FloatFirst);
    Some(match name {
        "round" if first == Type::DOUBLE => round.giving(Type::I64),
        "round" => round.giving(Type::I32),
        "rint" => Signature::of(Op::Cut(Cut::HalfEven), Operands::In(Type::DOUBLE)),
        "fma" => Signature::of(Op::Fma, Operands::FloatFirst),
        "abs" => Signature::of(Op::Abs, Operands::Same),
        "floorDiv" => Signature::of(Op::FloorDiv, Operands::SameInteger),
        "trunc" | "log2" => return None,
        _ => Signature::new(common(name)?, Operands::In(Type::DOUBLE)),
    })
}

fn literal(numeral: Numeral, _: Platform) -> Result<Literal, BadNumber> {
    match (numeral.suffix.as_str(), numeral.is_floating) {
        ("f", _) => numeral.typed(Type::FLOAT),
        ("d", _) | ("", true) => numeral.typed(Type::DOUBLE),
        ("", false) => integer_literal(numeral, Int::signed(32)),
        ("l", false) => integer_literal(numeral, Int::signed(64)),
        _ => Err(BadNumber::Malformed),
    }
}

/// In another radix than ten it may fill the sign bit too. The size of the least integer is left as
/// it is, since it may follow a minus sign.
fn integer_literal(mut numeral: Numeral, int: Int) -> Result<Literal, BadNumber> {
    let ty = Type::Int(int);
    let value = numeral.value.numer().clone();
    if numeral.radix != 10 && Int::unsigned(int.bits).holds(&value) {
        numeral.value = int.wrap(value).into();
    } else if !int.holds(&-value) {
        let advice = format!("{}: add `L` or `.0`", type_name(ty));
        return Err(BadNumber::TooLarge(advice));
    }
    numeral.typed(ty)
}
