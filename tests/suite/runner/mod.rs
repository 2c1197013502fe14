//! Running other people's programs, and reading their folders and archives.

mod audit_layouts;
mod class;
mod confinement;
mod folders;
mod limits;
mod sync;
