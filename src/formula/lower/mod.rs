//! Turns a formula's text into its program of typed operations, under one language's rules.

mod bits;
mod builder;
mod calls;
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
    program::{Op, Program, Variable},
    syntax::{
        lexer::tokens,
        parser::Parser,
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
use itertools::Itertools;
use request::Request;
use rug::Rational;
use std::collections::HashMap;
use variable::FreeNames;

/// The digits of a named constant that are kept, far more than any type has.
const NAMED_BITS: u32 = 256;

/// Reads a line into its program, and the conditions under which a real one computes the same.
pub fn read(
    text: &str,
    rules: &'static Rules,
    request: &Request,
) -> Parsed<(Program, Vec<Condition>)> {
    let dialect = request.dialect;
    let platform = if rules.semantics.depends_on_platform {
        dialect.platform
    } else {
        Platform::default()
    };
    let tokens = tokens(text, rules, dialect.language.is_some(), request.is_pasted)?;
    let mut syntax = Parser::new(tokens, rules, platform, request.is_pasted).formula()?;
    let types = impose_types(&mut syntax, rules, platform, request)?;
    let items = &mut syntax.items;
    let free = FreeNames::of(items, rules, request, types);
    let (mut variable, unknowns) = match &request.values {
        Some(values) => (free.variable(""), free.give_values(items, values)),
        None => (free.find_variable(text, items)?, Vec::new()),
    };
    if let Some(name) = (rules.library.length)(&variable.name).filter(|_| !variable.is_declared) {
        syntax.spelled_types.insert(0, (variable.ty, name.into()));
    }
    let step = request.step.as_ref();
    if step.is_some_and(|step| !step.is_integer()) && variable.ty.is_integer() {
        let name = quoted(&variable.name);
        let ty = (rules.types.name)(variable.ty);
        return mark(
            0,
            format!("{name} has the type {ty}, so its step must be whole"),
        );
    }
    if rules.semantics.infers_literals {
        inference::infer(items, rules, variable.ty)?;
    }
    join_least_integers(items);
    let mut builder = Builder::new(rules, platform, request.variant.clone());
    let mut lowering = Lowering {
        k: builder.variable(variable.ty, step.unwrap_or(Rational::ONE)),
        builder: &mut builder,
        names: HashMap::new(),
        is_pasted: request.is_pasted,
    };
    if !variable.is_difference {
        // The line may assign to its variable.
        lowering.names.entry(&variable.name).or_default().declared = Some(variable.ty);
    }
    let mut values = lowering.values(items)?;
    variable::spell(&mut variable, text, items, rules, |place| values[place].ty);
    let mut output = values.swap_remove(syntax.result);
    let value = output.node;
    if !output.ty.is_integer() {
        output = builder.stored_as(output, rules.semantics.result);
    }
    let mut program = Program {
        text: text.into(),
        language: rules.language,
        domain: domain(&variable, step, platform),
        variable,
        unknowns,
        nodes: builder.nodes,
        output: output.node,
        value,
        last_statement: syntax.last_statement,
        used_assignments: builder.used_assignments,
        spelled_types: syntax.spelled_types,
        library_constants: builder.library_constants,
        rounded: builder.rounded,
    };
    let mut conditions = builder.conditions;
    if rules.semantics.depends_on_platform && dialect.fuses() {
        conditions.extend(fusing::fuse(&mut program, &request.variant));
    }
    conditions.extend(conditions::of_platform(&program, platform));
    let distinct = conditions.into_iter().unique().collect();
    Ok((program, distinct))
}

/// Reads the types that the request gives to names, and puts them in place of those that the line declares.
fn impose_types<'a>(
    syntax: &mut Syntax,
    rules: &'static Rules,
    platform: Platform,
    request: &'a Request,
) -> Parsed<HashMap<&'a str, Type>> {
    let mut types = HashMap::new();
    for (name, text) in &request.types {
        let Some(ty) = read_type(text, rules, platform) else {
            let (text, language) = (quoted(text), rules.language.title());
            return mark(
                0,
                format!("{text} is not a type of {language} that phloor knows"),
            );
        };
        types.insert(&name[..], ty);
        syntax.spelled_types.insert(0, (ty, text.clone()));
    }
    for item in &mut syntax.items {
        if let Construct::Set { name, declares, .. } = &mut item.construct {
            *declares = types.get(name).map(|&ty| Declared::As(ty)).or(*declares);
        }
    }
    Ok(types)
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

/// The k that a variable takes, if it is k times the step.
fn domain(variable: &Variable, step: Option<&Rational>, platform: Platform) -> Range {
    let mut domain = variable.ty.stored(platform).whole_numbers();
    match step {
        None => {}
        Some(step) if variable.ty.is_integer() => {
            domain.from /= step.numer();
            domain.to /= step.numer();
        }
        Some(_) => domain = Range::everything(),
    }
    if variable.is_difference {
        domain.from = 0.into();
    }
    domain
}

/// What is known of a name that the line declares or sets.
#[derive(Clone, Default)]
struct Named {
    value: Option<Expr>,
    /// Where it got that value.
    set_at: usize,
    /// The type that later assignments convert to.
    declared: Option<Type>,
    is_volatile: bool,
}

/// Goes through the items of a line, and keeps track of its names.
struct Lowering<'a> {
    builder: &'a mut Builder,
    k: Expr,
    names: HashMap<&'a str, Named>,
    is_pasted: bool,
}

impl<'a> Lowering<'a> {
    fn values(mut self, items: &[Item<'a>]) -> Parsed<Vec<Expr>> {
        let mut values: Vec<Expr> = Vec::with_capacity(items.len());
        for item in items {
            let args = item.args.iter().map(|&arg| values[arg].clone()).collect();
            self.builder.span = item.span.clone();
            let mut value = self.item(item, args).or_else(|why| mark(item.at, why))?;
            value.span = item.span.clone();
            values.push(value);
        }
        Ok(values)
    }

    fn item(&mut self, item: &Item<'a>, mut args: Vec<Expr>) -> Built {
        let builder = &mut *self.builder;
        let rules = builder.rules;
        match item.construct {
            Construct::Variable => Ok(self.k.clone()),
            Construct::Number(ref literal) => match literal.ty {
                Type::Int(int) if !int.holds(literal.value.numer()) => {
                    let ty = builder.name(literal.ty);
                    Err(format!("this number is too large for the type {ty}"))
                }
                ty => Ok(builder.number(&literal.value, ty)),
            },
            Construct::Input(ref literal) => Ok(builder.input(literal.value.clone(), literal.ty)),
            Construct::Name(name) => self.value_of(name),
            Construct::Unary(symbol) => builder.unary(symbol, args.remove(0)),
            Construct::Binary(symbol) => builder.binary(symbol, &args),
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
                let is_declared = declares.is_some() || self.names.contains_key(name);
                if !(is_declared || self.is_pasted || rules.grammar.bare_assignment) {
                    let name = quoted(name);
                    return Err(format!(
                        "{name} is set but not declared: declare it with its type"
                    ));
                }
                let mut named = self.names.remove(name).unwrap_or_default();
                named.is_volatile |= is_volatile;
                match declares {
                    Some(Declared::As(ty)) => named.declared = Some(ty),
                    Some(Declared::Inferred) => named.declared = args.first().map(|value| value.ty),
                    None => {}
                }
                if let Some(value) = args.pop() {
                    named.set_at = item.at;
                    named.value = Some(self.assigned(value, &named, is_compound)?);
                } else if let Some(given) = named.value.take().filter(|_| self.is_pasted) {
                    // A value that was given before the line takes the type that the line declares.
                    named.value = Some(self.assigned(given, &named, true)?);
                }
                let value = named.value.clone().unwrap_or_else(|| self.k.clone());
                self.names.insert(name, named);
                Ok(value)
            }
        }
    }

    /// The value that the line has given to a name, or else the library's constant.
    fn value_of(&mut self, name: &str) -> Built {
        if let Some(named) = self.names.get(name)
            && let Some(value) = &named.value
        {
            self.builder.used_assignments.push(named.set_at);
            return Ok(value.clone());
        }
        let rules = self.builder.rules;
        let (text, ty) = (rules.library.constant)(name).ok_or_else(|| {
            let (name, language) = (quoted(name), rules.language.title());
            format!("{name} is not a constant of {language} that phloor knows")
        })?;
        let digits = well_known(text).enclose(NAMED_BITS).lo;
        Ok(self.builder.literal(Op::Named(text, digits), ty))
    }

    /// The value as the name holds it. With `narrows`, no cast is needed for that.
    fn assigned(&mut self, value: Expr, named: &Named, narrows: bool) -> Built {
        let builder = &mut *self.builder;
        let assignment = builder.rules.semantics.assignment;
        let converts = assignment != Assignment::Unconverted;
        let ty = named.declared.filter(|_| converts).unwrap_or(value.ty);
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
            let spelled = |stem: &&str| rules.library.spelling_of(stem);
            format!(
                "it knows {}",
                FUNCTIONS.iter().filter_map(spelled).join(", ")
            )
        }
    };
    let (name, language) = (quoted(name), rules.language.title());
    format!("{name} is not a function of {language} that phloor models: {fix}")
}
