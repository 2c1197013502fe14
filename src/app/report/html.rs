//! Turns Markdown into a web page that needs no other file.

use super::Documents;
use crate::app::render::template::fill;
use minijinja::context;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, html::push_html};
use regex_lite::Regex;

/// Wraps a body in a whole page, whose title is the first heading of `markdown`.
pub fn page(markdown: &str, language: &str, body: &str) -> String {
    let heading = markdown.lines().find_map(|line| line.strip_prefix("# "));
    let title = heading.unwrap_or_default().replace('`', "");
    fill(
        include_str!("shell.html.jinja"),
        context! { title, language, body },
    )
}

/// Renders Markdown with the plots among `files` inline, and with the anchors that GitHub gives to headings.
pub fn body(markdown: &str, files: &Documents) -> String {
    let mut markdown = Parser::new_ext(markdown, Options::ENABLE_TABLES).peekable();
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
                    let anchor = words.replace(|c: char| !c.is_alphanumeric() && c != '-', "");
                    *id = Some(anchor.into());
                }
                events.push(event);
            }
            _ => events.push(event),
        }
    }
    let mut body = String::new();
    push_html(&mut body, events.into_iter());
    // The page's style makes a wide table scroll in its box, and keeps a flag from breaking after its hyphens.
    let flag = Regex::new(" (--[a-z]+)").expect("the pattern is valid");
    flag.replace_all(&body, " <span class=\"flag\">$1</span>")
        .replace("<table>", "<div class=\"scroll\"><div><table>")
        .replace("</table>", "</table></div></div>")
}
