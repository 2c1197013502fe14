//! Writing an expression of a source as one line, after the declarations that it depends on.

use super::{Source, names::Binding};
use crate::formula::{
    Formula,
    languages::{library::FUNCTIONS, rules::Declaration, rules_of},
    syntax::{
        places::is_arithmetic,
        words::{Word, replaced, words},
    },
};
use crate::language::Language;
use crate::model::dialect::Dialect;

/// A constant may depend on others this deep.
const MOST_LEVELS: usize = 12;
/// The words of a type that say that its values are whole.
const WHOLE: [&str; 6] = ["int", "long", "short", "unsigned", "byte", "char"];
/// The functions that cut.
pub const CUTS: [&str; 17] = [
    "floor",
    "ceil",
    "trunc",
    "round",
    "rint",
    "nearbyint",
    "lround",
    "llround",
    "lrint",
    "llrint",
    "around",
    "round_ties_even",
    "floorDiv",
    "parseInt",
    "BigInt",
    "int",
    "isqrt",
];

#[derive(Clone, Debug, Default)]
pub struct Lifted {
    pub text: String,
    pub unknowns: Vec<String>,
    /// Whether an unknown is a floating value that an earlier loop has worked out.
    pub has_value_from_loop: bool,
    /// A function of the source that has the name of a library's.
    pub own_function: Option<String>,
}

struct Lifter<'a> {
    source: &'a Source<'a>,
    /// Where the expression stands.
    at: usize,
    /// The names that are unknowns, whatever the source says.
    kept: &'a [&'a str],
    /// Each with its binding's place, if that is local.
    statements: Vec<(Option<usize>, String)>,
    done: Vec<&'a Binding>,
    lifted: Lifted,
}

impl Source<'_> {
    /// Constants are always written out. Values that vary are followed back through `depth` names.
    pub(super) fn lift(&self, expression: &str, at: usize, depth: usize, kept: &[&str]) -> Lifted {
        let mut lifter = Lifter {
            source: self,
            at,
            kept,
            statements: Vec::new(),
            done: Vec::new(),
            lifted: Lifted::default(),
        };
        let expression = lifter.code(expression);
        lifter.add_needs(&expression, at, depth);
        lifter.statements.sort_by_key(|(place, _)| *place);
        let statements: String = lifter
            .statements
            .into_iter()
            .map(|(_, statement)| statement)
            .collect();
        Lifted {
            text: self.with_c_functions(statements + &expression),
            ..lifter.lifted
        }
    }

    /// Whether the values of a type are whole.
    pub(super) fn is_whole(&self, ty: &str) -> bool {
        let ty = self.macros.expand(ty, &[]);
        let named = (rules_of(self.language).types.named)(&ty).is_some_and(|ty| ty.is_integer());
        let is_whole_word = |word: &Word| {
            WHOLE.contains(&word.text) || word.text.ends_with("_t") || word.text.contains("int128")
        };
        !ty.contains("double")
            && !ty.contains(['<', '[', '*'])
            && (named || words(&ty).iter().any(is_whole_word))
    }

    /// Without `using namespace std` or `math.h`, C++ has only C's `floor`, which takes a `double`.
    fn with_c_functions(&self, line: String) -> String {
        if self.language != Language::Cpp
            || self.text.contains("namespace std")
            || self.text.contains("<math.h>")
        {
            return line;
        }
        let is_from_c = |word: &Word| {
            word.is_called()
                && FUNCTIONS.contains(&word.text)
                && !self.text.contains(&format!("using std::{}", word.text))
        };
        let in_c = replaced(&line, |word| {
            is_from_c(word).then(|| format!("__builtin_{}", word.text))
        });
        let read =
            |text: &str| Formula::parse_as(text, Dialect::default().language(Language::Cpp)).ok();
        let differs = read(&line)
            .zip(read(&in_c))
            .is_some_and(|(plain, in_c)| !plain.has_steps_of(&in_c));
        if differs { in_c } else { line }
    }
}

impl<'a> Lifter<'a> {
    /// A piece of the source on one line, as the compiler sees it.
    fn code(&self, text: &str) -> String {
        let comment = if self.source.language == Language::Python {
            "#"
        } else {
            "//"
        };
        let lines = text.lines().map(|line| {
            line.split(comment)
                .next()
                .unwrap_or_default()
                .trim_end_matches('\\')
                .trim()
        });
        self.source
            .macros
            .expand(&lines.collect::<Vec<_>>().join(" "), self.kept)
    }

    /// The names whose values a text reads. An element or a member is an unknown of its own.
    fn needs(&self, text: &str) -> Vec<String> {
        let has_methods = rules_of(self.source.language).library.method.is_some();
        let is_value = |word: &Word| {
            let is_owner = word.after.starts_with('[')
                || word.after.starts_with("->")
                || word.after.starts_with("::")
                || (word.after.starts_with('.') && !has_methods);
            !word.is_called() && !is_owner
        };
        words(text)
            .into_iter()
            .filter(is_value)
            .map(|word| word.text.into())
            .collect()
    }

    fn definition(&self, binding: &Binding) -> Option<(String, usize)> {
        let span = binding
            .definition()
            .filter(|_| !self.kept.contains(&binding.name.as_str()))?;
        let text = self.source.text[span.clone()]
            .trim_start_matches('{')
            .trim_end_matches('}');
        Some((self.code(text), span.start))
    }

    /// Whether a text is arithmetic on numbers and library constants, and on names that `is_fine`.
    fn is_arithmetic(&self, text: &str, at: usize, is_fine: impl Fn(&Binding) -> bool) -> bool {
        let rules = rules_of(self.source.language);
        let is_sound = |word: &Word| {
            let path = word.path;
            match self.source.names.find(word.text, at) {
                Some(binding) if !word.is_called() => {
                    is_fine(binding) && !word.after.starts_with('[')
                }
                _ if self.kept.contains(&word.text) => true,
                _ => {
                    is_arithmetic(path, rules)
                        || (rules.library.constant)(path).is_some()
                        || ["as", "static_cast"].contains(&word.text)
                }
            }
        };
        !text.contains(['"', '\'', '?', '=', '[', '{']) && words(text).iter().all(is_sound)
    }

    fn is_constant(&self, binding: &Binding, levels: usize) -> bool {
        let is_fine = |other: &Binding| {
            levels > 0
                && (self.kept.contains(&other.name.as_str()) || self.is_constant(other, levels - 1))
        };
        self.definition(binding)
            .is_some_and(|(text, at)| self.is_arithmetic(&text, at, is_fine))
    }

    /// Whether a value that varies can stand in the line: it is not whole by its type or by a cut,
    /// and nothing that it reads changes before the expression.
    fn can_follow(&self, binding: &Binding) -> bool {
        let Some((text, at)) = self.definition(binding) else {
            return false;
        };
        let is_whole = binding
            .ty
            .as_ref()
            .is_some_and(|ty| self.source.is_whole(ty));
        let cuts = CUTS.iter().any(|cut| text.contains(&format!("{cut}("))) || text.contains("//");
        let is_steady = |other: &Binding| {
            !other
                .writes
                .iter()
                .any(|write| (at..self.at).contains(&write.at))
        };
        !is_whole && !cuts && self.is_arithmetic(&text, at, is_steady)
    }

    fn add_needs(&mut self, text: &str, at: usize, depth: usize) {
        let rules = rules_of(self.source.language);
        let is_own = |word: &Word| {
            word.is_called()
                && self.source.names.functions.contains_key(word.text)
                && is_arithmetic(word.text, rules)
        };
        if let Some(word) = words(text).iter().find(|word| is_own(word)) {
            self.lifted.own_function = Some(word.text.into());
        }
        for name in self.needs(text) {
            match self.source.names.find(&name, at) {
                Some(binding) => self.add(binding, depth),
                None if self.kept.contains(&name.as_str()) => self.lifted.unknowns.push(name),
                None => {}
            }
        }
    }

    fn add(&mut self, binding: &'a Binding, depth: usize) {
        if self.done.iter().any(|done| std::ptr::eq(*done, binding)) {
            return;
        }
        self.done.push(binding);
        let is_followed =
            self.is_constant(binding, MOST_LEVELS) || (depth > 0 && self.can_follow(binding));
        let definition = self.definition(binding).filter(|_| is_followed);
        match &definition {
            Some((text, at)) => self.add_needs(text, *at, depth.saturating_sub(1)),
            None => {
                self.lifted.unknowns.push(binding.name.clone());
                self.lifted.has_value_from_loop |= self.comes_from_loop(binding, 3);
            }
        }
        let place =
            Some(binding.at).filter(|_| binding.is_local && self.source.language == Language::Rust);
        let statement = self.statement(binding, definition.map(|(text, _)| text));
        self.statements.push((place, statement));
    }

    /// Whether it is set in a loop that has ended before the expression, or from what is.
    fn comes_from_loop(&self, binding: &Binding, levels: usize) -> bool {
        let names = &self.source.names;
        let is_from_loop = |word: &Word, at: usize| match names.functions.get(word.text) {
            Some(function) => function.has_loop,
            None => {
                levels > 0
                    && names
                        .find(word.text, at)
                        .is_some_and(|other| self.comes_from_loop(other, levels - 1))
            }
        };
        let is_whole = binding
            .ty
            .as_ref()
            .is_some_and(|ty| self.source.is_whole(ty));
        !is_whole
            && binding.writes.iter().any(|write| {
                let value = write
                    .value
                    .clone()
                    .map_or("", |span| &self.source.text[span]);
                let is_in_other_loop = write
                    .within
                    .as_ref()
                    .is_some_and(|within| !within.contains(&self.at));
                (is_in_other_loop && value.contains('/'))
                    || words(value).iter().any(|word| is_from_loop(word, write.at))
            })
    }

    fn statement(&self, binding: &Binding, value: Option<String>) -> String {
        let rules = rules_of(self.source.language);
        let name = &binding.name;
        let ty = binding
            .ty
            .as_ref()
            .map(|ty| self.code(ty))
            .filter(|ty| !["auto", "var"].contains(&ty.as_str()));
        let declarer = rules
            .grammar
            .declarers
            .first()
            .map_or(String::new(), |word| format!("{word} "));
        let head = match (&ty, rules.grammar.declaration) {
            (Some(ty), Declaration::TypeFirst) => format!("{ty} {name}"),
            (Some(ty), _) if (rules.types.named)(ty).is_some() => format!("{declarer}{name}: {ty}"),
            _ if value.is_some() => format!("{declarer}{name}"),
            _ => return String::new(),
        };
        value.map_or(format!("{head}; "), |value| format!("{head} = {value}; "))
    }
}

/// Whether a floating type or a floating number is written in it.
pub fn shows_floating(text: &str) -> bool {
    let bytes = text.as_bytes();
    let has_point = bytes.windows(2).any(|pair| {
        pair[0].is_ascii_digit() && b".e".contains(&pair[1])
            || pair[0] == b'.' && pair[1].is_ascii_digit()
    });
    has_point
        || ["float", "double", "f32", "f64", "sqrt", "M_PI", "Math."]
            .iter()
            .any(|sign| text.contains(sign))
}
