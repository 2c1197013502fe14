//! Writes ⌊(pk + b)/q⌋ in one integer type of a language, in a form in which nothing overflows.
//!
//! The expression is built one operation at a time. Each `Term` knows its values at the ends of the
//! range, so an operation whose result the type cannot hold gives no expression.

use super::{fraction::Fraction, reading::Reading};
use crate::exact::{range::Range, rounding::Rounding};
use crate::formula::{languages::rules::Rules, types::Type};
use crate::model::platform::Support;
use rug::{Integer, ops::DivRounding};
use std::cmp::Ordering;

/// One way to write the formula: in one type, and either plainly or split.
pub struct Template {
    rules: &'static Rules,
    rounding: Rounding,
    /// The text for k, with any conversion to `ty`.
    k: String,
    /// The type that it computes in.
    pub ty: Type,
    /// Whether it takes k apart as k/q·q + k%q, which keeps the product small.
    split: bool,
}

/// A part of an expression, whose values all fit the template's type.
#[derive(Clone)]
struct Term<'a> {
    template: &'a Template,
    text: String,
    is_sum: bool,
    /// The least and the greatest of its values.
    ends: [Integer; 2],
}

impl Template {
    /// Every form that the language allows, the plainest first. `operand` is the text that stands
    /// for k, and `own` is its type, unless that may be any integer type.
    pub fn all(reading: &Reading, operand: &str, own: Option<Type>) -> Vec<Template> {
        let (line, rules) = (&reading.formula, reading.formula.rules());
        let platform = line.source().dialect.platform;
        let has_128 = !rules.semantics.depends_on_platform || platform.abi().int128 == Support::All;
        let own = own.map(|ty| rules.semantics.promoted(ty));
        let template = |ty: Type, split: bool| Template {
            rules,
            rounding: reading.target.rounding(),
            k: match rules.cast(operand, ty) {
                _ if own == Some(ty) => operand.into(),
                cast if rules.spelling.brackets_casts => format!("({cast})"),
                cast => cast,
            },
            ty,
            split,
        };
        let in_own_type = own.filter(|ty| ty.is_integer());
        let mut templates = Vec::from_iter(in_own_type.map(|ty| template(ty, false)));
        for &ty in rules.spelling.integer_types {
            if has_128 || ![Type::I128, Type::U128].contains(&ty) {
                templates.push(template(ty, false));
                // Splitting repeats the operand. For 128 bits the unsigned type comes first, and an
                // unbounded type never needs it.
                if ![Type::I128, Type::Big].contains(&ty) && line.variable().is_plain() {
                    templates.push(template(ty, true));
                }
            }
        }
        templates
    }

    /// The expression for a fraction, unless it would overflow somewhere in the range.
    pub fn write(&self, fraction: &Fraction, range: &Range) -> Option<String> {
        let ends = [range.from.clone(), range.to.clone()];
        let k = self.term(self.k.clone(), false, ends)?;
        if self.split {
            self.write_split(k, fraction, range)
        } else {
            self.write_plain(k, fraction, range)
        }
    }

    fn holds(&self, n: &Integer) -> bool {
        !matches!(self.ty, Type::Int(int) if !int.holds(n))
    }

    fn term(&self, text: String, is_sum: bool, ends: [Integer; 2]) -> Option<Term<'_>> {
        ends.iter().all(|end| self.holds(end)).then_some(Term {
            template: self,
            text,
            is_sum,
            ends,
        })
    }

    /// The literal for n ≥ 0, if the language and the type allow one of that size.
    fn literal(&self, n: &Integer) -> Option<String> {
        let spelling = &self.rules.spelling;
        let widest = spelling.widest_literal.filter(|_| self.ty != Type::Big);
        let fits = self.holds(n) && widest.is_none_or(|int| int.holds(n));
        fits.then(|| format!("{n}{}", (spelling.suffix)(n)))
    }

    /// Whether the language's own division, which cuts toward zero, is just what is wanted.
    fn cuts_alike(&self, fraction: &Fraction) -> bool {
        let Fraction { p, q, b, .. } = fraction;
        // Below zero, that division adds q − 1 before a floor. Only the multiples of this unit in a sum matter.
        let unit = p.clone().gcd(q);
        let mirror = (b.clone() + q - 1_u32).div_floor(&unit);
        let is_mirrored = |(_, before): &(_, Integer)| before.clone().div_floor(&unit) == mirror;
        self.rounding == Rounding::Trunc
            && self.rules.spelling.floor_division.is_none()
            && fraction.before_turn.as_ref().is_some_and(is_mirrored)
    }

    /// Writes `k/q*p + (k%q*p + b)/q`.
    fn write_split(&self, k: Term, fraction: &Fraction, range: &Range) -> Option<String> {
        let Fraction { p, q, b, .. } = fraction;
        let cuts_alike = self.cuts_alike(fraction) && *b == 0;
        let mut results = k.ends.iter().map(|end| (end.clone() * p + b).div_floor(q));
        let applies = cuts_alike || (*b >= 0 && fraction.before_turn.is_none());
        if !applies || !results.all(|result| self.holds(&result)) {
            return None;
        }
        let largest = Integer::from(q - 1).min(range.magnitude());
        let remainder = k.clone().apply("%", q, |_| largest.clone())?;
        let share = |remainder| Term::times(remainder, p)?.plus(b)?.over(q);
        let rest = if range.from < 0 && !cuts_alike {
            // The remainder may be negative, so q is added to it, and p taken off again.
            share(remainder.plus(q)?)?.plus(&-p.clone())?
        } else {
            share(remainder)?
        };
        Some(format!("{}+{}", k.over(q)?.times(p)?.text, rest.operand()))
    }

    /// Writes `(k*p + b)/q`.
    fn write_plain(&self, k: Term, fraction: &Fraction, range: &Range) -> Option<String> {
        let Fraction { p, q, b, .. } = fraction;
        let spelling = &self.rules.spelling;
        let cuts_alike = self.cuts_alike(fraction);
        let turn = fraction.before_turn.as_ref().filter(|_| !cuts_alike);
        let lowest = range.from.clone() * p + turn.map_or(b, |(_, before)| before.min(b));
        let floors =
            lowest >= 0 || cuts_alike || *q == 1 || *p == 0 || spelling.floor_division.is_some();
        // Division cuts toward zero, so k is first moved up by a multiple of q until nothing is negative.
        let mut periods = Integer::new();
        if !floors && spelling.floor_function.is_none() {
            periods = (-lowest).div_ceil(Integer::from(p * q));
        }
        let mut sum = k.clone().plus(&(periods.clone() * q))?.times(p)?.plus(b)?;
        if let Some((turn, before)) = turn {
            sum = sum.less_if_negative(k.plus(&-turn.clone())?, b.clone() - before)?;
        }
        match spelling.floor_function.filter(|_| !floors) {
            Some(name) => Some(format!("{name}({}, {})", sum.text, self.literal(q)?)),
            None => Some(sum.over(q)?.plus(&(-periods * p))?.text),
        }
    }
}

impl Term<'_> {
    /// The text, in brackets if it is a sum.
    fn operand(&self) -> String {
        if self.is_sum {
            format!("({})", self.text)
        } else {
            self.text.clone()
        }
    }

    /// The term with an operator and a literal after it, which change each value as `value` does.
    fn apply(self, symbol: &str, n: &Integer, value: impl Fn(Integer) -> Integer) -> Option<Self> {
        let is_sum = ["+", "-"].contains(&symbol);
        let left = if is_sum { &self.text } else { &self.operand() };
        let text = format!("{left}{symbol}{}", self.template.literal(n)?);
        self.template.term(text, is_sum, self.ends.map(value))
    }

    fn plus(self, n: &Integer) -> Option<Self> {
        match n.cmp0() {
            Ordering::Equal => Some(self),
            Ordering::Greater => self.apply("+", n, |x| x + n),
            Ordering::Less => self.apply("-", &n.as_abs(), |x| x + n),
        }
    }

    fn times(self, n: &Integer) -> Option<Self> {
        if *n == 1 {
            return Some(self);
        }
        self.apply("*", n, |x| x * n)
    }

    fn over(self, n: &Integer) -> Option<Self> {
        match self.template.rules.spelling.floor_division {
            _ if *n == 1 => Some(self),
            Some(symbol) => self.apply(symbol, n, |x| x.div_floor(n)),
            None => self.apply("/", n, |x| x / n),
        }
    }

    /// Takes `jump` off wherever another term is negative. Shifting that all the way gives −1 there, and 0 elsewhere.
    fn less_if_negative(self, other: Term, jump: Integer) -> Option<Self> {
        let template = self.template;
        let lengths = other.ends.iter().map(Integer::significant_bits);
        let bits = match template.ty {
            Type::Int(int) => int.bits - 1,
            _ => lengths.fold(64, u32::max),
        };
        let shifted = format!("({}>>{})", other.operand(), template.literal(&bits.into())?);
        let sign = template.term(shifted, false, Default::default())?;
        let symbol = if jump < 0 { '-' } else { '+' };
        let text = format!("{}{symbol}{}", self.text, sign.times(&jump.as_abs())?.text);
        let [least, greatest] = self.ends;
        template.term(text, true, [least - jump, greatest])
    }
}
