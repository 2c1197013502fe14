//! For which k does a shortcut for ⌊kφ⌋ give the wrong integer? phloor answers that completely.
//!
//! A [`Slope`] is the truth, a [`Model`] is a shortcut for it, and a [`Search`] finds, lists or
//! counts the [`Failure`]s in a [`Range`], in time that follows their number.
//!
//! ```
//! use phloor::{Model, Range, Search, Slope};
//!
//! let double = Model::new("f64", &Slope::phi())?;
//! let search = Search::new(Range::new(1, 10_u64.pow(12))?);
//! assert_eq!(search.first(&double)?.unwrap().k, 102_334_155);
//! assert_eq!(search.count(&double)?.failures(), 93_930_144);
//! # Ok::<(), phloor::Error>(())
//! ```
//!
//! A [`Formula`] makes a model of a line of C.
//! [`write_csv`] writes the list, [`explain`] follows one k step by step, and [`need`] finds the
//! precision that a range needs. The library never prints or exits.
//!
//! What these pages show stays compatible in later releases. Hidden items serve the command line
//! and carry no promise.

#![deny(unsafe_code)]

mod caret;
mod cli;
mod error;
mod exact;
mod formula;
mod game;
mod judge;
mod model;
mod os;
mod report;
mod runner;
mod search;
mod study;
mod text;
mod threads;

pub use {
    error::{Error, Result},
    exact::{number::parse_whole, range::Range, rounding::Rounding, slope::Slope, target::Target},
    formula::Formula,
    model::{
        Model,
        dialect::{Condition, Dialect, Language},
        platform::Platform,
        trace::{Step, StepValue},
    },
    report::rows::write_csv,
    search::{
        Engine, Search,
        failure::{Count, Failure, Method},
        need::{MultiplyShift, Need, Needs, need},
    },
    study::{
        check::{Check, Checker, Guess, Verdict},
        explanation::{Explanation, explain},
        replacement::Replacement,
        warnings::Warning,
    },
};

/// Whole numbers and fractions of any size, from [rug](https://docs.rs/rug).
#[doc(no_inline)]
pub use rug::{Integer, Rational};

#[doc(hidden)]
pub use cli::main as run_command;
