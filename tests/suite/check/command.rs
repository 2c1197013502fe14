//! `check`, and what the commands say about a line's language and compiler.

use crate::common::*;

#[test]
fn says_what_was_meant_where_it_fails_and_what_to_write() {
    let text = run("check 'int(n*0.29)' --lang python").expect(1);
    assert_holds(
        &text,
        &[
            "floor(n*0.29), for every whole n",
            "at n = 100 it gives 28, not 29",
            "n*29//100",
            "1e18",
        ],
    );
    assert!(text.lines().count() <= 8);
    let json = check("int e; (e*315653)>>20", "--lang c --from -2620 --to 2620");
    assert_eq!(
        (&json["verdict"], &json["exact"], &json["guessed"]),
        (&"right".into(), &"floor(k*log10(2))".into(), &true.into())
    );
    assert_holds(
        &json["notes"].to_string(),
        &["guessed that 315653/2^20 stands for log10(2)", "--slope"],
    );
    assert_eq!(
        check(
            "(k*78913)>>18",
            "--slope 78913/262144 --to 1e9 --type k=long"
        )["verdict"],
        "right"
    );
    assert_eq!(
        check("Math.floor(n*0.5)", "--lang javascript")["to"],
        "9007199254740992"
    );
    assert_eq!(check("int n; n*3/2", "--lang java")["to"], "1431655765");
    assert_eq!(
        check("(long long)(k/3.0*3+k%3*1e-30)", "--slope 1 --lang c")["verdict"],
        "unknown"
    );
    assert_eq!(run("check 'sqrt(k)'").code, 2);
}

#[test]
fn a_platform_without_128_bits_gets_a_fix_for_as_far_as_64_reach() {
    for platform in ["i386", "msvc"] {
        for line in ["(long long)(k*(1+sqrt(5))/2)", "(long long)(k*M_PI)"] {
            let json = check(line, &format!("--platform {platform}"));
            let reach = n(json["replacement_to"].as_str().unwrap());
            assert!(reach >= 1_000_000_000, "{json:#}");
        }
    }
}

#[test]
fn a_fix_for_a_line_with_an_offset_keeps_the_lines_own_rounding() {
    let json = check("int x; (int)(x*0.35+0.5)", "--from -1000 --to 1000");
    assert_eq!(json["replacement"], "int x; (x*35+50)/100");
    let json = check("round(n*1.15-0.3)", "--lang python --step 1 --to 3000");
    assert_eq!(json["replacement"], "round((n*115-30)/100)");
    assert_eq!(json["replacement_to"], "3000");
}

#[test]
fn a_fix_for_inputs_from_zero_up_is_offered_with_that_condition() {
    for (line, options, fix) in [
        ("int(n*0.7)+1", "--lang python --step 1", "n*7+10"),
        ("int x; x*9/5+32", "--lang c", "(long long)x*"),
        ("int(k*(1+math.sqrt(5))/2)", "", "isqrt(5*k*k)"),
        // Below zero, the first of these lines gives 0 and the second wraps around.
        ("(n as f64*0.7) as u32", "--type n=i32", "*7/10"),
        (
            "(n*0.7+1)>>>0",
            "--lang javascript --step 1 --to 1e6",
            "n*7+10",
        ),
    ] {
        let json = check(line, options);
        assert_holds(&json["replacement"].to_string(), &[fix]);
        assert_holds(&json["replacement_if"].to_string(), &["not negative"]);
    }
}

#[test]
fn a_fix_gives_up_little_of_its_range_for_negative_inputs() {
    for (line, options, reach) in [
        ("long n; (int)(n*0.7-3)", "--lang java", "3e9"),
        ("long n; (long)(n*0.35+7)", "--lang java --to 9e18", "9e18"),
    ] {
        let json = check(line, options);
        let end = n(json["replacement_to"].as_str().unwrap());
        assert!(end >= n(reach), "{json:#}");
    }
}

#[test]
fn gives_what_the_real_program_does() {
    let first =
        |options: &str| records(&run(&format!("first --format csv {options}")).expect(0)).remove(0);
    let wide = "--formula 'long double phi=(1+sqrtl(5))/2; floor(k*phi)'";
    assert_eq!(first(&format!("{wide} --lang c"))["k"], "102334155");
    assert_eq!(first(wide)["k"], "4807526976");
    assert_holds(
        &run(&format!("first {wide}")).err,
        &["C accepts it too", "--lang c"],
    );
    for (platform, failures) in [
        ("aarch64", "8881"),
        ("apple-arm64", "8881"),
        ("aarch64 --fuse off", "10390"),
    ] {
        let line = format!(
            "count --to 1e10 --formula '(k+k*sqrt(5))/2' --platform {platform} --format csv"
        );
        assert_eq!(records(&run(&line).expect(0))[0]["failures"], failures);
    }
    for (line, language, k, value) in [
        ("Math.floor(k/2+k*Math.sqrt(5)/2)", "javascript", 5, 8_i64),
        (
            "int(k*(1+sqrt(5))/2)",
            "python",
            3_000_000_000_i64,
            4_854_101_966,
        ),
        (
            "(int)(k*(1+Math.sqrt(5))/2)",
            "java",
            3_000_000_000,
            2_147_483_647,
        ),
        ("int(abs(a-b)*(1+5**0.5)/2)", "python", 10, 16),
        (
            "public static double s=Math.sqrt(5); (int)((b-a)*(1+s)/2)",
            "java",
            10,
            16,
        ),
    ] {
        let dialect = phloor::Dialect::default().language(language.parse().unwrap());
        let model = phloor::Formula::parse_as(line, dialect)
            .unwrap()
            .model("line", &phloor::Slope::phi());
        assert_eq!(model.compute(k).unwrap().unwrap(), value, "{line}");
    }
}

#[test]
fn what_depends_on_the_compiler_is_said_and_qualifies_the_summary() {
    for (options, premise) in [
        (
            "--formula 'k*sqrtq(2)' --slope 'sqrt(2)'",
            "sqrtq is correctly rounded",
        ),
        (
            "--formula '(k+sqrtf(5*k*k))/2' --platform i386",
            "sqrtf rounds to float",
        ),
        (
            "--formula 'k*1.618033988749895' --platform i386",
            "literals have 80 bits",
        ),
        (
            "--formula 'k*0.618033988749895+k*1.0000000000000002' --fuse on",
            "fuses as gcc does",
        ),
        (
            "--formula '(__int128)k*1618034/1000000' --platform msvc",
            "has __int128",
        ),
        ("--formula 'k*(1+pow(5,0.5))/2'", "pow is correctly rounded"),
    ] {
        let ran = run(&format!("scan --to 1000 {options}"));
        let summary = ran
            .err
            .lines()
            .find(|line| line.contains("complete"))
            .unwrap();
        assert_holds(summary, &[" if ", premise]);
    }
}

#[test]
fn the_language_is_worked_out_or_refused_by_name() {
    assert_holds(
        &run("first --formula 'int(n*(1+5**0.5)/2)'").err,
        &["read as Python"],
    );
    assert_holds(
        &run("first --formula 'Math.floor(k/2+k*Math.sqrt(5)/2)'").err,
        &["--lang javascript"],
    );
    for (options, cause) in [
        ("--formula 'double p=1.618033988749895; p:=1.618; k*p'", "^"),
        (
            "--formula 'int(math.Floor(float64(k)*math.Phi))'",
            "Go is not modelled",
        ),
        ("--formula k --lang pascal", "phloor judge"),
        ("--formula 'int(k*(1+Decimal(5).sqrt())/2)'", "dec:D"),
    ] {
        let ran = run(&format!("first {options}"));
        assert_holds(&ran.err, &[cause]);
        ran.expect(2);
    }
}

#[test]
fn a_repeated_formula_renumbers_no_other() {
    let rows = records(
        &run("first --formula k*1.6 --formula k*1.6 --formula k*1.62 --format csv").expect(0),
    );
    assert_eq!(
        rows.iter().map(|row| &row["model"]).collect::<Vec<_>>(),
        ["formula1", "formula3"]
    );
}

#[test]
fn the_example_of_another_rounding_is_no_ordinary_failure() {
    let ran = run("count --slope 0.7 --from -1e4 --to 1e4 --formula 'int(n*0.7)'");
    assert_holds(&ran.err, &["at k = -1 it gives 0, not -1", "trunc"]);
}
