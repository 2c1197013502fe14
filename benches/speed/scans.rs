//! `scan`, `count`, `first` and `need` against the plain loop, and the memory of a scan.

use crate::timing::{Bench, RATIO_COLUMNS, header};
use std::{hint::black_box, thread, time::Instant};

pub fn speed(bench: &mut Bench) {
    let double = bench.baseline_rate("f64");
    let extended = bench.baseline_rate("f80");
    header(&RATIO_COLUMNS);
    for (job, reference, target) in [
        ("scan --model f64 --to 1e12", 1e12 / double, 2000.0),
        ("scan --model f80 --to 1e14", 1e14 / extended, 200_000.0),
        (
            "scan --model f64 --to 1e10 --engine exhaustive",
            1e10 / double,
            8.0,
        ),
        (
            "scan --model f80 --to 2e9 --engine exhaustive",
            2e9 / extended,
            4.0,
        ),
        ("count --model f64,f80,f128 --to 1e18", 3e8 / double, 1.0),
        ("first --model mpfr:1000", 3e8 / double, 1.0),
        ("need --to 1e100", 1e9 / double, 1.0),
    ] {
        let threads = if job.starts_with("need") {
            ""
        } else {
            "--threads 2"
        };
        let seconds = bench.time(&format!("$PHLOOR {job} {threads} >/dev/null"));
        bench.faster(&format!("`{job}`"), seconds, reference, target);
        if job.ends_with("1e12") {
            let bytes: usize = bench
                .run(&format!("$PHLOOR {job} | wc -c"))
                .trim()
                .parse()
                .expect("a size");
            println!(
                "| the limit: writing its {bytes} bytes to memory | {:.3} s | | | |",
                writing(bytes)
            );
        }
    }
    listing_limits(bench);
    // Each is timed at two lengths, so that starting up does not count.
    let rate = |line: &str| {
        2e6 / (bench.time(&line.replace("COUNT", "2000000"))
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
        ("baseline, `double`", double),
        ("baseline, `long double`", extended),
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
    let [two, twice] = bench.time_by_turns([&two, &format!("{one} & {one}; wait")], 12);
    bench.faster(
        "f64 to 1e12 on two threads, against half the time of two processes",
        two,
        twice / 2.0,
        0.95,
    );
    let listing = "$PHLOOR scan --model f64 --to 4e11 --threads 2 -o listing; sync listing";
    bench.run(listing);
    let [listing, copying] = bench.time_by_turns(
        [
            listing,
            "dd if=/dev/zero of=zeros bs=1M iflag=count_bytes count=$(stat -c %s listing) conv=fsync",
        ],
        5,
    );
    bench.run("rm listing zeros");
    bench.faster(
        "f64 to 4e11 to a file, against `dd`, both synced",
        listing,
        copying,
        0.75,
    );
    println!();
    header(&[
        "a row of",
        "costs",
        "a row of f64 to 1e12",
        "ratio",
        "target",
    ]);
    let double = bench.row_cost("--model f64 --to 1e12", 93_930_144);
    let rows =
        bench.run("$PHLOOR count --model f128 --to 3e20 --format csv | tail -n 1 | cut -d, -f4");
    let quad = bench.row_cost(
        "--model f128 --to 3e20",
        rows.trim().parse().expect("a count"),
    );
    bench.costs("f128 to 3e20", quad, double, 8.0, "ns");
}

/// The seconds that two threads take to write this many bytes, over buffers too large for a cache.
fn writing(bytes: usize) -> f64 {
    const BUFFER: usize = 128 << 20;
    let mut buffers = [vec![1_u8; BUFFER], vec![1_u8; BUFFER]];
    let start = Instant::now();
    thread::scope(|scope| {
        for buffer in &mut buffers {
            scope.spawn(|| {
                for done in (0..bytes / 2).step_by(BUFFER) {
                    black_box(&mut buffer[..BUFFER.min(bytes / 2 - done)]).fill(b'0');
                }
            });
        }
    });
    start.elapsed().as_secs_f64()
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
        ("--from 1e999 --to 1e1000", 20_000),
        ("--model mpfr:256 --to 1e44", 1_000_000),
        ("--model mpfr:512 --to 1e82", 500_000),
    ] {
        let peak = |rows: u64, reader: &str| {
            let line = format!(
                "/usr/bin/time -f %M -o peak $PHLOOR scan {job} --limit {rows} | {reader} >/dev/null; cat peak"
            );
            bench.run(&line).trim().parse::<f64>().expect("kilobytes") * 1024.0 / 1e6
        };
        let [few, many, slow] = [
            peak(rows, "cat"),
            peak(10 * rows, "cat"),
            peak(10 * rows, "(sleep 3; cat)"),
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
