//! Decides the verdict on a line from the results of its readings.
//!
//! | the likeliest reading | every other | the inputs | ruling |
//! |---|---|---|---|
//! | wrong | any | any | wrong |
//! | right | right | stated | right |
//! | right | right | guessed | unknown |
//! | right | one is wrong, or cannot be decided | any | unknown |

use super::{UnknownReason, Verdict, decider::Decider, reading::Reading, readings::Readings};
use crate::error::Result;
use crate::search::failure::{Failure, Method};
use rug::Integer;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ruling {
    Right(Method),
    Wrong {
        first: Failure,
        /// Another compiler or library, with which it fails sooner.
        sooner: Option<Box<Refutation>>,
    },
    Unknown(Doubt),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refutation {
    pub reading: Reading,
    pub first: Failure,
}

/// Why a line that was not found wrong is not proved right.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// The search of a reading ran out of time after this k.
    Unsearched(Box<Reading>, Integer),
    /// A less likely reading is wrong.
    Refuted(Box<Refutation>),
    /// It rests on last bits of the library that cannot all be tried.
    Library,
    /// With guessed decimals it fails, but only where the exact value is a tie under `round`.
    Tie(Box<Refutation>),
    /// With guessed inputs it fails, but it computes in whole numbers and no replacement reaches further.
    AtItsLimit(Failure),
    /// This integer division drops the fraction of a constant, or of what is then rounded again.
    EarlyDivision(String),
    /// The line has more in it than was checked.
    Part,
    /// Nothing states the inputs.
    Unstated,
}

impl Ruling {
    pub fn verdict(&self) -> Verdict {
        match self {
            Ruling::Right(_) => Verdict::Right,
            Ruling::Wrong { .. } => Verdict::Wrong,
            Ruling::Unknown(_) => Verdict::Unknown,
        }
    }

    pub fn unknown_reason(&self) -> Option<UnknownReason> {
        let Ruling::Unknown(doubt) = self else {
            return None;
        };
        Some(match doubt {
            Doubt::Unsearched(..) => UnknownReason::OutOfTime,
            Doubt::Refuted(_) | Doubt::Tie(_) | Doubt::AtItsLimit(_) => {
                UnknownReason::FailsUnderOtherAssumption
            }
            Doubt::Library => UnknownReason::LibraryRounding,
            Doubt::EarlyDivision(_) => UnknownReason::IntegerDivision,
            Doubt::Part => UnknownReason::PartlyChecked,
            Doubt::Unstated => UnknownReason::InputsNotStated,
        })
    }

    /// The last k of this reading up to which the line is proved right.
    pub fn right_to(&self, reading: &Reading) -> Integer {
        let other = |other: &Reading, k: Integer| reading.steps_in(&other.stride, &k);
        match self {
            Ruling::Right(_) | Ruling::Unknown(Doubt::Unstated | Doubt::Part | Doubt::Tie(_)) => {
                reading.range.to.clone()
            }
            Ruling::Wrong { first, .. } | Ruling::Unknown(Doubt::AtItsLimit(first)) => {
                first.k.clone() - 1
            }
            Ruling::Unknown(Doubt::Unsearched(unsearched, k)) => other(unsearched, k.clone()),
            Ruling::Unknown(Doubt::Refuted(found)) => {
                other(&found.reading, found.first.k.clone() - 1)
            }
            Ruling::Unknown(_) => reading.range.from.clone() - 1,
        }
    }
}

/// The ruling, and the likely reading that it is about. Those that are right are added to `proved`.
/// `doubt` is one that no reading stands for.
pub fn fold(
    readings: &Readings,
    doubt: Option<Doubt>,
    decider: &Decider,
    proved: &mut Vec<Reading>,
) -> Result<(Reading, Ruling)> {
    let each = decider.shared(readings.likely.len().min(2));
    let mut so_far: Option<(&Reading, Ruling)> = None;
    for reading in &readings.likely {
        let ruling = each.decide(reading)?;
        match ruling {
            Ruling::Wrong { first, .. } if reading.is_guessed_tie(&first.k) && so_far.is_some() => {
                let tie = Refutation {
                    reading: reading.clone(),
                    first,
                };
                if let Some((_, ruling @ Ruling::Right(_))) = &mut so_far {
                    *ruling = Ruling::Unknown(Doubt::Tie(tie.into()));
                }
                break;
            }
            Ruling::Wrong { first, .. } => {
                let sooner = sooner(reading, &first, &decider.shared(4))?;
                return Ok((reading.clone(), Ruling::Wrong { first, sooner }));
            }
            Ruling::Right(_) => proved.push(reading.clone()),
            Ruling::Unknown(_) => {}
        }
        // The first undecided reading is shown, or else the finest.
        let replaces = |(shown, known): &(&Reading, Ruling)| {
            let is_finer = reading.stride.size < shown.stride.size;
            known.verdict() == Verdict::Right && (is_finer || ruling.verdict() != Verdict::Right)
        };
        if so_far.as_ref().is_none_or(replaces) {
            so_far = Some((reading, ruling));
        }
    }
    let (shown, mut ruling) = so_far.expect("a line has a likely reading");
    if let Ruling::Right(_) = ruling {
        let refuted = first_doubt(readings.others(), &decider.shared(2), proved)?;
        if let Some(doubt) = refuted.or(doubt) {
            ruling = Ruling::Unknown(doubt);
        }
    }
    Ok((shown.clone(), ruling))
}

/// The first of these readings that is not right.
fn first_doubt(
    readings: Vec<Reading>,
    decider: &Decider,
    proved: &mut Vec<Reading>,
) -> Result<Option<Doubt>> {
    for reading in readings {
        match decider.decide(&reading)? {
            Ruling::Right(_) => proved.push(reading),
            Ruling::Unknown(doubt) => return Ok(Some(doubt)),
            Ruling::Wrong { first, .. } => {
                return Ok(Some(Doubt::Refuted(Refutation { reading, first }.into())));
            }
        }
    }
    Ok(None)
}

fn sooner(
    reading: &Reading,
    first: &Failure,
    decider: &Decider,
) -> Result<Option<Box<Refutation>>> {
    let before = reading.over(reading.range.through(&(first.k.clone() - 1)));
    let variants = before.map_or(Vec::new(), |before| before.variants());
    Ok(match first_doubt(variants, decider, &mut Vec::new())? {
        Some(Doubt::Refuted(found)) => Some(found),
        _ => None,
    })
}
