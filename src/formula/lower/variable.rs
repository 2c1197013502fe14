//! Finds a formula's variable: the one name that is read without a value, or the difference of two.

use super::request::Request;
use crate::error::quoted;
use crate::formula::{
    languages::{
        library::{Action, stem},
        literal::Literal,
        rules::Rules,
    },
    program::{Op, Unknown, Variable},
    syntax::{
        places::{bracketed_len, enclosed, is_of_library},
        tree::{Construct, Declared, Item},
    },
    types::Type,
};
use crate::model::platform::Platform;
use crate::text::{
    caret::{Parsed, mark},
    tame::tame_name,
};
use itertools::Itertools;
use rug::Rational;
use std::collections::{HashMap, HashSet};

/// Of several names without a value, these are the likeliest to be meant as the variable.
const USUAL: [&str; 5] = ["k", "n", "x", "i", "e"];

/// A name that holds one of these is likelier to be a constant.
const RATES: [&str; 9] = [
    "fps", "rate", "ratio", "scale", "factor", "freq", "hz", "dpi", "phi",
];

/// The names that a line reads without having given them a value.
pub struct FreeNames<'a> {
    rules: &'static Rules,
    /// The type of a name that is neither declared nor a length.
    usual_type: Type,
    /// The place and the name of each such read.
    reads: Vec<(usize, &'a str)>,
    /// The names that are declared without a value.
    declared: HashSet<&'a str>,
    /// The types that the request or such a declaration gives.
    types: HashMap<&'a str, Type>,
}

impl<'a> FreeNames<'a> {
    /// Finds the free names of a line. `types` are given from outside the line.
    pub fn of(
        items: &[Item<'a>],
        rules: &'static Rules,
        request: &Request,
        mut types: HashMap<&'a str, Type>,
    ) -> FreeNames<'a> {
        let mut reads = Vec::new();
        let mut declared = HashSet::new();
        let mut set = HashSet::new();
        for (place, item) in items.iter().enumerate() {
            match item.construct {
                Construct::Name(name) if !set.contains(name) => reads.push((place, name)),
                Construct::Set { name, .. } if !item.args.is_empty() => {
                    set.insert(name);
                }
                Construct::Set { name, .. } if request.is_pasted && set.contains(name) => {}
                Construct::Set { name, declares, .. } => {
                    set.remove(name);
                    declared.insert(name);
                    match declares {
                        Some(Declared::As(ty)) => types.insert(name, ty),
                        _ => types.remove(name),
                    };
                }
                _ => {}
            }
        }
        let is_known = |name: &str| {
            let is_path = !request.is_pasted && name.contains(['.', ':']);
            is_path || is_of_library(name) || (rules.library.constant)(name).is_some()
        };
        let is_free = |name: &str| declared.contains(name) || !is_known(name);
        // Python's `e` is the variable where there is no other.
        let alone = !reads.iter().any(|(_, name)| is_free(name));
        reads.retain(|(_, name)| is_free(name) || (alone && *name == "e"));
        FreeNames {
            rules,
            usual_type: request.variable_type.unwrap_or(rules.semantics.variable),
            reads,
            declared,
            types,
        }
    }

    /// What the variable is if it has this name.
    pub fn variable(&self, name: &str) -> Variable {
        let declared = self.types.get(name).copied();
        let length = (self.rules.library.length)(name).and_then(self.rules.types.named);
        Variable {
            name: name.into(),
            spelled: enclosed(name),
            spelled_type: None,
            ty: declared.or(length).unwrap_or(self.usual_type),
            is_declared: declared.is_some(),
            is_length: length.is_some(),
            is_difference: false,
        }
    }

    /// Finds the variable, and marks the items that stand for it.
    pub fn find_variable(&self, text: &str, items: &mut [Item]) -> Parsed<Variable> {
        let names: Vec<&str> = self.reads.iter().map(|(_, name)| *name).unique().collect();
        let sets_k = |item: &&Item| {
            matches!(item.construct, Construct::Set { name: "k", .. }) && !item.args.is_empty()
        };
        let variable = match (&names[..], items.iter().find(sets_k)) {
            ([], Some(item)) => {
                let why = "`k` is given a value, so the line has no variable: leave the value out";
                return mark(item.at, why);
            }
            ([], None) => Some(self.variable("k")),
            ([name], _) => Some(self.variable(name)),
            ([a, b], _) => self.difference(text, items, a, b),
            _ => None,
        };
        let Some(variable) = variable else {
            let likeliest = names.into_iter().min_by_key(|name| self.rank(name));
            let likeliest = likeliest.unwrap_or_default();
            let others = self.reads.iter().filter(|(_, name)| *name != likeliest);
            let other = others.min_by_key(|(_, name)| !is_like_a_constant(name));
            let &(place, name) = other.unwrap_or(&self.reads[0]);
            return mark(items[place].at, undeclared(name, likeliest));
        };
        for &(place, _) in &self.reads {
            items[place].construct = Construct::Variable;
        }
        Ok(variable)
    }

    /// Makes each `b-a` the variable, if the two names have one type and appear in no other way.
    /// Outside `abs`, they must always stand in the same order.
    fn difference(&self, text: &str, items: &mut [Item], a: &str, b: &str) -> Option<Variable> {
        let (a, b) = (self.variable(a), self.variable(b));
        let names: HashMap<usize, &str> = self.reads.iter().copied().collect();
        let is_difference = |&place: &usize| {
            let item = &items[place];
            let operands = item.args.iter().filter_map(|arg| names.get(arg));
            matches!(item.construct, Construct::Binary("-")) && operands.unique().count() == 2
        };
        let differences: Vec<usize> = (0..items.len()).filter(is_difference).collect();
        let calls_of_abs = items.iter().filter(|item| is_abs(item));
        let in_abs: HashSet<&usize> = calls_of_abs.flat_map(|item| &item.args).collect();
        let signed = differences.iter().filter(|place| !in_abs.contains(place));
        let is_variable = (a.ty, a.is_declared) == (b.ty, b.is_declared)
            && 2 * differences.len() == self.reads.len()
            && signed
                .map(|&place| names[&items[place].args[0]])
                .all_equal();
        if !is_variable {
            return None;
        }
        for &place in &differences {
            items[place].construct = Construct::Variable;
            items[place].args = Vec::new();
        }
        let (name, spelled) = name_of_difference(text, items, differences[0]);
        Some(Variable {
            name,
            spelled,
            is_length: a.is_length && b.is_length,
            is_difference: true,
            ..a
        })
    }

    /// The name that is likeliest to be the variable has the least rank.
    fn rank(&self, name: &str) -> impl Ord + use<> {
        (
            is_like_a_constant(name),
            !self.declared.contains(name),
            !USUAL.contains(&name),
            name.len(),
        )
    }

    /// Replaces each name by the value that the request has for it, and lists the names.
    pub fn give_values(
        &self,
        items: &mut [Item],
        values: &[(String, Rational, Type)],
    ) -> Vec<Unknown> {
        let mut unknowns: Vec<Unknown> = Vec::new();
        for &(place, name) in &self.reads {
            let variable = self.variable(name);
            let own = (variable.is_declared || variable.is_length).then_some(variable.ty);
            // Whatever takes a name as its last argument is the next item.
            let user = items.get(place + 1);
            let user = user.filter(|user| user.args.last() == Some(&place));
            let is_exponent = user.is_some_and(|user| match user.construct {
                Construct::Binary(symbol) => ["**", "<<", ">>", ">>>"].contains(&symbol),
                Construct::Call(name) | Construct::Method(name) => {
                    user.args.len() == 2 && ["pow", "powi", "round"].contains(&stem(name))
                }
                _ => false,
            });
            // Only an integer needs a cast to a floating type.
            let is_cast =
                user.is_some_and(|user| matches!(user.construct, Construct::Cast(Type::Real(_))));
            let seems_whole = is_cast || is_exponent || is_like_a_length(name);
            let given = values.iter().find(|(given, ..)| given == name);
            let (value, ty) = given.map_or((2.into(), self.usual_type), |(_, value, ty)| {
                (value.clone(), *ty)
            });
            let literal = |ty: Type| Literal {
                value,
                ty: own.unwrap_or(ty),
                is_open: own.is_none(),
            };
            items[place].construct = if is_exponent {
                Construct::Number(literal(self.rules.semantics.variable))
            } else {
                Construct::Input(literal(ty))
            };
            if unknowns.iter().all(|known| known.name != name) {
                unknowns.push(Unknown {
                    name: name.into(),
                    ty: own,
                    is_whole: own.map_or(seems_whole, Type::is_integer),
                    is_exponent,
                    is_like_a_constant: is_like_a_constant(name),
                });
            }
        }
        unknowns.sort_by_key(|unknown| (unknown.is_exponent, self.rank(&unknown.name)));
        unknowns
    }
}

/// Whether an unknown is most likely the length of a list or a string.
pub fn is_like_a_length(name: &str) -> bool {
    let ends = [".len()", ".size()", ".length", ".length()"];
    name.starts_with("len(") || ends.iter().any(|end| name.ends_with(end))
}

/// Notes the line's own text for the variable, and the type of that. `type_of` gives an item's type.
pub fn spell(
    variable: &mut Variable,
    text: &str,
    items: &[Item],
    rules: &Rules,
    type_of: impl Fn(usize) -> Type,
) {
    let is_open = rules.is_statically_typed()
        && (variable.is_difference || !(variable.is_declared || variable.is_length));
    variable.spelled_type = Some(variable.ty).filter(|_| !is_open);
    if let Some(place) = converted(text, items, rules, variable) {
        let is_cast = matches!(items[place].construct, Construct::Cast(_));
        variable.spelled = enclosed(&text[items[place].span.clone()]);
        variable.spelled_type = Some(type_of(place)).filter(|_| is_cast || !is_open);
    }
}

/// The item that holds the variable with the conversions around it, if all its uses have the same.
/// A replacement must keep those: without `parseInt`, `width` may be a string.
fn converted(text: &str, items: &[Item], rules: &Rules, variable: &Variable) -> Option<usize> {
    let may_be_text = !rules.is_statically_typed() && !variable.is_declared;
    let converts = |item: &Item| match item.construct {
        Construct::Cast(ty) => ty.is_integer(),
        Construct::Unary("+" | "~") | Construct::Binary("|") => rules.semantics.bits_of_reals,
        Construct::Call(name) => (rules.library.function)(name, Type::DOUBLE, Platform::default())
            .is_some_and(|signature| match signature.action {
                Action::Convert => may_be_text,
                Action::Op(op) => {
                    matches!(op, Op::Cut(_) | Op::ParseInt | Op::ExactInteger | Op::Abs)
                }
                _ => false,
            }),
        _ => false,
    };
    let outermost = |mut place: usize| {
        // Only a second argument can stand between an item and the call that takes it.
        while let Some(user) = (place + 1..items.len().min(place + 3))
            .find(|&user| items[user].args.first() == Some(&place) && converts(&items[user]))
        {
            place = user;
        }
        place
    };
    let is_use = |place: &usize| matches!(items[*place].construct, Construct::Variable);
    let mut uses = (0..items.len()).filter(is_use).map(outermost);
    let first = uses.next().filter(|&first| converts(&items[first]))?;
    let text_of = |place: usize| &text[items[place].span.clone()];
    let is_alike = uses.all(|other| text_of(other) == text_of(first));
    (is_alike && !variable.is_difference).then_some(first)
}

fn is_like_a_constant(name: &str) -> bool {
    let lower = name.to_lowercase();
    let is_capitals = name.len() > 1 && name == name.to_uppercase();
    let is_rate = |rate: &&str| lower.contains(rate) && !lower.contains("duration");
    is_capitals || RATES.iter().any(is_rate)
}

fn is_abs(item: &Item) -> bool {
    matches!(item.construct, Construct::Call(name) | Construct::Method(name) if name.contains("abs"))
}

/// The name of the difference, which is `k` unless the line gives it one, and the line's text for it.
fn name_of_difference(text: &str, items: &[Item], mut place: usize) -> (String, String) {
    let user = |place: usize| items.iter().position(|item| item.args == [place]);
    if let Some(abs) = user(place).filter(|&user| is_abs(&items[user])) {
        place = abs;
    }
    if let Some(Construct::Set { name, .. }) = user(place).map(|user| &items[user].construct) {
        return (name.to_string(), name.to_string());
    }
    let written = &text[items[place].span.clone()];
    let is_operand = is_abs(&items[place])
        || bracketed_len(written) == Some(written.len()) && written.starts_with('(');
    let spelled = if is_operand {
        written.into()
    } else {
        format!("({written})")
    };
    ("k".into(), spelled)
}

fn undeclared(name: &str, variable: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "_.".contains(c);
    let setting = if name.chars().all(is_plain) {
        format!("{name}=VALUE")
    } else {
        format!("'{name}=VALUE'")
    };
    let piles = if name.len() == 1 && variable.len() == 1 {
        "; two names count as one variable only in a difference such as `b-a` or `abs(a-b)`"
    } else {
        ""
    };
    format!(
        "{} has no value, and {} is taken as the variable: give --set {}, or declare it first{piles}",
        quoted(name),
        quoted(variable),
        tame_name(&setting),
    )
}
