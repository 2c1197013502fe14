//! The bounds that are derived from formulas never hide a failure, and are tight enough to use.

use crate::common::c_formulas::{Generator, PLATFORMS, near_phi};
use crate::common::*;
use fastrand::Rng;
use phloor::{Engine, Range, Search};

fn engines_agree(text: &str, platform: &str, from: u64, len: u64) -> bool {
    let search = Search::new(Range::new(from, from + len).unwrap());
    let models = [formula(text, platform)];
    let visited = csv_of(&search.clone().engine(Engine::Exhaustive), &models);
    let mut sieved = Vec::new();
    let counts = phloor::write_csv(&search.engine(Engine::Sieve), &models, &mut sieved).unwrap();
    assert!(
        sieved == visited.as_bytes(),
        "{text} on {platform} from {from}"
    );
    counts[0].method.to_string() == "sieve" && counts[0].failures() > 0
}

#[test]
fn sieve_and_exhaustive_agree_on_generated_formulas() {
    let mut telling = 0;
    for seed in 0..200 {
        let mut g = Generator {
            rng: Rng::with_seed(seed),
            platform: PLATFORMS[seed as usize % 4],
        };
        let narrow = seed % 3 != 0;
        let text = near_phi(&mut g, narrow);
        let from = if narrow {
            g.rng.u64(..1 << 23) >> g.rng.u32(0..26)
        } else {
            g.rng.u64(..1 << 60) >> g.rng.u32(0..24)
        };
        telling += u32::from(engines_agree(&text, g.platform, from, 8000));
    }
    assert!(
        telling > 40,
        "only {telling} formulas were sieved and had failures"
    );
}

#[test]
fn sieve_and_exhaustive_agree_with_any_term_added() {
    let mut telling = 0;
    for seed in 0..120 {
        let mut g = Generator {
            rng: Rng::with_seed(seed),
            platform: PLATFORMS[seed as usize % 4],
        };
        let (declarations, term) = g.formula();
        let text = format!(
            "{declarations} k*1.618034f+({term})*{}",
            g.pick(&["1e-3", "1e-7", "1e-12", "1e-22"])
        );
        telling += u32::from(engines_agree(
            &text,
            g.platform,
            g.rng.u64(..1 << 18) >> g.rng.u32(0..20),
            1500,
        ));
    }
    assert!(
        telling > 7,
        "only {telling} formulas were sieved and had failures"
    );
}

#[test]
fn forms_like_the_common_ones_are_sieved_too() {
    for text in [
        "(k+floor(k*sqrt(5)))/2",
        "(k+(long long)sqrtl(5.0L*k*k))>>1",
        "(k+floor(sqrt(5*k*k)))*0.5",
        "2*k-1-(long long)(k*((3-sqrt(5))/2))",
        "2*k+floor(k*((sqrt(5)-3)/2))",
        "round(k*(1+sqrt(5))/2-0.5)",
        "(long long)(3*k*1.618033988749895)/3",
        "(__int128)k*1618033988749894848/1000000000000000000",
        "(int)(k*(3+sqrt(5))/2/2*2-k)",
    ] {
        let method = search("1", "1e9")
            .engine(Engine::Sieve)
            .count(&formula(text, "x86-64"))
            .unwrap()
            .method;
        assert_eq!(method.to_string(), "sieve", "{text}");
    }
}

#[test]
fn a_cast_of_a_negative_number_is_no_floor() {
    let count = search("1", "1e5")
        .count(&formula("2*k+(long long)(k*((sqrt(5)-3)/2))", "x86-64"))
        .unwrap();
    assert_eq!(count.too_high, 100_000);
}

#[test]
fn overflow_is_undefined_from_its_first_k() {
    for (text, edge) in [
        ("(k+(long long)sqrt(5*k*k))/2", 1_358_187_914_u64),
        ("(int)(k*1.618033988749895)", 1_327_217_885),
    ] {
        let count = Search::new(Range::new(1, edge + 999).unwrap())
            .count(&formula(text, "x86-64"))
            .unwrap();
        assert_eq!(count.undefined, 1000, "{text}");
    }
}

#[test]
fn too_many_evaluations_are_refused_beforehand() {
    let unbounded = "--formula 'k*1.618033988749895+(1>>(k-k/2*2))*0'";
    run(&format!("count --to 1e11 {unbounded}")).refused(
        2,
        &[
            "evaluating it 1e10 times",
            "--to 1e10",
            "--engine exhaustive",
        ],
    );
    let others = run(&format!(
        "count --to 1e11 --model f64 {unbounded} --format csv"
    ));
    assert_holds(&others.out, &["f64,1,100000000000,933413,"]);
    run("scan --to 1e15 --formula 'k*(1+sqrt(5))/2'").refused(2, &["--to "]);
    run("scan --to 2^63 --formula k*1.618 --slope phi")
        .refused(2, &["long long", "9223372036854775807"]);
    assert_holds(
        &run(&format!("count --to 1000 {unbounded}")).err,
        &["no error bound", "1000 values"],
    );
    let first = run(&format!("first {unbounded} --from 1e8"));
    assert_holds(&first.err, &["no error bound"]);
    assert_holds(&first.expect(0), &["102334155"]);
}
