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
    for line in ["(int)price*100", "size_t n = 60*static_cast<size_t>(f.hz)"] {
        assert_eq!(check(line, "--to 1000")["verdict"], "unknown", "{line}");
    }
}

#[test]
fn fusing_does_not_hide_a_division_that_comes_too_soon() {
    let line = "long n; double a=n*3.0-1; (long)a+(long)ceil(n/4)";
    let json = check(line, "--lang c --fuse on --to 1000");
    assert_holds(json["doubt"]["why"].as_str().unwrap(), &["`n/4`"]);
}

#[test]
fn check_accepts_its_own_advice() {
    for (line, options) in [
        ("int(price*100)", "--lang python"),
        ("Math.floor(t*30)", "--lang js --step 1/30"),
        ("(int)(price*100)", "--lang c"),
        ("Math.floor(n*0.7)", "--lang js"),
    ] {
        let json = check(line, options);
        let json = check(json["replacement"].as_str().unwrap(), "");
        assert_eq!(json["verdict"], "unknown", "{json:#}");
    }
    let tie = check("round(price*100)", "--lang python");
    assert!(tie["doubt"]["first"]["value"] == "0.545" && tie["replacement"].is_null());
    assert_eq!(
        check("round(price*100)", "--step 0.001 --to 1")["verdict"],
        "wrong"
    );
    assert_eq!(check("Math.round(n*1.15)", "--to 100")["verdict"], "wrong");
}

#[test]
fn a_replacement_keeps_the_operand_and_the_type() {
    for (line, language, replacement) in [
        (
            "Math.floor(parseInt(w)*0.7)",
            "js",
            "Math.floor(parseInt(w)*7/10)",
        ),
        (
            "static_cast<long>(n*0.7)",
            "c++",
            "(long)((long long)n*7/10)",
        ),
        ("long n; (int)(n*0.7)", "c", "long n; (int)(n*7/10)"),
        (
            "(int)round(buf[i++]*0.35)",
            "c",
            "(int)llround((double)buf[i++]*7.0/20.0)",
        ),
        (
            "let n: u32; (n as f64*0.7) as usize",
            "rust",
            "let n: u32; ((n as i64)*7/10) as usize",
        ),
        ("math.floor(width*0.7)", "python", "int(width*7//10)"),
        ("int(abs(x)*0.7)", "python", "int(abs(x)*7//10)"),
        ("Math.floor((n|0)*0.7)", "js", "Math.floor((n|0)*7/10)"),
        ("Math.floor(+s*0.7)", "js", "Math.floor((+s)*7/10)"),
        ("(int)((uint8_t)x*0.7)", "c", "(uint8_t)x*7/10"),
    ] {
        let json = check(line, &format!("--lang {language} --to 1e9"));
        assert_eq!(json["replacement"], replacement);
        assert_eq!(
            json["replacement_if"].is_null(),
            json["inputs"] == "stated",
            "{line}"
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
        &["If price is a number with two decimals, use `round(price*100)`"],
    );
}

#[test]
fn a_replacement_keeps_the_meaning_for_negative_inputs() {
    for (line, options, replacement) in [
        (
            "int(n*0.29)",
            "--lang python",
            "int(n*29//100) if n >= 0 else -int(-n*29//100)",
        ),
        ("int(n*0.29)", "--lang python --from 0", "int(n*29//100)"),
        (
            "math.floor(n*0.29)",
            "--lang python --type n=int",
            "n*29//100",
        ),
        (
            "Math.floor(n*0.7)",
            "--lang java --to 1e9",
            "(double)Math.floorDiv((long)n*7, 10)",
        ),
    ] {
        assert_eq!(check(line, options)["replacement"], replacement);
    }
}
