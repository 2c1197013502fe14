//! Short ranges at huge k, where a model errs by about half a unit or more, against a plain visit.

use crate::common::*;
use fastrand::Rng;
use phloor::{Dialect, Engine, Formula, Integer, Language, Model, Platform, Range, Search, Target};
use rug::ops::Pow;
use std::fmt::Write;

const ENGINES: [Engine; 3] = [Engine::Auto, Engine::Sieve, Engine::Exhaustive];

/// A model of any family, and about the k from which it errs by a whole unit.
fn any_model(rng: &mut Rng, target: &Target) -> (Model, Integer) {
    let bits = [11, 24, 53, 64, 113, 130, 200][rng.usize(..7)];
    let digits = bits * 3 / 10;
    let direction = ["", ":up", ":down", ":zero"][rng.usize(..4)];
    let power = Integer::from(10).pow(digits);
    let named = |name: String| Model::for_target(&name, target, Platform::default()).unwrap();
    match rng.u32(..5) {
        0 => (named(format!("dec:{digits}")), power),
        1 => (named(format!("digits:{digits}")), power / 10),
        2 => {
            let numerator = target.slope().floor(&power) + rng.u32(..2);
            let line = format!("(k*{numerator}+{}*{power}//7)//{power}", rng.i32(-7..8));
            let formula = Formula::parse_as(&line, Dialect::default().language(Language::Python));
            (formula.unwrap().model_for("line", target), power)
        }
        _ => (
            named(format!("mpfr:{bits}{direction}")),
            Integer::from(1) << (bits - 1),
        ),
    }
}

#[test]
fn every_engine_agrees_with_a_plain_visit() {
    let mut rng = Rng::with_seed(23);
    let slopes = [
        "10/7",
        "0.4",
        "1.15",
        "1.4",
        "1/3",
        "22/7",
        "phi",
        "sqrt(2)/3",
        "log10(2)",
    ];
    let roundings = ["floor", "ceil", "trunc", "round", "roundeven"];
    let targets: Vec<Target> = slopes
        .iter()
        .flat_map(|slope| {
            roundings.map(|rounding| format!("{rounding}(k*{slope})").parse().unwrap())
        })
        .collect();
    let mut mixed = 0;
    for _ in 0..700 {
        let target = &targets[rng.usize(..targets.len())];
        let (first, size) = any_model(&mut rng, target);
        let mut models = vec![first];
        if rng.u32(..4) == 0 {
            models.insert(rng.usize(..2), any_model(&mut rng, target).0);
        }
        let from = (((size * rng.u32(8..300)) >> rng.u32(6..10)) + rng.u32(..100))
            * [1, -1][rng.usize(..2)];
        let ks: Vec<Integer> = (0..rng.u32(1..40))
            .map(|step| Integer::from(&from) + step)
            .collect();
        let mut expected = String::from("k,model,exact,computed,error\n");
        let mut kinds = vec![[0_u32; 2]; models.len()];
        for k in &ks {
            let exact = target.value(k).unwrap();
            for (model, kinds) in models.iter().zip(&mut kinds) {
                let computed = model.compute(k).unwrap().unwrap();
                let error = computed.clone() - &exact;
                if error != 0 {
                    writeln!(expected, "{k},{},{exact},{computed},{error}", model.name()).unwrap();
                    kinds[usize::from(error < 0)] += 1;
                }
            }
        }
        mixed += u32::from((1..ks.len() as u32).contains(&(kinds[0][0] + kinds[0][1])));
        let range = Range::new(&ks[0], &ks[ks.len() - 1]).unwrap();
        for engine in ENGINES {
            let search = Search::new(range.clone()).engine(engine).threads(1);
            assert_eq!(csv_of(&search, &models), expected, "{engine:?} {models:?}");
            let count = search.count(&models[0]).unwrap();
            assert_eq!(
                [count.too_high, count.too_low],
                kinds[0],
                "{engine:?} {models:?} {range}"
            );
        }
    }
    assert!(
        mixed > 280,
        "only {mixed} ranges had both right and wrong values"
    );
}

#[test]
fn a_window_over_half_the_circle_loses_no_row() {
    for (options, from, failures) in [
        ("--model dec:50 --exact 'ceil(k*10/7)'", "11e49+1", "18"),
        (
            "--model mpfr:200:down --exact 'ceil(k*0.4)'",
            "15e59+6",
            "17",
        ),
        (
            "--lang python --formula '(k*7-4)//5' --slope 1.4",
            "1e50+2",
            "16",
        ),
    ] {
        let line =
            format!("count {options} --from {from} --to {from}+20 --engine sieve --format csv");
        assert_eq!(
            records(&run(&line).expect(0))[0]["failures"],
            failures,
            "{line}"
        );
    }
    let line =
        "scan --model mpfr:130:down --slope 1.15 --from 58e37+1 --to 58e37+21 --engine sieve";
    assert_holds(&run(line).expect(0), &[&format!("\n{},", n("58e37+20"))]);
}
