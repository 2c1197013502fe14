//! Speed and memory, as ratios to baselines that are measured in the same run.
//!
//! `./dev bench [GROUP]...` prints a Markdown table for each group. A wrong result stops it, and a
//! missed target makes its exit status 1.

mod checks;
mod counts;
mod formulas;
mod judging;
mod listings;
mod models;
mod scans;
mod timing;

use std::process::ExitCode;
use timing::Bench;

type Group = fn(&mut Bench);

fn main() -> ExitCode {
    let groups: [(&str, Group); 10] = [
        ("scans", scans::speed),
        ("models", models::speed),
        ("counts", counts::speed),
        ("formulas", formulas::speed),
        ("checks", checks::speed),
        ("memory", scans::memory),
        ("judging", judging::speed),
        ("class", judging::class),
        ("sums", judging::sums),
        ("listings", listings::check),
    ];
    let chosen: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    if let Some(unknown) = chosen
        .iter()
        .find(|word| groups.iter().all(|(name, _)| name != word))
    {
        eprintln!(
            "unknown group {unknown}: choose from {:?}",
            groups.map(|(name, _)| name)
        );
        return ExitCode::from(2);
    }
    let mut bench = Bench::new();
    for (name, group) in groups
        .into_iter()
        .filter(|(name, _)| chosen.is_empty() || chosen.iter().any(|word| word == name))
    {
        println!("\n## {name}\n");
        group(&mut bench);
    }
    ExitCode::from(u8::from(bench.missed))
}
