//! Writes ⌊(pk + b)/q⌋ in one integer type of a language, in a form in which nothing overflows.

use super::fraction::Fraction;
use crate::exact::{range::Range, rounding::Rounding, target::Target};
use crate::formula::{Formula, languages::rules::Rules, types::Type};
use crate::model::platform::Support;
use rug::{Integer, ops::DivRounding};

/// The text that stands for k, and its type unless that may be any integer type.
pub struct Operand {
    pub text: String,
    pub ty: Option<Type>,
}

/// One way to write the formula: in one type, and either plainly or split.
pub struct Template<'a> {
    formula: &'a Formula,
    rules: &'static Rules,
    target: &'a Target,
    operand: &'a Operand,
    /// The type that it computes in.
    ty: Type,
    /// Whether it takes k apart as k/q·q + k%q, which keeps the product small.
    split: bool,
}

/// An expression, with every value that arises in it and every number that is written in it.
struct Draft {
    text: String,
    values: Vec<Integer>,
    literals: Vec<Integer>,
}

impl<'a> Template<'a> {
    /// Every form that the language allows, the plainest first.
    pub fn all(
        formula: &'a Formula,
        target: &'a Target,
        operand: &'a Operand,
    ) -> Vec<Template<'a>> {
        let rules = formula.rules();
        let platform = formula.source().dialect.platform;
        let has_128 = !rules.semantics.depends_on_platform || platform.abi().int128 == Support::All;
        let template = |ty: Type, split: bool| Template {
            formula,
            rules,
            target,
            operand,
            ty,
            split,
        };
        let own = operand
            .ty
            .map(|ty| rules.semantics.promoted(ty))
            .filter(|ty| ty.is_integer());
        let mut templates = Vec::from_iter(own.map(|own| template(own, false)));
        for &ty in rules.spelling.integer_types {
            if has_128 || ![Type::I128, Type::U128].contains(&ty) {
                templates.push(template(ty, false));
                // Splitting repeats the operand. For 128 bits the unsigned type comes first, and an
                // unbounded type never needs it.
                if ![Type::I128, Type::Big].contains(&ty) && formula.variable().is_plain() {
                    templates.push(template(ty, true));
                }
            }
        }
        templates
    }

    pub fn fits(&self, fraction: &Fraction, range: &Range) -> bool {
        self.draft(fraction, range).is_some()
    }

    /// Whether it is of a narrow type that some value of the variable would overflow.
    pub fn may_overflow(&self, fraction: &Fraction) -> bool {
        self.ty < Type::I64 && !self.fits(fraction, self.formula.domain())
    }

    pub fn write(&self, fraction: &Fraction, range: &Range) -> Option<String> {
        Some(self.draft(fraction, range)?.text)
    }

    fn variable(&self) -> String {
        if self.operand.ty.map(|ty| self.rules.semantics.promoted(ty)) == Some(self.ty) {
            return self.operand.text.clone();
        }
        let cast = self.rules.cast(&self.operand.text, self.ty);
        if self.rules.spelling.brackets_casts {
            format!("({cast})")
        } else {
            cast
        }
    }

    /// Whether the size of n can be written as one literal.
    fn holds_literal(&self, n: &Integer) -> bool {
        let Type::Int(int) = self.ty else { return true };
        let written = self.rules.spelling.widest_literal.unwrap_or(int);
        int.holds(&n.as_abs()) && written.holds(&n.as_abs())
    }

    fn literal(&self, n: &Integer) -> String {
        format!("{n}{}", (self.rules.spelling.suffix)(n))
    }

    fn division_floors(&self) -> bool {
        self.rules.spelling.floor_division.is_some()
    }

    /// `+n` or `-n`, or nothing for zero.
    fn term(&self, n: &Integer) -> String {
        if *n == 0 {
            String::new()
        } else {
            format!(
                "{}{}",
                if *n < 0 { '-' } else { '+' },
                self.literal(&n.as_abs())
            )
        }
    }

    fn factor(&self, n: &Integer) -> String {
        if *n == 1 {
            String::new()
        } else {
            format!("*{}", self.literal(n))
        }
    }

    /// `product` and `added` together, over q.
    fn over(&self, product: &str, added: &str, q: &Integer) -> String {
        let symbol = self.rules.spelling.floor_division.unwrap_or("/");
        match (*q == 1, added.is_empty()) {
            (true, _) => format!("{product}{added}"),
            (false, true) => format!("{product}{symbol}{}", self.literal(q)),
            (false, false) => format!("({product}{added}){symbol}{}", self.literal(q)),
        }
    }

    fn draft(&self, fraction: &Fraction, range: &Range) -> Option<Draft> {
        let mut draft = if self.split {
            self.split_draft(fraction, range)?
        } else {
            self.plain_draft(fraction, range)
        };
        draft.values.extend([range.from.clone(), range.to.clone()]);
        draft
            .literals
            .extend([fraction.p.clone(), fraction.q.clone(), fraction.b.clone()]);
        let holds = |n: &Integer| {
            if let Type::Int(int) = self.ty {
                int.holds(n)
            } else {
                true
            }
        };
        (draft.values.iter().all(holds) && draft.literals.iter().all(|n| self.holds_literal(n)))
            .then_some(draft)
    }

    /// Whether the language's own division, which cuts toward zero, is just what is wanted.
    fn cuts_alike(
        &self,
        Fraction {
            q, b, before_turn, ..
        }: &Fraction,
    ) -> bool {
        let mirrors = before_turn
            .as_ref()
            .is_some_and(|(turn, before)| *turn == 0 && before.clone() + 1 == *q);
        self.target.rounding() == Rounding::Trunc && *b == 0 && mirrors && !self.division_floors()
    }

    fn split_draft(&self, fraction: &Fraction, range: &Range) -> Option<Draft> {
        let Fraction {
            p,
            q,
            b,
            before_turn,
        } = fraction;
        let k = self.variable();
        if !(self.cuts_alike(fraction) || (*b >= 0 && before_turn.is_none())) {
            return None;
        }
        let times = self.factor(p);
        let divisor = self.literal(q);
        let mut rest = self.over(&format!("{k}%{divisor}{times}"), &self.term(b), q);
        let mut largest_rest = Integer::from(q - 1).min(range.magnitude()) * p + b;
        if range.from < 0 && !self.cuts_alike(fraction) {
            // The remainder may be negative, so q is added to it, and p taken off again.
            let moved = self.over(
                &format!("({k}%{divisor}+{divisor}){times}"),
                &self.term(b),
                q,
            );
            rest = format!("({moved}{})", self.term(&-p.clone()));
            largest_rest += Integer::from(p * q);
        }
        let lowest = (range.from.clone() * p).div_floor(q);
        let values = vec![
            largest_rest,
            Integer::from(q * 2),
            lowest,
            (range.to.clone() * p + b) / q,
        ];
        Some(Draft {
            text: format!("{k}/{divisor}{times}+{rest}"),
            values,
            literals: Vec::new(),
        })
    }

    fn plain_draft(&self, fraction: &Fraction, range: &Range) -> Draft {
        let Fraction {
            p,
            q,
            b,
            before_turn,
        } = fraction;
        let k = self.variable();
        let mut added = self.term(b);
        let mut values = Vec::new();
        let mut literals = Vec::new();
        let native = self.cuts_alike(fraction);
        let mut starts = vec![Integer::new(), b.clone()];
        if let Some((turn, before)) = before_turn.as_ref().filter(|_| !native) {
            // Shifting all the way gives −1 below the turn, and 0 from it on.
            let distances = [range.from.clone() - turn, range.to.clone() - turn];
            let bits = match self.ty {
                Type::Int(int) => int.bits - 1,
                _ => distances
                    .iter()
                    .map(Integer::significant_bits)
                    .fold(64, u32::max),
            };
            let jump = Integer::from(b - before);
            let sign = format!(
                "({k}{}>>{})",
                self.term(&-turn.clone()),
                self.literal(&bits.into())
            );
            added += &format!(
                "{}{sign}{}",
                if jump < 0 { '-' } else { '+' },
                self.factor(&jump.as_abs())
            );
            values.extend(distances);
            literals.extend([turn.clone(), jump]);
            starts.push(before.clone());
        }
        // Division cuts toward zero, so k is first moved up by a multiple of q until nothing is negative.
        let lowest = range.from.clone() * p + starts[1..].iter().min().unwrap_or(b);
        let floors = native || *q == 1 || *p == 0 || self.division_floors();
        let function = self
            .rules
            .spelling
            .floor_function
            .filter(|_| !floors && lowest < 0);
        let periods = if floors || function.is_some() {
            Integer::new()
        } else {
            (-lowest).div_ceil(Integer::from(p * q)).max(Integer::new())
        };
        let shift = periods.clone() * q;
        let excess = periods * p;
        for end in [&range.from, &range.to] {
            let moved = Integer::from(end + &shift);
            values.extend(starts.iter().map(|start| moved.clone() * p + start));
            values.push(moved);
        }
        let moved = if shift == 0 {
            k
        } else {
            format!("({k}{})", self.term(&shift))
        };
        let product = format!("{moved}{}", self.factor(p));
        let text = match function {
            Some(name) => format!("{name}({product}{added}, {})", self.literal(q)),
            None => self.over(&product, &added, q) + &self.term(&-excess.clone()),
        };
        values.push((range.from.clone() * p + b).div_floor(q) - u32::from(before_turn.is_some()));
        literals.extend([shift, excess]);
        Draft {
            text,
            values,
            literals,
        }
    }
}
