//! `report`, and the files that are kept in `reports/`.

use crate::common::*;
use std::fs;
use tempfile::{TempDir, tempdir};

#[test]
fn the_kept_reports_are_fresh_and_small() {
    let dir = tempdir().unwrap();
    let kept = root().join("reports");
    for line in [
        "report --out .",
        "scan --model f64 --to 1e10 -o f64-to-1e10.csv",
        "scan --model f80 --to 1e12 -o f80-to-1e12.csv",
    ] {
        run_in(dir.path(), line).expect(0);
    }
    let generated: Vec<String> = names(&kept)
        .into_iter()
        .filter(|name| !["pitfall.md", "pitfall.zh.md"].contains(&name.as_str()))
        .collect();
    assert_eq!(generated, names(dir.path()), "run ./dev reports");
    for name in generated {
        assert!(
            read(kept.join(&name)) == read(dir.path().join(&name)),
            "reports/{name} is stale: run ./dev reports"
        );
    }
    assert!(
        names(&kept)
            .iter()
            .map(|name| fs::metadata(kept.join(name)).unwrap().len())
            .sum::<u64>()
            < 5_000_000
    );
}

#[test]
fn the_default_report_agrees_with_the_reference_values() {
    let file = |name: &str| read(root().join("reports").join(name));
    assert_holds(
        &file("summary.csv"),
        &["f64,,102334154,267914294,102334155,982186652881827560,1000000000000000000"],
    );
    assert_holds(
        &file("problems.csv"),
        &[
            "p3024,999999,,f64,safe,,",
            "51nod1185,1000000000000000000,,f80,breaks,7778742048,12586269024",
        ],
    );
    assert_holds(
        &file("precision.csv"),
        &["mpfr:49,49,93106690", "f128,113,61305790721611591"],
    );
    assert_holds(
        &file("README.md"),
        &["9.25e−17·N²", "3.32e−20·N²", "near k = 2^(p/2)"],
    );
    let page = file("index.html").replace("http://www.w3.org/2000/svg", "");
    assert!(page.matches("<svg ").count() == 4 && !page.contains("http") && !page.contains("src="));
}

#[test]
fn a_formula_stays_text_and_every_command_runs() {
    let dir = tempdir().unwrap();
    let text = "-(-k)*1.6180339887+k%2*1e-30 /* <script>alert('x')</script> {title}\n```\n# $(touch run) | */";
    let mut report = command(
        dir.path(),
        "report --out r --to 1e8 --model f32 --platform msvc --formula",
    );
    Ran::from(report.arg(text).output().unwrap()).expect(0);
    let file = |name: &str| read(dir.path().join("r").join(name));
    assert!(
        !file("index.html").contains("<script") && file("index.html").matches("<h1").count() == 1
    );
    assert_eq!(
        records(&file("summary.csv"))[1]["formula"],
        format!("'{text}")
    );
    for block in crate::common::transcripts::blocks(&file("README.md"))
        .into_iter()
        .filter(|(language, text)| language == "sh" && text.starts_with("phloor"))
    {
        shell(
            dir.path(),
            &format!("set -e; phloor() {{ \"$PHLOOR\" \"$@\"; }}\n{}", block.1),
        )
        .expect(0);
    }
    assert_eq!(names(dir.path()), ["r"]);
}

#[test]
fn any_range_slope_and_model_gives_a_report() {
    let dir = tempdir().unwrap();
    for options in [
        "--to 1",
        "--to 12345 --model mpfr:2,dec:0 --formula 0 --formula 1/0 --slope phi",
        "--from 1e999 --to 1e1000 --model f64,dec:30,mpfr:10000",
        "--from -9 --to -9",
        "--to 5e9 --slope wythoff:3",
        "--slope sqrt(2)/1e30 --model f32",
        "--slope (1e39+sqrt(2))/1 --model f32",
    ] {
        run_in(dir.path(), &format!("report --out r {options}")).expect(0);
        assert!(
            !read(dir.path().join("r/index.html")).contains("NaN"),
            "{options}"
        );
    }
}

#[test]
fn a_report_calls_safe_and_smallest_only_what_is() {
    let dir = tempdir().unwrap();
    let formulas = [
        "(k*k+(long long)(k*k*sqrtl(5)))/(2*k)",
        "k*1.618033988749895+0/(k-1000)",
        "(unsigned)(long long)((float)k*103.55417527999327L)>>6",
    ];
    let options: String = formulas
        .iter()
        .map(|text| format!(" --formula '{text}'"))
        .collect();
    run_in(
        dir.path(),
        &format!("report --out r --to 1e6 --model f64 {options}"),
    )
    .expect(0);
    let file = |name: &str| read(dir.path().join("r").join(name));
    let rows = [
        "51nod1072,2000000,,formula1,breaks,1,1\n",
        "poj1067,1000000000,,formula2,breaks,0,1000\n",
    ];
    assert_holds(&file("problems.csv"), &rows);
    let smallest = file("README.md")
        .lines()
        .find(|line| line.starts_with("| poj1067"))
        .unwrap()
        .to_owned();
    // A loop in C over every k finds the same.
    assert!(smallest.ends_with("| `1 41475559` |"), "{smallest}");
    assert_eq!(records(&file("summary.csv"))[2]["safe_to_pile"], "999");
    let row = file("README.md")
        .lines()
        .find(|line| line.starts_with("| hdu6869"))
        .unwrap()
        .to_owned();
    assert!(
        row.contains("only slack 0 searched") && !row.contains("safe"),
        "{row}"
    );
    assert_holds(
        &file("README.md"),
        &[env!("CARGO_PKG_VERSION"), formulas[2]],
    );
}

#[test]
fn the_least_terms_are_those_of_the_listed_failures() {
    let file = |name: &str| read(root().join("reports").join(name));
    let mut fibonacci = vec![1_u64, 2];
    while let [.., a, b @ ..10_000_000_000] = fibonacci[..] {
        fibonacci.push(a + b);
    }
    let smallest_term = |mut k: u64| loop {
        let term = *fibonacci.iter().rfind(|term| **term <= k).unwrap();
        if term == k {
            return term;
        }
        k -= term;
    };
    let listed = records(&file("f64-to-1e10.csv"));
    let least = listed
        .iter()
        .map(|row| smallest_term(row["k"].parse().unwrap()))
        .min();
    assert_eq!(least, Some(317_811));
    assert_holds(&file("least-terms.csv"), &["f64,10000000000,317811,\n"]);
    assert_holds(
        &file("README.md"),
        &["F28 = 317,811", "| 141422324 | F40 + F38 | below |"],
    );
    let drawn = records(&file("wedge.csv"));
    let failing: Vec<&String> = drawn
        .iter()
        .filter(|row| row["fails"] == "true")
        .map(|row| &row["k"])
        .collect();
    assert!(failing.len() == 30 && listed.iter().map(|row| &row["k"]).take(30).eq(failing));
}

/// The Markdown of a report, and a folder with its files in `r`.
fn report(options: &str) -> (String, TempDir) {
    let dir = tempdir().unwrap();
    run_in(dir.path(), &format!("report -o r {options}")).expect(0);
    (read(dir.path().join("r/README.md")), dir)
}

fn first_screen(markdown: &str) -> &str {
    markdown.split_once("A shortcut can fail").unwrap().0
}

#[test]
fn a_line_is_held_to_its_own_meaning_and_fixed_on_the_first_screen() {
    let (text, dir) = report("--formula 'int(n*0.7)' --lang python --to 1e6");
    assert_holds(
        first_screen(&text),
        &[
            "`floor(k*0.7)`, which is what the line means",
            "int(n*0.7)",
            "**k = 90**: it gives 62, not 63",
            "n*7//10",
        ],
    );
    assert_holds(&text, &["**formula1** is ` int(n*0.7) `"]);
    assert_holds(
        &read(dir.path().join("r/distance.svg")),
        &["formula1 error", "first failure"],
    );
    let (text, _) = report("--formula 'round(k*phi)' --to 1000");
    assert_holds(first_screen(&text), &["**Warning:** it does not compute"]);
    assert!(!text.contains("math."), "the fix for C++ is in Python");
}

#[test]
fn only_a_report_on_phi_speaks_of_it() {
    // The floors of k·√2 decide a game too.
    let (text, dir) = report("--slope sqrt(2) --to 1e9 --model f64");
    for word in ["φ", "phi", "pile", "Wythoff", "udge", "pitfall"] {
        assert!(!text.contains(word), "{word}");
    }
    let files = names(&dir.path().join("r"));
    assert!(
        !files
            .iter()
            .any(|name| name.starts_with("pitfall") || name == "problems.csv")
    );
    assert_holds(first_screen(&text), &["return isqrt(2*k*k)\n"]);
}

#[test]
fn a_signed_range_has_its_safe_interval_around_zero() {
    let (text, _) =
        report("--slope log10(2) --formula (k*315653)>>20 --lang c --from -1e4 --to 1e4");
    assert_holds(first_screen(&text), &["safe from k = −2,620 to k = 2,620"]);
    for (slope, from, to) in [("0.7", -3000, 2000), ("pi", -5000, -40), ("phi", -70, 0)] {
        let (_, dir) = report(&format!(
            "--slope {slope} --model bf16,dec:3,f64 --from {from} --to {to}"
        ));
        let file = |name: &str| records(&read(dir.path().join("r").join(name)));
        for row in file("summary.csv") {
            let model = model(&row["model"], slope);
            let fails = |k: &i32| model.compute(*k).unwrap() != Some(model.slope().floor(*k));
            let centre = 0.clamp(from, to);
            let below = (from..=centre).rfind(fails).map_or(from, |k| k + 1);
            let above = (centre..=to).find(fails).map_or(to, |k| k - 1);
            let ends = [below, above].map(|k| {
                if fails(&centre) {
                    String::new()
                } else {
                    k.to_string()
                }
            });
            assert_eq!(
                [&row["safe_from_k"], &row["safe_to_k"]],
                ends.each_ref(),
                "{row:?}"
            );
            assert_eq!(
                row["failures"],
                (from..=to).filter(fails).count().to_string()
            );
            let mut listed = file("first-failures.csv");
            listed.retain(|failure| {
                failure["model"] == row["model"] && failure["k"].parse::<i32>().unwrap() < centre
            });
            let nearest = (from..centre)
                .rev()
                .filter(fails)
                .take(5)
                .map(|k| k.to_string());
            assert!(
                nearest.eq(listed.iter().rev().map(|failure| failure["k"].clone())),
                "{row:?}"
            );
        }
    }
}

#[test]
fn many_models_make_no_wide_table_and_shares_have_one_unit() {
    let (text, dir) = report("--model mpfr:24..64 --slope sqrt(3) --to 1e7");
    assert!(text.lines().all(|line| line.matches('|').count() <= 9));
    assert_eq!(first_screen(&text).matches("\n| mpfr:").count(), 41);
    assert_holds(first_screen(&text), &["`mpfr:P` is binary floating point"]);
    assert_eq!(records(&read(dir.path().join("r/summary.csv"))).len(), 41);
    assert!(!text.contains('%'));
}

#[test]
fn a_least_term_lies_within_its_range() {
    let (text, dir) = report("--slope log10(2) --to 100 --model dec:1,dec:2,mpfr:9");
    let rows = records(&read(dir.path().join("r/least-terms.csv")));
    assert!(!rows.is_empty() && !text.contains("1 decimals"));
    for row in rows {
        let terms = [&row["least_term_below"], &row["least_term_above"]];
        assert!(
            terms
                .iter()
                .all(|term| term.is_empty() || n(term) <= n(&row["to"])),
            "{row:?}"
        );
    }
}

#[test]
fn a_count_that_ends_with_its_variable_says_so() {
    let (text, _) = report("--formula 'short k; k*0.75+0.1'");
    assert_holds(
        &text,
        &[
            "safe for every value that its variable can hold",
            "32,767. Its variable goes no further.",
        ],
    );
}

#[test]
fn the_decade_in_which_a_variable_ends_has_its_row() {
    let (markdown, _dir) = report("--formula 'uint8_t v; (v*77)>>8' --slope 0.299 --lang c");
    assert_holds(&markdown, &["59 results too high", "| 255 | 49 |"]);
}

#[test]
fn the_advice_runs_in_python_and_is_exact() {
    for (target, from) in [
        ("floor(k*phi)", "0"),
        ("floor(k*0.7)", "0"),
        ("floor(k*pi)", "-1e18"),
        ("trunc(k*log10(2))", "-1e18"),
    ] {
        let options = format!("--exact '{target}' --from {from} --to 1e18");
        let (text, dir) = report(&format!("{options} --model bf16"));
        let mut blocks = crate::common::transcripts::blocks(&text);
        blocks.retain(|(language, _)| language == "python");
        let first = if from == "0" { n("0") } else { -n("1e18") };
        let ks = [first.clone(), first + 90, n("102334155"), n("1e18-1")];
        let target: phloor::Target = target.parse().unwrap();
        let (mut program, mut expected) = (blocks.remove(0).1, String::new());
        // `need` sets its lines of Python in by four spaces.
        let needs = run(&format!("need {options}")).expect(0);
        let lines = needs.lines().filter_map(|line| line.strip_prefix("    "));
        let (imports, expressions): (Vec<_>, Vec<_>) =
            lines.partition(|line| line.starts_with("from"));
        assert!(!expressions.is_empty(), "{needs}");
        program += &(imports.join("\n") + "\n");
        for expression in expressions.into_iter().chain(["exact(k)"]) {
            for k in &ks {
                program += &format!("k = {k}; print({expression})\n");
                expected += &format!("{}\n", target.value(k).unwrap());
            }
        }
        put(dir.path(), "advice.py", program);
        assert_eq!(shell(dir.path(), "python3 advice.py").expect(0), expected);
    }
}

#[test]
fn a_report_ends_with_the_commands_that_verify_it() {
    let (text, dir) = report("--slope 0.7 --from -300 --to 1e6 --model bf16,f64:up,dec:0");
    assert!(text.ends_with("```\n"));
    assert_holds(&text, &["cannot check dec:0", "furthest counts of bf16."]);
    let (_, commands) = crate::common::transcripts::blocks(&text).pop().unwrap();
    // The precisions take seconds, and are verified in `tests/conformance`.
    let verify = format!(
        "set -e; cd r\n{}",
        commands.replace("python3 verify.py precision.csv", ":")
    );
    let confirmed = shell(dir.path(), &verify).expect(0);
    assert_holds(
        &confirmed,
        &[
            "verify.py: OK",
            "bf16: the list has all 10 failures",
            "f64:up: ",
        ],
    );
    let (text, dir) = report("--slope pi --to 100 --model bf16");
    assert_holds(&text, &["cannot check this report"]);
    assert!(dir.path().join("r/verify.py").exists() && !text.contains("python3"));
}

#[test]
fn a_plot_of_decades_takes_both_signs_and_needs_two_of_them() {
    let has_plot = |range: &str| {
        let (_, dir) = report(&format!(
            "--slope log10(2) --formula (k*315653)>>20 --lang c {range}"
        ));
        dir.path().join("r/decades.svg").exists()
    };
    assert!(!has_plot("--from -1e4 --to 1e4") && has_plot("--from -1e5 --to 100"));
}

#[test]
fn counts_go_as_far_as_a_few_seconds_take_them() {
    let (text, dir) = report(
        "--slope sqrt(2) --from 1e10 --to 1e11 --model f32 --formula k*sqrt(k)/sqrt(k)*1.414",
    );
    let rows = records(&read(dir.path().join("r/summary.csv")));
    let count = records(
        &run("count --slope sqrt(2) --from 1e10 --to 1e11 --model f32 --format csv").expect(0),
    );
    assert_eq!(rows[0]["failures"], count[0]["failures"]);
    assert_eq!(rows[1]["counted_to"], "10000000000");
    assert_holds(
        &text,
        &["Counting further would take more than a few seconds"],
    );
}
