//! Where multiples of a slope come near to whole numbers: convergents, the three-gap walk and floor sums.

pub mod convergents;
pub mod fixed;
pub mod floor_sum;
pub mod near;
pub mod orbit;
pub mod ostrowski;
pub mod walk;
