//! Ctrl-C. It ends the command at once, unless the command has something to put in order first.

use crate::{Error, Result};
use signal_hook::{
    consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ},
    flag,
};
use std::sync::{
    Arc, LazyLock,
    atomic::{AtomicBool, Ordering},
};

pub const INTERRUPTED: u8 = 130;

static AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(AtomicBool::new(true)));
static RAISED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub fn exit_on_interrupt() -> Result<()> {
    let register = |signal: i32| {
        flag::register_conditional_shutdown(signal, INTERRUPTED.into(), AT_ONCE.clone())?;
        flag::register(signal, RAISED.clone()).map(drop)
    };
    // `nohup` asks for hang-ups to be ignored, and a handler would undo that.
    let hang_up = Some(SIGHUP).filter(|_| std::io::IsTerminal::is_terminal(&std::io::stderr()));
    let handled = [SIGINT, SIGTERM].into_iter().chain(hang_up).try_for_each(register);
    // With a handler, passing `ulimit -f` is an ordinary write error.
    handled.and_then(|()| flag::register(SIGXFSZ, Arc::default()).map(drop)).map_err(Error::io("cannot handle signals"))
}

/// From now on an interrupt only raises this flag, which the caller must watch.
pub fn defer_interrupt() -> &'static AtomicBool {
    AT_ONCE.store(false, Ordering::SeqCst);
    &RAISED
}

/// Breaks once a deferred interrupt has come.
pub fn flow() -> std::ops::ControlFlow<()> {
    if RAISED.load(Ordering::Relaxed) { std::ops::ControlFlow::Break(()) } else { std::ops::ControlFlow::Continue(()) }
}
