//! Markdown as a page that needs no other file.

use crate::app::render::template::fill;
use minijinja::context;
use pulldown_cmark::{Event, Tag, TagEnd, html::push_html};

pub struct Page<'a> {
    pub title: &'a str,
    pub language: &'a str,
    pub body: &'a str,
}

impl Page<'_> {
    pub fn html(&self) -> String {
        fill(
            include_str!("shell.html.jinja"),
            context! { title => self.title, language => self.language, body => self.body },
        )
    }
}

/// HTML with the plots among `files` inline, each table in a box that can scroll sideways, and the
/// anchors that GitHub gives to headings.
pub fn body<'a>(
    markdown: impl Iterator<Item = Event<'a>>,
    files: &'a [(String, String)],
) -> String {
    let mut markdown = markdown.peekable();
    let mut events = Vec::new();
    while let Some(mut event) = markdown.next() {
        match &mut event {
            Event::Start(Tag::Image { dest_url, .. }) => {
                markdown.find(|event| matches!(event, Event::End(TagEnd::Image)));
                let plot = files.iter().find(|(name, _)| **name == **dest_url);
                events.extend(plot.map(|(_, svg)| Event::Html(svg.as_str().into())));
            }
            Event::Start(Tag::Heading { id, .. }) => {
                if let Some(Event::Text(text)) = markdown.peek() {
                    let words = text.to_lowercase().replace(' ', "-");
                    *id = Some(
                        words
                            .replace(|c: char| !c.is_alphanumeric() && c != '-', "")
                            .into(),
                    );
                }
                events.push(event);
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
    body
}
