//! Sieve = exhaustive = count = a plain loop over rug and isqrt.

use crate::common::*;
use phloor::{Engine, Integer, Model, Range, Search, Slope};
use proptest::prelude::*;
use rug::{Float, float::Round, ops::DivRounding, ops::Pow};
use std::fmt::Write;

#[derive(Clone, Debug)]
struct Parts(Integer, Integer, Integer);

impl Parts {
    fn slope(&self) -> Slope {
        Slope::new(&self.0, &self.1, &self.2).unwrap()
    }

    fn exact(&self, k: &Integer) -> Integer {
        ((k.clone() * k * &self.1).sqrt() + k.clone() * &self.0).div_floor(&self.2)
    }

    /// The model by its definition, sharing no code with the library.
    fn oracle(&self, name: &str) -> Box<dyn Fn(&Integer) -> Integer> {
        if let Some(decimals) = name.strip_prefix("dec:") {
            let unit = Integer::from(10).pow(decimals.parse::<u32>().unwrap());
            let constant = self.exact(&unit);
            return Box::new(move |k| k.clone() * &constant / &unit);
        }
        if let Some(digits) = name.strip_prefix("digits:") {
            let digits: usize = digits.parse().unwrap();
            let unit = Integer::from(10).pow(200);
            // A last digit of 1 stands for all that follow.
            let constant = significant(self.exact(&unit) * 10 + 1, digits);
            return Box::new(move |k| {
                significant(significant(k.clone(), digits) * &constant, digits) / 10 / &unit
            });
        }
        let (name, round) = [
            (":up", Round::Up),
            (":down", Round::Down),
            (":zero", Round::Zero),
        ]
        .into_iter()
        .find_map(|(suffix, round)| Some((name.strip_suffix(suffix)?, round)))
        .unwrap_or((name, Round::Nearest));
        let named = [("f32", 24), ("f64", 53), ("f80", 64), ("f128", 113)]
            .into_iter()
            .find(|(known, _)| *known == name);
        let bits = named.map_or_else(|| name[5..].parse().unwrap(), |(_, bits)| bits);
        let constant = Float::with_val_round(
            bits,
            (Float::with_val(2000, &self.1).sqrt() + &self.0) / &self.2,
            round,
        )
        .0;
        Box::new(move |k| {
            let factor = Float::with_val_round(bits, k, round).0;
            Float::with_val_round(bits, &factor * &constant, round)
                .0
                .to_integer_round(Round::Down)
                .unwrap()
                .0
        })
    }
}

/// A number from 0 up, rounded to so many significant digits with ties to even.
fn significant(n: Integer, digits: usize) -> Integer {
    let unit = Integer::from(10).pow(n.to_string().len().saturating_sub(digits) as u32);
    let (kept, rest) = n.div_rem(unit.clone());
    let goes_up = rest * 2 + u32::from(kept.is_odd()) > unit;
    (kept + u32::from(goes_up)) * unit
}

fn slopes() -> impl Strategy<Value = Parts> {
    let fixed = [
        ("1", "5", "2"),
        ("0", "3", "1"),
        ("3", "5", "2"),
        // Large partial quotients: just above 1, near 3/2, just below 7, and tiny.
        ("-98", "10004", "2"),
        ("-1e19", "1e38+4e19+8", "2"),
        ("0", "9e12+1", "2e6"),
        ("0", "49e16-1", "1e8"),
        ("0", "2", "1000"),
        ("0", "1e9+7", "1"),
    ];
    let signed = |text: &str| {
        text.strip_prefix('-')
            .map_or_else(|| n(text), |rest| -n(rest))
    };
    let random =
        (-40..40, 2..3000, 1..40).prop_filter("a slope", |&(a, d, b)| Slope::new(a, d, b).is_ok());
    prop_oneof![
        prop::sample::select(fixed.map(|(a, d, b)| Parts(signed(a), n(d), n(b))).to_vec()),
        random.prop_map(|(a, d, b): (i32, i32, i32)| Parts(a.into(), d.into(), b.into()))
    ]
}

fn agree(parts: &Parts, names: &[String], from: Integer, len: u32) {
    let range = Range::new(&from, from.clone() + len).unwrap();
    let models: Vec<Model> = names
        .iter()
        .map(|name| Model::new(name, &parts.slope()).unwrap())
        .collect();
    let oracles: Vec<_> = names.iter().map(|name| parts.oracle(name)).collect();
    let mut expected = String::from("k,model,exact,computed,error\n");
    let mut tallies = vec![(0_u32, 0_u32, None::<Integer>); names.len()];
    for k in (0..=len).map(|i| from.clone() + i) {
        let exact = parts.exact(&k);
        for ((name, oracle), (high, low, first)) in names.iter().zip(&oracles).zip(&mut tallies) {
            let computed = oracle(&k);
            if computed != exact {
                writeln!(
                    expected,
                    "{k},{name},{exact},{computed},{}",
                    computed.clone() - &exact
                )
                .unwrap();
                *if computed > exact { high } else { low } += 1;
                first.get_or_insert(k.clone());
            }
        }
    }
    for (engine, threads) in [
        (Engine::Auto, 3),
        (Engine::Sieve, 1),
        (Engine::Exhaustive, 2),
    ] {
        let search = Search::new(range.clone()).engine(engine).threads(threads);
        assert!(csv_of(&search, &models) == expected, "{engine:?}");
        for (model, (high, low, first)) in models.iter().zip(&tallies) {
            assert_eq!(
                search.first(model).unwrap().map(|failure| failure.k),
                *first
            );
            if engine == Engine::Auto {
                let count = search.count(model).unwrap();
                assert_eq!(
                    (count.too_high, count.too_low, &count.first_k),
                    ((*high).into(), (*low).into(), first)
                );
            }
        }
    }
}

fn small_models() -> impl Strategy<Value = String> {
    let suffixes = prop::sample::select(vec!["", "", "", ":up", ":down", ":zero"]);
    prop_oneof![
        5 => (2..=26, suffixes).prop_map(|(bits, suffix)| format!("mpfr:{bits}{suffix}")),
        1 => (0..9).prop_map(|decimals| format!("dec:{decimals}")),
        1 => (1..9).prop_map(|digits| format!("digits:{digits}")),
    ]
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn at_small_precisions(parts in slopes(), names in prop::collection::vec(small_models(), 1..3), from in 0_u32..1 << 20, shift in 0_u32..22, len in 0_u32..8000) {
        agree(&parts, &names, (from >> shift).into(), len);
    }

    /// Around a power of two in k or in the product, where the model is near the end of its bits.
    #[test]
    fn at_binade_edges(parts in slopes(), bits in prop::sample::select(vec![24_i32, 53, 64, 113, 70, 130]), near in -12_i32..4, in_product: bool, len in 0_u32..1500) {
        let name = match bits { 24 => "f32".into(), 53 => "f64".into(), 64 => "f80".into(), 113 => "f128".into(), _ => format!("mpfr:{bits}") };
        let edge = Integer::from(1) << (bits + near) as u32;
        let edge: Integer = if in_product { (edge << 400) / parts.exact(&(Integer::from(1) << 400)) } else { edge };
        agree(&parts, &[name], Integer::max(edge - len / 2, Integer::ZERO), len);
    }
}

#[test]
fn at_the_edges_of_machine_words_and_far_beyond() {
    let names = [
        "f64",
        "f80",
        "f128",
        "f64:down",
        "f80:up",
        "digits:19",
        "mpfr:66",
        "dec:19",
        "dec:100",
    ]
    .map(String::from);
    for parts in [
        Parts(n("1"), n("5"), n("2")),
        Parts(-n("1"), n("5"), n("2")),
        Parts(n("0"), n("3"), n("1")),
    ] {
        let words_end: Integer = (n("2^63") << 400) / parts.exact(&n("2^400"));
        for edge in [n("2^53"), n("2^63"), n("2^64"), words_end, n("1e100")] {
            agree(&parts, &names, edge - 150, 300);
        }
    }
}

#[test]
fn sparse_sieves_agree_with_visiting_and_counting() {
    for slope in [
        "phi",
        "sqrt(3)",
        "wythoff:1000",
        "wythoff:1e8",
        "sqrt(1e9+7)",
    ] {
        for (name, from) in [
            ("f64", "2^36-5e6"),
            ("f64", "1e13"),
            ("f80", "2^47-5e6"),
            ("f80", "1e16"),
        ] {
            let from = n(from) / model(name, slope).slope().floor(1);
            let search = Search::new(Range::new(&from, from.clone() + 10_000_000).unwrap());
            let models = [model(name, slope)];
            let sieved = csv_of(&search.clone().engine(Engine::Sieve), &models);
            assert!(
                sieved == csv_of(&search.clone().engine(Engine::Exhaustive), &models),
                "{name} on {slope}"
            );
            assert_eq!(
                search.count(&models[0]).unwrap().failures(),
                sieved.lines().count() - 1
            );
        }
    }
}

#[test]
fn sieves_of_big_numbers_agree_with_counting() {
    for (name, from, to) in [
        ("mpfr:150", "1", "1e24"),
        ("mpfr:400", "1e70", "1e70+1e54"),
        ("dec:200", "1", "1e102"),
    ] {
        for slope in ["phi", "sqrt(3)", "wythoff:7"] {
            let search = search(from, to);
            let model = model(name, slope);
            let closed = search.count(&model).unwrap();
            let sieved = search.engine(Engine::Sieve).count(&model).unwrap();
            assert!(closed.failures() > 0);
            assert_eq!(
                (closed.too_high, closed.too_low),
                (sieved.too_high, sieved.too_low)
            );
        }
    }
}

#[test]
fn long_stretches_of_false_candidates_are_leapt() {
    // α = 1 + 1/M − 1/M³ + …, so c = 1 holds until kα first reaches k + 1, at k = M + 1.
    let first = |name: &str, slope: &str| {
        search("1", "1e1000")
            .first(&model(name, slope))
            .unwrap()
            .unwrap()
            .k
    };
    assert_eq!(first("dec:3", "wythoff:1e19-1"), n("1e19+1"));
    assert_eq!(first("f64", "wythoff:1e19-1"), n("2^53+1"));
    // √2·10^-30 first fails next to its first integer, within the rounding of k.
    let edge: Integer = n("2e60").sqrt() / 2;
    assert!((first("f64", "sqrt(2)/1e30") - &edge).abs() < edge >> 51);
}

#[test]
fn overflow_is_counted_as_undefined() {
    let search = search("0", "1000");
    let model = model("f32", "(1e36+sqrt(2))/1");
    for engine in [Engine::Auto, Engine::Sieve, Engine::Exhaustive] {
        let count = search.clone().engine(engine).count(&model).unwrap();
        assert_eq!((count.failures(), count.undefined), (n("1000"), n("660")));
    }
}

#[test]
fn need_agrees_with_trying_every_precision() {
    for slope in [
        "phi",
        "sqrt(2)",
        "sqrt(3)/100",
        "wythoff:50",
        "sqrt(1000001)",
    ] {
        for to in ["0", "1", "2", "77", "2345"] {
            let safe = |name: String| {
                search("0", to)
                    .engine(Engine::Exhaustive)
                    .first(&model(&name, slope))
                    .unwrap()
                    .is_none()
            };
            let need = phloor::need(&slope.parse().unwrap(), n(to)).unwrap();
            assert_eq!(
                Some(need.least_safe_bits),
                (2..).find(|bits| safe(format!("mpfr:{bits}")))
            );
            assert_eq!(
                need.all_safe_from_bits,
                (2..70)
                    .rfind(|bits| !safe(format!("mpfr:{bits}")))
                    .map_or(2, |bits| bits + 1)
            );
            assert_eq!(
                Some(need.least_safe_decimals),
                (0..).find(|decimals| safe(format!("dec:{decimals}")))
            );
        }
    }
}

#[test]
fn sparse_listings_of_large_k_agree_with_the_definition() {
    let mut rng = fastrand::Rng::with_seed(21);
    let slopes = ["phi", "pi", "sqrt(2)/1000", "(1e30+1)/3e30", "1+2^-70"];
    let mut compared = 0;
    for round in 0..90 {
        let bits = [80, 113, 128, 130, 200, 256, 512][rng.usize(..7)];
        let name = match round % 6 {
            0 => format!("mpfr:{bits}:down"),
            1 => format!("digits:{}", bits * 3 / 10),
            2 => format!("dec:{}", bits * 3 / 10),
            3 => format!("mpfr:{bits}:up"),
            _ => format!("mpfr:{bits}"),
        };
        let one = model(&name, slopes[rng.usize(..5)]);
        // At a binade edge of the product, or at a power of ten, where the digits carry.
        let size = bits / 2 + rng.u32(5..12);
        let middle = match rng.bool() {
            true => (Integer::from(1) << (size + 400)) / one.slope().floor(Integer::from(1) << 400),
            false => Integer::from(10).pow(size * 3 / 10),
        };
        let reach = middle.clone() >> rng.u32(1..4);
        let mut ends =
            [middle.clone() - &reach, middle + reach].map(|end| end * [1, -1][round / 6 % 2]);
        ends.sort();
        let search = Search::new(Range::new(&ends[0], &ends[1]).unwrap());
        let count = search.count(&one).unwrap().failures();
        if count > 10_000 {
            continue;
        }
        let listed = records(&csv_of(&search, std::slice::from_ref(&one)));
        assert_eq!(count, listed.len(), "{one:?}");
        for row in listed.iter().step_by(listed.len() / 300 + 1) {
            compared += 1;
            let k: Integer = row["k"].parse().unwrap();
            let exact = one.slope().floor(&k);
            let computed = one.compute(&k).unwrap().unwrap();
            let expected =
                [&exact, &computed, &(computed.clone() - &exact)].map(Integer::to_string);
            assert_eq!(
                expected,
                ["exact", "computed", "error"].map(|column| row[column].clone()),
                "{one:?} at {k}"
            );
        }
    }
    assert!(compared > 2000, "{compared}");
}

#[test]
fn several_models_give_the_rows_that_each_gives_alone() {
    for (names, from, to) in [
        (
            &["f80", "f64", "f64:down", "digits:16", "mpfr:128"][..],
            "9e9",
            "1.1e10",
        ),
        (
            &["mpfr:129", "mpfr:128", "mpfr:256", "dec:39"],
            "1e20",
            "2e21",
        ),
        (&["mpfr:256", "mpfr:257:up", "digits:77"], "9e39", "2e40"),
        (&["f128", "f32", "f64", "f16"], "2^63-2000", "2^63+2000"),
    ] {
        let models: Vec<Model> = names.iter().map(|name| model(name, "phi")).collect();
        for (from, to) in [(n(from), n(to)), (-n(to), -n(from))] {
            let search = Search::new(Range::new(from, to).unwrap());
            let alone: Vec<String> = models.chunks(1).map(|one| csv_of(&search, one)).collect();
            let mut lines: Vec<&str> = alone.iter().flat_map(|csv| csv.lines().skip(1)).collect();
            lines.sort_by_cached_key(|line| {
                line.split(',').next().unwrap().parse::<Integer>().unwrap()
            });
            assert!(lines.len() > 1000, "{names:?}");
            assert!(
                csv_of(&search, &models).lines().skip(1).eq(lines),
                "{names:?}"
            );
        }
    }
}

#[test]
fn visiting_with_a_kernel_agrees_with_counting() {
    // Fractions put products on integers and just beside them, where a kernel is in doubt.
    for slope in ["phi", "0.7", "1/3", "1+2^-120", "1-2^-120"] {
        for name in ["f128", "mpfr:256:down", "mpfr:120:up"] {
            let search = search("61305790721600000", "61305790721620000");
            let visited = search
                .clone()
                .engine(Engine::Exhaustive)
                .count(&model(name, slope))
                .unwrap();
            let counted = search.count(&model(name, slope)).unwrap();
            assert_eq!(
                (visited.too_high, visited.too_low),
                (counted.too_high, counted.too_low),
                "{name} on {slope}"
            );
        }
    }
    for (line, failures) in [
        ("(long long)(k*((1+sqrtl(5))/2))", 1),
        ("(long long)(k*((1+sqrtl(5))/2+2))", 200_001),
        ("(int)(k*((1+sqrtl(5))/2))", 200_001),
    ] {
        let search = search("4807526976-1e5", "4807526976+1e5").engine(Engine::Exhaustive);
        assert_eq!(
            search.count(&formula(line, "x86-64")).unwrap().failures(),
            failures,
            "{line}"
        );
    }
}
