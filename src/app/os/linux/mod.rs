//! Confines a program, and finds every process that it starts. Only Linux can do either.

mod calls;
mod confinement;
mod descendants;
mod keeper;

pub use confinement::{can_confine, spawn_confined};
pub use descendants::{end, prepare_child, spawn, usage};
pub use keeper::Keeper;
