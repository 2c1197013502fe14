//! Tells which files of a folder are a report's own, by the hashes with which it wrote them.
//!
//! A run writes the draft of its manifest first, and gives it its name last. So a run that is killed leaves a
//! draft that lists every file it may have written, and the next run trusts that draft as well as the manifest.

use super::Documents;
use crate::{Error, Result};
use sha2::{Digest, Sha256};
use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

/// The name of the manifest, which has the format of `sha256sum`.
pub const FILE: &str = "phloor-report.sha256";

/// Whether a report may replace a file.
#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    /// There is no such file, or it is as a report wrote it.
    Free,
    /// A report wrote it, and somebody has changed it.
    Edited,
    /// No report is known to have written it.
    Foreign,
}

pub struct Manifest {
    folder: PathBuf,
    /// The hashes that each file may have. There are several only after a run was killed.
    hashes: BTreeMap<String, Vec<String>>,
    /// The files that are named as drafts are, each with the name that it was to take.
    drafts: Vec<(PathBuf, String)>,
}

fn hash(bytes: impl AsRef<[u8]>) -> String {
    let digest = Sha256::digest(bytes);
    digest.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Reads a regular file. Anything else gives `None`, since reading a FIFO would wait.
fn contents(path: &Path) -> Result<Option<Vec<u8>>> {
    let read = path.is_file().then(|| fs::read(path));
    read.transpose().map_err(Error::file("read", path))
}

/// Recognises the name of a draft, `NAME.xxxxxx.tmp`, and gives NAME.
fn drafted_name(path: &Path) -> Option<String> {
    let stem = path.file_name()?.to_str()?.strip_suffix(".tmp")?;
    let (name, random) = stem.rsplit_once('.')?;
    (random.len() == 6).then(|| name.into())
}

/// Splits a line into a name and its hash. A line that names a file in another folder is ignored.
fn entry(line: &str) -> Option<(String, String)> {
    let (hash, name) = line.trim().split_once(char::is_whitespace)?;
    let name = name.trim_start_matches([' ', '\t', '*']);
    let is_plain = name != FILE && Path::new(name).file_name()? == name;
    is_plain.then(|| (name.to_owned(), hash.to_lowercase()))
}

impl Manifest {
    /// Reads a folder's manifest and any drafts of it. The folder need not exist.
    pub fn read(folder: &Path) -> Result<Manifest> {
        let listing = fs::read_dir(folder).into_iter().flatten().flatten();
        let draft = |file: fs::DirEntry| Some((file.path(), drafted_name(&file.path())?));
        let mut drafts = Vec::from_iter(listing.filter_map(draft));
        // A manifest's draft vouches for the others, so it is removed after them.
        drafts.sort_by_key(|(_, name)| name == FILE);
        let unfinished = drafts.iter().filter(|(_, name)| name == FILE);
        let mut hashes = BTreeMap::<_, Vec<_>>::new();
        for path in [&folder.join(FILE)]
            .into_iter()
            .chain(unfinished.map(|(path, _)| path))
        {
            let bytes = contents(path)?.unwrap_or_default();
            let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
            for (name, hash) in text.split(['\r', '\n']).filter_map(entry) {
                hashes.entry(name).or_default().push(hash);
            }
        }
        Ok(Manifest {
            folder: folder.into(),
            hashes,
            drafts,
        })
    }

    /// Says whether a file may be replaced. One that already has the `wanted` contents may, whoever wrote it.
    pub fn standing(&self, name: &str, wanted: Option<&str>) -> Result<Standing> {
        let path = self.folder.join(name);
        let found = contents(&path)?.map(hash);
        let recorded = self.hashes.get(name);
        let is_known = |found: String| {
            recorded.is_some_and(|hashes| hashes.contains(&found))
                || Some(found) == wanted.map(hash)
        };
        Ok(match recorded {
            _ if !path.exists() || found.is_some_and(is_known) => Standing::Free,
            Some(_) => Standing::Edited,
            None => Standing::Foreign,
        })
    }

    /// Finds the drafts that a killed run left. Their contents must show that, since a name can be a coincidence.
    pub fn abandoned_drafts(&self) -> Result<Vec<PathBuf>> {
        let mut found = Vec::new();
        for (path, name) in &self.drafts {
            let is_ours = match self.hashes.get(name) {
                Some(hashes) => contents(path)?
                    .is_some_and(|bytes| bytes.is_empty() || hashes.contains(&hash(bytes))),
                None => name == FILE,
            };
            found.extend(is_ours.then(|| path.clone()));
        }
        Ok(found)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.hashes.keys().map(String::as_str)
    }

    /// Writes the manifest for these files. Those that are `kept` keep their old hash, and so still count as edited.
    pub fn next(&self, written: &Documents, kept: &[String]) -> String {
        let old = kept.iter().map(|name| (name, self.hashes[name][0].clone()));
        let new = written.iter().map(|(name, text)| (name, hash(text)));
        let line = |(name, hash)| format!("{hash}  {name}\n");
        BTreeMap::from_iter(old.chain(new))
            .into_iter()
            .map(line)
            .collect()
    }
}
