//! The files of a folder or of a zip file, named by their paths below the top with `/` between the parts.

use crate::app::decode::encoding_of_all;
use crate::app::runner::process::scratch_error;
use crate::error::{Error, Result};
use crate::text::units::bytes;
use encoding_rs::UTF_8;
use itertools::Itertools;
use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
    fmt,
    fs::File,
    io::{self, BufReader, Read, Seek},
    path::{Path, PathBuf},
    rc::Rc,
};
use zip::{CompressionMethod, ZipArchive};

/// The most that the wanted files of a zip file may unpack to.
pub const UNPACKED_BYTES: u64 = 1 << 30;
/// The bit of an entry's flags which says that its name is in UTF-8.
const UTF_8_FLAG: u16 = 1 << 11;
/// The methods of packing that are not read, though some tools offer them.
const OTHER_METHODS: [(CompressionMethod, &str); 6] = [
    (CompressionMethod::BZIP2, "bzip2"),
    (CompressionMethod::LZMA, "LZMA"),
    (CompressionMethod::XZ, "xz"),
    (CompressionMethod::ZSTD, "Zstandard"),
    (CompressionMethod::PPMD, "PPMd"),
    (CompressionMethod::DEFLATE64, "Deflate64"),
];

pub struct FileTree {
    top: PathBuf,
    pub files: BTreeMap<String, Stored>,
}

/// Where the contents of a file are.
pub enum Stored {
    Plain(PathBuf),
    Packed(Packed),
}

/// One entry of a zip file.
pub struct Packed {
    archive: Rc<RefCell<ZipArchive<BufReader<File>>>>,
    place: usize,
    /// The size that the archive states for it.
    size: u64,
    method: CompressionMethod,
}

/// Why something is not among the files of a tree.
#[derive(Debug, thiserror::Error)]
pub enum LeftOut {
    #[error("a hidden folder")]
    HiddenFolder,
    #[error("a hidden file")]
    HiddenFile,
    /// In a zip file, any link. In a folder, one that leads out of it, nowhere or in a circle.
    #[error("a link that is not followed")]
    Link,
    #[error("not a plain file")]
    NotAFile,
    /// The zip file has several entries of this name, so none is read.
    #[error("a name that several files have")]
    Repeated,
    #[error("a path that leaves the archive")]
    LeavesArchive,
    #[error("not a source, and too large or damaged to unpack")]
    NotUnpacked,
    #[error(transparent)]
    Unreadable(#[from] Error),
}

/// The name of each thing in a tree, with its contents or why it is left out.
type Found = Vec<(String, Result<Stored, LeftOut>)>;

impl Stored {
    /// The size that a zip file states for a file. A plain file needs no unpacking, and counts as empty.
    pub fn unpacked_size(&self) -> u64 {
        match self {
            Stored::Plain(_) => 0,
            Stored::Packed(packed) => packed.size,
        }
    }
}

impl FileTree {
    /// Opens a folder or a zip file, and also gives all that it leaves out, by name. A folder's name ends in `/`.
    pub fn open(path: &Path) -> Result<(FileTree, BTreeMap<String, LeftOut>)> {
        let found = if path.is_file() {
            entries_of_zip(path)?
        } else {
            entries_below(path)?
        };
        let (mut files, mut left_out) = (BTreeMap::new(), BTreeMap::new());
        for (name, stored) in found {
            match stored.map(|stored| files.insert(name.clone(), stored)) {
                Ok(None) => continue,
                Ok(Some(_)) => left_out.insert(name, LeftOut::Repeated),
                Err(why) => left_out.insert(name, why),
            };
        }
        files.retain(|name, _| !left_out.contains_key(name));
        let top = path.into();
        Ok((FileTree { top, files }, left_out))
    }

    pub fn names(&self) -> Vec<String> {
        self.files.keys().cloned().collect()
    }

    /// Refuses if these files cannot be unpacked. It goes by the sizes that the archive states, and no
    /// file is unpacked past its own.
    pub fn check<'a>(&self, names: impl IntoIterator<Item = &'a String>) -> Result<()> {
        let refused = |why: String| {
            let path = self.top.display();
            let message = format!("{path} {why}: unpack it yourself, and give the folder");
            Err(Error::Refused(message))
        };
        let mut total = 0_u64;
        for stored in names.into_iter().map(|name| &self.files[name]) {
            if let Stored::Packed(packed) = stored
                && let Some((_, method)) = OTHER_METHODS.iter().find(|it| it.0 == packed.method)
            {
                return refused(format!(
                    "is packed with {method}, and phloor reads only Deflate"
                ));
            }
            total = total.saturating_add(stored.unpacked_size());
        }
        if total > UNPACKED_BYTES {
            let size = bytes(&total.into());
            return refused(format!("would unpack to {size}, past the limit of 1 GiB"));
        }
        Ok(())
    }

    /// Opens one of the files. In a zip file, it is unpacked into a temporary file without a name.
    pub fn read(&self, name: &str) -> Result<File> {
        let packed = match &self.files[name] {
            Stored::Plain(path) => return File::open(path).map_err(Error::file("read", path)),
            Stored::Packed(packed) => packed,
        };
        let damaged = |how: String| bad_zip(&self.top, format!("{name}{how}"));
        let mut archive = packed.archive.borrow_mut();
        let contents = archive.by_index(packed.place);
        let contents = contents.map_err(|error| damaged(format!(": {error}")))?;
        let mut file = tempfile::tempfile().map_err(scratch_error())?;
        let unpacked = io::copy(&mut contents.take(packed.size + 1), &mut file);
        match unpacked.and_then(|size| file.rewind().map(|()| size)) {
            Ok(size) if size == packed.size => Ok(file),
            Ok(_) => Err(damaged(" does not have the size that it states".into())),
            Err(why) if why.raw_os_error().is_some() => Err(Error::file("unpack", &self.top)(why)),
            Err(why) => Err(damaged(format!(": {why}"))),
        }
    }
}

/// Whether a file is hidden, or is one of those that macOS adds to archives.
pub fn is_hidden(name: &str) -> bool {
    name.split('/')
        .any(|part| (part.starts_with('.') && part != ".") || part == "__MACOSX")
}

fn bad_zip(path: &Path, cause: impl fmt::Display) -> Error {
    Error::Refused(format!(
        "cannot read {} as a zip file ({cause}): give a folder, or a sound zip file",
        path.display()
    ))
}

/// The zip crate keeps one entry of each name, so this reads the names in the central directory. Each
/// record there has 46 bytes, and then a name, an extra field and a comment of the lengths that it gives.
fn repeated_names(path: &Path, directory_at: u64) -> io::Result<BTreeSet<Vec<u8>>> {
    let mut file = BufReader::new(File::open(path)?);
    file.seek(io::SeekFrom::Start(directory_at))?;
    let mut names = Vec::new();
    let mut record = [0; 46];
    while file.read_exact(&mut record).is_ok() && record.starts_with(b"PK\x01\x02") {
        let length = |at: usize| u16::from_le_bytes([record[at], record[at + 1]]);
        let mut name = vec![0; length(28).into()];
        file.read_exact(&mut name)?;
        file.seek_relative(i64::from(length(30)) + i64::from(length(32)))?;
        names.push(name);
    }
    Ok(names.into_iter().duplicates().collect())
}

fn entries_of_zip(path: &Path) -> Result<Found> {
    let damaged = |error| bad_zip(path, error);
    let file = File::open(path).map_err(Error::file("read", path))?;
    let shared = Rc::new(RefCell::new(
        ZipArchive::new(BufReader::new(file)).map_err(damaged)?,
    ));
    let mut archive = shared.borrow_mut();
    let mut repeated = BTreeSet::new();
    if archive.has_duplicate_names() {
        repeated = repeated_names(path, archive.central_directory_start())
            .map_err(|error| bad_zip(path, error))?;
    }
    let mut unflagged = BTreeMap::new();
    for place in 0..archive.len() {
        let entry = archive.by_index_raw(place).map_err(damaged)?;
        if entry.flags().as_u16() & UTF_8_FLAG == 0 {
            unflagged.insert(place, entry.name_raw().to_vec());
        }
    }
    let other_encoding = encoding_of_all(unflagged.values().map(Vec::as_slice));
    let mut found = Found::new();
    for place in 0..archive.len() {
        let entry = archive.by_index_raw(place).map_err(damaged)?;
        let encoding = unflagged.get(&place).map_or(UTF_8, |_| other_encoding);
        let written = encoding.decode(entry.name_raw()).0.replace('\\', "/");
        let parts = Vec::from_iter(written.split('/').filter(|part| !["", "."].contains(part)));
        let name = parts.join("/");
        let folders = &parts[..parts.len().saturating_sub(usize::from(!entry.is_dir()))];
        let has_drive = written.get(1..3) == Some(":/");
        if written.starts_with('/') || has_drive || parts.contains(&"..") {
            found.push((written, Err(LeftOut::LeavesArchive)));
        } else if let Some(depth) = folders.iter().position(|folder| is_hidden(folder)) {
            found.push((parts[..=depth].join("/") + "/", Err(LeftOut::HiddenFolder)));
        } else if entry.is_symlink() {
            found.push((name, Err(LeftOut::Link)));
        } else if entry.is_dir() {
            continue;
        } else if repeated.contains(entry.name_raw()) {
            found.push((name, Err(LeftOut::Repeated)));
        } else {
            let packed = Packed {
                archive: shared.clone(),
                place,
                size: entry.size(),
                method: entry.compression(),
            };
            found.push((name, Ok(Stored::Packed(packed))));
        }
    }
    Ok(found)
}

fn entries_below(dir: &Path) -> Result<Found> {
    let top = dir.canonicalize().map_err(Error::file("read", dir))?;
    // Unpacking a zip file by hand leaves its names in the encoding that they had.
    let entries = walkdir::WalkDir::new(dir).into_iter().flatten();
    let names = entries.map(|entry| entry.file_name().to_owned());
    let others = Vec::from_iter(names.filter(|name| name.to_str().is_none()));
    let other_encoding = encoding_of_all(others.iter().map(|name| name.as_encoded_bytes()));
    let name_of = |path: &Path| {
        let mut parts = path.strip_prefix(dir).unwrap_or(path).iter().map(|part| {
            let encoding = part.to_str().map_or(other_encoding, |_| UTF_8);
            encoding.decode(part.as_encoded_bytes()).0
        });
        parts.join("/")
    };
    let mut found = Found::new();
    let walk = walkdir::WalkDir::new(dir).follow_links(true).min_depth(1);
    let mut walk = walk.sort_by_file_name().into_iter();
    while let Some(entry) = walk.next() {
        let path = match &entry {
            Ok(entry) => entry.path().to_owned(),
            Err(error) => error.path().unwrap_or(dir).to_owned(),
        };
        let mut name = name_of(&path);
        let is_folder = entry.as_ref().is_ok_and(|it| it.file_type().is_dir());
        let stays_inside = || path.canonicalize().is_ok_and(|real| real.starts_with(&top));
        let stored = match entry {
            Ok(entry) if entry.path_is_symlink() && !stays_inside() => Err(LeftOut::Link),
            Ok(_) if is_folder && is_hidden(&name) => {
                name.push('/');
                Err(LeftOut::HiddenFolder)
            }
            Ok(_) if is_folder => continue,
            Ok(entry) if entry.file_type().is_file() => Ok(Stored::Plain(path)),
            Ok(_) => Err(LeftOut::NotAFile),
            Err(_) if path != dir && path.is_symlink() => Err(LeftOut::Link),
            Err(error) => {
                let cause = error.into_io_error().unwrap_or(io::ErrorKind::Other.into());
                let error = Error::file("read", &path)(cause);
                if path == dir {
                    return Err(error);
                }
                Err(error.into())
            }
        };
        found.push((name, stored));
        if is_folder {
            walk.skip_current_dir();
        }
    }
    Ok(found)
}
