//! A line is right only for inputs that are stated.

use crate::common::*;
use phloor::{Basis, Checker, Dialect, UnknownReason, Verdict};

#[test]
fn guessed_inputs_are_never_proved() {
    for (line, options) in [
        ("int(sum(xs)*10)", "--lang python"),
        ("Math.floor(t*fps)", "--set fps=29.97"),
        ("Math.floor(n*1.5)", "--lang javascript"),
        ("(long long)n*29/100", ""),
        ("double x; (int)(x*4)", ""),
        ("(int)price*100", ""),
        ("int(n*math.sqrt(2))", ""),
        ("Math.floor(segment.length*0.5)", ""),
        ("(n*5)>>3", "--lang javascript"),
        ("(n*5)>>3", ""),
    ] {
        let json = check(line, &format!("{options} --to 100"));
        assert_eq!(json["doubt"]["reason"], "inputs_not_stated", "{json:#}");
        assert_eq!(json["inputs"], "guessed");
        assert_holds(
            &json["doubt"].to_string(),
            &["no failure for", "up to 100", "--step"],
        );
    }
}

#[test]
fn each_way_to_state_the_inputs_allows_a_proof() {
    for (line, options) in [
        ("int n; (int)(n*0.25)", ""),
        ("(long long)n*29/100", "--type n=int"),
        ("int(len(xs)*100)", ""),
        ("n >> 3", ""),
        ("(v.len() as f64*0.5) as usize", ""),
        ("n*5 >> 3", "--lang python"),
        ("n >> 3", "--lang javascript"),
        ("Math.floor(n*1.5)", "--step 1"),
        ("Math.floor(n*1.5)", "--slope 1.5"),
        ("int(n*(1+math.sqrt(5))/2)", ""),
        ("int(abs(a-b)*(5**0.5-1)/2)", ""),
        ("int((hi-lo)*0.5)", "--step 1 --lang python"),
    ] {
        let json = check(line, &format!("{options} --to 1e6"));
        assert!(
            json["verdict"] == "right" && json["inputs"] == "stated",
            "{json:#}"
        );
    }
}

#[test]
fn some_lines_are_not_proved_even_for_stated_inputs() {
    for (line, language, reason) in [
        ("(int)((double)(n*3/4)+0.5)", "c", "integer_division"),
        ("(int)(n*100/255 + 0.5)", "c", "integer_division"),
        ("(int)floor(n/4)", "c", "integer_division"),
        ("math.ceil(n//4)", "python", "integer_division"),
        ("n*(9/5)", "java", "integer_division"),
        (
            "(n as f32*1.02f32.powi(30)) as u32",
            "rust",
            "library_rounding",
        ),
        ("(long long)(n+pow(5*n*n, 0.5))/2", "c", "library_rounding"),
        ("max(1, int(n*0.5))", "python", "partly_checked"),
        ("m = int(n*0.5); n//2", "python", "partly_checked"),
    ] {
        let json = check(line, &format!("--lang {language} --step 1 --to 20"));
        assert_eq!(json["doubt"]["reason"], reason, "{json:#}");
    }
}

#[test]
fn an_integer_division_that_comes_too_soon_is_named_whatever_else_fails() {
    // Each of these also fails at some huge n, which is not what is wrong with it.
    for (line, language) in [("ceil(n/4)", "c"), ("Math.ceil(n/4)", "java")] {
        let text = run(&format!("check '{line}' --lang {language}")).expect(2);
        assert_holds(&text, &["`n/4` is an integer division", "Pass --type"]);
        assert!(!text.contains("floor("), "{text}");
    }
    // A fix for these would keep the division.
    for (line, language) in [("n*(9/5)*1.1", "c"), ("int n; Math.round(n/100)", "java")] {
        let text = run(&format!("check '{line}' --lang {language}")).expect(1);
        assert_holds(
            &text,
            &[
                "is an integer division",
                "Fix      Divide in floating point",
            ],
        );
    }
}

#[test]
fn a_rounding_that_may_not_be_meant_is_pointed_out() {
    for (line, options, cut) in [
        ("int pct; pct / 100 * 255", "--lang c", "`pct / 100` drops"),
        (
            "double p; (long) p * 100",
            "--lang java",
            "`(long) p` drops",
        ),
        ("int(price) * 100", "--lang python", "`int(price)` drops"),
    ] {
        let json = check(line, &format!("{options} --to 100"));
        assert_holds(&json["notes"].to_string(), &[cut]);
    }
    for (from, is_noted) in [(-100, true), (0, false)] {
        let options = format!("--lang c --step 0.01 --from {from} --to 100");
        let notes = check("(int)(p*100+0.5)", &options)["notes"].to_string();
        assert_eq!(notes.contains("-2 becomes -1"), is_noted, "{notes}");
    }
}

#[test]
fn a_question_that_proves_nothing_is_refused() {
    for (options, cause) in [
        ("no_such_folder", "neither multiplies nor rounds"),
        ("'n+1' --step 1", "neither multiplies nor rounds"),
        ("'int(n*0.7)' --step 1000 --to 500", "only 0"),
        (
            "'(int)(t*fps)' --set fps=30000/1001 --lang c++",
            "integer division",
        ),
        ("'round(x, 2)' --lang python", "not an integer"),
    ] {
        run(&format!("check {options}")).refused(2, &[cause]);
    }
    run("first --formula 'k*fps' --set fps=30000/1001 --lang c").refused(2, &["integer division"]);
}

#[test]
fn a_line_is_read_in_the_language_in_which_it_is_usual() {
    for (line, language) in [
        ("Math.floor(price*100)", "javascript"),
        ("cents = (int)Math.floor(price*100)", "java"),
        ("math.floor(price*100)", "python"),
        ("int(price*100)", "python"),
        ("price * 100 | 0", "javascript"),
        ("const cents = ~~(price * 100)", "javascript"),
        ("var cents = price * 100 >> 0;", "javascript"),
        ("long cents = (long) (order.getAmount() * 100);", "java"),
        ("price * 100 // 1", "python"),
        ("(int)(price*100)", "c++"),
    ] {
        let json = check(line, "--to 1");
        assert!(
            json["lang"] == language && json["first"]["value"] == "0.29",
            "{json:#}"
        );
    }
}

#[test]
fn a_program_learns_why_a_verdict_is_unknown() {
    let line = Checker::line("int(n*0.5)", Dialect::default()).to(1000);
    let guessed = line.run().unwrap();
    assert_eq!(
        (guessed.basis, guessed.unknown_reason),
        (Basis::Guessed, Some(UnknownReason::InputsNotStated))
    );
    let stated = line.step("1").without_replacement().run().unwrap();
    assert_eq!(
        (
            stated.verdict,
            stated.basis,
            stated.unknown_reason,
            stated.replacement
        ),
        (Verdict::Right, Basis::Stated, None, None)
    );
}
