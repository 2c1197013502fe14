use super::{
    Outcome, folder,
    models::Models,
    options::{Start, integer},
    terminal::{Progress, say},
};
use crate::app::report::{
    survey::Survey,
    {self, inventory},
};
use crate::{Error, Result, Search};
use std::{fs, path::PathBuf};

/// Write an error report: a web page, Markdown, plots and their CSV
#[derive(clap::Args)]
#[command(after_help = "Examples:
  phloor report --out report
  phloor report --out mine --to 1e12 --model f32,f64 --formula '(k+k*sqrt(5))/2'")]
pub struct Report {
    /// The folder to write to; an earlier report in it is replaced
    #[arg(short, long, visible_alias = "output", value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    start: Start,
    /// The last k
    #[arg(
        long,
        value_name = "K",
        default_value = "1e18",
        allow_hyphen_values = true
    )]
    to: String,
    #[command(flatten)]
    models: Models,
}

impl Report {
    pub fn run(self) -> Result<Outcome> {
        let range = self.start.up_to(integer("--to", &self.to)?)?;
        let chosen = self.models.choose(range.from())?;
        let possible = inventory::possible(chosen.models[0].target());
        self.earlier_files(&possible)?;
        folder::check(&self.out, &possible)?;
        chosen.warn(&range);
        let survey = Survey::new(
            &chosen.models,
            &chosen.formulas,
            chosen.meaning.as_ref(),
            &Progress::new("report").watch(&Search::new(range)),
        )?;
        let files = report::files(&survey)?;
        // The folder may have changed during the work.
        let earlier = self.earlier_files(&possible)?;
        folder::write(&self.out, &files)?;
        for name in earlier
            .into_iter()
            .filter(|name| files.iter().all(|(written, _)| written != name))
        {
            let path = self.out.join(name);
            fs::remove_file(&path).map_err(Error::file("remove", &path))?;
        }
        say(format_args!(
            "Wrote {} and {} more files.",
            self.out.join("index.html").display(),
            files.len() - 1
        ));
        Ok(Outcome::Done)
    }

    /// The files of an earlier report that are still there. Refuses if another file has one of these names.
    fn earlier_files(&self, wanted: &[&str]) -> Result<Vec<&'static str>> {
        let page = |name: &str| {
            Some(self.out.join(name))
                .filter(|path| path.is_file())
                .and_then(|path| fs::read_to_string(path).ok())
        };
        let mut earlier = inventory::written(
            &page("index.html").unwrap_or_default(),
            &page("README.md").unwrap_or_default(),
        );
        let exists = |name: &str| self.out.join(name).symlink_metadata().is_ok();
        if let Some(name) = wanted
            .iter()
            .find(|name| self.out.join(name).exists() && !earlier.contains(name))
        {
            return Err(Error::Refused(format!(
                "{} exists and is not from an earlier report: move it, or choose another --out",
                self.out.join(name).display()
            )));
        }
        earlier.retain(|name| exists(name));
        Ok(earlier)
    }
}
