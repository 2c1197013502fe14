//! Turns Markdown into a web page that needs no other file.

use super::Documents;
use crate::app::render::template::fill;
use minijinja::context;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd, html::push_html};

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
                    *id = Some(
                        words
                            .replace(|c: char| !c.is_alphanumeric() && c != '-', "")
                            .into(),
                    );
                }
                events.push(event);
            }
            Event::Start(Tag::Table(_)) => {
                let opening = Event::Html("<div class=\"scroll\"><div>".into());
                events.extend([opening, event]);
            }
            Event::End(TagEnd::Table) => events.extend([event, Event::Html("</div></div>".into())]),
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(name))) if **name == *"sh" => {
                events.push(event);
                while let Some(Event::Text(text)) =
                    markdown.next_if(|next| matches!(next, Event::Text(_)))
                {
                    text.split_inclusive('\n')
                        .for_each(|line| push_command(&mut events, line));
                }
            }
            _ => events.push(event),
        }
    }
    let mut body = String::new();
    push_html(&mut body, events.into_iter());
    body
}

/// Adds a command with each word in a box of its own, since a browser would break a flag after its hyphens.
fn push_command(events: &mut Vec<Event>, line: &str) {
    let html = |tag: &'static str| Event::InlineHtml(tag.into());
    let text = |text: &str| Event::Text(text.to_owned().into());
    events.push(html("<span class=\"command\">"));
    for piece in line.split_inclusive([' ', '\n']) {
        let (word, space) = piece.split_at(piece.trim_end().len());
        events.extend([html("<span>"), text(word), html("</span>"), text(space)]);
    }
    events.push(html("</span>"));
}
