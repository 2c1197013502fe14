//! `check` on the lines that people have: prices, times and rates, as they are pasted.

use crate::common::*;
use phloor::{Checker, Dialect, Formula, Language, Slope, Verdict};
use serde_json::Value;

fn text(json: &Value, field: &str) -> String {
    json.pointer(field)
        .and_then(Value::as_str)
        .unwrap_or_else(|| panic!("no {field} in {json:#}"))
        .into()
}

fn value_at(line: &str, dialect: Dialect, k: impl Into<phloor::Integer>) -> Option<i64> {
    let model = Formula::parse_as(line, dialect)
        .unwrap()
        .model("line", &Slope::phi());
    let k: phloor::Integer = k.into();
    let value = model.compute(&k).unwrap();
    assert_eq!(value_by_search(&model, k), value, "{line}");
    value.map(|value| value.to_i64().unwrap())
}

#[test]
fn steps_match_the_reference_values() {
    for row in truth("steps.csv") {
        let set = if row["set"].is_empty() {
            String::new()
        } else {
            format!("--set {}", row["set"])
        };
        let options = format!(
            "--lang {} --step {} --to {} {set}",
            row["lang"], row["step"], row["to"]
        );
        let json = check(&row["line"], &options);
        assert_eq!(text(&json, "/failures"), row["failures"], "{row:?}");
        assert_eq!(json["counted_to"], json["to"]);
        if row["failures"] == "0" {
            assert_eq!(json["verdict"], "right");
        } else {
            assert_eq!(
                text(&json, "/first/value"),
                row["first_value"].trim_end_matches(".0")
            );
            assert_eq!(text(&json, "/first/exact"), row["exact"]);
            assert_eq!(text(&json, "/first/computed"), row["computed"]);
        }
    }
}

#[test]
fn a_price_is_not_taken_for_a_whole_number() {
    for (line, language, replacement) in [
        (
            "double price; (int)(price*100)",
            "c",
            "double price; (int)llround(price*100)",
        ),
        (
            "cents = int(item.price * 100)",
            "python",
            "round(item.price * 100)",
        ),
        (
            "Math.floor(price*100)",
            "javascript",
            "Math.round(price*100)",
        ),
        ("(price*100)|0", "javascript", "Math.round(price*100)"),
        (
            "int cents = (int)(order.getPrice()*100);",
            "java",
            "(int)Math.round(order.getPrice()*100)",
        ),
        (
            "let c = (self.price * 100.0) as u32;",
            "rust",
            "(self.price * 100.0).round() as u32",
        ),
        (
            "size_t c = p->price[i]*100;",
            "c++",
            "(size_t)llround(p->price[i]*100)",
        ),
        ("np.floor(x*100)", "python", "float(round(x*100))"),
        (
            "const c: number = parseInt(x*100, 10);",
            "typescript",
            "Math.round(x*100)",
        ),
    ] {
        let json = check(line, &format!("--lang {language} --to 1000"));
        assert_eq!(
            (text(&json, "/first/value"), text(&json, "/step")),
            ("0.29".into(), "0.01".into()),
            "{line}"
        );
        assert_eq!(text(&json, "/replacement"), replacement);
        assert_eq!(json["replacement_to"], json["to"]);
    }
    assert_eq!(check("int(n/100*100)", "--lang python")["step"], "1");
    assert_eq!(
        check("int(price*100)", "--lang python --slope 100")["verdict"],
        "right"
    );
    assert_eq!(
        check("int n; (int)(n*100.0)", "--lang c")["verdict"],
        "right"
    );
}

#[test]
fn the_verdict_says_what_was_tried() {
    let out = run("check 'Math.round(price * 100)' --lang typescript --to 100").expect(2);
    assert_holds(
        &out,
        &[
            "at price = 0.145 it gives 14, not 15",
            "with three decimals",
            "no failure for price with two decimals",
        ],
    );
    assert_holds(
        &run("check 'math.ceil(t*1000)' --lang python --to 10").expect(1),
        &["Meant    ceil(t*1000)"],
    );
    assert_holds(&run("check 'int(n*0.29)'").expect(1), &["Python"]);
}

#[test]
fn the_printed_scan_lists_the_same_failures() {
    for (line, language) in [
        ("int(item.price*100)", "python"),
        ("float x; (int)(x*100)", "java"),
        ("(x*100.0) as i64", "rust"),
    ] {
        let json = check(line, &format!("--lang {language} --step 0.01 --to 50"));
        let notes = json["notes"].as_array().unwrap();
        let scan = notes
            .iter()
            .find_map(|note| note.as_str()?.split_once("phloor "))
            .unwrap()
            .1;
        let rows = records(&run(scan).expect(0));
        assert_eq!(rows.len().to_string(), text(&json, "/failures"));
        assert_eq!(rows[0]["k"], text(&json, "/first/k"));
    }
}

#[test]
fn a_list_of_values_gives_a_row_each() {
    let line = "check 'int(t * self.fps)' --lang python --set self.fps=24,25,60 --step 1/self.fps --to 3600";
    let json: Value =
        serde_json::from_str(&run(&format!("{line} --format json")).expect(1)).unwrap();
    assert_eq!(json[0]["verdict"], "right");
    assert_eq!(
        (text(&json, "/1/first/value"), text(&json, "/2/first/value")),
        ("29/25".into(), "123/60".into())
    );
    assert_eq!(
        (text(&json, "/2/set/self.fps"), text(&json, "/2/step")),
        ("60".into(), "1/60".into())
    );
    assert_holds(
        &run(line).expect(1),
        &["29/25", "123/60", "1 right, 2 wrong"],
    );

    let java = Dialect::default().language(Language::Java);
    let checks = Checker::line("float w; (int)(x/w*w)", java)
        .set("w", "40..41")
        .to(100)
        .run_all()
        .unwrap();
    let fails = |w: f32| (0..=100).find(|&x| (x as f32 / w * w) as i32 != x);
    for (check, w) in checks.iter().zip([40.0, 41.0]) {
        assert_eq!(
            check.first.as_ref().map(|first| first.k.to_i32().unwrap()),
            fails(w)
        );
    }
    assert_eq!(checks[1].verdict, Verdict::Wrong);
}

#[test]
fn a_long_sweep_counts_less_far_and_still_decides() {
    let python = Dialect::default().language(Language::Python);
    let rate = |rates: &str| {
        Checker::line("int(t*fps)", python)
            .set("fps", rates)
            .step("1/fps")
            .run_all()
            .unwrap()
    };
    let checks = rate("1..70");
    for (check, fps) in checks.iter().zip(1_u32..) {
        // Kahan: (m/n)*n is m for every m if n is a sum of two powers of two.
        assert_eq!(
            check.verdict == Verdict::Right,
            fps.count_ones() <= 2,
            "{fps}"
        );
        if check.verdict != Verdict::Right {
            let fps = f64::from(fps);
            let end = check.counted_to.to_u32().unwrap();
            let wrong = (0..=end).filter(|&k| (f64::from(k) / fps * fps) as u32 != k);
            assert_eq!(check.count.failures(), wrong.count());
        }
    }
    assert_eq!(rate("513")[0].verdict, Verdict::Right);
}

#[test]
fn a_first_failure_after_a_long_level_stretch_is_found() {
    let python = Dialect::default().language(Language::Python);
    let to = phloor::Integer::from(phloor::Integer::u_pow_u(10, 1000));
    let check = Checker::line("int(n*1e-300)", python).to(to).run().unwrap();
    let k = check.first.unwrap().k;
    let value = |k: phloor::Integer| (k.to_string().parse::<f64>().unwrap() * 1e-300) as u8;
    assert_eq!((value(k.clone() - 1), value(k)), (0, 1));
}

#[test]
fn replacements_hold_for_the_types_that_the_line_may_have() {
    for (line, options, replacement) in [
        ("BigInt(ms*1_000_000)", "--lang js", "BigInt(ms)*1000000n"),
        (
            "BigInt(k)*17n/10n",
            "--lang js --to 9e15",
            "BigInt(k)*17n/10n",
        ),
        (
            "(int)(ms*44.1)",
            "--lang c --step 1",
            "(int)((long long)ms*441/10)",
        ),
        (
            "int k=b-a; (int)(k*(1+sqrt(5))/2.0)",
            "--lang c",
            "(int)((long long)k*1836311903/1134903170)",
        ),
        (
            "(long long)((hi-lo)*0.7)",
            "--lang c --to 1e9 --step 1",
            "(long long)(hi-lo)*7/10",
        ),
        (
            "Math.floor(n*1.15)",
            "--lang js --to 1e12",
            "Math.floor(n*115/100)",
        ),
        (
            "Math.floor(n*1.15)",
            "--lang js --step 1",
            "Number(BigInt(n)*115n/100n)",
        ),
        ("int n; n *= 0.7;", "--lang java --to 1e6", "int n; n*7/10"),
        (
            "int(n*(1+5**0.5)/2)",
            "--lang python --to 1e100",
            "(n+math.isqrt(5*n*n))//2",
        ),
    ] {
        let json = check(line, &format!("{options} --from 0"));
        assert_eq!(text(&json, "/replacement"), replacement);
        assert_eq!(json["replacement_to"], json["to"], "{line}");
    }
    assert_eq!(
        check("BigInt(ms*1_000_000)", "--lang js")["verdict"],
        "wrong"
    );
    let json = check("BigInt(ms*1_000_000)", "--lang js --from 1.7e12");
    assert_eq!(text(&json, "/first/k"), "1700000000001");
    // Past 2^53 a number cannot hold the result, however it is computed.
    let json = check("Math.floor(k*1.7)", "--lang js --step 1 --from 0 --to 9e15");
    assert!(n(&text(&json, "/replacement_to")) < 5_298_352_502_788_821_u64);
}

#[test]
fn a_verdict_that_hangs_on_the_library_or_compiler_is_unknown() {
    for (line, options, words) in [
        (
            "Math.floor(n*10**-4)",
            "--lang js --to 1e9",
            &["at n = 10000 it gives 0", "Write 1e-4"][..],
        ),
        (
            "(int64_t)(n*0.000001)",
            "--platform i386 --to 1e9",
            &["plain gcc -m32", "right for every"],
        ),
    ] {
        let json = check(line, options);
        assert_eq!(json["verdict"], "unknown", "{json:#}");
        assert_holds(&json["notes"].to_string(), words);
    }
    let json = check("double t=k*0.7; floor(t-6)", "--fuse on --to 20");
    assert_eq!(text(&json, "/first/k"), "10");
    assert_holds(
        &run("check 'Math.floor(n*10**-4)' --lang js").expect(1),
        &["at n = 10000 it gives 0", "1e-4"],
    );
}

#[test]
fn fusing_follows_gcc_through_simplifications() {
    let fused = Dialect::default().fuse(true);
    for (line, value) in [
        ("floor(k*0.7*1.0-6)", 0),
        ("double t=k*0.7; double u=t*2; floor(t-6)", 0),
        ("volatile double t=k*0.7; floor(t-6)", 1),
    ] {
        assert_eq!(value_at(line, fused, 10), Some(value), "{line}");
    }
}

#[test]
fn each_language_keeps_its_own_rules() {
    let of = |language: Language| Dialect::default().language(language);
    let json = check("round(n*0.5)", "--lang python --step 1 --to 1e15");
    assert_eq!(
        (text(&json, "/verdict"), text(&json, "/exact")),
        ("right".into(), "roundeven(k*0.5)".into())
    );
    let why = text(
        &check("long price; Math.round(price*100)", "--lang java"),
        "/why",
    );
    assert!(
        why.contains("type `float` cannot hold `price*100`") && !why.contains("constant"),
        "{why}"
    );
    assert_eq!(value_at("k<<1", of(Language::C), -1), None);
    assert_eq!(value_at("k<<1", of(Language::Cpp), -1), Some(-2));
    assert_eq!(
        value_at("int(1/(n*1e200)**2)", of(Language::Python), 1),
        None
    );
    assert_eq!(
        value_at("x=n*1e200; int(1/(x*x))", of(Language::Python), 1),
        Some(0)
    );
    assert_eq!(
        value_at("parseInt(n*1e-7)", of(Language::JavaScript), 5),
        Some(5)
    );
    assert_eq!(
        value_at("(n as f64*10f64.powi(-2)) as i64", of(Language::Rust), 500),
        Some(5)
    );
    assert_eq!(
        value_at("int(n*math.log(1000, 10))", of(Language::Python), 1),
        Some(2)
    );
    assert_eq!(
        value_at(
            "(size_t)-n",
            of(Language::C).platform(phloor::Platform::I386),
            1
        ),
        Some(u32::MAX.into())
    );
}

#[test]
fn what_cannot_be_modelled_around_a_cut_is_set_aside() {
    for (line, language, part) in [
        (
            "w = max(1, int(len(xs)*0.29))",
            "python",
            "int(len(xs)*0.29)",
        ),
        (
            "return sorted[(int)(v.size()*0.29)];",
            "c++",
            "(int)(v.size()*0.29)",
        ),
        (
            "if (a && x > static_cast<int>(n*0.29))",
            "c++",
            "static_cast<int>(n*0.29)",
        ),
        (
            "total += offset + Math.floor(n*0.29);",
            "javascript",
            "Math.floor(n*0.29)",
        ),
        (
            "print(f\"{int(n*0.5)} {int(n*0.29)}%\")",
            "python",
            "int(n*0.29)",
        ),
        ("xs[(n*0.29)|0]", "javascript", "(n*0.29)|0"),
    ] {
        let json = check(line, &format!("--lang {language} --to 1000"));
        assert_eq!(text(&json, "/first/k"), "100", "{line}");
        assert_eq!(json["part"], part);
        assert_holds(
            &json["notes"].to_string(),
            &[&format!("only `{part}` was checked")],
        );
    }
    // The engine covers only the inner rounding, so the whole line is tried with values for both names.
    let outer = check("int(w * int(n*0.5))", "--lang python --to 1000");
    assert!(outer["verdict"] == "wrong" && outer["part"].is_null());
}

#[test]
fn bad_questions_are_refused_with_the_cause() {
    for (options, words) in [
        (
            "'int((end-begin)*fps)' --slope 25",
            &["--set fps=VALUE"][..],
        ),
        ("'Math.trunc(n*0.5)' --lang java", &["Math.floor"]),
        ("'int(n*0.5)' --step 0", &["not positive"]),
        ("'int(n*0.5)' --step -1", &["not positive"]),
        ("'int(n*0.5)' --step pi", &["irrational"]),
        ("'int n; n/2' --step 0.5", &["must be whole"]),
        ("'int(n*0.5)' --set z=3", &["`z`", "no unknown"]),
        ("'z=2; int(n*z)' --set z=3", &["`z`", "no unknown"]),
        ("'int(n*z)' --set z=1..10001", &["10,000"]),
        ("'int(n*z)' --set z", &["NAME=VALUES"]),
        ("'int(n*z)' --set z=0,618", &["decimal mark"]),
        ("'int(n*0,7)'", &["decimal mark"]),
        ("n/box.h --slope 2", &["--set box.h=VALUE"]),
        ("'real x; (int)(x*100)'", &["`real` is not a type"]),
        ("'int(n*0.5)' --type z=int", &["`z`", "no name"]),
        (
            "'int(n*0.5)' --type n=huge --lang python",
            &["`huge` is not a type of Python"],
        ),
    ] {
        let ran = run(&format!("check {options}"));
        assert_holds(&ran.err, words);
        assert!(
            ran.code == 2
                && !ran.err.contains("Pascal")
                && ran.err.matches("Math.trunc").count() < 3,
            "{ran:?}"
        );
    }
}

#[test]
fn a_rust_variable_has_the_type_of_its_use() {
    for (line, ty) in [
        (
            "const PERCENT: usize = 70; v.len() * PERCENT / 100",
            "usize",
        ),
        ("const PERCENT: u32 = 70; n * PERCENT / 100", "u32"),
    ] {
        let json = check(line, "--lang rust --to 1e6");
        assert_eq!(
            (&json["verdict"], &json["type"]),
            (&"right".into(), &ty.into())
        );
    }
}

#[test]
fn the_least_integer_is_a_literal() {
    let of = |language: Language| Dialect::default().language(language);
    for (line, language, value) in [
        ("n*-2147483648", Language::Java, i32::MIN.into()),
        ("n + -9223372036854775808L", Language::Java, i64::MIN + 1),
        ("n * -128i8 as i64", Language::Rust, -128),
    ] {
        let model = Formula::parse_as(line, of(language))
            .unwrap()
            .model("", &Slope::phi());
        assert_eq!(model.compute(1).unwrap().unwrap(), value, "{line}");
    }
    assert!(Formula::parse_as("n-2147483648", of(Language::Java)).is_err());
}

#[test]
fn python_rounds_the_exact_value_of_a_float_to_decimals() {
    let python = Dialect::default().language(Language::Python);
    // 2.675 is stored a little too low, and 0.125 is a tie.
    for (k, cents) in [(2675, 267), (125, 12), (290, 28)] {
        assert_eq!(
            value_at("int(round(n/1000, 2)*100)", python, k),
            Some(cents)
        );
    }
}
