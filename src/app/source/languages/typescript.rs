//! The syntax of JavaScript and TypeScript, which share the grammars of TypeScript.

use super::{Kind::*, Syntax, USUAL};

pub static SYNTAX: Syntax = Syntax {
    // `<a>b` is a cast in the first grammar, and an element in the second.
    grammars: &[
        || tree_sitter_typescript::LANGUAGE_TYPESCRIPT.into(),
        || tree_sitter_typescript::LANGUAGE_TSX.into(),
    ],
    kinds: &[
        (Block, "program statement_block class_body"),
        (
            Function,
            "function_declaration function_expression arrow_function method_definition \
             generator_function generator_function_declaration",
        ),
        (Class, "class class_declaration abstract_class_declaration"),
        (Loop, "for_in_statement"),
        (
            Declaration,
            "lexical_declaration variable_declaration public_field_definition",
        ),
        (Declarator, "variable_declarator"),
        (Parameters, "formal_parameters"),
        (Parameter, "required_parameter optional_parameter"),
        (TypeAlias, "type_alias_declaration"),
        (Import, "import_statement"),
        (
            Name,
            "property_identifier private_property_identifier shorthand_property_identifier_pattern",
        ),
        (Number, "number"),
        (String, "string"),
        (Member, "member_expression"),
        (Element, "subscript_expression"),
        (Arguments, "arguments"),
        (Unary, "template_substitution jsx_expression"),
        (Brackets, "as_expression non_null_expression"),
        (Conditional, "ternary_expression"),
        (Assignment, "augmented_assignment_expression"),
        (Collection, "array object"),
        (Pair, "pair"),
        (Pattern, "object_pattern array_pattern pair_pattern"),
    ],
    other_numbers: "Float32Array",
    has_references: false,
    ..USUAL
};
