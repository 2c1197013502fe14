//! The command line. Each command has a file, which reads its arguments, calls the library and prints the result.

mod audit;
mod check;
mod choices;
mod completions;
mod count;
mod destination;
mod explain;
mod first;
mod folder;
mod hack;
mod judge;
mod models;
mod need;
mod options;
mod problems;
mod report;
mod scan;
mod signals;
mod solve;
mod terminal;

use crate::{Error, Result};
use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use std::{error::Error as _, io, process::ExitCode};
use terminal::say;

/// Finds every integer k where floating-point code gets floor(k*phi) wrong. Here phi is the golden ratio, and any other constant works too.
#[derive(Parser)]
#[command(name = "phloor", version, max_term_width = 100, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "Examples:
  phloor scan --to 1e10 -o failures.csv
  phloor check 'int(n*0.29)' --lang python
  phloor judge p2252 sol.cpp

`phloor COMMAND --help` has its flags and more examples.
Exit status: 0 done; 1 check, judge or audit found something wrong; 2 bad input, a job that is too
large, or an undecided check; 3 an I/O or tool failure; 130 interrupted.";

/// The commands, by what a person came to do.
const GROUPS: [(&str, &[&str]); 5] = [
    (
        "Find where a model, which is a number type or a formula, fails",
        &["scan", "count", "first", "report"],
    ),
    (
        "Understand and fix a line of code",
        &["check", "explain", "need"],
    ),
    (
        "Test a solution of Wythoff's game, or of a sum of floors",
        &["judge", "solve", "problems"],
    ),
    ("Write tests for a contest problem", &["hack", "audit"]),
    ("Set up", &["completions"]),
];

/// clap has one heading for all commands, so the list is written here.
fn with_groups(cli: clap::Command) -> clap::Command {
    let mut list = String::new();
    let header = *cli.get_styles().get_header();
    for (heading, names) in GROUPS {
        list += &format!("{header}{heading}:{header:#}\n");
        for command in names.iter().filter_map(|name| cli.find_subcommand(name)) {
            let about = command.get_about().unwrap_or_default();
            list += &format!("  {:12} {about}\n", command.get_name());
        }
        list += "\n";
    }
    cli.help_template(format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n\n{list}{header}Options:{header:#}\n{{options}}{{after-help}}"
    ))
}

#[derive(Subcommand)]
enum Command {
    Scan(scan::ScanCommand),
    Check(check::CheckCommand),
    Count(count::CountCommand),
    First(first::FirstCommand),
    Explain(explain::ExplainCommand),
    Need(need::NeedCommand),
    Report(report::ReportCommand),
    Problems(problems::ProblemsCommand),
    Solve(solve::SolveCommand),
    Hack(hack::HackCommand),
    Judge(judge::JudgeCommand),
    Audit(audit::AuditCommand),
    Completions(completions::CompletionsCommand),
}

/// How a command that ran to its end turned out.
#[derive(Clone, Copy)]
enum Outcome {
    Done = 0,
    FoundWrong = 1,
    Undecided = 2,
}

fn run() -> Result<Outcome> {
    signals::exit_on_interrupt()?;
    let matches = with_groups(Cli::command()).try_get_matches();
    let cli = matches.and_then(|matches| Cli::from_arg_matches(&matches));
    let cli = cli.map_err(|error| match error.kind() {
        ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => error.exit(),
        _ if error.use_stderr() => one_line(&error),
        _ => error.exit(),
    })?;
    match cli.command {
        Command::Scan(command) => command.run(),
        Command::Check(command) => command.run(),
        Command::Count(command) => command.run(),
        Command::First(command) => command.run(),
        Command::Explain(command) => command.run(),
        Command::Need(command) => command.run(),
        Command::Report(command) => command.run(),
        Command::Problems(command) => command.run(),
        Command::Solve(command) => command.run(),
        Command::Hack(command) => command.run(),
        Command::Judge(command) => command.run(),
        Command::Audit(command) => command.run(),
        Command::Completions(command) => command.run(Cli::command()),
    }
}

/// Why a command line was refused: a flag and what phloor has against its value, or else clap's cause and tips.
fn one_line(error: &clap::Error) -> Error {
    if let Some(cause) = error.source().filter(|cause| cause.is::<Error>())
        && let Some(usage) = error.get(ContextKind::InvalidArg).map(ToString::to_string)
    {
        // The usage is `--to <K>` for a flag, and `<K>` for an argument.
        let name = usage.split(' ').next().unwrap_or_default();
        return Error::Input(format!("{}: {cause}", name.trim_matches(['<', '>'])));
    }
    let text = error.to_string();
    let parts = text.trim_start_matches("error: ").split("\n\n");
    let kept = parts
        .filter(|part| !part.starts_with("Usage:") && !part.starts_with("For more information"));
    let parts: Vec<String> = kept
        .map(|part| part.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    Error::Input(format!("{}; see --help", parts.join("; ")))
}

pub fn main() -> ExitCode {
    crate::app::os::Keeper::serve_if_asked();
    let error = match run() {
        Ok(outcome) => return ExitCode::from(outcome as u8),
        // The reader has all that it wants, as in `phloor scan ... | head`.
        Err(Error::Io { source, .. }) if source.kind() == io::ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        Err(Error::Interrupted) => return ExitCode::from(signals::INTERRUPTED),
        Err(error) => error,
    };
    say(format_args!("error: {error}"));
    ExitCode::from(status_of(&error))
}

fn status_of(error: &Error) -> u8 {
    if matches!(error, Error::Io { .. } | Error::Inconsistent(_)) {
        3
    } else {
        2
    }
}
