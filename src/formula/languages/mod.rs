//! A file for each language: how it is written, how it computes, and how a replacement is spelled in it.
//!
//! Each file gives one [`Rules`]. Code outside this folder asks those, and never which language it has.

mod c;
mod cpp;
pub mod guess;
mod java;
mod javascript;
pub mod library;
pub mod literal;
mod python;
pub mod rules;
mod rust;
mod typescript;

use crate::language::Language;
use rules::Rules;

/// The rules for a line that is not clearly in one language.
pub use cpp::LENIENT;

/// The language that a line is read in if it can be, unless another is named.
pub const ASSUMED: Language = Language::Cpp;

/// The rules of a language that [`Language::modelled`] accepts.
pub fn rules_of(language: Language) -> &'static Rules {
    match language {
        Language::C => &c::RULES,
        Language::Cpp => &cpp::RULES,
        Language::Java => &java::RULES,
        Language::Python => &python::RULES,
        Language::JavaScript => &javascript::RULES,
        Language::Rust => &rust::RULES,
        Language::TypeScript => &typescript::RULES,
        Language::Go | Language::Pascal => unreachable!("no line of {language} is read"),
    }
}

/// Whether a function or a type of this name gives an integer in some language.
pub fn is_cut_name(name: &str) -> bool {
    const CUTS: &str = "floor ceil trunc round rint nearbyint lround llround lrint llrint around fix \
        round_ties_even floorDiv ceilDiv div_euclid div_ceil divmod modf __floor__ __ceil__ parseInt BigInt isqrt astype \
        intValue longValue to_int_unchecked int32 int64 uint32 uint64 unsigned size_t";
    let stem = library::stem(name);
    let is_cut = |name: &str| CUTS.split(' ').any(|cut| cut == name);
    let is_whole = |rules: &&Rules| (rules.types.named)(stem).is_some_and(|ty| ty.is_integer());
    is_cut(stem)
        || stem.strip_suffix(['f', 'l', 'q']).is_some_and(is_cut)
        || [&c::RULES, &java::RULES, &rust::RULES].iter().any(is_whole)
}
