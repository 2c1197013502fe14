//! The syntax of JavaScript and TypeScript, which share the grammars of TypeScript.

use super::{Kind::*, Syntax};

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
        (
            Loop,
            "for_statement for_in_statement while_statement do_statement",
        ),
        (Statement, "expression_statement"),
        (Return, "return_statement"),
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
            "identifier property_identifier private_property_identifier type_identifier \
             shorthand_property_identifier_pattern",
        ),
        (Number, "number"),
        (String, "string"),
        (Member, "member_expression"),
        (Element, "subscript_expression"),
        (Call, "call_expression"),
        (Arguments, "arguments"),
        (Binary, "binary_expression"),
        (
            Unary,
            "unary_expression template_substitution jsx_expression",
        ),
        (
            Brackets,
            "parenthesized_expression as_expression non_null_expression",
        ),
        (Conditional, "ternary_expression"),
        (
            Assignment,
            "assignment_expression augmented_assignment_expression",
        ),
        (Update, "update_expression"),
        (Collection, "array object"),
        (Pair, "pair"),
        (Pattern, "object_pattern array_pattern pair_pattern"),
        (Comment, "comment"),
    ],
    lengths: &[],
    boxed_types: &[],
    other_numbers: "Float32Array",
    libraries: "",
    link: ".",
    has_references: false,
};
