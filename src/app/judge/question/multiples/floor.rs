//! `floor`: ⌊nα⌋. For φ that is the smaller pile of the n-th losing pair.

use super::series::Series;

pub const SERIES: Series = Series {
    name: "floor",
    function: "exact_floor",
    is_sum: false,
    divisors: &[],
    text: "floor(n*ALPHA)",
    tex: r"\lfloor n ALPHA \rfloor",
    answer: |floors, n| floors.floor(n),
    largest: |_, floor| floor.clone(),
};
