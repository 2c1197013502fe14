//! Linear forms: models that are, on a block of k, a chain of roundings of a line.
//!
//! The value is cut(stages(x)) + w(k), where x = slope·R(n) + offset, and n and w are lines with whole
//! coefficients. R and the stages may be missing. That is all that the closed form needs to know.

use super::grid::Grid;
use crate::exact::{line::Line, rounding::Cut, staircase::Staircase};
use rug::{Integer, Rational};

/// The input of a linear form where it is rounded: a line that rises with k, and the grid that it is rounded to.
#[derive(Clone, Debug, PartialEq)]
pub struct RoundedInput {
    pub line: Line<Integer>,
    pub grid: Grid,
}

/// A line in n, where n is k itself unless there is an `input`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Argument {
    pub input: Option<RoundedInput>,
    pub line: Line<Rational>,
}

impl Argument {
    pub fn n(&self, k: &Integer) -> Integer {
        match &self.input {
            Some(input) => input.grid.round_whole(&input.line.at(k)),
            None => k.clone(),
        }
    }
}

/// One step of a linear form. Each kind of step keeps the value monotone in k.
#[derive(Clone, Debug, PartialEq)]
pub enum Stage {
    Round(Grid),
    /// A multiplication by a positive number.
    Scale(Rational),
    /// The addition of a line in n, which is level or runs the way that x does.
    Add(Line<Rational>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Linear {
    pub x: Argument,
    /// The steps that x goes through before the cut. If there are any, the first is a rounding.
    pub stages: Vec<Stage>,
    pub cut: Cut,
    pub whole: Line<Integer>,
}

impl Linear {
    pub fn roundings(&self) -> usize {
        self.stages
            .iter()
            .filter(|stage| matches!(stage, Stage::Round(_)))
            .count()
    }

    /// The form of cut(slope·k + offset), which rounds nothing before its cut.
    pub fn exact(slope: Rational, offset: Rational, cut: Cut) -> Linear {
        let line = Line { slope, offset };
        Linear {
            x: Argument { input: None, line },
            stages: Vec::new(),
            cut,
            whole: Line::default(),
        }
    }

    /// The linear form of the plain floor of a line.
    pub fn of(line: &Staircase) -> Linear {
        Linear::exact(line.slope(), line.offset(), Cut::Floor)
    }
}

/// What is known of a model on a whole block of k.
#[derive(Clone, Debug, PartialEq)]
pub enum Behaviour {
    Linear(Box<Linear>),
    /// It has no value anywhere.
    Undefined,
    Unknown,
}
