//! Writes data to standard output, and messages and progress to standard error.

use super::{Outcome, signals};
use crate::text::{tame::tame, units::counted};
use crate::{Error, Method, Model, Result, Search};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use std::{
    fmt::Display,
    io::{self, IsTerminal, Write},
    ops::ControlFlow,
    thread,
    time::Duration,
};

/// Writes data to standard output, where a terminal will act on none of it.
pub fn print(data: impl Display) -> Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(tame(&data.to_string()).as_bytes())
        .and_then(|()| out.flush())
        .map_err(Error::io("cannot write to standard output"))
}

/// Writes a line to standard error. If that is closed there is nobody to tell.
pub fn say(message: impl Display) {
    let _ = writeln!(io::stderr(), "{}", tame(&message.to_string()));
}

/// Says so if part of a formula's range had no proved error bound, so that every k there was tried.
pub fn note_unbounded(model: &Model, method: &Method) {
    if method.visited_without_bound > 0 && model.source().is_some() {
        say(format_args!(
            "{}: no error bound could be proved on {} of k, so every one of those was visited",
            model.name(),
            counted(method.visited_without_bound, "value")
        ));
    }
}

/// Reports the refusals of a command that went on with its other models. The last ends the run, and gives it its status.
pub fn end_with(mut refusals: Vec<Error>) -> Result<Outcome> {
    let last = refusals.pop();
    for refusal in refusals {
        say(format_args!("error: {refusal}"));
    }
    last.map_or(Ok(Outcome::Done), Err)
}

/// A bar with the time left. It shows on a terminal only, once the work has proved to be long, and
/// is cleared when its last clone is dropped.
#[derive(Clone)]
pub struct Progress(ProgressBar);

impl Progress {
    const STEPS: f64 = 1e9;
    const QUIET: Duration = Duration::from_millis(300);

    pub fn new(label: &str) -> Progress {
        let style = ProgressStyle::with_template("{msg} [{bar:30}] {percent}%, {eta} left")
            .expect("the template is valid");
        let bar = ProgressBar::hidden()
            .with_style(style.progress_chars("=> "))
            .with_message(label.to_owned());
        bar.set_length(Progress::STEPS as u64);
        if io::stderr().is_terminal() {
            // It appears by the clock, since one step of the work may be long.
            let waiting = bar.downgrade();
            thread::spawn(move || {
                thread::sleep(Progress::QUIET);
                if let Some(bar) = waiting.upgrade() {
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                    bar.tick();
                }
            });
        }
        Progress(bar.with_finish(ProgressFinish::AndClear))
    }

    /// Shows that this share of the work is done. The bar never moves back.
    pub fn set(&self, share: f64) {
        self.0
            .set_position(self.0.position().max((share * Progress::STEPS) as u64));
    }

    /// For [`Search::watch`]: moves this bar, and cancels once a deferred interrupt has come.
    pub fn watcher(self) -> impl Fn(f64) -> ControlFlow<()> + Send + Sync + 'static {
        move |share| {
            self.set(share);
            signals::flow()
        }
    }

    /// The search, reporting to this bar.
    pub fn watch(self, search: &Search) -> Search {
        search.clone().watch(self.watcher())
    }
}
