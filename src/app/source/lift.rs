//! Writing an expression of a source as one line, after the declarations that it depends on.

use super::{
    Source,
    expand::Expander,
    kinds::Kind,
    lookup::Lookup,
    roles::{Content, Role},
    tree::{Node, is_among},
};
use crate::app::render::shell::Suggestion;
use crate::check::{
    parts::{MOST_BYTES, may_cut_a_product},
    ruling::{Doubt, Unsettled},
};
use crate::error::quoted;
use crate::formula::{
    Formula,
    languages::{
        is_cut_name,
        library::{FUNCTIONS, stem},
        rules::Declaration,
    },
    syntax::{
        lexer::{self, tokens},
        places::is_of_library,
        words::{Word, in_name, places_of, replaced, split_root, words},
    },
    types::Type,
};
use crate::{Checker, Language};
use std::collections::HashMap;

/// A constant may depend on others this deep.
const MOST_LEVELS: usize = 24;
/// In a Python file that imports one of these, a name without a type may be a number of theirs.
const OTHER_NUMBERS: [&str; 5] = ["numpy", "pandas", "torch", "decimal", "fractions"];

#[derive(Clone, Debug, Default)]
pub struct Lifted {
    pub text: String,
    pub unknowns: Vec<String>,
    pub doubts: Vec<Doubt>,
    /// Whether an unknown is a floating value that an earlier loop has worked out.
    pub has_value_from_loop: bool,
    /// Why it cannot be checked, whatever its text.
    pub(super) refusal: Option<String>,
    /// Whether a floating type, number or function is in it, or in a value that is set.
    pub(super) is_floating: bool,
    /// Whether it has an unknown that is not known to be whole.
    pub(super) has_open_type: bool,
    /// Whether such an unknown is worked out by a product that is not in the text.
    pub(super) hides_product: bool,
    /// Whether a name in it means something else, or would be evaluated again, where the cut stands.
    pub(super) is_displaced: bool,
}

/// A name in a text, as the reader of lines takes it.
enum Reference {
    Library(String),
    Value(String),
}

pub struct Lifter<'a> {
    source: &'a Source<'a>,
    expander: Expander<'a>,
    /// Whether a name whose value is in doubt gets its likeliest one, or is an unknown.
    assumes: bool,
    /// Each after its place, if that is in a function.
    statements: Vec<(Option<usize>, String)>,
    /// Each name that is in the line, with the node of its value.
    done: Vec<(String, Option<usize>)>,
    /// For the nodes of values, whether they are constant.
    constants: HashMap<usize, bool>,
    lifted: Lifted,
}

/// Whether a floating type, number or function is written in it.
pub fn shows_floating(text: &str) -> bool {
    let is_floating = |word: &str| match word.trim_start_matches('.').as_bytes() {
        [b'0', b'x' | b'X', rest @ ..] => rest.contains(&b'p'),
        [b'0'..=b'9', ..] => word.contains(['.', 'e', 'E', 'f', 'F', 'd', 'D']),
        _ => {
            let name = stem(word);
            let is_function = |stem: &&str| name.starts_with(stem) && name.len() <= stem.len() + 1;
            let is_real = FUNCTIONS.iter().any(is_function) && name != "abs" && !is_cut_name(name);
            is_real
                || name.starts_with("M_")
                || is_among(name, "float double f32 f64 __float128 PI pi")
        }
    };
    text.split(|c| !in_name(c) && c != '.').any(is_floating)
}

impl<'a> Lifter<'a> {
    pub fn new(source: &'a Source<'a>, asked: &'a Checker, assumes: bool) -> Lifter<'a> {
        Lifter {
            source,
            expander: Expander::new(source, asked),
            assumes,
            statements: Vec::new(),
            done: Vec::new(),
            constants: HashMap::new(),
            lifted: Lifted::default(),
        }
    }

    /// Constants are always written out. Values that vary are followed back through `depth` names.
    pub fn lift(mut self, expression: &str, site: Node, depth: usize) -> Lifted {
        let expression = self.expander.expand(expression, site);
        self.add_needs(&expression, site, depth);
        self.statements.sort_by_key(|(place, _)| *place);
        let line = String::from_iter(self.statements.drain(..).map(|(_, text)| text)) + &expression;
        if let Some((at, hatch)) = self.source.hatch {
            self.expander.doubt(hatch, Some(at), Unsettled::Hatch);
        }
        let set = self.expander.asked.settings.iter();
        let mut values = set.filter(|(name, _)| self.lifted.unknowns.contains(name));
        Lifted {
            is_floating: shows_floating(&line)
                || values.any(|(_, values)| shows_floating(&values.replace("..", ","))),
            text: self.with_c_functions(line, site),
            doubts: self.expander.doubts,
            ..self.lifted
        }
    }

    /// `None` if the reader of lines cannot read it.
    fn needs(&self, text: &str, site: Node) -> Option<Vec<Reference>> {
        let rules = self.source.rules();
        let tokens = tokens(text, rules, true, true).ok()?;
        let mut needs = Vec::new();
        for (place, token) in tokens.iter().enumerate() {
            let name = token.text;
            let is_syntax =
                is_among(name, "as static_cast volatile") || rules.types.keywords.contains(&name);
            let is_method = place > 0 && tokens[place - 1].text == ".";
            if token.kind != lexer::Kind::Name || is_syntax || is_method {
                continue;
            }
            let is_known =
                (rules.types.named)(name).is_some() || (rules.library.constant)(name).is_some();
            let is_unbound = is_known && self.source.look_up(name, site).declaration.is_none();
            let is_library = tokens[place + 1].text == "(" || is_of_library(name) || is_unbound;
            needs.push(if is_library {
                Reference::Library
            } else {
                Reference::Value
            }(name.into()));
        }
        Some(needs)
    }

    /// The same for a value of the source, without a trace in the line.
    fn needs_of(&self, value: Node) -> Option<Vec<Reference>> {
        let mut expander = Expander::new(self.source, self.expander.asked);
        self.needs(&expander.expand(value.text(), value), value)
    }

    fn add_needs(&mut self, text: &str, site: Node, depth: usize) {
        let needs = self.needs(text, site);
        self.lifted.has_open_type |= needs.is_none();
        for need in needs.unwrap_or_default() {
            match need {
                Reference::Library(name) => self.check_library(&name, site),
                Reference::Value(name) => self.add(&name, site, depth),
            }
        }
    }

    /// A function, a constant or a type is the library's only if the file binds no word of its name.
    fn check_library(&mut self, name: &str, site: Node) {
        let (root, _) = split_root(name.trim_start_matches(':'));
        let found = self.source.look_up(root, site);
        let is_bound = found
            .tokens
            .iter()
            .any(|token| !token.is_member && !matches!(token.role, Role::Use));
        // The doubts about an alias came with its expansion.
        if found.alias().is_none() && is_bound {
            self.lifted.hides_product |= !self.source.feeders(root, site, 0).is_empty();
            self.lifted.refusal = Some(format!(
                "{} is the source's own function, which is not followed",
                quoted(root)
            ));
        } else if found.alias().is_none() && root != "std" {
            self.expander
                .doubt(root, found.value_doubt, Unsettled::Function);
        }
        let names = &self.source.names;
        let members = names
            .of_code(stem(name))
            .iter()
            .filter(|token| token.is_member);
        let patch = names
            .of_macros(stem(name))
            .iter()
            .chain(members)
            .next()
            .filter(|_| root != name);
        self.expander
            .doubt(stem(name), patch.map(|token| token.at), Unsettled::Function);
    }

    /// The expression that gives a name its value, if that is to be relied on.
    fn definition(&self, name: &str, found: &Lookup) -> Option<Node<'a>> {
        let (Content::Expression(index) | Content::Default(index)) = found.giver?.value else {
            return None;
        };
        let value = self.source.tree.node(index);
        let text = value.text();
        if text.len() > MOST_BYTES
            || text.contains(['=', '{', ';'])
            || self.expander.asked.sets(name)
        {
            return None;
        }
        // A whole local that changes is likelier to be the variable.
        let is_like_a_factor = !found.is_local || shows_floating(text) || text.contains(['*', '/']);
        (found.value_doubt.is_none() || (self.assumes && is_like_a_factor)).then_some(value)
    }

    fn is_constant(&mut self, value: Node, level: usize) -> bool {
        if let Some(known) = self.constants.get(&value.index) {
            return *known;
        }
        self.constants.insert(value.index, false);
        let needs = self.needs_of(value).filter(|_| level < MOST_LEVELS);
        let is_constant = |need: &Reference| match need {
            Reference::Library(_) => true,
            Reference::Value(name) if self.expander.asked.sets(name) => true,
            Reference::Value(name) => {
                let inner = self.definition(name, &self.source.look_up(name, value));
                inner.is_some_and(|inner| self.is_constant(inner, level + 1))
            }
        };
        let is_constant = needs.is_some_and(|needs| needs.iter().all(is_constant));
        self.constants.insert(value.index, is_constant);
        is_constant
    }

    /// Whether a value that varies can stand in the line: it is arithmetic without a cut of its own,
    /// and nothing that it reads is changed later.
    fn can_follow(&self, name: &str, value: Node, is_whole: bool) -> bool {
        let text = value.text();
        let is_steady = |word: &Word| {
            let found = self.source.look_up(word.text, value);
            let is_done = found.tokens.iter().all(|token| token.at < value.span().end);
            is_done || found.value_doubt.is_none() || (self.assumes && word.text == name)
        };
        let cuts = may_cut_a_product(text)
            || words(text)
                .iter()
                .any(|word| word.is_called() && is_cut_name(word.path));
        let is_input = is_whole || self.has_call(value);
        (!is_input || self.source.tree.multiplies_in(&value.span()))
            && !cuts
            && self.needs_of(value).is_some()
            && words(text).iter().all(is_steady)
    }

    /// Whether it calls something that is not arithmetic.
    fn has_call(&self, value: Node) -> bool {
        let is_call =
            |need: &Reference| matches!(need, Reference::Value(name) if name.contains('('));
        self.needs_of(value).iter().flatten().any(is_call)
    }

    fn add(&mut self, name: &str, site: Node, depth: usize) {
        let found = self.source.look_up(name, site);
        let (written, type_doubt) = self.expander.type_of(name, site);
        let ty = written
            .as_ref()
            .map(|ty| self.expander.expand_type(ty, site));
        let known = ty.as_ref().and_then(|ty| self.expander.read_type(ty));
        let is_whole = known.is_some_and(Type::is_integer);
        let value = self.definition(name, &found).filter(|&value| {
            self.is_constant(value, 0) || (depth > 0 && self.can_follow(name, value, is_whole))
        });
        let key = (name.to_owned(), value.map(|value| value.index));
        if self.done.contains(&key) {
            return;
        }
        self.lifted.is_displaced |= self.done.iter().any(|(other, _)| other == name);
        self.done.push(key);
        // Whatever TypeScript says, a number is a double.
        if let Some(written) =
            written.filter(|_| known.is_none() && !self.source.rules().semantics.bits_of_reals)
        {
            let flag = Suggestion::default().flag("--type", format!("{name}=TYPE"));
            let (name, written) = (quoted(name), quoted(&written));
            self.lifted.refusal = Some(format!(
                "{name} has the type {written}, which phloor does not model: if that stands for another, give {flag}"
            ));
        }
        let text = value.map(|value| self.expander.expand(value.text(), value));
        if let Some((value, text)) = value.zip(text.as_ref()) {
            self.expander
                .doubt(name, found.value_doubt, Unsettled::Value(text.clone()));
            let inferred = ty
                .is_none()
                .then(|| self.other_use_of_open_number(name, value, site));
            self.expander
                .doubt(name, inferred.flatten(), Unsettled::Type);
            self.lifted.is_displaced |= self.has_call(value);
            self.lifted.hides_product |=
                found.value_doubt.is_some() && !self.source.feeders(name, site, 1).is_empty();
            self.add_needs(text, value, depth.saturating_sub(1));
        } else if self.expander.asked.sets(name) {
            self.lifted.unknowns.push(name.into());
        } else {
            self.add_unknown(name, site, known, type_doubt);
        }
        let binding = if value.is_some() {
            found.giver
        } else {
            found.declaration
        };
        let place = binding
            .filter(|_| found.is_local)
            .map(|binding| binding.end);
        let statement = self.statement(name, ty.filter(|_| known.is_some()), text);
        self.statements.push((place, statement));
    }

    fn add_unknown(&mut self, name: &str, site: Node, ty: Option<Type>, type_doubt: Option<usize>) {
        let source = self.source;
        let is_imported = |module: &&str| source.names.spellings.contains(*module);
        // Where a name has no type, the readings of the line try those that it may have.
        let type_matters = match source.language {
            Language::Python => ty.is_some() || OTHER_NUMBERS.iter().any(is_imported),
            _ => !source.is_dynamic() || ty == Some(Type::Big),
        };
        self.expander
            .doubt(name, type_doubt.filter(|_| type_matters), Unsettled::Type);
        // Beside another unknown, the reader would take it for the library's constant.
        let is_constant = |name: &String| (source.rules().library.constant)(name).is_some();
        self.lifted.unknowns.push(name.into());
        if self.lifted.unknowns.len() > 1 && self.lifted.unknowns.iter().any(is_constant) {
            self.lifted.refusal =
                Some("it has several unknowns: give --set for all but one".into());
        }
        // A name without a fixed type may become fractional after its annotation.
        if ty.is_some_and(Type::is_integer) && type_doubt.is_none() {
            return;
        }
        let feeders = source.feeders(name, site, 3);
        let is_ended_loop =
            |node: Node| node.is(Kind::Loop) && !node.span().contains(&site.span().start);
        let is_in_loop = |feeder: &Node| feeder.lineage().chain(feeder.family()).any(is_ended_loop);
        let first = feeders.first().filter(|_| !self.expander.asked.has_step());
        self.expander.doubt(
            name,
            first.map(|feeder| feeder.span().start),
            Unsettled::Product,
        );
        self.lifted.has_open_type = true;
        self.lifted.hides_product |= !feeders.is_empty();
        self.lifted.has_value_from_loop |= feeders.iter().any(is_in_loop);
    }

    /// In Rust a number without a type takes one from any use, so this is where it has another.
    fn other_use_of_open_number(&self, name: &str, value: Node, site: Node) -> Option<usize> {
        let is_untyped = |word: &Word| {
            self.source
                .look_up(word.text, value)
                .declaration
                .is_some_and(|own| own.ty.is_none())
        };
        let is_open = self.source.rules().semantics.infers_literals
            && !["f32", "f64"].iter().any(|ty| value.text().contains(ty))
            && words(value.text()).iter().all(is_untyped);
        let block = value.statement().up();
        let mut uses = is_open
            .then(|| places_of(name, block.text()))?
            .into_iter()
            .map(|at| block.span().start + at);
        uses.find(|at| *at >= value.span().end && !site.span().contains(at))
    }

    fn statement(&self, name: &str, ty: Option<String>, value: Option<String>) -> String {
        let grammar = &self.source.rules().grammar;
        let declarer = grammar
            .declarers
            .first()
            .map_or(String::new(), |word| format!("{word} "));
        let ty = ty.filter(|_| self.source.language != Language::JavaScript);
        let head = match (ty, grammar.declaration) {
            (Some(ty), Declaration::TypeFirst) => format!("{ty} {name}"),
            (Some(ty), Declaration::TypeAfterColon) => format!("{declarer}{name}: {ty}"),
            (None, _) if value.is_some() => format!("{declarer}{name}"),
            (None, _) => return String::new(),
        };
        value.map_or(format!("{head}; "), |value| format!("{head} = {value}; "))
    }

    /// Without `using namespace std` or `math.h`, C++ has only C's `floor`, which takes a `double`.
    fn with_c_functions(&mut self, line: String, site: Node) -> String {
        let names = &self.source.names;
        let has_overloads = names
            .overloads
            .iter()
            .any(|span| span.contains(&site.span().start));
        if self.source.language != Language::Cpp || has_overloads {
            return line;
        }
        let is_function = |word: &Word| word.is_called() && FUNCTIONS.contains(&word.text);
        let in_c = replaced(&line, |word| {
            is_function(word).then(|| format!("__builtin_{}", word.text))
        });
        let read = |text: &str| Formula::parse_as(text, self.expander.asked.dialect).ok();
        let is_same = |(plain, in_c): (Formula, Formula)| plain.has_steps_of(&in_c);
        if in_c == line || read(&line).zip(read(&in_c)).is_none_or(is_same) {
            return line;
        }
        let elsewhere = names.overloads.first().map(|span| span.start);
        self.expander
            .doubt("std", elsewhere.or(names.headers.at), Unsettled::Function);
        in_c
    }
}
