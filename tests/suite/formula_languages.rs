//! Generated lines of each language: against its real implementation, through the sieve, and mangled.

use crate::common::*;
use crate::real_languages::{IMPLEMENTATIONS, Trial};
use fastrand::Rng;
use phloor::{Dialect, Engine, Error, Formula, Integer, Model, Range, Search, Target};

/// Forms are split at ` ¦ `. In a form, `I` stands for an integer and `R` for a real.
struct Grammar {
    integer_leaves: &'static str,
    real_leaves: &'static str,
    integers: &'static str,
    reals: &'static str,
    /// Declares `x` as `R`, and ends in an integer.
    lines: &'static str,
    /// Near 0.7·n, with `R` as a small term.
    near_slope: &'static str,
}

const C: Grammar = Grammar {
    integer_leaves: "n ¦ n ¦ 3 ¦ 7u ¦ 3000000000 ¦ 78913",
    real_leaves: "0.1 ¦ 0.7f ¦ 1.15L ¦ M_PI ¦ M_SQRT2 ¦ (double)n ¦ (long double)n ¦ pow(5,0.5) ¦ log10(2.0)",
    integers: "(I+I) ¦ (I-I) ¦ (I*I) ¦ (I/I) ¦ (I%I) ¦ (I>>3) ¦ (I<<5) ¦ (I&255) ¦ (I|0) ¦ (~I) ¦ (int)I ¦ (unsigned char)I ¦ (short)I ¦ llabs(I) ¦ (long long)R ¦ llround(R) ¦ lrint(R)",
    reals: "(R+R) ¦ (R-I) ¦ (I*R) ¦ (R*R) ¦ (I/R) ¦ (R/R) ¦ sqrt(R) ¦ sqrtl(I) ¦ floor(R) ¦ ceil(R) ¦ round(R) ¦ rint(R) ¦ fabs(R) ¦ fmod(R,R) ¦ (float)R ¦ (-R)",
    lines: "long double x=R; (long long)(x*0x1p30) ¦ static const double x=(2.5); (long long)(x*R) ¦ float x=R; (long long)(I+x) ¦ double x=R; (long long)I",
    near_slope: "(long long)(n*0.7f+R*1e-30) ¦ n*45875>>16 ¦ (long long)(n/1.4285714f) ¦ (long long)ceilf(n*0.7f-0.95f) ¦ (long long)(n*7/10.f)",
};

const GRAMMARS: [Grammar; 6] = [
    C,
    Grammar {
        lines: "constexpr double y=0.1; auto x=R; static_cast<long long>(x*0x1p30+y) ¦ long double x=R; (long long)(abs(x)+int(I))",
        ..C
    },
    Grammar {
        integer_leaves: "n ¦ n ¦ 3 ¦ 44100 ¦ 3000000000L ¦ 0x7fffffff ¦ (int)n",
        real_leaves: "0.1 ¦ 0.7f ¦ 5d ¦ 2f ¦ Math.E ¦ Math.PI ¦ (double)n ¦ (float)n ¦ Math.sqrt(5)",
        integers: "(I+I) ¦ (I-I) ¦ (I*I) ¦ (I/I) ¦ (I%I) ¦ (I>>I) ¦ (I>>>I) ¦ (I<<I) ¦ (I&255) ¦ (~I) ¦ (-I) ¦ (int)I ¦ (byte)I ¦ (short)R ¦ (int)R ¦ (long)R ¦ Math.round(R) ¦ Math.abs(I) ¦ Math.floorDiv(I,I)",
        reals: "(R+R) ¦ (R-I) ¦ (I*R) ¦ (R*R) ¦ (I/R) ¦ (R/R) ¦ (R%R) ¦ Math.sqrt(R) ¦ Math.floor(R) ¦ Math.ceil(R) ¦ Math.rint(R) ¦ Math.abs(R) ¦ (float)R ¦ (-R)",
        lines: "final double x=R; (long)(x*1073741824) ¦ var x=R; Math.round(x*I) ¦ double x=R; I",
        near_slope: "(long)(n*0.7f+R*1e-30) ¦ n*45875>>>16 ¦ (int)(n/1.4285714f) ¦ Math.round(n*0.7f-0.5f) ¦ (long)Math.floor(n*0.7)",
    },
    Grammar {
        integer_leaves: "n ¦ n ¦ 3 ¦ 10**20 ¦ 1_000_003 ¦ (n*n)",
        real_leaves: "0.1 ¦ 0.29 ¦ 5**0.5 ¦ math.pi ¦ float(n) ¦ (n/3) ¦ 1e300",
        integers: "(I+I) ¦ (I-I) ¦ (I*I) ¦ (I//I) ¦ (I%I) ¦ (I>>7) ¦ (I<<70) ¦ (I&255) ¦ (~I) ¦ (-I) ¦ (I)**2 ¦ abs(I) ¦ int(R) ¦ round(R) ¦ floor(R) ¦ math.ceil(R) ¦ math.isqrt(I)",
        reals: "(R+R) ¦ (R-I) ¦ (I*R) ¦ (R*R) ¦ (I/I) ¦ (R/R) ¦ (R//R) ¦ (I//R) ¦ (R%R) ¦ (I%R) ¦ sqrt(R) ¦ math.sqrt(I) ¦ abs(R) ¦ (-R)",
        lines: "x=R; int(x*2**40) ¦ x=R; round(x*I) ¦ x=R; I",
        near_slope: "int(n*0.7+R*1e-30) ¦ n*45875>>16 ¦ int(n//(1/0.7)) ¦ round(n*0.7-0.5) ¦ int(n*70001/100000) ¦ floor(n*0.7)",
    },
    Grammar {
        integer_leaves: "n ¦ n ¦ 3 ¦ 4294967297 ¦ 0xff",
        real_leaves: "0.1 ¦ 0.57 ¦ Math.SQRT2 ¦ (5**0.5) ¦ (n/2) ¦ Math.LN2 ¦ n",
        integers: "(I+I) ¦ (I*I) ¦ (I%I) ¦ (R|0) ¦ (~~R) ¦ (R>>I) ¦ (R>>>I) ¦ (I<<I) ¦ (R&1023) ¦ Math.floor(R) ¦ Math.round(R) ¦ Math.trunc(R) ¦ Math.ceil(R) ¦ Number(BigInt(I)*29n/100n)",
        reals: "(R+R) ¦ (R-I) ¦ (I*R) ¦ (R*R) ¦ (I/I) ¦ (R/R) ¦ (R%R) ¦ Math.sqrt(R) ¦ Math.fround(R) ¦ Math.abs(R) ¦ (-(R))",
        lines: "const x=R; Math.floor(x*2**30) ¦ let x=R; Math.round(x*I) ¦ var x=R; I",
        near_slope: "Math.floor(n*0.7+R*1e-30) ¦ (n*0.7)|0 ¦ ~~(n/(1/0.7)) ¦ Math.round(n*0.7-0.5) ¦ Math.floor(Math.fround(n*0.70001))",
    },
    Grammar {
        integer_leaves: "n ¦ n ¦ 3i64 ¦ 78_913_i64 ¦ (n/5)",
        real_leaves: "0.1f64 ¦ 5f64.sqrt() ¦ std::f64::consts::PI ¦ (n as f64) ¦ (n as f64*0.53)",
        integers: "(I+I) ¦ (I-1) ¦ (I*I) ¦ (I/I) ¦ (I%I) ¦ (I>>3) ¦ (I<<40) ¦ (I&255) ¦ (-I) ¦ I.abs() ¦ (I as u32 as i64) ¦ ((I as u8+200) as i64) ¦ (R as i64) ¦ (R as u16 as i64) ¦ (R as i32 as i64) ¦ I.isqrt()",
        reals: "(R+R) ¦ (R-1.5) ¦ (R*R) ¦ (2.0/R) ¦ (R%R) ¦ R.sqrt() ¦ R.floor() ¦ R.round() ¦ R.abs() ¦ R.mul_add(R,R) ¦ (I as f64) ¦ ((R as f32*0.7) as f64) ¦ (-R)",
        lines: "let x=R; (x*1073741824.0) as i64 ¦ let x: f64=R; let y=0.7; ((x as f32*y) as i64)/3 ¦ let x=R; I",
        near_slope: "(n as f64*0.7+R*1e-30) as i64 ¦ n*45875>>16 ¦ (n as f32/1.4285714) as u32 ¦ (n as f32*0.7).floor() as i64",
    },
];

impl Grammar {
    fn expand(&self, forms: &str, depth: u32, rng: &mut Rng) -> String {
        let form: Vec<char> = rng.choice(forms.split(" ¦ ").collect::<Vec<_>>()).unwrap().chars().collect();
        let mut text = String::new();
        for (at, &c) in form.iter().enumerate() {
            let in_name = |at: Option<usize>| at.and_then(|at| form.get(at)).is_some_and(|c| c.is_alphabetic());
            let is_leaf = depth == 0 || rng.u32(..4) == 0;
            let forms = match (c, is_leaf) {
                _ if in_name(at.checked_sub(1)) || in_name(Some(at + 1)) => None,
                ('I', true) => Some(self.integer_leaves),
                ('R', true) => Some(self.real_leaves),
                ('I', false) => Some(self.integers),
                ('R', false) => Some(self.reals),
                _ => None,
            };
            text += &forms.map_or(c.into(), |forms| self.expand(forms, depth.saturating_sub(1), rng));
        }
        text
    }
}

fn read_as(text: &str, language: &str) -> phloor::Result<Formula> {
    Formula::parse_as(text, Dialect::default().language(language.parse().unwrap()))
}

fn model_of(text: &str, language: &str) -> Model {
    let formula = read_as(text, language).unwrap_or_else(|error| panic!("{language}: {error}"));
    formula.model_for("line", &"floor(k*0.7)".parse::<Target>().unwrap())
}

#[test]
fn generated_lines_match_the_real_languages() {
    for (real, grammar) in IMPLEMENTATIONS.iter().zip(&GRAMMARS).filter(|(real, _)| real.works()) {
        let (mut rng, mut trials, mut expected) = (Rng::with_seed(9), Vec::new(), Vec::new());
        for _ in 0..300 {
            let body = grammar.expand(grammar.lines, 3, &mut rng);
            let model = model_of(&body, real.language);
            let most = if real.language == "javascript" { 53 } else { 63 };
            let ks = (0..10).map(|_| Integer::from(rng.i64(..) >> rng.u32(64 - most..64)));
            let mut values: Vec<_> = ks.map(|k| (model.compute(&k).unwrap(), k)).collect();
            for (value, k) in &values {
                assert_eq!(value_by_search(&model, k), *value, "{body} at {k}");
            }
            // What C leaves undefined cannot be compared.
            values.retain(|(value, _)| value.is_some() || !real.language.starts_with('c'));
            let (values, ks): (Vec<_>, Vec<_>) = values.into_iter().unzip();
            trials.push(Trial { declaration: None, variable: "n".into(), body, ks });
            expected.push(values);
        }
        assert!(expected.iter().flatten().flatten().count() > 1200, "{}", real.language);
        for ((trial, expected), found) in trials.iter().zip(expected).zip(real.run(&trials)) {
            assert_eq!(expected, found, "{}: {} at {:?}", real.language, trial.body, trial.ks);
        }
    }
}

#[test]
fn the_sieve_and_the_count_agree_with_visiting_in_every_language() {
    for (real, grammar) in IMPLEMENTATIONS.iter().zip(&GRAMMARS) {
        let (mut rng, mut telling) = (Rng::with_seed(10), 0);
        for round in 0..300 {
            let text = grammar.expand(if round % 3 == 0 { grammar.lines } else { grammar.near_slope }, 2, &mut rng);
            let from = rng.i64(..) >> rng.u32(if round % 2 == 0 { 30..64 } else { 42..50 });
            let (search, models) =
                (Search::new(Range::new(from - 2000, from).unwrap()), [model_of(&text, real.language)]);
            let (mut sieved, mut visited) = (Vec::new(), Vec::new());
            let counts = phloor::write_csv(&search.clone().engine(Engine::Sieve), &models, &mut sieved).unwrap();
            phloor::write_csv(&search.clone().engine(Engine::Exhaustive), &models, &mut visited).unwrap();
            assert!(sieved == visited, "{}: {text} up to {from}", real.language);
            assert_eq!(search.count(&models[0]).unwrap().failures(), counts[0].failures(), "{text} up to {from}");
            telling += u32::from(counts[0].method.sieve && counts[0].failures() > 0);
        }
        assert!(telling > 20, "{}: only {telling} lines were sieved and had failures", real.language);
    }
}

#[test]
fn a_mangled_line_is_refused_with_a_caret_or_searched() {
    let pieces: Vec<&str> =
        "( ) ; , = // /* ** . e 0x n - >>> as let φ \0 \n 9e999999 1<<9999999 9**9**9 : # ' _ f L".split(' ').collect();
    for (real, grammar) in IMPLEMENTATIONS.iter().zip(&GRAMMARS) {
        let (mut rng, mut accepted) = (Rng::with_seed(11), 0);
        for _ in 0..1000 {
            let mut text: Vec<char> = grammar.expand(grammar.lines, 2, &mut rng).chars().collect();
            let at = rng.usize(..text.len());
            text.splice(at..(at + rng.usize(..3)).min(text.len()), rng.choice(&pieces).unwrap().chars());
            let text = String::from_iter(text);
            match read_as(&text, real.language) {
                Ok(formula) => {
                    let model = formula.model("line", &phloor::Slope::phi());
                    let wrong =
                        (0..=20).filter(|k| model.compute(*k).unwrap() != Some(model.slope().floor(*k))).count();
                    assert_eq!(search("0", "20").threads(1).count(&model).unwrap().failures(), wrong, "{text}");
                    accepted += 1;
                }
                Err(error) => assert!(matches!(&error, Error::Input(why) if why.ends_with('^')), "{text}: {error}"),
            }
        }
        assert!((20..900).contains(&accepted), "{}: {accepted}", real.language);
    }
}
