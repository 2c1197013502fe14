//! Decides whether a lifted line can be checked, by where its unknowns come from and by reading it.

use super::{
    Source,
    certainty::Question,
    cuts::DEPTH,
    kinds::{Field, Kind},
    lift::{Lifted, Unknown},
    lookup::{Lookup, is_in_capitals},
    tree::{Node, is_among},
};
use crate::Checker;
use crate::formula::{
    languages::{
        is_cut_name,
        library::{FUNCTIONS, stem},
    },
    meaning::wrong_constant,
    syntax::{
        lexer::{self, Token, tokens},
        words::{last_word, places_of, words},
    },
};

/// The functions whose results are no numbers that anyone wrote with decimals: clocks, random
/// numbers and the functions of analysis.
const MEASURES: &str = "time monotonic perf_counter process_time now clock elapsed random rand drand48 uniform \
    gauss nextDouble nextFloat nextGaussian sin cos tan atan atan2 exp log log2 log10 ln sqrt hypot";
/// A value is traced back through so many of the names in it at most.
const MOST_NAMES: usize = 6;

/// Why a cut cannot be searched or decided.
#[derive(Clone, Debug)]
pub enum Obstacle {
    /// These names have no values, and only one may be the variable.
    Unknowns(Vec<String>),
    /// This name is written as a constant, but its value is not in the file.
    UnseenConstant(String),
    /// The name has, or may have, this type, which phloor does not model.
    OtherType(String, String),
    /// The source has its own function of this name.
    OwnFunction(String),
    /// The variable comes from this function, such as a clock, and so stands for no decimal.
    Measured(String),
    /// A name is not plainly bound.
    Open(Question),
    TooLong,
    /// The library refused the line, in these words.
    Unread(String),
}

impl Source<'_> {
    /// What the source says about an unknown of a lifted line.
    pub(super) fn about(&self, unknown: &Unknown) -> Lookup<'_> {
        self.look_up(&unknown.name, self.tree.node(unknown.site))
    }

    /// Whether a line rounds anything that may be wrong, or else why it cannot be checked.
    pub(super) fn examine(&self, lifted: &Lifted, asked: &Checker) -> Result<bool, Obstacle> {
        let own = lifted.own_function.clone().map(Obstacle::OwnFunction);
        let of_name = |unknown: &Unknown| self.obstacle_of(unknown, lifted, asked);
        if let Some(obstacle) = own.or_else(|| lifted.unknowns.iter().find_map(of_name)) {
            return Err(obstacle);
        }
        let names = Vec::from_iter(lifted.unknowns.iter().map(|it| it.name.clone()));
        let checker = asked.lifted(&lifted.text, &[]);
        let constant = names.is_empty().then(|| checker.formula().ok()).flatten();
        if constant.is_some_and(|it| wrong_constant(it.program()).is_some()) {
            return Err(Obstacle::Unread("it has no variable".into()));
        }
        // Beside another unknown, the reader of lines would take `pi` for the library's constant.
        let is_constant = |name: &String| (self.rules().library.constant)(name).is_some();
        match checker.cuts_as_a_whole() {
            Ok(is_cut) if names.len() < 2 || !names.iter().any(is_constant) => Ok(is_cut),
            Err(error) if names.len() < 2 => Err(Obstacle::Unread(error.to_string())),
            _ => Err(Obstacle::Unknowns(names)),
        }
    }

    fn obstacle_of(&self, unknown: &Unknown, lifted: &Lifted, asked: &Checker) -> Option<Obstacle> {
        let (name, site) = (unknown.name.clone(), self.tree.node(unknown.site));
        let found = self.about(unknown);
        let is_declared = unknown.ty.is_some() || found.bindings.iter().any(|it| it.is_local());
        if is_in_capitals(&name) && !is_declared && asked.step.is_none() {
            return Some(Obstacle::UnseenConstant(name));
        } else if unknown.ty.is_some() {
            return None;
        }
        // Whatever TypeScript calls it, a number is a double.
        let written = found.ty.filter(|_| !self.rules().semantics.bits_of_reals);
        let made = || self.maker(&name, site, self.syntax.other_numbers, DEPTH);
        // A function that speaks of `Decimal` may be given one, unless it multiplies it by a float.
        let function = site.enclosing(Kind::Function).map_or("", Node::text);
        let is_named = |ty: &&str| !places_of(ty, function).is_empty();
        let named = ["Decimal", "Fraction"].into_iter().find(is_named);
        let named = named.filter(|_| !self.is_floating(&lifted.text, asked));
        let ty = written.or_else(made).or(named.map(String::from))?;
        Some(Obstacle::OtherType(name, ty))
    }

    /// The function, such as a clock, from which a line's variable gets values that stand for no decimal.
    pub fn measure_behind(&self, lifted: &Lifted) -> Option<String> {
        let may_be_fractional = |it: &&Unknown| !it.ty.is_some_and(|ty| ty.is_integer());
        let variable = lifted.unknowns.first().filter(may_be_fractional)?;
        let site = self.tree.node(variable.site);
        self.maker(&variable.name, site, MEASURES, DEPTH)
    }

    /// One of the listed functions that a value comes from, through at most `depth` names.
    fn maker(&self, text: &str, site: Node, functions: &str, depth: usize) -> Option<String> {
        let callee = |(at, _)| last_word(&text[..at]);
        let mut callees = text.match_indices('(').map(callee);
        let own = callees.find(|name| is_among(name, functions));
        if own.is_some() || depth == 0 {
            return own.map(String::from);
        }
        words(text).iter().take(MOST_NAMES).find_map(|name| {
            let value = *self.look_up(name.path, site).values.first()?;
            self.maker(value.text(), value, functions, depth - 1)
        })
    }

    /// The largest number in the head of the loop that counts a line's variable, as in `range(10)`, if
    /// that head has no other variable in it.
    pub fn end_of_loop(&self, lifted: &Lifted) -> Option<u64> {
        let variable = lifted.unknowns.first()?;
        let found = self.about(variable);
        let around = self.tree.node(found.current?.token).enclosing(Kind::Loop)?;
        let head = around.children().filter(|it| it.field() != Field::Body);
        let parts = Vec::from_iter(head.flat_map(Node::family));
        let names = || parts.iter().filter(|it| it.is(Kind::Name));
        let is_own = |it: &&Node| it.text() == variable.name;
        let is_plain =
            names().any(|it| is_own(&it)) && names().all(|it| is_own(&it) || it.text() == "range");
        let numbers = parts.iter().filter_map(|it| it.text().parse().ok());
        numbers.max().filter(|end| is_plain && *end > 1)
    }

    /// Whether a line's variable was last given a value that was rounded to an integer.
    pub fn has_whole_variable(&self, lifted: &Lifted, asked: &Checker) -> bool {
        let found = lifted.unknowns.first().map(|it| self.about(it));
        let value = found.and_then(|found| found.current?.value());
        // `round(x, 2)` keeps decimals.
        let has_two = |list: Node| list.is(Kind::Arguments) && list.children().count() > 1;
        let rounds = |value: Node| self.is_cut(value, asked) && !value.children().any(has_two);
        self.is_dynamic() && value.is_some_and(|index| rounds(self.tree.node(index)))
    }

    /// Whether a text, or a value that is set for it, has a floating number, type, constant or function.
    pub(super) fn is_floating(&self, text: &str, asked: &Checker) -> bool {
        let rules = self.rules();
        let is_floating = |token: &Token| {
            let number = || rules.numbers.read(token.text, "", asked.dialect.platform);
            let ty = match token.kind {
                lexer::Kind::Number => number().ok().map(|number| number.ty),
                _ => self.read_type(token.text, asked),
            };
            let name = stem(token.text).trim_end_matches(['f', 'l']);
            ty.is_some_and(|ty| !ty.is_integer())
                || (rules.library.constant)(token.text).is_some()
                || (FUNCTIONS.contains(&name) && name != "abs" && !is_cut_name(name))
        };
        let set = asked.lifted(text, &[]).settings.into_iter();
        let values = set.map(|(_, values)| values.replace("..", " ").replace(',', " "));
        let line = values.fold(text.to_owned(), |line, values| line + " " + &values);
        tokens(&line, rules, true, true).is_ok_and(|tokens| tokens.iter().any(is_floating))
    }
}
