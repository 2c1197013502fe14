//! The syntax of Java.

use super::{Kind::*, Syntax};

pub static SYNTAX: Syntax = Syntax {
    grammars: &[|| tree_sitter_java::LANGUAGE.into()],
    kinds: &[
        (
            Block,
            "program block constructor_body class_body interface_body enum_body_declarations",
        ),
        (
            Function,
            "method_declaration constructor_declaration lambda_expression",
        ),
        (
            Class,
            "class_declaration interface_declaration enum_declaration record_declaration",
        ),
        (
            Loop,
            "for_statement enhanced_for_statement while_statement do_statement",
        ),
        (Statement, "expression_statement"),
        (Return, "return_statement"),
        (
            Declaration,
            "local_variable_declaration field_declaration constant_declaration",
        ),
        (Declarator, "variable_declarator"),
        (Pointer, "array_type"),
        (Parameters, "formal_parameters inferred_parameters"),
        (Parameter, "formal_parameter"),
        (Package, "package_declaration"),
        (Import, "import_declaration"),
        (Wildcard, "asterisk"),
        (Name, "identifier type_identifier"),
        (
            Number,
            "decimal_integer_literal decimal_floating_point_literal",
        ),
        (String, "string_literal"),
        (Member, "field_access scoped_identifier"),
        (Element, "array_access"),
        (Call, "method_invocation"),
        (Arguments, "argument_list"),
        (Cast, "cast_expression"),
        (Binary, "binary_expression"),
        (Unary, "unary_expression"),
        (Brackets, "parenthesized_expression"),
        (Conditional, "ternary_expression"),
        (Assignment, "assignment_expression"),
        (Update, "update_expression"),
        (Collection, "array_initializer"),
        (Comment, "line_comment block_comment"),
    ],
    lengths: &[("length", "int"), ("length()", "int"), ("size()", "int")],
    boxed_types: &[
        ("Integer", "int"),
        ("Long", "long"),
        ("Double", "double"),
        ("Float", "float"),
    ],
    other_numbers: "",
    libraries: "java",
    link: ".",
    has_references: false,
};
