//! Finds why a solution's floors or sums are wrong.
//!
//! The smallest wrong case decides. A cause is named only after a control: a nearby case that it would not affect is right.

use super::{
    cases::edges,
    hardness::Precision,
    limits::{Multiples, with_n},
    shortcuts,
};
use crate::app::judge::{
    case::{Answer, Case, Said},
    question::rules::{FaultKind, Probe, QuestionRules},
    shortcuts::Label,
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

/// A fault of a solution that computes a floor or a sum.
#[derive(Debug)]
pub enum MultiplesFault {
    /// It is wrong on small cases, and then perhaps only where r is a square.
    Logic {
        is_about_squares: bool,
    },
    Precision {
        /// The shortcuts that predict every answer.
        like: Vec<Label>,
        /// What the easiest of its wrong cases takes, and the hardest case within the limits.
        has: Option<Precision>,
        needs: Option<Precision>,
    },
    Overflow {
        /// The widths whose edge lies where it starts, from the narrowest. Never empty.
        widths: Vec<u32>,
    },
    /// Its answer has the right remainder, but is negative or not below the modulus.
    Unreduced,
    Unexplained,
}

impl MultiplesFault {
    pub fn kind(&self) -> FaultKind {
        match self {
            MultiplesFault::Logic { .. } => FaultKind::Logic,
            MultiplesFault::Precision { .. } => FaultKind::Precision,
            MultiplesFault::Overflow { .. } => FaultKind::Overflow,
            MultiplesFault::Unreduced => FaultKind::Unreduced,
            MultiplesFault::Unexplained => FaultKind::Unexplained,
        }
    }
}

fn cases(answers: &[&Answer]) -> Vec<Case> {
    answers.iter().map(|answer| answer.case.clone()).collect()
}

/// The answer as it would be if the program reduced it by the problem's modulus.
fn reduced(question: &Multiples, answer: &Answer) -> Answer {
    let said = match (&answer.said, &question.modulus) {
        (Said::Number(number), Some(modulus)) => Said::Number(number.clone().modulo(modulus)),
        _ => return answer.clone(),
    };
    Answer {
        is_wrong: answer.is_wrong && said != question.answer(&answer.case),
        case: answer.case.clone(),
        said,
    }
}

/// The faults behind a solution's answers, each with the cases that it gets wrong.
pub fn diagnose(
    question: &Multiples,
    answers: &[Answer],
    probe: Probe,
) -> Result<Vec<(MultiplesFault, Vec<Case>)>> {
    let mut found = Vec::new();
    let given = answers;
    let answers = Vec::from_iter(given.iter().map(|answer| reduced(question, answer)));
    let pairs = given.iter().zip(&answers);
    let unreduced = pairs.filter(|(given, reduced)| given.is_wrong && !reduced.is_wrong);
    let unreduced = Vec::from_iter(unreduced.map(|(given, _)| given.case.clone()));
    if !unreduced.is_empty() {
        found.push((MultiplesFault::Unreduced, unreduced));
    }
    let is_square = |answer: &&Answer| {
        answer
            .case
            .numbers
            .get(1)
            .is_some_and(Integer::is_perfect_square)
    };
    let small_wrong: Vec<&Answer> = answers
        .iter()
        .filter(|answer| answer.is_wrong && question.is_small(&answer.case))
        .collect();
    let mut open: Vec<&Answer> = answers.iter().collect();
    if !small_wrong.is_empty() && small_wrong.iter().all(is_square) {
        let wrong: Vec<&Answer> = open
            .extract_if(.., |answer| is_square(&&**answer))
            .filter(|answer| answer.is_wrong)
            .collect();
        found.push((
            MultiplesFault::Logic {
                is_about_squares: true,
            },
            cases(&wrong),
        ));
    }
    let (mut wrong, right): (Vec<&Answer>, Vec<&Answer>) =
        open.iter().partition(|answer| answer.is_wrong);
    while !wrong.is_empty() {
        let fault = cause(question, &wrong, &right, probe)?;
        // Larger cases may overflow as well.
        let wraps = |answer: &Answer| wrapped_bits(question, answer).is_some();
        let later: Vec<&Answer> = match fault {
            MultiplesFault::Precision { ref like, .. } if like.is_empty() => wrong[1..]
                .iter()
                .copied()
                .filter(|answer| wraps(answer))
                .collect(),
            _ => Vec::new(),
        };
        let later = if later.len() >= AGREEING {
            later
        } else {
            Vec::new()
        };
        wrong.retain(|answer| later.iter().all(|other| other.case != answer.case));
        found.push((fault, cases(&wrong)));
        wrong = later;
    }
    Ok(found)
}

/// The fault behind the first wrong answer. `wrong` ascends, and is not empty.
fn cause(
    question: &Multiples,
    wrong: &[&Answer],
    right: &[&Answer],
    probe: Probe,
) -> Result<MultiplesFault> {
    let predicts = |method: &shortcuts::Approximation| {
        let mut predicted = wrong
            .iter()
            .map(|answer| (method.said(&answer.case), answer));
        // Where a shortcut has no value, a program may say anything.
        predicted
            .next()
            .is_some_and(|(said, first)| said == first.said)
            && predicted.all(|(said, answer)| said == answer.said || !said.is_answer())
            && right
                .iter()
                .all(|answer| method.said(&answer.case) == answer.said)
    };
    let like: Vec<Label> = shortcuts::all(question)
        .into_iter()
        .filter(|shortcut| predicts(&shortcut.method))
        .map(|shortcut| shortcut.label)
        .collect();
    if like.is_empty() {
        if wrong.iter().any(|answer| question.is_small(&answer.case)) {
            return Ok(MultiplesFault::Logic {
                is_about_squares: false,
            });
        }
        let widths = overflow(question, wrong, probe)?;
        if !widths.is_empty() {
            return Ok(MultiplesFault::Overflow { widths });
        }
        if !starts_at_a_hard_case(question, wrong, probe)? {
            return Ok(MultiplesFault::Unexplained);
        }
    }
    let by_bits = |a: &Precision, b: &Precision| a.bits.total_cmp(&b.bits);
    let hard = wrong
        .iter()
        .take(ESTIMATED_FROM)
        .map(|answer| &answer.case)
        .filter(|case| is_hard(question, case));
    let first = question
        .precision_for(&wrong[0].case)
        .filter(|_| is_hard(question, &wrong[0].case));
    // Once a sum has gone wrong it may stay so, and then only its first wrong case tells. But in a
    // recursion the errors of near misses may cancel, until the program is far short of digits. It is
    // then wrong on much easier cases too, and the first one says nothing about its precision.
    let has = match first {
        Some(first) if question.series.is_sum => {
            let is_far_easier = |answer: &&&Answer| {
                let needs = question.precision_for(&answer.case);
                needs.is_some_and(|needs| needs.bits < first.bits * FAR_EASIER)
            };
            (wrong.iter().filter(is_far_easier).count() < AGREEING).then_some(first)
        }
        _ => hard
            .filter_map(|case| question.precision_for(case))
            .min_by(by_bits),
    };
    let needs = question
        .hard_cases()
        .first()
        .and_then(|case| question.precision_for(case));
    Ok(MultiplesFault::Precision { like, has, needs })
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
fn overflow(question: &Multiples, wrong: &[&Answer], probe: Probe) -> Result<Vec<u32>> {
    let wrapped: Option<Vec<u32>> = wrong
        .iter()
        .take(AGREEING)
        .map(|answer| wrapped_bits(question, answer))
        .collect();
    if let Some(bits) = wrapped {
        return Ok(bits.into_iter().min().into_iter().collect());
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
fn starts_at_a_hard_case(question: &Multiples, wrong: &[&Answer], probe: Probe) -> Result<bool> {
    let first = &wrong[0].case;
    let moved = |step: i32| with_n(first, first.numbers[0].clone() + step);
    // A whole product is common for a fraction, so one such case shows little.
    let is_telling = |case: &Case| is_hard(question, case) && question.distance(case) != 0;
    let are_whole = wrong.len() >= AGREEING
        && wrong
            .iter()
            .take(AGREEING)
            .all(|answer| question.distance(&answer.case) == 0);
    let is_at_hard = wrong.len() > 1 && [0, 1, -1].map(moved).iter().any(is_telling);
    Ok((is_at_hard || are_whole) && !probe(&moved(-2))? && !probe(&moved(-3))?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::judge::question::multiples::{Alpha, SERIES};
    use crate::exact::range::Range;

    /// The faults of a solution to the sum of ⌊i√2⌋, which is given n and the exact answer.
    fn faults(solution: impl Fn(&Integer, Integer) -> Integer) -> Vec<MultiplesFault> {
        let question = Multiples::new(
            SERIES[1],
            Alpha::Fixed("sqrt(2)".parse().unwrap()),
            Range::new(1, 10_u64.pow(15)).unwrap(),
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
            .map(|(fault, _)| fault)
            .collect()
    }

    #[test]
    fn each_kind_of_fault_is_told_from_the_others() {
        use crate::app::judge::question::multiples::series::Floors;
        let constant = rug::Rational::from((14_142_135_623_731_u64, 10_u64.pow(13)));
        assert!(faults(|_, exact| exact).is_empty());
        assert!(matches!(
            faults(|n, exact| exact - n)[..],
            [MultiplesFault::Logic { .. }]
        ));
        let wrapping = faults(|_, exact| exact.keep_signed_bits(64));
        assert!(matches!(&wrapping[..], [MultiplesFault::Overflow { widths }] if widths[0] == 64));
        let narrow = faults(|n, exact| if *n > i32::MAX { 0.into() } else { exact });
        assert!(matches!(&narrow[..], [MultiplesFault::Overflow { widths }] if widths[0] == 32));
        let short = faults(|n, _| constant.sum(n, 1).unwrap());
        assert!(matches!(short[..], [MultiplesFault::Precision { .. }]));
        // A table that ends between two hard cases is no want of precision.
        let table = faults(|n, exact| if *n > 1_000_000 { 0.into() } else { exact });
        assert!(matches!(table[..], [MultiplesFault::Unexplained]));
        let one = faults(|n, exact| exact + u32::from(*n == 1_000_000));
        assert!(matches!(one[..], [MultiplesFault::Unexplained]));
    }
}
