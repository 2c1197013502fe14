//! The rules that every fix keeps, on generated lines in the real languages.

use super::real_languages::{IMPLEMENTATIONS, Trial};
use crate::common::*;
use fastrand::Rng;
use phloor::{Integer, Target};

/// How to write and to observe a line in one language.
struct Probes {
    /// Statements that make the operands give `n`, and count how often one is evaluated.
    setup: &'static str,
    /// Each has a side effect or needs its conversion.
    operands: &'static [&'static str],
    /// `@` stands for the operand, and `#` for the factor.
    lines: &'static [&'static str],
    /// Gives how often `FIX` evaluates its operand.
    evaluations: &'static str,
    /// Gives 1 if `FIX` has the type of `LINE`.
    same_type: &'static str,
}

const C: Probes = Probes {
    setup: "int buf[4] = {(int)n, 0, 0, 0}; int i = 0;",
    operands: &["buf[i++]", "(int)buf[i++]"],
    lines: &[
        "(long)(@*#)",
        "(size_t)(@*#)",
        "(int)round(@*#)",
        "lround(@*#)",
        "floor(@*#)",
        "(unsigned)ceil(@*#)",
    ],
    evaluations: "((void)(FIX), i)",
    same_type: "_Generic((FIX), __typeof__(LINE): 1, default: 0)",
};

/// In the order of `IMPLEMENTATIONS`.
const PROBES: [Probes; 6] = [
    C,
    Probes {
        lines: &[
            "static_cast<long>(@*#)",
            "static_cast<std::size_t>(@*#)",
            "(int64_t)(@*#)",
            "(short)(@*#)",
        ],
        setup: "typedef long int64_t; int buf[4] = {(int)n, 0, 0, 0}; int i = 0;",
        same_type: "is_same_v<decltype(FIX), decltype(LINE)>",
        ..C
    },
    Probes {
        setup: "int[] buf = {(int)n, 0, 0, 0}; int i = 0;",
        operands: &["buf[i++]"],
        lines: &[
            "(int)(@*#)",
            "(long)(@*#)",
            "Math.round(@*#)",
            "Math.ceil(@*#)",
        ],
        evaluations: "(FIX)*0 + i",
        same_type: "((Object)(FIX)).getClass() == ((Object)(LINE)).getClass() ? 1 : 0",
    },
    Probes {
        setup: "xs = [float(n)]*4; texts = [str(n)]*4;",
        operands: &["xs.pop()", "int(texts.pop())", "float(texts.pop())"],
        lines: &["int(@*#)", "math.ceil(@*#)", "math.floor(@*#)"],
        evaluations: "(FIX)*0 + 8 - len(xs) - len(texts)",
        same_type: "type(FIX) is type(LINE)",
    },
    Probes {
        setup: "const xs = [n, n, n, n], texts = xs.map(x => x + 'px');",
        operands: &[
            "xs.pop()",
            "parseInt(texts.pop())",
            "parseInt(texts.pop(), 10)",
        ],
        lines: &["Math.floor(@*#)", "Math.ceil(@*#)", "Math.round(@*#)"],
        evaluations: "(FIX)*0 + 8 - xs.length - texts.length",
        same_type: "typeof (FIX) === typeof (LINE) ? 1 : 0",
    },
    Probes {
        setup: "let mut xs = vec![n as u32, n as u32, n as u32, n as u32];",
        operands: &["xs.pop().unwrap()", "xs.pop().unwrap() as usize"],
        lines: &[
            "(@ as f64*#) as usize",
            "(@ as f64*#) as u64",
            "(@ as f64*#).ceil() as isize",
        ],
        evaluations: "(FIX) as usize*0 + 4 - xs.len()",
        same_type: "[FIX, LINE].len() - 1",
    },
];

#[test]
fn a_fix_keeps_the_operand_and_the_type_says_its_guess_first_and_is_accepted() {
    let mut rng = Rng::with_seed(31);
    let ks = [0, 1, 10, 50, 90, 100, 170, 1001];
    for (real, probes) in IMPLEMENTATIONS
        .iter()
        .zip(PROBES)
        .filter(|(real, _)| real.works())
    {
        let language = format!("--lang {}", real.language);
        let mut trials = Vec::new();
        let mut expected: Vec<Vec<Option<Integer>>> = Vec::new();
        for form in probes.lines {
            let operand = rng.choice(probes.operands).unwrap();
            let factor = rng.choice(["0.7", "0.35", "1.15", "1.1"]).unwrap();
            let line = form.replace('@', operand).replace('#', factor);
            let json = check(&line, &format!("{language} --verbose"));
            let fix = json["replacement"]
                .as_str()
                .unwrap_or_else(|| panic!("{line}: {json:#}"));
            assert_eq!(fix.matches(operand).count(), 1, "{line}: {fix}");
            assert_ne!(check(fix, &language)["verdict"], "wrong", "{line}: {fix}");

            // Nothing states that the operand is whole, so the text must say so before the fix.
            let text = command(root(), &format!("check {language} --verbose --"))
                .arg(&line)
                .output();
            let condition = json["replacement_if"].as_str().unwrap();
            assert_holds(condition, &["is whole"]);
            assert_holds(
                &Ran::from(text.unwrap()).out,
                &[&format!("If {condition}, use `{fix}`")],
            );

            let target: Target = json["exact"].as_str().unwrap().parse().unwrap();
            let ones = vec![Some(Integer::from(1)); ks.len()];
            expected.extend([
                Vec::from(ks.map(|k| target.value(k).ok())),
                ones.clone(),
                ones,
            ]);
            trials.extend(
                ["FIX", probes.evaluations, probes.same_type].map(|probe| Trial {
                    declaration: None,
                    variable: "n".into(),
                    body: probes.setup.to_owned()
                        + &probe.replace("FIX", fix).replace("LINE", &line),
                    ks: Vec::from(ks.map(Integer::from)),
                }),
            );
        }
        for ((trial, expected), found) in trials.iter().zip(expected).zip(real.run(&trials)) {
            assert_eq!(found, expected, "{}: {}", real.language, trial.body);
        }
    }
}
