//! Parses the statements of a formula, and the types in them.
//!
//! ```text
//! formula     = statement { ";" statement }            a line break may stand for ";"
//! statement   = import | "typedef" type name | "using" name "=" type
//!             | {modifier} [type | declarer] declarator { "," declarator }
//!             | name operator "=" expression
//!             | ["return"] expression                  only as the last
//! declarator  = name [":" type] [ "=" expression | "{" expression "}" ]
//! ```

use super::{
    lexer::{Kind, Token, tokens},
    parser::{Parser, strength},
    tree::{Construct, Declared, Item, Syntax},
};
use crate::error::quoted;
use crate::formula::{
    languages::rules::{Declaration, Rules},
    types::Type,
};
use crate::model::platform::{Platform, Support};
use crate::text::caret::{Parsed, mark};
use itertools::Itertools;

/// The type that a whole text spells. JavaScript's, which no line can spell, go by their names.
pub fn read_type(text: &str, rules: &'static Rules, platform: Platform) -> Option<Type> {
    let tokens = tokens(text, rules, true, false).ok()?;
    let mut parser = Parser::new(tokens, rules, platform, false);
    let first = parser.type_name().ok()?;
    let spelled = first.filter(|_| parser.peek().kind == Kind::End);
    let own = [rules.semantics.variable, rules.semantics.result];
    let is_named = |ty: &Type| (rules.types.name)(*ty).eq_ignore_ascii_case(text);
    spelled.or(own.into_iter().find(is_named))
}

impl<'a> Parser<'a> {
    pub fn formula(mut self) -> Parsed<Syntax<'a>> {
        let sets_name =
            |item: &Item| matches!(item.construct, Construct::Set { .. }) && !item.args.is_empty();
        let mut last_statement = 0;
        let result = loop {
            while self.eat(";") {}
            if self.peek().kind == Kind::End {
                let last = self.items.iter().rposition(sets_name);
                break last.map_or_else(|| self.expected("an expression"), Ok)?;
            }
            last_statement = self.peek().at;
            if !(self.import() || self.type_alias()? || self.compound()? || self.declaration()?) {
                break self.final_expression()?;
            }
            if !self.at_end_of_statement() {
                return self.expected("an operator or `;`");
            }
        };
        Ok(Syntax {
            items: self.items,
            result,
            last_statement,
            spelled_types: self.spelled_types,
        })
    }

    fn at_end_of_statement(&self) -> bool {
        self.peek().text == ";" || self.peek().kind == Kind::End || self.peek().starts_line
    }

    fn final_expression(&mut self) -> Parsed<usize> {
        self.eat("return");
        let result = self.expression()?;
        let what = if self.peek().text == ";" {
            "the end after the expression"
        } else {
            "an operator or the end"
        };
        while self.eat(";") {}
        if self.peek().kind == Kind::End {
            Ok(result)
        } else {
            self.expected(what)
        }
    }

    fn import(&mut self) -> bool {
        let namespace = self.rules.grammar.call_casts
            && self.peek().text == "using"
            && self.ahead(1).text == "namespace";
        let found = namespace || self.rules.grammar.imports.contains(&self.peek().text);
        if found {
            self.next += 1;
            while !self.at_end_of_statement() {
                self.next += 1;
            }
        }
        found
    }

    fn type_alias(&mut self) -> Parsed<bool> {
        let (name, ty) = if self.rules.grammar.has_preprocessor && self.eat("typedef") {
            let ty = self.required_type()?;
            (self.name()?, ty)
        } else if self.rules.grammar.call_casts && self.eat("using") {
            let name = self.name()?;
            self.expect("=")?;
            (name, self.required_type()?)
        } else {
            return Ok(false);
        };
        self.type_names.insert(name.text, Some(ty));
        Ok(true)
    }

    /// Reads a statement such as `n *= 2`, if one comes next.
    fn compound(&mut self) -> Parsed<bool> {
        let operator = self.ahead(1);
        if strength(operator.text).is_none() || self.ahead(2).text != "=" {
            return Ok(false);
        }
        let name = self.name()?;
        let left = self.push(Construct::Name(name.text), Vec::new(), name.at);
        self.next += 2;
        let right = self.expression()?;
        let value = self.binary(operator, left, right);
        let set = Construct::Set {
            name: name.text,
            declares: None,
            is_compound: true,
            is_volatile: false,
        };
        self.push(set, vec![value], name.at);
        Ok(true)
    }

    /// Takes the next word if it is one of these.
    fn eat_any(&mut self, words: &[&str]) -> bool {
        words.iter().any(|word| self.eat(word))
    }

    /// Reads a statement that names something, if one comes next.
    fn declaration(&mut self) -> Parsed<bool> {
        let start = self.next;
        let rules = self.rules;
        while self.eat_any(rules.grammar.modifiers) {}
        let ty = if rules.grammar.declaration == Declaration::TypeFirst {
            self.type_name()?
        } else {
            None
        };
        let declares = match ty {
            Some(_) if self.peek().text == "(" => None,
            Some(ty) => Some(Declared::As(ty)),
            None => self
                .eat_any(rules.grammar.declarers)
                .then_some(Declared::Inferred),
        };
        while declares.is_some() && self.eat_any(rules.grammar.modifiers) {}
        let annotated = rules.grammar.is_line_based && self.ahead(1).text == ":";
        if declares.is_none() && (ty.is_some() || !(self.ahead(1).text == "=" || annotated)) {
            self.next = start;
            return Ok(false);
        }
        let head = &self.tokens[start..self.next];
        let is_volatile = head.iter().any(|token| token.text == "volatile");
        loop {
            self.declarator(declares, is_volatile)?;
            if rules.grammar.is_line_based || !self.eat(",") {
                return Ok(true);
            }
        }
    }

    fn declarator(&mut self, mut declares: Option<Declared>, is_volatile: bool) -> Parsed<()> {
        let name = self.name()?;
        if name.text.contains(['.', ':']) && !self.is_pasted {
            let why = format!("{} cannot be set: expected a plain name", quoted(name.text));
            return mark(name.at, why);
        }
        self.type_names.insert(name.text, None);
        if self.rules.grammar.declaration == Declaration::TypeAfterColon && self.eat(":") {
            declares = Some(Declared::As(self.required_type()?));
        }
        let mut args = Vec::new();
        if self.rules.grammar.call_casts && self.eat("{") {
            args.push(self.expression()?);
            self.expect("}")?;
        } else if self.eat("=") {
            args.push(self.expression()?);
        } else if declares.is_none() {
            return self.expected("`=`");
        }
        let set = Construct::Set {
            name: name.text,
            declares,
            is_compound: false,
            is_volatile,
        };
        self.push(set, args, name.at);
        Ok(())
    }

    pub fn is_reserved(&self, word: &str) -> bool {
        let is_type = self.rules.types.keywords.contains(&word);
        is_type
            || word == "return"
            || self.rules.grammar.modifiers.contains(&word)
            || self.rules.grammar.declarers.contains(&word)
    }

    pub fn name(&mut self) -> Parsed<Token<'a>> {
        let name = self.peek();
        if name.kind != Kind::Name || self.is_reserved(name.text) {
            return self.expected("a name");
        }
        self.next += 1;
        Ok(name)
    }

    pub fn required_type(&mut self) -> Parsed<Type> {
        match self.type_name()? {
            Some(ty) => Ok(ty),
            None if self.peek().kind == Kind::Name => self.unknown_type(self.peek()),
            None => self.expected("a type"),
        }
    }

    /// Reads a type, if one comes next.
    pub fn type_name(&mut self) -> Parsed<Option<Type>> {
        let start = self.next;
        let ty = self.unrecorded_type()?;
        let words = self.tokens[start..self.next].iter().map(|token| token.text);
        let mut words = words.filter(|word| !self.rules.grammar.modifiers.contains(word));
        let spelled = ty.map(|ty| (ty, words.join(" ")));
        self.spelled_types.extend(spelled);
        Ok(ty)
    }

    fn unrecorded_type(&mut self) -> Parsed<Option<Type>> {
        let Some(spelled) = self.rules.types.spelled else {
            let ty = (self.rules.types.named)(self.peek().text);
            self.next += usize::from(ty.is_some());
            return Ok(ty);
        };
        let start = self.peek().at;
        let (words, named) = self.type_words();
        let platform = self.platform;
        let why = match named.or_else(|| spelled(&words, platform)) {
            None if !words.is_empty() => format!(
                "{} is not a type here: expected one like `long long` or `unsigned char`",
                quoted(&words.join(" "))
            ),
            Some(Type::I128 | Type::U128) if platform.abi().int128 == Support::None => {
                format!("{platform} has no __int128: use long long, or another platform")
            }
            ty => return Ok(ty),
        };
        mark(start, why)
    }

    /// The keywords of a type, or else its one name. Qualifiers are taken either way.
    fn type_words(&mut self) -> (Vec<&'a str>, Option<Type>) {
        let mut words = Vec::new();
        let mut named = None;
        loop {
            let word = self.peek().text;
            let built_in = || (self.rules.types.named)(word).filter(|_| self.ahead(1).text != "=");
            match self.type_names.get(word).copied().unwrap_or_else(built_in) {
                _ if self.rules.grammar.modifiers.contains(&word) => {}
                _ if self.rules.types.keywords.contains(&word) && named.is_none() => {
                    words.push(word)
                }
                Some(ty) if words.is_empty() && named.is_none() => named = Some(ty),
                // `unsigned ll`, as `#define ll long long` allows.
                Some(Type::I64) if words == ["unsigned"] && self.ahead(1).text != ";" => {
                    words.extend(["long", "long"])
                }
                _ => return (words, named),
            }
            self.next += 1;
        }
    }
}
