//! The catalogue as the rest of the judge sees it.

use super::{Shortcut, breakers::smallest, catalogue::catalogue};
use crate::error::Result;
use crate::game::Position;
use crate::judge::{
    case::{Case, Said},
    question::{
        Rules,
        wythoff::{Wythoff, claim::Outcome, position},
    },
    shortcuts::{Breakers, Catalogue, Label, Mistakes},
};
use crate::search::Search;

/// How many cases are held as positions at a time.
const CHUNK: usize = 2048;

pub struct Listing<'a> {
    question: &'a Wythoff,
    shortcuts: Vec<Shortcut>,
}

impl Listing<'_> {
    pub fn new(question: &Wythoff) -> Result<Listing<'_>> {
        Ok(Listing {
            question,
            shortcuts: catalogue(question)?,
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
        let of_shortcut = |&shortcut: &usize| {
            let places: Vec<usize> = (0..cases.len()).collect();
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
