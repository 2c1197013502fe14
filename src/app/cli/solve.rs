//! The `solve` command, which prints the exact answers to an input.

use super::{Outcome, options::ProblemChoice, terminal::print};
use crate::app::judge::problem::input::solve;
use crate::{Error, Result};
use std::{fs::File, io, path::PathBuf};

/// Answer an input of a problem exactly
#[derive(clap::Args)]
#[command(after_help = "Examples:
  echo 165580140 267914295 | phloor solve p2252
  phloor solve poj1067 01.in --max-pile 1e1000")]
pub struct SolveCommand {
    #[command(flatten)]
    problem: ProblemChoice,
    /// The input [default: standard input]
    file: Option<PathBuf>,
}

impl SolveCommand {
    pub fn run(self) -> Result<Outcome> {
        let problem = self.problem.get()?;
        match self.file.filter(|path| path.as_os_str() != "-") {
            Some(path) => {
                let file = File::open(&path).map_err(Error::file("read", &path))?;
                solve(&problem, file, &path.to_string_lossy(), |text| print(text))?
            }
            None => solve(&problem, io::stdin().lock(), "<stdin>", |text| print(text))?,
        }
        Ok(Outcome::Done)
    }
}
