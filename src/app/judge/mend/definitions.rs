//! Finds where a source declares, imports or sets its names.

use crate::app::source::{
    kinds::{Field, Kind},
    tree::{Node, Tree},
};

/// One place that gives a name a meaning or a value.
pub struct Definition<'t> {
    pub name: &'t str,
    /// The node that spells the name.
    pub site: Node<'t>,
    /// The declarator, assignment, macro, alias or import, with the value if there is one.
    pub whole: Node<'t>,
}

impl<'t> Definition<'t> {
    fn at(token: Node<'t>) -> Option<Definition<'t>> {
        // Some grammars put even a single name into a list or a path.
        let is_wrapped = matches!(token.up().kind(), Kind::Collection | Kind::Member)
            && token.up().span() == token.span();
        let site = if is_wrapped { token.up() } else { token };
        let holder = site.up();
        let whole = match (token.kind(), holder.kind(), site.field()) {
            (Kind::Name, Kind::Declaration | Kind::Import, Field::Name)
                if holder.child(Field::Value).is_none() =>
            {
                site
            }
            (
                Kind::Name,
                Kind::Declaration | Kind::Declarator | Kind::Macro | Kind::TypeAlias,
                Field::Name,
            ) => holder,
            (Kind::Name, Kind::Assignment, Field::Left)
                if matches!(holder.operator(), "" | "=" | ":=") =>
            {
                holder
            }
            // Go imports a package by a string.
            (Kind::String, Kind::Import, _) if holder.up().is(Kind::Declaration) => holder,
            _ => return None,
        };
        let name = token.text().trim_matches('"');
        Some(Definition { name, site, whole })
    }

    /// The type that it declares, as the source writes it.
    pub fn declared_type(&self) -> Option<&'t str> {
        let holders = self.site.lineage().skip(1);
        holders
            .take_while(|holder| matches!(holder.kind(), Kind::Declarator | Kind::Declaration))
            .find_map(|holder| holder.child(Field::Type))
            .map(Node::text)
    }
}

/// All definitions of a source, in the order of its text.
pub fn definitions(tree: &Tree) -> Vec<Definition<'_>> {
    tree.nodes().filter_map(Definition::at).collect()
}
