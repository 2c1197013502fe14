//! Verdicts that take millions of cases, hundreds of runs or many time limits to reach.

use crate::common::{faults::*, judging::*, *};
use tempfile::tempdir;

#[test]
fn thorough_says_that_it_tried_every_losing_pair() {
    let all = faulty("51nod1072 --thorough", &[]);
    assert_eq!(
        all["swept"],
        serde_json::json!({ "from": "1", "to": "763932", "all": true })
    );
    assert!(
        all["verdict"] == "AC"
            && all["cases"].as_u64() > Some(4_500_000)
            && all["largest_input"] == 10_000
    );
}

#[test]
fn an_overflow_that_makes_a_program_hang_or_crawl_is_traced_to_its_start() {
    let hangs = faulty_source(
        "poj1067 --max-pile 54300 --time-limit 0.2",
        &["EACH for (volatile int n = 5*k*k; n < 0;)"],
    );
    assert!(
        hangs["verdict"] == "TLE" && hangs["counterexample"].is_object(),
        "{hangs:#}"
    );
    assert_holds(
        hangs["diagnosis"].as_str().unwrap(),
        &["overflow from k = 20725"],
    );
    assert_eq!(hangs["mend"]["verdict"], "AC");
    let crawls = faulty(
        "poj1067 --max-pile 54300 --time-limit 0.2",
        &["EACH if ((int)(5*k*k) < 0) a++, usleep(50000)"],
    );
    assert_holds(
        crawls["diagnosis"].as_str().unwrap(),
        &["overflow from k = 20725"],
    );
}

#[test]
fn the_number_of_threads_has_no_say() {
    for problem in ["p2252", "poj1067"] {
        let macros = [&format!("LOSES k && {DOUBLE}")[..]];
        assert_eq!(
            faulty_source(&format!("{problem} --threads 1"), &macros),
            faulty_source(&format!("{problem} --threads 4"), &macros)
        );
    }
    let dir = tempdir().unwrap();
    let shares_a_file = format!(
        "judge p2252 --max-pile 3 --threads 4 -- sh -c \"cat >in; sleep 0.01; '{PHLOOR}' solve p2252 in\""
    );
    assert_holds(&run_in(dir.path(), &shares_a_file).expect(0), &["AC"]);
}

#[test]
fn exact_solutions_pass_every_problem() {
    // The one that is left out differs from p2252 only in its name.
    for (problem, arguments) in PROBLEMS.into_iter().filter(|(name, _)| *name != "p6270") {
        let json = judge(
            problem,
            &format!("--time-limit 20 -- {}", exact_solution(arguments)),
        );
        assert!(
            json["verdict"] == "AC" && json["cases"].as_u64() >= Some(300),
            "{json:#}"
        );
    }
}

#[test]
fn the_time_limit_of_a_function_is_for_each_call() {
    let problem = "dodge-the-lasers --max-n 300 --time-limit 0.5";
    let busy = "end = time.process_time() + 0.02\n    while time.process_time() < end: pass";
    let slow = exact_function("solution", &format!("import time; {busy}\n    {RETURNS}"));
    let json = judge_source(problem, "a.py", &slow);
    assert_eq!(json["verdict"], "AC", "{json:#}");
    assert!(json["cases"].as_u64() < json["available"].as_u64());
    let hangs = exact_function("solution", &format!("while s == '7': pass\n    {RETURNS}"));
    let json = judge_source(problem, "a.py", &hangs);
    assert_eq!(json["verdict"], "TLE", "{json:#}");
    assert_eq!(json["counterexample"]["input"], "7\n");
}

#[test]
fn a_program_that_takes_too_much_memory_is_stopped() {
    let script = "import time; x = b'x' * 1500000000; time.sleep(50)";
    let json = judge(
        "p2252 --max-pile 0 --time-limit 20",
        &format!("-- python3 -c \"{script}\""),
    );
    assert_eq!(json["verdict"], "RE", "{json:#}");
    assert_holds(json["cause"].as_str().unwrap(), &["memory"]);
}

#[test]
fn a_fault_that_shows_only_once_is_not_accepted() {
    for (problem, fault, verdict) in [
        ("p2252", "a++", "WA"),
        ("p2252", "return 1", "RE"),
        ("51nod1072 --max-pile 1e5 --thorough", "a++", "WA"),
    ] {
        let dir = tempdir().unwrap();
        let k = if problem == "p2252" { 1024 } else { 1234 };
        let once = format!(
            "EACH if (k == {k} && a == exact(k) && fopen(\"{}/seen\", \"wx\")) {fault}",
            dir.path().display()
        );
        // Confined, it could not remember that it has failed.
        let json = faulty_source(&format!("{problem} --trust"), &[&once]);
        assert_eq!(json["verdict"], verdict, "{once}");
    }
}
