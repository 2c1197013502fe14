//! Reports and pages.

mod browser;
mod phone;
mod pitfall;
mod verification;
