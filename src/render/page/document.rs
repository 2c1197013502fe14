//! A report as it is written: Markdown, and the files that it refers to.
//!
//! A user's own text enters only through [`Document::code`] and the CSV writer.

use super::inventory::MARK;
use crate::render::table::Table;
use crate::text::template::fill;
use minijinja::context;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, html::push_html};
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

    /// The page, with its plots inline and each table in a box that can scroll sideways.
    fn html(&self) -> String {
        let mut events = Vec::new();
        let mut parser = Parser::new_ext(&self.markdown, Options::ENABLE_TABLES);
        while let Some(event) = parser.next() {
            match event {
                Event::Start(Tag::Image { dest_url, .. }) => {
                    parser.find(|event| matches!(event, Event::End(TagEnd::Image)));
                    events.extend(
                        self.files
                            .iter()
                            .filter(|(name, _)| **name == *dest_url)
                            .map(|(_, svg)| Event::Html(svg.as_str().into())),
                    );
                }
                Event::Start(Tag::Table(_)) => {
                    events.extend([Event::Html("<div class=\"table\">".into()), event])
                }
                Event::End(TagEnd::Table) => events.extend([event, Event::Html("</div>\n".into())]),
                _ => events.push(event),
            }
        }
        let mut body = String::new();
        push_html(&mut body, events.into_iter());
        fill(
            include_str!("shell.html.jinja"),
            context! { title => self.title.as_str(), body },
        )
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
