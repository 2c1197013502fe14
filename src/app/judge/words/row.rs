//! One row of the table and the CSV of a class.

/// One finding, or a verdict that has none.
#[derive(Clone, Default)]
pub struct Row {
    pub verdict: &'static str,
    pub kind: &'static str,
    pub behaves_like: String,
    /// With whether it is only suspect.
    pub line: Option<(usize, bool)>,
    pub case: String,
    pub input: String,
    pub expected: String,
    pub got: String,
}

impl Row {
    pub fn cause(&self) -> String {
        match self.behaves_like.as_str() {
            // A row without a finding has only the compiler's error or phloor's, if anything.
            "" if ["", "error"].contains(&self.kind) => self.got.clone(),
            "" => self.kind.into(),
            like => format!("{} ({like})", self.kind),
        }
    }
}
