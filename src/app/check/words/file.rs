//! What `check` prints for a source file.

use super::{sweep, text};
use crate::Verdict;
use crate::app::check::file::FileCheck;
use crate::app::render::snippet::snippet;
use crate::error::quoted;
use crate::text::{tame::tame_name, units::counted};

pub fn file_text(file: &FileCheck, is_verbose: bool) -> String {
    let mut parts = Vec::new();
    let mut unchecked = String::new();
    for entry in &file.entries {
        match &entry.result {
            Ok(checks) => {
                let body = if entry.is_sweep {
                    sweep(checks)
                } else {
                    text(&checks[0], is_verbose)
                };
                let place = snippet(&file.name, &file.text, &entry.span, entry.line);
                parts.push(format!("{place}\n{body}"));
            }
            Err(why) => {
                let code = quoted(&file.text[entry.span.clone()]);
                unchecked += &format!(
                    "{}:{}: {code} was not checked: {why}\n",
                    tame_name(&file.name),
                    entry.line
                );
            }
        }
    }
    let with = |verdict: Option<Verdict>| {
        file.entries
            .iter()
            .filter(|entry| entry.verdict() == verdict)
            .count()
    };
    parts.push(format!(
        "{unchecked}{}: {} right, {} wrong, {} undecided and {} not checked.\n",
        counted(file.entries.len(), "cut"),
        with(Some(Verdict::Right)),
        with(Some(Verdict::Wrong)),
        with(Some(Verdict::Unknown)),
        with(None),
    ));
    parts.join("\n")
}
