//! Finding the tests in a folder or a zip file, in any of the layouts that judges use.

use crate::error::{Error, Result};
use crate::runner::process::scratch_error;
use crate::text::units::bytes;
use std::{
    cell::RefCell,
    collections::BTreeMap,
    fs::File,
    io::{self, BufReader, Read, Seek},
    path::{Path, PathBuf},
};
use zip::ZipArchive;

/// The most that the tests of a zip file may unpack to.
const UNPACKED_BYTES: u64 = 1 << 30;

#[derive(Clone, Copy, PartialEq)]
enum FileKind {
    Input,
    Answer,
}

/// How a name is cut into its role and the test that it belongs to: by a start and an end, in lower case.
const PATTERNS: [(&str, &str, FileKind); 12] = [
    ("input", ".in", FileKind::Input),
    ("output", ".out", FileKind::Answer),
    ("output", ".ans", FileKind::Answer),
    ("", ".in", FileKind::Input),
    ("", ".out", FileKind::Answer),
    ("", ".ans", FileKind::Answer),
    ("", ".a", FileKind::Answer),
    ("i.", "", FileKind::Input),
    ("o.", "", FileKind::Answer),
    ("input", "", FileKind::Input),
    ("output", "", FileKind::Answer),
    ("answer", "", FileKind::Answer),
];

/// Files are named by their paths below the top, with `/` between the parts.
#[derive(Default)]
pub struct Test {
    pub inputs: Vec<String>,
    pub answers: Vec<String>,
}

enum Store {
    /// The path of each file.
    Folder(BTreeMap<String, PathBuf>),
    Zip {
        path: PathBuf,
        archive: RefCell<ZipArchive<BufReader<File>>>,
        places: BTreeMap<String, usize>,
    },
}

pub struct TestFiles {
    store: Store,
    pub tests: Vec<Test>,
    /// Inputs that a Kattis package holds to show that its validator rejects them.
    pub invalid_inputs: Vec<String>,
    /// All other files.
    pub skipped: Vec<String>,
}

impl TestFiles {
    pub fn open(path: &Path) -> Result<TestFiles> {
        let mut skipped = Vec::new();
        let store = if path.is_file() {
            zip_store(path)?
        } else {
            Store::Folder(files_below(path, &mut skipped)?)
        };
        let names: Vec<String> = match &store {
            Store::Folder(paths) => paths.keys().cloned().collect(),
            Store::Zip { places, .. } => places.keys().cloned().collect(),
        };
        let mut files = TestFiles {
            store,
            tests: Vec::new(),
            invalid_inputs: Vec::new(),
            skipped,
        };
        files.sort_into_tests(names);
        files.check_size()?;
        Ok(files)
    }

    fn sort_into_tests(&mut self, names: Vec<String>) {
        let mut tests: BTreeMap<String, Test> = BTreeMap::new();
        let mut others = Vec::new();
        for name in names {
            let is_invalid = name
                .split('/')
                .any(|part| part.starts_with("invalid_input"));
            match role_of(&name) {
                Some((FileKind::Input, _)) if is_invalid => self.invalid_inputs.push(name),
                Some((FileKind::Input, test)) => tests.entry(test).or_default().inputs.push(name),
                Some((FileKind::Answer, test)) if !is_invalid => {
                    tests.entry(test).or_default().answers.push(name)
                }
                _ => others.push(name),
            }
        }
        // Polygon's inputs have no ending: they are numbers, or the names of its answers.
        for name in others {
            let is_number = name
                .rsplit('/')
                .next()
                .is_some_and(|last| last.bytes().all(|byte| byte.is_ascii_digit()));
            let lacks_input = tests
                .get(&name.to_lowercase())
                .map(|test| test.inputs.is_empty());
            if !is_hidden(&name) && lacks_input.unwrap_or(is_number) {
                tests
                    .entry(name.to_lowercase())
                    .or_default()
                    .inputs
                    .push(name);
            } else {
                self.skipped.push(name);
            }
        }
        for test in tests.into_values() {
            // Without an input beside them, these are a compiled solution and a library, not answers.
            let is_no_answer = |name: &String| {
                name.rsplit('/')
                    .next()
                    .is_some_and(|last| last == "a.out" || last.starts_with("lib"))
            };
            if test.inputs.is_empty() && test.answers.iter().all(is_no_answer) {
                self.skipped.extend(test.answers);
            } else {
                self.tests.push(test);
            }
        }
        self.skipped.sort();
    }

    /// Goes by the sizes that the archive states. No file is unpacked past its own.
    fn check_size(&self) -> Result<()> {
        let Store::Zip {
            path,
            archive,
            places,
        } = &self.store
        else {
            return Ok(());
        };
        let mut archive = archive.borrow_mut();
        let mut total = 0_u64;
        for name in self
            .tests
            .iter()
            .flat_map(|test| test.inputs.iter().chain(&test.answers))
            .chain(&self.invalid_inputs)
        {
            total = total.saturating_add(
                archive
                    .by_index_raw(places[name])
                    .map_err(|error| bad_zip(path, error))?
                    .size(),
            );
        }
        if total > UNPACKED_BYTES {
            return Err(Error::Refused(format!(
                "the tests in {} unpack to {}, past the limit of 1 GiB: unpack it yourself, and give the folder",
                path.display(),
                bytes(&total.into())
            )));
        }
        Ok(())
    }

    /// A file of a zip is unpacked into a temporary file without a name.
    pub fn read(&self, name: &str) -> Result<File> {
        let (path, archive, places) = match &self.store {
            Store::Folder(paths) => {
                return File::open(&paths[name]).map_err(Error::file("read", &paths[name]));
            }
            Store::Zip {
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
fn is_hidden(name: &str) -> bool {
    name.split('/')
        .any(|part| (part.starts_with('.') && part != ".") || part == "__MACOSX")
}

/// What a file is, and a key that the files of one test share.
fn role_of(name: &str) -> Option<(FileKind, String)> {
    let lower = name.to_lowercase();
    let (folder, file) = lower.split_at(lower.rfind('/').map_or(0, |slash| slash + 1));
    let file = file.strip_suffix(".txt").unwrap_or(file);
    let cut = |&(start, end, role): &(&str, &str, FileKind)| {
        let test = file.strip_prefix(start)?.strip_suffix(end)?;
        let is_numbered = test
            .bytes()
            .all(|byte| byte.is_ascii_digit() || b"_-.".contains(&byte));
        // `input1` and `1` are two tests, and so are `I.1` and `1`.
        let family = if start.is_empty() {
            ""
        } else if start.len() == 2 {
            "i:"
        } else {
            "input:"
        };
        (start.is_empty() || is_numbered).then_some((role, format!("{family}{test}")))
    };
    let (role, test) = PATTERNS.iter().find_map(cut).filter(|_| !is_hidden(name))?;
    // HackerRank and others keep inputs and answers in two folders.
    let shared = ["/input/", "/output/", "/in/", "/out/"]
        .iter()
        .find_map(|own| {
            format!("/{folder}")
                .strip_suffix(own)
                .map(|above| format!("{above}/:/"))
        });
    Some((role, shared.unwrap_or_else(|| folder.into()) + &test))
}

fn bad_zip(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::Refused(format!(
        "cannot read {} as a zip file ({cause}): give a folder of tests, or a sound zip file",
        path.display()
    ))
}

fn zip_store(path: &Path) -> Result<Store> {
    let file = File::open(path).map_err(Error::file("read", path))?;
    let mut archive =
        ZipArchive::new(BufReader::new(file)).map_err(|error| bad_zip(path, error))?;
    let mut places = BTreeMap::new();
    for place in 0..archive.len() {
        let entry = archive
            .by_index_raw(place)
            .map_err(|error| bad_zip(path, error))?;
        if !entry.is_dir() {
            let mut name = crate::text::decode::decoded(entry.name_raw()).replace('\\', "/");
            while places.contains_key(&name) {
                name += " (again)";
            }
            places.insert(name, place);
        }
    }
    Ok(Store::Zip {
        path: path.into(),
        archive: archive.into(),
        places,
    })
}

/// Hidden folders, links that lead nowhere or in a circle, and what is no plain file go to `skipped`.
fn files_below(dir: &Path, skipped: &mut Vec<String>) -> Result<BTreeMap<String, PathBuf>> {
    let name_of = |path: &Path| {
        let parts = path.strip_prefix(dir).unwrap_or(path).iter();
        parts
            .map(|part| crate::text::decode::decoded(part.as_encoded_bytes()))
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
