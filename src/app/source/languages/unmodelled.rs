//! The syntax of Go and Pascal. `check` does not model them, but `judge` finds the places of its fixes in their trees.

use super::{Kind::*, Syntax, USUAL};

pub static GO: Syntax = Syntax {
    grammars: &[|| tree_sitter_go::LANGUAGE.into()],
    kinds: &[
        (Block, "source_file block statement_list"),
        (
            Declaration,
            "const_declaration var_declaration var_spec_list import_declaration import_spec_list",
        ),
        (Declarator, "const_spec var_spec"),
        (Parameters, "parameter_list"),
        (Import, "import_spec"),
        (Name, "identifier field_identifier"),
        (Number, "int_literal float_literal"),
        (String, "interpreted_string_literal"),
        (Call, "call_expression"),
        (Assignment, "assignment_statement short_var_declaration"),
        (Collection, "expression_list"),
        (Comment, "comment"),
    ],
    common_kinds: &[],
    ..USUAL
};

pub static PASCAL: Syntax = Syntax {
    grammars: &[|| tree_sitter_pascal::LANGUAGE.into()],
    kinds: &[
        (Block, "root program defProc block blockTr statements"),
        (Statement, "statement"),
        (Declaration, "declVars declConsts"),
        (Declarator, "declVar declConst"),
        (Parameters, "declArgs"),
        (Name, "identifier"),
        (Number, "literalNumber"),
        (Call, "exprCall"),
        (Assignment, "assignment"),
        (Comment, "comment"),
    ],
    common_kinds: &[],
    ..USUAL
};
