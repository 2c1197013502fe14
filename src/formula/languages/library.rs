//! The named constants and the functions of each language's standard library.

use super::{Rules, type_names};
use crate::exact::rounding::Cut;
use crate::formula::{
    program::{Function, Op},
    types::{Int, Real, Type},
};
use crate::model::{dialect::Language, platform::Platform};

/// A constant, and its names in C, C++'s `numbers`, Java, Python, JavaScript and Rust.
const CONSTANTS: [(&str, [&str; 6]); 17] = [
    ("pi", ["M_PI", "pi", "PI", "pi", "PI", "PI"]),
    ("e", ["M_E", "e", "E", "e", "E", "E"]),
    ("2*pi", ["", "", "TAU", "tau", "", "TAU"]),
    ("phi", ["", "phi", "", "", "", "GOLDEN_RATIO"]),
    ("sqrt(2)", ["M_SQRT2", "sqrt2", "", "", "SQRT2", "SQRT_2"]),
    ("sqrt(3)", ["", "sqrt3", "", "", "", ""]),
    ("1/sqrt(2)", ["M_SQRT1_2", "", "", "", "SQRT1_2", "FRAC_1_SQRT_2"]),
    ("log(2)", ["M_LN2", "ln2", "", "", "LN2", "LN_2"]),
    ("log(10)", ["M_LN10", "ln10", "", "", "LN10", "LN_10"]),
    ("log2(e)", ["M_LOG2E", "log2e", "", "", "LOG2E", "LOG2_E"]),
    ("log10(e)", ["M_LOG10E", "log10e", "", "", "LOG10E", "LOG10_E"]),
    ("log10(2)", ["", "", "", "", "", "LOG10_2"]),
    ("log2(10)", ["", "", "", "", "", "LOG2_10"]),
    ("pi/2", ["M_PI_2", "", "", "", "", "FRAC_PI_2"]),
    ("pi/4", ["M_PI_4", "", "", "", "", "FRAC_PI_4"]),
    ("1/pi", ["M_1_PI", "inv_pi", "", "", "", "FRAC_1_PI"]),
    ("2/pi", ["M_2_PI", "", "", "", "", "FRAC_2_PI"]),
];

fn java_math(name: &str) -> Option<&str> {
    let name = name.trim_start_matches("java.lang.");
    name.strip_prefix("Math.").or(name.strip_prefix("StrictMath."))
}

/// The text and the type of a named constant.
pub fn constant(rules: &Rules, name: &str) -> Option<(&'static str, Type)> {
    let (column, name, ty) = match (rules.language, name.trim_start_matches("std::").strip_prefix("numbers::")) {
        (Language::Cpp, Some(name)) => (1, name, Type::DOUBLE),
        (Language::C | Language::Cpp, _) => match name.strip_suffix('l') {
            Some(name) => (0, name, Type::Real(Real::LongDouble)),
            None => (0, name, Type::DOUBLE),
        },
        (Language::Java, _) => (2, java_math(name)?, Type::DOUBLE),
        (Language::Python, _) => (3, name.trim_start_matches("math."), Type::DOUBLE),
        (Language::JavaScript, _) => (4, name.strip_prefix("Math.")?, Type::DOUBLE),
        (Language::Rust, _) => {
            let (ty, name) = name.trim_start_matches("std::").trim_start_matches("core::").split_once("::consts::")?;
            (5, name, type_names::named(Language::Rust, ty).filter(|ty| !ty.is_integer())?)
        }
    };
    CONSTANTS.iter().find(|(_, names)| !name.is_empty() && names[column] == name).map(|(text, _)| (*text, ty))
}

/// The type that a function works in.
#[derive(Clone, Copy, Debug)]
pub enum Operands {
    /// Its arguments are converted to this.
    In(Type),
    /// The widest of its arguments, with `double` for an integer, as C++'s overloads have it.
    Overloaded,
    /// `float` unless an argument is a `double`, as Java's overloads have it.
    FloatFirst,
    /// That of its arguments.
    Same,
    /// That of its arguments, which must be floating, or must be integers.
    SameReal,
    SameInteger,
}

/// What a function does once its arguments have its type.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Op(Op),
    /// Nothing but that conversion.
    Convert,
    Power,
}

#[derive(Clone, Debug)]
pub struct Signature {
    pub action: Action,
    pub operands: Operands,
    /// What the result is converted to.
    pub gives: Option<Type>,
}

impl Signature {
    fn new(action: Action, operands: Operands) -> Signature {
        Signature { action, operands, gives: None }
    }

    fn of(op: Op, operands: Operands) -> Signature {
        Signature::new(Action::Op(op), operands)
    }

    fn giving(self, ty: Type) -> Signature {
        Signature { gives: Some(ty), ..self }
    }

    pub fn arity(&self) -> usize {
        match self.action {
            Action::Op(Op::Fma) => 3,
            Action::Power | Action::Op(Op::FloorDiv | Op::Mod | Op::Rem) => 2,
            _ => 1,
        }
    }
}

/// The names that nearly all the languages share.
fn common(name: &str) -> Option<Action> {
    Some(Action::Op(match name {
        "sqrt" => Op::Sqrt,
        "floor" => Op::Cut(Cut::Floor),
        "ceil" => Op::Cut(Cut::Ceil),
        "trunc" => Op::Cut(Cut::Trunc),
        "pow" => return Some(Action::Power),
        _ => Op::Function(Function::ALL.into_iter().find(|function| function.name() == name)?),
    }))
}

/// The function of this name. `first` is the type of its first argument.
pub fn function(rules: &Rules, name: &str, first: Type, platform: Platform) -> Option<Signature> {
    match rules.language {
        Language::C | Language::Cpp => match java_math(name).or(name.strip_prefix("math.")) {
            Some(_) if rules.borrows => borrowed(name),
            Some(_) => None,
            None => of_c(name, rules.language, platform),
        },
        Language::Java => of_java(java_math(name)?, first),
        Language::Python => of_python(name),
        Language::JavaScript => of_javascript(name),
        Language::Rust => {
            let (ty, name) = name.split_once("::")?;
            let operands = Operands::In(type_names::named(Language::Rust, ty)?);
            if name == "from" { Some(Signature::new(Action::Convert, operands)) } else { method(name) }
        }
    }
}

/// The functions of Java and Python that mean the same in a line of C++.
fn borrowed(name: &str) -> Option<Signature> {
    let signature = match name.split_once('.')?.1 {
        "fma" => Signature::of(Op::Fma, Operands::In(Type::DOUBLE)),
        "floor" | "ceil" | "trunc" if name.starts_with("math.") => of_python(name)?.giving(Type::I64),
        plain @ ("sqrt" | "floor" | "ceil" | "trunc") => Signature::new(common(plain)?, Operands::In(Type::DOUBLE)),
        _ => return None,
    };
    Some(signature)
}

fn of_c(name: &str, language: Language, platform: Platform) -> Option<Signature> {
    let long = Type::Int(Int::signed(platform.abi().long_bits));
    let (name, plain) = match language {
        Language::Cpp => (name.trim_start_matches("std::").trim_start_matches("::"), Operands::Overloaded),
        _ => (name, Operands::In(Type::DOUBLE)),
    };
    let stem = |stem: &str, operands: Operands| {
        let cut = |cut: Cut| Signature::of(Op::Cut(cut), operands);
        Some(match stem {
            "round" => cut(Cut::HalfAway),
            "lround" => cut(Cut::HalfAway).giving(long),
            "llround" => cut(Cut::HalfAway).giving(Type::I64),
            "rint" | "nearbyint" => cut(Cut::HalfEven),
            "lrint" => cut(Cut::HalfEven).giving(long),
            "llrint" => cut(Cut::HalfEven).giving(Type::I64),
            "fma" => Signature::of(Op::Fma, operands),
            "fabs" => Signature::of(Op::Abs, operands),
            "fmod" => Signature::of(Op::Rem, operands),
            _ => Signature::new(common(stem)?, operands),
        })
    };
    let suffixes = [('f', Real::Float), ('l', Real::LongDouble), ('q', Real::Quad)];
    let suffixed = |(suffix, real): (char, Real)| stem(name.strip_suffix(suffix)?, Operands::In(Type::Real(real)));
    match name {
        "abs" if language == Language::Cpp => Some(Signature::of(Op::Abs, Operands::Same)),
        "abs" => Some(Signature::of(Op::Abs, Operands::In(Type::I32))),
        "labs" => Some(Signature::of(Op::Abs, Operands::In(long))),
        "llabs" => Some(Signature::of(Op::Abs, Operands::In(Type::I64))),
        _ => stem(name, plain).or_else(|| suffixes.into_iter().find_map(suffixed)),
    }
}

fn of_java(name: &str, first: Type) -> Option<Signature> {
    let result = if first == Type::DOUBLE { Type::I64 } else { Type::I32 };
    Some(match name {
        "round" => Signature::of(Op::Cut(Cut::HalfUp), Operands::FloatFirst).giving(result),
        "rint" => Signature::of(Op::Cut(Cut::HalfEven), Operands::In(Type::DOUBLE)),
        "fma" => Signature::of(Op::Fma, Operands::FloatFirst),
        "abs" => Signature::of(Op::Abs, Operands::Same),
        "floorDiv" => Signature::of(Op::FloorDiv, Operands::SameInteger),
        "trunc" | "log2" => return None,
        _ => Signature::new(common(name)?, Operands::In(Type::DOUBLE)),
    })
}

fn of_python(name: &str) -> Option<Signature> {
    let in_double = Operands::In(Type::DOUBLE);
    let to_int = |action: Action| Signature::new(action, Operands::Same).giving(Type::Big);
    Some(match (name, name.trim_start_matches("math.")) {
        ("int", _) => Signature::new(Action::Convert, Operands::In(Type::Big)),
        ("float", _) => Signature::new(Action::Convert, in_double),
        ("round", _) => to_int(Action::Op(Op::Cut(Cut::HalfEven))),
        ("abs", _) => Signature::of(Op::Abs, Operands::Same),
        ("pow", _) => Signature::new(Action::Power, Operands::Same),
        (_, plain @ ("floor" | "ceil" | "trunc")) => to_int(common(plain)?),
        (_, "isqrt") => Signature::of(Op::Isqrt, Operands::SameInteger),
        (_, "fabs") => Signature::of(Op::Abs, in_double),
        (_, "fmod") => Signature::of(Op::Rem, in_double),
        (_, plain) => Signature::new(common(plain)?, in_double),
    })
}

fn of_javascript(name: &str) -> Option<Signature> {
    Some(match (name, name.strip_prefix("Math.")) {
        ("Number", _) => Signature::new(Action::Convert, Operands::In(Type::DOUBLE)),
        ("BigInt", _) => Signature::of(Op::ExactInteger, Operands::Same).giving(Type::Big),
        (_, Some("fround")) => Signature::new(Action::Convert, Operands::In(Type::FLOAT)).giving(Type::DOUBLE),
        (_, Some("round")) => Signature::of(Op::Cut(Cut::HalfUp), Operands::SameReal),
        (_, Some("abs")) => Signature::of(Op::Abs, Operands::SameReal),
        (_, plain) => Signature::new(common(plain?)?, Operands::SameReal),
    })
}

/// A method of Rust's numbers.
pub fn method(name: &str) -> Option<Signature> {
    Some(match name {
        "round" => Signature::of(Op::Cut(Cut::HalfAway), Operands::SameReal),
        "round_ties_even" => Signature::of(Op::Cut(Cut::HalfEven), Operands::SameReal),
        "mul_add" => Signature::of(Op::Fma, Operands::SameReal),
        "abs" => Signature::of(Op::Abs, Operands::Same),
        "isqrt" => Signature::of(Op::Isqrt, Operands::SameInteger),
        "pow" => Signature::new(Action::Power, Operands::SameInteger),
        "powf" => Signature::new(Action::Power, Operands::SameReal),
        "ln" => Signature::of(Op::Function(Function::Log), Operands::SameReal),
        "log" => return None,
        _ => Signature::new(common(name)?, Operands::SameReal),
    })
}
