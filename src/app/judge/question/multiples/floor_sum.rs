//! `floor-sum`: the sum of ⌊iα⌋ for i from 1 to n.

use super::series::Series;

pub const SERIES: Series = Series {
    name: "floor-sum",
    function: "floor_sum",
    is_sum: true,
    divisors: &[1],
    text: "sum of floor(i*ALPHA)",
    tex: r"\sum_{i=1}^{n} \lfloor i ALPHA \rfloor",
    answer: |floors, n| floors.sum(n, 1),
    largest: |n, floor| (n * floor).into(),
};
