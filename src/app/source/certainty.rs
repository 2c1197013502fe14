//! Decides whether the names of a guarded line are plainly bound, and whether its mark agrees with them.
//!
//! A name's *region* is the function that declares it, or else the file. Its value is plainly bound if
//! one token of the region binds it, and every other token of that spelling only reads it. What is
//! not known to be a read is taken for a write, so unfamiliar syntax makes the guard fail, never pass.

use super::{
    Source,
    bindings::{Binding, Content, WILDCARD},
    cuts::FoundCut,
    kinds::{Field, Kind},
    lift::{Lifted, Lifter, Unknown},
    lookup::{is_in_capitals, unquoted},
    marks::Mark,
    tree::{Node, is_among},
};
use crate::Checker;
use crate::check::settings::{Row, rows};
use crate::formula::{
    languages::library::stem,
    syntax::{places::is_arithmetic, words::in_name},
};

/// In a Python file that imports one of these, a name without a type may be a number of theirs.
const OTHER_NUMBERS: &str = "numpy pandas torch decimal fractions";
/// These functions take their arguments by value, as those of arithmetic do.
const PURE: &str = "printf fprintf sprintf snprintf min max";

/// A name's value or type that the source leaves open, or in which it disagrees with a mark.
#[derive(Clone, Debug)]
pub struct Question {
    pub name: String,
    pub is_about_type: bool,
    /// The line that raises the question.
    pub line: usize,
}

impl Source<'_> {
    fn question(&self, name: &str, is_about_type: bool, node: usize) -> Question {
        Question {
            name: name.into(),
            is_about_type,
            line: self.line_of(node),
        }
    }

    /// The first value or type in a lifted line that is not plainly bound.
    pub fn open_question(&self, lifted: &Lifted, asked: &Checker) -> Option<Question> {
        for (name, site) in &lifted.relies_on {
            let site = self.tree.node(*site);
            if let Some(node) = self.doubt_about_value(name, site) {
                let is_type = Lifter::new(self, asked).resolve(name, site).is_some();
                return Some(self.question(name, is_type, node));
            }
        }
        let unknowns = lifted.unknowns.iter();
        let mut untyped = unknowns.filter(|it| asked.given_type(&it.name).is_none());
        untyped.find_map(|it| Some(self.question(&it.name, true, self.doubt_about_type(it)?)))
    }

    /// The index of a node through which a name may get another value than the one that was taken.
    fn doubt_about_value(&self, name: &str, site: Node) -> Option<usize> {
        let found = self.look_up(name, site);
        let Some(binding) = found.current else {
            return (!found.values.is_empty()).then_some(site.index);
        };
        let is_import = binding.alias().is_some() && !self.language.is_c_family();
        let is_settled = binding.alias().is_some() || found.settled_value(name).is_some();
        let is_shared = self.in_headers(name).is_some()
            || (!binding.is_local() && self.is_named_in_headers(name));
        let mut others = found.bindings.iter();
        let other = others.find(|it| it.content != binding.content && it.content != Content::Unset);
        if !is_settled || binding.may_be_overridden() || other.is_some() || is_shared {
            return Some(other.unwrap_or(&binding).token);
        }
        let may_rebind = |it: &&Binding| {
            it.alias().is_none() && it.end > binding.end && it.reaches(site.span().start)
        };
        let wildcard = self.bindings_of(WILDCARD).iter().find(may_rebind);
        let token = self.tree.node(binding.token);
        let is_harmless = |node: &Node| match node.kind() {
            _ if is_import || found.bindings.iter().any(|it| it.token == node.index) => true,
            Kind::Name => self.is_read(*node, binding),
            Kind::MacroBody => binding.is_constant && node.up().is(Kind::Macro),
            // A name in a string of its own, as in `globals()["RATE"]`, may be written through.
            _ => unquoted(node.text()) != token.text() || node.up().up().is(Kind::Pair),
        };
        let region = match token.enclosing(Kind::Function) {
            Some(function) if binding.is_local() => function.span(),
            _ => 0..usize::MAX,
        };
        let counts = |node: &Node| region.contains(&node.span().start) || node.is(Kind::MacroBody);
        let places = places_in(token.text(), &self.tree.code);
        let mut mentions = places.map(|at| self.tree.node_at(at)).filter(counts);
        let mention = mentions.find(|node| !is_harmless(node)).map(|it| it.index);
        mention.or(wildcard.map(|wildcard| wildcard.token))
    }

    /// Whether a token surely does no more than read the name that it spells.
    fn is_read(&self, token: Node, binding: &Binding) -> bool {
        let is_outermost = |node: &Node| !matches!(node.up().kind(), Kind::Member | Kind::Brackets);
        let node = token.lineage().find(is_outermost).unwrap_or(token);
        let parent = node.up();
        // In C, C++ and Rust, whatever is given a variable may get a reference to it.
        let is_copied = binding.is_constant || !self.syntax.has_references;
        let is_pure = |call: Node| {
            let name = stem(call.callee());
            is_arithmetic(name, self.rules()) || is_among(name, PURE)
        };
        match (parent.kind(), node.field()) {
            (_, Field::Type) => binding.alias().is_some(),
            (Kind::Binary, Field::Right) => is_copied || parent.operator() != ">>",
            (Kind::Binary | Kind::Unary | Kind::Cast, _) => true,
            (Kind::Call, _) => is_copied || is_pure(parent),
            (Kind::Arguments, _) => is_copied || is_pure(parent.up()),
            (Kind::Return | Kind::Conditional | Kind::Collection | Kind::Element, _)
            | (_, Field::Value | Field::Right | Field::Condition) => is_copied,
            _ => false,
        }
    }

    /// The index of a node that leaves the type of a line's variable open.
    fn doubt_about_type(&self, unknown: &Unknown) -> Option<usize> {
        let found = self.about(unknown);
        if self.is_dynamic() && found.ty.is_none() {
            let imports = self.tree.nodes().filter(|node| node.is(Kind::Import));
            let mut names = imports.flat_map(Node::family);
            return Some(names.find(|it| is_among(it.text(), OTHER_NUMBERS))?.index);
        } else if found.ty.is_none() || found.is_owner_unknown {
            return Some(unknown.site);
        }
        // Python's `int` does not hold for a later value.
        let may_lapse = self.is_dynamic() && unknown.ty.is_some_and(|ty| ty.is_integer());
        let declares = |it: &&&Binding| may_lapse || (it.scope.is_some() && !self.is_dynamic());
        let mut declarations = found.bindings.iter().filter(declares);
        let first = declarations.next()?;
        Some(declarations.find(|other| other.ty != first.ty)?.token)
    }

    /// A name to which a mark's flags give one value or type, and the source plainly another.
    pub fn contradiction(
        &self,
        mark: &Mark,
        cuts: &[FoundCut],
        asked: &Checker,
    ) -> Option<Question> {
        // A wrong type may leave the mark without a cut.
        if cuts.is_empty() {
            return self.contradiction_at(self.tree.nodes_over(&mark.span).last()?, asked);
        }
        let mut sites = cuts.iter().map(|cut| self.tree.node(cut.node));
        sites.find_map(|site| self.contradiction_at(site, asked))
    }

    fn contradiction_at(&self, site: Node, asked: &Checker) -> Option<Question> {
        let unmarked = Checker::line("", asked.dialect);
        let about_type = |(name, given): &(String, String)| {
            let found = self.look_up(name, site);
            let written = found.ty.as_ref().filter(|_| !found.is_owner_unknown);
            let mut lifter = Lifter::new(self, &unmarked);
            let (own, _) = lifter.resolve(written.unwrap_or(name), site)?;
            let mut aliases = lifter.lifted.relies_on.iter();
            let is_plain = aliases.all(|(alias, _)| self.doubt_about_value(alias, site).is_none());
            let token = found.bindings.first().map_or(site.index, |it| it.token);
            let differs = is_plain && own != lifter.resolve(given, site)?.0;
            differs.then(|| self.question(name, true, token))
        };
        let value_with = |name: &str, flags: &Checker| {
            let line = Lifter::new(self, flags).lift(name, site, 0).text;
            let formula = flags.lifted(&line, &[]).formula().ok()?;
            let program = formula.program();
            program.nodes[program.value].constant.as_ref()?.exact()
        };
        let about_value = |setting: &(String, String)| {
            let (name, found) = (&setting.0, self.look_up(&setting.0, site));
            let is_fixed = is_in_capitals(name) && found.settled_value(name).is_some();
            let is_plain = is_fixed || self.doubt_about_value(name, site).is_none();
            let own = value_with(name, &unmarked).filter(|_| is_plain)?;
            let given = |row: &Row| value_with(name, &unmarked.clone().set(name, &row[0].1));
            let rows = rows(std::slice::from_ref(setting)).ok()?;
            let differs = rows
                .iter()
                .map(given)
                .all(|it| it.is_some_and(|it| it != own));
            let token = found.current.map_or(site.index, |it| it.token);
            differs.then(|| self.question(name, false, token))
        };
        let ty = asked.types.iter().find_map(about_type);
        ty.or_else(|| asked.settings.iter().find_map(about_value))
    }
}

/// Where a word stands in a text, also as a member.
fn places_in<'t>(word: &'t str, text: &'t str) -> impl Iterator<Item = usize> {
    let starts = text.match_indices(word).map(|(at, _)| at);
    starts.filter(|&at| {
        !text[..at].ends_with(in_name) && !text[at + word.len()..].starts_with(in_name)
    })
}
