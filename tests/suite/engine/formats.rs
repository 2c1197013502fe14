//! Half precision, directed rounding, decimal digits and ranges of models.

use crate::common::*;
use phloor::{Engine, Model, Platform, Range, Search, Target};

#[test]
fn the_reference_counts_hold() {
    for row in truth("formats.csv") {
        let line = format!(
            "count --model {} --to {} --format csv",
            row["model"], row["to"]
        );
        let counted = records(&run(&line).expect(0)).remove(0);
        for column in ["failures", "too_high", "too_low", "undefined", "first_k"] {
            assert_eq!(counted[column], row[column], "{line}: {column}");
        }
    }
}

#[test]
fn every_engine_agrees_with_a_plain_loop_for_every_cut_and_across_zero() {
    let mut rng = fastrand::Rng::with_seed(19);
    let slopes = [
        "phi",
        "0.7",
        "1.25",
        "0.05",
        "pi*1e-6",
        "1e-9",
        "sqrt(2)*100",
        "70000",
        "1/3",
    ];
    let stems = ["f16", "f16", "bf16", "mpfr:3", "mpfr:13", "f32"];
    for _ in 0..150 {
        let rounding = ["floor", "ceil", "trunc", "round", "roundeven"][rng.usize(..5)];
        let slope = slopes[rng.usize(..slopes.len())];
        let target: Target = format!("{rounding}(k*({slope}))").parse().unwrap();
        let name = match rng.usize(..5) {
            4 => format!("digits:{}", rng.u32(1..7)),
            way => format!(
                "{}{}",
                stems[rng.usize(..6)],
                ["", ":up", ":down", ":zero"][way]
            ),
        };
        let models = [Model::for_target(&name, &target, Platform::default()).unwrap()];
        let model = &models[0];
        let middle = [0, 0, 2048, 10_000, 40_484, 65_504, rng.i64(..) >> 46][rng.usize(..7)]
            * [1, -1][rng.usize(..2)];
        let ks = middle - rng.i64(0..300)..=middle + rng.i64(0..300);
        let search = Search::new(Range::new(*ks.start(), *ks.end()).unwrap()).threads(1);
        let about = format!("{name} on {target} for {ks:?}");
        let mut tally = [0_u32; 3];
        let mut failing = Vec::new();
        for k in ks {
            let kind = match model.compute(k).unwrap() {
                Some(value) if value == target.value(k).unwrap() => continue,
                Some(value) => usize::from(value < target.value(k).unwrap()),
                None => 2,
            };
            tally[kind] += 1;
            failing.push(k.to_string());
        }
        for engine in [Engine::Sieve, Engine::Exhaustive] {
            let listed = records(&csv_of(&search.clone().engine(engine), &models));
            assert!(
                listed.iter().map(|row| &row["k"]).eq(&failing),
                "{about}, {engine:?}"
            );
        }
        let count = search.count(model).unwrap();
        assert_eq!(
            [count.too_high, count.too_low, count.undefined],
            tally,
            "{about}"
        );
    }
}

#[test]
fn they_are_counted_to_1e18() {
    let counts =
        run("count --to 1e18 --model f16,f64:up,f64:zero,digits:16,digits:28 --format csv")
            .expect(0);
    assert!(
        records(&counts)
            .iter()
            .all(|row| row["method"] == "closed-form"),
        "{counts}"
    );
    let saturated = run("count --from 1e5 --to 1e18 --model f16:down --format csv").expect(0);
    assert_eq!(records(&saturated)[0]["too_low"], "999999999999900001");
}

#[test]
fn a_range_stands_for_each_of_its_models() {
    let firsts =
        run("first --model half,decimal64,mpfr:24..26:UP,digits:3..4 --format csv").expect(0);
    let names: Vec<String> = records(&firsts)
        .iter()
        .map(|row| row["model"].clone())
        .collect();
    assert_eq!(
        names.join(" "),
        "f16 digits:16 mpfr:24:up mpfr:25:up mpfr:26:up digits:3 digits:4"
    );
    for (model, words) in [
        ("f64:left", "f64:up, f64:down, f64:zero"),
        ("mpfr:53:left", "f64:up, f64:down, f64:zero"),
        ("digits:7:up", "unknown model"),
        ("digits:0", "from 1 to"),
        ("mpfr:64..24", "smaller size first"),
        ("mpfr:2..1002", "at most 1000"),
        ("mpfr:2..99999999999999", "at most 1000"),
    ] {
        run(&format!("first --model {model}")).refused(2, &[words]);
    }
}

#[test]
fn explain_writes_k_as_a_sum_and_has_json() {
    assert_holds(
        &run("explain 141422324").expect(0),
        &[
            "141422324 = F40 + F38",
            "smallest term, F38",
            "below an integer",
        ],
    );
    assert_holds(
        &run("explain 14 --slope 'sqrt(2)'").expect(0),
        &["14 = 12 + 2, in denominators"],
    );
    assert_holds(
        &run("explain 20 --slope 0.7").expect(0),
        &["20 = 2·10", "on an integer"],
    );
    let text = run("explain 141422324 --model f64,f16,digits:7 --format json").expect(0);
    let json: serde_json::Value = serde_json::from_str(&text).unwrap();
    assert!(
        json["exact"] == "228826126"
            && json["sum"]["terms"][1]["fibonacci"] == 38
            && json["sum"]["side"] == "below"
    );
    let computed: Vec<Option<&str>> = (0..3)
        .map(|place| json["models"][place]["computed"].as_str())
        .collect();
    assert_eq!(computed, [Some("228826127"), None, Some("228826100")]);
}
