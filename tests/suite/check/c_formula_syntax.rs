//! What a formula in C or C++ may say, and what the user is told when it may not.

use crate::common::*;
use phloor::{Formula, Platform};

#[test]
fn takes_what_people_paste() {
    for text in [
        "const double phi = (1 + std::sqrt(5.0)) / 2; return static_cast<long long>(k * phi);",
        "final double PHI = (1 + Math.sqrt(5)) / 2.0d; (long) Math.floor(k * PHI)",
        "phi = (1 + math.sqrt(5)) / 2  # golden\nmath.floor(k * phi)",
        "// golden\r\ndouble s = sqrt(5), phi{(s + 1) / 2}; // ratio\r\nint(k /* b - a */ * phi);",
        "typedef long long i64; using real = double; i64 a = (real)k * ((::sqrt(5) + 1) * .5);",
        "typedef long long ll; unsigned ll a = LL(k * 0x1.9e3779b97f4a8p+0); (long long int)a",
    ] {
        let count = search("1", "1e9").count(&formula(text, "x86-64")).unwrap();
        assert_eq!(
            (count.failures(), count.first_k),
            (n("95"), Some(n("102334155"))),
            "{text}"
        );
    }
}

#[test]
fn follows_c_on_each_platform() {
    for (text, platform, k, value) in [
        ("(long)k", "msvc", "2^32+5", Some(5_i64)),
        ("(long)k", "x86-64", "2^32+5", Some((1 << 32) + 5)),
        ("(int)k", "x86-64", "2^31", Some(-(1 << 31))),
        ("(int)(double)k", "x86-64", "2^31", None),
        ("(unsigned)(k*-0.5)", "x86-64", "1", Some(0)),
        ("(unsigned)(k*-0.5)", "x86-64", "2", None),
        ("-k/2", "x86-64", "3", Some(-1)),
        ("-k>>1", "x86-64", "3", Some(-2)),
        ("1>>k", "x86-64", "32", None),
        ("1/k", "x86-64", "0", None),
        ("1/(1.0/k)", "x86-64", "0", Some(0)),
        ("sqrt(-k)", "x86-64", "1", None),
        ("int unused = 2147483647+1; k", "x86-64", "1", None),
        ("-k-1", "x86-64", "2^63-1", Some(i64::MIN)),
        ("k+1.0-k", "i386", "2^60", Some(1)),
        ("(double)(k+1.0)-k", "i386", "2^60", Some(0)),
    ] {
        let model = formula(text, platform);
        let k = n(k).to_u64().unwrap();
        assert_eq!(model.compute(k).unwrap(), value.map(Into::into), "{text}");
        assert_eq!(value_by_search(&model, k), value.map(Into::into), "{text}");
    }
}

fn refusal(text: &str) -> String {
    Formula::parse(text, Platform::I386)
        .unwrap_err()
        .to_string()
}

#[test]
fn errors_show_the_place_and_the_fix() {
    assert_eq!(
        refusal("k*(1+sqrt(5)/2"),
        "expected an operator or `)`, but found the end\n  k*(1+sqrt(5)/2\n                ^"
    );
    assert!(refusal("/* 黄金 */ k*$").ends_with("\n  /* 黄金 */ k*$\n               ^"));
    for (text, fix) in [
        ("k*phi", "`phi` has no value"),
        ("k*(1+5^0.5)/2", "sqrt(x)"),
        ("pow(k,0.3)", "constant"),
        ("k*1.5L>>1", "integers"),
        ("(__int128)k", "i386 has no"),
        ("long float x=1; k", "not a type"),
        ("2k", "`*`"),
        ("09L", "not a number"),
        ("fma(k,2)", "only with 3 arguments"),
        ("int k=5; k", "`k` is given a value"),
        ("", "expected an expression"),
        ("k; k", "expected the end"),
        (
            &format!("{}k{}", "(".repeat(101), ")".repeat(101)),
            "100 levels",
        ),
        (&format!("{}k", "- ".repeat(4000)), "100 levels"),
        (&format!("k{}", "+1".repeat(5000)), "10,000 characters"),
    ] {
        assert_holds(&refusal(text), &[fix]);
    }
    assert_eq!(
        formula(&format!("{}k{}", "(".repeat(100), ")".repeat(100)), "i386")
            .compute(3)
            .unwrap()
            .unwrap(),
        3
    );
    assert_eq!(
        search("1", "100")
            .count(&formula(&format!("k{}", "+k".repeat(4999)), "i386"))
            .unwrap()
            .too_high,
        100
    );
}

#[test]
fn explain_points_out_a_narrow_intermediate() {
    let text =
        run("explain 102334155 --formula 'long double phi=(1+sqrt(5))/2; (long long)(k*phi)'")
            .expect(0);
    assert_holds(
        &text,
        &[
            "long double (f80)",
            "1.09e-16",
            "Narrow intermediate: `sqrt(5)` is rounded to 53 bits",
            "goes wrong",
        ],
    );
    assert_holds(
        &run("explain 2e9 --formula 'sqrt(5*k*k)'").expect(0),
        &["undefined: signed overflow"],
    );
}

#[test]
fn a_formula_for_another_slope_gets_a_hint() {
    assert_holds(
        &run("first --formula 'k*sqrt(2)' --slope phi").err,
        &["--slope 'sqrt(2)'"],
    );
    assert_eq!(run("first --formula 'k*sqrt(2)' --slope 'sqrt(2)'").err, "");
}

#[test]
fn a_remainder_of_irrational_constants_has_a_meaning() {
    assert_holds(
        &run("first --formula 'k*(fmod(sqrt(8),-sqrt(2)*1.5)*2)' --slope phi").err,
        &["it looks like floor(k*(sqrt(8)+"],
    );
}
