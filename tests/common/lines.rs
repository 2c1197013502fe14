//! A seeded generator of lines in each language.

use fastrand::Rng;
use phloor::{Dialect, Formula, Model, Target};

/// Forms are split at ` ¦ `. In a form, `I` stands for an integer and `R` for a real.
pub struct Grammar {
    pub language: &'static str,
    integer_leaves: &'static str,
    real_leaves: &'static str,
    integers: &'static str,
    reals: &'static str,
    /// Declares `x` as `R`, and ends in an integer.
    pub lines: &'static str,
    /// Near 0.7·n, with `R` as a small term.
    pub near_slope: &'static str,
}

const C: Grammar = Grammar {
    language: "c",
    integer_leaves: "n ¦ n ¦ 3 ¦ 7u ¦ 3000000000 ¦ 78913",
    real_leaves: "0.1 ¦ 0.7f ¦ 1.15L ¦ M_PI ¦ M_SQRT2 ¦ (double)n ¦ (long double)n ¦ pow(5,0.5) ¦ log10(2.0)",
    integers: "(I+I) ¦ (I-I) ¦ (I*I) ¦ (I/I) ¦ (I%I) ¦ (I>>3) ¦ (I<<5) ¦ (I&255) ¦ (I|0) ¦ (~I) ¦ (int)I ¦ (unsigned char)I ¦ (short)I ¦ llabs(I) ¦ (long long)R ¦ llround(R) ¦ lrint(R)",
    reals: "(R+R) ¦ (R-I) ¦ (I*R) ¦ (R*R) ¦ (I/R) ¦ (R/R) ¦ sqrt(R) ¦ sqrtl(I) ¦ floor(R) ¦ ceil(R) ¦ round(R) ¦ rint(R) ¦ fabs(R) ¦ fmod(R,R) ¦ (float)R ¦ (-R)",
    lines: "long double x=R; (long long)(x*0x1p30) ¦ static const double x=(2.5); (long long)(x*R) ¦ float x=R; (long long)(I+x) ¦ double x=R; (long long)I",
    near_slope: "(long long)(n*0.7f+R*1e-30) ¦ n*45875>>16 ¦ (long long)(n/1.4285714f) ¦ (long long)ceilf(n*0.7f-0.95f) ¦ (long long)(n*7/10.f)",
};

pub const GRAMMARS: [Grammar; 6] = [
    C,
    Grammar {
        language: "c++",
        lines: "constexpr double y=0.1; auto x=R; static_cast<long long>(x*0x1p30+y) ¦ long double x=R; (long long)(abs(x)+int(I))",
        ..C
    },
    Grammar {
        language: "java",
        integer_leaves: "n ¦ n ¦ 3 ¦ 44100 ¦ 3000000000L ¦ 0x7fffffff ¦ (int)n",
        real_leaves: "0.1 ¦ 0.7f ¦ 5d ¦ 2f ¦ Math.E ¦ Math.PI ¦ (double)n ¦ (float)n ¦ Math.sqrt(5)",
        integers: "(I+I) ¦ (I-I) ¦ (I*I) ¦ (I/I) ¦ (I%I) ¦ (I>>I) ¦ (I>>>I) ¦ (I<<I) ¦ (I&255) ¦ (~I) ¦ (-I) ¦ (int)I ¦ (byte)I ¦ (short)R ¦ (int)R ¦ (long)R ¦ Math.round(R) ¦ Math.abs(I) ¦ Math.floorDiv(I,I)",
        reals: "(R+R) ¦ (R-I) ¦ (I*R) ¦ (R*R) ¦ (I/R) ¦ (R/R) ¦ (R%R) ¦ Math.sqrt(R) ¦ Math.floor(R) ¦ Math.ceil(R) ¦ Math.rint(R) ¦ Math.abs(R) ¦ (float)R ¦ (-R)",
        lines: "final double x=R; (long)(x*1073741824) ¦ var x=R; Math.round(x*I) ¦ double x=R; I",
        near_slope: "(long)(n*0.7f+R*1e-30) ¦ n*45875>>>16 ¦ (int)(n/1.4285714f) ¦ Math.round(n*0.7f-0.5f) ¦ (long)Math.floor(n*0.7)",
    },
    Grammar {
        language: "python",
        integer_leaves: "n ¦ n ¦ 3 ¦ 10**20 ¦ 1_000_003 ¦ (n*n)",
        real_leaves: "0.1 ¦ 0.29 ¦ 5**0.5 ¦ math.pi ¦ float(n) ¦ (n/3) ¦ 1e300",
        integers: "(I+I) ¦ (I-I) ¦ (I*I) ¦ (I//I) ¦ (I%I) ¦ (I>>7) ¦ (I<<70) ¦ (I&255) ¦ (~I) ¦ (-I) ¦ (I)**2 ¦ abs(I) ¦ int(R) ¦ round(R) ¦ floor(R) ¦ math.ceil(R) ¦ math.isqrt(I)",
        reals: "(R+R) ¦ (R-I) ¦ (I*R) ¦ (R*R) ¦ (I/I) ¦ (R/R) ¦ (R//R) ¦ (I//R) ¦ (R%R) ¦ (I%R) ¦ sqrt(R) ¦ math.sqrt(I) ¦ round(R,2) ¦ abs(R) ¦ (-R)",
        lines: "x=R; int(x*2**40) ¦ x=R; round(x*I) ¦ x=R; I",
        near_slope: "int(n*0.7+R*1e-30) ¦ n*45875>>16 ¦ int(n//(1/0.7)) ¦ round(n*0.7-0.5) ¦ int(n*70001/100000) ¦ floor(n*0.7)",
    },
    Grammar {
        language: "javascript",
        integer_leaves: "n ¦ n ¦ 3 ¦ 4294967297 ¦ 0xff",
        real_leaves: "0.1 ¦ 0.57 ¦ Math.SQRT2 ¦ (5**0.5) ¦ (n/2) ¦ Math.LN2 ¦ n",
        integers: "(I+I) ¦ (I*I) ¦ (I%I) ¦ (R|0) ¦ (~~R) ¦ (R>>I) ¦ (R>>>I) ¦ (I<<I) ¦ (R&1023) ¦ Math.floor(R) ¦ Math.round(R) ¦ Math.trunc(R) ¦ Math.ceil(R) ¦ Number(BigInt(I)*29n/100n)",
        reals: "(R+R) ¦ (R-I) ¦ (I*R) ¦ (R*R) ¦ (I/I) ¦ (R/R) ¦ (R%R) ¦ Math.sqrt(R) ¦ Math.fround(R) ¦ Math.abs(R) ¦ (-(R))",
        lines: "const x=R; Math.floor(x*2**30) ¦ let x=R; Math.round(x*I) ¦ var x=R; I",
        near_slope: "Math.floor(n*0.7+R*1e-30) ¦ (n*0.7)|0 ¦ ~~(n/(1/0.7)) ¦ Math.round(n*0.7-0.5) ¦ Math.floor(Math.fround(n*0.70001))",
    },
    Grammar {
        language: "rust",
        integer_leaves: "n ¦ n ¦ 3i64 ¦ 78_913_i64 ¦ (n/5)",
        real_leaves: "0.1f64 ¦ 5f64.sqrt() ¦ std::f64::consts::PI ¦ (n as f64) ¦ (n as f64*0.53)",
        integers: "(I+I) ¦ (I-1) ¦ (I*I) ¦ (I/I) ¦ (I%I) ¦ (I>>3) ¦ (I<<40) ¦ (I&255) ¦ (-I) ¦ I.abs() ¦ (I as u32 as i64) ¦ ((I as u8+200) as i64) ¦ (R as i64) ¦ (R as u16 as i64) ¦ (R as i32 as i64) ¦ I.isqrt()",
        reals: "(R+R) ¦ (R-1.5) ¦ (R*R) ¦ (2.0/R) ¦ (R%R) ¦ R.sqrt() ¦ R.floor() ¦ R.round() ¦ R.abs() ¦ R.mul_add(R,R) ¦ (I as f64) ¦ ((R as f32*0.7) as f64) ¦ (-R)",
        lines: "let x=R; (x*1073741824.0) as i64 ¦ let x: f64=R; let y=0.7; ((x as f32*y) as i64)/3 ¦ let x=R; I",
        near_slope: "(n as f64*0.7+R*1e-30) as i64 ¦ n*45875>>16 ¦ (n as f32/1.4285714) as u32 ¦ (n as f32*0.7).floor() as i64",
    },
];

impl Grammar {
    pub fn expand(&self, forms: &str, depth: u32, rng: &mut Rng) -> String {
        let form: Vec<char> = rng
            .choice(forms.split(" ¦ ").collect::<Vec<_>>())
            .unwrap()
            .chars()
            .collect();
        let mut text = String::new();
        for (at, &c) in form.iter().enumerate() {
            let in_name = |at: Option<usize>| {
                at.and_then(|at| form.get(at))
                    .is_some_and(|c| c.is_alphabetic())
            };
            let is_leaf = depth == 0 || rng.u32(..4) == 0;
            let forms = match (c, is_leaf) {
                _ if in_name(at.checked_sub(1)) || in_name(Some(at + 1)) => None,
                ('I', true) => Some(self.integer_leaves),
                ('R', true) => Some(self.real_leaves),
                ('I', false) => Some(self.integers),
                ('R', false) => Some(self.reals),
                _ => None,
            };
            text += &forms.map_or(c.into(), |forms| {
                self.expand(forms, depth.saturating_sub(1), rng)
            });
        }
        text
    }
}

pub fn read_as(text: &str, language: &str) -> phloor::Result<Formula> {
    Formula::parse_as(text, Dialect::default().language(language.parse().unwrap()))
}

pub fn model_of(text: &str, language: &str) -> Model {
    let formula = read_as(text, language).unwrap_or_else(|error| panic!("{language}: {error}"));
    formula.model_for("line", &"floor(k*0.7)".parse::<Target>().unwrap())
}
