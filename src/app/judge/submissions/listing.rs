//! Lists the files of a class, and unpacks those that lie in zip files. A zip file in a class counts as a folder.

use crate::app::judge::file_tree::{FileTree, LeftOut, Stored, UNPACKED_BYTES, is_hidden};
use crate::app::runner::{
    process::scratch_error,
    source::{SOURCE_BYTES, too_large},
};
use crate::error::{Error, Result};
use crate::language::Language;
use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

/// How many zip files may lie one inside the other.
const MOST_NESTED: usize = 3;
const OTHER_ARCHIVES: [&str; 7] = ["7z", "rar", "tar", "tgz", "gz", "bz2", "xz"];

/// The files of a class, by their names below its top.
#[derive(Default)]
pub struct Listing {
    pub files: Vec<(String, PathBuf)>,
    /// What is not among them. Whatever may be a submission is `Unreadable`, and gets a row.
    pub left_out: Vec<(String, LeftOut)>,
    /// The folder below which zip files are unpacked.
    scratch: PathBuf,
    unpacked_bytes: u64,
    trees: usize,
}

fn has_ending(path: impl AsRef<Path>, endings: &[&str]) -> bool {
    let ending = path.as_ref().extension().unwrap_or_default();
    endings.iter().any(|it| ending.eq_ignore_ascii_case(it))
}

pub fn is_zip(path: impl AsRef<Path>) -> bool {
    has_ending(path, &["zip"])
}

fn may_be_submission(name: &str) -> bool {
    Language::of_program(name.as_ref()).is_some()
        || is_zip(name)
        || has_ending(name, &OTHER_ARCHIVES)
}

/// A name as a relative path. On Windows a colon would name a drive, and elsewhere split a search path.
pub fn as_path(name: &str) -> PathBuf {
    name.replace(':', "_").into()
}

impl Listing {
    /// Lists a folder or a zip file. What must be unpacked goes below `scratch`.
    pub fn of(top: &Path, scratch: PathBuf) -> Result<Listing> {
        let mut listing = Listing {
            scratch,
            ..Listing::default()
        };
        listing.add_tree(top, "", 0)?;
        Ok(listing)
    }

    /// The names of the tree's files get this prefix. It lies in `depth` zip files.
    fn add_tree(&mut self, top: &Path, prefix: &str, depth: usize) -> Result<()> {
        let (tree, mut left_out) = FileTree::open(top)?;
        self.trees += 1;
        let folder = self.scratch.join(self.trees.to_string());
        let mut files = Vec::from_iter(&tree.files);
        // If the room runs out, it is the large files that no row depends on which are missing.
        files.sort_by_cached_key(|(name, file)| (!may_be_submission(name), file.unpacked_size()));
        for (name, file) in files {
            let path = match file {
                _ if is_hidden(name) => Err(LeftOut::HiddenFile),
                // A link could lead into another student's folder.
                Stored::Plain(path) if has_link(path, top) => Err(LeftOut::Link),
                Stored::Plain(path) => Ok(path.clone()),
                Stored::Packed(_) => self.unpack(&tree, name, &folder).map_err(LeftOut::from),
            };
            let why =
                match path.and_then(|it| Ok(self.add_file(prefix.to_owned() + name, it, depth)?)) {
                    Ok(()) => continue,
                    Err(LeftOut::Unreadable(_)) if !may_be_submission(name) => LeftOut::NotUnpacked,
                    Err(why) => why,
                };
            left_out.insert(name.clone(), why);
        }
        for (name, mut why) in left_out {
            if matches!(why, LeftOut::Repeated) && may_be_submission(&name) && !is_hidden(&name) {
                why = LeftOut::Unreadable(Error::Input(format!("it has {why}")));
            }
            self.left_out.push((format!("{prefix}{name}"), why));
        }
        Ok(())
    }

    fn add_file(&mut self, name: String, path: PathBuf, depth: usize) -> Result<()> {
        let refused = |why: &str| Err(Error::Refused(why.into()));
        if has_ending(&name, &OTHER_ARCHIVES) {
            return refused("phloor unpacks only zip files, so unpack this archive yourself");
        } else if !is_zip(&name) {
            self.files.push((name, path));
            return Ok(());
        } else if depth == MOST_NESTED {
            return refused("it lies inside too many other zip files, so unpack it yourself");
        }
        let (files, left_out) = (self.files.len(), self.left_out.len());
        self.add_tree(&path, &format!("{name}/"), depth + 1)?;
        let is_source = |(name, _): &(String, PathBuf)| may_be_submission(name);
        let is_row = |(_, why): &(String, LeftOut)| matches!(why, LeftOut::Unreadable(_));
        if self.files[files..].iter().any(is_source) || self.left_out[left_out..].iter().any(is_row)
        {
            return Ok(());
        }
        refused("this zip file holds no source that judge runs")
    }

    fn unpack(&mut self, tree: &FileTree, name: &String, folder: &Path) -> Result<PathBuf> {
        let size = tree.files[name].unpacked_size();
        if size > SOURCE_BYTES && !is_zip(name) {
            return Err(too_large(Path::new(name)));
        }
        tree.check([name])?;
        if self.unpacked_bytes + size > UNPACKED_BYTES {
            let why = "the zip file would unpack to more than 1 GiB: unpack it yourself, and give the folder";
            return Err(Error::Refused(why.into()));
        }
        self.unpacked_bytes += size;
        let path = folder.join(as_path(name));
        let unpacking = || Error::file("unpack", Path::new(name));
        fs::create_dir_all(path.parent().unwrap_or(folder)).map_err(unpacking())?;
        let mut file = File::create_new(&path).map_err(unpacking())?;
        io::copy(&mut tree.read(name)?, &mut file).map_err(scratch_error())?;
        Ok(path)
    }
}

fn has_link(path: &Path, top: &Path) -> bool {
    path.ancestors()
        .take_while(|above| *above != top)
        .any(Path::is_symlink)
}
