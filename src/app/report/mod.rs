//! The error report: its figures, and its pages.

mod html;
pub mod inventory;
mod pitfall;
mod plot;
mod sections;
pub mod survey;

pub use sections::files;
