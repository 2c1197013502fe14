//! Exact multiplication by a fraction: `dec:D`, a multiplier and shift, or any integer replacement.

use super::{
    Arithmetic, Band, Model, Origin,
    linear::{Behaviour, Linear},
    trace::{StepValue, Trace},
    word::Word,
};
use crate::exact::{
    interval::Interval, pow10, range::Range, rounding::Cut, sieve::fixed::FixedLine,
    staircase::Staircase, target::Target,
};
use rug::{Integer, Rational};

/// cut(k·constant + addend), for a constant that is not negative.
struct Ratio {
    constant: Rational,
    addend: Rational,
    cut: Cut,
    /// The same as floors of lines: where the product is not negative, and where it is.
    lines: [Staircase; 2],
}

impl Model {
    /// The model `dec:D`, which keeps D decimals of the slope and multiplies exactly.
    pub(crate) fn decimal(decimals: u32, target: &Target) -> Model {
        let constant = Rational::from((target.slope().floor(pow10(decimals)), pow10(decimals)));
        let mut model = Model::ratio(constant, Rational::new(), target.rounding().cut(), target);
        model.name = format!("dec:{decimals}");
        model.origin = Origin::Decimal(decimals);
        model
    }

    /// The model that rounds constant·k + addend. A rounding that looks at the sign takes no addend.
    pub(crate) fn ratio(constant: Rational, addend: Rational, cut: Cut, target: &Target) -> Model {
        debug_assert!(addend == 0 || !cut.looks_at_sign());
        let lines =
            [false, true].map(|negative| Staircase::new(&constant, &addend, cut.on_side(negative)));
        let ratio = Ratio {
            constant,
            addend,
            cut,
            lines,
        };
        Model::wrap("ratio".into(), Origin::Other, target, ratio)
    }
}

impl Ratio {
    fn staircase(&self, negative: bool) -> &Staircase {
        &self.lines[usize::from(negative)]
    }

    fn in_words<W: Word>(&self, ks: &[W], out: &mut [W]) {
        let (Some(&least), Some(&most)) = (ks.iter().min(), ks.iter().max()) else {
            return;
        };
        let from: Integer = least.into();
        let to: Integer = most.into();
        let line = self.staircase(from < 0);
        let fits = |k: &Integer| W::of(Some(line.at(k))) != W::TOO_WIDE;
        if (from < 0) == (to < 0)
            && Integer::from(&to - &from) < u64::MAX
            && fits(&from)
            && fits(&to)
        {
            let fixed = FixedLine::new(line, &from);
            for (k, out) in ks.iter().zip(out) {
                *out = W::wrapping(fixed.at(k.bits().wrapping_sub(least.bits()) as u64));
            }
        } else {
            super::one_by_one(self, ks, out);
        }
    }
}

impl Arithmetic for Ratio {
    fn compute(&self, k: &Integer) -> Option<Integer> {
        Some(self.staircase(*k < 0).at(k))
    }

    fn compute_narrow(&self, ks: &[i64], out: &mut [i64]) {
        self.in_words(ks, out);
    }

    fn compute_wide(&self, ks: &[i128], out: &mut [i128]) {
        self.in_words(ks, out);
    }

    /// Nothing is rounded, so the band is the model's own line.
    fn band(&self, range: &Range) -> Option<Band> {
        let line = self.staircase(range.from < 0);
        let lowest = line.offset() - Rational::from((u32::from(line.to_even), &line.scale));
        Some(Band {
            slope: line.slope(),
            offsets: Interval::new(lowest, line.offset()),
        })
    }

    fn behaviour(&self, _: &Range) -> Behaviour {
        let form = Linear::exact(self.constant.clone(), self.addend.clone(), self.cut);
        Behaviour::Linear(Box::new(form))
    }

    fn is_always_linear(&self) -> bool {
        true
    }

    fn trace(&self, k: &Integer, target: &Target) -> Trace {
        let product = self.constant.clone() * k + &self.addend;
        let mut trace = Trace {
            before_cut: Some((product.clone(), self.cut)),
            ..Trace::default()
        };
        let error = target.slope().error_of(&self.constant);
        let constant = StepValue::Number(self.constant.clone());
        trace.push("stored constant", "exact", constant, Some(error));
        let product = StepValue::Number(product);
        trace.push("product", "exact", product, Some(Rational::new()));
        trace
    }
}
