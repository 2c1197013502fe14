//! Python.

use super::{Build, Commands, Inquiry, Installation, Toolchain, Words};
use crate::app::os;
use crate::app::runner::source::SourceFile;
use crate::error::Result;
use std::path::Path;

const WHERE: &str = "import sys, site; print(sys.executable, sys.prefix, sys.base_prefix, site.getuserbase(), site.getusersitepackages(), sep='\\n')";
/// Compiles without running.
const CHECK: &str = "import sys; compile(open(sys.argv[1], \"rb\").read(), sys.argv[1], \"exec\")";

pub const PYTHON: Toolchain = Toolchain {
    tools: &[os::PYTHON],
    inquiry: Some(Inquiry {
        arguments: &["-c", WHERE],
        read: installation,
    }),
    settings: &["python3"],
    default_flags: &[],
    trivial: "0",
    commands,
};

fn installation(said: &str) -> Option<Installation> {
    let paths: Vec<&Path> = said.lines().map(Path::new).collect();
    let &[executable, prefix, base, user_base, user_packages] = paths.first_chunk()?;
    let mut python = Installation::at(executable);
    python.add_prefix(prefix);
    python.add_prefix(base);
    python.readable.push(prefix.join("pyvenv.cfg"));
    // What `pip install --user` has added.
    python.readable.push(user_packages.into());
    python.variables.push(("PYTHONUSERBASE", user_base.into()));
    Some(python)
}

fn commands(build: &Build) -> Result<Commands> {
    let script = build.save("solution.py", bytes_of(build.source))?;
    Ok(Commands {
        compile: Words::new(os::PYTHON).and_all(["-c", CHECK]).and(&script),
        run: Words::new(os::PYTHON).and_all(&build.flags).and(script),
        compiles_in_place: false,
    })
}

/// Python decodes a file itself if its first lines name an encoding.
fn bytes_of(source: &SourceFile) -> &[u8] {
    let names_one = |line: &str| {
        line.starts_with('#') && line.contains("coding") && !line.to_lowercase().contains("utf")
    };
    let is_declared = source.text.lines().take(2).any(names_one) && !source.bytes.contains(&0);
    if is_declared {
        &source.bytes
    } else {
        source.text.as_bytes()
    }
}
