//! The questions whose answer is a floor ⌊nα⌋ or a sum over such floors. A case is n, and r where the slope is √r.

mod cases;
mod diagnosis;
pub mod fix;
mod hardness;
mod inexact;
mod least;
mod limits;
pub mod series;
mod shortcuts;

use super::fault::Explained;
use super::rules::{Field, Fix, Probe, QuestionRules};
use crate::app::judge::{
    case::{Answer, Case, Cases, Said},
    shortcuts::Shortcut,
};
use crate::error::Result;
use crate::exact::slope::Slope;
use crate::language::Language;
pub use limits::{Alpha, Multiples};
use rug::Integer;
use std::cmp::Ordering;

/// The exact functions take r in a machine word.
pub const LARGEST_R: u64 = 10_u64.pow(18);
/// Within this of their least values, n and r are small.
const SMALL: u32 = 30;
/// A sum takes time that grows with the square of n's bits. This many of those make one run.
const SQUARED_BITS_PER_RUN: u64 = 20_000_000;

impl QuestionRules for Multiples {
    fn fields(&self) -> Vec<Field> {
        let mut fields = vec![Field::new("n", "n", self.ns.clone())];
        if let Alpha::Root(rs) = &self.alpha {
            fields.push(Field::new("r", "r", rs.clone()));
        }
        fields
    }

    fn answer(&self, case: &Case) -> Said {
        self.answer_by(&self.stand_in(case), &case.numbers[0])
    }

    fn compare(&self, a: &Case, b: &Case) -> Ordering {
        a.numbers.cmp(&b.numbers)
    }

    fn is_small(&self, case: &Case) -> bool {
        let mut numbers = self.fields().into_iter().zip(&case.numbers);
        numbers.all(|(field, number)| *number <= field.limits.from + SMALL)
    }

    fn is_ordinary(&self, case: &Case) -> bool {
        case.numbers[0] > 0 && !case.numbers.get(1).is_some_and(Integer::is_perfect_square)
    }

    fn is_like(&self, obstacle: &Case, case: &Case) -> bool {
        obstacle == case || (!self.is_ordinary(obstacle) && !self.is_ordinary(case))
    }

    fn family(&self, case: &Case) -> Vec<Integer> {
        case.numbers.clone()
    }

    fn cases_per_run(&self) -> usize {
        (SQUARED_BITS_PER_RUN / self.squared_bits()).max(2) as usize
    }

    fn cases(&self, seed: u64, progress: &dyn Fn(f64)) -> Cases {
        cases::all(self, seed, progress)
    }

    fn shortcuts(&self) -> Result<Vec<Shortcut>> {
        let all = shortcuts::all(self);
        Ok(all.into_iter().map(Shortcut::boxed).collect())
    }

    fn diagnose(&self, answers: &[Answer], probe: Probe, _: bool) -> Result<Vec<Explained>> {
        diagnosis::diagnose(self, answers, probe)
    }

    fn fix(&self, language: Language) -> Option<Fix> {
        Some(fix::exact(self, language))
    }

    fn slopes(&self) -> Vec<Slope> {
        match &self.alpha {
            // The recursion for a sum multiplies by the fractional part, or by the complementary slope.
            Alpha::Fixed(slope) => {
                let whole = slope.floor(1);
                let kin = [
                    format!("{slope}-{whole}"),
                    format!("1/(1-1/({slope}))"),
                    format!("1/({slope})"),
                ];
                let kin = kin.iter().filter_map(|text| text.parse().ok());
                [slope.clone()].into_iter().chain(kin).collect()
            }
            Alpha::Root(_) => Vec::new(),
        }
    }
}
