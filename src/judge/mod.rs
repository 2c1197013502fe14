//! Problems, hard cases, verdicts, diagnosis, test sets and audits.
//!
//! A case is a [`Position`](crate::game::Position) of the game.

mod answers;
pub mod audit;
pub mod breakers;
mod cases;
pub mod catalogue;
pub mod diagnosis;
mod fit;
pub mod hack;
mod hardness;
pub mod input;
pub mod problem;
mod problem_file;
pub mod trial;
mod words;
