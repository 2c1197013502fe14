//! Works out the exact value that lines are compared with when no flag gives one.

use super::lines::NamedLine;
use crate::app::render::provenance::target_flag;
use crate::formula::meaning::Meaning;
use crate::{Error, Formula, Integer, Result, Rounding, Slope, Target};

/// A fraction within this share of φ stands for it, if its denominator allows it to come little nearer.
const NEAR: f64 = 0.03;
/// Any other constant, such as π/2 or the 1.609344 of miles, is meant as it is written unless it is this near.
const VERY_NEAR: f64 = 0.001;
/// Where the slope of a line without a meaning is measured.
const SAMPLES: [u32; 3] = [101, 1009, 10_007];

/// What the lines mean for k from `from` on, or `None` if they stand for ⌊kφ⌋.
pub fn own_meaning(lines: &[NamedLine], from: &Integer) -> Result<Option<Meaning>> {
    let Some((first, others)) = lines.split_first() else {
        return Ok(None);
    };
    let truth = |meaning: Option<&Meaning>| meaning.map(|it| it.target.clone()).unwrap_or_default();
    let meaning = of_line(first, from)?;
    let expected = truth(meaning.as_ref());
    for other in others {
        let found = truth(of_line(other, from)?.as_ref());
        if !are_alike(&expected, &found, from) {
            return Err(Error::Input(format!(
                "{} computes {expected} and {} computes {found}, but one command compares all its lines with one exact value. Run them separately, or give that value with --slope or --exact",
                first.name, other.name
            )));
        }
    }
    Ok(meaning)
}

fn of_line(line: &NamedLine, from: &Integer) -> Result<Option<Meaning>> {
    let name = &line.name;
    match line.formula.meaning(from) {
        Some(meaning) if stands_for_phi(meaning.target.slope()) => Ok(None),
        Some(meaning) if line.formula.as_fractional().is_some() => Err(Error::Input(format!(
            "{name} seems to take fractions, and this command tries only whole numbers. Use `phloor check` for fractions, or add {} to try whole k",
            target_flag(&meaning.target)
        ))),
        Some(meaning) => Ok(Some(meaning)),
        None if grows_like_phi(&line.formula) => Ok(None),
        None => Err(Error::Input(format!(
            "{name} is not k times a constant, rounded to an integer once, so phloor cannot tell what it should compute. Say that with --slope or --exact"
        ))),
    }
}

fn share_off_phi(slope: f64) -> f64 {
    (slope / Slope::phi().to_f64() - 1.0).abs()
}

fn stands_for_phi(slope: &Slope) -> bool {
    let spacing = slope
        .as_rational()
        .map_or(0.0, |x| 1.0 / x.denom().to_f64());
    share_off_phi(slope.to_f64()) < (spacing / Slope::phi().to_f64()).clamp(VERY_NEAR, NEAR)
}

fn grows_like_phi(formula: &Formula) -> bool {
    let model = formula.model("", &Slope::phi());
    let is_near = |k: &u32| {
        let value = model.compute(*k).ok().flatten();
        value.is_some_and(|value| share_off_phi(value.to_f64() / f64::from(*k)) < NEAR)
    };
    2 * SAMPLES.into_iter().filter(is_near).count() > SAMPLES.len()
}

/// Where nothing is negative, a cast is a floor.
fn are_alike(one: &Target, other: &Target, from: &Integer) -> bool {
    let rounding = |target: &Target| match target.rounding() {
        Rounding::Trunc if *from >= 0 && target.offset().sign().is_ge() => Rounding::Floor,
        rounding => rounding,
    };
    one.slope() == other.slope()
        && one.offset().same_as(&other.offset())
        && rounding(one) == rounding(other)
}

/// The note that opens the output.
pub fn announcement(meaning: &Meaning) -> String {
    let mut text = format!(
        "note: the line is compared with {}, computed without rounding errors",
        meaning.target
    );
    for guess in &meaning.guesses {
        text += &format!(", with {} taken for {}", guess.written, guess.constant);
    }
    text + ". To compare it with another value, pass --slope or --exact."
}

/// The note for a line that is compared with ⌊kφ⌋ although its factor is only near φ.
pub fn taken_for_phi(line: &NamedLine, from: &Integer) -> Option<String> {
    let meaning = line.formula.meaning(from)?;
    let is_phi = meaning.guesses.is_empty() && *meaning.target.slope() == Slope::phi();
    (!is_phi).then(|| format!(
        "note: {} is compared with floor(k*phi), since its factor is near phi. To compare it with another value, pass --slope or --exact.",
        line.name
    ))
}
