//! The constant that `need` gives.

use crate::common::*;
use phloor::{Integer, Range, Rational, Search, Target};

#[test]
fn it_is_printed_in_every_format() {
    for (options, constant) in [
        ("--slope 1/3 --to 1e4", "0.33334"),
        ("--slope 1/7 --to 2^32-1", "0.14285714286"),
        ("--slope log10(2) --to 1e4", "0.30103"),
        ("--slope 3 --to 9", "3"),
    ] {
        let need = |format: &str| run(&format!("need {options} --format {format}")).expect(0);
        assert_holds(&need("table"), &[&format!(" {constant} (")]);
        let row = &records(&need("csv"))[0];
        let json: serde_json::Value = serde_json::from_str(&need("json")).unwrap();
        assert!(row["constant"] == constant && json["constant"] == constant);
        assert_eq!(json["multiplier"], row["multiplier"]);
    }
    assert_holds(
        &run("need --slope 0.7 --to 99").expect(0),
        &["0.7 (1 decimal)"],
    );
}

#[test]
fn it_is_safe_and_no_shorter_one_is() {
    for rounding in ["floor", "ceil", "trunc", "round", "roundeven"] {
        for slope in ["1/3", "5/6", "22/7", "0.35", "phi", "log10(2)"] {
            for (from, to) in [(0, 150), (-60, 40), (-90, -1)] {
                let target: Target = format!("{rounding}(k*({slope}))").parse().unwrap();
                let is_safe = |constant: &Rational| {
                    let with: Option<Target> = format!("{rounding}(k*{constant})").parse().ok();
                    with.is_some_and(|with| {
                        (from..=to).all(|k| with.value(k).unwrap() == target.value(k).unwrap())
                    })
                };
                let has_safe = |decimals: &u32| {
                    let unit = Integer::from(10_u64.pow(*decimals));
                    let below = target.slope().floor(&unit);
                    (-1..=2).any(|step| is_safe(&Rational::from((below.clone() + step, &unit))))
                };
                let needs = Search::new(Range::new(from, to).unwrap())
                    .needs(&target)
                    .unwrap();
                assert_eq!(
                    needs.constant_decimals,
                    (0..9).find(has_safe),
                    "{target} from {from}"
                );
                assert!(needs.constant.iter().all(is_safe), "{target} from {from}");
            }
        }
    }
}

#[test]
fn the_fields_for_a_ceiling_make_an_exact_line() {
    let rows = records(&run("need --to 1000 --exact 'ceil(n/3)' --format csv").expect(0));
    let [multiplier, addend, shift] =
        ["multiplier", "addend", "shift"].map(|field| rows[0][field].parse::<u64>().unwrap());
    assert!((0..=1000).all(|k| (k * multiplier + addend) >> shift == k.div_ceil(3)));
}

#[test]
fn the_fields_for_trunc_and_round_apply_to_the_size_of_a_negative_k() {
    for (rounding, half) in [("trunc", 0), ("round", 50)] {
        let line = format!("need --from -999 --to 99 --exact '{rounding}(k*0.29)' --format csv");
        let rows = records(&run(&line).expect(0));
        let [multiplier, addend, shift] =
            ["multiplier", "addend", "shift"].map(|field| rows[0][field].parse::<i64>().unwrap());
        for k in -999..=99_i64 {
            let computed = ((k.abs() * multiplier + addend) >> shift) * k.signum();
            assert_eq!(computed, (k * 29 + half * k.signum()) / 100, "{line}");
        }
    }
}
