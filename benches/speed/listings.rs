//! The long listings of `tests/truth/counts.csv`: their number of rows and their sum of k.

use crate::timing::{Bench, PHLOOR, header, truth};
use std::{
    io::{BufRead, BufReader},
    process::{Command, Stdio},
    time::Instant,
};

/// Up to this many rows are read back from the command's CSV.
const LISTED: u64 = 1_000_000_000;

pub fn check(_: &mut Bench) {
    header(&["listing", "rows", "sum of k mod 2^64", "time"]);
    for row in truth("counts.csv") {
        let number = |column: &str| row[column].parse::<u64>().ok();
        let (Some(rows @ 1_000_000..=LISTED), Some(sum)) =
            (number("too_high"), number("sum_of_k_mod_2_64"))
        else {
            continue;
        };
        let model = &row["model"];
        let to = &row["to"];
        let start = Instant::now();
        assert_eq!(from_csv(model, to), (rows, sum), "{model} to {to}");
        println!(
            "| {model} to 10^{} | {rows} | {sum} | {:.1} s |",
            to.len() - 1,
            start.elapsed().as_secs_f64()
        );
    }
}

fn from_csv(model: &str, to: &str) -> (u64, u64) {
    let mut scan = Command::new(PHLOOR)
        .args(["scan", "--model", model, "--to", to])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .expect("phloor");
    let mut csv = BufReader::with_capacity(1 << 16, scan.stdout.take().expect("a pipe"));
    let mut line = Vec::new();
    let mut rows = 0;
    let mut sum = 0_u64;
    let mut last = 0;
    csv.skip_until(b'\n').expect("the header");
    while csv.read_until(b'\n', &mut line).expect("a row") > 0 {
        let k = line
            .drain(..)
            .take_while(u8::is_ascii_digit)
            .fold(0, |k, digit| k * 10 + u64::from(digit - b'0'));
        assert!(k > last);
        rows += 1;
        sum = sum.wrapping_add(k);
        last = k;
    }
    assert!(scan.wait().expect("its status").success());
    (rows, sum)
}
