//! Says how each language is parsed: a file names its grammar, and that grammar's name for each kind of node.

mod cpp;
mod java;
mod python;
mod rust;
mod typescript;
mod unmodelled;

use super::kinds::Kind;
use crate::language::Language;

/// How the sources of one language are parsed. Each list of names has spaces between them.
pub struct Syntax {
    /// The grammars to try, until one parses the source without an error.
    pub grammars: &'static [fn() -> tree_sitter::Language],
    /// The names that most grammars have in common. This one need not have all of them.
    pub common_kinds: &'static [(Kind, &'static str)],
    /// The grammar's own names. One that is in neither list is [`Kind::Other`].
    pub kinds: &'static [(Kind, &'static str)],
    /// The members and functions that give the length of a container, each with its type.
    pub lengths: &'static [(&'static str, &'static str)],
    /// The types that compute as a plain type does, each with that type.
    pub boxed_types: &'static [(&'static str, &'static str)],
    /// The functions that make numbers whose arithmetic phloor does not model.
    pub other_numbers: &'static str,
    /// The first words of the imports that phloor models.
    pub libraries: &'static str,
    /// What joins the parts of an imported path.
    pub link: &'static str,
    /// Whether a variable can be changed by something that it is handed to.
    pub has_references: bool,
}

/// What holds for a language unless its file says otherwise.
const USUAL: Syntax = Syntax {
    grammars: &[],
    common_kinds: &[
        (Kind::Loop, "for_statement while_statement do_statement"),
        (Kind::Statement, "expression_statement"),
        (Kind::Return, "return_statement"),
        (Kind::Declaration, "field_declaration"),
        (Kind::Name, "identifier type_identifier"),
        (Kind::String, "string_literal"),
        (Kind::Call, "call_expression"),
        (Kind::Arguments, "argument_list"),
        (Kind::Binary, "binary_expression"),
        (Kind::Unary, "unary_expression"),
        (Kind::Brackets, "parenthesized_expression"),
        (Kind::Assignment, "assignment_expression"),
        (Kind::Update, "update_expression"),
        (Kind::Comment, "comment"),
        (Kind::Block, "block"),
    ],
    kinds: &[],
    lengths: &[],
    boxed_types: &[],
    other_numbers: "",
    libraries: "",
    link: ".",
    has_references: true,
};

pub fn syntax_of(language: Language) -> &'static Syntax {
    match language {
        Language::C | Language::Cpp => &cpp::SYNTAX,
        Language::Java => &java::SYNTAX,
        Language::Python => &python::SYNTAX,
        Language::Rust => &rust::SYNTAX,
        Language::JavaScript | Language::TypeScript => &typescript::SYNTAX,
        Language::Go => &unmodelled::GO,
        Language::Pascal => &unmodelled::PASCAL,
    }
}

#[cfg(test)]
mod tests {
    use super::{super::kinds::FIELDS, *};
    use crate::language::MODELLED;

    #[test]
    fn the_grammars_have_each_kind_and_field_that_is_listed() {
        let mut fields = Vec::from_iter(FIELDS.iter().flat_map(|(_, names)| names.split(' ')));
        let common = USUAL.common_kinds.iter();
        let mut common = Vec::from_iter(common.flat_map(|(_, names)| names.split(' ')));
        for language in MODELLED.into_iter().chain([Language::Go, Language::Pascal]) {
            let syntax = syntax_of(language);
            let grammar = syntax.grammars.last().unwrap()();
            for name in syntax.kinds.iter().flat_map(|(_, names)| names.split(' ')) {
                assert_ne!(grammar.id_for_node_kind(name, true), 0, "{language} {name}");
            }
            fields.retain(|name| grammar.field_id_for_name(name).is_none());
            common.retain(|name| grammar.id_for_node_kind(name, true) == 0);
        }
        assert_eq!((fields, common), (vec![], vec![]));
    }
}
