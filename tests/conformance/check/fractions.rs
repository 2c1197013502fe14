//! What `check` says and offers for generated lines with fractional or narrow variables, in the real languages.

use super::real_languages::{IMPLEMENTATIONS, Trial};
use crate::common::*;
use fastrand::Rng;
use phloor::{Integer, Target};

/// For each language: what makes `x` from `n` steps of 1/Q, the declaration of that, and lines with a factor F.
const FRACTIONAL: [(&str, &str, &str, &[&str]); 6] = [
    (
        "c",
        "double x=n/Q.0;",
        "",
        &["(long long)(x*F)", "llround(x*F)", "(long long)ceil(x*F)"],
    ),
    (
        "c++",
        "float x=n/Q.0;",
        "float x;",
        &["(int)(x*F)", "(int)floor(x*F+0.5)"],
    ),
    (
        "java",
        "double x=n/Q.0;",
        "",
        &["(long)(x*F)", "Math.round(x*F)"],
    ),
    (
        "python",
        "x=n/Q;",
        "",
        &["int(x*F)", "round(x*F)", "math.ceil(x*F)"],
    ),
    (
        "javascript",
        "const x=n/Q;",
        "",
        &["Math.floor(x*F)", "Math.round(x*F)", "Math.ceil(x*F)"],
    ),
    (
        "rust",
        "let x=n as f64/Q.0;",
        "",
        &["(x*F) as i64", "(x*F).round() as i64"],
    ),
];

fn field(json: &serde_json::Value, name: &str) -> String {
    json[name]
        .as_str()
        .unwrap_or_else(|| panic!("no {name} in {json:#}"))
        .into()
}

#[test]
fn counts_and_replacements_hold_for_fractional_variables() {
    let mut rng = Rng::with_seed(17);
    for (real, (language, making, declaration, forms)) in IMPLEMENTATIONS
        .iter()
        .zip(FRACTIONAL)
        .filter(|(real, _)| real.works())
    {
        let mut trials = Vec::new();
        let mut claims = Vec::new();
        for _ in 0..6 {
            let steps = rng.choice(["100", "1000", "25", "60"]).unwrap();
            let factor = rng
                .choice([
                    format!("{steps}.0"),
                    "100.0".into(),
                    "44100.0".into(),
                    "1.15".into(),
                ])
                .unwrap();
            let line = rng.choice(forms).unwrap().replace('F', &factor);
            let json = check(
                &format!("{declaration}{line}"),
                &format!("--lang {language} --step 1/{steps} --to 150/{steps}"),
            );
            let offered = field(&json, "replacement");
            for body in [&line, offered.rsplit(';').next().unwrap()] {
                let body = making.replace('Q', steps) + body;
                trials.push(Trial {
                    declaration: None,
                    variable: "n".into(),
                    body,
                    ks: (0..=150).map(Integer::from).collect(),
                });
            }
            claims.push(json);
        }
        for (json, values) in claims.iter().zip(real.run(&trials).chunks(2)) {
            let target: Target = field(json, "exact").parse().unwrap();
            let wrong = |values: &[Option<Integer>], to: &str| {
                (0..=to.parse().unwrap())
                    .filter(|&k: &usize| values[k] != target.value(k).ok())
                    .count()
            };
            assert_eq!(
                wrong(&values[0], "150").to_string(),
                field(json, "failures"),
                "{json:#}"
            );
            assert_eq!(
                wrong(&values[1], &field(json, "replacement_to")),
                0,
                "{json:#}"
            );
        }
    }
}

#[test]
fn replacements_hold_for_narrow_variables_and_large_results() {
    let mut rng = Rng::with_seed(18);
    for (language, declaration, form, last) in [
        ("c", "int n", "(long long)(n*F)", i64::from(i32::MAX)),
        ("c++", "unsigned short n", "(long long)(n*F)", 65535),
        ("java", "int n", "(long)(n*F)", i32::MAX.into()),
        ("rust", "let n: u32", "(n as f64*F) as u64", u32::MAX.into()),
        ("python", "n: int", "int(n*F)", 1 << 62),
    ] {
        let real = IMPLEMENTATIONS
            .iter()
            .find(|real| real.language == language)
            .unwrap();
        if !real.works() {
            continue;
        }
        let mut trials = Vec::new();
        let mut targets = Vec::new();
        for factor in ["44.1", "0.29", "1.618033988749895", "31536000.7"] {
            // The line does not say that its variable is narrow.
            let json = check(
                &form.replace('F', factor),
                &format!("--lang {language} --step 1 --to {last}"),
            );
            assert_eq!(json["replacement_to"], json["to"]);
            let ks = (0..40)
                .map(|_| rng.i64(0..=last))
                .chain([last])
                .map(Integer::from)
                .collect();
            trials.push(Trial {
                declaration: Some(declaration.into()),
                variable: "n".into(),
                body: field(&json, "replacement"),
                ks,
            });
            targets.push(field(&json, "exact").parse::<Target>().unwrap());
        }
        for ((trial, target), values) in trials.iter().zip(targets).zip(real.run(&trials)) {
            let exact: Vec<_> = trial.ks.iter().map(|k| target.value(k).ok()).collect();
            assert_eq!(values, exact, "{}", trial.body);
        }
    }
}
