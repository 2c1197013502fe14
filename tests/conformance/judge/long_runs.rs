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

#[test]
fn arrays_for_half_the_largest_t_are_not_accepted() {
    let nod = faulty(
        "51nod1185",
        &["FIRST int read = 0", "EACH if (++read > 5000) a++"],
    );
    assert_findings(&nod, "WA", &[("many-cases", "", &["room for 10000 cases"])]);
    let source = "import sys\nfrom math import isqrt\nwords = list(map(int, sys.stdin.read().split()))\nsaid = [0] * 50000\n\
        for i in range(words[0]):\n a, b, m = words[1 + 3 * i:4 + 3 * i]\n k, rest = divmod(abs(a - b), m + 1)\n \
        said[i] = rest > 0 or min(a, b) != (k * (1 - m) + isqrt(k * k * (m * m + 2 * m + 5))) // 2\n\
        print('\\n'.join(str(int(s)) for s in said[:words[0]]))";
    assert_findings(
        &diagnose("hdu6869 --time-limit 20", "a.py", source),
        "RE",
        &[("many-cases", "", &["50001 cases"])],
    );
}

#[test]
fn a_fault_at_one_round_number_is_found() {
    let table = faulty(
        "poj1067",
        &["LOSES k < 100000 ? a == exact(k) : k > 100000 && a == exact(k)"],
    );
    assert_findings(
        &table,
        "WA",
        &[("isolated", "161803 261803", &["k = 100000"])],
    );
    for problem in ["poj1067", "p2252"] {
        assert_findings(
            &faulty(problem, &["LOSES a == exact(k) + (k == 65536)"]),
            "WA",
            &[("isolated", "106039 171575", &[])],
        );
    }
}

#[test]
fn thorough_tries_every_losing_pair() {
    let slip = ["LOSES a == exact(k) && k != 31415"];
    assert_eq!(faulty("51nod1072 --max-pile 1e5", &slip)["verdict"], "AC");
    assert_findings(
        &faulty("51nod1072 --max-pile 1e5 --thorough", &slip),
        "WA",
        &[("isolated", "50830 82245", &[])],
    );
}

#[test]
fn a_slow_program_is_told_of_its_wrong_answers_too() {
    let json = faulty(
        "poj1067 --time-limit 0.5",
        &[&format!("LOSES {DOUBLE}"), "EACH usleep(5000)"],
    );
    assert_findings(
        &json,
        "WA",
        &[
            ("precision", "165580140 267914295", &["f64"]),
            ("many-cases", "", &["--time-limit"]),
        ],
    );
}

#[test]
fn loops_at_the_end_of_the_input_are_named() {
    let loops = "READ scanf(\"%lld %lld\", &a, &b)";
    // With long lines it reaches the limit of output sooner.
    let pads = format!("END \"{:200}\\n\"", "");
    assert_findings(
        &faulty("poj1067", &[loops, &pads]),
        "OLE",
        &[("end-of-input", "0 0", &["does not stop", "end of the file"])],
    );
    let spins = "READ ({ while (scanf(\"%lld %lld\", &a, &b) != 2); 1; })";
    assert_findings(
        &faulty("poj1067 --time-limit 0.2", &[spins]),
        "TLE",
        &[("end-of-input", "0 0", &["does not stop"])],
    );
    let json = faulty("poj1067", &[loops, &pads, &format!("LOSES {DOUBLE}")]);
    assert_findings(
        &json,
        "WA",
        &[
            ("end-of-input", "", &[]),
            ("precision", "165580140 267914295", &["f64"]),
        ],
    );
}
