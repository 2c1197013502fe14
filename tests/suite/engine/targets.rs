//! Any constant, offset and rounding, on both sides of zero, against a plain loop.

use crate::common::*;
use fastrand::Rng;
use phloor::{Engine, Error, Formula, Integer, Model, Platform, Range, Search, Slope, Target};
use rug::{Float, Rational, float::Constant};
use std::fmt::Write;

const ROUNDINGS: [&str; 5] = ["floor", "ceil", "trunc", "round", "roundeven"];

/// A number as phloor is told it, and as the test knows it: exactly, or to 3,000 bits.
#[derive(Clone, Debug)]
struct Number(String, Rational);

fn irrational(text: &str, value: Float) -> Number {
    Number(text.into(), value.to_rational().unwrap())
}

fn real(n: u32) -> Float {
    Float::with_val(3000, n)
}

fn fraction(p: impl Into<Integer>, q: impl Into<Integer>) -> Number {
    let value = Rational::from((p.into(), q.into()));
    Number(format!("({value})"), value)
}

fn slope(rng: &mut Rng) -> Number {
    let p = rng.u32(2..3000);
    let q = rng.u32(1..3000);
    match rng.u32(..11) {
        0 => fraction(p % 9 + 1, 1),
        1 => fraction(p, 1 << (q % 14)),
        // One bit more than a small model has, so that rounding the constant meets a tie.
        2 => fraction((1 << (q % 12 + 2)) + 2 * (p % 2) + 1, 1 << (q % 13)),
        3 => fraction(n("1e40") * p + 1, n("1e40") * q + rng.i32(-1..2)),
        4 => fraction(p % 200 + 1, 100),
        5 | 6 => fraction(p, q),
        7 => irrational("log10(2)", real(2).log10()),
        8 => irrational(&format!("log({p})"), real(p).ln()),
        9 => irrational("pi", Float::with_val(3000, Constant::Pi)),
        _ => irrational("(3-sqrt(5))/2", (3 - real(5).sqrt()) / 2),
    }
}

/// Often one that puts the line exactly on an integer or a half at some k.
fn offset(rng: &mut Rng, slope: &Number) -> Number {
    let at = rng.i32(-300..300);
    let Number(text, value) = fraction(rng.i32(-9..9), rng.u32(1..4));
    match rng.u32(..3) {
        0 => Number(text, value),
        1 => Number(
            format!("{text}-({at})*({})", slope.0),
            value - slope.1.clone() * at,
        ),
        _ => irrational("log10(4/3)", (real(4) / 3_u32).log10()),
    }
}

fn cut(rounding: &str, x: Rational) -> Integer {
    let whole = match rounding {
        "floor" => x.floor(),
        "ceil" => x.ceil(),
        "trunc" => x.trunc(),
        "roundeven" if *x.denom() == 2 => (x / 2_u32).round() * 2_u32,
        _ => x.round(),
    };
    whole.into_numer_denom().0
}

/// Says whether there were failures and the sieve found them.
fn agree(
    model: Model,
    exact: impl Fn(i64) -> Integer,
    computed: impl Fn(i64) -> Integer,
    rng: &mut Rng,
) -> bool {
    let from = (rng.i64(..) >> rng.u32(44..64)) - rng.i64(0..2500);
    let to = from + rng.i64(0..5000);
    let mut expected = String::from("k,model,exact,computed,error\n");
    let mut high = 0;
    let mut low = 0;
    let mut first = None;
    for k in from..=to {
        let exact = exact(k);
        let computed = computed(k);
        if exact != computed {
            writeln!(
                expected,
                "{k},{},{exact},{computed},{}",
                model.name(),
                computed.clone() - &exact
            )
            .unwrap();
            high += u32::from(computed > exact);
            low += u32::from(computed < exact);
            first.get_or_insert(Integer::from(k));
        }
    }
    let mut sieved = false;
    for engine in [Engine::Auto, Engine::Sieve, Engine::Exhaustive] {
        let search = Search::new(Range::new(from, to).unwrap()).engine(engine);
        let about = format!("{model:?} from {from} to {to}, {engine:?}");
        assert!(
            csv_of(&search, std::slice::from_ref(&model)) == expected,
            "{about}"
        );
        let count = search.count(&model).unwrap();
        assert_eq!(
            (count.too_high, count.too_low, &count.first_k),
            (high.into(), low.into(), &first),
            "{about}"
        );
        assert_eq!(
            search.first(&model).unwrap().map(|failure| failure.k),
            first,
            "{about}"
        );
        sieved |= count.method.sieve;
    }
    sieved && first.is_some()
}

#[test]
fn named_models_agree_with_a_plain_loop() {
    let mut rng = Rng::with_seed(8);
    let mut telling = 0;
    for _ in 0..90 {
        let Number(text, slope) = slope(&mut rng);
        let rounding = ROUNDINGS[rng.usize(..5)];
        let target: Target = format!("{rounding}(k*{text})").parse().unwrap();
        let bits = rng.choice([rng.clone().u32(2..26), 12, 24, 53]).unwrap();
        let decimals = rng.u32(0..24);
        let name = if decimals < 6 {
            format!("dec:{decimals}")
        } else {
            format!("mpfr:{bits}")
        };
        let stored = Float::with_val(bits, &slope);
        let computed = |k: i64| match 10_u32.checked_pow(decimals).filter(|_| decimals < 6) {
            Some(unit) => cut(rounding, (slope.clone() * unit).floor() / unit * k),
            None => cut(
                rounding,
                (Float::with_val(bits, k) * &stored).to_rational().unwrap(),
            ),
        };
        let model = Model::for_target(&name, &target, Platform::X86_64).unwrap();
        telling += u32::from(agree(
            model,
            |k| cut(rounding, slope.clone() * k),
            computed,
            &mut rng,
        ));
    }
    assert!(telling > 15, "only {telling} were sieved and had failures");
}

#[test]
fn formulas_with_offsets_agree_with_a_plain_loop() {
    let mut rng = Rng::with_seed(9);
    let mut telling = 0;
    for _ in 0..90 {
        let slope = slope(&mut rng);
        let rounding = ROUNDINGS[rng.usize(..5)];
        let offset = offset(&mut rng, &slope);
        let target: Target = format!("{rounding}(k*{}+{})", slope.0, offset.0)
            .parse()
            .unwrap();
        let c = slope.1.to_f32();
        let d = offset.1.to_f32();
        let shift = rng.u32(8..24);
        let [multiplier, added] =
            [&slope.1, &offset.1].map(|x| cut("round", x.clone() << shift).to_i64().unwrap());
        let function = rounding.replace("roundeven", "rint");
        let of_float = move |x: f32| cut(rounding, Rational::from_f32(x).unwrap());
        let (text, computed): (String, Box<dyn Fn(i64) -> Integer>) = match rng.u32(..3) {
            0 => (
                format!("{function}f(k*{c:e}f+ {d:e}f)"),
                Box::new(move |k| of_float(k as f32 * c + d)),
            ),
            1 => (
                format!("{function}f(fmaf(k,{c:e}f,{d:e}f))"),
                Box::new(move |k| of_float((k as f32).mul_add(c, d))),
            ),
            _ => (
                format!("(k*{multiplier}+ {added})>>{shift}"),
                Box::new(move |k| ((k * multiplier + added) >> shift).into()),
            ),
        };
        let model = Formula::parse(&text, Platform::X86_64)
            .unwrap()
            .model_for("line", &target);
        telling += u32::from(agree(
            model,
            |k| cut(rounding, slope.1.clone() * k + &offset.1),
            computed,
            &mut rng,
        ));
    }
    assert!(telling > 25, "only {telling} were sieved and had failures");
}

#[test]
fn what_is_exactly_rational_or_quadratic_is_known_to_be() {
    for (text, same) in [
        ("sqrt(8)/2", "sqrt(2)"),
        ("log(4)/log(8)", "2/3"),
        ("phi^20", "(15127+6765*sqrt(5))/2"),
        ("1/phi", "phi-1"),
    ] {
        assert_eq!(text.parse::<Slope>().unwrap(), same.parse().unwrap());
    }
    for (text, k, value) in [
        ("floor((k-5)*pi)", 5, 0),
        ("ceil(k*log10(2)+log10(5))", 1, 1),
        ("round(k/2)", -1, -1),
    ] {
        assert_eq!(text.parse::<Target>().unwrap().value(k).unwrap(), value);
    }
}

#[test]
fn needs_agree_with_trying_everything() {
    for (text, to) in [
        ("log10(2)", 1650_i64),
        ("0.7", 900),
        ("1/3", 500),
        ("3/8", 77),
        ("pi", 4000),
    ] {
        let target = Target::from(text.parse::<Slope>().unwrap());
        let search = Search::new(Range::new(0, to).unwrap());
        let safe = |name: String| {
            search
                .clone()
                .engine(Engine::Exhaustive)
                .first(&model(&name, text))
                .unwrap()
                .is_none()
        };
        let needs = search.needs(&target).unwrap();
        assert_eq!(
            needs.least_safe_bits,
            (2..90).find(|bits| safe(format!("mpfr:{bits}"))),
            "{text}"
        );
        assert_eq!(
            needs.least_safe_decimals,
            (0..40).find(|decimals| safe(format!("dec:{decimals}"))),
            "{text}"
        );
        let exact = |shift: u32, multiplier: &Integer| {
            (0..=to).all(|k| (multiplier.clone() * k) >> shift == target.value(k).unwrap())
        };
        let near = |shift: u32| {
            (-1..=2).map(move |step| {
                (
                    shift,
                    text.parse::<Slope>().unwrap().floor(1_u64 << shift) + step,
                )
            })
        };
        let (shift, multiplier) = (0..40)
            .flat_map(near)
            .find(|(shift, multiplier)| exact(*shift, multiplier))
            .unwrap();
        let found = needs.multiply_shift.unwrap();
        assert_eq!(
            (found.shift, found.width, found.multiplier),
            (
                shift,
                (multiplier.clone() * to).significant_bits(),
                multiplier
            )
        );
    }
    assert_holds(
        &run("need --slope 1/3 --to 1e6").expect(0),
        &["0.3333334", "it must be rounded up"],
    );
    assert_holds(
        &run("need --slope 'log10(2)' --to 1650 --format json").expect(0),
        &["\"78913\"", "\"shift\": 18"],
    );
    run("need --exact 'floor(k*pi+1/2)' --to 9").refused(2, &["offset"]);
}

#[test]
fn every_hint_is_accepted_and_settles_the_doubt() {
    for (expression, hint) in [
        ("round(k*phi)", "round(k*phi)"),
        ("ceil(k*phi)", "ceil(k*phi)"),
        ("floor((k+1)*phi)", "--exact"),
        ("k*0.7", "--slope 0.7"),
        ("k*M_PI", "--slope pi"),
        ("k*78913>>18", "log10(2)"),
    ] {
        let golden = if expression.contains("phi") {
            "double phi=(1+sqrt(5))/2;"
        } else {
            ""
        };
        let line = format!("count --to 1000 --lang c++ --formula '{golden} {expression}'");
        let warning = run(&format!("{line} --slope phi")).err;
        let flag = warning
            .split_once("; try ")
            .unwrap_or_else(|| panic!("{expression}: {warning}"))
            .1;
        assert_holds(flag, &[hint]);
        let again = run(&format!("{line} {flag}"));
        assert_eq!((again.code, again.err.as_str()), (0, ""), "{expression}");
    }
}

#[test]
fn only_the_truth_of_a_game_names_piles() {
    assert!(
        !run("explain 90 --slope 0.7 --model f64")
            .expect(0)
            .contains("position")
    );
    assert_holds(
        &run("explain 10 --slope wythoff:2 --model dec:0").expect(0),
        &["with slack 2"],
    );
}

#[test]
fn a_bad_constant_gets_its_cause_and_a_caret() {
    for (option, cause) in [
        ("--slope 0", "zero"),
        ("--slope 1-phi", "negative"),
        ("--slope log(-1)", "not a real number"),
        ("--slope 1/0", "divides by zero"),
        ("--slope 1/(phi^2-phi-1)", "divides by zero"),
        ("--slope 9^9^9", "too large"),
        ("--slope exp(1e9)", "too large"),
        (
            "--slope 1/(cbrt(2+sqrt(5))+cbrt(2-sqrt(5))-1)",
            "undecidable",
        ),
        ("--exact floor(k*k)", "not affine"),
        ("--exact floor(sqrt(k))", "not affine"),
        ("--exact k*pi", "expected floor"),
        (
            &format!("--slope {}2{}", "(".repeat(51), ")".repeat(51)),
            "50 levels",
        ),
    ] {
        let ran = run(&format!("first {option}"));
        assert!(
            ran.code == 2 && ran.err.contains(cause) && ran.err.ends_with("^\n"),
            "{option}: {ran:?}"
        );
    }
    run("first --exact 'floor(k*pi+1)' --model f64").refused(2, &["--formula"]);
}

#[test]
fn a_mangled_constant_is_refused_with_a_caret_or_has_values() {
    let seeds = [
        "floor(k*log10(2)-log10(4/3))",
        "round((k+1)/phi^3)",
        "ceil(k*cbrt(2)*exp(1/7)+1e-9)",
        "trunc(k*(3-sqrt(5))/2.5e3)",
    ];
    let pieces: Vec<&str> = "( ) ^ ^9 / * - 0 e 1e999 k pi log( sqrt( exp( . φ \0 wythoff: 99"
        .split(' ')
        .collect();
    let mut rng = Rng::with_seed(12);
    let mut accepted = 0;
    for _ in 0..600 {
        let mut text: Vec<char> = rng.choice(seeds).unwrap().chars().collect();
        for _ in 0..rng.u32(1..3) {
            let at = rng.usize(4..text.len());
            text.splice(
                at..(at + rng.usize(..2)).min(text.len()),
                rng.choice(&pieces).unwrap().chars(),
            );
        }
        let text = String::from_iter(text);
        match text.parse::<Target>() {
            Ok(target) => {
                assert!(
                    target.value(-7).unwrap() <= target.value(1000).unwrap(),
                    "{text}"
                );
                assert_eq!(
                    target
                        .to_string()
                        .parse::<Target>()
                        .unwrap()
                        .value(1000)
                        .unwrap(),
                    target.value(1000).unwrap()
                );
                accepted += 1;
            }
            Err(error) => assert!(
                matches!(&error, Error::Input(why) if why.ends_with('^')),
                "{text}: {error}"
            ),
        }
    }
    assert!(accepted > 16);
}

#[test]
fn need_leaves_only_an_undecided_figure_empty() {
    let text = run("need --slope 0.9999999 --to 1e18 --format json").expect(0);
    let json: serde_json::Value = serde_json::from_str(&text).unwrap();
    let field = json["undecided"]["field"].as_str().unwrap();
    assert!(
        json[field].is_null() && json["least_safe_decimals"] == 7,
        "{text}"
    );
    assert_holds(&text, &["repeat too slowly"]);
}
