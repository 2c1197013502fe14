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

/// For a line that is not clearly in one language.
pub use cpp::LENIENT;

/// The language that a line is read in if it can be, unless another is named.
pub const ASSUMED: Language = Language::Cpp;

/// For a language that [`Language::modelled`] has let through.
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
