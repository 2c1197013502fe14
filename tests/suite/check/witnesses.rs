//! Lines that the engine cannot search get a witness, which Python confirms.

use crate::common::*;

#[test]
fn python_confirms_each_witness() {
    let mut script = "import math, re\nfrom fractions import Fraction as F\n".to_owned();
    for (line, options) in [
        ("int(t*fps)", ""),
        ("int(t*fps)", "--step 0.01 --from 10 --to 20"),
        ("math.ceil((hi - lo) / width)", ""),
        ("int(done / total * 100)", ""),
        ("int((t % 1) * 1000)", ""),
        ("math.ceil((1 - share) * 500)", ""),
        ("math.ceil((t1 - t0) / 0.1)", "--step 0.1"),
        ("int((end - start) * 1000)", ""),
        ("int(value * 10**digits)", ""),
        ("int(price * qty * rate)", "--set rate=1.15"),
        ("int(t*fps)", "--set t=0.29 --set fps=100"),
    ] {
        let json = check(line, &format!("--lang python {options}"));
        assert_eq!(json["verdict"], "wrong", "{json:#}");
        let mut values = json["set"].clone();
        if let Some(variable) = json["variable"].as_str() {
            values[variable] = json["first"]["value"].clone();
        }
        let (computed, exact) = (&json["first"]["computed"], &json["first"]["exact"]);
        script += &format!(
            "line, values = {line:?}, {values}\n\
             exact = re.sub(r'\\d+\\.\\d+', lambda m: f'F(\"{{m[0]}}\")', line)\n\
             assert eval(line, globals(), {{n: eval(v) for n, v in values.items()}}) == int({computed}), line\n\
             assert eval(exact, globals(), {{n: F(v) for n, v in values.items()}}) == int({exact}) != int({computed}), line\n"
        );
    }
    let dir = tempfile::tempdir().unwrap();
    put(dir.path(), "confirm.py", script);
    shell(dir.path(), "python3 confirm.py").expect(0);
}

#[test]
fn the_verdict_names_the_values_and_the_flag() {
    assert_holds(
        &run("check '(int)(done / total * 100)' --lang c").expect(1),
        &[
            "done = 23.0",
            "total = 10.0",
            "phloor chose",
            "--set",
            "as double",
        ],
    );
    let json = check("int(len(rows) * share)", "");
    assert!(json["verdict"] == "wrong" && json["replacement"].is_null());
    let length = json["set"]["len(rows)"]
        .as_str()
        .or(json["first"]["value"].as_str());
    assert!(length.unwrap().parse::<u32>().is_ok(), "{json:#}");
}

#[test]
fn no_witness_proves_nothing() {
    let json = check("done * 100 / total", "--lang c --step 1");
    assert_eq!(json["verdict"], "unknown");
    assert_holds(json["doubt"]["why"].as_str().unwrap(), &["no proof"]);
    assert_eq!(run("check 'Math.floor(Math.random()*n)'").code, 2);
}

#[test]
fn of_several_parts_the_most_ordinary_failure_is_shown() {
    for (line, part) in [
        ("max(int(n*0.8), int(m*0.29))", "int(m*0.29)"),
        ("max(int(n*0.8), int(t*fps))", "int(t*fps)"),
    ] {
        assert_eq!(check(line, "--lang python")["part"], part);
    }
}

#[test]
fn more_lines_from_bug_reports_get_an_answer() {
    for (line, options, value) in [
        ("a = int(x*0.7); b = int(x*0.5)", "--step 1 --to 1000", "90"),
        ("(int)(*p * 100)", "--to 1", "0.29"),
        ("(*n as f64 * 0.7) as u32", "--to 1000", "90"),
        ("Math.floor(x * 100 + Number.EPSILON)", "--to 1", "0.29"),
    ] {
        assert_eq!(check(line, options)["first"]["value"], value, "{line}");
    }
    assert_eq!(
        check("int(round(x,1)*100)", "--step 0.01")["verdict"],
        "wrong"
    );
    assert_holds(
        &run("check 'int(Fraction(x)*100)'").err,
        &["Fraction is not modelled"],
    );
}

#[test]
fn a_range_around_zero_is_sampled_on_both_sides() {
    // Python gives 489 for int(-700 * -0.7), and is first wrong at -90.
    let json = check(
        "int(x * -0.7)",
        "--lang python --step 1 --from -1000 --to 50",
    );
    assert_eq!(json["first"]["value"], "-700", "{json:#}");
    assert_eq!(json["first"]["computed"], "489");
    let json = check("int(x * -0.7)", "--lang python --step 1 --from -80 --to 50");
    assert_eq!(json["doubt"]["reason"], "only_sampled", "{json:#}");
}

#[test]
fn values_that_cannot_be_compared_are_not_counted_as_tries() {
    // Of the numbers from 1 to 100, ten have a rational root.
    let json = check("int(math.sqrt(n))", "--lang python --step 1 --to 100");
    assert_holds(&json["doubt"].to_string(), &["in 10 tries", "Another 90"]);
}
