//! A report as it is written: Markdown, and the files that it refers to.
//!
//! A user's own text enters only through [`Document::code`] and the CSV writer.

use super::{
    html::{self, Page},
    inventory::MARK,
};
use crate::text::table::Table;
use pulldown_cmark::{Options, Parser};
use std::fmt::Display;

pub struct Document {
    title: String,
    markdown: String,
    files: Vec<(String, String)>,
}

impl Document {
    pub fn new(title: String) -> Document {
        Document {
            markdown: format!("{MARK}\n# {title}\n"),
            title,
            files: Vec::new(),
        }
    }

    /// A block of Markdown.
    pub fn text(&mut self, markdown: impl Display) {
        self.markdown += &format!("\n{markdown}\n");
    }

    /// Any text, shown as it is. The fence is longer than any run of backticks inside.
    pub fn code(&mut self, language: &str, text: &str) {
        let fence = "`".repeat(
            text.split(|c| c != '`')
                .map(str::len)
                .max()
                .unwrap_or(0)
                .max(2)
                + 1,
        );
        let text = text
            .replace("\r\n", "\n")
            .replace('\r', "\n")
            .replace(|c: char| c.is_control() && c != '\n' && c != '\t', " ");
        self.text(format_args!("{fence}{language}\n{text}\n{fence}"));
    }

    pub fn table(&mut self, table: &Table) {
        let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
        let rule = (0..table.columns.len())
            .map(|column| {
                if table.is_numeric(column) {
                    "--:"
                } else {
                    "---"
                }
                .into()
            })
            .collect();
        let body = table
            .rows
            .iter()
            .map(|row| row.iter().map(ToString::to_string).collect());
        self.text(
            [table.columns.clone(), rule]
                .into_iter()
                .chain(body)
                .map(line)
                .collect::<Vec<_>>()
                .join("\n"),
        );
    }

    pub fn figure(&mut self, name: &str, description: &str, svg: String) {
        self.text(format_args!("![{description}]({name})"));
        self.files.push((name.into(), svg));
    }

    /// Ends a section with its data, and the commands that give the same results.
    pub fn sources(&mut self, data: &[(&str, &Table)], commands: &[String]) {
        let links: Vec<String> = data
            .iter()
            .map(|(name, _)| format!("[{name}]({name})"))
            .collect();
        self.text(format_args!(
            "Data: {}.{}",
            links.join(", "),
            if commands.is_empty() {
                ""
            } else {
                " To reproduce:"
            }
        ));
        if !commands.is_empty() {
            self.code("sh", &commands.join("\n"));
        }
        self.files.extend(
            data.iter()
                .map(|(name, table)| (name.to_string(), table.csv())),
        );
    }

    fn html(&self) -> String {
        let body = html::body(
            Parser::new_ext(&self.markdown, Options::ENABLE_TABLES),
            &self.files,
        );
        Page {
            title: &self.title,
            language: "en",
            body: &body,
        }
        .html()
    }

    pub fn into_files(self) -> Vec<(String, String)> {
        [
            vec![
                ("index.html".into(), self.html()),
                ("README.md".into(), self.markdown),
            ],
            self.files,
        ]
        .concat()
    }
}
