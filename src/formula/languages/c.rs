//! C, as gcc compiles it. The other languages are described by how they differ from it.

use super::{
    library::{Library, Operands, Signature, common, constant_in},
    literal::{BadNumber, LeadingZero, Literal, Numbers, Numeral},
    rules::{Assignment, Declaration, Grammar, Rules, Semantics, Spelling, TypeNames},
};
use crate::exact::rounding::Cut;
use crate::formula::{
    program::{Op, Overflow},
    syntax::places::enclosed,
    types::{Int, Real, Type},
};
use crate::language::Language;
use crate::model::platform::Platform;

pub const RULES: Rules = Rules {
    language: Language::C,
    grammar: Grammar {
        is_line_based: false,
        skipped_lines: &["#include"],
        has_preprocessor: true,
        operators: &["~"],
        unary_plus: true,
        sign_before_power: true,
        declaration: Declaration::TypeFirst,
        modifiers: &["const", "static", "volatile", "register", "extern"],
        declarers: &[],
        imports: &[],
        bare_assignment: false,
        prefix_casts: true,
        call_casts: false,
        suffix_casts: false,
    },
    numbers: Numbers {
        separators: &['\''],
        leading_zero: LeadingZero::Octal,
        has_hexadecimal_floats: true,
        may_start_with_point: true,
        literal,
    },
    types: TypeNames {
        named: type_named,
        keywords: &[
            "signed",
            "unsigned",
            "char",
            "short",
            "int",
            "long",
            "__int128",
            "float",
            "double",
            "size_t",
            "std::size_t",
            "uintptr_t",
            "ssize_t",
            "ptrdiff_t",
            "std::ptrdiff_t",
            "intptr_t",
            "time_t",
        ],
        spelled: Some(type_spelled),
        name: type_name,
    },
    library: Library {
        constant,
        function: |name, _, platform| function(name, Operands::In(Type::DOUBLE), platform),
        method: None,
        length: |_| None,
    },
    semantics: Semantics {
        depends_on_platform: true,
        infers_literals: false,
        keeps_results_floating: false,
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
        true_division: false,
        masks_shift_counts: false,
        real_remainder: false,
        bits_of_reals: false,
    },
    spelling: Spelling {
        integer_types: &[Type::I64, Type::U64, Type::I128, Type::U128],
        cast: |operand, ty| format!("({ty}){}", enclosed(operand)),
        brackets_casts: false,
        declaration: |name, ty| format!("{ty} {name};"),
        nearest: |x| format!("llround({x})"),
        point: "",
        cut: None,
        suffix: |n| if Int::signed(64).holds(n) { "" } else { "u" },
        widest_literal: Some(Int::unsigned(64)),
        floor_division: None,
        floor_function: None,
        by_sign: Some(|x, usual, negative| format!("{x} >= 0 ? {usual} : {negative}")),
        integer_root: None,
    },
};

const CONSTANTS: &[(&str, &str)] = &[
    ("M_PI", "pi"),
    ("M_E", "e"),
    ("M_SQRT2", "sqrt(2)"),
    ("M_SQRT1_2", "1/sqrt(2)"),
    ("M_LN2", "log(2)"),
    ("M_LN10", "log(10)"),
    ("M_LOG2E", "log2(e)"),
    ("M_LOG10E", "log10(e)"),
    ("M_PI_2", "pi/2"),
    ("M_PI_4", "pi/4"),
    ("M_1_PI", "1/pi"),
    ("M_2_PI", "2/pi"),
];

/// Looks up a constant of `math.h`. With an `l` at its end, it is a `long double`.
pub fn constant(name: &str) -> Option<(&'static str, Type)> {
    match name.strip_suffix('l') {
        Some(name) => Some((constant_in(CONSTANTS, name)?, Type::Real(Real::LongDouble))),
        None => Some((constant_in(CONSTANTS, name)?, Type::DOUBLE)),
    }
}

/// Looks up a function of the C library. `plain` gives the type of one that has no suffix.
pub fn function(name: &str, plain: Operands, platform: Platform) -> Option<Signature> {
    let long = Type::Int(Int::signed(platform.abi().long_bits));
    match name {
        "abs" => return Some(Signature::of(Op::Abs, Operands::In(Type::I32))),
        "labs" => return Some(Signature::of(Op::Abs, Operands::In(long))),
        "llabs" => return Some(Signature::of(Op::Abs, Operands::In(Type::I64))),
        _ => {}
    }
    of_math_h(name, plain, long).or_else(|| {
        let (stem, suffix) = name.split_at_checked(name.len().checked_sub(1)?)?;
        of_math_h(stem, Operands::In(suffixed_type(suffix)?), long)
    })
}

/// The floating type that a suffix gives to a function or a literal.
fn suffixed_type(suffix: &str) -> Option<Type> {
    match suffix {
        "" => Some(Type::DOUBLE),
        "f" => Some(Type::FLOAT),
        "l" => Some(Type::Real(Real::LongDouble)),
        "q" => Some(Type::Real(Real::Quad)),
        _ => None,
    }
}

fn of_math_h(stem: &str, operands: Operands, long: Type) -> Option<Signature> {
    let cut = |cut: Cut| Signature::of(Op::Cut(cut), operands);
    let to_integer = |rounding: Cut, ty: Type, name: &'static str| Signature {
        gives_spelled: Some(name),
        ..cut(rounding).giving(ty)
    };
    Some(match stem {
        "round" => cut(Cut::HalfAway),
        "lround" => to_integer(Cut::HalfAway, long, "long"),
        "llround" => to_integer(Cut::HalfAway, Type::I64, "long long"),
        "rint" | "nearbyint" => cut(Cut::HalfEven),
        "lrint" => to_integer(Cut::HalfEven, long, "long"),
        "llrint" => to_integer(Cut::HalfEven, Type::I64, "long long"),
        "fma" => Signature::of(Op::Fma, operands),
        "fabs" => Signature::of(Op::Abs, operands),
        "fmod" => Signature::of(Op::Rem, operands),
        _ => Signature::new(common(stem)?, operands),
    })
}

pub fn literal(numeral: Numeral, platform: Platform) -> Result<Literal, BadNumber> {
    if !numeral.is_floating {
        return integer_literal(numeral, platform);
    }
    let ty = suffixed_type(&numeral.suffix).ok_or(BadNumber::Malformed)?;
    numeral.typed(ty)
}

/// It has the first type that holds it. Only a `u` or another radix makes that an unsigned one.
fn integer_literal(numeral: Numeral, platform: Platform) -> Result<Literal, BadNumber> {
    let suffix = numeral.suffix.as_str();
    let size = suffix.strip_prefix('u').or(suffix.strip_suffix('u'));
    let least_bits = match size.unwrap_or(suffix) {
        "" => 32,
        "l" => platform.abi().long_bits,
        "ll" => 64,
        _ => return Err(BadNumber::Malformed),
    };
    let has_u = size.is_some();
    for bits in [least_bits, 64] {
        for int in [Int::signed(bits), Int::unsigned(bits)] {
            let has_allowed_sign = int.unsigned == has_u || (!has_u && numeral.radix != 10);
            if has_allowed_sign && int.holds(numeral.value.numer()) {
                return numeral.typed(Type::Int(int));
            }
        }
    }
    let advice = "long long: add `.0`, or `u` if it is below 2^64";
    Err(BadNumber::TooLarge(advice.into()))
}

/// The names of `stdint.h`, and those that contestants usually define.
fn type_named(word: &str) -> Option<Type> {
    match word.trim_start_matches("std::") {
        "ll" | "LL" | "__int64" | "intmax_t" => Some(Type::I64),
        "ull" | "ULL" | "uintmax_t" => Some(Type::U64),
        "ld" | "LD" => Some(Type::Real(Real::LongDouble)),
        "__float128" | "_Float128" => Some(Type::Real(Real::Quad)),
        word => {
            let plain = word.trim_start_matches("__").strip_suffix("_t")?;
            let (sign, bits) = plain.split_once("int")?;
            Type::sized(bits, sign == "u").filter(|_| ["", "u"].contains(&sign))
        }
    }
}

/// The type that keywords spell, in any order. A plain `char` is left out: its sign varies.
fn type_spelled(words: &[&str], platform: Platform) -> Option<Type> {
    let (signs, mut rest): (Vec<&str>, Vec<&str>) =
        words.iter().partition(|word| word.ends_with("signed"));
    rest.sort_unstable();
    let pointer_bits = platform.abi().pointer_bits;
    let bits = match (signs.len(), rest.as_slice()) {
        (0, ["float"]) => return Some(Type::FLOAT),
        (0, ["double"]) => return Some(Type::DOUBLE),
        (0, ["double", "long"]) => return Some(Type::Real(Real::LongDouble)),
        (0, ["size_t" | "std::size_t" | "uintptr_t"]) => {
            return Some(Type::Int(Int::unsigned(pointer_bits)));
        }
        (0, [name]) if name.ends_with("_t") => pointer_bits,
        (1, ["char"]) => 8,
        (..=1, ["short"] | ["int", "short"]) => 16,
        (1, []) | (..=1, ["int"]) => 32,
        (..=1, ["long"] | ["int", "long"]) => platform.abi().long_bits,
        (..=1, ["long", "long"] | ["int", "long", "long"]) => 64,
        (..=1, ["__int128"]) => 128,
        _ => return None,
    };
    let unsigned = signs == ["unsigned"];
    Some(Type::Int(Int { bits, unsigned }))
}

fn type_name(ty: Type) -> String {
    let int = match ty {
        Type::Int(int) => int,
        Type::Big => return "BigInt".into(),
        Type::Real(Real::Float) => return "float".into(),
        Type::Real(Real::Double) => return "double".into(),
        Type::Real(Real::LongDouble) => return "long double".into(),
        Type::Real(Real::Quad) => return "__float128".into(),
    };
    let sign = match (int.unsigned, int.bits) {
        (true, _) => "unsigned ",
        (false, 8) => "signed ",
        (false, _) => "",
    };
    let size = match int.bits {
        8 => "char",
        16 => "short",
        32 => "int",
        64 => "long long",
        _ => "__int128",
    };
    format!("{sign}{size}")
}
