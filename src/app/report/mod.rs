//! The error report. The `survey` finds its figures, and the `sections` put them into Markdown, with a
//! `plot` or a CSV file for each. `html` makes pages of that and of the `pitfall` text.

mod html;
pub mod inventory;
mod pitfall;
mod plot;
mod sections;
pub mod survey;

use crate::{Result, Target};
use pulldown_cmark::{Options, Parser};
use survey::Survey;

/// Names, each with its contents.
pub type Files = Vec<(String, String)>;

pub fn files(survey: &Survey) -> Result<Files> {
    let (text, mut files) = sections::write(survey)?;
    let markdown = format!("{}{text}", inventory::MARK);
    let page = html::Page {
        title: &text
            .trim_start()
            .lines()
            .next()
            .unwrap_or_default()
            .trim_start_matches("# ")
            .replace('`', ""),
        language: "en",
        body: &html::body(Parser::new_ext(&markdown, Options::ENABLE_TABLES), &files),
    };
    files.push(("index.html".into(), page.html()));
    files.push(("README.md".into(), markdown));
    if *survey.target == Target::default() {
        let pages = pitfall::EDITIONS.map(|edition| (edition.file.into(), edition.html(&files)));
        files.extend(pages);
    }
    Ok(files)
}
