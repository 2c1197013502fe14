//! Where a file is written. A named file is built beside its place and appears only when it is whole.

use crate::app::os;
use crate::{Error, Result, threads};
use same_file::Handle;
use std::{
    fs::{self, File, OpenOptions},
    io,
    path::{Path, PathBuf},
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};
use tempfile::NamedTempFile;

const SYNC_PAUSE: Duration = Duration::from_millis(50);

pub enum Destination {
    /// Standard output, a device or a FIFO.
    Stream(File),
    Staged {
        draft: NamedTempFile,
        target: PathBuf,
    },
}

impl Destination {
    /// Opens the place now, so that a bad one is refused before the work starts.
    pub fn open(path: Option<&Path>) -> Result<Destination> {
        let stdout = os::stdout_file().map_err(Error::io("cannot use standard output"))?;
        match path.filter(|path| path.as_os_str() != "-") {
            None => Ok(Destination::Stream(stdout)),
            Some(path) => Destination::open_path(path, stdout).map_err(Error::file("write", path)),
        }
    }

    fn open_path(path: &Path, stdout: File) -> io::Result<Destination> {
        let mut permissions = None;
        match fs::metadata(path) {
            Ok(existing) => {
                // Opening proves that it may be written, and changes nothing.
                let file = OpenOptions::new().append(true).open(path);
                // A path that leads to standard output is written in place, since replacing it would cut off its reader.
                let is_socket = file.is_err() && path == Path::new("/dev/stdout");
                if is_socket || file.as_ref().is_ok_and(|file| is_same(file, &stdout)) {
                    return Ok(Destination::Stream(stdout));
                }
                let file = file?;
                if !existing.is_file() || os::is_device(path) {
                    return Ok(Destination::Stream(file));
                }
                permissions = Some(existing.permissions());
            }
            Err(_) if os::is_device(path) => {
                return OpenOptions::new()
                    .write(true)
                    .open(path)
                    .map(Destination::Stream);
            }
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            Err(_) if path.as_os_str().as_encoded_bytes().ends_with(b"/") => {
                return Err(io::ErrorKind::IsADirectory.into());
            }
            Err(_) => {}
        }
        // Write through symbolic links. A loop of them was refused above.
        let mut target = path.to_owned();
        while let Ok(next) = fs::read_link(&target) {
            target = folder(&target).join(next);
        }
        fs::metadata(folder(&target))?;
        let draft = os::draft_builder()
            .prefix(&format!("{}.", short_name(&target)))
            .suffix(".tmp")
            .tempfile_in(folder(&target))?;
        permissions.map_or(Ok(()), |permissions| {
            draft.as_file().set_permissions(permissions)
        })?;
        Ok(Destination::Staged { draft, target })
    }

    pub fn file(&self) -> &File {
        match self {
            Destination::Stream(file) => file,
            Destination::Staged { draft, .. } => draft.as_file(),
        }
    }

    /// Whether the bytes take up room on a disk.
    pub fn is_regular(&self) -> bool {
        self.file()
            .metadata()
            .is_ok_and(|metadata| metadata.is_file())
    }

    /// Runs `write`. Meanwhile a named file goes to the disk, so that little is left to wait for at its end.
    pub fn while_syncing<T>(&self, write: impl FnOnce() -> Result<T>) -> Result<T> {
        let Destination::Staged { draft, target } = self else {
            return write();
        };
        let (writing, finished) = mpsc::channel::<()>();
        thread::scope(|scope| {
            let syncing = scope.spawn(move || {
                loop {
                    draft.as_file().sync_data()?;
                    if finished.recv_timeout(SYNC_PAUSE) != Err(RecvTimeoutError::Timeout) {
                        return Ok(());
                    }
                }
            });
            let written = write();
            drop(writing);
            // The system reports a lost write only once, so the last sync would not.
            threads::joined(syncing).map_err(Error::file("write", target))?;
            written
        })
    }

    /// Puts the finished file in its place.
    pub fn commit(self) -> Result<()> {
        let Destination::Staged { draft, target } = self else {
            return Ok(());
        };
        let synced = draft.as_file().sync_all();
        synced
            .and_then(|()| Ok(draft.persist(&target).map(drop)?))
            .map_err(Error::file("write", &target))
    }

    /// Keeps an unfinished file under a new name that ends in `.partial`, and gives that name.
    pub fn keep_partial(self) -> Result<Option<PathBuf>> {
        let Destination::Staged { mut draft, target } = self else {
            return Ok(None);
        };
        let synced = draft.as_file().sync_all();
        synced.map_err(Error::file("write", &target))?;
        let stem = short_name(&target);
        loop {
            let name = unused(|number| match number {
                1 => target.with_file_name(format!("{stem}.partial")),
                _ => target.with_file_name(format!("{stem}.{number}.partial")),
            });
            match draft.persist_noclobber(&name) {
                Ok(_) => return Ok(Some(name)),
                Err(clash) if clash.error.kind() == io::ErrorKind::AlreadyExists => {
                    draft = clash.file
                }
                Err(other) => return Err(Error::file("write", &name)(other.error)),
            }
        }
    }
}

/// The first of `name(1)`, `name(2)`, … that is not taken.
pub fn unused(name: impl Fn(u32) -> PathBuf) -> PathBuf {
    (1..)
        .map(name)
        .find(|path| path.symlink_metadata().is_err())
        .unwrap_or_default()
}

fn is_same(one: &File, other: &File) -> bool {
    let handle = |file: &File| file.try_clone().and_then(Handle::from_file).ok();
    handle(one).is_some_and(|one| Some(one) == handle(other))
}

fn folder(path: &Path) -> &Path {
    path.parent()
        .filter(|parent| !parent.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// The file's name, cut so that an ending still fits.
fn short_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.char_indices()
        .take_while(|&(at, _)| at < 220)
        .map(|(_, c)| c)
        .collect()
}
