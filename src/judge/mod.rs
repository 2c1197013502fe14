//! Problems, hard cases, verdicts, diagnosis, test sets and audits. All results are values, which
//! `report` puts into words.
//!
//! A case is a [`Position`](crate::game::Position) of the game.

pub mod answers;
pub mod audit;
pub mod breakers;
mod cases;
pub mod catalogue;
mod diagnosis;
pub mod finding;
pub mod fix;
pub mod hack;
mod hardness;
pub mod input;
pub mod landmarks;
pub mod problem;
mod problem_file;
pub mod shortcut;
mod significant;
pub mod test_files;
pub mod trial;
pub mod words;
