use super::{Outcome, terminal::print};
use crate::Result;
use crate::app::judge::{problem::Problem, words::problems};

/// List the built-in judge problems
#[derive(clap::Args)]
#[command(after_help = "Example:
  phloor problems

A problem of your own is a TOML file, given in place of the name:
  input = \"counted\"    # single, counted, until-eof or board
  max_cases = 1000
  min_pile = 1
  max_pile = \"1e18\"
  win = \"First\"
  lose = \"Second\"

For a floor or a sum of floors, in place of the last four:
  question = \"floor-sum\"    # floor, floor-sum or sign-sum
  slope = \"sqrt(2)\"         # or sqrt(r), with max_r
  max_n = \"1e18\"

For solutions that are a function, and read no input:
  entry = \"solution\"")]
pub struct ProblemsCommand {}

impl ProblemsCommand {
    pub fn run(self) -> Result<Outcome> {
        print(problems::text(&Problem::built_in()))?;
        Ok(Outcome::Done)
    }
}
