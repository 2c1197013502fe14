//! Parses the expressions of a formula, by recursive descent. Its statements are in `statements`.
//!
//! ```text
//! expression = cast { operator cast }                  with C's precedence
//! cast       = unary { "as" type }
//! unary      = ("-" | "+" | "~" | "(" type ")") unary | postfix [ "**" unary ]
//! postfix    = operand { "." name arguments }
//! operand    = number | name [arguments] | "(" expression ")" | (type | "static_cast" "<" type ">") arguments
//! ```
//!
//! Each language takes the forms that its rules name.

use super::{
    lexer::{Kind, Token},
    tree::{Construct, Item},
};
use crate::error::quoted;
use crate::formula::{languages::rules::Rules, types::Type};
use crate::model::platform::Platform;
use crate::text::caret::{Parsed, mark};
use std::collections::HashMap;

const MOST_LEVELS: usize = 100;

pub struct Parser<'a> {
    pub rules: &'static Rules,
    pub platform: Platform,
    pub is_pasted: bool,
    pub tokens: Vec<Token<'a>>,
    pub next: usize,
    pub items: Vec<Item<'a>>,
    /// The names that the text has given to types, and those that it has taken for values.
    pub type_names: HashMap<&'a str, Option<Type>>,
    pub spelled_types: Vec<(Type, String)>,
    levels: usize,
    brackets: usize,
}

pub fn strength(operator: &str) -> Option<u8> {
    Some(match operator {
        "|" => 0,
        "&" => 1,
        "<<" | ">>" | ">>>" => 2,
        "+" | "-" => 3,
        "*" | "/" | "//" | "%" => 4,
        _ => return None,
    })
}

impl<'a> Parser<'a> {
    pub fn new(
        tokens: Vec<Token<'a>>,
        rules: &'static Rules,
        platform: Platform,
        is_pasted: bool,
    ) -> Parser<'a> {
        Parser {
            is_pasted,
            rules,
            platform,
            tokens,
            next: 0,
            items: Vec::new(),
            type_names: HashMap::new(),
            spelled_types: Vec::new(),
            levels: 0,
            brackets: 0,
        }
    }

    pub fn ahead(&self, count: usize) -> Token<'a> {
        self.tokens[(self.next + count).min(self.tokens.len() - 1)]
    }

    pub fn peek(&self) -> Token<'a> {
        self.ahead(0)
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.peek().text == text;
        self.next += usize::from(found);
        found
    }

    pub fn expected<T>(&self, what: &str) -> Parsed<T> {
        let token = self.peek();
        if let Some(name) = self.type_before(token) {
            return self.unknown_type(name);
        }
        let found = if token.kind == Kind::End {
            "the end".into()
        } else {
            quoted(token.text)
        };
        mark(token.at, format!("expected {what}, but found {found}"))
    }

    /// The name that would be a type, if the token that does not fit follows a cast or starts a declarator.
    fn type_before(&self, token: Token) -> Option<Token<'a>> {
        let starts_operand = token.kind != Kind::Symbol || token.text == "(";
        let is_declared = token.kind == Kind::Name && ["=", ";", ","].contains(&self.ahead(1).text);
        let (name, fits) = match self.tokens[..self.next] {
            [.., open, name, close] if (open.text, close.text) == ("(", ")") => {
                (name, starts_operand)
            }
            [.., name] => (name, is_declared),
            [] => return None,
        };
        let is_plain =
            name.kind == Kind::Name && !self.is_reserved(name.text) && token.kind != Kind::End;
        (fits && is_plain && self.rules.grammar.prefix_casts).then_some(name)
    }

    pub fn unknown_type<T>(&self, name: Token) -> Parsed<T> {
        let example = (self.rules.types.name)(Type::DOUBLE);
        let message = format!(
            "{} is not a type that phloor knows: write the one that it stands for, such as {example}",
            quoted(name.text)
        );
        mark(name.at, message)
    }

    pub fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) {
            Ok(())
        } else {
            self.expected(&format!("`{text}`"))
        }
    }

    /// Adds an item for what stands `at` a place. Its text runs from there, or from its first
    /// argument if that comes earlier, to the last token taken.
    pub fn push(&mut self, construct: Construct<'a>, args: Vec<usize>, at: usize) -> usize {
        let start = args
            .first()
            .map_or(at, |&arg| at.min(self.items[arg].span.start));
        self.items.push(Item {
            construct,
            args,
            span: start..self.tokens[self.next - 1].end(),
            at,
        });
        self.items.len() - 1
    }

    pub fn binary(&mut self, operator: Token<'a>, left: usize, right: usize) -> usize {
        let construct = Construct::Binary(operator.text);
        self.push(construct, vec![left, right], operator.at)
    }

    pub fn expression(&mut self) -> Parsed<usize> {
        self.operators_from(0)
    }

    /// Reads operators that bind at least as tightly as `least`.
    fn operators_from(&mut self, least: u8) -> Parsed<usize> {
        let start = self.peek().at;
        let mut left = self.unary()?;
        while self.rules.grammar.suffix_casts && self.eat("as") {
            let ty = self.required_type()?;
            left = self.push(Construct::Cast(ty), vec![left], start);
        }
        loop {
            let operator = self.peek();
            let ends_statement =
                self.rules.grammar.is_line_based && operator.starts_line && self.brackets == 0;
            let Some(strength) =
                strength(operator.text).filter(|strength| *strength >= least && !ends_statement)
            else {
                return Ok(left);
            };
            self.next += 1;
            let right = self.operators_from(strength + 1)?;
            left = self.binary(operator, left, right);
        }
    }

    fn unary(&mut self) -> Parsed<usize> {
        if self.levels > MOST_LEVELS {
            let why =
                "the formula has more than 100 levels of nesting: name some parts in declarations";
            return mark(self.peek().at, why);
        }
        self.levels += 1;
        let item = self.signed_or_power();
        self.levels -= 1;
        item
    }

    fn signed_or_power(&mut self) -> Parsed<usize> {
        let token = self.peek();
        if ["-", "~"].contains(&token.text) || (token.text == "+" && self.rules.grammar.unary_plus)
        {
            self.next += 1;
            let start = self.peek().at;
            let operand = self.unary()?;
            let item = &self.items[operand];
            let is_bare_power = matches!(item.construct, Construct::Binary("**"))
                && self.items[item.args[0]].span.start == start;
            if is_bare_power && !self.rules.grammar.sign_before_power {
                let language = self.rules.language.title();
                let why =
                    format!("{language} wants brackets around a power that has a sign before it");
                return mark(token.at, why);
            }
            return Ok(self.push(Construct::Unary(token.text), vec![operand], token.at));
        }
        if let Some(ty) = self.prefix_cast()? {
            return self.cast(ty, token.at, Parser::unary);
        }
        let mut base = self.operand()?;
        while self.rules.library.method.is_some() && self.eat(".") {
            let name = self.name()?;
            let args = [vec![base], self.arguments()?].concat();
            base = self.push(Construct::Method(name.text), args, name.at);
        }
        let operator = self.peek();
        if !self.eat("**") {
            return Ok(base);
        }
        let exponent = self.unary()?;
        Ok(self.binary(operator, base, exponent))
    }

    /// Reads the operand of a cast whose type has just been read.
    fn cast(
        &mut self,
        ty: Type,
        at: usize,
        operand: fn(&mut Self) -> Parsed<usize>,
    ) -> Parsed<usize> {
        let spelled = self.spelled_types.pop();
        let operand = operand(self)?;
        self.spelled_types.extend(spelled);
        Ok(self.push(Construct::Cast(ty), vec![operand], at))
    }

    fn prefix_cast(&mut self) -> Parsed<Option<Type>> {
        let start = self.next;
        if self.rules.grammar.prefix_casts
            && self.eat("(")
            && let Some(ty) = self.type_name()?
            && self.peek().text != "("
        {
            return self.expect(")").map(|()| Some(ty));
        }
        self.next = start;
        Ok(None)
    }

    fn operand(&mut self) -> Parsed<usize> {
        let token = self.peek();
        if token.text == "(" {
            let inner = self.one_argument()?;
            self.items[inner].span = token.at..self.tokens[self.next - 1].end();
            return Ok(inner);
        }
        if let Some(ty) = self.call_cast()? {
            return self.cast(ty, token.at, Parser::one_argument);
        }
        if token.kind == Kind::Number {
            self.next += 1;
            let language = self.rules.language.title();
            let literal = self.rules.numbers.read(token.text, language, self.platform);
            let literal = literal.or_else(|why| mark(token.at, why))?;
            return Ok(self.push(Construct::Number(literal), Vec::new(), token.at));
        }
        if token.kind != Kind::Name || self.is_reserved(token.text) {
            return self.expected("a number, a name or `(`");
        }
        self.next += 1;
        if self.peek().text != "(" || self.peek().starts_line {
            return Ok(self.push(Construct::Name(token.text), Vec::new(), token.at));
        }
        let args = self.arguments()?;
        let signature = (self.rules.library.function)(token.text, Type::DOUBLE, self.platform);
        let result = signature.and_then(|it| Some((it.gives?, it.gives_spelled?.to_owned())));
        self.spelled_types.extend(result);
        Ok(self.push(Construct::Call(token.text), args, token.at))
    }

    fn call_cast(&mut self) -> Parsed<Option<Type>> {
        if !self.rules.grammar.call_casts {
            return Ok(None);
        }
        if !self.eat("static_cast") {
            return self.type_name();
        }
        self.expect("<")?;
        let ty = self.required_type()?;
        self.expect(">").map(|()| Some(ty))
    }

    fn one_argument(&mut self) -> Parsed<usize> {
        self.bracketed(false).map(|args| args[0])
    }

    fn arguments(&mut self) -> Parsed<Vec<usize>> {
        if self.peek().text == "(" && self.ahead(1).text == ")" {
            self.next += 2;
            return Ok(Vec::new());
        }
        self.bracketed(true)
    }

    fn bracketed(&mut self, several: bool) -> Parsed<Vec<usize>> {
        self.expect("(")?;
        self.brackets += 1;
        let mut args = vec![self.expression()?];
        while several && self.eat(",") {
            args.push(self.expression()?);
        }
        self.brackets -= 1;
        if self.eat(")") {
            Ok(args)
        } else {
            self.expected("an operator or `)`")
        }
    }
}
