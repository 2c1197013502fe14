//! What only Linux can do: confine a program, and find all that it starts.

mod calls;
mod confinement;
mod descendants;
mod keeper;

pub use confinement::{can_confine, spawn_confined};
pub use descendants::{end, prepare_child, spawn, usage};
pub use keeper::Keeper;
