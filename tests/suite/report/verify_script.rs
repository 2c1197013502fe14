//! `reports/verify.py` accepts true lists and counts and no others, and `reports/visit.c` agrees with `scan`.

use crate::common::*;
use std::fs;
use tempfile::tempdir;

fn verify(csv: &str, options: &str) -> Ran {
    let dir = tempdir().unwrap();
    fs::write(dir.path().join("a.csv"), csv).unwrap();
    shell(
        dir.path(),
        &format!(
            "python3 '{}/reports/verify.py' a.csv {options}",
            root().display()
        ),
    )
}

#[test]
fn it_accepts_the_kept_lists_and_what_scan_writes() {
    let kept = |name: &str| read(root().join("reports").join(name));
    assert_holds(
        &verify(&kept("f64-to-1e10.csv"), "--to 1e10").expect(0),
        &["all 8881 failures"],
    );
    assert_holds(
        &verify(&kept("f80-to-1e12.csv"), "--to 1e12").expect(0),
        &["all 33908 failures"],
    );
    let small: Vec<String> = (2..=24).map(|bits| format!("mpfr:{bits}")).collect();
    for options in [
        format!("--from 0 --to 3000 --model {}", small.join(",")),
        "--to 3e17 --model f128,mpfr:111,mpfr:112,mpfr:200".into(),
        "--from 1e18 --to 1000000000000001000 --model f32,f64,f80".into(),
    ] {
        verify(&run(&format!("scan {options}")).expect(0), &options).expect(0);
    }
}

#[test]
fn it_rejects_a_row_that_is_dropped_added_repeated_or_changed() {
    let list = read(root().join("reports/f64-to-1e10.csv"));
    let first = "102334155,f64,165580140,165580141,1\n";
    let second = "141422324,f64,228826126,228826127,1\n";
    for (changed, cause) in [
        (list.replacen(second, "", 1), "8880 rows, but 8881"),
        (
            list.replacen(first, &format!("10,f64,16,17,1\n{first}"), 1),
            "line 2 is no failure",
        ),
        (list.replacen(second, first, 1), "line 3 is repeated"),
        (
            list.replacen("228826127,1", "228826128,2", 1),
            "line 3 is wrong",
        ),
    ] {
        verify(&changed, "--to 1e10").refused(1, &[cause]);
    }
    verify(&list, "--to 1e10 --model f80").refused(1, &["f80 has 0 rows, but 3"]);
}

#[test]
fn it_takes_every_direction_and_slope_on_both_sides_of_zero() {
    let directions = ["", ":up", ":down", ":zero", ":up:literal"];
    for (slope, name, range) in [
        ("phi", "f64", "--to 2e9"),
        ("sqrt(7)", "mpfr:7", "--from -1e3 --to 1e3"),
        ("0.7", "bf16", "--from -700 --to 300"),
        ("1/3", "f32", "--from 2^24-200 --to 2^24+200"),
        ("wythoff:3", "f16", "--from 55000 --to 56000"),
        ("(3-sqrt(5))/2", "f16", "--from 65400 --to 65600"),
    ] {
        let models = directions.map(|end| format!("{name}{end}")).join(",");
        let options = format!("{range} --slope '{slope}' --model {models}");
        verify(&run(&format!("scan {options}")).expect(0), &options).expect(0);
        let counts = run(&format!("count {options} --format csv")).expect(0);
        let confirmed = verify(&counts, &format!("--slope '{slope}'")).expect(0);
        assert_eq!(confirmed.lines().count(), directions.len());
    }
}

#[test]
fn it_rejects_a_count_with_any_field_changed() {
    let counts = run("count --to 2^55 --model f64 --format csv").expect(0);
    verify(&counts, "").expect(0);
    let (header, row) = counts.split_once('\n').unwrap();
    for (column, name) in header.split(',').enumerate().take(8).skip(3) {
        let mut fields = Vec::from_iter(row.split(',').map(String::from));
        fields[column] = (n(&fields[column]) + 1_u32).to_string();
        verify(&format!("{header}\n{}", fields.join(",")), "").refused(1, &["line 2", name]);
    }
    // This k fails too, but is not the first.
    verify(&counts.replace("102334155", "141422324"), "").refused(1, &["first_k"]);
}

#[test]
fn with_a_range_the_counts_must_cover_each_failure_once() {
    let decades = read(root().join("reports/decades.csv"));
    let row = |start: &str| {
        format!(
            "{}\n",
            decades
                .lines()
                .find(|line| line.starts_with(start))
                .unwrap()
        )
    };
    let [first, middle, last] = ["f64,100000001,", "f64,1000000001,", "f64,10000000001,"].map(row);
    let options = "--only f64 --from 1 --to 1e11";
    assert_holds(
        &verify(&decades, options).expect(0),
        &["every failure", "skipped: 7"],
    );
    for dropped in [&first, &middle, &last] {
        verify(&decades.replace(dropped, ""), options).refused(1, &["no row counts them"]);
    }
    verify(&(decades.clone() + &middle), options).refused(1, &["two rows"]);
    let longer = last
        .replace(",100000000000,", ",100000000001,")
        .replace("924532", "7");
    verify(&decades.replace(&last, &longer), options).refused(1, &["should be"]);
}

#[test]
fn it_checks_the_first_failure_of_each_precision() {
    // This is as a spreadsheet might save it.
    let rows = "Model;Bits;First_k\r\nf32;24;2584\r\nf80;64;4807526976\r\n";
    verify(rows, "").expect(0);
    for (row, cause) in [
        ("f64;53;", "first_k"),
        ("f64;53;141422324", "first_k"),
        ("f64;54;102334155", "bits"),
    ] {
        verify(&format!("{rows}{row}"), "").refused(1, &["line 4", cause]);
    }
}

#[test]
fn it_names_what_it_cannot_check() {
    let of_pi = run("scan --slope pi --model f64 --to 1e9").expect(0);
    let truncated = run("scan --exact trunc(k*phi) --model f32 --from -3000 --to 3e4").expect(0);
    let counts = |options: &str| run(&format!("count --format csv {options}")).expect(0);
    for (csv, options, cause) in [
        (of_pi.clone(), "--to 1e9", "--slope"),
        (of_pi.clone(), "--to 1e9 --slope pi", "'pi'"),
        (of_pi.replace(',', "|"), "--to 1e9", "header"),
        (of_pi.lines().take(1).collect(), "--to 1e9", "no rows"),
        (of_pi.clone(), "", "--to"),
        (truncated, "--from -3000 --to 3e4", "Only floor"),
        (counts("--to 1e9 --slope 0.7 --model f64"), "", "--slope"),
        (counts("--to 1e9 --model dec:9"), "", "dec:9"),
        (counts("--from 1e10 --to 1e11 --model f32"), "", "2^32"),
        (
            "k,model,exact,computed,error\n1.02E+08,f64,1.66E+08,1.66E+08,1\n".into(),
            "--to 1e9",
            "spreadsheet",
        ),
    ] {
        verify(&csv, options).refused(2, &["cannot check", cause]);
    }
    let mixed = run("scan --to 5000 --model f32 --formula k*1.618").expect(0);
    let ran = verify(&mixed, "--to 5000");
    assert_holds(&ran.err, &["formula1"]);
    assert_holds(&ran.expect(2), &["f32: the list has all"]);
    verify(&mixed, "--to 5000 --only f32").expect(0);
}

#[test]
fn the_c_program_prints_what_scan_does() {
    if !has_x86_gcc("") {
        return;
    }
    let dir = tempdir().unwrap();
    let source = root().join("reports/visit.c");
    let compile = format!(
        "gcc -O2 -std=c99 -Wall -Wextra -Werror '{}' -o visit -lm",
        source.display()
    );
    shell(dir.path(), &compile).expect(0);
    for (from, to) in [
        ("-30000", "1e5"),
        ("-1e18", "-999999999999999000"),
        ("102334000", "102335000"),
        ("4807526000", "4807527000"),
        ("999999999999990000", "1e18"),
    ] {
        let scan = format!("scan --from {from} --to {to} --model f32,f64,f80");
        let visited = shell(dir.path(), &format!("./visit {from} {to}")).expect(0);
        assert!(visited == run(&scan).expect(0), "{scan}");
    }
    let visited = shell(dir.path(), "./visit 4807526976 4807526976 long-double");
    assert!(
        visited
            .out
            .ends_with("error\n4807526976,f80,7778742048,7778742049,1\n")
    );
    for arguments in ["1", "5 4", "1 2e18", "1 1,000", "1 9 quad"] {
        shell(dir.path(), &format!("./visit {arguments}")).expect(2);
    }
}
