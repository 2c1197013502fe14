//! The catalogue as the rest of the judge sees it.

use super::{
    Shortcut,
    breakers::smallest,
    catalogue::catalogue,
    doubt::{Doubt, Margin},
};
use crate::app::judge::{
    case::{Case, Said},
    question::{
        Rules,
        wythoff::{Wythoff, claim::Outcome, position},
    },
    shortcuts::{Breakers, Catalogue, Label, Mistakes},
};
use crate::error::Result;
use crate::game::Position;
use crate::search::Search;

/// How many cases are held as positions at a time.
const CHUNK: usize = 2048;

pub struct Listing<'a> {
    question: &'a Wythoff,
    shortcuts: Vec<Shortcut>,
    doubts: Vec<Doubt>,
}

impl Listing<'_> {
    pub fn new(question: &Wythoff) -> Result<Listing<'_>> {
        let shortcuts = catalogue(question)?;
        Ok(Listing {
            question,
            doubts: shortcuts.iter().map(Doubt::of).collect(),
            shortcuts,
        })
    }

    /// Adds a shortcut's mistakes on the cases at these places.
    fn add_mistakes(
        &self,
        shortcut: usize,
        cases: &[Case],
        places: &[usize],
        mistakes: &mut Mistakes,
    ) {
        let positions: Vec<Position> = places
            .iter()
            .map(|&place| position(&cases[place]))
            .collect();
        let predictions = self.shortcuts[shortcut].predict(&positions);
        for ((&place, position), prediction) in places.iter().zip(&positions).zip(predictions) {
            if prediction == Outcome::Undefined {
                mistakes.undefined.get_or_insert(place);
            } else if prediction.is_wrong_for(position) {
                mistakes.wrong.push(place);
            }
        }
    }
}

impl Catalogue for Listing<'_> {
    fn labels(&self) -> Vec<Label> {
        let label = |shortcut: &Shortcut| Label {
            name: shortcut.name.clone(),
            description: shortcut.description.clone(),
        };
        self.shortcuts.iter().map(label).collect()
    }

    fn predict(&self, shortcut: usize, cases: &[Case]) -> Vec<Said> {
        let positions: Vec<Position> = cases.iter().map(position).collect();
        self.shortcuts[shortcut]
            .predict(&positions)
            .into_iter()
            .map(Outcome::said)
            .collect()
    }

    fn mistakes(&self, shortcuts: &[usize], cases: &[Case]) -> Vec<Mistakes> {
        let margins: Vec<Option<Margin>> = cases.iter().map(Margin::of).collect();
        let of_shortcut = |&shortcut: &usize| {
            let is_in_doubt = |place: &usize| {
                margins[*place]
                    .as_ref()
                    .is_none_or(|margin| self.doubts[shortcut].covers(margin))
            };
            let places: Vec<usize> = (0..cases.len()).filter(is_in_doubt).collect();
            let mut mistakes = Mistakes::default();
            for places in places.chunks(CHUNK) {
                self.add_mistakes(shortcut, cases, places, &mut mistakes);
            }
            mistakes
        };
        shortcuts.iter().map(of_shortcut).collect()
    }

    fn breakers(&self, shortcut: usize, hard: &[Case]) -> Result<Breakers> {
        let piles = self.question.piles();
        let search = Search::new(piles.clone());
        let searched = self.shortcuts[shortcut]
            .model()
            .map(|model| smallest(model, &piles, &search))
            .transpose()?;
        let proved_safe = searched
            .as_ref()
            .is_some_and(|searched| searched.is_settled && searched.cases.is_empty());
        let spoiled = searched.map(|searched| self.question.all_cases(searched.cases));
        let pool = spoiled.as_deref().unwrap_or(hard);
        let mistakes = self.mistakes(&[shortcut], pool).swap_remove(0);
        let mut wrong: Vec<&Case> = mistakes
            .wrong
            .into_iter()
            .map(|place| &pool[place])
            .collect();
        wrong.sort_by(|a, b| self.question.compare(a, b));
        Ok(Breakers {
            cases: wrong.into_iter().take(Breakers::KEPT).cloned().collect(),
            proved_safe,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn passing_over_positions_misses_no_mistake() {
        for (max_pile, max_slack) in [
            (10_u64.pow(9), None),
            (10_u64.pow(18), None),
            (10_u64.pow(12), Some(3000.into())),
        ] {
            let question = Wythoff {
                min_pile: 0.into(),
                max_pile: max_pile.into(),
                max_slack,
                words: Default::default(),
            };
            let cases: Vec<Case> = question
                .cases(0, &|_| {})
                .all
                .into_iter()
                .step_by(3)
                .collect();
            let every: Vec<usize> = (0..cases.len()).collect();
            let listing = Listing::new(&question).unwrap();
            for (shortcut, label) in listing.labels().iter().enumerate() {
                let mut plain = Mistakes::default();
                listing.add_mistakes(shortcut, &cases, &every, &mut plain);
                assert_eq!(
                    listing.mistakes(&[shortcut], &cases),
                    [plain],
                    "{}",
                    label.name
                );
            }
        }
    }
}
