//! Listings of other models, of several at once and of negative k, each against another listing.

use crate::timing::{Bench, RATIO_COLUMNS, header};
use rug::{Float, Integer, float::Round};
use std::{hint::black_box, time::Instant};

const TURNS: usize = 9;
const DOUBLE: &str = "--model f64 --to 1e12 --limit 4e7";

pub fn speed(bench: &mut Bench) {
    sets(bench);
    println!();
    header(&["listing", "costs", "against", "ratio", "target"]);
    for (options, target) in [
        ("--model mpfr:128 --to 1e24 --limit 1e7", 3.0),
        ("--model mpfr:256 --to 1e44 --limit 1e7", 3.0),
        ("--model mpfr:512 --to 1e82 --limit 5e6", 3.0),
        (
            "--model mpfr:200,mpfr:201,mpfr:300 --to 1e35 --limit 1e6",
            3.75,
        ),
        ("--model digits:28 --to 3e17", 4.0),
        ("--model f64:down --to 1e12 --limit 4e7", 4.0),
    ] {
        let [cost, double] = unit_costs(bench, [options, DOUBLE], "-c");
        bench.costs(
            &format!("a byte of `{options}`, against f64"),
            cost * 1e12,
            double * 1e12,
            target,
            "ps",
        );
    }
    for (options, target) in [
        ("--model digits:16 --to 1e12 --limit 4e7", 2.0),
        ("--model f128 --to 3e20", 8.0),
        ("--model f64 --slope 'log10(2)' --to 1e15 --limit 4e7", 1.5),
        ("--model f64 --slope 0.7 --to 1e15 --limit 4e7", 1.5),
    ] {
        let [cost, double] = unit_costs(bench, [options, DOUBLE], "-l");
        bench.costs(
            &format!("a row of `{options}`, against f64"),
            cost * 1e9,
            double * 1e9,
            target,
            "ns",
        );
    }
    for (model, end) in [
        ("mpfr:128", "1e24"),
        ("mpfr:256", "1e44"),
        ("digits:34", "1e22"),
    ] {
        // A floor fails at other rates on the two sides, so each is cut at the same number of rows.
        let negative = format!("--model {model} --from -{end} --to -1 --limit 5e6");
        let positive = format!("--model {model} --from {end} --to 1e99 --limit 5e6");
        let [negative, positive] = unit_costs(bench, [&negative, &positive], "-l");
        let job = format!("a row of {model} from -{end} on, against from {end} on");
        bench.costs(&job, negative * 1e9, positive * 1e9, 1.25, "ns");
    }
    println!();
    header(&RATIO_COLUMNS);
    let job = "scan --model mpfr:256 --to 1e9 --engine exhaustive --threads 1";
    let seconds = bench.time(&format!("$PHLOOR {job} >/dev/null"));
    bench.faster(&format!("`{job}`"), seconds, 1e9 / rug_rate(256), 20.0);
}

/// Several models in one listing, against listings that give the same rows.
fn sets(bench: &mut Bench) {
    header(&["models together", "cost", "against", "ratio", "target"]);
    let mut compare = |job: &str, together: &str, apart: &str, target: f64| {
        let [together, apart] = bench.time_by_turns([&scan(together), apart], TURNS);
        bench.costs(job, together * 1e3, apart * 1e3, target, "ms");
    };
    compare(
        "the default three to 1e12, against f64 alone",
        "--to 1e12",
        &scan("--model f64 --to 1e12"),
        1.15,
    );
    compare(
        "`mpfr:128,mpfr:256` for 10⁷ rows, against `mpfr:128` alone",
        "--model mpfr:128,mpfr:256 --to 1e25 --limit 1e7",
        &scan("--model mpfr:128 --to 1e25 --limit 1e7"),
        1.25,
    );
    for (models, to) in [
        ("f128,mpfr:120,dec:36", "2e20"),
        ("mpfr:128,mpfr:129", "7e22"),
        ("mpfr:256,mpfr:257", "7e41"),
        ("f64,f64:down", "5e11"),
        ("mpfr:48,mpfr:50,mpfr:52,mpfr:54,mpfr:56,mpfr:58", "1e11"),
    ] {
        let apart: Vec<String> = models
            .split(',')
            .map(|model| scan(&format!("--model {model} --to {to}")))
            .collect();
        let job = format!("`{models}` to {to}, against each alone");
        compare(
            &job,
            &format!("--model {models} --to {to}"),
            &apart.join(" && "),
            1.25,
        );
    }
}

fn scan(options: &str) -> String {
    format!("$PHLOOR scan {options} --threads 1 >/dev/null")
}

/// The seconds that each listing takes for a unit that `wc` counts with this flag.
fn unit_costs(bench: &Bench, options: [&str; 2], flag: &str) -> [f64; 2] {
    let seconds = bench.time_by_turns([&scan(options[0]), &scan(options[1])], TURNS);
    [0, 1].map(|side| {
        let units = bench.run(&format!("$PHLOOR scan {} | wc {flag}", options[side]));
        seconds[side] / units.trim().parse::<f64>().expect("a number")
    })
}

/// How many k a second a plain loop over rug's `Float` and integer square root visits.
fn rug_rate(bits: u32) -> f64 {
    const FROM: u64 = 500_000_000;
    const VALUES: u64 = 1_000_000;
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
