//! What holds for a whole range of k: bounds for the sieve, and linear forms for counting.

pub mod analysis;
mod enclosure;
pub mod linear_form;
mod quantity;
