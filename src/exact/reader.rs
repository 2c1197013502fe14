//! The one reader of numbers as people write them: whole numbers, slopes and targets.
//!
//! ```text
//! target  = ("floor" | "ceil" | "trunc" | "round" | "roundeven") "(" sum ")"
//! sum     = product { ("+" | "-") product }
//! product = signed { ("*" | "/") signed }
//! signed  = ("+" | "-") signed | operand [ ("^" | "**") signed ]
//! operand = number | name | "wythoff:" operand | [function] "(" sum ")"
//! ```
//!
//! A whole number has no names, no division and no part that is a fraction. Thousands may be set apart by
//! commas, except where one comma could as well be a decimal mark.

use super::{
    constant::{Constant, Evaluated, Unreal, quadratic::Quadratic},
    line::Line,
    rounding::Rounding,
};
use crate::error::{Error, Result, quoted};
use crate::text::caret::{Parsed, at, mark};
use rug::{Integer, Rational, ops::Pow};

const MOST_CHARACTERS: usize = 1000;
/// Room for a thousand digits in groups, several times over.
const MOST_BYTES_OF_WHOLE: usize = 10_000;
const MOST_LEVELS: usize = 50;
/// A number with a larger exponent is far past the limits, and is not worked out.
const LARGEST_EXPONENT: i32 = 4000;

/// The kind of thing that a text is read as, which decides what it may hold and how errors name it.
#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Whole,
    Constant,
    Target,
}

/// Why a text is not a whole number.
#[derive(Clone, Copy, Debug)]
pub enum NotWhole {
    Malformed,
    Fraction,
    TooLarge,
    DecimalComma,
}

pub const DECIMAL_COMMA: &str = "comma could be a decimal mark: write decimals with a point, as in 0.618, and thousands as in 1_000";

/// Reads a text that must be a whole number, of any size and sign.
pub fn whole(text: &str) -> Result<Integer, NotWhole> {
    if text.len() > MOST_BYTES_OF_WHOLE {
        return Err(NotWhole::TooLarge);
    }
    let mut reader = Reader::new(text, Subject::Whole);
    let value = reader.constant().map_err(|_| reader.not_whole)?;
    value.as_whole().cloned().ok_or(NotWhole::TooLarge)
}

/// Reads a constant whose text is in phloor's own source, such as `pi/2`, and so is known to be valid.
pub fn well_known(text: &str) -> Constant {
    read(text, Subject::Constant, Reader::constant).expect("the text is a constant")
}

/// Reads a text with `all`, and shows an error with a caret under its place.
pub fn read<'a, T>(
    text: &'a str,
    subject: Subject,
    all: impl FnOnce(&mut Reader<'a>) -> Parsed<T>,
) -> Result<T> {
    if text.chars().nth(MOST_CHARACTERS).is_some() {
        return Err(Error::Input(format!(
            "{} is too long: the limit is 1,000 characters",
            quoted(text)
        )));
    }
    all(&mut Reader::new(text, subject)).map_err(|marked| marked.in_text(text))
}

pub fn wythoff(slack: &Integer) -> Evaluated {
    Ok(Constant::quadratic(&Quadratic::wythoff(slack))?.called(format!("wythoff:{slack}")))
}

/// The value of a piece of the text: a line in the variable, whose slope is zero if the piece is a constant.
type Affine = Line<Constant>;

impl Affine {
    fn constant(offset: Constant) -> Affine {
        Line {
            slope: Constant::whole(0),
            offset,
        }
    }

    fn variable() -> Affine {
        Line {
            slope: Constant::whole(1),
            offset: Constant::whole(0),
        }
    }

    fn map(&self, each: impl Fn(&Constant) -> Evaluated) -> Result<Affine, Unreal> {
        Ok(Line {
            slope: each(&self.slope)?,
            offset: each(&self.offset)?,
        })
    }

    fn as_constant(&self, place: usize) -> Parsed<&Constant> {
        if self.slope.sign().is_eq() {
            return Ok(&self.offset);
        }
        mark(
            place,
            "this is not affine in k: k may only be multiplied by, divided by and added to constants",
        )
    }
}

pub struct Reader<'a> {
    text: &'a str,
    next: usize,
    levels: usize,
    subject: Subject,
    /// The name of a target's variable, once that is known.
    pub variable: Option<String>,
    /// Why the text is no whole number, if reading it as one fails.
    not_whole: NotWhole,
}

impl Reader<'_> {
    fn new(text: &str, subject: Subject) -> Reader<'_> {
        Reader {
            text,
            next: 0,
            levels: 0,
            subject,
            variable: None,
            not_whole: NotWhole::Malformed,
        }
    }

    /// Checks the result of the operation at `place`. In a whole number, every such result must be whole too.
    fn step(&mut self, place: usize, result: Result<Affine, Unreal>) -> Parsed<Affine> {
        if self.subject == Subject::Whole {
            match &result {
                Ok(line) if line.offset.as_whole().is_some() => {}
                Ok(_) | Err(Unreal::TooSmall) => return self.fraction(place),
                Err(_) => self.not_whole = NotWhole::TooLarge,
            }
        }
        at(place, result)
    }

    fn fraction<T>(&mut self, place: usize) -> Parsed<T> {
        self.not_whole = NotWhole::Fraction;
        mark(place, "this is a fraction")
    }

    pub fn rest(&self) -> &str {
        self.text[self.next..].trim_start()
    }

    pub fn place(&self) -> usize {
        self.text.len() - self.rest().len()
    }

    fn eat(&mut self, symbols: &[&str]) -> bool {
        let found = symbols.iter().find(|it| self.rest().starts_with(**it));
        if let Some(symbol) = found {
            self.next = self.place() + symbol.len();
        }
        found.is_some()
    }

    fn expected<T>(&self, what: &str) -> Parsed<T> {
        let next = self.rest().chars().next();
        let found = next.map_or("the end".into(), |c| quoted(&c.to_string()));
        mark(self.place(), format!("expected {what}, but found {found}"))
    }

    pub fn expect(&mut self, symbol: char) -> Parsed<()> {
        if self.eat(&[&symbol.to_string()]) {
            Ok(())
        } else {
            self.expected(&format!("`{symbol}`"))
        }
    }

    /// Reads all of a text that has no variable.
    pub fn constant(&mut self) -> Parsed<Constant> {
        let line = self.sum()?;
        if !self.rest().is_empty() {
            return self.expected("one of + - * / ^ or the end");
        }
        Ok(line.offset)
    }

    fn take(&mut self, belongs: impl Fn(char) -> bool) -> &str {
        let start = self.next;
        self.next += self.text[start..]
            .find(|c| !belongs(c))
            .unwrap_or(self.text.len() - start);
        &self.text[start..self.next]
    }

    pub fn name(&mut self) -> String {
        self.next = self.place();
        self.take(|c| c.is_alphabetic() || c.is_ascii_digit() || c == '_')
            .to_lowercase()
    }

    pub fn sum(&mut self) -> Parsed<Affine> {
        let mut total = self.product()?;
        while self.rest().starts_with(['+', '-', '−']) {
            // The sign is read with the term.
            let place = self.place();
            let term = self.product()?;
            total.slope = at(place, total.slope.plus(&term.slope))?;
            total.offset = at(place, total.offset.plus(&term.offset))?;
        }
        Ok(total)
    }

    fn product(&mut self) -> Parsed<Affine> {
        let mut total = self.signed()?;
        loop {
            let place = self.place();
            let result = if self.eat(&["*", "·", "×"]) {
                let factor = self.signed()?;
                match total.as_constant(place) {
                    Ok(left) => factor.map(|x| left.times(x)),
                    Err(_) => {
                        let right = factor.as_constant(place)?;
                        total.map(|x| x.times(right))
                    }
                }
            } else if !self.eat(&["/"]) {
                return Ok(total);
            } else if self.subject == Subject::Whole {
                return self.fraction(place);
            } else {
                let divisor = self.signed()?.as_constant(place)?.clone();
                total.map(|x| x.over(&divisor))
            };
            total = self.step(place, result)?;
        }
    }

    fn signed(&mut self) -> Parsed<Affine> {
        if self.levels > MOST_LEVELS {
            return mark(self.place(), "this has more than 50 levels of nesting");
        }
        self.levels += 1;
        let value = if self.eat(&["-", "−"]) {
            self.signed()
                .and_then(|x| at(0, x.map(|part| Ok(part.negated()))))
        } else if self.eat(&["+"]) {
            self.signed()
        } else {
            self.power()
        };
        self.levels -= 1;
        value
    }

    fn power(&mut self) -> Parsed<Affine> {
        let base = self.operand()?;
        let place = self.place();
        let exponent = if self.eat(&["^", "**"]) {
            self.signed()?
        } else if self.eat(&["²"]) {
            Line::constant(Constant::whole(2))
        } else {
            return Ok(base);
        };
        let power = base.as_constant(place)?.power(exponent.as_constant(place)?);
        self.step(place, power.map(Line::constant))
    }

    fn bracketed(&mut self) -> Parsed<Affine> {
        self.expect('(')?;
        let inside = self.sum()?;
        if self.eat(&[")"]) {
            Ok(inside)
        } else {
            self.expected("one of + - * / ^ or `)`")
        }
    }

    fn operand(&mut self) -> Parsed<Affine> {
        let place = self.place();
        match self.rest().chars().next() {
            Some('(') => self.bracketed(),
            Some('0'..='9' | '.' | ',' | '_') => {
                let number = Constant::number(self.number()?);
                self.step(place, number.map(Line::constant))
            }
            Some(letter) if letter.is_alphabetic() && self.subject != Subject::Whole => {
                self.named(place)
            }
            _ => self.expected("a number, a name or `(`"),
        }
    }

    fn named(&mut self, place: usize) -> Parsed<Affine> {
        let name = self.name();
        let is_target = self.subject == Subject::Target;
        let function: fn(&Constant) -> Evaluated = match name.as_str() {
            _ if self.variable.as_ref() == Some(&name) => return Ok(Line::variable()),
            "k" if !is_target => {
                return mark(place, "a slope is a constant, so it cannot hold k");
            }
            "phi" | "φ" => return at(place, wythoff(&Integer::ZERO)).map(Line::constant),
            "pi" | "π" => return Ok(Line::constant(Constant::pi())),
            "e" => return Ok(Line::constant(Constant::e())),
            "wythoff" => return self.slack(),
            "sqrt" => Constant::sqrt,
            "cbrt" => Constant::cbrt,
            "exp" => Constant::exp,
            "log" | "ln" => Constant::log,
            "log2" => |x| x.log_to(2),
            "log10" => |x| x.log_to(10),
            _ if is_target && Rounding::named(&name).is_some() => {
                let message =
                    "this is not affine in k: only one rounding is taken, around the whole";
                return mark(place, message);
            }
            _ if is_target && self.variable.is_none() && !self.rest().starts_with('(') => {
                self.variable = Some(name);
                return Ok(Line::variable());
            }
            _ => {
                let mut known = "phi, pi, e, wythoff:M, sqrt, cbrt, exp, log, log2 or log10".into();
                if let Some(variable) = &self.variable {
                    known = format!("the variable {variable}, {known}");
                }
                let name = quoted(&name);
                return mark(place, format!("unknown name {name}: use {known}"));
            }
        };
        at(place, function(self.bracketed()?.as_constant(place)?)).map(Line::constant)
    }

    fn slack(&mut self) -> Parsed<Affine> {
        self.expect(':')?;
        let place = self.place();
        let slack = if self.rest().starts_with('(') {
            self.bracketed()?
        } else {
            Line::constant(at(place, Constant::number(self.number()?))?)
        };
        match slack.as_constant(place)?.as_whole() {
            Some(slack) if *slack >= 0 => at(place, wythoff(slack)).map(Line::constant),
            _ => mark(
                place,
                "the slack M of wythoff:M must be a whole number from 0 up",
            ),
        }
    }

    /// Digits, with `_` anywhere.
    fn digits(&mut self) -> String {
        self.take(|c| c.is_ascii_digit() || c == '_')
            .replace('_', "")
    }

    /// The digits before the point. After a first group of up to three, more may follow commas or spaces.
    fn grouped_digits(&mut self) -> Parsed<String> {
        let start = self.next;
        let mut digits = self.digits();
        let may_group = (1..=3).contains(&digits.len()) && !digits.starts_with('0');
        while may_group
            && let Some(group) = self.text[self.next..].strip_prefix([',', ' '])
            && group.bytes().take_while(u8::is_ascii_digit).count() == 3
        {
            self.next += 1;
            digits += &self.digits();
        }
        // `1,618` is somebody's φ, unless a point follows, or it is all of a text that must be whole.
        let written = &self.text[start..self.next];
        let is_all = self.text.trim().trim_start_matches(['+', '-', '−']) == written;
        let is_clear = written.matches(',').count() > 1
            || self.text[self.next..].starts_with('.')
            || (self.subject == Subject::Whole && is_all);
        match written.find(',') {
            Some(comma) if !is_clear => self.decimal_comma(start + comma),
            _ => Ok(digits),
        }
    }

    fn decimal_comma<T>(&mut self, place: usize) -> Parsed<T> {
        self.not_whole = NotWhole::DecimalComma;
        mark(place, format!("this {DECIMAL_COMMA}"))
    }

    fn number(&mut self) -> Parsed<Rational> {
        self.next = self.place();
        let start = self.next;
        let whole = self.grouped_digits()?;
        let point = self.text[self.next..].starts_with('.');
        self.next += usize::from(point);
        let decimals = if point { self.digits() } else { String::new() };
        let after = self.text[self.next..]
            .strip_prefix(['e', 'E'])
            .unwrap_or_default();
        let unsigned = after.strip_prefix(['+', '-']).unwrap_or(after);
        let mut exponent = 0;
        if unsigned.starts_with(|c: char| c.is_ascii_digit()) {
            self.next = self.text.len() - unsigned.len();
            let size = self.digits().parse().unwrap_or(i32::MAX);
            let size = size.min(LARGEST_EXPONENT + (self.next - start) as i32);
            exponent = if after.starts_with('-') { -size } else { size };
        }
        if let Some(after) = self.text[self.next..].strip_prefix(',')
            && after.starts_with(|c: char| c.is_ascii_digit())
        {
            return self.decimal_comma(self.next);
        }
        let Ok(digits) = (whole + &decimals).parse::<Integer>() else {
            return mark(start, "expected a number");
        };
        Ok(Rational::from(10).pow(exponent - decimals.len() as i32) * digits)
    }
}
