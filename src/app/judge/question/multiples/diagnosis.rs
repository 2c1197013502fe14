//! Finds why a solution's floors or sums are wrong.
//!
//! The smallest wrong case decides. A cause is named only after a control: a nearby case that it would not affect is right.

use super::{
    cases::edges,
    limits::{Multiples, with_n},
    shortcuts,
};
use crate::app::judge::{
    case::{Answer, Case, Said},
    question::fault::{Explained, Fault, Precision},
    question::rules::{Probe, QuestionRules},
    shortcuts::{Answering, Shortcut},
};
use crate::error::Result;
use rug::Integer;

/// A sum that wraps round is off by a multiple of 2 to one of these powers, even after it is halved.
const WRAPS: [(u32, u32); 2] = [(62, 64), (30, 32)];
/// So many cases must agree before their pattern counts.
const AGREEING: usize = 3;
/// The precision is estimated from so many of the smallest wrong cases.
const ESTIMATED_FROM: usize = 200;
/// A case is far easier than another if it needs less than this share of the other's bits.
const FAR_EASIER: f64 = 0.6;

/// The faults behind a solution's answers, each with the cases that it gets wrong.
pub fn diagnose(question: &Multiples, answers: &[Answer], probe: Probe) -> Result<Vec<Explained>> {
    let mut found = Vec::new();
    let mut explain = |fault: Fault, answers: Vec<Answer>| {
        let cases = Vec::from_iter(answers.into_iter().map(|answer| answer.case));
        found.extend((!cases.is_empty()).then(|| Explained::new(fault, cases)));
    };
    let (mut wrong, mut right): (Vec<Answer>, Vec<Answer>) =
        answers.iter().cloned().partition(|answer| answer.is_wrong);
    if let Some(modulus) = &question.modulus {
        // From here on the answers are taken as they would be if the program reduced them.
        for answer in &mut wrong {
            if let Said::Number(number) = &mut answer.said {
                number.modulo_mut(modulus);
            }
        }
        let is_right_now = |answer: &mut Answer| answer.said == question.answer(&answer.case);
        let unreduced = Vec::from_iter(wrong.extract_if(.., is_right_now));
        right.extend_from_slice(&unreduced);
        explain(Fault::Unreduced, unreduced);
    }
    let is_square = |case: &Case| case.numbers.get(1).is_some_and(Integer::is_perfect_square);
    let small_wrong = || {
        wrong
            .iter()
            .filter(|answer| question.is_small(&answer.case))
    };
    if small_wrong().next().is_some() && small_wrong().all(|answer| is_square(&answer.case)) {
        let squares = wrong.extract_if(.., |answer| is_square(&answer.case));
        explain(Fault::Squares, squares.collect());
        right.retain(|answer| !is_square(&answer.case));
    }
    while !wrong.is_empty() {
        let fault = cause(question, &wrong, &right, probe)?;
        // Where no shortcut accounts for every answer, larger cases may overflow as well.
        let wraps = |answer: &Answer| wrapped_bits(question, answer).is_some();
        let mut later = Vec::new();
        if matches!(&fault, Fault::Imprecise { like, .. } if like.is_empty())
            && wrong[1..].iter().filter(|answer| wraps(answer)).count() >= AGREEING
        {
            later.extend(wrong.extract_if(1.., |answer| wraps(answer)));
        }
        explain(fault, wrong);
        wrong = later;
    }
    Ok(found)
}

/// The fault behind the first wrong answer. `wrong` ascends, and is not empty.
fn cause(question: &Multiples, wrong: &[Answer], right: &[Answer], probe: Probe) -> Result<Fault> {
    let mut like = Vec::new();
    for Shortcut { label, method } in shortcuts::all(question) {
        let predicts = |answer: &Answer| method.answer(&answer.case) == answer.said;
        // Where a shortcut has no value, a program may say anything.
        let allows = |answer: &Answer| {
            [&answer.said, &Said::NOTHING].contains(&&method.answer(&answer.case))
        };
        if predicts(&wrong[0]) && wrong.iter().all(allows) && right.iter().all(predicts) {
            like.push(label);
        }
    }
    if like.is_empty() {
        if wrong.iter().any(|answer| question.is_small(&answer.case)) {
            return Ok(Fault::SmallCases);
        }
        let widths = overflow(question, wrong, probe)?;
        if !widths.is_empty() {
            return Ok(Fault::TooNarrow(widths));
        }
        if !starts_at_a_hard_case(question, wrong, probe)? {
            return Ok(Fault::Unexplained);
        }
    }
    let has = precision_lacked(question, wrong);
    let hard = question.hard_cases();
    let needs = hard.first().and_then(|case| question.precision_for(case));
    Ok(Fault::Imprecise { like, has, needs })
}

/// The least precision that a solution is seen to lack, going by the hard cases that it gets wrong.
fn precision_lacked(question: &Multiples, wrong: &[Answer]) -> Option<Precision> {
    let needed = |answer: &Answer| question.precision_for(&answer.case);
    let needed_if_hard =
        |answer: &Answer| needed(answer).filter(|_| is_hard(question, &answer.case));
    // Once a sum has gone wrong it may stay so, and then only its first wrong case tells. But in a
    // recursion the errors of near misses may cancel, until the program is far short of digits. It is
    // then wrong on much easier cases too, and the first one says nothing about its precision.
    if let Some(first) = needed_if_hard(&wrong[0]).filter(|_| question.series.is_sum) {
        let is_far_easier = |other: &Precision| other.bits < first.bits * FAR_EASIER;
        let far_easier = wrong.iter().filter_map(needed).filter(is_far_easier);
        return (far_easier.count() < AGREEING).then_some(first);
    }
    let hard = wrong.iter().take(ESTIMATED_FROM).filter_map(needed_if_hard);
    hard.min_by(|a, b| a.bits.total_cmp(&b.bits))
}

/// The width of the type by whose wrapping round the answer is off, if any.
fn wrapped_bits(question: &Multiples, answer: &Answer) -> Option<u32> {
    let (Said::Number(got), Said::Number(exact)) = (&answer.said, question.answer(&answer.case))
    else {
        return None;
    };
    // A remainder does not keep the low bits of an error.
    let zeros = (exact - got)
        .find_one(0)
        .filter(|_| question.modulus.is_none())?;
    WRAPS
        .iter()
        .find(|(least, _)| zeros >= *least)
        .map(|(_, bits)| *bits)
}

/// The bits of the types that may be too narrow: the errors are multiples of its range, or start just at its edge.
fn overflow(question: &Multiples, wrong: &[Answer], probe: Probe) -> Result<Vec<u32>> {
    // `None` is the least, so there is a width only if each of these answers has one.
    let wrapped = |answer| wrapped_bits(question, answer);
    if let Some(Some(bits)) = wrong.iter().take(AGREEING).map(wrapped).min() {
        return Ok(vec![bits]);
    }
    let first = &wrong[0].case;
    let mut widths = Vec::new();
    for (edge, bits) in edges(question, first)
        .into_iter()
        .filter(|(edge, _)| *edge <= first.numbers[0] && *edge > 100)
    {
        let fails = |step: i32| probe(&with_n(first, edge.clone() + step));
        if fails(2)? && fails(3)? && fails(4)? && !fails(-2)? && !fails(-3)? {
            widths.push(bits.next_multiple_of(2));
        }
    }
    widths.sort_unstable();
    widths.dedup();
    Ok(widths)
}

/// Whether nα is far nearer an integer than chance would bring it: within 1/100, and within 1/√n.
fn is_hard(question: &Multiples, case: &Case) -> bool {
    let distance = question.distance(case);
    distance < 0.01 && distance.square() * &case.numbers[0] < 1
}

/// Whether the smallest wrong case is a hard one, while the cases just below it are right.
fn starts_at_a_hard_case(question: &Multiples, wrong: &[Answer], probe: Probe) -> Result<bool> {
    let first = &wrong[0].case;
    let moved = |step: i32| with_n(first, first.numbers[0].clone() + step);
    // A whole product is common for a fraction, so one such case shows little.
    let is_telling = |case: &Case| is_hard(question, case) && question.distance(case) != 0;
    let is_whole = |answer: &Answer| question.distance(&answer.case) == 0;
    let are_whole = wrong.len() >= AGREEING && wrong[..AGREEING].iter().all(is_whole);
    let is_at_hard = wrong.len() > 1 && [0, 1, -1].map(moved).iter().any(is_telling);
    Ok((is_at_hard || are_whole) && !probe(&moved(-2))? && !probe(&moved(-3))?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::judge::question::multiples::{Alpha, series::SERIES};
    use crate::exact::range::Range;

    /// The faults of a solution to the sum of ⌊i√2⌋, which is given n and the exact answer.
    fn faults(solution: impl Fn(&Integer, Integer) -> Integer) -> Vec<Fault> {
        let question = Multiples::new(
            SERIES[1],
            Alpha::Fixed("sqrt(2)".parse().unwrap()),
            Range::new(1, 10_u64.pow(15)).unwrap(),
            None,
        );
        let answer = |case: &Case| {
            let Said::Number(exact) = question.answer(case) else {
                panic!()
            };
            let got = solution(&case.numbers[0], exact.clone());
            Answer {
                case: case.clone(),
                is_wrong: got != exact,
                said: Said::Number(got),
            }
        };
        let mut answers: Vec<Answer> = question.cases(0, &|_| {}).all.iter().map(answer).collect();
        answers.sort_by(|a, b| question.compare(&a.case, &b.case));
        diagnose(&question, &answers, &|case| Ok(answer(case).is_wrong))
            .unwrap()
            .into_iter()
            .map(|explained| explained.fault)
            .collect()
    }

    #[test]
    fn each_kind_of_fault_is_told_from_the_others() {
        use crate::app::judge::question::multiples::series::Floors;
        let constant = rug::Rational::from((14_142_135_623_731_u64, 10_u64.pow(13)));
        assert!(faults(|_, exact| exact).is_empty());
        assert!(matches!(
            faults(|n, exact| exact - n)[..],
            [Fault::SmallCases]
        ));
        let wrapping = faults(|_, exact| exact.keep_signed_bits(64));
        assert!(matches!(&wrapping[..], [Fault::TooNarrow(widths)] if widths[0] == 64));
        let narrow = faults(|n, exact| if *n > i32::MAX { 0.into() } else { exact });
        assert!(matches!(&narrow[..], [Fault::TooNarrow(widths)] if widths[0] == 32));
        let short = faults(|n, _| constant.sum(n, 1).unwrap());
        assert!(matches!(short[..], [Fault::Imprecise { .. }]));
        // A table that ends between two hard cases is no want of precision.
        let table = faults(|n, exact| if *n > 1_000_000 { 0.into() } else { exact });
        assert!(matches!(table[..], [Fault::Unexplained]));
        let one = faults(|n, exact| exact + u32::from(*n == 1_000_000));
        assert!(matches!(one[..], [Fault::Unexplained]));
    }
}
