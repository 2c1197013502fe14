//! Problems, hard cases, verdicts, diagnosis, test sets and audits. All results are values, which
//! `words` puts into words.
//!
//! Only a `question` knows what the numbers of a case mean. The rest runs, narrows and files cases.

pub mod case;
pub mod catalogue;
pub mod draft;
pub mod entry;
pub mod exposure;
pub mod file_tree;
pub mod finding;
pub mod mend;
pub mod problem;
pub mod question;
pub mod shortcuts;
pub mod solution;
pub mod submissions;
pub mod testset;
pub mod trial;
pub mod words;
