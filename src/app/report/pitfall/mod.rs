//! The pitfall page as one file to send, made from the Markdown in `reports/`.

use super::html::{self, Page};
use crate::app::render::template::fill;
use minijinja::context;
use pulldown_cmark::{Event, Parser, Tag, TagEnd};

pub struct Edition {
    pub file: &'static str,
    language: &'static str,
    markdown: &'static str,
}

pub const EDITIONS: [Edition; 2] = [
    Edition {
        file: "pitfall.html",
        language: "en",
        markdown: include_str!("../../../../reports/pitfall.md"),
    },
    Edition {
        file: "pitfall.zh.html",
        language: "zh",
        markdown: include_str!("../../../../reports/pitfall.zh.md"),
    },
];

/// Where a link of the Markdown leads on the page. The rest of the repository is not sent with it.
fn destination(link: &str) -> Option<&str> {
    match link {
        "pitfall.md" => Some(EDITIONS[0].file),
        "pitfall.zh.md" => Some(EDITIONS[1].file),
        _ => link.starts_with('#').then_some(link),
    }
}

impl Edition {
    /// `files` are the report's, whose plots it shows.
    pub fn html(&self, files: &[(String, String)]) -> String {
        // The Markdown points to this page where the page has its calculator.
        let pointer = format!("]({})", self.file);
        let mut parts = Vec::new();
        for text in self
            .markdown
            .split_inclusive('\n')
            .collect::<Vec<_>>()
            .split(|line| line.contains(&pointer))
        {
            let part = text.concat();
            parts.push(html::body(relinked(Parser::new(&part)), files));
        }
        let script = concat!(
            include_str!("reader.js"),
            include_str!("arithmetic.js"),
            include_str!("calculator.js")
        );
        let calculator = fill(
            include_str!("calculator.html.jinja"),
            context! { zh => self.language == "zh", script },
        );
        let title = self
            .markdown
            .lines()
            .next()
            .unwrap_or_default()
            .trim_start_matches("# ");
        Page {
            title,
            language: self.language,
            body: &parts.join(&calculator),
        }
        .html()
    }
}

fn relinked<'a>(events: impl Iterator<Item = Event<'a>>) -> impl Iterator<Item = Event<'a>> {
    let mut is_kept = true;
    events.filter_map(move |event| match event {
        Event::Start(Tag::Link {
            link_type,
            dest_url,
            title,
            id,
        }) => {
            let kept = destination(&dest_url).map(String::from);
            is_kept = kept.is_some();
            Some(Event::Start(Tag::Link {
                link_type,
                dest_url: kept?.into(),
                title,
                id,
            }))
        }
        Event::End(TagEnd::Link) => is_kept.then_some(event),
        _ => Some(event),
    })
}
