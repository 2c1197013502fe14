//! What was written against release b218e26, or stored by it, still works. The examples are those of
//! its documentation, word for word, and `tests/released` holds files that it wrote or read.

use crate::common::*;

#[test]
fn example_of_error() {
    let error = phloor::parse_whole("2.5").unwrap_err();
    assert!(matches!(error, phloor::Error::Input(_)));
}

#[test]
fn example_of_number() -> phloor::Result<()> {
    assert_eq!(phloor::parse_whole("2^53+1")?, 9_007_199_254_740_993_u64);

    Ok(())
}

#[test]
fn example_of_range() -> phloor::Result<()> {
    let range = phloor::Range::new(1, phloor::parse_whole("1e12")?)?;
    assert_eq!(*range.to(), 1_000_000_000_000_u64);

    Ok(())
}

#[test]
fn example_of_slope() -> phloor::Result<()> {
    {
        use phloor::Slope;
        let slope: Slope = "(2+sqrt(20))/4".parse()?;
        assert_eq!(slope, Slope::phi());
    }
    {
        assert_eq!(phloor::Slope::phi().to_string(), "phi");
    }
    {
        let root_three = phloor::Slope::new(0, 3, 1)?;
        assert_eq!(root_three.floor(1000), 1732);
    }
    {
        assert_eq!(phloor::Slope::phi().floor(102_334_155), 165_580_140);
    }
    Ok(())
}

#[test]
fn example_of_formula() -> phloor::Result<()> {
    use phloor::{Formula, Platform, Range, Search, Slope};
    let formula = Formula::parse("k/((sqrt(5)-1)/2)", Platform::X86_64)?;
    let count =
        Search::new(Range::new(1, 10_u64.pow(9))?).count(&formula.model("mine", &Slope::phi()))?;
    assert_eq!((count.too_high, count.too_low), (4.into(), 11.into()));

    Ok(())
}

#[test]
fn example_of_lib() -> phloor::Result<()> {
    use phloor::{Model, Range, Search, Slope};

    let double = Model::new("f64", &Slope::phi())?;
    let search = Search::new(Range::new(1, 10_u64.pow(12))?);
    assert_eq!(search.first(&double)?.unwrap().k, 102_334_155);
    assert_eq!(search.count(&double)?.failures(), 93_930_144);

    Ok(())
}

#[test]
fn example_of_model() -> phloor::Result<()> {
    {
        use phloor::{Model, Slope};
        let double = Model::new("double", &Slope::phi())?;
        assert_eq!(double.name(), "f64");
        assert_eq!(double.compute(102_334_155)?.unwrap(), 165_580_141);
        assert_eq!(double.slope().floor(102_334_155), 165_580_140);
    }
    {
        use phloor::{Model, Platform, Slope};
        assert_eq!(
            Model::on_platform("long-double", &Slope::phi(), Platform::Msvc)?.name(),
            "f64"
        );
    }
    Ok(())
}

#[test]
fn example_of_platform() -> phloor::Result<()> {
    assert_eq!("MSVC".parse::<phloor::Platform>()?, phloor::Platform::Msvc);

    Ok(())
}

#[test]
fn example_of_explain() -> phloor::Result<()> {
    use phloor::{Model, Slope};
    let explanation = phloor::explain(&Model::new("f64", &Slope::phi())?, 102_334_155)?;
    assert_ne!(explanation.computed, Some(explanation.exact.clone()));
    assert!(explanation.to_string().contains("165580140 267914295"));

    Ok(())
}

#[test]
fn example_of_rows() -> phloor::Result<()> {
    use phloor::{Model, Range, Search, Slope};
    let mut csv = Vec::new();
    phloor::write_csv(
        &Search::new(Range::new(1, 3000)?),
        &[Model::new("f32", &Slope::phi())?],
        &mut csv,
    )?;
    assert_eq!(csv, b"k,model,exact,computed,error\n2584,f32,4180,4181,1\n");

    Ok(())
}

#[test]
fn example_of_count() -> phloor::Result<()> {
    use phloor::{Model, Range, Search, Slope};
    let count =
        Search::new(Range::new(1, 10_u64.pow(15))?).count(&Model::new("f64", &Slope::phi())?)?;
    assert_eq!(count.too_high, 94_173_541_821_825_u64);
    assert_eq!(count.method.to_string(), "closed-form");

    Ok(())
}

#[test]
fn example_of_search() -> phloor::Result<()> {
    {
        assert_eq!(
            "exhaustive".parse::<phloor::Engine>()?,
            phloor::Engine::Exhaustive
        );
    }
    {
        use phloor::{Engine, Model, Range, Search, Slope};
        let float = Model::new("f32", &Slope::phi())?;
        let search = Search::new(Range::new(1, 1_000_000)?)
            .engine(Engine::Exhaustive)
            .threads(2);
        assert_eq!(search.count(&float)?.failures(), 43_709);
    }
    {
        use phloor::{Model, Range, Search, Slope};
        use std::ops::ControlFlow;
        let mut found = Vec::new();
        Search::new(Range::new(1, 10_u64.pow(10))?).scan(
            &[Model::new("f80", &Slope::phi())?],
            |failure| {
                found.push(failure.k);
                ControlFlow::Continue(())
            },
        )?;
        assert_eq!(found, [4_807_526_976_u64, 6_643_838_879, 9_615_053_952]);
    }
    {
        use phloor::{Model, Range, Search, Slope};
        let search = Search::new(Range::new(1, 10_u64.pow(18))?);
        let failure = search.first(&Model::new("f128", &Slope::phi())?)?.unwrap();
        assert_eq!(failure.k, 61_305_790_721_611_591_u64);
        assert!(
            search
                .first(&Model::new("mpfr:128", &Slope::phi())?)?
                .is_none()
        );
    }
    Ok(())
}

#[test]
fn example_of_need() -> phloor::Result<()> {
    let need = phloor::need(&phloor::Slope::phi(), 10_u64.pow(10))?;
    assert_eq!(
        (
            need.least_safe_bits,
            need.all_safe_from_bits,
            need.least_safe_decimals
        ),
        (63, 66, 19)
    );

    Ok(())
}

#[test]
fn its_problem_files_test_sets_and_lists_are_read() {
    let dir = root().join("tests/released");
    assert_holds(
        &run_in(&dir, "audit mine.toml tests").expect(0),
        &["mine: 2 inputs", "every answer exact"],
    );
    assert_eq!(
        run("scan --to 3e8").expect(0),
        read(dir.join("failures.csv"))
    );
}
