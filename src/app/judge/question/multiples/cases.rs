//! The cases that a solution is tried on: hard ones with their multiples and neighbours, and landmarks.

use super::limits::{Alpha, Multiples, with_n};
use crate::app::judge::{
    case::{Case, Cases, QUICK, distinct, in_turns, random_up_to, spread},
    question::rules::QuestionRules,
};
use crate::exact::{pow2, pow10, range::Range};
use crate::text::digits::length;
use itertools::iproduct;
use rug::Integer;
use std::collections::HashMap;

/// The hard cases are as many as take this much work, within these limits.
const WORK: u64 = 100_000_000;
const HARD: std::ops::RangeInclusive<u64> = 24..=6000;
/// Beyond the very hardest, this many of each size of n.
const PER_SCALE: usize = 40;
const RANDOM: usize = 300;
/// Where integer types run out of bits.
const INTEGER_BITS: [u32; 4] = [31, 32, 63, 64];

pub fn all(question: &Multiples, seed: u64, progress: &dyn Fn(f64)) -> Cases {
    let room = (WORK / question.squared_bits()).clamp(*HARD.start(), *HARD.end()) as usize;
    let ranked = question.hard_cases();
    progress(0.8);
    let hardest = &ranked[..ranked.len().min(room / 2)];
    let scales = spread(&at_each_scale(question, &ranked, PER_SCALE), room);
    let every_record = at_each_scale(question, &ranked, 1);
    let records = spread(&every_record, room.min(QUICK / 3));
    let centres = records.iter().chain(hardest.iter().take(room / 8));
    let around = centres.flat_map(|case| around(question, case)).collect();
    let small = question.legal(small(question));
    let groups = [
        hardest.to_vec(),
        landmarks(question),
        random(question, seed),
        around,
    ];
    let mixed = in_turns(&groups.map(|group| (spread(&question.legal(group), room), 1)));
    let basics = [small.first(), small.last()];
    Cases {
        all: distinct([&small, &records, &mixed, &scales].into_iter().flatten()),
        basics: basics.into_iter().flatten().cloned().collect(),
        hardest: hardest.iter().take(Cases::CHOSEN).cloned().collect(),
        varied: mixed.into_iter().take(Cases::CHOSEN).collect(),
        records: every_record,
        small: small.len(),
    }
}

/// The hardest few for each number of bits of n, from small to large.
fn at_each_scale(question: &Multiples, ranked: &[Case], most: usize) -> Vec<Case> {
    let mut taken: HashMap<u32, usize> = HashMap::new();
    let mut chosen = Vec::new();
    for case in ranked {
        let here = taken.entry(case.numbers[0].significant_bits()).or_default();
        *here += 1;
        // One slope has few hard cases at a size, and two of them have both sides.
        if *here <= most || (*here == 2 && case.numbers.len() == 1) {
            chosen.push(case.clone());
        }
    }
    chosen.sort_by(|a, b| question.compare(a, b));
    chosen
}

/// The cases whose n is next to that of this case, or a multiple of it.
fn around(question: &Multiples, case: &Case) -> Vec<Case> {
    let n = &case.numbers[0];
    let last_multiple = question.ns.to.clone() / n * n;
    let ns = [
        n.clone() - 1,
        n.clone() + 1,
        n.clone() * 2,
        n.clone() * 3,
        last_multiple,
    ];
    ns.map(|n| with_n(case, n)).into()
}

/// Each n with each r, where cases have one. `rs` chooses those from their limits.
fn grid(question: &Multiples, ns: &[Integer], rs: fn(&Range) -> Vec<Integer>) -> Vec<Case> {
    let Alpha::Root(limits) = &question.alpha else {
        return ns.iter().map(|n| Case::new([n])).collect();
    };
    let rs = rs(limits);
    iproduct!(ns, &rs).map(|(n, r)| Case::new([n, r])).collect()
}

fn small(question: &Multiples) -> Vec<Case> {
    let count = match question.alpha {
        Alpha::Fixed(_) => 24,
        Alpha::Root(_) => 6,
    };
    let ns = Vec::from_iter(question.ns.values().take(count));
    grid(question, &ns, |rs| rs.values().take(10).collect())
}

/// The n at which n, nα, or the square of either reaches the end of an integer type, with its bits.
pub fn edges(question: &Multiples, case: &Case) -> Vec<(Integer, u32)> {
    const FINE: u32 = 1100;
    let alpha = question.floor(case, &pow2(FINE)) + 1_u32;
    let mut edges = Vec::new();
    for bits in INTEGER_BITS {
        for value in [pow2(bits), pow2(bits).sqrt()] {
            edges.extend([((value.clone() << FINE) / &alpha, bits), (value, bits)]);
        }
    }
    edges.sort();
    edges
}

/// The limits, multiples of the modulus, squares, round numbers and the edges of integer types.
fn landmarks(question: &Multiples) -> Vec<Case> {
    let most = &question.ns.to;
    let mut ns = vec![most.clone(), most.clone() - 1];
    // Here some terms of a formula leave no remainder, so a difference of remainders may be negative.
    if let Some(modulus) = &question.modulus {
        let multiples: [Integer; 3] = [1.into(), 2.into(), most.clone() / modulus];
        for (times, step) in iproduct!(multiples, [0, 1, -1]) {
            ns.push(times * modulus + step);
        }
    }
    for (edge, _) in edges(question, &question.largest_case()) {
        ns.extend([edge.clone() - 2, edge + 2]);
    }
    let round = (1..length(most) as u32)
        .map(pow10)
        .chain((4..most.significant_bits()).map(pow2));
    ns.extend(spread(&round.collect::<Vec<_>>(), 100));
    grid(question, &ns, |Range { from, to }| {
        let root = to.clone().sqrt();
        let mut rs = vec![to.clone(), to.clone() - 1, from.clone(), from.clone() + 1];
        rs.extend([root.clone(), root - 1].map(Integer::square));
        rs
    })
}

/// Random cases, half of them at the full size.
fn random(question: &Multiples, seed: u64) -> Vec<Case> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut cases = Vec::new();
    for turn in 0..RANDOM {
        let mut numbers = Vec::new();
        for field in question.fields() {
            let width = field.limits.len() - 1_u32;
            let shift = if turn % 2 == 0 {
                0
            } else {
                rng.u32(0..=width.significant_bits())
            };
            numbers.push((random_up_to(&mut rng, &width) >> shift) + field.limits.from);
        }
        cases.push(Case { numbers });
    }
    cases
}
