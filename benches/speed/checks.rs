//! `check`, against the time that the plain loop takes for 10^9 values.

use crate::timing::{Bench, RATIO_COLUMNS, header, truth};

pub fn speed(bench: &mut Bench) {
    // Each verdict has a status of its own, so the output shows that there was one.
    let line = |job: &str| format!("$PHLOOR {job} >checked; grep -q ^Verdict checked");
    header(&RATIO_COLUMNS);
    let mut lines = Vec::new();
    for row in truth("lines.csv") {
        lines.push(format!(
            "check '{}' --lang {} --fuse {}",
            row["line"], row["lang"], row["fuse"]
        ));
    }
    bench.slowest("lines", &lines, line, 1e9);
    let mut stepped = Vec::new();
    for row in truth("steps.csv") {
        let set = if row["set"].is_empty() { "" } else { " --set " };
        stepped.push(format!(
            "check '{}' --lang {} --step {}{set}{}",
            row["line"], row["lang"], row["step"], row["set"]
        ));
    }
    bench.slowest("lines with a step", &stepped, line, 1e9);
    for job in [
        "check 'int(t*fps)' --lang python --set fps=1..1000 --step 1/fps",
        "check 'int(x/w*w)' --lang python --set w=1..1000 --to 4096",
        "check 'int(n*math.pi)' --lang python --from -1e100 --to 0",
        "check 'int(n*1e-300)' --lang python --to 1e1000",
    ] {
        bench.beats_loop(&format!("`{job}`"), &line(job), 1e9);
    }
    folder(bench);
}

/// Python's standard library without its tests, against the time that Python takes to parse it.
fn folder(bench: &mut Bench) {
    let library = "import sysconfig; print(sysconfig.get_path('stdlib'))";
    bench.run(&format!(
        "mkdir library && (cd \"$(python3 -c \"{library}\")\" && find . -name '*.py' \
         | grep -Ev '/(site-packages|tests?|idle_test)/' | tar c -T -) | tar x -C library"
    ));
    let search = "$PHLOOR check library >found; tail -1 found | grep -E '^[0-9] finding'";
    let parse = "python3 -c \"import ast, pathlib
for path in pathlib.Path('library').rglob('*.py'): ast.parse(path.read_bytes())\"";
    let files = bench.run("find library -type f | wc -l");
    let job = format!(
        "`check` on the {} files of Python's library, against `ast.parse`",
        files.trim()
    );
    let [ours, theirs] = bench.time_by_turns([search, parse], 3);
    bench.faster(&job, ours, theirs, 1.0);
}
