//! Finds where a toolchain is installed, and so what a confined program must be allowed to read.
//!
//! A prefix such as `/usr`, `~/.local` or a virtual environment is never granted whole, since it may
//! hold the user's files too. Only its folders of programs, libraries and headers are.

use super::{
    process::{Job, not_found},
    toolchains::{Inquiry, Toolchain},
};
use crate::app::decode::decoded;
use crate::error::{Error, Result};
use std::{
    env::{
        self,
        consts::{ARCH, EXE_SUFFIX},
    },
    ffi::OsString,
    io,
    path::{Path, PathBuf},
    process::Command,
};

const SYSTEM_PREFIXES: [&str; 3] = ["/usr/local", "/usr", "/"];
const SYSTEM_FILES: [&str; 8] = [
    "/usr/share",
    "/usr/local/share",
    "/nix/store",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
];
/// The folders of a prefix that are granted, with those named after a target, such as `x86_64-linux-gnu`.
const FOLDERS: [&str; 8] = [
    "bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "Cellar",
];

#[derive(Default)]
pub struct Installation {
    /// The toolchain's first tool itself, if it has said where that is.
    pub executable: Option<PathBuf>,
    /// The folders on the `PATH` of a confined program. Some may be repeated.
    pub search_path: Vec<PathBuf>,
    pub readable: Vec<PathBuf>,
    /// A folder that the compiler may write, and no program may see.
    pub compiler_cache: Option<PathBuf>,
    pub variables: Vec<(&'static str, OsString)>,
}

impl Installation {
    pub fn at(executable: &Path) -> Installation {
        let mut installation = Installation {
            executable: Some(executable.into()),
            ..Installation::default()
        };
        installation.add_tool(executable);
        installation
    }

    /// The installation of a tool that lies in the `bin` of this prefix.
    pub fn below(prefix: &Path, tool: &str) -> Installation {
        Installation::at(&prefix.join("bin").join(format!("{tool}{EXE_SUFFIX}")))
    }

    /// Finds a toolchain by asking its first tool. That runs unconfined in `folder`, which must hold no file that could steer a launcher.
    pub fn find(toolchain: &Toolchain, job: &Job, folder: &Path) -> Result<Installation> {
        let first = toolchain.tools[0];
        let found = on_path(first).ok_or_else(|| not_found(first))?;
        let mut installation = match &toolchain.inquiry {
            Some(inquiry) => ask(&found, inquiry, job, folder)?,
            None => Installation::default(),
        };
        for tool in toolchain.tools.iter().filter_map(|tool| on_path(tool)) {
            installation.add_tool(&tool);
        }
        for prefix in SYSTEM_PREFIXES.map(Path::new) {
            installation.add_prefix(prefix);
            installation.search_path.push(prefix.join("bin"));
        }
        for start in toolchain.settings {
            let (folder, start) = start.rsplit_once('/').unwrap_or(("", start));
            installation.add_entries(&Path::new("/etc").join(folder), |it| it.starts_with(start));
        }
        // Each path costs every run a rule, so none is kept that lies below another.
        let system = SYSTEM_FILES.map(PathBuf::from);
        let all = installation.readable.iter().chain(&system);
        let mut real = Vec::from_iter(all.flat_map(|path| path.canonicalize()));
        real.sort();
        real.dedup_by(|path, above| path.starts_with(above));
        installation.readable = real;
        Ok(installation)
    }

    pub fn add_prefix(&mut self, prefix: &Path) {
        let target = format!("{ARCH}-");
        self.add_entries(prefix, |name| {
            FOLDERS.contains(&name) || (name.starts_with(&target) && name.contains("-linux-"))
        });
    }

    /// Grants a tool, with the prefixes that it lies in before and after its links are followed.
    fn add_tool(&mut self, tool: &Path) {
        self.search_path.extend(tool.parent().map(PathBuf::from));
        self.readable.push(tool.into());
        for path in tool.canonicalize().into_iter().chain([tool.into()]) {
            let bin = path.parent().filter(|folder| folder.ends_with("bin"));
            if let Some(prefix) = bin.and_then(Path::parent) {
                self.add_prefix(prefix);
            }
        }
    }

    /// Grants some of the files and folders in a folder, by their names.
    fn add_entries(&mut self, folder: &Path, is_wanted: impl Fn(&str) -> bool) {
        let entries = folder.read_dir().into_iter().flatten().flatten();
        let wanted = entries.filter(|entry| is_wanted(&entry.file_name().to_string_lossy()));
        self.readable.extend(wanted.map(|entry| entry.path()));
    }
}

fn on_path(tool: &str) -> Option<PathBuf> {
    env::split_paths(&env::var_os("PATH")?)
        .flat_map(|folder| std::path::absolute(folder.join(format!("{tool}{EXE_SUFFIX}"))))
        .find(|path| path.is_file())
}

fn ask(tool: &Path, inquiry: &Inquiry, job: &Job, folder: &Path) -> Result<Installation> {
    let mut command = Command::new(tool);
    command.args(inquiry.arguments).current_dir(folder);
    let run = job.run(command)?;
    if run.run_failure.is_some() {
        return Err(run.broken_tool(tool.file_name().unwrap_or_default(), ""));
    }
    let said = decoded(&run.output) + &run.stderr;
    let installation = (inquiry.read)(&said)
        .filter(|found| found.executable.as_deref().is_some_and(Path::is_file));
    installation.ok_or_else(|| Error::Io {
        context: format!("`{}` does not say where it is installed", tool.display()),
        source: io::Error::other("it cannot be confined; --trust runs programs unconfined"),
    })
}
