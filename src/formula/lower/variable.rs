//! Finding a formula's variable: the one name that is read without a value, or the difference of two.

use crate::error::quoted;
use crate::formula::{
    languages::rules::Rules,
    program::Variable,
    syntax::tree::{Construct, Declared, Item},
    types::Type,
};
use crate::text::caret::{Parsed, mark};
use std::collections::{HashMap, HashSet};

/// Of several names without a value, these are the likeliest to be meant as the variable.
const USUAL: [&str; 5] = ["k", "n", "x", "i", "e"];

/// Marks the items that are the variable.
pub fn find(items: &mut [Item], rules: &Rules) -> Parsed<Variable> {
    let (reads, declared) = unset_reads(items, rules);
    let mut names: Vec<&str> = reads.iter().map(|(_, name)| *name).collect();
    let mut seen = HashSet::new();
    names.retain(|name| seen.insert(*name));
    let variable = |name: &str, is_difference: bool| {
        let ty = declared.get(name).copied().flatten();
        let name = if is_difference { "k" } else { name }.into();
        Variable {
            name,
            ty: ty.unwrap_or(rules.semantics.variable),
            is_declared: ty.is_some(),
            is_difference,
        }
    };
    match names[..] {
        [] => {
            let sets_k = items.iter().find(|item| {
                matches!(item.construct, Construct::Set { name: "k", .. }) && !item.args.is_empty()
            });
            return match sets_k {
                Some(item) => mark(
                    item.at,
                    "`k` is given a value, so the line has no variable: leave the value out",
                ),
                None => Ok(variable("k", false)),
            };
        }
        [name] => {
            reads
                .iter()
                .for_each(|&(place, _)| items[place].construct = Construct::Variable);
            return Ok(variable(name, false));
        }
        [a, b] if declared.get(a) == declared.get(b) && absorb_piles(items, &reads) => {
            return Ok(variable(a, true));
        }
        _ => {}
    }
    let rank = |name: &&str| {
        (
            !declared.contains_key(name),
            !USUAL.contains(name),
            name.len(),
        )
    };
    let likeliest = names.iter().copied().min_by_key(rank).unwrap_or_default();
    let &(place, name) = reads
        .iter()
        .find(|(_, name)| *name != likeliest)
        .unwrap_or(&reads[0]);
    mark(items[place].at, undeclared(name, likeliest, rules))
}

/// The names that are declared without a value, each with its type if that is given.
type Declarations<'a> = HashMap<&'a str, Option<Type>>;

/// The places and names of the reads that have no value.
fn unset_reads<'a>(items: &[Item<'a>], rules: &Rules) -> (Vec<(usize, &'a str)>, Declarations<'a>) {
    let mut reads = Vec::new();
    let mut declared = HashMap::new();
    let mut set = HashSet::new();
    for (place, item) in items.iter().enumerate() {
        match item.construct {
            Construct::Name(name) if !set.contains(name) => reads.push((place, name)),
            Construct::Set { name, .. } if !item.args.is_empty() => {
                set.insert(name);
            }
            Construct::Set { name, declares } => {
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
    let is_free = |name: &str| {
        declared.contains_key(name)
            || !(name.contains(['.', ':']) || (rules.library.constant)(name).is_some())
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
    let is_abs = |item: &&Item| matches!(item.construct, Construct::Call(name) | Construct::Method(name) if name.contains("abs"));
    let in_abs: HashSet<usize> = items
        .iter()
        .filter(is_abs)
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

fn undeclared(name: &str, variable: &str, rules: &Rules) -> String {
    let declaration = (rules.spelling.example)(name);
    let fix = if name.len() == 1 && variable.len() == 1 {
        "a line has one variable, or two piles that appear only as `b-a` or `abs(a-b)`; give any other name a value"
            .into()
    } else {
        format!("declare it first, as in `{declaration}`")
    };
    format!(
        "{} is not declared, and {} is taken as the variable: {fix}",
        quoted(name),
        quoted(variable)
    )
}
