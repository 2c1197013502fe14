//! Keeps a terminal from acting on users' text.

/// Whether a terminal would act on a character: a control, or one that turns text round.
pub fn is_unruly(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text with each character escaped that a terminal would act on, except line feeds and tabs.
pub fn tame(text: &str) -> String {
    let mut tamed = String::with_capacity(text.len());
    for c in text.chars() {
        if is_unruly(c) && !"\n\t".contains(c) {
            tamed.extend(c.escape_default());
        } else {
            tamed.push(c);
        }
    }
    tamed
}

/// A name with its control characters escaped, so that it stays on one line.
pub fn tame_name(name: &str) -> String {
    tame(name).replace('\n', "\\n").replace('\t', "\\t")
}
