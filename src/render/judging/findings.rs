//! A finding or a note in words: what is wrong, and what to do about it.

use super::flaw_name;
use crate::error::quoted;
use crate::exact::pow2;
use crate::game::Position;
use crate::judge::{
    cases::landmarks::{Edge, StoredValue},
    finding::{Cause, Finding, Hint, Likeness, LogicError, Note, Place, right_decimals},
    problem::{Problem, answers::Said},
    shortcuts::catalogue::C_FLOOR,
};
use crate::runner::process::{MIB, OUTPUT_BYTES, PROCESSES, RunFailure};
use crate::text::{digits::scientific, units::counted};
use rug::Rational;

const EXACT: &str = "decide with integers only, as mover_loses does";
const NO_SHORTCUT: &str = "no catalogued shortcut predicts its wrong answers";

pub struct Worded {
    /// An identifier.
    pub kind: &'static str,
    pub behaves_like: Vec<String>,
    pub diagnosis: String,
    pub fix: String,
}

fn plain(kind: &'static str, diagnosis: impl Into<String>, fix: impl Into<String>) -> Worded {
    Worded {
        kind,
        behaves_like: Vec::new(),
        diagnosis: diagnosis.into(),
        fix: fix.into(),
    }
}

/// Whether pasting the exact function mends this fault.
pub fn wants_code(cause: &Cause) -> bool {
    use Cause::{
        Constant, Isolated, LogicError, Modulus, Overflow, Precision, RunFailure, ShortTable,
        Unexplained, Width,
    };
    matches!(
        cause,
        Precision(_)
            | Constant(_)
            | Modulus(_)
            | Overflow(_)
            | Width(_)
            | ShortTable(_)
            | Isolated
            | Unexplained
            | LogicError(_)
            | RunFailure {
                place: Place::Case,
                ..
            }
    )
}

/// What a program did, as the rest of a sentence that starts with its name.
pub fn run_failure(run_failure: RunFailure) -> String {
    match run_failure {
        RunFailure::Status(status) => format!("exited with status {status}"),
        RunFailure::Killed(name) => format!("was killed by {name}"),
        RunFailure::Cpu(limit) => format!("used more than {} s of CPU time", limit.as_secs_f64()),
        RunFailure::Wall(limit) => {
            format!("had not ended after {} s on the clock", limit.as_secs_f64())
        }
        RunFailure::Memory(limit) => format!("used more than {} MiB of memory", limit / MIB),
        RunFailure::Processes => format!("had more than {PROCESSES} processes"),
        RunFailure::Output => format!("wrote more than {} MiB", OUTPUT_BYTES / MIB),
    }
}

pub fn constant_name(error: &Rational) -> String {
    format!("a constant with about {} decimals", right_decimals(error))
}

/// The diagonal of a case, with its slack where cases have one.
fn diagonal(problem: &Problem, case: &Position) -> String {
    let k = case.difference() / (case.slack.clone() + 1);
    if problem.max_slack.is_some() {
        format!("k = {k} with m = {}", case.slack)
    } else {
        format!("k = {k}")
    }
}

pub fn word(problem: &Problem, finding: &Finding) -> Worded {
    let cases = finding
        .counterexample
        .as_ref()
        .map_or(&[][..], |example| &example.cases);
    let case = cases.first().cloned().unwrap_or_default();
    let line = format!("`{}`", problem.line(&case));
    let at = diagonal(problem, &case);
    let answers = [Said::Wins, Said::Loses]
        .map(|said| quoted(&problem.saying(&said)))
        .join(" or ");
    let print_exactly =
        format!("print exactly {answers}, one line for each case, and nothing else");
    match &finding.cause {
        Cause::NotAnAnswer => plain(
            "format",
            "prints something that is not an answer: format, not precision",
            print_exactly,
        ),
        Cause::ExtraOutput => plain(
            "format",
            "prints more than the answers: format, not precision",
            print_exactly,
        ),
        Cause::RunTogether => plain(
            "format",
            "prints several answers on one line: format, not precision",
            "print one answer a line",
        ),
        Cause::Stops => plain(
            "stops-early",
            format!("it stops at {line}, which is a legal case here"),
            "answer every case, and stop only where the input ends",
        ),
        Cause::Swapped => plain(
            "logic",
            "has the two answers the wrong way round: logic, not precision",
            format!(
                "print {} when the player who moves wins",
                quoted(&problem.win)
            ),
        ),
        Cause::LogicError(logic_error) => of_slip(*logic_error),
        Cause::Precision(likeness) => of_likeness(problem, likeness, &at),
        Cause::Constant(error) => {
            let name = constant_name(error);
            let diagnosis = format!(
                "behaves like {name}, off by about {}: first seen wrong at {at}",
                scientific(error)
            );
            Worded {
                behaves_like: vec![format!("constant:{}", right_decimals(error))],
                ..plain("precision", diagnosis, EXACT)
            }
        }
        Cause::Modulus(modulus) => {
            let (diagnosis, fix) = match [32, 64].into_iter().find(|bits| *modulus == pow2(*bits)) {
                Some(bits) => (
                    format!("keeps a {bits}-bit value: it"),
                    "hold the piles and each difference in a wider type",
                ),
                None => (
                    format!("compares modulo {modulus}: it"),
                    "compare whole values, not remainders",
                ),
            };
            let diagnosis = format!(
                "{diagnosis} cannot tell a losing position from one that is a multiple of {modulus} away, as at {at}"
            );
            Worded {
                behaves_like: vec![format!("mod:{modulus}")],
                ..plain("modulus", diagnosis, fix)
            }
        }
        Cause::Overflow(edge) => of_overflow(edge, &at),
        Cause::Width(bits) => plain(
            "overflow",
            format!(
                "for piles above 2^{bits} something else goes wrong too, such as an integer overflow"
            ),
            "hold the piles, and every product, in a type that is wide enough",
        ),
        Cause::ShortTable(last) => {
            let diagnosis = format!(
                "right up to k = {last}, and misses the losing positions after that: like a table that is too short"
            );
            let fix = format!("go on to k = {}, or {EXACT}", problem.last_k());
            Worded {
                behaves_like: vec![format!("table:{last}")],
                ..plain("table", diagnosis, fix)
            }
        }
        Cause::Isolated => plain(
            "isolated",
            format!("wrong at {at} and hardly anywhere else, and {NO_SHORTCUT}"),
            format!("look for a special case or the edge of a table there, or {EXACT}"),
        ),
        Cause::Unexplained => plain(
            "unexplained",
            format!("right on the small cases, but {NO_SHORTCUT}, first seen at {at}"),
            EXACT,
        ),
        Cause::OnlyInBatch => plain(
            "batch",
            "wrong only in a batch: each of these cases is right when it is run alone",
            "read every case, print one line for each, and reset all state between cases",
        ),
        Cause::ManyCases => plain(
            "many-cases",
            format!(
                "wrong only in a batch of {} or more, though each is right alone",
                counted(cases.len(), "case")
            ),
            room_for_cases(problem),
        ),
        Cause::Unrepeatable => plain(
            "unrepeatable",
            "wrong once and right on the same input again",
            "look for uninitialised values, randomness or the clock",
        ),
        Cause::RunFailure { run_failure, place } => {
            of_run_failure(problem, *run_failure, *place, cases)
        }
        Cause::Hint(hint) => of_hint(problem, hint),
    }
}

fn room_for_cases(problem: &Problem) -> String {
    match problem.max_cases {
        Some(most) => format!("make room for {most} cases, or answer each as it is read"),
        None => "answer each case as it is read".into(),
    }
}

fn of_slip(logic_error: LogicError) -> Worded {
    let (kind, fix) = match logic_error {
        LogicError::ZeroZero => (
            " at `0 0`",
            "a player with no stones cannot move, and loses",
        ),
        LogicError::EqualPiles => (
            " with equal piles",
            "the player who moves takes both piles and wins, unless they are empty",
        ),
        LogicError::EmptyPile => (
            " with an empty pile",
            "the player who moves takes the other pile and wins, unless that is empty too",
        ),
        LogicError::LargerFirst => (
            " with the larger pile first",
            "take the piles in either order",
        ),
        LogicError::SmallerFirst => (
            " with the smaller pile first",
            "take the piles in either order",
        ),
        LogicError::Small => (
            "",
            "check zeros, equal piles, the order of the two piles, and which answer is for the player who moves",
        ),
    };
    let detail = if kind.is_empty() {
        String::new()
    } else {
        format!(". It is wrong{kind}")
    };
    plain(
        "logic",
        format!("fails on small cases: logic, not precision{detail}"),
        fix,
    )
}

fn of_likeness(problem: &Problem, likeness: &Likeness, at: &str) -> Worded {
    let best = &likeness.shortcuts[0];
    let place = likeness
        .first_k
        .as_ref()
        .map_or(format!("first seen wrong at {at}"), |k| {
            format!("first wrong at k = {k}")
        });
    let mut diagnosis = format!(
        "behaves like {}: {place} (like {})",
        best.name, best.description
    );
    if !likeness.exceptions.is_empty() {
        let cases: Vec<String> = likeness
            .exceptions
            .iter()
            .map(|answer| format!("`{}`", problem.line(&answer.case)))
            .collect();
        diagnosis += &format!(", except at {}", cases.join(", "));
    }
    diagnosis.extend(
        likeness
            .below_bits
            .map(|bits| format!(". That holds for piles below 2^{bits}")),
    );
    let fix = match likeness.digits {
        Some((too_few, enough)) => {
            format!(
                "it needs more than {too_few} significant digits, and {enough} are enough; or {EXACT}"
            )
        }
        None if best.name == C_FLOOR => {
            format!("use floorl, which keeps the long double; or {EXACT}")
        }
        None => EXACT.into(),
    };
    let behaves_like = likeness
        .shortcuts
        .iter()
        .map(|shortcut| shortcut.name.clone())
        .collect();
    Worded {
        behaves_like,
        ..plain("precision", diagnosis, fix)
    }
}

fn of_overflow(edge: &Edge, at: &str) -> Worded {
    let (name, value) = match edge.stored {
        StoredValue::LargerPile | StoredValue::SmallerPile => ("pile", "a pile"),
        StoredValue::K => ("k", "k"),
        StoredValue::KSquared => ("k*k", "k*k"),
        StoredValue::FiveKSquared => ("5*k*k", "5*k*k"),
    };
    let width = edge.bits.next_multiple_of(2);
    let diagnosis = format!(
        "an integer overflow from {at}, where {value} no longer fits a {width}-bit integer"
    );
    let fix = format!("hold the piles and every product in a wider type, or {EXACT}");
    let sign = if width == edge.bits { "u" } else { "" };
    Worded {
        behaves_like: vec![format!("{sign}int{width}:{name}")],
        ..plain("overflow", diagnosis, fix)
    }
}

fn of_run_failure(problem: &Problem, what: RunFailure, place: Place, cases: &[Position]) -> Worded {
    let did = run_failure(what);
    let many = counted(cases.len(), "case");
    let goes_on = what.is_timeout() || what == RunFailure::Output;
    match place {
        Place::EndOfInput if goes_on => plain(
            "end-of-input",
            format!("it does not stop at the end of the input: it {did}"),
            "stop at the end of the file, when a read fails; scanf returns -1 there, which counts as true",
        ),
        Place::EndOfInput => plain(
            "end-of-input",
            format!("it answers, and fails at the end of the input: it {did}"),
            "stop at the end of the file, when a read fails, and exit with status 0",
        ),
        Place::Count if what.is_timeout() => plain(
            "many-cases",
            format!("too slow for {many} in one input: it {did}"),
            "spend less on each case or, if the real limit is longer, give it with --time-limit",
        ),
        Place::Count => plain(
            "many-cases",
            format!("fails on {many} in one input, and not on fewer: it {did}"),
            room_for_cases(problem),
        ),
        Place::Case => {
            let kind = if what.is_timeout() {
                "timeout"
            } else if goes_on {
                "output"
            } else {
                "crash"
            };
            let longer = if what.is_timeout() {
                "; if the real limit is longer, give it with --time-limit"
            } else {
                ""
            };
            let diagnosis = format!(
                "on the one case `{}` ({}) it {did}",
                problem.line(&cases[0]),
                diagonal(problem, &cases[0])
            );
            plain(kind, diagnosis, format!("run it on this input{longer}"))
        }
    }
}

fn of_hint(problem: &Problem, hint: &Hint) -> Worded {
    let files = &problem.files;
    let name =
        |file: &Option<String>, standard: &str| file.as_deref().map_or(standard.into(), quoted);
    let channels = format!(
        "read {} and write {}",
        name(&files.input, "standard input"),
        name(&files.output, "standard output")
    );
    let only_windows = "which works only with Windows compilers";
    match hint {
        Hint::OpensFile(file) => plain(
            "files",
            format!(
                "it opens {}, which this problem does not have",
                quoted(file)
            ),
            format!("{channels}; remove any other freopen"),
        ),
        Hint::OpensNoFile => plain(
            "files",
            "it opens no file, but this problem has its input or output in one",
            channels,
        ),
        Hint::WindowsFormat => plain(
            "portability",
            format!("it uses %I64d, {only_windows}"),
            "use %lld",
        ),
        Hint::WindowsType => plain(
            "portability",
            format!("it uses __int64, {only_windows}"),
            "use long long, with %lld",
        ),
        Hint::NoBreakSpace(line) => plain(
            "no-break-space",
            format!(
                "line {line} has a no-break or full-width space, as code copied from a blog often does"
            ),
            "replace each with an ordinary space",
        ),
    }
}

pub fn note(problem: &Problem, note: &Note) -> String {
    match note {
        Note::UsedFiles => format!(
            "It uses file I/O: its answers were read from {}. A judge that wants standard output would see none.",
            quoted(problem.files.output.as_deref().unwrap_or_default())
        ),
        Note::Sloppy(flaws) => {
            let kinds: Vec<&str> = flaws.iter().map(|flaw| flaw_name(*flaw)).collect();
            format!(
                "A strict judge may reject its output, which has {}.",
                kinds.join("; ")
            )
        }
        Note::NeedsLongDouble(case) => format!(
            "The source uses long double. If it relies on that, it fails where long double is double (MSVC, Apple silicon), as on `{}`.",
            problem.line(case)
        ),
    }
}
