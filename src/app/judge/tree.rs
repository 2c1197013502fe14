//! The files of a folder or of a zip file, named by their paths below the top with `/` between the parts.

use crate::app::runner::process::scratch_error;
use crate::error::{Error, Result};
use crate::text::units::bytes;
use std::{
    cell::RefCell,
    collections::BTreeMap,
    fs::File,
    io::{self, BufReader, Read, Seek},
    path::{Path, PathBuf},
};
use zip::{CompressionMethod, ZipArchive};

/// The most that the wanted files of a zip file may unpack to.
const UNPACKED_BYTES: u64 = 1 << 30;
/// The methods of packing that are not read, though some tools offer them.
const OTHER_METHODS: [(CompressionMethod, &str); 6] = [
    (CompressionMethod::BZIP2, "bzip2"),
    (CompressionMethod::LZMA, "LZMA"),
    (CompressionMethod::XZ, "xz"),
    (CompressionMethod::ZSTD, "Zstandard"),
    (CompressionMethod::PPMD, "PPMd"),
    (CompressionMethod::DEFLATE64, "Deflate64"),
];

pub enum Tree {
    /// The path of each file.
    Folder(BTreeMap<String, PathBuf>),
    Zip {
        path: PathBuf,
        archive: RefCell<ZipArchive<BufReader<File>>>,
        places: BTreeMap<String, usize>,
    },
}

impl Tree {
    /// Hidden folders, links that lead nowhere or in a circle, and what is no plain file go to `skipped`.
    pub fn open(path: &Path, skipped: &mut Vec<String>) -> Result<Tree> {
        if path.is_file() {
            zip_tree(path)
        } else {
            files_below(path, skipped).map(Tree::Folder)
        }
    }

    pub fn names(&self) -> Vec<String> {
        match self {
            Tree::Folder(paths) => paths.keys().cloned().collect(),
            Tree::Zip { places, .. } => places.keys().cloned().collect(),
        }
    }

    /// Refuses if these files cannot be unpacked. It goes by the sizes that the archive states, and no
    /// file is unpacked past its own.
    pub fn check<'a>(&self, names: impl IntoIterator<Item = &'a String>) -> Result<()> {
        let Tree::Zip {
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

    /// A file of a zip is unpacked into a temporary file without a name.
    pub fn read(&self, name: &str) -> Result<File> {
        let (path, archive, places) = match self {
            Tree::Folder(paths) => {
                return File::open(&paths[name]).map_err(Error::file("read", &paths[name]));
            }
            Tree::Zip {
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

/// Hidden files are skipped, and so are those that macOS adds to archives.
pub fn is_hidden(name: &str) -> bool {
    name.split('/')
        .any(|part| (part.starts_with('.') && part != ".") || part == "__MACOSX")
}

fn bad_zip(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::Refused(format!(
        "cannot read {} as a zip file ({cause}): give a folder, or a sound zip file",
        path.display()
    ))
}

fn zip_tree(path: &Path) -> Result<Tree> {
    let file = File::open(path).map_err(Error::file("read", path))?;
    let mut archive =
        ZipArchive::new(BufReader::new(file)).map_err(|error| bad_zip(path, error))?;
    let mut places = BTreeMap::new();
    for place in 0..archive.len() {
        let entry = archive
            .by_index_raw(place)
            .map_err(|error| bad_zip(path, error))?;
        if !entry.is_dir() {
            let mut name = crate::app::decode::decoded(entry.name_raw()).replace('\\', "/");
            while places.contains_key(&name) {
                name += " (again)";
            }
            places.insert(name, place);
        }
    }
    Ok(Tree::Zip {
        path: path.into(),
        archive: archive.into(),
        places,
    })
}

fn files_below(dir: &Path, skipped: &mut Vec<String>) -> Result<BTreeMap<String, PathBuf>> {
    let name_of = |path: &Path| {
        let parts = path.strip_prefix(dir).unwrap_or(path).iter();
        parts
            .map(|part| crate::app::decode::decoded(part.as_encoded_bytes()))
            .collect::<Vec<_>>()
            .join("/")
    };
    let mut files = BTreeMap::new();
    let mut walk = walkdir::WalkDir::new(dir)
        .follow_links(true)
        .min_depth(1)
        .sort_by_file_name()
        .into_iter();
    while let Some(entry) = walk.next() {
        match entry {
            Ok(entry) if entry.file_type().is_dir() && is_hidden(&name_of(entry.path())) => {
                skipped.push(name_of(entry.path()) + "/");
                walk.skip_current_dir();
            }
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry)
                if entry.file_type().is_file() && !files.contains_key(&name_of(entry.path())) =>
            {
                files.insert(name_of(entry.path()), entry.into_path());
            }
            Ok(entry) => skipped.push(name_of(entry.path())),
            Err(error) => {
                let path = error.path().unwrap_or(dir).to_owned();
                if error.depth() == 0 || !path.is_symlink() {
                    return Err(Error::file("read", &path)(
                        error.into_io_error().unwrap_or(io::ErrorKind::Other.into()),
                    ));
                }
                skipped.push(name_of(&path));
            }
        }
    }
    Ok(files)
}
