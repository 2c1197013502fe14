//! C++ with `using namespace std`, and a lenient C++ for lines that are in no one language.

use super::{
    c,
    library::{Library, Operands, Signature, common, constant_in},
    literal::{BadNumber, Literal, Numbers, Numeral},
    rules::{Grammar, Rules, Semantics},
};
use crate::formula::{
    program::{Op, Overflow},
    types::Type,
};
use crate::language::Language;
use crate::model::platform::Platform;

pub const RULES: Rules = Rules {
    language: Language::Cpp,
    grammar: Grammar {
        modifiers: &[
            "const",
            "constexpr",
            "static",
            "inline",
            "volatile",
            "register",
            "extern",
        ],
        declarers: &["auto"],
        call_casts: true,
        ..c::RULES.grammar
    },
    library: Library {
        constant,
        function,
        ..c::RULES.library
    },
    semantics: Semantics {
        shift_overflow: Overflow::Wraps,
        ..c::RULES.semantics
    },
    ..c::RULES
};

/// C++ that also takes the few words of Java and Python that can only mean one thing.
pub const LENIENT: Rules = Rules {
    grammar: Grammar {
        skipped_lines: &["#include", "# "],
        modifiers: &[
            "const",
            "constexpr",
            "static",
            "inline",
            "volatile",
            "register",
            "extern",
            "final",
        ],
        declarers: &["auto", "var"],
        bare_assignment: true,
        ..RULES.grammar
    },
    numbers: Numbers {
        separators: &['\'', '_'],
        literal: lenient_literal,
        ..RULES.numbers
    },
    library: Library {
        function: lenient_function,
        ..RULES.library
    },
    ..RULES
};

/// The constants of `std::numbers`.
const CONSTANTS: &[(&str, &str)] = &[
    ("pi", "pi"),
    ("e", "e"),
    ("phi", "phi"),
    ("sqrt2", "sqrt(2)"),
    ("sqrt3", "sqrt(3)"),
    ("ln2", "log(2)"),
    ("ln10", "log(10)"),
    ("log2e", "log2(e)"),
    ("log10e", "log10(e)"),
    ("inv_pi", "1/pi"),
];

fn constant(name: &str) -> Option<(&'static str, Type)> {
    match name.trim_start_matches("std::").strip_prefix("numbers::") {
        Some(name) => Some((constant_in(CONSTANTS, name)?, Type::DOUBLE)),
        None => c::constant(name),
    }
}

fn function(name: &str, _: Type, platform: Platform) -> Option<Signature> {
    if let Some(name) = name.strip_prefix("__builtin_") {
        return c::function(name, Operands::In(Type::DOUBLE), platform);
    }
    match name.trim_start_matches("std::").trim_start_matches("::") {
        "abs" => Some(Signature::of(Op::Abs, Operands::Same)),
        name => c::function(name, Operands::Overloaded, platform),
    }
}

fn lenient_function(name: &str, first: Type, platform: Platform) -> Option<Signature> {
    let in_double = Operands::In(Type::DOUBLE);
    match name.trim_start_matches("java.lang.").split_once('.') {
        None => function(name, first, platform),
        Some(("math", cut @ ("floor" | "ceil" | "trunc"))) => {
            Some(Signature::new(common(cut)?, Operands::Same).giving(Type::I64))
        }
        Some(("math" | "Math" | "StrictMath", "fma")) => Some(Signature::of(Op::Fma, in_double)),
        Some(("math" | "Math" | "StrictMath", plain @ ("sqrt" | "floor" | "ceil" | "trunc"))) => {
            Some(Signature::new(common(plain)?, in_double))
        }
        Some(_) => None,
    }
}

fn lenient_literal(numeral: Numeral, platform: Platform) -> Result<Literal, BadNumber> {
    if numeral.is_floating && numeral.suffix == "d" {
        numeral.typed(Type::DOUBLE)
    } else {
        c::literal(numeral, platform)
    }
}
