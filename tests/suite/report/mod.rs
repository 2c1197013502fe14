//! Reports and pages.

mod pages;
mod verify_script;
