//! Half precision and directed rounding against gcc, and decimal digits against Python.

use crate::common::*;

/// Small k, ties, and k past every format's digits, of both signs.
fn ks() -> Vec<i64> {
    let mut rng = fastrand::Rng::with_seed(3);
    let random: Vec<i64> = (0..1500).map(|_| rng.i64(..) >> rng.u32(3..62)).collect();
    let edges = [
        2049,
        4102,
        40_484,
        40_490,
        65_504,
        65_519,
        65_520,
        12_345_675,
        102_334_155,
    ];
    (-200..200)
        .chain(edges)
        .chain(edges.map(|k| -k))
        .chain(random)
        .collect()
}

fn listed(ks: &[i64]) -> String {
    ks.iter().map(i64::to_string).collect::<Vec<_>>().join(",")
}

fn assert_same(name: &str, slope: &str, ks: &[i64], theirs: &str) {
    let model = model(name, slope);
    assert_eq!(theirs.lines().count(), ks.len());
    for (k, theirs) in ks.iter().zip(theirs.lines()) {
        let ours = model
            .compute(*k)
            .unwrap()
            .map_or("none".into(), |value| value.to_string());
        assert_eq!(ours, theirs, "{name} on {slope} at {k}");
    }
}

#[test]
fn binary_models_round_as_gcc_does_in_every_mode() {
    if !has_x86_gcc("") {
        return;
    }
    let ks = ks();
    let types = [
        ("f16", "_Float16"),
        ("f32", "float"),
        ("f64", "double"),
        ("f80", "long double"),
    ];
    let modes = [
        ("", "TONEAREST"),
        (":up", "UPWARD"),
        (":down", "DOWNWARD"),
        (":zero", "TOWARDZERO"),
        (":up:literal", "UPWARD"),
        (":down:literal", "DOWNWARD"),
    ];
    let slopes = [
        ("phi", "1.6180339887498948482045868343656381177Q"),
        ("0.00001", "0.00001Q"),
    ];
    for (name, ty) in types {
        for ((suffix, mode), (slope, literal)) in modes
            .into_iter()
            .flat_map(|mode| slopes.map(|slope| (mode, slope)))
        {
            let of_slope = if suffix.ends_with("literal") {
                "TONEAREST"
            } else {
                mode
            };
            let source = format!(
                "#include <fenv.h>\n#include <math.h>\n#include <stdio.h>\nlong long ks[] = {{{}}};\n\
                 int main(void) {{\n  fesetround(FE_{of_slope});\n  volatile __float128 slope = {literal};\n\
                 volatile {ty} c = slope;\n  fesetround(FE_{mode});\n\
                 for (int i = 0; i < {}; i++) {{\n    volatile __float128 k = ks[i];\n\
                 volatile {ty} factor = k, product = factor * c;\n\
                 if (isfinite((long double)product)) printf(\"%lld\\n\", (long long)floorl(product)); else puts(\"none\");\n}} }}",
                listed(&ks),
                ks.len()
            );
            assert_same(
                &format!("{name}{suffix}"),
                slope,
                &ks,
                &run_c(&source, "-frounding-math"),
            );
        }
    }
}

#[test]
fn digits_round_as_pythons_decimal_does() {
    let ks = ks();
    let dir = tempfile::tempdir().unwrap();
    for digits in [1, 4, 7, 16, 28, 34] {
        for (slope, value) in [
            ("phi", "(1 + Decimal(5).sqrt()) / 2"),
            ("0.125", "Decimal('0.125')"),
        ] {
            let program = format!(
                "from decimal import Decimal, getcontext\nfrom math import floor\ngetcontext().prec = 99\nslope = {value}\n\
                 getcontext().prec = {digits}\nfor k in [{}]:\n    print(floor(+Decimal(k) * +slope))\n",
                listed(&ks)
            );
            std::fs::write(dir.path().join("a.py"), program).unwrap();
            assert_same(
                &format!("digits:{digits}"),
                slope,
                &ks,
                &shell(dir.path(), "python3 a.py").expect(0),
            );
        }
    }
}
