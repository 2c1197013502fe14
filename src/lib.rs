//! For which k does a shortcut for ⌊kφ⌋, or for any integer times a constant, give the wrong integer?
//! phloor answers that completely.
//!
//! A [`Target`] is the exact value: a [`Slope`], an offset and a rounding. A [`Model`] is a shortcut for it,
//! and a [`Search`] finds, lists or counts the [`Failure`]s in a [`Range`], in time that follows their
//! number.
//!
//! ```
//! use phloor::{Model, Range, Search, Slope};
//!
//! let double = Model::new("f64", &Slope::phi())?;
//! let search = Search::new(Range::try_from(1..=10_u64.pow(12))?);
//! assert_eq!(search.first(&double)?.unwrap().k, 102_334_155);
//! assert_eq!(search.count(&double)?.failures(), 93_930_144);
//! # Ok::<(), phloor::Error>(())
//! ```
//!
//! | to | use |
//! |---|---|
//! | model a line of code, or a closure | [`Formula`], [`Model::from_fn`] |
//! | find what a line means, where it fails and what to write instead | [`Checker`] |
//! | iterate over the failures | [`Search::failures`] |
//! | write the list as CSV | [`write_csv`] |
//! | follow one k step by step | [`explain`] |
//! | find the precision that a range needs | [`Search::needs`] |
//! | watch long work, or cancel it | [`Search::watch`] |
//! | find how far a search that was refused can go | [`Error::reach`]; beforehand, [`Search::countable`] and [`Search::listable`] |
//!
//! The folder `examples/` has two whole programs.
//!
//! Results compare with `==` and serialise with serde, with big integers as strings. The library never
//! prints or exits. The default feature `cli` builds the command; a library's user can turn it off.
//!
//! What these pages show stays compatible in later releases. Hidden items carry no promise.

#![deny(unsafe_code)]
// Some private items serve only the command. The default build still finds code that nothing uses.
#![cfg_attr(not(feature = "cli"), allow(dead_code))]

#[cfg(feature = "cli")]
mod app;
mod check;
mod csv;
mod error;
mod exact;
mod formula;
mod game;
mod language;
mod model;
mod search;
mod text;
mod threads;

pub use {
    check::{
        Basis, Check, Guess, UnknownReason, Verdict,
        checker::Checker,
        explanation::{Explanation, explain},
        replacement::Replacement,
        warnings::Warning,
    },
    csv::write_csv,
    error::{Error, Result},
    exact::{number::parse_whole, range::Range, rounding::Rounding, slope::Slope, target::Target},
    formula::Formula,
    language::Language,
    model::{
        Model,
        dialect::{Condition, Dialect},
        platform::Platform,
        trace::{Step, StepValue},
    },
    search::{
        Engine, Search,
        failure::{Count, Failure, Method},
        failures::Failures,
        need::{MultiplyShift, Need, Needs, Undecided, need},
    },
};

/// Whole numbers and fractions of any size, from [rug](https://docs.rs/rug).
#[doc(no_inline)]
pub use rug::{Integer, Rational};

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use app::cli::main as run_command;
