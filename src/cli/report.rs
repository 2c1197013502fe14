use super::{
    Outcome, folder,
    options::{Models, whole},
    terminal::{Progress, say},
};
use crate::{
    Error, Result,
    report::page::{MARK, report},
};
use std::{fs, path::PathBuf};

/// Write an error report: a web page, Markdown, plots and their CSV
#[derive(clap::Args)]
#[command(after_help = "Examples:
  phloor report --out report
  phloor report --out mine --to 1e12 --model f32,f64 --formula '(k+k*sqrt(5))/2'")]
pub struct Report {
    /// The folder to write to; an earlier report in it is replaced
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The last k
    #[arg(long, value_name = "K", default_value = "1e18", allow_hyphen_values = true)]
    to: String,
    #[command(flatten)]
    models: Models,
}

impl Report {
    pub fn run(self) -> Result<Outcome> {
        let (to, models) = (whole("--to", &self.to)?, self.models.get()?);
        if to == 0 {
            return Err(Error::Input("--to: a report starts at k = 1, so give 1 or more".into()));
        }
        fs::create_dir_all(&self.out).map_err(Error::file("write", &self.out))?;
        let files = {
            let bar = Progress::new("report");
            report(&models, self.models.platform()?, &to, &|share| bar.set(share))?
        };
        // The two pages carry a mark. The other files are a report's if they stand beside its page.
        let marked = |name: &str| fs::read_to_string(self.out.join(name)).is_ok_and(|text| text.contains(MARK));
        let ours = |name: &str| marked(if name == "README.md" { name } else { "index.html" });
        if let Some((name, _)) =
            files.iter().find(|(name, _)| self.out.join(name).symlink_metadata().is_ok() && !ours(name))
        {
            let path = self.out.join(name);
            return Err(Error::Refused(format!(
                "{} exists and is not from an earlier report: move it, or choose another --out",
                path.display()
            )));
        }
        folder::write(&self.out, &files)?;
        say(format_args!("Wrote {} and {} more files.", self.out.join("index.html").display(), files.len() - 1));
        Ok(Outcome::Done)
    }
}
