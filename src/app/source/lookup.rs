//! What a name means at a place, and whether that is certain.
//!
//! A name's *region* is the innermost function that declares it, or else the file. Its value is
//! certain if one token of the region binds it, where that is sure to have run, and each of the others
//! only reads it. This is no compiler's lookup: it knows the plain case, and doubts the rest.

use super::{
    Source,
    kinds::Kind,
    names::Mention,
    roles::{Binding, Content, Role},
    tree::Node,
};
use crate::formula::syntax::words::{last_word, split_root};

/// The likeliest meaning of a name. A doubt is the place in the text that raises it.
pub struct Lookup<'s> {
    /// Those of its region.
    pub tokens: Vec<&'s Mention>,
    pub is_local: bool,
    pub declaration: Option<&'s Binding>,
    /// What gave it its value.
    pub giver: Option<&'s Binding>,
    pub type_doubt: Option<usize>,
    pub value_doubt: Option<usize>,
}

impl<'s> Lookup<'s> {
    pub fn alias(&self) -> Option<&'s str> {
        match &self.giver?.value {
            Content::Alias(text) => Some(text),
            _ => None,
        }
    }
}

impl Source<'_> {
    /// The tokens in the innermost function that declares a name.
    fn local_tokens(&self, name: &str, site: Node) -> Option<&[Mention]> {
        let all = self.names.of_code(name);
        let before = |at: usize| all.partition_point(|token| token.at < at);
        let mut functions = site
            .lineage()
            .filter(|node| !all.is_empty() && node.is(Kind::Function));
        functions.find_map(|function| {
            let inside = &all[before(function.span().start)..before(function.span().end)];
            let declares = |token: &Mention| {
                let owner = self
                    .tree
                    .node(token.node)
                    .enclosing(Kind::Function)
                    .map(|own| own.index);
                owner == Some(function.index) && token.binding().is_some_and(|own| own.declares)
            };
            inside.iter().any(declares).then_some(inside)
        })
    }

    /// A constant with its owner before it, as in `cfg::RATE`, if the file binds that word once.
    fn owned_constant(&self, name: &str, site: Node) -> Option<Lookup<'_>> {
        let (owner, rest) = split_root(name);
        let member = rest.strip_prefix("::").or(rest.strip_prefix('.'))?;
        let mut tokens = self
            .names
            .of_code(member)
            .iter()
            .filter(|token| !matches!(token.role, Role::Use));
        let (Some(token), None) = (tokens.next(), tokens.next()) else {
            return None;
        };
        let binding = token.binding().filter(|own| own.is_constant)?;
        let holder = self.tree.node(token.node).statement().up().up();
        let is_named = holder.child_in("name type").map(Node::text) == Some(owner)
            || (owner == "Self" && binding.scope.contains(&site.span().start));
        let is_plain = |word: &&str| {
            self.names.of_macros(word).is_empty() && self.outside(word, site, None, false).is_none()
        };
        let is_shadowed = self
            .names
            .of_code(owner)
            .iter()
            .any(|token| token.binding().is_some());
        let is_certain = !is_shadowed && [owner, member].iter().all(is_plain);
        is_named.then(|| Lookup {
            tokens: vec![token],
            is_local: false,
            declaration: Some(binding),
            giver: Some(binding),
            type_doubt: None,
            value_doubt: (!is_certain).then_some(token.at),
        })
    }

    pub(super) fn look_up(&self, name: &str, site: Node) -> Lookup<'_> {
        if let Some(found) = self.owned_constant(name, site) {
            return found;
        }
        let local = self.local_tokens(name, site);
        let is_local = local.is_some();
        let of_code = local.unwrap_or(self.names.of_code(name)).iter();
        let mut tokens = Vec::from_iter(self.names.of_macros(name));
        tokens.extend(of_code.filter(|token| !(is_local && token.is_member)));

        let at = site.span().start;
        let function = site
            .enclosing(Kind::Function)
            .map_or(0..usize::MAX, Node::span);
        let is_in_force = |binding: &Binding| {
            // A function may run after a later statement outside it, but a macro holds only from its line on.
            let is_outside =
                !function.contains(&binding.end) && self.names.of_macros(name).is_empty();
            binding.scope.contains(&at) && (binding.end <= at || is_outside)
        };
        let bindings = || tokens.iter().filter_map(|token| token.binding());
        let rank = |binding: &&Binding| (is_in_force(binding), binding.end <= at, binding.end);
        let declaration = bindings()
            .filter(|binding| binding.declares)
            .max_by_key(rank);
        let giver = bindings()
            .filter(|binding| binding.value != Content::Unset)
            .max_by_key(rank);

        let is_typed = !self.is_dynamic();
        let is_same = |own: Option<&Binding>, other: &Binding| {
            own.is_some_and(|own| std::ptr::eq(own, other))
        };
        let doubts_type = |token: &&&Mention| match &token.role {
            Role::Binds(other) if is_same(declaration, other) => !is_in_force(other),
            Role::Binds(other) => {
                other.declares
                    && declaration
                        .is_some_and(|own| (&own.ty, own.levels) != (&other.ty, other.levels))
            }
            Role::Use => !is_typed,
            _ => true,
        };
        let doubts_value = |token: &&&Mention| match &token.role {
            Role::Binds(own) if is_same(giver, own) => {
                let is_undeclared = is_typed && declaration.is_none();
                !is_in_force(own) || is_undeclared || matches!(own.value, Content::Default(_))
            }
            Role::Binds(own) if is_same(declaration, own) => {
                !is_in_force(own) || own.value != Content::Unset
            }
            // An import may be repeated.
            Role::Binds(other) => {
                !(matches!(other.value, Content::Alias(_))
                    && giver.is_some_and(|own| own.value == other.value))
            }
            Role::Use => !giver.is_some_and(|own| own.is_constant),
            _ => true,
        };
        let outside = self.outside(name, site, declaration, is_local);
        Lookup {
            type_doubt: tokens
                .iter()
                .find(doubts_type)
                .map(|token| token.at)
                .or(outside),
            value_doubt: tokens
                .iter()
                .find(doubts_value)
                .map(|token| token.at)
                .or(outside),
            tokens,
            is_local,
            declaration,
            giver,
        }
    }

    /// A header, a wildcard import or a base class that could give the name another meaning.
    fn outside(
        &self,
        name: &str,
        site: Node,
        declaration: Option<&Binding>,
        is_local: bool,
    ) -> Option<usize> {
        let headers = &self.names.headers;
        let is_in_reach = !is_local && !self.rules().types.keywords.contains(&name);
        if headers.macros.contains(name) || (is_in_reach && headers.mentioned.contains(name)) {
            return headers.at;
        }
        // A wildcard that holds to the end of the file also reaches the functions before it.
        let may_rebind = |span: &&std::ops::Range<usize>| match declaration {
            Some(own) => {
                own.end <= span.start
                    && (span.end == usize::MAX || span.contains(&site.span().start))
            }
            None => span.end == usize::MAX,
        };
        let wildcard = self
            .names
            .wildcards
            .iter()
            .filter(|_| is_in_reach)
            .find(may_rebind);
        let is_heir = |node: &Node| {
            let is_out_of_line = |part: Node| {
                part.child_in("declarator")
                    .is_some_and(|name| name.is_any("qualified_identifier"))
            };
            let has_base = |part: Node| {
                part.is_any("superclass super_interfaces base_class_clause") || is_out_of_line(part)
            };
            let is_anonymous =
                node.is_any("class_body") && node.up().is_any("object_creation_expression");
            let is_class = node.is(Kind::Function) || node.is(Kind::Class);
            is_anonymous || (is_class && node.children().any(has_base))
        };
        let is_below =
            |node: &Node| declaration.is_some_and(|own| own.scope.start < node.span().start);
        let heir = || {
            site.lineage()
                .take_while(is_below)
                .find(is_heir)
                .filter(|_| self.names.of_macros(name).is_empty())
        };
        wildcard
            .map(|span| span.start)
            .or_else(|| Some(heir()?.span().start))
    }

    /// The type of a name, an element or a member as it is written, and any doubt about that.
    pub(super) fn written_type(&self, place: &str, site: Node) -> (Option<String>, Option<usize>) {
        if let Some(found) = self.owned_constant(place, site) {
            return (found.declaration.and_then(|own| own.ty.clone()), None);
        } else if let Some(pointer) = place.strip_prefix('*') {
            return self.written_type(&format!("{}[0]", pointer.trim()), site);
        }
        let last = place.rsplit_once(['.', '>']).map(|(_, last)| last);
        let mut lengths = self.syntax.lengths.iter();
        if let Some((_, ty)) = lengths.find(|(member, _)| Some(*member) == last) {
            return (Some(ty.to_string()), None);
        }
        let (root, rest) = split_root(place);
        let found = self.look_up(root, site);
        let here = Some(site.span().start);
        let written = found.declaration.and_then(|own| own.ty.as_deref());
        if rest.is_empty() || (rest.ends_with(']') && !rest.contains(['.', '>'])) {
            let Some((ty, own)) = written.zip(found.declaration) else {
                return (None, here);
            };
            // Java and Rust write the brackets in the type.
            let element = ty
                .trim_start_matches(['&', '['])
                .split(['[', ']', ';'])
                .next();
            let is_element = own.levels + ty.matches('[').count() == rest.matches('[').count();
            let element = element
                .filter(|_| is_element)
                .map(|ty| ty.trim().to_owned());
            return (element, if is_element { found.type_doubt } else { here });
        }
        let member = last_word(place);
        let statement = |token: &Mention| self.tree.node(token.node).statement();
        let mut fields = self
            .names
            .of_code(member)
            .iter()
            .filter(|token| statement(token).is_any("field_declaration"));
        let (Some(field), None) = (fields.next(), fields.next()) else {
            return (None, here);
        };
        let class = statement(field).up().up().child_in("name").map(Node::text);
        let is_direct = rest.trim_start_matches(['.', '-', '>']) == member;
        let is_own = |node: Node| {
            node.child_in("body")
                .is_some_and(|body| !body.is_any("block compound_statement"))
        };
        let own_class = site
            .lineage()
            .find(|node| is_own(*node))
            .and_then(|own| own.child_in("name type"));
        let is_self = ["this", "self"].contains(&root);
        let owner = if is_self {
            own_class.map(Node::text)
        } else {
            written.map(last_word)
        };
        let is_certain = is_direct && owner.is_some() && owner == class;
        let is_bit_field = statement(field)
            .children()
            .any(|part| part.is_any("bitfield_clause"));
        let ty = field
            .binding()
            .filter(|own| own.levels == 0 && !is_bit_field)
            .and_then(|own| own.ty.clone());
        (
            ty,
            if is_certain {
                found.type_doubt.filter(|_| !is_self)
            } else {
                here
            },
        )
    }
}
