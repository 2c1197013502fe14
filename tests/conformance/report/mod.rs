//! Reports and pages.

mod browser;
mod pages;
mod phone;
mod pitfall;
