//! The syntax of Rust.

use super::{Kind::*, Syntax, USUAL};

pub static SYNTAX: Syntax = Syntax {
    grammars: &[|| tree_sitter_rust::LANGUAGE.into()],
    kinds: &[
        (Block, "source_file declaration_list field_declaration_list"),
        (Function, "function_item closure_expression"),
        (Class, "struct_item impl_item trait_item mod_item"),
        (Loop, "for_expression while_expression loop_expression"),
        (Return, "return_expression"),
        (Declaration, "let_declaration const_item static_item"),
        (Pointer, "pointer_type array_type"),
        (Parameters, "parameters closure_parameters"),
        (Parameter, "parameter"),
        (TypeAlias, "type_item"),
        (Import, "use_declaration"),
        (Renaming, "use_as_clause"),
        (Wildcard, "use_wildcard"),
        (Name, "field_identifier"),
        (Number, "integer_literal float_literal"),
        (Member, "field_expression scoped_identifier"),
        (Element, "index_expression"),
        (Arguments, "arguments"),
        (Cast, "type_cast_expression"),
        (Binary, "range_expression"),
        (Assignment, "compound_assignment_expr"),
        (Update, "reference_expression"),
        (Collection, "array_expression tuple_expression"),
        (Pattern, "tuple_pattern tuple_struct_pattern"),
        (Comment, "line_comment block_comment"),
    ],
    lengths: &[("len()", "usize"), ("count()", "usize")],
    libraries: "std core",
    link: "::",
    ..USUAL
};
