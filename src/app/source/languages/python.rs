//! The syntax of Python.

use super::{Kind::*, Syntax, USUAL};

pub static SYNTAX: Syntax = Syntax {
    grammars: &[|| tree_sitter_python::LANGUAGE.into()],
    kinds: &[
        (Block, "module"),
        (Function, "function_definition lambda"),
        (Class, "class_definition"),
        (Loop, "for_in_clause"),
        (Parameters, "parameters lambda_parameters"),
        (
            Parameter,
            "typed_parameter default_parameter typed_default_parameter",
        ),
        (Import, "import_statement import_from_statement"),
        (Renaming, "aliased_import"),
        (Wildcard, "wildcard_import"),
        (Number, "integer float"),
        (String, "string"),
        (Member, "attribute dotted_name"),
        (Element, "subscript"),
        (Call, "call"),
        (
            Binary,
            "binary_operator comparison_operator boolean_operator",
        ),
        (Unary, "unary_operator not_operator interpolation"),
        (Conditional, "conditional_expression"),
        (Assignment, "assignment augmented_assignment"),
        (Collection, "list tuple dictionary expression_list"),
        (Pair, "pair keyword_argument"),
        (
            Pattern,
            "pattern_list tuple_pattern list_pattern as_pattern_target",
        ),
    ],
    lengths: &[("len", "int")],
    boxed_types: &[("Optional[float]", "float"), ("float | None", "float")],
    other_numbers: "Decimal Fraction timedelta float16 float32 int16 int32",
    libraries: "math numpy",
    has_references: false,
    ..USUAL
};
