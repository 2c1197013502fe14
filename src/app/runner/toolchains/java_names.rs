//! What a Java source must be called, and which of its classes to start.

#[derive(Debug, PartialEq)]
pub struct Names {
    /// The public class, after which javac wants the file named.
    pub file: String,
    /// The class that has `main`, with its package.
    pub main: String,
}

pub fn names(source: &str) -> Names {
    let words = words(source);
    let mut package = String::new();
    let mut public = None;
    let mut main = None;
    let mut depth = 0;
    let mut is_public = false;
    let mut class = "Main";
    for pair in words.windows(2) {
        match (pair[0], pair[1], depth) {
            ("{", ..) => depth += 1,
            ("}", ..) => depth -= 1,
            ("package", name, 0) => package = format!("{name}."),
            ("public", _, 0) => is_public = true,
            ("class" | "interface" | "enum" | "record", name, 0) => {
                class = name;
                public = public.or(std::mem::take(&mut is_public).then_some(name));
            }
            ("void", "main", 1) if main.is_none() || public == Some(class) => main = Some(class),
            _ => {}
        }
    }
    Names {
        file: public.unwrap_or("Main").into(),
        main: package + main.or(public).unwrap_or("Main"),
    }
}

/// Names and braces, outside comments and literals.
fn words(mut rest: &str) -> Vec<&str> {
    let in_name = |c: char| c.is_alphanumeric() || "_$.".contains(c);
    let mut words = Vec::new();
    while let Some(first) = rest.chars().next() {
        let skipped = [
            ("//", "\n"),
            ("/*", "*/"),
            ("\"\"\"", "\"\"\""),
            ("\"", "\""),
            ("'", "'"),
        ];
        if let Some((inside, close)) = skipped
            .into_iter()
            .find_map(|(open, close)| Some((rest.strip_prefix(open)?, close)))
        {
            rest = after(inside, close, first != '/');
            continue;
        }
        let len = rest
            .find(|c| !in_name(c))
            .unwrap_or(rest.len())
            .max(first.len_utf8());
        if in_name(first) || "{}".contains(first) {
            words.push(&rest[..len]);
        }
        rest = &rest[len..];
    }
    words
}

fn after<'a>(text: &'a str, close: &str, has_escapes: bool) -> &'a str {
    let mut chars = text.chars();
    loop {
        if let Some(rest) = chars.as_str().strip_prefix(close) {
            return rest;
        }
        match chars.next() {
            Some('\\') if has_escapes => drop(chars.next()),
            Some(_) => {}
            None => return "",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_classes_past_comments_and_literals() {
        for (source, file, main) in [
            (
                "// public class No\npublic final class Yes { public static void main(String[] a) {} }",
                "Yes",
                "Yes",
            ),
            (
                "class A { char c = '{'; String s = \"\\\"{\"; } class B { static void main(String[] a) {} }",
                "Main",
                "B",
            ),
            (
                "package a.b; public class P { public static class Q {} } class R { void main() {} }",
                "P",
                "a.b.R",
            ),
            ("/* never closed", "Main", "Main"),
        ] {
            assert_eq!(
                names(source),
                Names {
                    file: file.into(),
                    main: main.into()
                }
            );
        }
    }
}
