//! Exact counts of lines with several roundings.

use crate::common::*;
use phloor::{Dialect, Engine, Formula, Range, Search, Target};

/// Each line, with its truth. `T` is the type, and `F` the suffix of its literals.
const LINES: [(&str, &str); 14] = [
    ("(k+k*(T)sqrt(5))/2", "floor(k*phi)"),
    ("floor(k*(T)((1+sqrt(5))/2)+1e-3F)", "floor(k*phi)"),
    ("k/100.0F*100", "trunc(k)"),
    ("k/100.0F*1.15F", "trunc(k*0.0115)"),
    ("round(k/1000.0F*100)", "round(k/10)"),
    ("rint(k/40.0F*20)", "roundeven(k/2)"),
    ("ceil(k/100.0F*48000)", "ceil(k*480)"),
    ("floor(k*1.15F*100)", "floor(k*115)"),
    ("k/10.0F*1.1F*10", "trunc(k*1.1)"),
    ("floor(k*0.35F+0.5F)", "floor(k*0.35+1/2)"),
    ("-floor(0.25F-k*0.7F*3)", "ceil(k*2.1-1/4)"),
    ("floor(k/-7.0F*-21-k*-2)", "floor(k*5)"),
    ("k+floor((k*0.1F-1000)/3)", "floor(k*31/30-1000/3)"),
    ("floor((float)(k*1.1)*6.0)", "floor(k*6.6)"),
];

#[test]
fn the_closed_form_agrees_with_visiting_in_float_and_on_windows_of_double() {
    let mut rng = fastrand::Rng::with_seed(20);
    for (line, truth) in LINES {
        let target: Target = truth.parse().unwrap();
        let mut closed = 0;
        for (ty, suffix, bits) in [("float", "f", 24), ("double", "", 53)] {
            let text = line.replace('T', ty).replace('F', suffix);
            let dialect = Dialect::default().language("c++".parse().unwrap());
            let model = Formula::parse_as(&text, dialect)
                .unwrap()
                .model_for("line", &target);
            for round in 0..8 {
                let middle = match round {
                    0 => 0,
                    1 => 1_i64 << bits,
                    2 => 100 << (bits - 9),
                    _ => rng.i64(-(1 << bits)..1 << bits) >> rng.u32(0..12),
                };
                let search =
                    Search::new(Range::new(middle - 20_000, middle + 20_000).unwrap()).threads(1);
                let counted = search.count(&model).unwrap();
                let visited = search.engine(Engine::Exhaustive).count(&model).unwrap();
                closed += u32::from(counted.method.to_string() == "closed-form");
                assert_eq!(
                    (counted.too_high, counted.too_low, counted.first_k),
                    (visited.too_high, visited.too_low, visited.first_k),
                    "{text} around {middle}"
                );
            }
        }
        assert!(
            closed >= 8,
            "{line}: only {closed} counts were in closed form"
        );
    }
}

#[test]
fn the_periodic_reference_counts_hold() {
    for row in truth("periodic.csv") {
        let line = format!(
            "count --formula '{}' --slope {} --to {} --format csv",
            row["formula"], row["slope"], row["to"]
        );
        let counted = records(&run(&line).expect(0)).remove(0);
        assert_eq!(
            (&counted["too_high"], &counted["too_low"]),
            (&row["too_high"], &row["too_low"]),
            "{line}"
        );
    }
}

#[test]
fn the_count_confirms_a_listing_and_reaches_1e15() {
    for line in ["(k+k*sqrt(5))/2", "floor(k*(1+sqrt(5))/2+1e-9)"] {
        let scan = run(&format!("scan --formula '{line}' --lang c --to 1e10"));
        assert_holds(&scan.err, &["count confirmed"]);
        assert_holds(
            &run(&format!("count --formula '{line}' --to 1e15")).expect(0),
            &["closed-form"],
        );
    }
}

#[test]
fn a_step_with_two_roundings_is_decided_and_counted_on_its_default_range() {
    for row in truth("steps.csv")
        .iter()
        .filter(|row| !row["line"].contains("1.15*100"))
    {
        let set = if row["set"].is_empty() {
            String::new()
        } else {
            format!("--set {}", row["set"])
        };
        let json = check(
            &row["line"],
            &format!("--lang {} --step {} {set}", row["lang"], row["step"]),
        );
        assert!(
            json["verdict"] != "unknown" && json["counted_to"] == json["to"],
            "{json:#}"
        );
    }
}
