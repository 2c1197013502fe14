//! Lists the first five k at which `double` gets ⌊kφ⌋ wrong. Run it with `cargo run --example list_failures`.

use phloor::{Model, Range, Search, Slope};

fn main() -> phloor::Result<()> {
    let double = Model::new("double", &Slope::phi())?;
    let search = Search::new(Range::try_from(1..=10_u64.pow(18))?);
    for failure in search.failures(&double).take(5) {
        let failure = failure?;
        println!(
            "At k = {}, the exact value is {}.",
            failure.k, failure.exact
        );

        // This machine's own arithmetic confirms the failure.
        let computed = (failure.k.to_f64() * ((1.0 + 5_f64.sqrt()) / 2.0)) as u64;
        println!("    A double gives {computed}.");
        assert!(failure.exact != computed && failure.computed == Some(computed.into()));
    }
    Ok(())
}
