//! From a formula's text to its program, under one language's rules.

mod bits;
mod builder;
mod calls;
mod conditions;
mod fusing;
mod inference;
pub mod reading;
mod variable;

use super::{
    languages::{
        library::{FUNCTIONS, stem},
        rules::{Assignment, Rules},
    },
    program::{Op, Program},
    syntax::{
        lexer::tokens,
        parser::Parser,
        tree::{Construct, Declared, Item, Syntax},
    },
    types::Type,
};
use crate::error::quoted;
use crate::exact::reader::well_known;
use crate::model::{
    dialect::{Condition, Dialect},
    platform::Platform,
};
use crate::text::caret::{Parsed, mark};
use builder::{Builder, Built, Expr};
use std::collections::HashMap;

/// The digits of a named constant that are kept, far more than any type has.
const NAMED_BITS: u32 = 256;

pub fn read(
    text: &str,
    rules: &'static Rules,
    dialect: Dialect,
) -> Parsed<(Program, Vec<Condition>)> {
    let platform = if rules.semantics.depends_on_platform {
        dialect.platform
    } else {
        Platform::default()
    };
    let tokens = tokens(text, rules, dialect.language.is_some())?;
    let Syntax { mut items, result } = Parser::new(tokens, rules, platform).formula()?;
    let variable = variable::find(&mut items, rules)?;
    if rules.semantics.infers_literals {
        inference::infer(&mut items, rules, variable.ty)?;
    }
    let (builder, k) = Builder::new(rules, platform, variable.ty);
    let mut lowering = Lowering {
        builder,
        k,
        names: HashMap::new(),
    };
    if !variable.is_difference {
        // The line may assign to its variable.
        lowering.names.insert(
            &variable.name,
            Named {
                value: None,
                declared: Some(variable.ty),
            },
        );
    }
    let mut values: Vec<Expr> = Vec::with_capacity(items.len());
    for item in &items {
        let args: Vec<Expr> = item.args.iter().map(|&arg| values[arg].clone()).collect();
        lowering.builder.span = item.span.clone();
        let value = lowering
            .item(item, args)
            .or_else(|message| mark(item.at, message))?;
        values.push(Expr {
            span: item.span.clone(),
            ..value
        });
    }
    let mut builder = lowering.builder;
    let result = values.swap_remove(result);
    let output = if result.ty.is_integer() {
        result
    } else {
        builder.stored_as(result, rules.semantics.result)
    }
    .node;
    let mut domain = variable.ty.stored(platform).whole_numbers();
    if variable.is_difference {
        domain.from = 0.into();
    }
    let nodes = builder.nodes;
    let mut found = builder.conditions;
    let mut program = Program {
        text: text.into(),
        language: rules.language,
        variable,
        domain,
        nodes,
        output,
    };
    if rules.semantics.depends_on_platform && dialect.fuses() {
        found.extend(fusing::fuse(&mut program));
    }
    found.extend(conditions::of_platform(&program, platform));
    let mut distinct: Vec<Condition> = Vec::new();
    for condition in found {
        if !distinct.contains(&condition) {
            distinct.push(condition);
        }
    }
    Ok((program, distinct))
}

struct Named {
    value: Option<Expr>,
    /// The type that later assignments convert to.
    declared: Option<Type>,
}

struct Lowering<'a> {
    builder: Builder,
    k: Expr,
    names: HashMap<&'a str, Named>,
}

impl<'a> Lowering<'a> {
    fn item(&mut self, item: &Item<'a>, mut args: Vec<Expr>) -> Built {
        let Lowering { builder, k, names } = self;
        let rules = builder.rules;
        let language = builder.rules.language.title();
        match item.construct {
            Construct::Variable | Construct::Absorbed => Ok(k.clone()),
            Construct::Number(ref literal) => match literal.ty {
                Type::Int(int) if !int.holds(literal.value.numer()) => {
                    Err(format!("this does not fit {}", builder.name(literal.ty)))
                }
                ty => Ok(builder.literal(Op::Literal(literal.value.clone()), ty)),
            },
            Construct::Name(name) => {
                match (
                    names.get(name).and_then(|named| named.value.clone()),
                    (rules.library.constant)(name),
                ) {
                    (Some(value), _) => Ok(value),
                    (None, Some((text, ty))) => Ok(builder
                        .literal(Op::Named(text, well_known(text).enclose(NAMED_BITS).lo), ty)),
                    (None, None) => Err(format!(
                        "{} is not a constant of {language} that phloor knows",
                        quoted(name)
                    )),
                }
            }
            Construct::Unary(symbol) => builder.unary(symbol, args.remove(0)),
            Construct::Binary(symbol) => builder.binary(symbol, args.remove(0), args.remove(0)),
            Construct::Cast(ty) => Ok(builder.cast(args.remove(0), ty)),
            Construct::Call(name) | Construct::Method(name) => {
                let first = args.first().map_or(Type::DOUBLE, |arg| arg.ty);
                let signature = match (&item.construct, rules.library.method) {
                    (Construct::Method(_), Some(method)) => method(name),
                    _ => (rules.library.function)(name, first, builder.platform),
                };
                let signature = signature.ok_or_else(|| unknown_function(name, rules))?;
                builder.call(name, &signature, &args)
            }
            Construct::Set { name, declares } => self.set(name, declares, args.pop()),
        }
    }

    fn set(&mut self, name: &'a str, declares: Option<Declared>, value: Option<Expr>) -> Built {
        let Lowering { builder, k, names } = self;
        let declared = match (declares, names.get(name)) {
            (Some(Declared::As(ty)), _) => Some(ty),
            (Some(Declared::Inferred), _) => value.as_ref().map(|value| value.ty),
            (None, Some(earlier)) => earlier.declared,
            (None, None) if builder.rules.grammar.bare_assignment => None,
            (None, None) => {
                return Err(format!(
                    "{} is set but not declared: declare it with its type",
                    quoted(name)
                ));
            }
        };
        let Some(value) = value else {
            names.insert(
                name,
                Named {
                    value: None,
                    declared,
                },
            );
            return Ok(k.clone());
        };
        let ty = declared
            .filter(|_| builder.rules.semantics.assignment != Assignment::Unconverted)
            .unwrap_or(value.ty);
        let fits = matches!((ty, builder.constant(&value)), (Type::Int(int), Some(x)) if value.ty == Type::I32 && int.holds(x.numer()));
        let allowed = match builder.rules.semantics.assignment {
            Assignment::Any | Assignment::Unconverted => true,
            Assignment::Widening => value.ty <= ty || fits,
            Assignment::SameType => value.ty == ty,
        };
        if !allowed {
            let language = builder.rules.language.title();
            let from = builder.name(value.ty);
            let to = builder.name(ty);
            return Err(format!(
                "{language} does not assign {from} to {to} without a cast"
            ));
        }
        let value = builder.cast(value, ty);
        names.insert(
            name,
            Named {
                value: Some(value.clone()),
                declared,
            },
        );
        Ok(value)
    }
}

fn unknown_function(name: &str, rules: &Rules) -> String {
    let fix = match rules.library.spelling_of(stem(name)) {
        Some(known) => format!("write {}", quoted(&known)),
        None if stem(name) == "isqrt" => {
            "only Python and Rust have one; for C's version write (long long)sqrt(x)".into()
        }
        None => {
            let known: Vec<String> = FUNCTIONS
                .iter()
                .filter_map(|stem| rules.library.spelling_of(stem))
                .collect();
            format!("it knows {}", known.join(", "))
        }
    };
    format!(
        "{} is not a function of {} that phloor models: {fix}",
        quoted(name),
        rules.language.title()
    )
}
