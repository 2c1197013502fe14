//! Stand-ins for macOS, and any other Unix that cannot adopt orphans. A program's process group is all that is
//! known of its descendants, and its CPU time is known once it has ended.

use super::{Grants, Usage};
use rustix::process::Pid;
use std::{
    io,
    process::{Child, Command},
};

pub fn spawn(mut command: Command) -> io::Result<Child> {
    command.spawn()
}

pub fn spawn_confined(_: Command, _: &Grants) -> io::Result<Child> {
    Err(io::ErrorKind::Unsupported.into())
}

pub fn prepare_child() -> io::Result<()> {
    Ok(())
}

pub fn usage(_: Pid) -> Usage {
    Usage::default()
}

pub fn end(_: Pid) {}
