//! Roots, exponentials, logarithms and powers of constants.

use super::{Binding, Constant, Evaluated, Recipe, SIZE_BITS, Unreal, symbolic::Symbolic};
use rug::Rational;
use std::cmp::Ordering;

impl Constant {
    /// The form of a power of a positive number, by a rule or else of the number as an atom.
    fn form_of_power(&self, exponent: &Rational) -> Option<Symbolic> {
        self.form
            .power(exponent)
            .or_else(|| Symbolic::positive(&self.text).power(exponent))
    }

    pub fn sqrt(&self) -> Evaluated {
        match self.sign {
            Ordering::Less => Err(Unreal::NegativeRoot),
            Ordering::Equal => Ok(self.clone()),
            Ordering::Greater => {
                let form = self.form_of_power(&(1, 2).into());
                Constant::new(Recipe::Sqrt(self.clone()), form, format!("sqrt({self})"))
            }
        }
    }

    pub fn cbrt(&self) -> Evaluated {
        let mut root = self.abs().power(&Constant::number((1, 3))?)?;
        if self.sign.is_lt() {
            root = root.negated();
        }
        Ok(root.called(format!("cbrt({self})")))
    }

    pub fn abs(&self) -> Constant {
        if self.sign.is_lt() {
            self.negated()
        } else {
            self.clone()
        }
    }

    pub fn exp(&self) -> Evaluated {
        match &self.node.recipe {
            Recipe::Log(x) => Ok(x.clone()),
            _ => self.exp_as(self.form.exp(), format!("exp({self})")),
        }
    }

    fn exp_as(&self, form: Option<Symbolic>, text: String) -> Evaluated {
        if !self.is(0) && self.node.rough()?.magnitude() > SIZE_BITS {
            return Err(if self.sign.is_lt() {
                Unreal::TooSmall
            } else {
                Unreal::TooLarge
            });
        }
        Constant::new(Recipe::Exp(self.clone()), form, text)
    }

    pub fn log(&self) -> Evaluated {
        let text = format!("log({self})");
        match &self.node.recipe {
            _ if self.sign.is_le() => Err(Unreal::LogOfNonPositive),
            Recipe::Exp(x) => Ok(x.clone().called(text)),
            Recipe::Sqrt(x) => Ok(x.log()?.over(&Constant::whole(2))?.called(text)),
            Recipe::Reciprocal(x) => Ok(x.log()?.negated().called(text)),
            _ => {
                let as_atom = || Symbolic::positive(&self.text).log();
                let form = self.form.log().or_else(as_atom);
                Constant::new(Recipe::Log(self.clone()), form, text)
            }
        }
    }

    pub fn log_to(&self, base: i32) -> Evaluated {
        let quotient = self.log()?.over(&Constant::whole(base).log()?)?;
        Ok(quotient.called(format!("log{base}({self})")))
    }

    pub fn power(&self, exponent: &Constant) -> Evaluated {
        let text = self.text_at(Binding::Atom) + "^" + &exponent.text_at(Binding::Atom);
        let whole = exponent.as_whole();
        match (self.sign, exponent.sign) {
            (_, Ordering::Equal) => return Ok(Constant::whole(1)),
            (Ordering::Equal, Ordering::Less) => return Err(Unreal::DivisionByZero),
            (Ordering::Equal, _) => return Ok(self.clone()),
            (Ordering::Less, _) => {
                let odd = whole.ok_or(Unreal::NegativeRoot)?.is_odd();
                let size = self.negated().power(exponent)?;
                return Ok(if odd { size.negated() } else { size });
            }
            _ if exponent.as_rational().is_some_and(|x| *x == 0.5) => return self.sqrt(),
            _ => {}
        }
        let log = self.log()?.times(exponent)?;
        let form = exponent
            .as_rational()
            .map_or_else(|| log.form.exp(), |x| self.form_of_power(x));
        let power = log.exp_as(form, text.clone())?;
        // A fraction that is too long to keep exactly must not pass for an irrational number.
        if whole.is_some() && self.as_rational().is_some() && power.as_rational().is_none() {
            return Err(Unreal::TooLong);
        }
        Ok(power.written(text, Binding::Power))
    }
}
