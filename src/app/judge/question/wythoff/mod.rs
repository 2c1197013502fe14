//! Who wins Wythoff's game? A case is two piles, and the slack where the problem has one.

mod cases;
mod diagnosis;
pub mod fix;
mod hardness;
mod landmarks;
mod limits;
pub mod shortcuts;
mod winner;

use super::fault::{Explained, Fault, Shape};
use super::rules::{Field, Fix, Probe, QuestionRules, Sweep};
use crate::app::judge::{
    case::{Answer, Case, Cases, Said},
    shortcuts::{Shortcut, bound::Margin},
};
use crate::error::Result;
use crate::exact::{range::Range, slope::Slope};
use crate::game::Position;
use crate::language::Language;
use hardness::Pile;
pub use limits::{Wythoff, position};
use limits::{said, size, slack_of};
use rug::Integer;
use std::cmp::Ordering;
use winner::{Claim, mover_loses};

/// A sweep takes this many losing positions, each with the neighbours that these additions give.
const SWEPT_DIAGONALS: u32 = 1_000_000;
const SWEPT_STEPS: [(i32, i32); 4] = [(1, 1), (-1, -1), (1, 0), (0, 1)];

impl QuestionRules for Wythoff {
    fn fields(&self) -> Vec<Field> {
        let second = Field {
            is_at_least_previous: self.is_ordered,
            ..Field::new("b", "the second pile", self.piles.clone())
        };
        let mut fields = vec![Field::new("a", "the pile", self.piles.clone()), second];
        if self.has_slack {
            fields.push(Field::new("m", "the slack", self.slacks.clone()));
        }
        fields
    }

    fn words(&self) -> &[String] {
        &self.words
    }

    fn answer(&self, case: &Case) -> Said {
        let piles = &case.numbers;
        said(mover_loses(&piles[0], &piles[1], slack_of(case)))
    }

    fn size<'a>(&self, case: &'a Case) -> &'a Integer {
        size(case)[0]
    }

    fn compare(&self, a: &Case, b: &Case) -> Ordering {
        size(a).cmp(&size(b))
    }

    fn is_small(&self, case: &Case) -> bool {
        self.has_small_piles(size(case)[0])
    }

    fn is_ordinary(&self, case: &Case) -> bool {
        Shape::of(&position(case)).is_none()
    }

    fn is_like(&self, obstacle: &Case, case: &Case) -> bool {
        let obstacle = position(obstacle);
        let case = position(case);
        match Shape::of(&obstacle) {
            Some(shape) => shape.covers(&case),
            None => case.difference() == obstacle.difference() && case.slack == obstacle.slack,
        }
    }

    fn family(&self, case: &Case) -> Vec<Integer> {
        let position = position(case);
        let k = position.diagonal();
        k.into_iter().chain([position.slack]).collect()
    }

    fn cases_per_run(&self) -> usize {
        usize::MAX
    }

    fn cases(&self, seed: u64, progress: &dyn Fn(f64)) -> Cases {
        cases::all(self, seed, progress)
    }

    /// Every losing position of the game with the least slack, and its neighbours.
    fn sweep(&self) -> Option<Sweep<'_>> {
        let game = self.first_game();
        let first = game.last_k(Pile::Smaller, &self.piles.from);
        let last = self
            .last_k()
            .min(first.clone().max(1.into()) - 1 + SWEPT_DIAGONALS);
        let cases = move |k: &Integer| {
            let losing = game.losing(k);
            let neighbours = SWEPT_STEPS.map(|(on_a, on_b)| losing.moved(on_a, on_b));
            self.all_cases(neighbours.into_iter().chain([losing.swapped(), losing]))
        };
        Some(Sweep {
            is_all: last == self.last_k(),
            ks: Range::between(first, last)?,
            cases_per_k: SWEPT_STEPS.len() + 2,
            cases: Box::new(cases),
        })
    }

    fn shortcuts(&self) -> Result<Vec<Shortcut>> {
        let all = shortcuts::catalogue::catalogue(self)?;
        Ok(all.into_iter().map(Shortcut::boxed).collect())
    }

    fn margin(&self, case: &Case) -> Option<Margin> {
        shortcuts::method::margin(case)
    }

    fn diagnose(&self, answers: &[Answer], probe: Probe, fuses: bool) -> Result<Vec<Explained>> {
        let claim = |answer: &Answer| Claim {
            case: position(&answer.case),
            loses: answer.said == said(true),
        };
        let probe = |position: &Position| probe(&self.case(position.clone()));
        diagnosis::diagnose(self, answers.iter().map(claim).collect(), &probe, fuses)
    }

    fn trace_failure(&self, cases: &[Case], probe: Probe) -> Result<Option<(Fault, Case)>> {
        let k_of = |case| position(case).difference() / (self.slacks.from.clone() + 1);
        let last_k = cases.iter().map(k_of).max().unwrap_or_default();
        let probe = |position: &Position| probe(&self.case(position.clone()));
        let found =
            diagnosis::onset::overflow(&self.first_game(), &Integer::ZERO, &last_k, &probe)?;
        Ok(found.map(|(fault, first)| (fault, self.case(first))))
    }

    fn fix(&self, language: Language) -> Option<Fix> {
        fix::fix_code(self, language).map(|code| Fix { language, code })
    }

    fn slopes(&self) -> Vec<Slope> {
        // φ, φ², 1/φ and √5.
        let terms = [(1, 2), (3, 2), (-1, 2), (0, 1)]
            .into_iter()
            .filter(|_| !self.has_slack);
        terms
            .filter_map(|(whole, divisor)| Slope::new(whole, 5, divisor).ok())
            .collect()
    }
}
