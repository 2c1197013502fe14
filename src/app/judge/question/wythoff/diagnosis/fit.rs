//! Finds a constant c for which ⌊kc⌋ explains all of a solution's answers.

use crate::app::judge::question::wythoff::winner::Claim;
use crate::exact::{floor, slope::Slope};
use rug::Rational;

/// How many points of the interval that is left are tried.
const TRIES: u32 = 16;

/// The error c − φ of a constant c near φ that explains every answer.
pub fn constant_error(answers: &[&Claim]) -> Option<Rational> {
    let phi = Slope::phi();
    let claims = || {
        answers
            .iter()
            .map(|Claim { case, loses }| (case.difference(), case.smaller(), *loses))
    };
    // Each position that it calls losing says that x ≤ kc < x + 1.
    let mut lo = Rational::from((8, 5));
    let mut hi = Rational::from((13, 8));
    let mut too_high = None;
    for (k, x, _) in claims().filter(|(k, _, loses)| *loses && *k > 0) {
        lo = lo.max(Rational::from((x, &k)));
        hi = hi.min(Rational::from((x.clone() + 1, &k)));
        let exact = phi.floor(k);
        too_high = too_high.or((*x != exact).then(|| *x > exact));
    }
    let too_high = too_high?;
    // Each losing position that it misses puts c beyond that position's own interval.
    for (k, x, _) in claims().filter(|(k, x, loses)| !loses && *k > 0 && **x == phi.floor(k)) {
        if too_high {
            lo = lo.max(Rational::from((x.clone() + 1, k)))
        } else {
            hi = hi.min(Rational::from((x, k)))
        }
    }
    let explains =
        |c: &Rational| claims().all(|(k, x, loses)| (floor(&(c.clone() * k)) == *x) == loses);
    let points = (0..TRIES).map(|i| {
        Rational::from(&hi - &lo) * Rational::from(((i + TRIES / 2) % TRIES, TRIES)) + &lo
    });
    let constant = points.filter(|_| lo < hi).find(explains)?;
    Some(phi.error_of(&constant))
}
