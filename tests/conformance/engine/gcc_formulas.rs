//! Generated formulas against gcc, on every platform.

use crate::common::{
    c_formulas::{Generator, PLATFORMS},
    *,
};
use fastrand::Rng;
use phloor::Integer;
use std::fmt::Write;

/// C++'s overloads in C. The C library ignores `-mlong-double-*`, so `LD` names the right functions.
const PRELUDE: &str = r#"
#include <math.h>
#include <quadmath.h>
#include <stdio.h>
/* On i386, sqrtf leaves its result in an 80-bit register; the model rounds every function result. */
static float stored_sqrtf(float x) { volatile float root = sqrtf(x); return root; }
#define sqrtf stored_sqrtf
#define PICK(name, x) _Generic((x), float: name##f, long double: LD(name), __float128: name##q, default: name)
#define PROMOTED(x) _Generic((x), float: 0.f, long double: 0.L, __float128: 0.q, default: 0.)
#define sqrt(x) PICK(sqrt, x)(x)
#define floor(x) PICK(floor, x)(x)
#define ceil(x) PICK(ceil, x)(x)
#define trunc(x) PICK(trunc, x)(x)
#define round(x) PICK(round, x)(x)
#define fma(x, y, z) PICK(fma, PROMOTED(x) + PROMOTED(y) + PROMOTED(z))(x, y, z)
#define RESULT(x) _Generic((x), float: 0LL, double: 0LL, long double: 0LL, __float128: 0LL, default: (x))
"#;

fn c_program(platform: &str) -> (String, &'static str) {
    let (ending, flags) = match platform {
        "msvc" => ("", "-mlong-double-64"),
        "aarch64" => ("##q", "-mlong-double-128"),
        "i386" => ("##l", "-m32"),
        _ => ("##l", "-m64"),
    };
    let mut source = format!("#define LD(name) name{ending}\n{PRELUDE}");
    for name in ["sqrt", "floor", "ceil", "trunc", "round", "fma"]
        .iter()
        .filter(|_| ending != "##l")
    {
        writeln!(
            source,
            "#define {name}l(...) (long double)({name}{})(__VA_ARGS__)",
            ending.trim_start_matches('#')
        )
        .unwrap();
    }
    (source, flags)
}

#[test]
fn generated_formulas_match_gcc() {
    for (seed, platform) in PLATFORMS.into_iter().enumerate() {
        let (mut source, flags) = c_program(platform);
        if !has_x86_gcc(flags) {
            continue;
        }
        let mut generator = Generator {
            rng: Rng::with_seed(seed as u64),
            platform,
        };
        let mut calls = String::new();
        let mut cases = Vec::new();
        for index in 0..400 {
            let (declarations, expression) = generator.formula();
            let text = format!("{declarations} {expression}");
            let model = formula(&text, platform);
            let body = format!("{declarations} __typeof__(RESULT({expression})) r = {expression};");
            writeln!(source, r#"void f{index}(long long k) {{ {body} printf("%llx %llx\n", (long long)(r>>31>>31>>2), (long long)r); }}"#).unwrap();
            for _ in 0..12 {
                let k = generator.rng.u64(..) >> generator.rng.u32(1..64);
                let value = model.compute(k).unwrap();
                assert_eq!(
                    value_by_search(&model, k),
                    value,
                    "{text} at {k} on {platform}"
                );
                // What C leaves undefined cannot be compared.
                if let Some(value) = value {
                    write!(calls, "f{index}({k});").unwrap();
                    cases.push((text.clone(), k, value));
                }
            }
        }
        let output = run_c(
            &format!("{source}int main(void) {{ {calls} }}"),
            &format!("-std=c11 {flags}"),
        );
        assert!(
            output.lines().count() == cases.len() && cases.len() > 2000,
            "{} cases",
            cases.len()
        );
        for ((text, k, value), line) in cases.into_iter().zip(output.lines()) {
            let halves = [Integer::from(&value >> 64), value].map(|half| half.to_u64_wrapping());
            assert_eq!(
                line,
                format!("{:x} {:x}", halves[0], halves[1]),
                "{text} at {k} on {platform}"
            );
        }
    }
}
