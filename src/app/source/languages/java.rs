//! The syntax of Java.

use super::{Kind::*, Syntax, USUAL};

pub static SYNTAX: Syntax = Syntax {
    grammars: &[|| tree_sitter_java::LANGUAGE.into()],
    kinds: &[
        (
            Block,
            "program constructor_body class_body interface_body enum_body_declarations",
        ),
        (
            Function,
            "method_declaration constructor_declaration lambda_expression",
        ),
        (
            Class,
            "class_declaration interface_declaration enum_declaration record_declaration",
        ),
        (Loop, "enhanced_for_statement"),
        (
            Declaration,
            "local_variable_declaration constant_declaration",
        ),
        (Declarator, "variable_declarator"),
        (Pointer, "array_type"),
        (Parameters, "formal_parameters inferred_parameters"),
        (Parameter, "formal_parameter"),
        (Package, "package_declaration"),
        (Import, "import_declaration"),
        (Wildcard, "asterisk"),
        (
            Number,
            "decimal_integer_literal decimal_floating_point_literal",
        ),
        (Member, "field_access scoped_identifier"),
        (Element, "array_access"),
        (Call, "method_invocation"),
        (Cast, "cast_expression"),
        (Conditional, "ternary_expression"),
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
    libraries: "java",
    has_references: false,
    ..USUAL
};
