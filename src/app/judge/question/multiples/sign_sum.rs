//! `sign-sum`: the sum of (−1)^⌊iα⌋ for i from 1 to n.
//!
//! ⌊x⌋ − 2⌊x/2⌋ is 1 where ⌊x⌋ is odd and 0 elsewhere, so a term is 1 − 2⌊iα⌋ + 4⌊iα/2⌋.

use super::series::Series;

pub const SERIES: Series = Series {
    name: "sign-sum",
    function: "sign_sum",
    is_sum: true,
    divisors: &[1, 2],
    text: "sum of (-1)^floor(i*ALPHA)",
    tex: r"\sum_{i=1}^{n} (-1)^{\lfloor i ALPHA \rfloor}",
    answer: |floors, n| Some(floors.sum(n, 2)? * 4 - floors.sum(n, 1)? * 2 + n),
    largest: |n, _| n.clone(),
};
