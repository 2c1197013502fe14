//! Puts the results of `check` into words.

mod doubts;
pub mod file;
pub mod json;
pub mod line;
mod notes;
pub mod trial;
mod verdict;

/// Lines of text in two columns, with a label before the first line of each section.
#[derive(Default)]
struct Labelled {
    text: String,
}

impl Labelled {
    /// Adds a section. One without lines is left out.
    fn add(&mut self, mut label: &str, lines: impl IntoIterator<Item = String>) {
        for line in lines {
            self.text += &format!("{label:<9}{line}\n");
            label = "";
        }
    }
}
