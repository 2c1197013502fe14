//! Proves facts about a formula on a whole range of k: bounds for the sieve, and linear forms for counting.

pub mod analysis;
mod enclosure;
pub mod linear_form;
mod quantity;

#[cfg(test)]
#[path = "../../../tests/common/c_formulas.rs"]
mod c_formulas;

#[cfg(test)]
mod tests {
    use super::c_formulas::{Generator, PLATFORMS, near_phi};
    use crate::{Dialect, Formula, Integer, Range, Rational, Slope};
    use fastrand::Rng;

    #[test]
    fn every_bound_holds_the_values_of_its_block() {
        let mut bounded = 0;
        for seed in 0..1200 {
            let mut g = Generator {
                rng: Rng::with_seed(seed),
                platform: PLATFORMS[seed as usize % 4],
            };
            let (declarations, expression) = g.formula();
            let text = if seed % 3 == 0 {
                near_phi(&mut g, seed % 2 == 0)
            } else {
                declarations + &expression
            };
            let dialect = Dialect::default()
                .platform(g.platform.parse().unwrap())
                .fuse(false);
            let model = Formula::parse_as(&text, dialect)
                .unwrap()
                .model("line", &Slope::phi());
            for _ in 0..6 {
                let from = g.rng.u64(..1 << 62) >> g.rng.u32(0..64);
                let to = from + (g.rng.u64(..=from + 9) >> g.rng.u32(0..64));
                let Some(error) = model.bound(&Range::new(from, to).unwrap()) else {
                    continue;
                };
                bounded += 1;
                for k in [from, to, g.rng.u64(from..=to), g.rng.u64(from..=to)] {
                    let value = model
                        .compute(k)
                        .unwrap()
                        .unwrap_or_else(|| panic!("{text} is undefined at {k}"));
                    let product =
                        Rational::from(model.slope().floor(Integer::from(k) << 2000)) >> 2000_u32;
                    let [least, most] =
                        [&error.lo, &error.hi].map(|e| (product.clone() + e).floor());
                    assert!(
                        least <= value && value <= most,
                        "{text} on {} at {k} in {from}..={to}",
                        g.platform
                    );
                }
            }
        }
        assert!(bounded > 2400, "only {bounded} blocks had a bound");
    }
}
