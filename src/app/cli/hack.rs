//! The `hack` command, which writes tests that defeat the common shortcuts.

use super::{
    Outcome, folder,
    options::{ProblemChoice, whole},
    terminal::{Progress, print, say},
};
use crate::app::judge::{
    testset::hack::test_set,
    words::{
        package,
        test_sets::{self, Arrangement},
    },
};
use crate::text::units::counted;
use crate::{Error, Result};
use std::path::{Path, PathBuf};

/// Write a small test set that defeats the common shortcuts
#[derive(clap::Args)]
#[command(after_help = "Examples:
  phloor hack p2252 --out tests
  phloor hack 51nod1185 --out stones --layout kattis --package --seed 7")]
pub struct HackCommand {
    #[command(flatten)]
    problem: ProblemChoice,
    /// The folder to write to
    #[arg(short, long, visible_alias = "output", value_name = "DIR")]
    out: PathBuf,
    /// How the files are named and placed
    #[arg(long, value_enum, default_value = "flat", ignore_case = true)]
    layout: Arrangement,
    /// With --layout kattis: add metadata, a statement, a validator and submissions
    #[arg(long)]
    package: bool,
    /// Chooses the random cases; the same seed gives the same files
    #[arg(
        long,
        value_name = "N",
        default_value = "0",
        allow_hyphen_values = true
    )]
    seed: String,
    /// Overwrite files of the same names
    #[arg(long)]
    force: bool,
}

impl HackCommand {
    pub fn run(self) -> Result<Outcome> {
        let problem = self.problem.get()?;
        if self.package && self.layout != Arrangement::Kattis {
            return Err(Error::Input(
                "--package writes a Kattis problem: add --layout kattis".into(),
            ));
        }
        let seed = whole("--seed", &self.seed)?.to_u64_wrapping();
        let set = {
            let bar = Progress::new("hack");
            test_set(&problem, seed, &|share| bar.set(share))?
        };
        let mut files = if self.package {
            package::files(&problem, &set)?
        } else {
            Vec::new()
        };
        files.extend(test_sets::files(&problem, &set, self.layout));
        let ours: Vec<PathBuf> = files.iter().map(|(name, _)| self.out.join(name)).collect();
        if let Some(taken) = ours
            .iter()
            .find(|path| !self.force && path.symlink_metadata().is_ok())
        {
            return Err(Error::Refused(format!(
                "{} exists: choose another --out, or pass --force to overwrite",
                taken.display()
            )));
        }
        folder::write(&self.out, &files)?;
        print(test_sets::text(&problem, &set))?;
        let cases = counted(set.tests.iter().map(Vec::len).sum::<usize>(), "case");
        say(format_args!(
            "Wrote {} with {cases} into the folder {}.",
            counted(set.tests.len(), "test"),
            self.out.display()
        ));
        if let Some(other) = older_test(&ours) {
            say(format_args!(
                "warning: tests that were there before remain, such as {}",
                other.display()
            ));
        }
        if self.package && !is_short_name(&self.out) {
            say("warning: Kattis takes a package only in a folder whose name is all a-z and 0-9");
        }
        Ok(Outcome::Done)
    }
}

/// An input beside the last of these files that is not one of them.
fn older_test(ours: &[PathBuf]) -> Option<PathBuf> {
    let beside = ours.last()?.parent()?.read_dir().ok()?;
    let paths = beside.flatten().map(|entry| entry.path());
    let is_other = |path: &PathBuf| path.extension() == Some("in".as_ref()) && !ours.contains(path);
    paths.filter(is_other).min()
}

fn is_short_name(folder: &Path) -> bool {
    let folder = folder.canonicalize().unwrap_or_default();
    let name = folder.file_name().unwrap_or_default().as_encoded_bytes();
    name.iter()
        .all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
}
