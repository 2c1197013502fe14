//! The claims of the pitfall page, some of which are about Java, and its calculator in Chromium and Firefox.

use super::browser::{Browser, HEIGHT, in_each_browser};
use crate::common::{
    transcripts::{blocks, run_transcripts},
    *,
};

const TYPES: [&str; 4] = ["f32", "f64", "f80", "f128"];
const PAGES: [&str; 2] = ["pitfall.html", "pitfall.zh.html"];
const LINK_WITHIN: &str = "all('a[href^=\"#\"]')[0]";

/// Runs a test on a page in each browser.
fn on_page(page: &str, test: impl Fn(&mut Browser)) {
    in_each_browser(|browser| {
        browser.open(&root().join("reports").join(page));
        test(browser);
    });
}

#[test]
fn its_transcripts_hold() {
    if available("a JDK", "javac -version") {
        assert!(run_transcripts(&root().join("reports/pitfall.md")) > 15);
    }
}

#[test]
fn the_calculator_agrees_with_explain() {
    on_page(PAGES[0], |browser| {
        let mut rng = fastrand::Rng::with_seed(8);
        let random = (0..40).map(|_| rng.u128(..) >> rng.u32(9..128));
        let ks: Vec<String> = [
            0,
            1,
            2584,
            102_334_155,
            141_422_324,
            4_807_526_976,
            (1 << 53) + 1,
            61_305_790_721_611_591,
        ]
        .into_iter()
        .chain(random)
        .map(|k| k.to_string())
        .collect();
        for k in ks {
            let text = run(&format!(
                "explain {k} --model {} --format json",
                TYPES.join(",")
            ))
            .expect(0);
            let json: serde_json::Value = serde_json::from_str(&text).unwrap();
            let mut expected = format!("⌊kφ⌋ = {}.", json["exact"].as_str().unwrap());
            for model in json["models"].as_array().unwrap() {
                let verdict = if model["right"] == true {
                    "right"
                } else {
                    "wrong"
                };
                expected += &format!(
                    ";{}, which is {verdict}.",
                    model["computed"].as_str().unwrap()
                );
            }
            browser.enter(&k);
            let shown = browser.texts("#message, #types p");
            assert!(shown.ends_with(&expected), "{shown}\n{expected}");
        }
    });
}

#[test]
fn its_buttons_step_through_the_failures_that_scan_lists_and_stay_put() {
    for (page, after) in PAGES.into_iter().zip(["0", "100000000000000000000"]) {
        on_page(page, |browser| {
            for (place, model) in TYPES.into_iter().enumerate() {
                browser.enter(after);
                // To this type's result, which on a phone is far below the field.
                browser.value(&format!(
                    "all('#types section')[{place}].scrollIntoView({{block: 'center'}})"
                ));
                let button = format!("all('#steps button')[{place}]");
                let places = [browser.place(&button), browser.place("numbers")];
                assert!(
                    places
                        .iter()
                        .all(|(_, y)| (0.0..f64::from(HEIGHT)).contains(y)),
                    "{places:?}"
                );
                let line = format!("scan --model {model} --from {after}+1 --to 1e21 --limit 25");
                for row in records(&run(&line).expect(0)) {
                    browser.press_at(places[0]);
                    assert_eq!(browser.text("numbers.value"), row["k"], "{page} {model}");
                    assert_eq!([browser.place(&button), browser.place("numbers")], places);
                }
            }
        });
    }
}

#[test]
fn it_reads_a_number_as_the_command_line_does() {
    on_page(PAGES[0], |browser| {
        let alike = [
            "1e9",
            "2.5E9",
            "10^18",
            "10**18",
            "2^53+1",
            "2^3^2",
            "2 * 10 ^ 6",
            "2·10^6",
            "1e7-9e6",
            "(10^3)^2",
            "1_000_000",
            "1,000,000",
            "1,000",
            "1 000",
            "12 345 678",
            " 42 ",
            "+7",
            "007",
            "1000.0",
            "10²",
        ];
        let others = [
            ("10⁹", "1e9"),
            ("1，000", "1000"),
            ("10 - 3", "7"),
            ("45×10¹²", "45e12"),
            ("4.5·10¹³", "45e12"),
            ("１０２３３４１５５", "102334155"),
            ("1\u{202f}000\u{a0}000", "1e6"),
        ];
        for (typed, meant) in alike.map(|text| (text, text)).into_iter().chain(others) {
            browser.enter(typed);
            let expected = format!("Exactly, k = {} gives", n(meant));
            assert!(browser.texts("#message").starts_with(&expected), "{typed}");
            assert!(!browser.texts("#message").contains("player"), "{typed}");
        }
    });
}

#[test]
fn it_says_what_is_wrong_with_other_input() {
    on_page(PAGES[0], |browser| {
        let long = "9".repeat(37);
        for typed in [
            "<img src=x>",
            "-5",
            "1.5",
            "1.000",
            "1,5",
            "0,618",
            "1,500e6",
            "2,500*10^6",
            "3 -10",
            "10, -3",
            " ",
            "1 2 3",
            "10₉",
            "①",
            "½",
            "10⁻³",
            "9^9^9",
            "1e999999",
            &long,
        ] {
            browser.enter(typed);
            let shown = browser.texts("#message, #types p, img");
            assert!(
                shown.starts_with("Type one k") && !shown.contains(';'),
                "{typed}: {shown}"
            );
        }
        for (typed, k, piles) in [
            ("100 162", "Type 100162", "100, 162"),
            ("2，584", "Type 2584", "2, 584"),
            ("10 -3", "Type 7", "10, 3"),
        ] {
            browser.enter(typed);
            assert_holds(
                &browser.texts("#message"),
                &["one number or two piles", k, piles],
            );
        }
        browser.enter("1234,5678");
        assert_holds(&browser.texts("#message"), &["The piles are 1234 and 5678"]);
    });
}

#[test]
fn with_two_piles_the_colour_follows_the_winner() {
    on_page(PAGES[0], |browser| {
        for (typed, winner, colours) in [
            ("267914295 165580140", "loses", "wrong wrong right right"),
            ("165580141 267914296", "wins", "right wrong right right"),
            // The same k, at which two types have a wrong floor.
            ("5 102334160", "wins", "right right right right"),
            ("100, 162", "loses", "right right right right"),
            ("3，5", "loses", "right right right right"),
            ("1e3 1,001", "wins", "right right right right"),
        ] {
            browser.enter(typed);
            assert!(
                browser
                    .texts("#message")
                    .ends_with(&format!("The player to move {winner}.")),
                "{typed}"
            );
            let shown =
                browser.text("all('#types section').map((card) => card.className).join(' ')");
            assert_eq!(shown, colours, "{typed}");
        }
        browser.press("all('#steps button')[1]");
        assert_eq!(browser.text("numbers.value"), "165580140 267914295");
    });
}

#[test]
fn k_survives_a_reload_a_link_and_a_change_of_language() {
    on_page(PAGES[0], |browser| {
        browser.enter("2^53+1");
        browser.follow(LINK_WITHIN);
        browser.reload();
        assert_eq!(browser.text("numbers.value"), "2^53+1");
        browser.follow("all('a')[0]");
        assert_eq!(
            browser.text("document.documentElement.lang + ' ' + numbers.value"),
            "zh 2^53+1"
        );
        browser.open(&root().join("reports/pitfall.html?k=4180+6764"));
        assert_holds(&browser.texts("#message"), &["k = 2584", "loses"]);
    });
}

#[test]
fn the_field_agrees_with_the_address_after_back_and_forward() {
    on_page(PAGES[0], |browser| {
        browser.enter("5");
        browser.follow(LINK_WITHIN);
        browser.enter("77");
        for (way, k) in [("back", "5"), ("forward", "77")] {
            let travel = format!(
                "new Promise((done) => (addEventListener('popstate', () => done()), history.{way}()))"
            );
            browser.value(&travel);
            let shown = browser.text("[numbers.value, location.search, all('a')[0].search].join()");
            assert_eq!(shown, format!("{k},?k={k},?k={k}"));
            assert_holds(&browser.texts("#message"), &[&format!("k = {k} ")]);
        }
    });
}

#[test]
fn the_fixes_can_be_copied() {
    for (page, markdown) in PAGES.into_iter().zip(["pitfall.md", "pitfall.zh.md"]) {
        on_page(page, |browser| {
            let mut programs = blocks(&read(root().join("reports").join(markdown)));
            programs.retain(|(language, _)| language != "console");
            assert_eq!(browser.value("all('.copy').length"), programs.len());
            for (place, (_, program)) in programs.iter().enumerate() {
                browser.press(&format!("all('.copy')[{place}]"));
                assert_eq!(browser.text("navigator.clipboard.readText()"), *program);
            }
        });
    }
}

#[test]
fn the_chinese_page_has_no_english_but_names() {
    on_page(PAGES[1], |browser| {
        let names = [
            "English", "long", "double", "float", "binary", "isqrt", "MSVC", "GCC", "Nod",
            "Python", "Java", "Rust", "phloor",
        ];
        browser.value("all('code, noscript, style, script').forEach((node) => node.remove())");
        let text = browser.text(
        "[document.title, document.body.textContent, ...all('svg').map((plot) => plot.ariaLabel), \
         ...Object.values(calculator.dataset).map((words) => words.replace(/{\\w+}/g, ''))].join(' ')",
    );
        let words = text.split(|c: char| !c.is_ascii_alphabetic());
        let english: Vec<&str> = words
            .filter(|word| word.len() > 2 && !names.contains(word))
            .collect();
        assert_eq!(english, [""; 0]);
    });
}
