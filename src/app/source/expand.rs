//! Writing out the words that stand for other text: macros, names of types and imports.

use super::{Source, tree::Node};
use crate::check::{
    parts::MOST_BYTES,
    ruling::{Doubt, Unsettled},
};
use crate::formula::{
    syntax::{
        statements::read_type,
        words::{Word, replaced},
    },
    types::Type,
};
use crate::{Checker, Language};

/// Past these, a word stays as it is, and so is an unknown.
const MOST_LEVELS: usize = 24;
const MOST_WORDS: usize = 1000;
/// Java's classes that compute as a plain type does.
const BOXED: [(&str, &str); 4] = [
    ("Integer", "int"),
    ("Long", "long"),
    ("Double", "double"),
    ("Float", "float"),
];

pub struct Expander<'a> {
    pub source: &'a Source<'a>,
    pub asked: &'a Checker,
    pub doubts: Vec<Doubt>,
    words: usize,
}

impl<'a> Expander<'a> {
    pub fn new(source: &'a Source<'a>, asked: &'a Checker) -> Expander<'a> {
        Expander {
            source,
            asked,
            doubts: Vec::new(),
            words: 0,
        }
    }

    /// Notes a doubt, if there is a place that raises one.
    pub fn doubt(&mut self, name: &str, at: Option<usize>, open: Unsettled) {
        let Some(at) = at else { return };
        let doubt = Doubt::Name {
            name: name.into(),
            line: self.source.tree.line_of(at),
            open,
        };
        if !self.doubts.contains(&doubt) {
            self.doubts.push(doubt);
        }
    }

    pub fn read_type(&self, text: &str) -> Option<Type> {
        read_type(text, self.source.rules(), self.asked.dialect.platform)
    }

    /// The type of a name, an element or a member, as it was given or is written, and any doubt about that.
    pub fn type_of(&self, place: &str, site: Node) -> (Option<String>, Option<usize>) {
        match self.asked.given_type(place) {
            Some(ty) => (Some(ty.into()), None),
            None => self.source.written_type(place, site),
        }
    }

    /// A type's text, written out.
    pub fn expand_type(&mut self, ty: &str, site: Node) -> String {
        self.asked
            .given_type(ty)
            .map_or_else(|| self.expand(ty, site), String::from)
    }

    /// The type that a text names at a place, and whether that is certain.
    pub fn resolve(mut self, ty: &str, site: Node) -> (Option<Type>, bool) {
        let ty = self.expand_type(ty, site);
        (self.read_type(&ty), self.doubts.is_empty())
    }

    /// A text on one line, as the compiler sees it at this place.
    pub fn expand(&mut self, text: &str, site: Node) -> String {
        self.expand_within(text, site, &[])
    }

    /// The words that are `active` are being replaced already.
    fn expand_within(&mut self, text: &str, site: Node, active: &[&str]) -> String {
        let text = text.replace("\\\n", " ");
        let line = Vec::from_iter(text.split_whitespace()).join(" ");
        replaced(&line, |word| self.stand_in(word, site, active))
    }

    fn stand_in(&mut self, word: &Word, site: Node, active: &[&str]) -> Option<String> {
        let name = word.text;
        self.words += 1;
        let is_spent = active.len() > MOST_LEVELS || self.words > MOST_WORDS;
        if is_spent || active.contains(&name) || self.asked.sets(name) {
            return None;
        }
        let found = self.source.look_up(name, site);
        let is_keyword = self.source.rules().types.keywords.contains(&name);
        let alias = found.alias().filter(|alias| alias.len() <= MOST_BYTES);
        let is_type = is_keyword
            || word.stands_as_type()
            || alias.and_then(|text| self.read_type(text)).is_some();
        if let Some(ty) = self.asked.given_type(name).filter(|_| is_type) {
            return Some(ty.into());
        }
        // A keyword that is redefined under a condition most likely keeps its meaning.
        if is_keyword && found.value_doubt.is_some() {
            self.doubt(name, found.value_doubt, Unsettled::Type);
            return None;
        }
        let Some(alias) = alias else {
            let boxed = BOXED.iter().find(|(class, _)| *class == word.path);
            return boxed
                .filter(|_| self.source.language == Language::Java)
                .map(|(_, ty)| ty.to_string());
        };
        let text = self.expand_within(alias, site, &[active, &[name]].concat());
        let open = match self.read_type(&text) {
            Some(_) => Unsettled::Type,
            None if word.is_called() || word.path != name => Unsettled::Function,
            None => Unsettled::Value(text.clone()),
        };
        self.doubt(name, found.value_doubt, open);
        Some(text)
    }
}
