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
use std::collections::{HashMap, HashSet};

/// Of several names without a value, these are the likeliest to be meant as the variable.
const USUAL: [&str; 5] = ["k", "n", "x", "i", "e"];

/// A name that holds one of these is likelier to be a constant.
const RATES: [&str; 9] = [
    "fps", "rate", "ratio", "scale", "factor", "freq", "hz", "dpi", "phi",
];

/// Marks the items that are the variable. `types` are given from outside the line.
pub fn find(
    text: &str,
    items: &mut [Item],
    rules: &Rules,
    request: &Request,
    types: &HashMap<&str, Type>,
) -> Parsed<Variable> {
    let (reads, declared) = unset_reads(items, rules, request.is_pasted);
    let mut names: Vec<&str> = reads.iter().map(|(_, name)| *name).collect();
    let mut seen = HashSet::new();
    names.retain(|name| seen.insert(*name));
    let variable = |name: &str| {
        let ty = types
            .get(name)
            .copied()
            .or(declared.get(name).copied().flatten());
        let length = (rules.library.length)(name).and_then(rules.types.named);
        Variable {
            name: name.into(),
            spelled: enclosed(name),
            spelled_type: None,
            ty: ty
                .or(length)
                .or(request.variable_type)
                .unwrap_or(rules.semantics.variable),
            is_declared: ty.is_some(),
            is_length: length.is_some(),
            is_difference: false,
        }
    };
    match names[..] {
        _ if request.values.is_some() => return Ok(variable("")),
        [] => {
            let sets_k = items.iter().find(|item| {
                matches!(item.construct, Construct::Set { name: "k", .. }) && !item.args.is_empty()
            });
            return match sets_k {
                Some(item) => mark(
                    item.at,
                    "`k` is given a value, so the line has no variable: leave the value out",
                ),
                None => Ok(variable("k")),
            };
        }
        [name] => {
            reads
                .iter()
                .for_each(|&(place, _)| items[place].construct = Construct::Variable);
            return Ok(variable(name));
        }
        [a, b]
            if variable(a).ty == variable(b).ty
                && variable(a).is_declared == variable(b).is_declared
                && absorb_piles(items, &reads) =>
        {
            let (name, spelled) = name_of_difference(text, items);
            return Ok(Variable {
                name,
                spelled,
                is_length: variable(a).is_length && variable(b).is_length,
                is_difference: true,
                ..variable(a)
            });
        }
        _ => {}
    }
    let likeliest = names
        .iter()
        .copied()
        .min_by_key(|name| rank(name, &declared));
    let likeliest = likeliest.unwrap_or_default();
    let others = reads.iter().filter(|(_, name)| *name != likeliest);
    let &(place, name) = others
        .min_by_key(|(_, name)| !is_like_a_constant(name))
        .unwrap_or(&reads[0]);
    mark(items[place].at, undeclared(name, likeliest))
}

/// The name that is likeliest to be the variable has the least rank.
fn rank(name: &str, declared: &Declarations) -> impl Ord + use<> {
    (
        is_like_a_constant(name),
        !declared.contains_key(name),
        !USUAL.contains(&name),
        name.len(),
    )
}

/// Replaces each name that has no value by the one that the request has for it, and lists those names.
pub fn give_values(
    items: &mut [Item],
    rules: &Rules,
    request: &Request,
    types: &HashMap<&str, Type>,
) -> Vec<Unknown> {
    let Some(values) = &request.values else {
        return Vec::new();
    };
    let (reads, declared) = unset_reads(items, rules, request.is_pasted);
    let mut unknowns: Vec<Unknown> = Vec::new();
    for (place, name) in reads {
        let length = (rules.library.length)(name).and_then(rules.types.named);
        let own = types
            .get(name)
            .copied()
            .or(declared.get(name).copied().flatten())
            .or(length);
        // Whatever takes a name as its last argument is the next item.
        let user = items
            .get(place + 1)
            .filter(|user| user.args.last() == Some(&place));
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
        let usual = request.variable_type.unwrap_or(rules.semantics.variable);
        let given = values.iter().find(|(given, ..)| given == name);
        let (value, ty) = given.map_or((2.into(), usual), |(_, value, ty)| (value.clone(), *ty));
        let literal = |ty: Type| Literal {
            value,
            ty: own.unwrap_or(ty),
            is_open: own.is_none(),
        };
        items[place].construct = if is_exponent {
            Construct::Number(literal(rules.semantics.variable))
        } else {
            Construct::Input(literal(ty))
        };
        if unknowns.iter().all(|known| known.name != name) {
            unknowns.push(Unknown {
                name: name.into(),
                ty: own,
                is_whole: own.map_or(
                    is_cast || is_exponent || is_like_a_length(name),
                    Type::is_integer,
                ),
                is_exponent,
                is_like_a_constant: is_like_a_constant(name),
            });
        }
    }
    unknowns.sort_by_key(|unknown| (unknown.is_exponent, rank(&unknown.name, &declared)));
    unknowns
}

/// Whether an unknown is most likely the length of a list or a string.
pub fn is_like_a_length(name: &str) -> bool {
    let ends = [".len()", ".size()", ".length", ".length()"];
    name.starts_with("len(") || ends.iter().any(|end| name.ends_with(end))
}

/// The item that holds the variable with the conversions around it, if all its uses have the same.
/// A replacement must keep those: without `parseInt`, `width` may be a string.
pub fn converted(text: &str, items: &[Item], rules: &Rules, variable: &Variable) -> Option<usize> {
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
                action => action == Action::RoundToDecimals,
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
fn name_of_difference(text: &str, items: &[Item]) -> (String, String) {
    let is_variable = |item: &Item| matches!(item.construct, Construct::Variable);
    let mut place = items.iter().position(is_variable).unwrap_or_default();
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

/// The names that are declared without a value, each with its type if that is given.
type Declarations<'a> = HashMap<&'a str, Option<Type>>;

/// The places and names of the reads that have no value.
fn unset_reads<'a>(
    items: &[Item<'a>],
    rules: &Rules,
    is_pasted: bool,
) -> (Vec<(usize, &'a str)>, Declarations<'a>) {
    let mut reads = Vec::new();
    let mut declared = HashMap::new();
    let mut set = HashSet::new();
    for (place, item) in items.iter().enumerate() {
        match item.construct {
            Construct::Name(name) if !set.contains(name) => reads.push((place, name)),
            Construct::Set { name, .. } if !item.args.is_empty() => {
                set.insert(name);
            }
            Construct::Set { name, .. } if is_pasted && set.contains(name) => {}
            Construct::Set { name, declares, .. } => {
                set.remove(name);
                declared.insert(
                    name,
                    if let Some(Declared::As(ty)) = declares {
                        Some(ty)
                    } else {
                        None
                    },
                );
            }
            _ => {}
        }
    }
    let is_qualified = |name: &str| {
        if is_pasted {
            is_of_library(name)
        } else {
            name.contains(['.', ':'])
        }
    };
    let is_free = |name: &str| {
        declared.contains_key(name)
            || !(is_qualified(name) || (rules.library.constant)(name).is_some())
    };
    // Python's `e` is the variable where there is no other.
    let alone = !reads.iter().any(|(_, name)| is_free(name));
    reads.retain(|(_, name)| is_free(name) || (alone && *name == "e"));
    (reads, declared)
}

/// Makes each `b-a` the variable, if the two names appear in no other way. Outside `abs`, they must
/// always stand in the same order.
fn absorb_piles(items: &mut [Item], reads: &[(usize, &str)]) -> bool {
    let names: HashMap<usize, &str> = reads.iter().copied().collect();
    let minuend = |item: &Item| match (&item.construct, &item.args[..]) {
        (Construct::Binary("-"), [left, right]) => Some(*names.get(left)?)
            .filter(|name| names.get(right).is_some_and(|other| other != name)),
        _ => None,
    };
    let differences: Vec<(usize, &str)> = items
        .iter()
        .enumerate()
        .filter_map(|(place, item)| Some((place, minuend(item)?)))
        .collect();
    let in_abs: HashSet<usize> = items
        .iter()
        .filter(|item| is_abs(item))
        .flat_map(|item| item.args.clone())
        .collect();
    let orders: HashSet<&str> = differences
        .iter()
        .filter(|(place, _)| !in_abs.contains(place))
        .map(|d| d.1)
        .collect();
    if 2 * differences.len() != reads.len() || orders.len() > 1 {
        return false;
    }
    reads
        .iter()
        .for_each(|&(place, _)| items[place].construct = Construct::Absorbed);
    for (place, _) in differences {
        items[place].construct = Construct::Variable;
        items[place].args = Vec::new();
    }
    true
}

fn undeclared(name: &str, variable: &str) -> String {
    let is_plain = name
        .chars()
        .all(|c| c.is_alphanumeric() || "_.".contains(c));
    let setting = if is_plain {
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
