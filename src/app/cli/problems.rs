//! The `problems` command, which lists the built-in problems, or the safe limits of one problem.

use super::{
    Outcome,
    options::{ProblemChoice, TextOrJson},
    terminal::Progress,
};
use crate::Result;
use crate::app::judge::{catalogue::least_cases, problem::Problem, words::problems};

/// List the built-in problems, or show the limit at which each shortcut to one problem fails
#[derive(clap::Args)]
#[command(mut_arg("problem", |arg| arg.required(false)))]
#[command(mut_arg("max_pile", |arg| arg.requires("problem")))]
#[command(after_help = "Examples:
  phloor problems
  phloor problems p2252 --max-pile 1e18
  phloor problems mine.toml --format json

A problem of your own is a TOML file, given in place of the name:
  input = \"counted\"    # single, counted, until-eof or board
  max_cases = 1000
  min_pile = 1
  max_pile = \"1e18\"
  ordered = true       # only if the statement promises a <= b
  win = \"First\"
  lose = \"Second\"

For a floor or a sum of floors, in place of the last five:
  question = \"floor-sum\"    # floor, floor-sum or sign-sum
  slope = \"sqrt(2)\"         # or sqrt(r), with max_r
  max_n = \"1e18\"
  modulus = 1000000007      # only if the answer is a remainder

For solutions that are a function, and read no input:
  entry = \"solution\"")]
pub struct ProblemsCommand {
    #[command(flatten)]
    problem: Option<ProblemChoice>,
    #[command(flatten)]
    output: TextOrJson,
}

impl ProblemsCommand {
    pub fn run(self) -> Result<Outcome> {
        let Some(choice) = self.problem else {
            let all = Problem::built_in();
            let views = Vec::from_iter(all.iter().map(|problem| problems::view(problem, &[])));
            return self
                .output
                .print(problems::list(&all), views, Outcome::Done);
        };
        let problem = choice.get()?;
        let found = {
            let bar = Progress::new("problems");
            least_cases(&problem, &|share| bar.set(share))?
        };
        let view = problems::view(&problem, &found);
        self.output
            .print(problems::text(&problem, &found), view, Outcome::Done)
    }
}
