//! The `completions` command, which prints a script for a shell.

use super::{Outcome, terminal::print};
use crate::Result;
use clap_complete::{Shell, generate};

/// Print a script that completes phloor's commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = "Examples:
  source <(phloor completions bash)
  phloor completions fish > ~/.config/fish/completions/phloor.fish")]
pub struct CompletionsCommand {
    /// The shell to write it for
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl CompletionsCommand {
    pub fn run(self, mut command: clap::Command) -> Result<Outcome> {
        let mut script = Vec::new();
        generate(self.shell, &mut command, "phloor", &mut script);
        print(String::from_utf8_lossy(&script))?;
        Ok(Outcome::Done)
    }
}
