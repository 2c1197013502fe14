//! Generated lines of each language, against its real implementation.

use super::real_languages::{IMPLEMENTATIONS, Trial};
use crate::common::{
    lines::{GRAMMARS, model_of},
    *,
};
use fastrand::Rng;
use phloor::Integer;

#[test]
fn generated_lines_match_the_real_languages() {
    for (real, grammar) in IMPLEMENTATIONS
        .iter()
        .zip(&GRAMMARS)
        .filter(|(real, _)| real.works())
    {
        let mut rng = Rng::with_seed(9);
        let mut trials = Vec::new();
        let mut expected = Vec::new();
        for _ in 0..300 {
            let body = grammar.expand(grammar.lines, 3, &mut rng);
            let model = model_of(&body, real.language);
            let most = if real.language == "javascript" {
                53
            } else {
                63
            };
            let ks = (0..10).map(|_| Integer::from(rng.i64(..) >> rng.u32(64 - most..64)));
            let mut values: Vec<_> = ks.map(|k| (model.compute(&k).unwrap(), k)).collect();
            for (value, k) in &values {
                assert_eq!(value_by_search(&model, k), *value, "{body} at {k}");
            }
            // What C leaves undefined cannot be compared.
            values.retain(|(value, _)| value.is_some() || !real.language.starts_with('c'));
            let (values, ks): (Vec<_>, Vec<_>) = values.into_iter().unzip();
            trials.push(Trial {
                declaration: None,
                variable: "n".into(),
                body,
                ks,
            });
            expected.push(values);
        }
        assert!(
            expected.iter().flatten().flatten().count() > 1200,
            "{}",
            real.language
        );
        for ((trial, expected), found) in trials.iter().zip(expected).zip(real.run(&trials)) {
            assert_eq!(
                expected, found,
                "{}: {} at {:?}",
                real.language, trial.body, trial.ks
            );
        }
    }
}
