//! What each language calls its types.

use crate::formula::types::{Int, Real, Type};
use crate::model::{dialect::Language, platform::Platform};

/// The words that spell a type together in C.
pub const C_KEYWORDS: [&str; 9] = ["signed", "unsigned", "char", "short", "int", "long", "__int128", "float", "double"];

fn sized(bits: &str, unsigned: bool) -> Option<Type> {
    let bits = bits.parse().ok().filter(|bits| [8, 16, 32, 64, 128].contains(bits))?;
    Some(Type::Int(Int { bits, unsigned }))
}

/// The type that one word stands for.
pub fn named(language: Language, word: &str) -> Option<Type> {
    match (language, word.trim_start_matches("std::")) {
        (Language::C | Language::Cpp, word) => match word {
            "ll" | "LL" | "__int64" => Some(Type::I64),
            "ull" | "ULL" => sized("64", true),
            "ld" | "LD" => Some(Type::Real(Real::LongDouble)),
            "__float128" | "_Float128" => Some(Type::Real(Real::Quad)),
            _ => {
                let (sign, bits) = word.trim_start_matches("__").strip_suffix("_t")?.split_once("int")?;
                sized(bits, sign == "u").filter(|_| ["", "u"].contains(&sign))
            }
        },
        (Language::Java, "byte") => sized("8", false),
        (Language::Java, "short") => sized("16", false),
        (Language::Java, "char") => sized("16", true),
        (Language::Java, "int") => Some(Type::I32),
        (Language::Java, "long") => Some(Type::I64),
        (Language::Java, "float") | (Language::Rust, "f32") => Some(Type::FLOAT),
        (Language::Java, "double") | (Language::Rust, "f64") | (Language::Python, "float") => Some(Type::DOUBLE),
        (Language::Python, "int") => Some(Type::Big),
        (Language::Rust, word) => {
            let bits = word.strip_prefix(['i', 'u'])?;
            sized(if bits == "size" { "64" } else { bits }, word.starts_with('u'))
        }
        _ => None,
    }
}

/// The type that C's keywords spell, in any order. A plain `char` is left out: its sign varies.
pub fn spelled(words: &[&str], platform: Platform) -> Option<Type> {
    let (signs, mut rest): (Vec<&str>, Vec<&str>) = words.iter().partition(|word| word.ends_with("signed"));
    rest.sort_unstable();
    let bits = match (signs.len(), rest.as_slice()) {
        (0, ["float"]) => return Some(Type::FLOAT),
        (0, ["double"]) => return Some(Type::DOUBLE),
        (0, ["double", "long"]) => return Some(Type::Real(Real::LongDouble)),
        (1, ["char"]) => 8,
        (..=1, ["short"] | ["int", "short"]) => 16,
        (1, []) | (..=1, ["int"]) => 32,
        (..=1, ["long"] | ["int", "long"]) => platform.abi().long_bits,
        (..=1, ["long", "long"] | ["int", "long", "long"]) => 64,
        (..=1, ["__int128"]) => 128,
        _ => return None,
    };
    Some(Type::Int(Int { bits, unsigned: signs == ["unsigned"] }))
}

pub fn name(language: Language, ty: Type) -> String {
    let name = match (language, ty) {
        (Language::Python, Type::Real(_)) => "float",
        (Language::Python, _) => "int",
        (Language::JavaScript, Type::Real(_)) => "number",
        (Language::JavaScript, Type::Int(int)) => {
            if int.unsigned {
                "uint32"
            } else {
                "int32"
            }
        }
        (_, Type::Big) => "BigInt",
        (Language::Rust, Type::Int(int)) => return format!("{}{}", if int.unsigned { 'u' } else { 'i' }, int.bits),
        (Language::Rust, Type::FLOAT) => "f32",
        (Language::Rust, Type::Real(_)) => "f64",
        (_, Type::Real(Real::Float)) => "float",
        (_, Type::Real(Real::Double)) => "double",
        (_, Type::Real(Real::LongDouble)) => "long double",
        (_, Type::Real(Real::Quad)) => "__float128",
        (Language::Java, Type::Int(int)) => match (int.bits, int.unsigned) {
            (8, _) => "byte",
            (16, false) => "short",
            (16, true) => "char",
            (32, _) => "int",
            _ => "long",
        },
        (_, Type::Int(int)) => {
            let sign = match (int.unsigned, int.bits) {
                (true, _) => "unsigned ",
                (false, 8) => "signed ",
                (false, _) => "",
            };
            let names = ["char", "short", "int", "long long", "__int128"];
            return format!("{sign}{}", names[(int.bits / 8).ilog2() as usize]);
        }
    };
    name.into()
}
