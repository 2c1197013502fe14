//! The error report: its figures, and its pages.

pub mod page;
pub mod survey;
