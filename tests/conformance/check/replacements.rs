//! What `check` offers, run in the real language.

use super::real_languages::{IMPLEMENTATIONS, Trial};
use crate::common::*;
use phloor::{Integer, Target};
use rug::Rational;

/// The ends of the range, and the k around each multiple of a convergent's denominator near them.
fn hardest(target: &Target, from: &Integer, to: &Integer) -> Vec<Integer> {
    let mut rest = Rational::from((
        target.slope().floor(Integer::from(1) << 400),
        Integer::from(1) << 400,
    ));
    let mut before = Integer::new();
    let mut q = Integer::from(1);
    let mut ks = vec![from.clone(), to.clone(), Integer::new()];
    while q <= *to && !rest.is_integer() {
        ks.extend([
            q.clone(),
            -q.clone(),
            to.clone() / &q * &q,
            from.clone() / &q * &q,
        ]);
        rest = rest.rem_floor().recip();
        (before, q) = (q.clone(), before + q * rest.clone().floor().numer());
    }
    ks.iter()
        .flat_map(|k| [k.clone() - 1, k.clone(), k.clone() + 1])
        .filter(|k| from <= k && k <= to)
        .collect()
}

#[test]
fn replacements_compile_and_are_exact_on_the_hardest_k() {
    let mut lines: Vec<[String; 3]> = truth("lines.csv")
        .iter()
        .map(|row| [row["lang"].clone(), row["line"].clone(), String::new()])
        .collect();
    let negative = [
        (
            "c",
            "int e; (e*631305-261663)>>21",
            "--exact 'floor(k*log10(2)-log10(4/3))' --from -1e6 --to 1e6",
        ),
        ("c", "(long long)(n*0.7)", "--from -1e18 --to 1e18"),
        ("c", "int n; (int)(n*0.35+0.5)", "--from -1e6 --to 1e6"),
        ("c++", "round(k*1.15)", "--from -1e15 --to 1e15"),
        ("java", "Math.round(n*1.15)", "--from -1e15 --to 1e15"),
        ("python", "math.ceil(n*math.pi)", "--from -1e18"),
        ("python", "round(n*1.15-0.3)", "--from -1e9 --to 1e9"),
        ("javascript", "Math.floor(n*0.57)", "--from -1e15"),
        (
            "rust",
            "let n: i32; (n as f32*0.53).floor() as i32",
            "--from -2^31",
        ),
    ];
    lines.extend(
        negative.map(|(language, line, options)| [language, line, options].map(String::from)),
    );
    for real in IMPLEMENTATIONS.iter().filter(|real| real.works()) {
        let mut trials = Vec::new();
        let mut targets = Vec::new();
        for [language, line, options] in lines.iter().filter(|line| line[0] == real.language) {
            let json = check(line, &format!("--lang {language} --step 1 {options}"));
            let field = |name: &str| {
                json[name]
                    .as_str()
                    .unwrap_or_else(|| panic!("{line}: {json:#}"))
            };
            let target: Target = field("exact").parse().unwrap();
            let text = field("replacement");
            let (declaration, body) = text
                .split_once(';')
                .map_or((None, text), |(a, b)| (Some(a.into()), b));
            let variable = body
                .split(|c: char| !c.is_alphanumeric())
                .find(|word| ["k", "n", "e"].contains(word))
                .unwrap();
            let ks = hardest(
                &target,
                &field("from").parse().unwrap(),
                &field("replacement_to").parse().unwrap(),
            );
            assert!(ks.len() > 3, "{text}");
            trials.push(Trial {
                declaration,
                variable: variable.into(),
                body: body.into(),
                ks,
            });
            targets.push(target);
        }
        for ((trial, target), values) in trials.iter().zip(targets).zip(real.run(&trials)) {
            for (k, value) in trial.ks.iter().zip(values) {
                assert_eq!(
                    value,
                    Some(target.value(k).unwrap()),
                    "{} at {k}",
                    trial.body
                );
            }
        }
    }
}
