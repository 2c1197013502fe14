//! Finds what a name, a member or an element most likely means at some place of a source.

use super::{
    Source,
    bindings::{Binding, Content, SELVES, WILDCARD, class_name},
    kinds::{Field, Kind},
    tree::{Node, is_among},
};
use crate::Platform;
use crate::formula::{
    syntax::{statements::read_type, words::last_word},
    types::Type,
};

/// A longer text is not taken apart into an owner and its members.
const MOST_PLACE_BYTES: usize = 200;

/// What the source says about one name.
#[derive(Default)]
pub struct Lookup<'s> {
    /// The bindings that concern it: those before the place, the nearest first, and then the others.
    pub bindings: Vec<&'s Binding>,
    /// The first of those that gives it a value.
    pub current: Option<&'s Binding>,
    /// Its type, as that is written.
    pub ty: Option<String>,
    /// The expressions that may be its value, the likeliest first.
    pub values: Vec<Node<'s>>,
    /// Whether the bindings are those of a member of that name in some class, which may be another.
    pub is_owner_unknown: bool,
}

/// A value that a name is taken to have, although the program may give it another.
#[derive(Clone, Debug, PartialEq)]
pub struct Assumption {
    pub name: String,
    pub value: String,
    pub origin: Origin,
}

/// Where an assumed value comes from.
#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    Line(usize),
    Header(String),
    /// The name is a running total, to which the product is added.
    Total,
}

impl Assumption {
    pub fn new(name: &str, value: &str, origin: Origin) -> Assumption {
        let (name, value) = (name.into(), value.into());
        Assumption {
            name,
            value,
            origin,
        }
    }
}

impl<'s> Lookup<'s> {
    /// Whether only one binding gives the name a value.
    pub fn is_bound_once(&self) -> bool {
        let gives = |binding: &&&Binding| binding.content != Content::Unset;
        self.bindings.iter().filter(gives).count() == 1
    }

    /// Whether the name is counted up or down, or changed through a pointer.
    pub fn is_changed(&self) -> bool {
        self.bindings.iter().any(|binding| binding.is_change())
    }

    /// Whether the source gives the name a meaning of its own, and does not only import it.
    pub fn is_defined_here(&self) -> bool {
        let is_own = |it: &&Binding| it.alias().is_none() || it.scope.is_none();
        !self.is_owner_unknown && self.bindings.iter().any(is_own)
    }

    /// The value of a name that is given one only once, and that nothing else is likely to change.
    pub fn settled_value(&self, name: &str) -> Option<Node<'s>> {
        let binding = self.current.filter(|_| self.is_bound_once())?;
        let is_own = |value: &Node| binding.content == Content::Expression(value.index);
        let value = self.values.first().copied().filter(is_own)?;
        let is_fixed = binding.is_constant || is_in_capitals(name);
        let may_change = binding.owner.is_some() || is_zero(value);
        (!self.is_owner_unknown && (is_fixed || !may_change)).then_some(value)
    }
}

/// Whether a value is a zero, which mostly waits to be overwritten, as by `cin >> n`.
pub fn is_zero(value: Node) -> bool {
    value.is(Kind::Number) && !value.text().contains(|c| matches!(c, '1'..='9'))
}

/// Whether a name or a member is written in capitals, as constants are. `N` and `N1` are often inputs.
pub fn is_in_capitals(name: &str) -> bool {
    let word = last_word(name);
    word.matches(char::is_uppercase).count() > 1 && !word.contains(char::is_lowercase)
}

pub fn unquoted(text: &str) -> &str {
    text.trim().trim_matches(['"', '\''])
}

/// Splits `a.b` into `a` and `b`, and `a.size()` into `a` and `size()`.
fn split_member(place: &str) -> Option<(&str, &str)> {
    let name = place.trim_end_matches("()");
    let (owner, member) = place.split_at(name.len() - last_word(name).len());
    let mut links = ["?.", ".", "->", "::"].iter();
    Some((links.find_map(|link| owner.strip_suffix(link))?, member))
}

impl Source<'_> {
    /// Looks up a name, a member such as `self.rate`, or an element such as `rates["tax"]`.
    pub(super) fn look_up<'s>(&'s self, place: &str, site: Node) -> Lookup<'s> {
        let element = place.strip_suffix(']').and_then(|it| it.rsplit_once('['));
        let parts = element.or(split_member(place));
        let Some((owner, key)) = parts.filter(|_| place.len() <= MOST_PLACE_BYTES) else {
            return self.summary(self.visible(place, site), site);
        };
        let outer = self.look_up(owner, site);
        let has_key = |pair: &Node| {
            let name = pair.child(Field::Name).filter(|_| pair.is(Kind::Pair));
            name.is_some_and(|name| unquoted(name.text()) == unquoted(key))
        };
        let parts = outer.values.iter().flat_map(|value| value.family());
        let mut entries = Vec::from_iter(parts.filter(has_key));
        // An index that is no key of a table may choose any entry of it.
        let table = outer.values.first().filter(|it| it.is(Kind::Collection));
        if let Some(table) = table.filter(|_| entries.is_empty() && element.is_some()) {
            entries = match key.parse() {
                Ok(position) => Vec::from_iter(table.children().nth(position)),
                Err(_) => table.children().collect(),
            };
        }
        let mut found = match element {
            Some(_) => self.element(outer),
            None => self.member(owner, &outer, key, site),
        };
        let value = |entry: Node<'s>| entry.child(Field::Value).unwrap_or(entry);
        found.values.splice(0..0, entries.into_iter().map(value));
        found
    }

    /// The bindings of the variable that a plain name stands for: the innermost one that can be seen.
    fn visible(&self, name: &str, site: Node) -> Vec<&Binding> {
        let all = self.bindings_of(name).iter();
        let at = site.span().start;
        // Python's and JavaScript's methods reach the members of their class only through an owner.
        let sees_members = !self.is_dynamic() || site.enclosing(Kind::Function).is_none();
        let is_visible = |binding: &&Binding| {
            let is_declared = binding.end <= at || !binding.is_local() || self.is_dynamic();
            binding.reaches(at) && is_declared && (sees_members || binding.owner.is_none())
        };
        let start = |binding: &&Binding| binding.scope.as_ref().map(|scope| scope.start);
        let declaration = all.clone().filter(is_visible).max_by_key(start);
        let is_same = |it: &&Binding| match declaration {
            Some(declared) if it.scope.is_some() => it.scope == declared.scope,
            Some(declared) if it.owner.is_some() => it.owner == declared.owner,
            Some(declared) => !declared.is_local() || declared.reaches(it.end - 1),
            // It may be inherited, or belong to a method that is defined outside its class.
            None if it.owner.is_some() => !self.is_dynamic(),
            None => it.scope.is_none(),
        };
        all.filter(is_same).collect()
    }

    fn member(&self, owner: &str, outer: &Lookup, member: &str, site: Node) -> Lookup<'_> {
        let class = if is_among(owner, SELVES) {
            site.enclosing(Kind::Class).and_then(class_name)
        } else {
            Some(last_word(outer.ty.as_deref().unwrap_or(owner)))
        };
        let all = self.bindings_of(member).iter();
        let (own, foreign): (Vec<&Binding>, _) = all
            .filter(|binding| binding.owner.is_some())
            .partition(|binding| [class, Some(owner)].contains(&binding.owner.as_deref()));
        let is_owner_unknown = own.is_empty() && !foreign.is_empty();
        let mut found = self.summary(if is_owner_unknown { foreign } else { own }, site);
        found.is_owner_unknown = is_owner_unknown;
        found.ty = found.ty.or(self.type_of_length(member));
        found
    }

    /// An element has the bindings of its array, and the type that stands inside that array's type.
    fn element<'s>(&self, mut array: Lookup<'s>) -> Lookup<'s> {
        let written = array.ty.take().unwrap_or_default();
        let parts = written.split(['[', ']', '<', '>', ';']);
        let is_type = |part: &&str| read_type(part, self.rules(), Platform::default()).is_some();
        let inner = parts.map(str::trim).rfind(is_type).map(String::from);
        let is_pointer = array.bindings.iter().any(|binding| binding.levels > 0);
        array.ty = inner.or(is_pointer.then_some(written));
        (array.current, array.values) = (None, Vec::new());
        array
    }

    fn summary<'s>(&'s self, mut bindings: Vec<&'s Binding>, site: Node) -> Lookup<'s> {
        let at = site.span().start;
        bindings.sort_by_key(|binding| (binding.end > at, binding.end.abs_diff(at)));
        let all = || bindings.iter().copied();
        let value = |binding: &Binding| Some(self.tree.node(binding.value()?));
        // In Python and JavaScript each assignment may give a name another type.
        let declares = |it: &&Binding| !it.is_change() && (it.scope.is_some() || self.is_dynamic());
        let declared = all().find(declares);
        let evident = declared.and_then(|it| self.evident_type(value(it)?));
        let written = declared.and_then(|it| it.ty.clone());
        let of_class = all().find_map(|it| it.owner.as_ref().and(it.ty.clone()));
        Lookup {
            current: all().find(|binding| binding.content != Content::Unset),
            ty: written.or(evident).or(of_class),
            values: all().filter_map(value).collect(),
            is_owner_unknown: false,
            bindings,
        }
    }

    fn type_of_length(&self, member: &str) -> Option<String> {
        let mut lengths = self.syntax.lengths.iter();
        lengths.find_map(|(length, ty)| (*length == member).then(|| ty.to_string()))
    }

    /// The type of an expression that ends in a conversion, or that is a length.
    fn evident_type(&self, value: Node) -> Option<String> {
        let (member, callee) = (split_member(value.text()), value.callee());
        match value.kind() {
            Kind::Cast => Some(value.child(Field::Type)?.text().into()),
            _ if (self.rules().types.named)(callee).is_some() => Some(callee.into()),
            Kind::Call | Kind::Member => self.type_of_length(member.map_or(callee, |(_, it)| it)),
            _ => None,
        }
    }

    /// Whether a loop that ends before a place gives a name a value.
    pub(super) fn is_from_loop(&self, found: &Lookup, site: Node) -> bool {
        let tokens = found.current.iter().map(|it| self.tree.node(it.token));
        let mut around = tokens.flat_map(Node::lineage);
        around.any(|node| node.is(Kind::Loop) && node.span().end <= site.span().start)
    }

    /// The text that a macro, a type alias or an imported name stands for. Where that is only the
    /// likeliest of several, or comes from a header, it has its assumption beside it.
    pub(super) fn alias(&self, word: &str, site: Node) -> Option<(String, Option<Assumption>)> {
        let found = self.look_up(word, site);
        let is_type = (self.rules().types.named)(word).is_some();
        let assumed = |text: &str, origin| Some(Assumption::new(word, text, origin));
        if let Some(binding) = found.current {
            let text = binding.alias()?;
            if !self.language.is_c_family() {
                return (!is_type).then(|| (text.into(), None));
            }
            let origin = Origin::Line(self.line_of(binding.token));
            let assumption = assumed(text, origin).filter(|_| !found.is_bound_once());
            return (binding.end <= site.span().start).then(|| (text.into(), assumption));
        } else if is_type || !found.bindings.is_empty() {
            return None;
        } else if let Some((text, header)) = self.in_headers(word) {
            return Some((text.into(), assumed(text, Origin::Header(header.into()))));
        }
        let library = &self.rules().library;
        let is_known = |path: &String| {
            let function = (library.function)(path, Type::DOUBLE, Platform::default());
            function.is_some() || (library.constant)(path).is_some()
        };
        let modules = self.bindings_of(WILDCARD).iter();
        let mut paths = modules.filter_map(|module| Some(module.alias()?.to_owned() + word));
        Some((paths.find(is_known)?, None))
    }
}
