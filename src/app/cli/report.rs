use super::{
    Outcome,
    destination::unused,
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

/// Write an error report: a web page, Markdown, plots and their CSV
#[derive(clap::Args)]
#[command(after_help = "Examples:
  phloor report --out report
  phloor report --out mine --formula 'int(n*0.7)' --lang python
  phloor report --out mine --to 1e12 --model f32,f64 --formula '(k+k*sqrt(5))/2'")]
#[command(mut_arg("to", |to| to.required(false).default_value("1e18")))]
pub struct ReportCommand {
    /// The folder to write to; an earlier report in it is replaced, but for files that were edited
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
        if manifest.unlisted_report()?.is_empty() {
            for page in PAGES {
                self.may_write(&manifest, page, None)?;
            }
        }
        folder::check(&self.out, &[manifest::FILE])?;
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

    /// Not a file that was edited. One that no report wrote is refused.
    fn may_write(&self, manifest: &Manifest, name: &str, text: Option<&str>) -> Result<bool> {
        match manifest.standing(name, text)? {
            Standing::Foreign if !self.force => Err(Error::Refused(format!(
                "{} exists and is not from an earlier report: move it, choose another --out, or add --force",
                self.out.join(name).display()
            ))),
            standing => Ok(self.force || standing == Standing::Free),
        }
    }

    fn write(&self, files: Documents) -> Result<()> {
        let manifest = Manifest::read(&self.out)?;
        self.set_aside(&manifest.unlisted_report()?)?;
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
        written.push((manifest::FILE.into(), manifest.next(&written, &kept)));
        folder::write(&self.out, &written)?;
        for path in removed.iter().filter(|path| path.exists()) {
            fs::remove_file(path).map_err(Error::file("remove", path))?;
        }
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

    /// Moves these files to a new folder within the report's.
    fn set_aside(&self, names: &[&str]) -> Result<()> {
        if names.is_empty() {
            return Ok(());
        }
        let aside = unused(|number| self.out.join(format!("earlier-{number}")));
        fs::create_dir(&aside).map_err(Error::file("write", &aside))?;
        for name in names {
            let path = self.out.join(name);
            fs::rename(&path, aside.join(name)).map_err(Error::file("move", &path))?;
        }
        say(format_args!(
            "note: the earlier report has no list of hashes to tell edited files by, so it is kept whole in {}",
            aside.display()
        ));
        Ok(())
    }
}
