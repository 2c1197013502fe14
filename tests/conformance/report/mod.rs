//! Reports and pages.

mod browser;
mod pitfall;
