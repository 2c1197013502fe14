//! Finds the names in code that need not parse, such as a macro's body or a line in no known language.

use std::ops::Range;

pub struct Word<'a> {
    pub text: &'a str,
    /// With the members that follow it, as in `math.floor` or `std::floor`.
    pub path: &'a str,
    pub span: Range<usize>,
    /// What stands before it and after it, past any space.
    pub before: &'a str,
    pub after: &'a str,
}

impl Word<'_> {
    pub fn is_called(&self) -> bool {
        self.after.starts_with('(')
    }

    /// Whether it stands where only a type can: in a cast or a declaration.
    pub fn stands_as_type(&self) -> bool {
        let starts_operand =
            |text: &str| text.starts_with(|c| in_name(c) || c == '(') && !text.starts_with("as ");
        let after_cast = self.after.strip_prefix(')').map(str::trim_start);
        let in_cast = self.before.ends_with('(') && after_cast.is_some_and(starts_operand);
        let signs = [" as", "_cast<", ":"];
        let follows_sign = signs.iter().any(|sign| self.before.ends_with(sign));
        in_cast || follows_sign || starts_operand(self.after)
    }
}

pub fn in_name(c: char) -> bool {
    c.is_alphanumeric() || "_$".contains(c)
}

/// The words of a text that stand on their own: no member, no later part of a path, and no suffix of a number.
pub fn words(text: &str) -> Vec<Word<'_>> {
    let mut words = Vec::new();
    let mut at = 0;
    while let Some(start) = text[at..].find(in_name).map(|skipped| at + skipped) {
        at = start + split_root(&text[start..]).0.len();
        let before = text[..start].trim_end();
        let is_member = before.ends_with('.') || before.ends_with("->") || before.ends_with("::");
        if !is_member && !text[start..].starts_with(|c: char| c.is_ascii_digit()) {
            let rest = &text[start..];
            let path_len = rest.find(|c| !in_name(c) && !".:".contains(c));
            words.push(Word {
                path: rest[..path_len.unwrap_or(rest.len())].trim_end_matches(['.', ':']),
                text: &text[start..at],
                span: start..at,
                before,
                after: text[at..].trim_start(),
            });
        }
    }
    words
}

/// The text with each word for which `other` has one replaced by that.
pub fn replaced(text: &str, mut other: impl FnMut(&Word) -> Option<String>) -> String {
    let mut result = String::new();
    let mut done = 0;
    for word in words(text) {
        if let Some(other) = other(&word) {
            result += &text[done..word.span.start];
            result += &other;
            done = word.span.end;
        }
    }
    result + &text[done..]
}

/// Where a name, a member or an element stands in a text, other than as a part of a longer one.
pub fn places_of(name: &str, text: &str) -> Vec<usize> {
    let is_it = |start: &usize| {
        let after = text[*start..].strip_prefix(name);
        after.is_some_and(|after| !after.starts_with(|c| in_name(c) || c == '.'))
    };
    words(text)
        .iter()
        .map(|word| word.span.start)
        .filter(is_it)
        .collect()
}

/// The first word of a name, an element or a member, and what follows that.
pub fn split_root(place: &str) -> (&str, &str) {
    place.split_at(place.find(|c| !in_name(c)).unwrap_or(place.len()))
}

pub fn last_word(place: &str) -> &str {
    place.rsplit(|c| !in_name(c)).next().unwrap_or_default()
}
