use super::{
    Outcome, folder,
    options::{ProblemChoice, whole},
    terminal::{print, say},
};
use crate::{Error, Result, exact::digits::counted, judge::hack::test_set, report::test_sets};
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Layout {
    /// 01.in and 01.out, for Luogu, Hydro and online-judge-tools
    Flat,
    /// data/sample and data/secret, with .in and .ans
    Kattis,
}

/// Write a small test set that defeats the common shortcuts
#[derive(clap::Args)]
#[command(after_help = "Examples:
  phloor hack p2252 --out tests
  phloor hack 51nod1185 --out package --layout kattis --seed 7")]
pub struct Hack {
    #[command(flatten)]
    problem: ProblemChoice,
    /// The folder to write to
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// How the files are named and placed
    #[arg(long, value_enum, default_value = "flat", ignore_case = true)]
    layout: Layout,
    /// Chooses the random cases; the same seed gives the same files
    #[arg(long, value_name = "N", default_value = "0", allow_hyphen_values = true)]
    seed: String,
    /// Overwrite files of the same names
    #[arg(long)]
    force: bool,
}

impl Hack {
    pub fn run(self) -> Result<Outcome> {
        let problem = self.problem.get()?;
        let set = test_set(&problem, whole("--seed", &self.seed)?.to_u64_wrapping())?;
        let files = test_sets::files(&problem, &set, self.layout == Layout::Kattis);
        let ours: Vec<PathBuf> = files.iter().map(|(name, _)| self.out.join(name)).collect();
        if let Some(taken) = ours.iter().find(|path| !self.force && path.symlink_metadata().is_ok()) {
            return Err(Error::Refused(format!(
                "{} exists: choose another --out, or pass --force to overwrite",
                taken.display()
            )));
        }
        folder::write(&self.out, &files)?;
        print(test_sets::fates_table(&set))?;
        let cases = counted(set.tests.iter().map(Vec::len).sum::<usize>(), "case");
        say(format_args!("Wrote {} with {cases} to {}.", counted(set.tests.len(), "test"), self.out.display()));
        let beside = ours
            .last()
            .and_then(|path| path.parent())
            .unwrap_or(Path::new("."))
            .read_dir()
            .into_iter()
            .flatten()
            .flatten();
        let others = beside
            .map(|entry| entry.path())
            .filter(|path| path.extension().is_some_and(|ending| ending == "in") && !ours.contains(path));
        if let Some(other) = others.min() {
            say(format_args!("warning: tests that were there before remain, such as {}", other.display()));
        }
        Ok(Outcome::Done)
    }
}
