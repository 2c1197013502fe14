//! Generated sums of products against `gcc -O2 -mfma`.

use crate::common::*;
use fastrand::Rng;
use phloor::{Dialect, Formula, Language, Slope};
use std::fmt::Write;

fn expression(rng: &mut Rng, names: &[&str], depth: u32) -> String {
    if depth == 0 {
        let leaves = [&["k*0.7", "0.3*k", "k*1.1", "k/10.0", "k*0.5"], names].concat();
        return format!("({})", rng.choice(leaves).unwrap());
    }
    let forms = [
        "A+B", "A-B", "A-6", "0.1+A", "A*1.0", "A/1.0", "A*-1.0", "-A", "A*2", "A/4", "A*0.9",
        "A-0.0", "A",
    ];
    let form = rng.choice(forms).unwrap();
    let first = expression(rng, names, depth - 1);
    let second = expression(rng, names, depth - 1);
    format!("({})", form.replace('A', &first).replace('B', &second))
}

#[test]
fn fusing_without_a_condition_is_what_gcc_does() {
    if !available("a processor with FMA", "grep -qw fma /proc/cpuinfo") {
        return;
    }
    let mut rng = Rng::with_seed(16);
    let dialect = Dialect::default().language(Language::C);
    let mut source = String::from("#include <math.h>\n#include <stdio.h>\n");
    let mut calls = String::new();
    let mut lines = Vec::new();
    for index in 0..1500 {
        let qualifier = if rng.u32(..6) == 0 { "volatile" } else { "" };
        let [first, second, third] = [rng.u32(0..2), rng.u32(0..3), rng.u32(1..3)];
        let t = expression(&mut rng, &[], first);
        let u = expression(&mut rng, &["t"], second);
        let value = expression(&mut rng, &["t", "u", "t"], third);
        // The last bits of the value show in the result.
        let line =
            format!("{qualifier} double t={t}; double u={u}; return (long long)({value}*0x1p53);");
        writeln!(
            source,
            "__attribute__((noipa)) long long f{index}(long long k) {{ {line} }}"
        )
        .unwrap();
        write!(
            calls,
            "for (int k=1;k<=20;k++) printf(\"%lld \", f{index}(k)); puts(\"\");"
        )
        .unwrap();
        lines.push(line);
    }
    let output = run_c(
        &format!("{source}int main(void) {{ {calls} }}"),
        "-O2 -mfma -ffp-contract=fast",
    );
    let mut telling = 0;
    let mut mistaken = 0;
    for (line, real) in lines.iter().zip(output.lines()) {
        let values = |formula: &Formula| {
            let model = formula.model("line", &Slope::phi());
            (1..=20)
                .map(|k| format!("{} ", model.compute(k).unwrap().unwrap()))
                .collect::<String>()
        };
        let fused = Formula::parse_as(line, dialect.fuse(true)).unwrap();
        if fused.conditions().is_empty() {
            assert_eq!(values(&fused), real, "{line}");
        }
        mistaken += u32::from(values(&fused) != real);
        telling += u32::from(values(&Formula::parse_as(line, dialect).unwrap()) != real);
    }
    assert!(
        telling > 200 && mistaken * 10 < telling,
        "fusing changes {telling} lines, and {mistaken} are modelled wrongly"
    );
}
