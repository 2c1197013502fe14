//! Test sets: choosing one, reading and writing its files, and auditing someone else's.

pub mod audit;
mod cover;
pub mod files;
pub mod hack;
mod naming;
