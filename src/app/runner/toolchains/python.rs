//! Checks and runs Python 3.

use super::{Build, Commands, Inquiry, Installation, Toolchain, Words};
use crate::app::os;
use crate::error::Result;
use std::path::Path;

const WHERE: &str = "import sys, site; print(sys.executable, sys.prefix, sys.base_prefix, site.getuserbase(), site.getusersitepackages(), sep='\\n')";
/// A script that compiles a source without running it.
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
    file_name: |_| "phloor_main.py".into(),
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
    let script = &build.copy.main;
    Ok(Commands {
        compile: Words::new(os::PYTHON).and_all(["-c", CHECK]).and(script),
        run: Words::new(os::PYTHON).and_all(build.flags).and(script),
        compiles_in: Some(build.folder.into()),
    })
}
