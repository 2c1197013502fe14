//! The syntax of C and C++, which share the grammar of C++.

use super::{Kind::*, Syntax, USUAL};

pub static SYNTAX: Syntax = Syntax {
    grammars: &[|| tree_sitter_cpp::LANGUAGE.into()],
    kinds: &[
        (
            Block,
            "translation_unit compound_statement field_declaration_list declaration_list \
             preproc_if preproc_ifdef preproc_else preproc_elif",
        ),
        (Function, "function_definition lambda_expression"),
        (
            Class,
            "class_specifier struct_specifier namespace_definition",
        ),
        (Loop, "for_range_loop"),
        (Declaration, "declaration"),
        (Declarator, "init_declarator"),
        (
            Pointer,
            "pointer_declarator array_declarator abstract_pointer_declarator",
        ),
        (Reference, "reference_declarator"),
        (Signature, "function_declarator"),
        (ResultType, "trailing_return_type"),
        (Parameters, "parameter_list"),
        (
            Parameter,
            "parameter_declaration optional_parameter_declaration",
        ),
        (TypeAlias, "type_definition alias_declaration"),
        (Import, "using_declaration"),
        (Include, "preproc_include"),
        (Macro, "preproc_def preproc_function_def"),
        (MacroBody, "preproc_arg"),
        (Name, "field_identifier"),
        (BuiltInType, "primitive_type sized_type_specifier"),
        (Number, "number_literal"),
        (String, "system_lib_string"),
        (Member, "field_expression qualified_identifier"),
        (Element, "subscript_expression"),
        (Cast, "cast_expression"),
        (Conditional, "conditional_expression"),
        (Update, "pointer_expression"),
        (Collection, "initializer_list"),
        (Pattern, "structured_binding_declarator"),
        (Width, "bitfield_clause"),
    ],
    lengths: &[("size()", "size_t"), ("length()", "size_t")],
    libraries: "std",
    link: "::",
    ..USUAL
};
