//! The files of a folder or of a zip file, named by their paths below the top with `/` between the parts.

use crate::app::decode::encoding_of_all;
use crate::app::runner::process::scratch_error;
use crate::error::{Error, Result};
use crate::text::units::bytes;
use encoding_rs::UTF_8;
use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
    fmt,
    fs::File,
    io::{self, BufReader, Read, Seek},
    path::{Path, PathBuf},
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

pub enum FileTree {
    /// The path of each file.
    Folder(BTreeMap<String, PathBuf>),
    Zip {
        path: PathBuf,
        archive: RefCell<ZipArchive<BufReader<File>>>,
        places: BTreeMap<String, usize>,
    },
}

/// Why something is not among the files of a tree.
#[derive(Debug)]
pub enum LeftOut {
    HiddenFolder,
    HiddenFile,
    /// In a zip file, any link. In a folder, one that leads out of it, nowhere or in a circle.
    Link,
    NotAFile,
    /// The zip file has several entries of this name, so none is read.
    Repeated,
    LeavesArchive,
    NotUnpacked,
    Unreadable(Error),
}

impl fmt::Display for LeftOut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            LeftOut::HiddenFolder => "a hidden folder",
            LeftOut::HiddenFile => "a hidden file",
            LeftOut::NotUnpacked => "not a source, and too large or damaged to unpack",
            LeftOut::Link => "a link that is not followed",
            LeftOut::NotAFile => "not a plain file",
            LeftOut::Repeated => "a name that several files have",
            LeftOut::LeavesArchive => "a path that leaves the archive",
            LeftOut::Unreadable(error) => return error.fmt(f),
        })
    }
}

impl FileTree {
    /// Opens a folder or a zip file, and also gives all that it leaves out, by name. A folder's name ends in `/`.
    pub fn open(path: &Path) -> Result<(FileTree, BTreeMap<String, LeftOut>)> {
        let mut left_out = BTreeMap::new();
        let tree = if path.is_file() {
            zip_tree(path, &mut left_out)?
        } else {
            FileTree::Folder(files_below(path, &mut left_out)?)
        };
        Ok((tree, left_out))
    }

    /// The size that a zip file states for a file. `None` in a folder, where nothing is unpacked.
    pub fn unpacked_size(&self, name: &str) -> Option<u64> {
        let FileTree::Zip {
            archive, places, ..
        } = self
        else {
            return None;
        };
        Some(archive.borrow_mut().by_index_raw(places[name]).ok()?.size())
    }

    pub fn names(&self) -> Vec<String> {
        match self {
            FileTree::Folder(paths) => paths.keys().cloned().collect(),
            FileTree::Zip { places, .. } => places.keys().cloned().collect(),
        }
    }

    /// Refuses if these files cannot be unpacked. It goes by the sizes that the archive states, and no
    /// file is unpacked past its own.
    pub fn check<'a>(&self, names: impl IntoIterator<Item = &'a String>) -> Result<()> {
        let FileTree::Zip {
            path,
            archive,
            places,
        } = self
        else {
            return Ok(());
        };
        let refused = |why: String| {
            Error::Refused(format!(
                "{} {why}: unpack it yourself, and give the folder",
                path.display()
            ))
        };
        let mut archive = archive.borrow_mut();
        let mut total = 0_u64;
        for name in names {
            let entry = archive
                .by_index_raw(places[name])
                .map_err(|error| bad_zip(path, error))?;
            if let Some((_, method)) = OTHER_METHODS
                .iter()
                .find(|(method, _)| *method == entry.compression())
            {
                return Err(refused(format!(
                    "is packed with {method}, and phloor reads only Deflate"
                )));
            }
            total = total.saturating_add(entry.size());
        }
        if total > UNPACKED_BYTES {
            return Err(refused(format!(
                "would unpack to {}, past the limit of 1 GiB",
                bytes(&total.into())
            )));
        }
        Ok(())
    }

    /// Opens one of the files. In a zip file, it is unpacked into a temporary file without a name.
    pub fn read(&self, name: &str) -> Result<File> {
        let (path, archive, places) = match self {
            FileTree::Folder(paths) => {
                return File::open(&paths[name]).map_err(Error::file("read", &paths[name]));
            }
            FileTree::Zip {
                path,
                archive,
                places,
            } => (path, archive, places),
        };
        let mut archive = archive.borrow_mut();
        let packed = archive
            .by_index(places[name])
            .map_err(|error| bad_zip(path, format!("{name}: {error}")))?;
        let mut file = tempfile::tempfile().map_err(scratch_error())?;
        let size = packed.size();
        match io::copy(&mut packed.take(size + 1), &mut file) {
            Ok(unpacked) if unpacked == size => {}
            Err(error) if error.raw_os_error().is_some() => {
                return Err(Error::file("unpack", path)(error));
            }
            Err(error) => return Err(bad_zip(path, format!("{name}: {error}"))),
            Ok(_) => {
                return Err(bad_zip(
                    path,
                    format!("{name} does not have the size that it states"),
                ));
            }
        }
        file.rewind().map_err(Error::file("unpack", path))?;
        Ok(file)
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
    let mut seen = BTreeSet::new();
    let mut repeated = BTreeSet::new();
    let mut record = [0; 46];
    while file.read_exact(&mut record).is_ok() && record.starts_with(b"PK\x01\x02") {
        let length = |at: usize| u16::from_le_bytes([record[at], record[at + 1]]);
        let mut name = vec![0; length(28).into()];
        file.read_exact(&mut name)?;
        file.seek_relative(i64::from(length(30)) + i64::from(length(32)))?;
        repeated.extend(seen.replace(name));
    }
    Ok(repeated)
}

fn zip_tree(path: &Path, left_out: &mut BTreeMap<String, LeftOut>) -> Result<FileTree> {
    let file = File::open(path).map_err(Error::file("read", path))?;
    let mut archive =
        ZipArchive::new(BufReader::new(file)).map_err(|error| bad_zip(path, error))?;
    let mut repeated = BTreeSet::new();
    if archive.has_duplicate_names() {
        repeated = repeated_names(path, archive.central_directory_start())
            .map_err(|error| bad_zip(path, error))?;
    }
    let mut unflagged = BTreeMap::new();
    for place in 0..archive.len() {
        let entry = archive
            .by_index_raw(place)
            .map_err(|error| bad_zip(path, error))?;
        if entry.flags().as_u16() & UTF_8_FLAG == 0 {
            unflagged.insert(place, entry.name_raw().to_vec());
        }
    }
    let other_encoding = encoding_of_all(unflagged.values().map(Vec::as_slice));
    let mut places = BTreeMap::new();
    for place in 0..archive.len() {
        let entry = archive
            .by_index_raw(place)
            .map_err(|error| bad_zip(path, error))?;
        let encoding = if unflagged.contains_key(&place) {
            other_encoding
        } else {
            UTF_8
        };
        let written = encoding.decode(entry.name_raw()).0.replace('\\', "/");
        let parts: Vec<&str> = written
            .split('/')
            .filter(|part| !["", "."].contains(part))
            .collect();
        let name = parts.join("/");
        let folders = &parts[..parts.len().saturating_sub(usize::from(!entry.is_dir()))];
        let has_drive = written.get(1..3) == Some(":/");
        if written.starts_with('/') || has_drive || parts.contains(&"..") {
            left_out.insert(written, LeftOut::LeavesArchive);
        } else if let Some(depth) = folders.iter().position(|folder| is_hidden(folder)) {
            left_out.insert(parts[..=depth].join("/") + "/", LeftOut::HiddenFolder);
        } else if entry.is_symlink() {
            left_out.insert(name, LeftOut::Link);
        } else if !entry.is_dir()
            && (repeated.contains(entry.name_raw()) || places.insert(name.clone(), place).is_some())
        {
            left_out.insert(name, LeftOut::Repeated);
        }
    }
    places.retain(|name, _| !left_out.contains_key(name));
    Ok(FileTree::Zip {
        path: path.into(),
        archive: archive.into(),
        places,
    })
}

fn files_below(
    dir: &Path,
    left_out: &mut BTreeMap<String, LeftOut>,
) -> Result<BTreeMap<String, PathBuf>> {
    let top = dir.canonicalize().map_err(Error::file("read", dir))?;
    // Unpacking a zip file by hand leaves its names in the encoding that they had.
    let entries = walkdir::WalkDir::new(dir).into_iter().flatten();
    let names = entries.map(|entry| entry.file_name().to_owned());
    let others = Vec::from_iter(names.filter(|name| name.to_str().is_none()));
    let other_encoding = encoding_of_all(others.iter().map(|name| name.as_encoded_bytes()));
    let name_of = |path: &Path| {
        let parts = path.strip_prefix(dir).unwrap_or(path).iter().map(|part| {
            let encoding = part.to_str().map_or(other_encoding, |_| UTF_8);
            encoding.decode(part.as_encoded_bytes()).0
        });
        Vec::from_iter(parts).join("/")
    };
    let mut files = BTreeMap::new();
    let mut walk = walkdir::WalkDir::new(dir)
        .follow_links(true)
        .min_depth(1)
        .sort_by_file_name()
        .into_iter();
    while let Some(entry) = walk.next() {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                let path = error.path().unwrap_or(dir).to_owned();
                let cause = error.into_io_error().unwrap_or(io::ErrorKind::Other.into());
                let error = Error::file("read", &path)(cause);
                if path == dir {
                    return Err(error);
                }
                let why = if path.is_symlink() {
                    LeftOut::Link
                } else {
                    LeftOut::Unreadable(error)
                };
                left_out.insert(name_of(&path), why);
                continue;
            }
        };
        let name = name_of(entry.path());
        let is_folder = entry.file_type().is_dir();
        let stays_inside = || {
            entry
                .path()
                .canonicalize()
                .is_ok_and(|real| real.starts_with(&top))
        };
        let (name, why) = if entry.path_is_symlink() && !stays_inside() {
            (name, LeftOut::Link)
        } else if is_folder && is_hidden(&name) {
            (name + "/", LeftOut::HiddenFolder)
        } else if is_folder {
            continue;
        } else if !entry.file_type().is_file() {
            (name, LeftOut::NotAFile)
        } else if files.insert(name.clone(), entry.into_path()).is_some() {
            (name, LeftOut::Repeated)
        } else {
            continue;
        };
        left_out.insert(name, why);
        if is_folder {
            walk.skip_current_dir();
        }
    }
    files.retain(|name, _| !left_out.contains_key(name));
    Ok(files)
}
