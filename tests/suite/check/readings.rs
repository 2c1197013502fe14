//! A line is right only if every reading of it is.

use crate::common::*;

#[test]
fn another_reading_that_fails_gives_its_counterexample_and_the_flag_that_settles_it() {
    for (line, options, value, flag) in [
        (
            "int(price*1.5*100)",
            "--lang python --to 1000",
            "0.3",
            "--step 1",
        ),
        (
            "n*29/100",
            "--lang c --to 1e12",
            "74051161",
            "--type 'n=long long'",
        ),
        (
            "llround(x*100)",
            "--lang c --step 0.01 --to 1e6",
            "65536.02",
            "--type x=double",
        ),
        (
            "long k; long double phi=(1+sqrtl(5))/2; floor(k*phi)",
            "--to 1e9",
            "102334155",
            "--lang c++",
        ),
    ] {
        let json = check(line, options);
        assert_eq!(json["verdict"], "unknown", "{line}");
        assert_eq!(json["doubt"]["first"]["value"], value);
        assert_holds(json["doubt"]["way_out"].as_str().unwrap(), &[flag]);
        assert_eq!(
            check(line, &format!("{options} {flag}"))["verdict"],
            "right"
        );
    }
}

#[test]
fn a_line_that_is_right_in_every_reading_stays_so() {
    for (line, options) in [
        ("Math.floor(n*1.5)", "--lang javascript --to 1e9"),
        ("(int)(n*0.25)", "--to 1e9"),
        ("(long long)n*29/100", "--to 1e9"),
        ("int(n*(1+math.sqrt(5))/2)", "--lang python --to 1e6"),
    ] {
        let json = check(line, options);
        assert!(
            json["verdict"] == "right" && json["part"].is_null(),
            "{json:#}"
        );
    }
}

#[test]
fn no_cast_is_made_up_after_a_cut() {
    for (line, language, part) in [
        ("Math.floor(x*100)/100", "javascript", "Math.floor(x*100)"),
        ("0.01*Math.floor(v/0.01)", "java", "Math.floor(v/0.01)"),
        ("math.floor(x*100)/100", "python", "math.floor(x*100)"),
    ] {
        let json = check(line, &format!("--lang {language} --to 1000"));
        assert!(
            json["part"] == part && json["first"]["value"] == "0.29",
            "{json:#}"
        );
    }
}

#[test]
fn what_no_reading_can_decide_is_unknown() {
    for (line, why) in [
        (
            "size_t n = secs*static_cast<size_t>(f.hz)",
            "lost before the product",
        ),
        ("(int)price*100", "lost before the product"),
        ("max(int(n*0.5), int(a*b))", "another cut"),
        ("int((end-start)*1000)", "with fractions"),
        ("(long long)(k+pow(5*k*k, 0.5))/2", "last bits"),
    ] {
        assert_holds(
            check(line, "--to 1000")["doubt"]["why"].as_str().unwrap(),
            &[why],
        );
    }
}

#[test]
fn inputs_are_snapped_only_to_a_grid_that_is_known() {
    let frames =
        |options: &str| check("Math.floor(t*30)", &format!("--lang js --to 100 {options}"));
    assert!(frames("")["verdict"] == "wrong" && frames("")["replacement"].is_null());
    assert_eq!(frames("--step 1/30")["replacement"], "Math.round(t*30)");
    assert_holds(
        &run("check 'int(price*100)' --lang python --to 10").expect(1),
        &["round(price*100)", "only for price with two decimals"],
    );
}

#[test]
fn a_replacement_keeps_the_meaning_for_negative_inputs() {
    for (line, options, replacement) in [
        (
            "int(n*0.29)",
            "--lang python",
            "n*29//100 if n >= 0 else -(-n*29//100)",
        ),
        ("int(n*0.29)", "--lang python --from 0", "n*29//100"),
        ("math.floor(n*0.29)", "--lang python", "n*29//100"),
        (
            "Math.floor(n*0.7)",
            "--lang java --to 1e9",
            "Math.floorDiv((long)n*7, 10)",
        ),
    ] {
        assert_eq!(check(line, options)["replacement"], replacement);
    }
}
