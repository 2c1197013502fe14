//! Builds the pitfall page, which explains double versus long double, from the Markdown in `reports/`.
//!
//! The page is one file that can be sent on its own. Its plots show the four types that it speaks of, whatever
//! the report's own models and range are.

use super::{
    Documents, html,
    plot::{
        distance::{self, Curve},
        figures, words,
    },
    survey::{study::sampled_bounds, truth},
};
use crate::app::render::template::fill;
use crate::exact::pow10;
use crate::model::format::Format;
use crate::{Integer, Model, Target};
use minijinja::context;

const ENGLISH: &str = include_str!("../../../../reports/pitfall.md");
const CHINESE: &str = include_str!("../../../../reports/pitfall.zh.md");
const SCRIPT: &str = concat!(
    include_str!("reader.js"),
    include_str!("arithmetic.js"),
    include_str!("calculator.js")
);

fn type_name(format: Format) -> &'static str {
    match format {
        Format::F32 => "float",
        Format::F64 => "double",
        Format::F80 => "long double",
        _ => "binary128",
    }
}

/// Gives the English and the Chinese page, and the plots that their Markdown shows. `precisions` are those of ⌊kφ⌋.
pub fn files(precisions: &[(Format, Option<Integer>)]) -> Documents {
    let target = Target::default();
    let to = pow10(18);
    let mut precisions = precisions.to_vec();
    precisions.retain(|(format, _)| format.precision <= truth::EVERY_PRECISION_TO);
    let standard = precisions.iter().filter(|(it, _)| it.c_name().is_some());
    let bounds =
        Format::STANDARD.map(|format| sampled_bounds(&Model::binary(format, &target), &to));
    let mut curves = Vec::new();
    for ((format, first), bounds) in standard.zip(&bounds) {
        curves.push(Curve {
            name: type_name(*format),
            bounds,
            first: first.as_ref(),
        });
    }
    let firsts = curves.iter().filter_map(|curve| curve.first.cloned());
    let distances = truth::distances(&target, &to, firsts);
    let mut files = Documents::new();
    for (language, suffix, markdown) in [("en", "", ENGLISH), ("zh", ".zh", CHINESE)] {
        let words = &words::of(language);
        let (distance, _) = distance::plot(&distances, &curves, &to, words);
        let precision = figures::precision(&precisions, |format| type_name(format).into(), words);
        files.push((format!("pitfall-distance{suffix}.svg"), distance.svg()));
        files.push((format!("pitfall-precision{suffix}.svg"), precision.svg()));
        let page = page(markdown, language, &files);
        files.push((format!("pitfall{suffix}.html"), page));
    }
    files
}

/// Renders the page. Comments in the Markdown mark where the calculator goes, and where the page ends.
fn page(markdown: &str, language: &str, plots: &Documents) -> String {
    let text = markdown.replace(".md)", ".html)");
    let split = |text, mark| str::split_once(text, mark).expect("the Markdown has this mark");
    let (before, rest) = split(&text, "<!-- calculator -->");
    let (_, rest) = split(rest, "<!-- /calculator -->");
    let (after, _) = split(rest, "<!-- end of the page -->");
    let values = context! { zh => language == "zh", script => SCRIPT };
    let calculator = fill(include_str!("calculator.html.jinja"), values);
    let body = html::body(before, plots) + &calculator + &html::body(after, plots);
    html::page(before, language, &body)
}
