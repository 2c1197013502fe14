//! The kinds of node and the fields that phloor tells apart, in terms that all languages share.
//!
//! Each file in `languages/` says which of its grammar's kinds belong to each of these.

/// What a node of a syntax tree is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
pub enum Kind {
    /// Anything that holds statements or members, such as a file, a pair of braces or an `#if`.
    Block,
    /// A function, a method or a lambda, with its body.
    Function,
    /// Anything that has named members: a class, a struct, an `impl` or a namespace.
    Class,
    Loop,
    /// An expression that stands as a statement.
    Statement,
    Return,
    /// A statement that declares names, such as `int a = 1, b;`.
    Declaration,
    /// One name of a declaration with its value, such as `a = 1`.
    Declarator,
    /// A pointer or an array, in a declarator or in a type.
    Pointer,
    /// The `&x` of a declarator in C++.
    Reference,
    /// The name and the parameters of a function in C or C++.
    Signature,
    /// The `-> int` after the parameters of a function in C++.
    ResultType,
    Parameters,
    Parameter,
    /// The left side of an assignment that binds several names at once.
    Pattern,
    /// The number of bits of a bit field.
    Width,
    /// A `typedef`, or its like.
    TypeAlias,
    /// The `package` declaration of a Java source.
    Package,
    Import,
    /// The `a as b` of an import.
    Renaming,
    /// The `*` of an import.
    Wildcard,
    Include,
    /// A `#define`.
    Macro,
    /// The text after the name of a directive, which is not parsed.
    MacroBody,
    /// An identifier of a value, a member or a type.
    Name,
    /// A type of C or C++ that is written with keywords, such as `long double`.
    BuiltInType,
    Number,
    String,
    /// `a.b`, `a->b` or `a::b`. The owner is the first child, and the member is the last.
    Member,
    /// `a[i]`. The owner is the first child.
    Element,
    Call,
    Arguments,
    Cast,
    Binary,
    Unary,
    /// An expression in brackets, or with an annotation that does not change its value.
    Brackets,
    /// `c ? a : b`.
    Conditional,
    /// `a = b`, and also `a += b`.
    Assignment,
    /// `a++`, or `&a`: an operator through which its operand may change.
    Update,
    /// A literal list, tuple, array, dictionary or object.
    Collection,
    /// A key with its value, in a dictionary or among arguments.
    Pair,
    Comment,
    Other,
}

/// What a node is to its parent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    /// What is declared, or the key of a pair.
    Name,
    Type,
    Value,
    Left,
    Operator,
    Right,
    Condition,
    Parameters,
    Body,
    /// The module or file that is imported from.
    Module,
    Other,
}

/// The grammars' names for each field.
pub const FIELDS: [(Field, &str); 10] = [
    (Field::Name, "name declarator pattern key"),
    (Field::Type, "type return_type"),
    (Field::Value, "value default_value"),
    (Field::Left, "left lhs"),
    (Field::Operator, "operator"),
    (Field::Right, "right rhs"),
    (Field::Condition, "condition"),
    (Field::Parameters, "parameters parameter"),
    (Field::Body, "body"),
    (Field::Module, "module_name path"),
];
