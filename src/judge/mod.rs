//! Problems, hard cases, verdicts, diagnosis, test sets and audits. All results are values, which
//! `render` puts into words.
//!
//! A case is a [`Position`](crate::game::Position) of the game.

pub mod cases;
mod diagnosis;
pub mod finding;
pub mod fix;
pub mod problem;
pub mod shortcuts;
pub mod testset;
pub mod trial;
