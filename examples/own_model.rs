//! Searches a function of your own for failures. Run it with `cargo run --example own_model`.

use phloor::{Model, Range, Search, Target};

/// 29 % of an amount, rounded down, as many programs compute it.
fn discount(cents: i64) -> i64 {
    (cents as f64 * 0.29) as i64
}

fn main() -> phloor::Result<()> {
    let exact: Target = "floor(k*29/100)".parse()?;
    let model = Model::from_fn("discount", &exact, |cents| Some(discount(cents)));
    let count = Search::new(Range::try_from(1..=1_000_000)?).count(&model)?;
    println!(
        "discount is wrong for {} of the first million amounts.",
        count.failures()
    );
    if let Some(cents) = &count.first_k {
        println!("The first of them is {cents}.");
    }

    // A plain loop in integers confirms the count.
    let wrong = (1..=1_000_000).filter(|&cents| discount(cents) != cents * 29 / 100);
    assert_eq!(count.failures(), wrong.count());
    Ok(())
}
