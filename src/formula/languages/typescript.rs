//! TypeScript, which computes as JavaScript does. Its annotations convert nothing.

use super::{
    javascript,
    rules::{Grammar, Rules, Spelling, TypeNames},
};
use crate::formula::types::Type;
use crate::language::Language;

pub const RULES: Rules = Rules {
    language: Language::TypeScript,
    grammar: Grammar {
        modifiers: &["export", "declare", "readonly"],
        suffix_casts: true,
        ..javascript::RULES.grammar
    },
    types: TypeNames {
        named: type_named,
        ..javascript::RULES.types
    },
    spelling: Spelling {
        declaration: |name, ty| format!("let {name}: {};", ty.to_lowercase()),
        ..javascript::RULES.spelling
    },
    ..javascript::RULES
};

fn type_named(word: &str) -> Option<Type> {
    match word {
        "number" => Some(Type::DOUBLE),
        "bigint" => Some(Type::Big),
        _ => None,
    }
}
