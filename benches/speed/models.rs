//! The wide, directed and decimal models: their listings against f64's, and visiting against rug.

use crate::timing::{Bench, RATIO_COLUMNS, header};
use rug::{Float, Integer, float::Round};
use std::{hint::black_box, time::Instant};

pub fn speed(bench: &mut Bench) {
    header(&[
        "a byte of the listing of",
        "costs",
        "a byte of f64 to 1e12",
        "ratio",
        "target",
    ]);
    let double = "--model f64 --to 1e12";
    let double_bytes = bytes(bench, double);
    for options in [
        "--model mpfr:128 --to 1e24",
        "--model mpfr:256 --to 1e44",
        "--model mpfr:512 --to 1e82",
        "--model f64:down --to 1e12",
        "--model digits:28 --to 3e17",
    ] {
        let size = bytes(bench, options);
        let lines = [options, double].map(|options| format!("{} >/dev/null", scan(options)));
        let [seconds, reference] = bench.time_by_turns([&lines[0], &lines[1]], 3);
        bench.costs(
            &format!("`{options}`, {:.1} GB", size / 1e9),
            seconds * 1e12 / size,
            reference * 1e12 / double_bytes,
            4.0,
            "ps",
        );
    }
    println!();
    header(&RATIO_COLUMNS);
    let job = "scan --model mpfr:256 --to 1e9 --engine exhaustive --threads 1";
    let seconds = bench.time(&format!("$PHLOOR {job} >/dev/null"));
    bench.faster(&format!("`{job}`"), seconds, 1e9 / rug_rate(256), 20.0);
}

/// A listing on one thread. The longest ones are cut short.
fn scan(options: &str) -> String {
    format!("$PHLOOR scan {options} --threads 1 --limit 100000000")
}

fn bytes(bench: &Bench, options: &str) -> f64 {
    let counted = bench.run(&format!("{} | wc -c", scan(options)));
    counted.trim().parse().expect("a size")
}

/// How many k a second a plain loop over rug's `Float` and integer square root visits.
fn rug_rate(bits: u32) -> f64 {
    const FROM: u64 = 500_000_000;
    const VALUES: u64 = 5_000_000;
    let phi: Float = (Float::with_val(bits, 5).sqrt() + 1) / 2;
    let start = Instant::now();
    let mut failures = 0;
    for k in FROM..FROM + VALUES {
        let product = Float::with_val(bits, &phi * k);
        let (computed, _) = product
            .to_integer_round(Round::Down)
            .expect("a finite product");
        let root: Integer = (Integer::from(k).square() * 5_u32).sqrt();
        failures += u64::from(computed != (root + k) >> 1);
    }
    assert_eq!(black_box(failures), 0);
    VALUES as f64 / start.elapsed().as_secs_f64()
}
