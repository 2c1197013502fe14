//! Generated lines of each language, through the sieve and mangled.
//!
//! The conformance tests run this file too, with five times as many lines.

use crate::common::{
    c_formulas::Generator,
    lines::{GRAMMARS, model_of, read_as},
    *,
};
use fastrand::Rng;
use phloor::{Engine, Error, Formula, Platform, Range, Search};

fn is_full_run() -> bool {
    env!("CARGO_CRATE_NAME") == "conformance"
}

/// How many of so many lines this test target takes.
fn share(lines: u32) -> u32 {
    if is_full_run() { lines } else { lines / 5 }
}

#[test]
fn the_sieve_and_the_count_agree_with_visiting_in_every_language() {
    for grammar in &GRAMMARS {
        let mut rng = Rng::with_seed(10);
        let mut telling = 0;
        for round in 0..share(300) {
            let text = grammar.expand(
                if round % 3 == 0 {
                    grammar.lines
                } else {
                    grammar.near_slope
                },
                2,
                &mut rng,
            );
            let from = rng.i64(..) >> rng.u32(if round % 2 == 0 { 30..64 } else { 42..50 });
            let search = Search::new(Range::new(from - 2000, from).unwrap());
            let models = [model_of(&text, grammar.language)];
            let mut sieved = Vec::new();
            let mut visited = Vec::new();
            let counts =
                phloor::write_csv(&search.clone().engine(Engine::Sieve), &models, &mut sieved)
                    .unwrap();
            phloor::write_csv(
                &search.clone().engine(Engine::Exhaustive),
                &models,
                &mut visited,
            )
            .unwrap();
            assert!(
                sieved == visited,
                "{}: {text} up to {from}",
                grammar.language
            );
            assert_eq!(
                search.count(&models[0]).unwrap().failures(),
                counts[0].failures(),
                "{text} up to {from}"
            );
            telling += u32::from(counts[0].method.sieve && counts[0].failures() > 0);
        }
        assert!(
            telling > if is_full_run() { 20 } else { 0 },
            "{}: only {telling} lines were sieved and had failures",
            grammar.language
        );
    }
}

#[test]
fn a_mangled_line_is_refused_with_a_caret_or_searched() {
    let pieces: Vec<&str> =
        "( ) ; , = // /* ** . e 0x n - >>> as let φ \0 \n 9e999999 1<<9999999 9**9**9 : # ' _ f L"
            .split(' ')
            .collect();
    for grammar in &GRAMMARS {
        let mut rng = Rng::with_seed(11);
        let mut accepted = 0;
        for _ in 0..share(1000) {
            let mut text: Vec<char> = grammar.expand(grammar.lines, 2, &mut rng).chars().collect();
            let at = rng.usize(..text.len());
            text.splice(
                at..(at + rng.usize(..3)).min(text.len()),
                rng.choice(&pieces).unwrap().chars(),
            );
            let text = String::from_iter(text);
            match read_as(&text, grammar.language) {
                Ok(formula) => {
                    let model = formula.model("line", &phloor::Slope::phi());
                    let wrong = wrong_up_to(&model, 20);
                    assert_eq!(
                        search("0", "20")
                            .threads(1)
                            .count(&model)
                            .unwrap()
                            .failures(),
                        wrong,
                        "{text}"
                    );
                    accepted += 1;
                }
                Err(error) => assert!(
                    matches!(&error, Error::Input(why) if why.ends_with('^')),
                    "{text}: {error}"
                ),
            }
        }
        assert!(
            (share(20)..share(900)).contains(&accepted),
            "{}: {accepted}",
            grammar.language
        );
    }
}

#[test]
fn mangled_formulas_never_panic() {
    let mut g = Generator {
        rng: fastrand::Rng::with_seed(11),
        platform: "x86-64",
    };
    let pieces = [
        "(",
        ")",
        ";",
        ",",
        "=",
        "//",
        "/*",
        "*/",
        "\n",
        ".",
        "e",
        "0x",
        "p",
        "'",
        "-",
        ">>",
        "k",
        "long ",
        "math.",
        "::",
        "φ",
        "\0",
        "e99999999999",
        "typedef ",
        "auto ",
        "{",
    ];
    let mut accepted = 0;
    for _ in 0..share(6000) {
        let (declarations, expression) = g.formula();
        let mut text: Vec<char> = (declarations + &expression).chars().collect();
        for _ in 0..g.rng.u32(1..3) {
            let at = g.rng.usize(..text.len());
            let piece = if g.rng.bool() { g.pick(&pieces) } else { "" };
            text.splice(at..(at + g.rng.usize(..3)).min(text.len()), piece.chars());
        }
        match Formula::parse(&String::from_iter(text), Platform::X86_64) {
            Ok(formula) => {
                let model = formula.model("f", &phloor::Slope::phi());
                assert_eq!(
                    search("0", "20")
                        .threads(1)
                        .count(&model)
                        .unwrap()
                        .failures(),
                    wrong_up_to(&model, 20)
                );
                assert_holds(
                    &phloor::explain(&model, 12345).unwrap().to_string(),
                    &["exact floor"],
                );
                accepted += 1;
            }
            Err(error) => assert!(error.to_string().ends_with('^')),
        }
    }
    assert!(accepted > share(300));
}
