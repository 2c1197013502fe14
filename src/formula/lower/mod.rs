//! Turns a formula's text into its program of typed operations, under one language's rules.

mod bits;
mod builder;
mod calls;
pub mod choice;
mod conditions;
mod fusing;
mod inference;
pub mod request;
pub mod variable;

use super::{
    languages::{
        library::{FUNCTIONS, stem},
        rules::{Assignment, Rules},
    },
    program::{Op, Program},
    syntax::{
        lexer::tokens,
        parser::Parser,
        places::enclosed,
        statements::read_type,
        tree::{Construct, Declared, Item, Syntax},
    },
    types::Type,
};
use crate::error::quoted;
use crate::exact::{range::Range, reader::well_known};
use crate::model::{dialect::Condition, platform::Platform};
use crate::text::caret::{Parsed, mark};
use builder::{Builder, Built, Expr};
use request::Request;
use rug::Rational;
use std::collections::HashMap;

/// The digits of a named constant that are kept, far more than any type has.
const NAMED_BITS: u32 = 256;

/// A line's program, and how it was read.
pub struct Lowered {
    pub program: Program,
    pub conditions: Vec<Condition>,
    pub rules: &'static Rules,
    pub request: Request,
}

pub fn read(text: &str, rules: &'static Rules, request: &Request) -> Parsed<Lowered> {
    let dialect = request.dialect;
    let platform = if rules.semantics.depends_on_platform {
        dialect.platform
    } else {
        Platform::default()
    };
    let tokens = tokens(text, rules, dialect.language.is_some(), request.is_pasted)?;
    let Syntax {
        mut items,
        result,
        last_statement,
        mut spelled_types,
    } = Parser::new(tokens, rules, platform, request.is_pasted).formula()?;
    let mut types = HashMap::new();
    for (name, text) in &request.types {
        let why = || {
            format!(
                "{} is not a type of {} that phloor knows",
                quoted(text),
                rules.language.title()
            )
        };
        let ty = read_type(text, rules, platform).map_or_else(|| mark(0, why()), Ok)?;
        types.insert(&name[..], ty);
        spelled_types.insert(0, (ty, text.clone()));
    }
    for item in &mut items {
        if let Construct::Set { name, declares, .. } = &mut item.construct {
            *declares = types.get(name).map(|&ty| Declared::As(ty)).or(*declares);
        }
    }
    let unknowns = variable::give_values(&mut items, rules, request, &types);
    let mut variable = variable::find(text, &mut items, rules, request, &types)?;
    let length = (rules.library.length)(&variable.name).filter(|_| !variable.is_declared);
    spelled_types.splice(0..0, length.map(|name| (variable.ty, name.into())));
    if request.step.as_ref().is_some_and(|step| !step.is_integer()) && variable.ty.is_integer() {
        let ty = (rules.types.name)(variable.ty);
        return mark(
            0,
            format!(
                "{} has the type {ty}, so its step must be whole",
                quoted(&variable.name)
            ),
        );
    }
    if rules.semantics.infers_literals {
        inference::infer(&mut items, rules, variable.ty)?;
    }
    join_least_integers(&mut items);
    let (builder, k) = Builder::new(rules, platform, variable.ty, request);
    let mut lowering = Lowering {
        builder,
        k,
        names: HashMap::new(),
        is_pasted: request.is_pasted,
        used_assignments: Vec::new(),
    };
    if !variable.is_difference {
        // The line may assign to its variable.
        lowering.names.insert(
            &variable.name,
            Named {
                declared: Some(variable.ty),
                ..Named::default()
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
    let Lowering {
        mut builder,
        used_assignments,
        ..
    } = lowering;
    let is_open = rules.is_statically_typed()
        && (variable.is_difference || !(variable.is_declared || variable.is_length));
    variable.spelled_type = Some(variable.ty).filter(|_| !is_open);
    if let Some(place) = variable::converted(text, &items, rules, &variable) {
        let is_cast = matches!(items[place].construct, Construct::Cast(_));
        variable.spelled = enclosed(&text[items[place].span.clone()]);
        variable.spelled_type = Some(values[place].ty).filter(|_| is_cast || !is_open);
    }
    let result = values.swap_remove(result);
    let value = result.node;
    let output = if result.ty.is_integer() {
        result
    } else {
        builder.stored_as(result, rules.semantics.result)
    }
    .node;
    let mut domain = steps_within(variable.ty, request.step.as_ref(), platform);
    if variable.is_difference {
        domain.from = 0.into();
    }
    let nodes = builder.nodes;
    let mut found = builder.conditions;
    let mut program = Program {
        text: text.into(),
        language: rules.language,
        variable,
        unknowns,
        domain,
        nodes,
        output,
        value,
        last_statement,
        used_assignments,
        spelled_types,
        library_constants: builder.library_constants,
        rounded: builder.rounded,
    };
    if rules.semantics.depends_on_platform && dialect.fuses() {
        found.extend(fusing::fuse(&mut program, &request.variant));
    }
    found.extend(conditions::of_platform(&program, platform));
    let mut distinct: Vec<Condition> = Vec::new();
    for condition in found {
        if !distinct.contains(&condition) {
            distinct.push(condition);
        }
    }
    Ok(Lowered {
        program,
        conditions: distinct,
        rules,
        request: request.clone(),
    })
}

/// Makes one literal of `-2147483648` and its kin, whose digits alone do not fit their type.
fn join_least_integers(items: &mut [Item]) {
    for place in 1..items.len() {
        if let [number, sign] = &mut items[place - 1..=place]
            && let (Construct::Number(literal), Construct::Unary("-")) =
                (&mut number.construct, &sign.construct)
            && matches!(literal.ty, Type::Int(int) if !int.unsigned && literal.value == -int.limits().from)
        {
            literal.value = -literal.value.clone();
            sign.construct = Construct::Unary("+");
        }
    }
}

/// The k that a variable of this type takes.
fn steps_within(ty: Type, step: Option<&Rational>, platform: Platform) -> Range {
    let whole = ty.stored(platform).whole_numbers();
    match step {
        None => whole,
        Some(step) if ty.is_integer() => Range {
            from: whole.from / step.numer(),
            to: whole.to / step.numer(),
        },
        Some(_) => Range::everything(),
    }
}

#[derive(Clone, Default)]
struct Named {
    value: Option<Expr>,
    /// Where it got that value.
    set_at: usize,
    /// The type that later assignments convert to.
    declared: Option<Type>,
    is_volatile: bool,
}

struct Lowering<'a> {
    builder: Builder,
    k: Expr,
    names: HashMap<&'a str, Named>,
    is_pasted: bool,
    used_assignments: Vec<usize>,
}

impl<'a> Lowering<'a> {
    fn item(&mut self, item: &Item<'a>, mut args: Vec<Expr>) -> Built {
        let Lowering {
            builder, k, names, ..
        } = self;
        let rules = builder.rules;
        let language = builder.rules.language.title();
        match item.construct {
            Construct::Variable | Construct::Absorbed => Ok(k.clone()),
            Construct::Number(ref literal) => match literal.ty {
                Type::Int(int) if !int.holds(literal.value.numer()) => Err(format!(
                    "this number is too large for the type {}",
                    builder.name(literal.ty)
                )),
                ty => Ok(builder.literal(Op::Literal(literal.value.clone()), ty)),
            },
            Construct::Input(ref literal) => Ok(builder.input(literal.value.clone(), literal.ty)),
            Construct::Name(name) => {
                match (
                    names.get(name).and_then(|named| named.value.clone()),
                    (rules.library.constant)(name),
                ) {
                    (Some(value), _) => {
                        self.used_assignments.push(names[name].set_at);
                        Ok(value)
                    }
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
            Construct::Set {
                name,
                declares,
                is_compound,
                is_volatile,
            } => {
                let mut named = self.declare(name, declares, args.first())?;
                named.is_volatile |= is_volatile;
                match (args.pop(), named.value.take()) {
                    (Some(value), _) => {
                        named.set_at = item.at;
                        named.value = Some(self.assigned(value, &named, is_compound)?);
                    }
                    // A value that was given before the line takes the type that the line declares.
                    (None, Some(given)) if self.is_pasted => {
                        named.value = Some(self.assigned(given, &named, true)?)
                    }
                    (None, _) => {}
                }
                let value = named.value.clone().unwrap_or_else(|| self.k.clone());
                self.names.insert(name, named);
                Ok(value)
            }
        }
    }

    /// What is known of a name that a statement declares or sets.
    fn declare(
        &self,
        name: &str,
        declares: Option<Declared>,
        value: Option<&Expr>,
    ) -> Built<Named> {
        let earlier = self.names.get(name);
        let declared = match (declares, earlier) {
            (Some(Declared::As(ty)), _) => Some(ty),
            (Some(Declared::Inferred), _) => value.map(|value| value.ty),
            (None, Some(earlier)) => earlier.declared,
            (None, None) if self.is_pasted || self.builder.rules.grammar.bare_assignment => None,
            (None, None) => {
                return Err(format!(
                    "{} is set but not declared: declare it with its type",
                    quoted(name)
                ));
            }
        };
        Ok(Named {
            declared,
            ..earlier.cloned().unwrap_or_default()
        })
    }

    /// The value as the name holds it. With `narrows`, no cast is needed for that.
    fn assigned(&mut self, value: Expr, named: &Named, narrows: bool) -> Built {
        let builder = &mut self.builder;
        let assignment = builder.rules.semantics.assignment;
        let ty = named
            .declared
            .filter(|_| assignment != Assignment::Unconverted)
            .unwrap_or(value.ty);
        let fits = match (ty, builder.constant(&value)) {
            (Type::Int(int), Some(x)) => value.ty == Type::I32 && int.holds(x.numer()),
            _ => false,
        };
        let allowed = match assignment {
            Assignment::Any | Assignment::Unconverted => true,
            Assignment::Widening => value.ty <= ty || fits,
            Assignment::SameType => value.ty == ty,
        };
        if !(allowed || narrows) {
            let language = builder.rules.language.title();
            let from = builder.name(value.ty);
            let to = builder.name(ty);
            return Err(format!(
                "{language} does not assign {from} to {to} without a cast"
            ));
        }
        let value = builder.cast(value, ty);
        Ok(if named.is_volatile {
            builder.through_memory(value)
        } else {
            value
        })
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
