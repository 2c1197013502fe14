//! What a newcomer types first works, or is refused with advice that does.

use crate::common::*;
use tempfile::tempdir;

/// The k of `first`'s last row, and what it said beside.
fn first(options: &str) -> (String, String) {
    let ran = run(&format!("first --format csv {options}"));
    let said = ran.err.clone();
    (records(&ran.expect(0)).pop().unwrap()["k"].clone(), said)
}

#[test]
fn a_line_may_use_phi_a_call_or_a_value_that_is_set() {
    for (options, k) in [
        ("--formula 'floor(k*phi)'", "102334155"),
        ("--formula 'Math.floor(n*PHI)' --lang java", "102334155"),
        ("--formula '(k as f64*phi) as i64'", "102334155"),
        ("--formula 'floor(k*phi)' --set phi=1.618", "233"),
        ("--formula 'int(len(a)*0.7)' --lang python", "90"),
        (
            "--formula 'floor(v.size()*0.7)' --exact 'floor(n*0.7)'",
            "90",
        ),
        (
            "--formula 'n*7/10' --formula 'int(n*rate)' --set rate=0.7 --to 99",
            "90",
        ),
    ] {
        assert_eq!(first(options).0, k, "{options}");
    }
    assert_holds(&first("--formula k*phi").1, &["phi is taken as the double"]);
    assert_holds(
        &run("first --formula flor(k*1.618)").err,
        &["not a function"],
    );
    run("first --formula t*fps --set fps=29,97").refused(2, &["one value"]);
    run("first --formula t*0.7 --set fps=25").refused(2, &["no --formula needs a value"]);
}

#[test]
fn a_line_without_a_truth_is_held_to_its_own_meaning() {
    for (line, truth) in [
        ("'int(n*0.7)' --lang python", "floor(k*0.7)"),
        ("'ceil(n*1.1)'", "ceil(k*1.1)"),
        ("'(k*78913)>>18' --lang c", "floor(k*log10(2))"),
        ("'int(miles*1.609344)' --lang python", "floor(k*1.609344)"),
        ("'k*log2(3)'", "floor(k*log2(3))"),
        ("'Math.round(k*0.7)' --lang js", "round(k*0.7)"),
    ] {
        for command in [
            "scan --to 2000",
            "count --to 2000",
            "first --to 2000",
            "explain 90",
        ] {
            let given = run(&format!("{command} --formula {line} --exact '{truth}'")).expect(0);
            let ran = run(&format!("{command} --formula {line}"));
            assert_holds(
                ran.err.lines().next().unwrap(),
                &["computed without rounding errors"],
            );
            assert_eq!(ran.expect(0), given, "{command} {line}");
        }
    }
    // Left of zero, JavaScript's halves still go up.
    assert_eq!(
        first("--formula 'Math.round(k*0.5)' --lang js --from -9 --to 9").0,
        ""
    );
}

#[test]
fn a_line_near_phi_stands_for_it_and_any_other_needs_a_truth() {
    for (line, k) in [
        ("k*1.6", "13"),
        ("k*1.618034", "6765"),
        ("k*sqrt(k)/sqrt(k)*1.618", "233"),
    ] {
        let (found, said) = first(&format!("--formula {line}"));
        assert!(
            found == k && !said.contains("computed without rounding errors"),
            "{line}: {found} {said}"
        );
    }
    run("first --formula k*k").refused(2, &["--slope"]);
    run("first --formula int(x*100) --lang python").refused(2, &["phloor check", "--slope 100"]);
    run("first --formula k*0.7 --formula k*1.618").refused(2, &["one exact value", "--slope"]);
}

#[test]
fn models_have_their_usual_names() {
    for (names, model) in [
        ("binary16,float16,FP16,_Float16", "f16"),
        ("bfloat16", "bf16"),
        ("binary32,float32,fp32,single", "f32"),
        ("binary64,Float64,fp64", "f64"),
        ("binary128,float128,fp128,__float128", "f128"),
        ("fp32:up", "f32:up"),
        ("decimal32", "digits:7"),
    ] {
        let rows = records(&run(&format!("first --model {names} --format csv")).expect(0));
        assert!(rows.len() == 1 && rows[0]["model"] == model, "{names}");
    }
}

#[test]
fn every_command_that_writes_takes_each_spelling_of_out() {
    let dir = tempdir().unwrap();
    for (command, start) in [
        ("scan", "--to 9"),
        ("report", "--to 9 --exact floor(k/2+1) --formula k/2+1"),
        ("hack", "p3024"),
    ] {
        for flag in ["-o", "--out", "--output"] {
            run_in(
                dir.path(),
                &format!("{command} {start} {flag} {command}{flag}"),
            )
            .expect(0);
        }
    }
    assert_eq!(names(dir.path()).len(), 9);
}

#[test]
fn explain_gives_one_distance_from_an_integer() {
    for slope in ["phi", "pi", "0.7"] {
        for k in 1..=12 {
            let line = format!("explain {k} --slope {slope} --model f64");
            let text = run(&line).expect(0);
            let json: serde_json::Value =
                serde_json::from_str(&run(&format!("{line} --format json")).expect(0)).unwrap();
            let [distance, side] =
                ["distance", "side"].map(|field| json["sum"][field].as_str().unwrap());
            // The text writes 0.382 where the JSON has 3.82e-1.
            let place =
                regex_lite::Regex::new(r"(?:,|leave it) (\S+) (above|below) (?:\d+\n|an integer)")
                    .unwrap();
            let places: Vec<_> = place.captures_iter(&text).collect();
            assert!(side == "on" || !places.is_empty(), "{text}");
            for found in places {
                assert_eq!(
                    (found[1].parse::<f64>(), &found[2]),
                    (distance.parse(), side),
                    "{text}"
                );
            }
        }
    }
}

#[test]
fn a_line_whose_factor_is_only_near_phi_is_told_what_it_is_compared_with() {
    for (flags, is_told) in [
        ("--formula k*1.618034", true),
        ("--formula k*1.6", true),
        ("--formula k*1.6 --slope phi", false),
        ("--formula k*(1+sqrt(5))/2", false),
    ] {
        let said = run(&format!("first {flags}")).err;
        let has_note = said.contains("is compared with floor(k*phi)");
        assert_eq!(has_note, is_told, "{flags}: {said}");
    }
}
