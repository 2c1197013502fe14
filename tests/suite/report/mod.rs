//! Reports, pages, and the commands that choose models.

mod advice;
mod first_tries;
mod folder;
mod need;
mod pages;
mod pitfall;
mod verify_script;
