//! The shortcuts that solutions commonly take, each able to predict a solution's answers.

use super::problem::Problem;
use crate::error::Result;
use crate::exact::{digits::decimal, pow10, range::Range, slope::Slope, target::Target};
use crate::formula::Formula;
use crate::game::Position;
use crate::model::{Model, format::Format, platform::Platform, word::Word};
use crate::search::Search;
use rug::{Float, Integer, Rational, float::Round};

/// Ways to write ⌊kφ⌋ that fail at other k than the plain models do.
const FORMULAS: [(&str, &str); 9] = [
    ("long double phi=(1+sqrt(5))/2; k*phi", "a long double that holds a double square root, as double gives on i386"),
    ("(k+k*sqrt(5))/2", "double, with the root multiplied first"),
    ("k/((sqrt(5)-1)/2)", "double, dividing by 0.618..."),
    ("k+(long long)(k*((sqrt(5)-1)/2))", "double, with k added after the floor"),
    ("(k+(long long)sqrt(5*k*k))/2", "the integer formula with a double square root"),
    ("ceil(k*(1+sqrt(5))/2)-1", "ceil minus one in double; at k = 0 that is logic, not precision"),
    ("floor(k*(1+sqrt(5))/2+1e-9)", "double with an epsilon added"),
    ("floor(k*(1+sqrt(5))/2+1e-6)", "double with a large epsilon added"),
    ("floor(k*(1+sqrt(5))/2-1e-9)", "double with an epsilon taken off; at k = 0 that is logic, not precision"),
];
/// The decimals of φ that are commonly typed as a `double`, and multiplied exactly.
const LITERAL_DECIMALS: [u32; 5] = [3, 6, 10, 11, 14];
const EXACT_DECIMALS: [u32; 6] = [9, 18, 27, 50, 100, 110];

pub struct Shortcut {
    pub name: String,
    pub description: String,
    way: Way,
}

enum Way {
    /// The mover loses if the smaller pile is this model's ⌊kφ⌋.
    Floor(Model),
    /// α and β = α + m + 1 by the quadratic formula.
    ClosedForm(Format, Check),
    /// α by bisection on [1, 2] in `double`, until |1/α + 1/β − 1| ≤ 1e-12.
    Bisection,
}

/// What a solution compares, with k = (b − a)/(m + 1).
#[derive(Clone, Copy, PartialEq)]
enum Check {
    /// That the division is exact, and a = ⌊kα⌋.
    SmallerPile,
    /// Those, and b = ⌊kβ⌋.
    BothPiles,
    /// Only the two floors.
    FloorsOnly,
}

/// The shortcuts that apply to a problem, the commonest first.
pub fn catalogue(problem: &Problem) -> Result<Vec<Shortcut>> {
    let types = [Format::F64, Format::F80, Format::F32, Format::F128]
        .map(|format| (format, format.c_name().unwrap_or_default()));
    let closed_forms = |check: Check, name: &str, checked: &str| {
        let shortcut = |&(format, c_type): &(Format, &str)| Shortcut {
            name: format!("{name}:{format}"),
            description: format!("the closed form in {c_type}, with {checked} checked"),
            way: Way::ClosedForm(format, check),
        };
        types[..3].iter().map(shortcut).collect::<Vec<_>>()
    };
    let mut shortcuts = Vec::new();
    if problem.max_slack.is_some() {
        shortcuts.extend(closed_forms(Check::SmallerPile, "closed-form", "the smaller pile"));
        shortcuts.extend(closed_forms(Check::FloorsOnly, "both-piles-only", "both piles but not the remainder"));
    } else {
        let phi = Slope::phi();
        shortcuts.extend(types.map(|(format, c_type)| {
            Shortcut::of(Model::binary(format, &Target::default()), &format!("k * phi in {c_type}"))
        }));
        let formula = |text: &str, description: &str| {
            Ok(Shortcut::of(Formula::parse(text, Platform::X86_64)?.model(text, &phi), description))
        };
        shortcuts
            .extend(FORMULAS.iter().map(|(text, description)| formula(text, description)).collect::<Result<Vec<_>>>()?);
        for places in LITERAL_DECIMALS {
            let rounded = Rational::from(((phi.floor(pow10(places) * 2) + 1) / 2, pow10(places)));
            shortcuts.push(formula(
                &format!("k*{}", decimal(&rounded, places as usize)),
                &format!("a constant with {places} decimals, in double"),
            )?);
        }
        // A case that defeats the longest constant that can fail defeats every shorter one too.
        let safe = Search::new(Range::new(0, problem.last_k())?).least_safe_decimals(&Target::default())?.unwrap_or(0);
        let shorter = EXACT_DECIMALS.into_iter().filter(|places| places + 1 < safe);
        shortcuts.extend(shorter.chain(safe.checked_sub(1)).map(Shortcut::decimals));
    }
    shortcuts.extend(closed_forms(Check::BothPiles, "both-piles", "both piles"));
    shortcuts.push(Shortcut {
        name: "bisection".into(),
        description: "the slope found by bisection to 1e-12".into(),
        way: Way::Bisection,
    });
    Ok(shortcuts)
}

impl Shortcut {
    fn of(model: Model, description: &str) -> Shortcut {
        Shortcut { name: model.name().into(), description: description.into(), way: Way::Floor(model) }
    }

    pub(super) fn decimals(places: u32) -> Shortcut {
        Shortcut::of(Model::decimal(places, &Target::default()), &format!("a constant with {places} decimals"))
    }

    /// The model of ⌊kφ⌋, if the shortcut is just that.
    pub(super) fn model(&self) -> Option<&Model> {
        if let Way::Floor(model) = &self.way { Some(model) } else { None }
    }

    /// For each case, whether the shortcut says that the mover loses. `None` where it is undefined.
    pub(super) fn predict(&self, cases: &[Position]) -> Vec<Option<bool>> {
        let mut latest: Option<(&Integer, [Float; 2])> = None;
        let (format, check) = match self.way {
            Way::Floor(ref model) => return by_model(model, cases),
            Way::ClosedForm(format, check) => (format, check),
            Way::Bisection => (Format::F64, Check::SmallerPile),
        };
        let (checked, mut predictions) = (if check == Check::SmallerPile { 1 } else { 2 }, Vec::new());
        for case in cases {
            let cut = || (check == Check::FloorsOnly).then(|| case.difference() / (case.slack.clone() + 1));
            let Some(k) = case.diagonal().or_else(cut) else {
                predictions.push(Some(false));
                continue;
            };
            latest.take_if(|(slack, _)| **slack != case.slack);
            let slopes = &latest.get_or_insert_with(|| (&case.slack, self.slopes(format, &case.slack))).1;
            let matches = |(slope, pile): (&Float, &Integer)| {
                format.round(&format.round(&k) * slope).to_integer_round(Round::Zero).map(|(floor, _)| floor == *pile)
            };
            let each: Option<Vec<bool>> =
                slopes.iter().zip([case.smaller(), case.larger()]).take(checked).map(matches).collect();
            predictions.push(each.map(|each| !each.contains(&false)));
        }
        predictions
    }

    /// The shortcut's α and β.
    fn slopes(&self, format: Format, slack: &Integer) -> [Float; 2] {
        if let Way::Bisection = self.way {
            let (gap, mut lo, mut hi) = (slack.to_f64() + 1.0, 1.0, 2.0);
            loop {
                let alpha: f64 = (lo + hi) / 2.0;
                let excess = 1.0 / alpha + 1.0 / (alpha + gap) - 1.0;
                if excess.abs() <= 1e-12 || alpha == lo || alpha == hi {
                    return [alpha, alpha + gap].map(|slope| format.round(slope));
                }
                *if excess > 0.0 { &mut lo } else { &mut hi } = alpha;
            }
        }
        let root = format.round(format.round(Integer::from(slack + 1).square() + 4).sqrt_ref());
        [Integer::from(1 - slack), Integer::from(slack + 3)].map(|term| format.round(&format.round(term) + &root) >> 1)
    }

    /// The cases on which the shortcut is certainly wrong, by their places.
    pub(super) fn wrong_on(&self, cases: &[Position]) -> Vec<usize> {
        let verdicts = self.predict(cases).into_iter().zip(cases).enumerate();
        verdicts
            .filter(|(_, (predicted, case))| *predicted == Some(!case.mover_loses()))
            .map(|(place, _)| place)
            .collect()
    }
}

fn by_model(model: &Model, cases: &[Position]) -> Vec<Option<bool>> {
    let (limit, mut predictions) = (model.largest_k().min((1_u64 << 61).into()), Vec::with_capacity(cases.len()));
    for cases in cases.chunks(512) {
        let ks: Vec<Integer> = cases.iter().map(Position::difference).collect();
        let words: Vec<i64> = ks.iter().map(|k| if *k <= limit { k.to_i64_wrapping() } else { 1 }).collect();
        let mut floors = vec![0; cases.len()];
        model.arithmetic.compute_narrow(&words, &mut floors);
        predictions.extend(cases.iter().zip(ks).zip(floors).map(|((case, k), floor)| match floor {
            _ if k > limit || floor == i64::TOO_WIDE => {
                model.compute(k).ok().flatten().map(|floor| floor == *case.smaller())
            }
            i64::UNDEFINED => None,
            floor => Some(*case.smaller() == floor),
        }));
    }
    predictions
}
