//! Lists the files of a class, and unpacks those that lie in zip files. A zip file in a class counts as a folder.

use crate::app::judge::file_tree::{FileTree, LeftOut, UNPACKED_BYTES, is_hidden};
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
    pub fn of(top: &Path, scratch: &Path) -> Result<Listing> {
        let mut listing = Listing::default();
        listing.add_tree(top, "", scratch, 0)?;
        Ok(listing)
    }

    /// The names of the tree's files get this prefix. It lies in `depth` zip files.
    fn add_tree(&mut self, top: &Path, prefix: &str, scratch: &Path, depth: usize) -> Result<()> {
        let (tree, mut left_out) = FileTree::open(top)?;
        self.trees += 1;
        let folder = scratch.join(self.trees.to_string());
        let mut names = tree.names();
        // If the room runs out, it is the large files that no row depends on which are missing.
        names.sort_by_cached_key(|name| (!may_be_submission(name), tree.unpacked_size(name)));
        for name in names {
            let path = match &tree {
                _ if is_hidden(&name) => Err(LeftOut::HiddenFile),
                // A link could lead into another student's folder.
                FileTree::Folder(paths) if has_link(&paths[&name], top) => Err(LeftOut::Link),
                FileTree::Folder(paths) => Ok(paths[&name].clone()),
                FileTree::Zip { .. } => self
                    .unpack(&tree, &name, &folder)
                    .map_err(LeftOut::Unreadable),
            };
            let full_name = format!("{prefix}{name}");
            let added = path.and_then(|path| {
                self.add_file(full_name, path, scratch, depth)
                    .map_err(LeftOut::Unreadable)
            });
            match added {
                Err(LeftOut::Unreadable(_)) if !may_be_submission(&name) => {
                    left_out.insert(name, LeftOut::NotUnpacked)
                }
                added => added.err().and_then(|why| left_out.insert(name, why)),
            };
        }
        for (name, mut why) in left_out {
            if matches!(why, LeftOut::Repeated) && may_be_submission(&name) && !is_hidden(&name) {
                why = LeftOut::Unreadable(Error::Input(format!("it has {why}")));
            }
            self.left_out.push((format!("{prefix}{name}"), why));
        }
        Ok(())
    }

    fn add_file(
        &mut self,
        name: String,
        path: PathBuf,
        scratch: &Path,
        depth: usize,
    ) -> Result<()> {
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
        self.add_tree(&path, &format!("{name}/"), scratch, depth + 1)?;
        let has_source = self.files[files..]
            .iter()
            .any(|(name, _)| may_be_submission(name));
        let has_row = self.left_out[left_out..]
            .iter()
            .any(|(_, why)| matches!(why, LeftOut::Unreadable(_)));
        if has_source || has_row {
            Ok(())
        } else {
            refused("this zip file holds no source that judge runs")
        }
    }

    fn unpack(&mut self, tree: &FileTree, name: &String, folder: &Path) -> Result<PathBuf> {
        let size = tree.unpacked_size(name).unwrap_or_default();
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
