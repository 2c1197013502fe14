//! Infers the types of Rust's literals without a suffix, which take the type of whatever they meet, even later.

use crate::formula::{
    languages::rules::Rules,
    syntax::tree::{Construct, Declared, Item},
    types::Type,
};
use crate::text::caret::{Parsed, mark};
use std::collections::HashMap;

/// Sets of items that have one type, and that type once it is known.
struct Classes {
    parents: Vec<usize>,
    types: Vec<Option<Type>>,
}

impl Classes {
    fn root(&self, mut item: usize) -> usize {
        while self.parents[item] != item {
            item = self.parents[item];
        }
        item
    }

    fn known(&self, item: usize) -> Option<Type> {
        self.types[self.root(item)]
    }

    /// Two types that clash are left for the builder to refuse.
    fn fix(&mut self, item: usize, ty: Type) {
        let root = self.root(item);
        self.types[root].get_or_insert(ty);
    }

    fn join(&mut self, item: usize, earlier: usize) {
        let root = self.root(item);
        let other = self.root(earlier);
        self.types[other] = self.types[other].or(self.types[root]);
        self.parents[root] = other;
    }
}

/// Gives each open literal its type.
pub fn infer(items: &mut [Item], rules: &Rules, variable: Type) -> Parsed<()> {
    let mut classes = Classes {
        parents: (0..items.len()).collect(),
        types: vec![None; items.len()],
    };
    let mut names: HashMap<&str, usize> = HashMap::new();
    for (place, item) in items.iter().enumerate() {
        let mut shared: &[usize] = &item.args;
        match item.construct {
            Construct::Number(ref literal) if !literal.is_open => classes.fix(place, literal.ty),
            Construct::Input(ref literal) => classes.fix(place, literal.ty),
            Construct::Variable => classes.fix(place, variable),
            Construct::Name(name) => match (names.get(name), (rules.library.constant)(name)) {
                (Some(&set), _) => classes.join(place, set),
                (None, Some((_, ty))) => classes.fix(place, ty),
                (None, None) => {}
            },
            Construct::Binary("<<" | ">>") => shared = &item.args[..1],
            Construct::Cast(ty) => {
                classes.fix(place, ty);
                if !takes_type_of_cast(items, item.args[0], ty) {
                    shared = &[];
                }
            }
            // The only functions are a type's own, such as `f64::sqrt` and `f64::from`.
            Construct::Call(name) => {
                if let Some(ty) = name.split("::").next().and_then(rules.types.named) {
                    classes.fix(place, ty);
                }
                if name.ends_with("::from") {
                    shared = &[];
                }
            }
            Construct::Method(_) if classes.known(item.args[0]).is_none() => {
                return mark(
                    item.at,
                    "Rust cannot call a method on a number whose type is still open: write it as in `5f64`",
                );
            }
            Construct::Method(name @ ("pow" | "powi")) => {
                let ty = if name == "pow" { Type::U32 } else { Type::I32 };
                shared = &item.args[..1];
                for &exponent in &item.args[1..] {
                    classes.fix(exponent, ty);
                }
            }
            Construct::Set { name, declares, .. } => {
                match (declares, names.get(name)) {
                    (Some(Declared::As(ty)), _) => classes.fix(place, ty),
                    (None, Some(&earlier)) => classes.join(place, earlier),
                    _ => {}
                }
                names.insert(name, place);
            }
            _ => {}
        }
        shared.iter().for_each(|&arg| classes.join(place, arg));
    }
    for (place, item) in items.iter_mut().enumerate() {
        if let Construct::Number(literal) = &mut item.construct
            && let Some(ty) = classes.known(place)
            && literal.can_take(ty)
        {
            literal.ty = ty;
        }
    }
    Ok(())
}

/// A literal that is cast directly, with or without a sign, has the type that it is cast to.
fn takes_type_of_cast(items: &[Item], mut operand: usize, ty: Type) -> bool {
    while let Construct::Unary(_) = items[operand].construct {
        operand = items[operand].args[0];
    }
    matches!(&items[operand].construct, Construct::Number(literal) if literal.can_take(ty))
}
