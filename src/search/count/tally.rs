//! Counts the failures of one piece, in the way that [`plan`] chooses.

use super::{
    Poll,
    piece::Piece,
    pieces::due,
    plan::{self, Way},
    solids::Solids,
    steps, strips,
};
use crate::error::Result;
use crate::exact::{staircase::Staircase, target::Target};
use crate::model::linear::Linear;
use crate::search::failure::Count;

/// How many of the piece's values are too high and too low.
pub fn count(piece: &Piece, form: &Linear, target: &Target, poll: Poll) -> Result<Count> {
    let Some(extent) = piece.extent() else {
        return Ok(Count::default());
    };
    let truth = target.staircase(&extent);
    let due = due(form, &truth);
    let mut count = against(piece, &due, poll)?;
    // With ties to even, the exact value is 1 below its line's floor at each k = first + s·period. Those k are counted
    // again, with s in the place of k.
    if let Some((first, period)) = truth.to_even.then(|| truth.odd_ties()).flatten() {
        let mut ties = piece.clone();
        ties.first -= &first * &ties.divisor;
        ties.divisor *= &period;
        let ties = ties.in_lowest_terms();
        let mut due = due.along(&first, &period);
        let counted = against(&ties, &due, poll)?;
        due.start -= 1;
        let lowered = against(&ties, &due, poll)?;
        count.too_high += lowered.too_high - counted.too_high;
        count.too_low += lowered.too_low - counted.too_low;
    }
    Ok(count)
}

/// The count against the plain floor of a line.
fn against(piece: &Piece, truth: &Staircase, poll: Poll) -> Result<Count> {
    if piece.extent().is_none() {
        return Ok(Count::default());
    }
    let of_part = |part: Piece| against(&part, truth, poll);
    match plan::cheapest(piece, truth).1 {
        Way::Strips => strips::count(piece, truth, poll),
        Way::Solids => Solids::new(piece, truth).count(poll),
        Way::Steps(runs) => steps::count(piece, truth, runs, poll),
        Way::Columns => Count::total(piece.columns().map(of_part)),
        Way::Peeled => Count::total(piece.clone().peeled().map(of_part)),
        Way::Undivided => Count::total(piece.clone().residues(piece.divisor.clone()).map(of_part)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::linear::Behaviour;
    use crate::search::count::pieces;
    use crate::{Formula, Model, Platform, Range};

    #[test]
    fn every_way_agrees_with_a_visit() {
        let mut rng = fastrand::Rng::with_seed(15);
        let mut cases: Vec<(String, &str, u32)> = Vec::new();
        for bits in 4..=20 {
            let direction = ["", "", ":up", ":down", ":zero"][rng.usize(..5)];
            let slope = ["phi", "0.7", "1/50", "2.5", "pi", "1.5"][rng.usize(..6)];
            cases.push((format!("mpfr:{bits}{direction}"), slope, bits));
        }
        for (line, slope, bits) in [
            ("digits:2", "2.5", 6),
            ("(float)(3*k+1)*-0.4f*-2", "2.4", 22),
            ("(float)(100*k)*0.3f", "30", 19),
            ("k*1.1f*1.3f", "1.43", 18),
            ("k/7.0f*21", "3", 22),
            ("rint(k/6.0*3)", "1/2", 22),
            ("2*k-(long long)(k/10.0f*5)", "1.5", 22),
        ] {
            cases.push((line.into(), slope, bits));
        }
        let mut wide_solids = 0;
        for (line, slope, bits) in cases {
            for rounding in ["floor", "ceil", "round", "roundeven"] {
                let target: Target = format!("{rounding}(k*{slope})").parse().unwrap();
                let formula = || Formula::parse(&line, Platform::X86_64).unwrap();
                let model = Model::for_target(&line, &target, Platform::X86_64)
                    .unwrap_or_else(|_| formula().model_for(&line, &target));
                let from = (1 << (bits + rng.u32(1..8))) - rng.i64(0..300);
                let range = match rng.bool() {
                    true => Range::new(from.max(1), from + 400).unwrap(),
                    false => Range::new(-from - 400, -from.max(1)).unwrap(),
                };
                let Behaviour::Linear(form) = model.arithmetic.behaviour(&range) else {
                    panic!("{line} has no form on {range}");
                };
                let [mut counted, mut visited] = [Count::default(), Count::default()];
                let poll: Poll = &|| Ok(());
                for piece in pieces::of(&form, &range) {
                    counted.absorb(&count(&piece, &form, &target, poll).unwrap());
                    let due = due(&form, &target.staircase(&range));
                    let chosen = against(&piece, &due, poll).unwrap();
                    if piece.extent().is_some() && Solids::number(&piece) < 100 {
                        assert_eq!(Solids::new(&piece, &due).count(poll).unwrap(), chosen);
                        wide_solids += u32::from(piece.width > 4 && piece.len > 4);
                    }
                    let mut by_strips = Count::default();
                    for column in piece
                        .columns()
                        .flat_map(Piece::peeled)
                        .filter(|part| part.len > 0)
                    {
                        by_strips.absorb(&strips::count(&column, &due, poll).unwrap());
                    }
                    assert_eq!(by_strips, chosen, "{model:?} on {range}");
                }
                for k in range.values() {
                    let error = model.compute(&k).unwrap().unwrap() - target.at(&k);
                    visited.too_high += u32::from(error > 0);
                    visited.too_low += u32::from(error < 0);
                }
                assert_eq!(counted, visited, "{model:?} on {range}");
            }
        }
        assert!(wide_solids > 30);
    }
}
