//! The `phloor` command.

#![forbid(unsafe_code)]

fn main() -> std::process::ExitCode {
    phloor::run_command()
}
