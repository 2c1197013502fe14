//! Reports and pages.

mod pitfall;
