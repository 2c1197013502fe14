//! The `report` command, which writes a report's files without overwriting anybody's edits.

use super::{
    Outcome,
    destination::Destination,
    folder,
    models::Models,
    options::Bounds,
    terminal::{Progress, say},
};
use crate::app::report::{
    self, Documents, PAGES,
    manifest::{self, Manifest, Standing},
    survey::Survey,
};
use crate::text::units::counted;
use crate::{Error, Result, Search};
use std::{fs, path::PathBuf};

/// Write an error report: a web page and Markdown, with plots, their data and a verifier
#[derive(clap::Args)]
#[command(after_help = "Examples:
  phloor report --out report
  phloor report --out mine --formula 'int(n*0.7)' --lang python
  phloor report --out mine --to 1e12 --model f32,f64 --formula '(k+k*sqrt(5))/2'")]
#[command(mut_arg("to", |to| to.required(false).default_value("1e18")))]
pub struct ReportCommand {
    /// The folder to write to; an earlier report in it is replaced, except for files that were edited
    #[arg(short, long, visible_alias = "output", value_name = "DIR")]
    out: PathBuf,
    /// Also overwrite files that were edited, or that no report wrote
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    bounds: Bounds,
    #[command(flatten)]
    models: Models,
}

impl ReportCommand {
    pub fn run(self) -> Result<Outcome> {
        let range = self.bounds.get()?;
        let chosen = self.models.choose(range.from())?;
        // What is sure to be refused is refused before the work.
        let manifest = Manifest::read(&self.out)?;
        for page in PAGES {
            self.may_write(&manifest, page, None)?;
        }
        drop(folder::open(&self.out, manifest::FILE)?);
        chosen.warn(&range);
        let survey = Survey::new(
            &chosen.models,
            &chosen.formulas,
            chosen.meaning.as_ref(),
            &Progress::new("report").watch(&Search::new(range)),
        )?;
        self.write(report::files(&survey)?)?;
        Ok(Outcome::Done)
    }

    /// Says whether a file may be written. An edited one may not, and one that no report wrote is an error.
    fn may_write(&self, manifest: &Manifest, name: &str, text: Option<&str>) -> Result<bool> {
        match manifest.standing(name, text)? {
            Standing::Foreign if !self.force => Err(Error::Refused(format!(
                "{} exists, and {} does not list it as part of an earlier report; move it, choose another --out, or add --force to overwrite it",
                self.out.join(name).display(),
                manifest::FILE
            ))),
            standing => Ok(self.force || standing == Standing::Free),
        }
    }

    fn write(&self, files: Documents) -> Result<()> {
        let manifest = Manifest::read(&self.out)?;
        let mut outdated = Vec::from_iter(manifest.names());
        let mut written = Documents::new();
        let mut kept = Vec::new();
        for (name, text) in files {
            outdated.retain(|earlier| *earlier != name);
            if self.may_write(&manifest, &name, Some(&text))? {
                written.push((name, text));
            } else {
                self.warn_of_edit(&name, "--force overwrites it");
                kept.push(name);
            }
        }
        let mut removed = Vec::new();
        for name in outdated {
            if manifest.standing(name, None)? == Standing::Free {
                removed.push(self.out.join(name));
            } else {
                self.warn_of_edit(name, "the new report does not use it");
                kept.push(name.into());
            }
        }
        removed.extend(manifest.abandoned_drafts()?);
        // The manifest is drafted first and takes its name last, so that the next run can recover from a kill.
        written.insert(0, (manifest::FILE.into(), manifest.next(&written, &kept)));
        let mut drafts = folder::draft(&self.out, &written)?;
        drafts.drain(1..).try_for_each(Destination::commit)?;
        for path in removed.iter().filter(|path| path.exists()) {
            fs::remove_file(path).map_err(Error::file("remove", path))?;
        }
        drafts.remove(0).commit()?;
        let page = PAGES
            .into_iter()
            .find(|page| !kept.iter().any(|name| name == page));
        say(format_args!(
            "Wrote {} and {}.",
            self.out.join(page.unwrap_or(manifest::FILE)).display(),
            counted(written.len() - 1, "more file")
        ));
        Ok(())
    }

    fn warn_of_edit(&self, name: &str, advice: &str) {
        say(format_args!(
            "warning: {} was edited, so it is left as it is; {advice}",
            self.out.join(name).display()
        ));
    }
}
