//! Fills in phloor's own templates, which are written in Jinja.

use minijinja::{Environment, UndefinedBehavior, Value, syntax::SyntaxConfig};

/// Fills in a template. Values go in as they are, so the caller escapes them for the template's language.
pub fn fill(template: &str, values: Value) -> String {
    let mut environment = Environment::new();
    let syntax = SyntaxConfig::builder().keep_trailing_newline(true).build();
    environment.set_syntax(syntax.expect("the delimiters are the usual ones"));
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment
        .render_str(template, values)
        .expect("the template is sound, and its values are given")
}
