//! Proves bounds for a rounded product cut(R(R(k)·c)), where R rounds to a grid. Binary and decimal models share them.

use super::{
    Band,
    grid::Grid,
    linear::{Behaviour, Linear, RoundedInput, Stage},
    trace::{StepValue, Trace},
};
use crate::exact::{
    dyadic, interval::Interval, line::Line, range::Range, rounding::Cut, target::Target,
};
use rug::{Integer, Rational};

/// The computation cut(R(R(k)·constant)), where R rounds to the grid. The constant is on the grid already.
pub struct Product {
    pub grid: Grid,
    pub cut: Cut,
    pub constant: Rational,
}

/// The three values that a model rounds, as it holds them.
pub struct Held {
    pub constant: StepValue,
    pub factor: StepValue,
    pub product: StepValue,
}

/// The k nearest to zero and the k furthest from it, in a range of one sign.
pub fn near_and_far(range: &Range) -> (&Integer, &Integer) {
    if range.from < 0 {
        (&range.to, &range.from)
    } else {
        (&range.from, &range.to)
    }
}

impl Product {
    fn unrounded(&self, k: &Integer) -> Rational {
        self.constant.clone() * self.grid.round_whole(k)
    }

    /// A bound on the product, which holds where nothing overflows. A subnormal product is exact, since R(k) is a whole
    /// number.
    pub fn band(&self, range: &Range) -> Band {
        let (near, far) = near_and_far(range);
        let top = self.unrounded(far);
        let least = self.grid.reach(&self.unrounded(near));
        let most = self.grid.reach(&top);
        let cut = self.cut.on_side(range.from < 0);
        let ties_go_up = matches!(cut, Cut::Floor | Cut::HalfUp);
        // While the ulp u is small, the points where the cut changes are even multiples of it. R(x) then
        // reaches or leaves one exactly when x is within the rounding's reach of it, as in
        // ⌊RN(x)⌋ = ⌊x + u/2⌋. Otherwise R(x) is only known to be within that reach of x.
        let is_to_nearest = !matches!(cut, Cut::Floor | Cut::Ceil);
        let spacing = dyadic(-i32::from(is_to_nearest));
        let is_small = top == 0 || (spacing / self.grid.ulp(&top) / 2_u32).is_integer();
        // ⌈y⌉ = ⌊y + 1 − η⌋ for every small enough η > 0.
        let eta = dyadic(-2 * self.grid.bits() as i32 - 64);
        let direction = self.grid.direction.cut().on_side(range.from < 0);
        let mut offsets = match (direction, ties_go_up) {
            _ if cut == Cut::HalfEven || !is_small => Interval::within(most),
            (Cut::Floor, true) | (Cut::Ceil, false) => Interval::point(Rational::new()),
            (Cut::Ceil, true) => Interval::new(least - &eta, most),
            (_, true) => Interval::new(least, most),
            (_, false) => Interval::new(-most, -least),
        };
        if *far.as_abs() > self.grid.exact_to() {
            // The constant multiplies the error of R(k).
            offsets = &offsets + &Interval::within(self.grid.reach(&far.into()) * &self.constant);
        }
        if !ties_go_up {
            offsets.lo -= eta;
        }
        Band {
            slope: self.constant.clone(),
            offsets: offsets.shifted(&cut.shift(false)),
        }
    }

    /// The linear form of the product, which holds where nothing overflows.
    pub fn behaviour(&self) -> Behaviour {
        let mut form = Linear::exact(self.constant.clone(), Rational::new(), self.cut);
        form.x.input = Some(RoundedInput {
            line: Line::k(),
            grid: self.grid,
        });
        form.stages.push(Stage::Round(self.grid));
        Behaviour::Linear(Box::new(form))
    }

    /// The steps of the computation at k. `ulp` gives the spacing of the type called `kind` at a number.
    pub fn trace(
        &self,
        k: &Integer,
        target: &Target,
        kind: &str,
        held: Held,
        ulp: impl Fn(&Rational) -> Rational,
    ) -> Trace {
        let constant = held.constant.number();
        let factor = held.factor.number();
        let product = held.product.number();
        let unrounded = factor.clone().zip(constant.clone()).map(|(a, b)| a * b);
        let mut trace = Trace {
            before_cut: product.clone().map(|x| (x, self.cut)),
            ..Trace::default()
        };
        let error = constant.map(|constant| target.slope().error_of(&constant));
        trace.push("stored constant", kind, held.constant, error);
        trace.push("stored k", kind, held.factor, factor.map(|x| x - k));
        if let Some(unrounded) = &unrounded {
            let value = StepValue::Number(unrounded.clone());
            trace.push("their product", "exact", value, None);
            trace.ulp = product.is_some().then(|| ulp(unrounded));
        }
        let error = product.zip(unrounded).map(|(a, b)| a - b);
        trace.push("rounded product", kind, held.product, error);
        trace
    }
}
