//! The claims of the pitfall page, some of which are about Java.

use crate::common::{transcripts::run_transcripts, *};

#[test]
fn its_transcripts_hold() {
    if available("a JDK", "javac -version") {
        assert!(run_transcripts(&root().join("reports/pitfall.md")) > 15);
    }
}
