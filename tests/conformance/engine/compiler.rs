//! The named models against a C compiler's real types.

use crate::common::*;
use phloor::Integer;

const PROGRAM: &str = r#"
#include <math.h>
#include <quadmath.h>
#include <stdio.h>
static void show(unsigned __int128 n) { printf("%016llx%016llx ", (unsigned long long)(n >> 64), (unsigned long long)n); }
int main(void) {
  static const unsigned long long ks[] = {KS};
  volatile int five = 5;
  for (unsigned i = 0; i < sizeof ks / sizeof *ks; i++) {
    show((float)ks[i] * ((1 + sqrtf(five)) / 2));
    show((double)ks[i] * ((1 + sqrt(five)) / 2));
    show((long double)ks[i] * ((1 + sqrtl(five)) / 2));
    show((__float128)ks[i] * ((1 + sqrtq(five)) / 2));
    puts("");
  }
}"#;

#[test]
fn named_models_match_the_real_types() {
    if !has_x86_gcc("-m64") {
        return;
    }
    let mut rng = fastrand::Rng::with_seed(10);
    let mut ks: Vec<u64> = (0..1500).map(|_| rng.u64(..) >> rng.u32(0..64)).collect();
    let fibonacci =
        std::iter::successors(Some((1_u64, 2_u64)), |&(a, b)| Some((b, a.checked_add(b)?)));
    ks.extend(fibonacci.flat_map(|(a, b)| [a, b, a.wrapping_mul(2), a.wrapping_mul(3)]));
    ks.extend((1..64).flat_map(|bits| [(1 << bits) - 1, 1 << bits, (1 << bits) + 1]));
    let list: Vec<String> = ks.iter().map(|k| format!("{k}u")).collect();
    let output = run_c(&PROGRAM.replace("KS", &list.join(",")), "-O2");
    assert_eq!(output.lines().count(), ks.len());
    let models = ["f32", "f64", "f80", "f128"].map(|name| model(name, "phi"));
    for (&k, line) in ks.iter().zip(output.lines()) {
        for (model, real) in models.iter().zip(line.split_whitespace()) {
            let real = Integer::from_str_radix(real, 16).unwrap();
            assert_eq!(model.compute(k).unwrap().unwrap(), real, "{model:?} at {k}");
            assert_eq!(value_by_search(model, k), Some(real), "{model:?} at {k}");
        }
    }
}
