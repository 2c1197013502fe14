//! Which files of a folder are a report's own, by the hashes with which it wrote them.

use super::{Documents, MARK, PAGES};
use crate::{Error, Result};
use sha2::{Digest, Sha256};
use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

/// It has the format of `sha256sum`.
pub const FILE: &str = "phloor-report.sha256";

/// What a report may have written, if it has no manifest.
const UNLISTED: &str = "index.html README.md summary.csv decades.csv decades.svg growth.csv bounds.csv \
    distance.csv distance.svg errors.csv sums.csv least-terms.csv wedge.csv wedge.svg precision.csv \
    precision.svg problems.csv first-failures.csv pitfall.html pitfall.zh.html \
    pitfall-distance.svg pitfall-distance.zh.svg pitfall-precision.svg pitfall-precision.zh.svg";

/// Whose a file is.
#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    /// There is none, or it is as a report wrote it.
    Free,
    /// A report wrote it, and somebody has changed it.
    Edited,
    Foreign,
}

pub struct Manifest {
    folder: PathBuf,
    hashes: BTreeMap<String, String>,
}

fn hash(bytes: impl AsRef<[u8]>) -> String {
    let digest = Sha256::digest(bytes);
    digest.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// `None` for anything but a regular file, since reading a FIFO would wait.
fn contents(path: &Path) -> Result<Option<Vec<u8>>> {
    let read = path.is_file().then(|| fs::read(path));
    read.transpose().map_err(Error::file("read", path))
}

impl Manifest {
    /// A line that does not name a file of this very folder vouches for nothing.
    pub fn read(folder: &Path) -> Result<Manifest> {
        let bytes = contents(&folder.join(FILE))?.unwrap_or_default();
        let entry = |line: &str| {
            let (hash, name) = line.trim().split_once(char::is_whitespace)?;
            let name = name.trim_start_matches([' ', '\t', '*']);
            let is_plain = name != FILE && Path::new(name).file_name()? == name;
            is_plain.then(|| (name.to_owned(), hash.to_lowercase()))
        };
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        Ok(Manifest {
            folder: folder.into(),
            hashes: text.split(['\r', '\n']).filter_map(entry).collect(),
        })
    }

    /// The files of a report that has no manifest, so that edits to them cannot be told.
    pub fn unlisted_report(&self) -> Result<Vec<&'static str>> {
        let mut is_report = false;
        for page in PAGES.into_iter().filter(|_| self.hashes.is_empty()) {
            let bytes = contents(&self.folder.join(page))?.unwrap_or_default();
            is_report |= String::from_utf8_lossy(&bytes).contains(MARK);
        }
        let names = UNLISTED.split_whitespace();
        Ok(names
            .filter(|name| is_report && self.folder.join(name).is_file())
            .collect())
    }

    /// A file that already has the `wanted` contents loses nothing, whoever wrote it.
    pub fn standing(&self, name: &str, wanted: Option<&str>) -> Result<Standing> {
        let path = self.folder.join(name);
        let found = contents(&path)?.map(hash);
        let recorded = self.hashes.get(name);
        let is_known = |found: String| Some(&found) == recorded || Some(found) == wanted.map(hash);
        Ok(match recorded {
            _ if !path.exists() || found.is_some_and(is_known) => Standing::Free,
            Some(_) => Standing::Edited,
            None => Standing::Foreign,
        })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.hashes.keys().map(String::as_str)
    }

    /// The manifest for these files. Those that are `kept` stay in it as they were, and so stay edited.
    pub fn next(&self, written: &Documents, kept: &[String]) -> String {
        let mut hashes = self.hashes.clone();
        hashes.retain(|name, _| kept.contains(name));
        hashes.extend(
            written
                .iter()
                .map(|(name, text)| (name.clone(), hash(text))),
        );
        let line = |(name, hash): (&String, &String)| format!("{hash}  {name}\n");
        hashes.iter().map(line).collect()
    }
}
