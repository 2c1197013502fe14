//! `scan`, `count`, `first` and `need` against the plain loop, and the memory of a scan.

use crate::timing::{Bench, RATIO_COLUMNS, header};

pub fn speed(bench: &mut Bench) {
    let (double, extended) = (bench.baseline_rate("f64"), bench.baseline_rate("f80"));
    header(&RATIO_COLUMNS);
    for (job, reference, target) in [
        ("scan --model f64 --to 1e12", 1e12 / double, 500.0),
        ("scan --model f80 --to 1e13", 1e13 / extended, 200_000.0),
        ("scan --model f64 --to 1e10 --engine exhaustive", 1e10 / double, 8.0),
        ("scan --model f80 --to 2e9 --engine exhaustive", 2e9 / extended, 4.0),
        ("count --model f64,f80,f128 --to 1e18", 3e8 / double, 1.0),
        ("first --model mpfr:1000", 3e8 / double, 1.0),
        ("need --to 1e100", 1e9 / double, 1.0),
    ] {
        let threads = if job.starts_with("need") { "" } else { "--threads 2" };
        let seconds = bench.time(&format!("$PHLOOR {job} {threads} >/dev/null"));
        bench.faster(&format!("`{job}`"), seconds, reference, target);
    }
    // Each is timed at two lengths, so that starting up does not count.
    let rate =
        |line: &str| 2e6 / (bench.time(&line.replace("COUNT", "2000000")) - bench.time(&line.replace("COUNT", "1")));
    let python = rate(
        "python3 -c 'from math import isqrt\nc=(1+5**.5)/2\nprint(sum(int(k*c)!=(k+isqrt(5*k*k))//2 for k in range(10**9,10**9+COUNT)))'",
    );
    let pari = rate(
        "echo 'c=(1+sqrt(5))/2; print(sum(k=10^9,10^9+COUNT-1,floor(k*c)!=(k+sqrtint(5*k^2))\\2))' | gp -qf -D realbitprecision=64",
    );
    println!();
    header(&["plain loop, one thread", "million k a second", "scaled to 10^12"]);
    for (name, rate) in [
        ("baseline, `double`", double),
        ("baseline, `long double`", extended),
        ("Python, `math.isqrt`", python),
        ("PARI/GP, `sqrtint`", pari),
    ] {
        println!("| {name} | {:.1} | {:.1} h |", rate / 1e6, 1e12 / rate / 3600.0);
    }
}

pub fn memory(bench: &mut Bench) {
    header(&["scan", "rows", "peak", "ten times the rows", "and a slow reader", "target"]);
    for (job, rows) in [
        ("--to 1e18", 3_000_000),
        ("--from 1e17 --to 1e18 --engine exhaustive", 3_000_000),
        ("--from 1e999 --to 1e1000", 20_000),
    ] {
        let peak = |rows: u64, reader: &str| {
            let line = format!(
                "/usr/bin/time -f %M -o peak $PHLOOR scan {job} --limit {rows} | {reader} >/dev/null; cat peak"
            );
            bench.run(&line).trim().parse::<f64>().expect("kilobytes") * 1024.0 / 1e6
        };
        let [few, many, slow] = [peak(rows, "cat"), peak(10 * rows, "cat"), peak(10 * rows, "(sleep 3; cat)")];
        let verdict = bench.verdict(many.max(slow) < 64.0 && many < 1.5 * few);
        println!("| `{job}` | {rows} | {few:.0} MB | {many:.0} MB | {slow:.0} MB | 64 MB, {verdict} |");
    }
}
