//! `scan`, `first` and `need` against the plain loop, and the memory of a scan.

use crate::timing::{Bench, RATIO_COLUMNS, header, median, reported};
use std::collections::HashMap;

pub fn speed(bench: &mut Bench) {
    header(&RATIO_COLUMNS);
    let mut rates = HashMap::new();
    for (job, model, values, target) in [
        ("scan --model f64 --to 1e12", "f64", 1e12, None),
        ("scan --model f80 --to 1e14", "f80", 1e14, None),
        (
            "scan --model f64 --to 1e10 --engine exhaustive",
            "f64",
            1e10,
            Some(8.0),
        ),
        (
            "scan --model f80 --to 2e9 --engine exhaustive",
            "f80",
            2e9,
            Some(4.0),
        ),
        ("first --model mpfr:1000", "f64", 3e8, Some(1.0)),
        ("need --to 1e100", "f64", 1e9, Some(1.0)),
    ] {
        let threads = if job.starts_with("need") {
            ""
        } else {
            "--threads 2"
        };
        let line = format!("$PHLOOR {job} {threads} >/dev/null");
        let [seconds, reference] = bench.against_loop(&line, model, values);
        rates.insert(model, values / reference);
        match target {
            Some(target) => bench.faster(&format!("`{job}`"), seconds, reference, target),
            None => reported(&format!("`{job}`"), seconds, reference),
        }
    }
    let need = |range: &str| format!("$PHLOOR need {range} --slope 1e-300");
    let [negative, positive] =
        bench.time_by_turns([&need("--from -1e1000 --to 0"), &need("--to 1e1000")], 3);
    let job = "`need --from -1e1000 --to 0 --slope 1e-300`, against the positive range";
    bench.costs(job, negative * 1e3, positive * 1e3, 2.0, "ms");
    listing_limits(bench);
    // Each is timed at two lengths, so that starting up does not count.
    let rate = |line: &str| {
        1e6 / (bench.time(&line.replace("COUNT", "1000000"))
            - bench.time(&line.replace("COUNT", "1")))
    };
    let python = rate(
        "python3 -c 'from math import isqrt\nc=(1+5**.5)/2\nprint(sum(int(k*c)!=(k+isqrt(5*k*k))//2 for k in range(10**9,10**9+COUNT)))'",
    );
    let pari = rate(
        "echo 'c=(1+sqrt(5))/2; print(sum(k=10^9,10^9+COUNT-1,floor(k*c)!=(k+sqrtint(5*k^2))\\2))' | gp -qf -D realbitprecision=64",
    );
    println!();
    header(&[
        "plain loop, one thread",
        "million k a second",
        "scaled to 10^12",
    ]);
    for (name, rate) in [
        ("baseline, `double`", rates["f64"]),
        ("baseline, `long double`", rates["f80"]),
        ("Python, `math.isqrt`", python),
        ("PARI/GP, `sqrtint`", pari),
    ] {
        println!(
            "| {name} | {:.1} | {:.1} h |",
            rate / 1e6,
            1e12 / rate / 3600.0
        );
    }
}

/// The headline listing against what the machine allows.
fn listing_limits(bench: &mut Bench) {
    let scan = "$PHLOOR scan --model f64 --to 1e12";
    let [two, one] = [2, 1].map(|threads| format!("{scan} --threads {threads} >/dev/null"));
    let [two, twice, one] = bench.time_by_turns([&two, &format!("{one} & {one}; wait"), &one], 15);
    println!();
    header(&["f64 to 1e12", "phloor", "baseline", "ratio", "target"]);
    bench.costs(
        "on two threads, against one",
        two * 1e3,
        one * 1e3,
        0.6,
        "ms",
    );
    bench.costs(
        "on two threads, against half the time of two one-thread scans that run at once",
        two * 1e3,
        twice * 5e2,
        1.05,
        "ms",
    );
    let listing = "$PHLOOR scan --model f64 --to 4e11 --threads 2 -o listing; sync listing";
    let zeros =
        "dd if=/dev/zero of=zeros bs=1M iflag=count_bytes count=$(stat -c %s listing) conv=fsync";
    let [listing, zeros] = bench.time_by_turns([listing, zeros], 7);
    bench.run("rm listing zeros");
    bench.costs(
        "its part to 4e11 into a file, against `dd`, both synced",
        listing * 1e3,
        zeros * 1e3,
        1.33,
        "ms",
    );
}

pub fn memory(bench: &mut Bench) {
    header(&[
        "scan",
        "rows",
        "peak",
        "ten times the rows",
        "and a slow reader",
        "target",
    ]);
    for (job, rows) in [
        ("--to 1e18", 3_000_000),
        ("--from 1e17 --to 1e18 --engine exhaustive", 3_000_000),
        ("--model mpfr:24..64 --to 1e18", 3_000_000),
        ("--from 1e999 --to 1e1000", 5000),
        ("--model mpfr:256 --to 1e44", 1_000_000),
        ("--model mpfr:512 --to 1e82", 500_000),
    ] {
        let peak = |rows: u64, reader: &str| {
            let line = format!(
                "/usr/bin/time -f %M -o peak $PHLOOR scan {job} --limit {rows} | {reader} >/dev/null; cat peak"
            );
            let kilobytes = |_| bench.run(&line).trim().parse::<f64>().expect("kilobytes");
            median((0..3).map(kilobytes)) * 1024.0 / 1e6
        };
        let [few, many, slow] = [
            peak(rows, "cat"),
            peak(10 * rows, "cat"),
            peak(10 * rows, "(sleep 1; cat)"),
        ];
        let verdict = bench.verdict(many.max(slow) < 64.0 && many < 1.5 * few);
        println!(
            "| `{job}` | {rows} | {few:.0} MB | {many:.0} MB | {slow:.0} MB | 64 MB, {verdict} |"
        );
    }
    let peak = bench.run(
        "/usr/bin/time -f %M -o peak $PHLOOR hack hdu6869 --max-pile 1e1000 --out t >log; cat peak",
    );
    let peak = peak.trim().parse::<f64>().expect("kilobytes") * 1024.0 / 1e6;
    let verdict = bench.verdict(peak < 256.0);
    println!("| `hack hdu6869 --max-pile 1e1000` | | {peak:.0} MB | | | 256 MB, {verdict} |");
}
