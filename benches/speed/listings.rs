//! The long listings of `tests/truth/counts.csv`: their number of rows and their sum of k.

use crate::timing::{Bench, PHLOOR, header, truth};
use phloor::{
    Integer, Model, Range, Search, Slope,
    search::{
        failure::Rows,
        listing::{Encoder, Limits},
    },
};
use std::{
    io::{self, BufRead, BufReader},
    process::{Command, Stdio},
    sync::atomic::{AtomicU64, Ordering},
    time::Instant,
};

/// Up to this many rows are read back from the command's CSV, and up to the second are listed at all.
const AS_CSV: u64 = 1_000_000_000;
const LISTED: u64 = 10_000_000_000;

pub fn check(_: &mut Bench) {
    header(&["listing", "rows", "sum of k mod 2^64", "read from", "time"]);
    for row in truth("counts.csv") {
        let number = |column: &str| row[column].parse::<u64>().ok();
        let (Some(rows @ 1_000_000..=LISTED), Some(sum)) = (number("too_high"), number("sum_of_k_mod_2_64")) else {
            continue;
        };
        let (model, to, start) = (&row["model"], &row["to"], Instant::now());
        let (found, source) =
            if rows <= AS_CSV { (from_csv(model, to), "the CSV") } else { (from_library(model, to), "the library") };
        assert_eq!(found, (rows, sum), "{model} to {to}");
        println!(
            "| {model} to 10^{} | {rows} | {sum} | {source} | {:.1} s |",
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
    let (mut line, mut rows, mut sum, mut last) = (Vec::new(), 0, 0_u64, 0);
    csv.skip_until(b'\n').expect("the header");
    while csv.read_until(b'\n', &mut line).expect("a row") > 0 {
        let k = line.drain(..).take_while(u8::is_ascii_digit).fold(0, |k, digit| k * 10 + u64::from(digit - b'0'));
        assert!(k > last);
        (rows, sum, last) = (rows + 1, sum.wrapping_add(k), k);
    }
    assert!(scan.wait().expect("its status").success());
    (rows, sum)
}

/// Adds up k in place of writing rows.
struct Sum(AtomicU64);

impl Encoder for Sum {
    fn encode(&self, rows: &Rows, _: &mut Vec<u8>) {
        self.0.fetch_add(rows.words.iter().fold(0, |sum, row| row.k.wrapping_add(sum)), Ordering::Relaxed);
    }

    fn least_bytes(&self, _: usize, _: &Integer, _: &Integer, _: bool) -> usize {
        0
    }
}

fn from_library(model: &str, to: &str) -> (u64, u64) {
    let sum = Sum(AtomicU64::new(0));
    let list = || {
        Search::new(Range::new(1, phloor::parse_whole(to)?)?).list(
            &[Model::new(model, &Slope::phi())?],
            &sum,
            Limits::default(),
            &mut io::sink(),
        )
    };
    (list().expect("the listing").counts[0].failures().to_u64_wrapping(), sum.0.into_inner())
}
