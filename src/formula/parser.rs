//! The grammar of a formula, by recursive descent.
//!
//! ```text
//! formula    = statement { ";" statement }          a line break may stand for ";"
//! statement  = "typedef" type name | "using" name "=" type
//!            | [type | "auto"] name "=" expression { "," name "=" expression }
//!            | ["return"] expression                only as the last
//! expression = unary { ("*" | "/" | "+" | "-" | ">>") unary }      with C's precedence
//! unary      = ("-" | "+" | "(" type ")") unary | number | name | "(" expression ")"
//!            | (type | "static_cast" "<" type ">" | function) "(" expression { "," expression } ")"
//! ```

use super::{
    builder::{Builder, Expr, Function},
    fault::{Parsed, fault, unknown_function, unknown_variable},
    lexer::{Kind, Token, tokens},
    literal,
    program::{Op, Program},
    types::{Int, Type},
};
use crate::error::{Error, Result, quoted};
use crate::model::platform::Platform;
use std::{collections::HashMap, ops::Range};

const MOST_CHARACTERS: usize = 10_000;
const MOST_LEVELS: usize = 100;
/// Words that change nothing about a value.
const QUALIFIERS: [&str; 5] = ["const", "constexpr", "static", "final", "volatile"];

pub fn parse(text: &str, platform: Platform) -> Result<Program> {
    if text.chars().nth(MOST_CHARACTERS).is_some() {
        return Err(Error::Input(
            "the formula has more than 10,000 characters: give only the lines that compute the floor".into(),
        ));
    }
    let read = || {
        let tokens = tokens(text)?;
        let python = tokens.iter().any(|token| token.text.starts_with("math."));
        let mut parser = Parser {
            tokens,
            next: 0,
            levels: 0,
            python,
            builder: Builder::new(platform),
            names: HashMap::new(),
            warnings: Vec::new(),
        };
        let result = parser.formula()?;
        Ok(parser.builder.finish(result, text, parser.warnings))
    };
    read().map_err(|fault: super::fault::Fault| fault.in_text(text))
}

enum Meaning {
    /// `declared` is the type that later assignments convert to.
    Variable {
        value: Expr,
        declared: Option<Type>,
    },
    Type(Type),
}

struct Parser<'a> {
    tokens: Vec<Token<'a>>,
    next: usize,
    levels: usize,
    /// Whether the text uses `math.`, and so was written for Python's numbers.
    python: bool,
    builder: Builder,
    names: HashMap<&'a str, Meaning>,
    warnings: Vec<String>,
}

impl<'a> Parser<'a> {
    fn ahead(&self, count: usize) -> Token<'a> {
        self.tokens[(self.next + count).min(self.tokens.len() - 1)]
    }

    fn peek(&self) -> Token<'a> {
        self.ahead(0)
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.peek().text == text;
        self.next += usize::from(found);
        found
    }

    fn expected<T>(&self, what: &str) -> Parsed<T> {
        let token = self.peek();
        let found = if token.kind == Kind::End { "the end".into() } else { quoted(token.text) };
        fault(token.at, format!("expected {what}, but found {found}"))
    }

    fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) { Ok(()) } else { self.expected(&format!("`{text}`")) }
    }

    /// From `start` to the end of the last token taken.
    fn since(&self, start: usize) -> Range<usize> {
        let last = self.tokens[self.next - 1];
        start..last.at + last.text.len()
    }

    /// The last expression or, without one, the last variable that was set.
    fn formula(&mut self) -> Parsed<Expr> {
        let mut last = None;
        loop {
            while self.eat(";") {}
            if self.peek().kind == Kind::End {
                return last.map_or_else(|| self.expected("an expression in `k`"), Ok);
            }
            if self.declaration(&mut last)? {
                if self.peek().text != ";" && self.peek().kind != Kind::End && !self.peek().starts_line {
                    return self.expected("an operator or `;`");
                }
                continue;
            }
            self.eat("return");
            let result = self.expression(0)?;
            let what = if self.peek().text == ";" { "the end after the expression" } else { "an operator or the end" };
            while self.eat(";") {}
            return if self.peek().kind == Kind::End { Ok(result) } else { self.expected(what) };
        }
    }

    /// Reads a statement that names something, if one comes next.
    fn declaration(&mut self, last: &mut Option<Expr>) -> Parsed<bool> {
        let start = self.next;
        if self.eat("typedef") {
            let ty = self.required_type()?;
            let name = self.new_name()?;
            self.names.insert(name.text, Meaning::Type(ty));
            return Ok(true);
        }
        if self.eat("using") {
            let name = self.new_name()?;
            self.expect("=")?;
            let ty = self.required_type()?;
            self.names.insert(name.text, Meaning::Type(ty));
            return Ok(true);
        }
        let ty = self.type_name()?;
        let inferred = ty.is_none() && (self.eat("auto") || self.eat("var"));
        let typed = ty.is_some() && self.peek().text != "(";
        if !(typed || inferred || (ty.is_none() && self.ahead(1).text == "=")) {
            self.next = start;
            return Ok(false);
        }
        loop {
            let name = self.new_name()?;
            let earlier = match self.names.get(name.text) {
                Some(Meaning::Variable { declared, .. }) if !inferred => *declared,
                _ => None,
            };
            let braced = self.eat("{");
            if !braced {
                self.expect("=")?;
            }
            let value = self.expression(0)?;
            if braced {
                self.expect("}")?;
            }
            if name.text == "k" {
                return fault(
                    name.at,
                    "`k` is given, as a long long: leave this out, and cast it where another type is meant",
                );
            }
            let stored = ty.or(earlier).unwrap_or(value.ty);
            let value = self.builder.cast(value, stored, self.since(name.at));
            *last = Some(value.clone());
            self.names.insert(
                name.text,
                Meaning::Variable { value, declared: ty.or(earlier).or(inferred.then_some(stored)) },
            );
            if !self.eat(",") {
                return Ok(true);
            }
        }
    }

    fn new_name(&mut self) -> Parsed<Token<'a>> {
        let name = self.peek();
        if name.kind != Kind::Name || Type::is_keyword(name.text) {
            return self.expected("a name");
        }
        self.next += 1;
        Ok(name)
    }

    fn required_type(&mut self) -> Parsed<Type> {
        self.type_name()?.map_or_else(|| self.expected("a type"), Ok)
    }

    /// Reads a type, if one comes next. Qualifiers are taken either way.
    fn type_name(&mut self) -> Parsed<Option<Type>> {
        let (start, mut words, mut named) = (self.peek().at, Vec::new(), None);
        loop {
            let word = self.peek().text;
            let alias = match self.names.get(word) {
                Some(Meaning::Type(ty)) => Some(*ty),
                Some(Meaning::Variable { .. }) => None,
                None => Type::alias(word).filter(|_| self.ahead(1).text != "="),
            };
            match alias {
                _ if QUALIFIERS.contains(&word) => {}
                _ if Type::is_keyword(word) && named.is_none() => words.push(word),
                Some(ty) if words.is_empty() && named.is_none() => named = Some(ty),
                // `unsigned ll`, as `#define ll long long` allows.
                Some(Type::Int(Int::LONG_LONG)) if words == ["unsigned"] && self.ahead(1).text != ";" => {
                    words.extend(["long", "long"])
                }
                _ => break,
            }
            self.next += 1;
        }
        let platform = self.builder.platform;
        match named.or_else(|| Type::spelled(&words, platform)) {
            None if !words.is_empty() => fault(
                start,
                format!("{} is not a type: expected one like `long long` or `long double`", quoted(&words.join(" "))),
            ),
            Some(Type::Int(Int { bits: 128, .. })) if platform == Platform::I386 => {
                fault(start, "i386 has no __int128: use long long, or another --platform")
            }
            ty => Ok(ty),
        }
    }

    /// Reads operators that bind at least as tightly as `least`.
    fn expression(&mut self, least: u8) -> Parsed<Expr> {
        let mut left = self.unary()?;
        loop {
            let operator = self.peek();
            let (op, strength) = match operator.text {
                ">>" => (Op::Shr, 0),
                "+" => (Op::Add, 1),
                "-" => (Op::Sub, 1),
                "*" => (Op::Mul, 2),
                "/" => (Op::Div, 2),
                _ => return Ok(left),
            };
            if strength < least {
                return Ok(left);
            }
            self.next += 1;
            let right = self.expression(strength + 1)?;
            match (&op, left.is_integer() && right.is_integer()) {
                (Op::Shr, false) => {
                    return fault(operator.at, "`>>` needs integers on both sides: cast with (long long) first");
                }
                (Op::Div, true) if self.python => {
                    return fault(
                        operator.at,
                        "`/` on two integers is exact in Python but cuts in C: write the divisor as in `2.0`, or drop `math.`",
                    );
                }
                (Op::Mul, true)
                    if self.python
                        && self.warnings.is_empty()
                        && (self.builder.varies(&left) || self.builder.varies(&right)) =>
                {
                    self.warnings.push(
                        "integer products overflow here as in C; for Python's, which do not, write (__int128)k".into(),
                    );
                }
                _ => {}
            }
            left = self.builder.binary(op, left, right);
        }
    }

    fn unary(&mut self) -> Parsed<Expr> {
        if self.levels > MOST_LEVELS {
            return fault(
                self.peek().at,
                "the formula has more than 100 levels of nesting: name some parts in declarations",
            );
        }
        self.levels += 1;
        let expr = self.operand();
        self.levels -= 1;
        expr
    }

    fn operand(&mut self) -> Parsed<Expr> {
        let token = self.peek();
        if self.eat("-") {
            let operand = self.unary()?;
            return Ok(self.builder.negate(operand, self.since(token.at)));
        }
        if self.eat("+") {
            return self.unary();
        }
        if self.eat("(") {
            return self.cast_or_brackets(token.at);
        }
        if self.eat("static_cast") {
            self.expect("<")?;
            let ty = self.required_type()?;
            self.expect(">")?;
            return self.call_like_cast(ty, token.at);
        }
        if self.python && self.ahead(1).text == "(" {
            match token.text {
                "int" => {
                    return fault(
                        token.at,
                        "Python's int(x) is unbounded, but C's has 32 bits: write (long long)(x) or math.floor(x)",
                    );
                }
                "float" => return fault(token.at, "Python's float(x) is C's double: write (double)(x)"),
                "round" => return fault(token.at, unknown_function("round")),
                _ => {}
            }
        }
        if let Some(ty) = self.type_name()? {
            return self.call_like_cast(ty, token.at);
        }
        self.number_or_name()
    }

    fn cast_or_brackets(&mut self, start: usize) -> Parsed<Expr> {
        let inside = self.next;
        if let Some(ty) = self.type_name()?
            && self.peek().text != "("
        {
            self.expect(")")?;
            let operand = self.unary()?;
            return Ok(self.builder.cast(operand, ty, self.since(start)));
        }
        self.next = inside;
        let mut expr = self.expression(0)?;
        if !self.eat(")") {
            return self.expected("an operator or `)`");
        }
        expr.span = self.since(start);
        Ok(expr)
    }

    fn call_like_cast(&mut self, ty: Type, start: usize) -> Parsed<Expr> {
        let operand = self.arguments(1)?.swap_remove(0);
        Ok(self.builder.cast(operand, ty, self.since(start)))
    }

    fn arguments(&mut self, count: usize) -> Parsed<Vec<Expr>> {
        let mut args = Vec::new();
        for before in std::iter::once("(").chain(std::iter::repeat(",")).take(count) {
            self.expect(before)?;
            args.push(self.expression(0)?);
        }
        self.expect(")")?;
        Ok(args)
    }

    fn number_or_name(&mut self) -> Parsed<Expr> {
        let token = self.peek();
        if !matches!(token.kind, Kind::Number | Kind::Name) {
            return self.expected("a number, a name or `(`");
        }
        self.next += 1;
        let span = self.since(token.at);
        if token.kind == Kind::Number {
            let (number, ty) =
                literal::read(token.text, self.builder.platform).or_else(|message| fault(token.at, message))?;
            return Ok(self.builder.literal(number, ty, span));
        }
        if token.text == "k" {
            return Ok(self.builder.k(span));
        }
        if let Some(Meaning::Variable { value, .. }) = self.names.get(token.text) {
            let mut value = value.clone();
            value.span = span;
            return Ok(value);
        }
        let Some(function) = Function::named(token.text) else {
            let called = self.peek().text == "(";
            return fault(token.at, if called { unknown_function(token.text) } else { unknown_variable(token.text) });
        };
        // Python's floor, ceil and trunc give integers, and leave an integer as it is.
        let gives_integer = token.text.starts_with("math.") && matches!(function.op, Op::Floor | Op::Ceil | Op::Trunc);
        let mut args = self.arguments(function.arity())?;
        if gives_integer && args[0].is_integer() {
            return Ok(args.swap_remove(0));
        }
        let result = self.builder.call(function, args, self.since(token.at));
        Ok(if gives_integer { self.builder.whole(result) } else { result })
    }
}
