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
        article: |ty| match ty {
            Type::Int(Int { unsigned: true, .. }) | Type::I32 | Type::I128 => "an",
            _ => "a",
        },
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
    let suffixes = [
        ('f', Real::Float),
        ('l', Real::LongDouble),
        ('q', Real::Quad),
    ];
    let suffixed = |(suffix, real): (char, Real)| {
        of_math_h(
            name.strip_suffix(suffix)?,
            Operands::In(Type::Real(real)),
            long,
        )
    };
    of_math_h(name, plain, long).or_else(|| suffixes.into_iter().find_map(suffixed))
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
    let real = match numeral.suffix.as_str() {
        "" => Real::Double,
        "f" => Real::Float,
        "l" => Real::LongDouble,
        "q" => Real::Quad,
        _ => return Err(BadNumber::Malformed),
    };
    numeral.typed(Type::Real(real))
}

/// It has the first type that holds it. Only a `u` or another radix makes that an unsigned one.
fn integer_literal(numeral: Numeral, platform: Platform) -> Result<Literal, BadNumber> {
    let suffix = numeral.suffix.as_str();
    let least_bits = match suffix
        .strip_prefix('u')
        .or(suffix.strip_suffix('u'))
        .unwrap_or(suffix)
    {
        "" => 32,
        "l" => platform.abi().long_bits,
        "ll" => 64,
        _ => return Err(BadNumber::Malformed),
    };
    let has_allowed_sign = |int: &Int| {
        if suffix.contains('u') {
            int.unsigned
        } else {
            !int.unsigned || numeral.radix != 10
        }
    };
    let found = [
        Int::signed(32),
        Int::unsigned(32),
        Int::signed(64),
        Int::unsigned(64),
    ]
    .into_iter()
    .find(|int| {
        int.bits >= least_bits && has_allowed_sign(int) && int.holds(numeral.value.numer())
    });
    match found {
        Some(int) => numeral.typed(Type::Int(int)),
        None => Err(BadNumber::TooLarge(
            "long long: add `.0`, or `u` if it is below 2^64".into(),
        )),
    }
}

/// The names of `stdint.h`, and those that contestants usually define.
fn type_named(word: &str) -> Option<Type> {
    match word.trim_start_matches("std::") {
        "ll" | "LL" | "__int64" | "intmax_t" => Some(Type::I64),
        "ull" | "ULL" | "uintmax_t" => Some(Type::U64),
        "ld" | "LD" => Some(Type::Real(Real::LongDouble)),
        "__float128" | "_Float128" => Some(Type::Real(Real::Quad)),
        word => match word
            .trim_start_matches("__")
            .strip_suffix("_t")?
            .split_once("int")?
        {
            (sign @ ("" | "u"), bits) => Type::sized(bits, sign == "u"),
            _ => None,
        },
    }
}

/// The type that keywords spell, in any order. A plain `char` is left out: its sign varies.
fn type_spelled(words: &[&str], platform: Platform) -> Option<Type> {
    let (signs, mut rest): (Vec<&str>, Vec<&str>) =
        words.iter().partition(|word| word.ends_with("signed"));
    rest.sort_unstable();
    let as_pointer = |unsigned: bool| {
        Type::Int(Int {
            bits: platform.abi().pointer_bits,
            unsigned,
        })
    };
    let bits = match (signs.len(), rest.as_slice()) {
        (0, ["float"]) => return Some(Type::FLOAT),
        (0, ["double"]) => return Some(Type::DOUBLE),
        (0, ["double", "long"]) => return Some(Type::Real(Real::LongDouble)),
        (0, ["size_t" | "std::size_t" | "uintptr_t"]) => return Some(as_pointer(true)),
        (0, [name]) if name.ends_with("_t") => return Some(as_pointer(false)),
        (1, ["char"]) => 8,
        (..=1, ["short"] | ["int", "short"]) => 16,
        (1, []) | (..=1, ["int"]) => 32,
        (..=1, ["long"] | ["int", "long"]) => platform.abi().long_bits,
        (..=1, ["long", "long"] | ["int", "long", "long"]) => 64,
        (..=1, ["__int128"]) => 128,
        _ => return None,
    };
    Some(Type::Int(Int {
        bits,
        unsigned: signs == ["unsigned"],
    }))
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
