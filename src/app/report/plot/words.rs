//! Reads the labels of the two plots that the pitfall page also shows, in English or Chinese.

use std::collections::HashMap;

#[derive(serde::Deserialize)]
pub struct PlotWords {
    pub distance_description: String,
    pub distance_axis: String,
    pub below: String,
    pub above: String,
    pub error: String,
    pub first_failure: String,
    pub precision_description: String,
    pub bits_axis: String,
    pub first_axis: String,
    pub any_precision: String,
}

pub fn of(language: &str) -> PlotWords {
    let mut all: HashMap<String, PlotWords> =
        toml::from_str(include_str!("words.toml")).expect("each language has every word");
    all.remove(language).expect("the language has its words")
}
