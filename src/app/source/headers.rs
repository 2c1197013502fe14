//! Finds the macros, type aliases and constants that a C or C++ source gets from its local headers.

use super::{
    Source,
    bindings::{Binding, Content, INCLUDE},
    kinds::Field,
    read_source,
};
use crate::Language;
use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, OnceLock},
};

/// No more headers than this are read for one source.
const MOST_HEADERS: usize = 100;
/// Where a header is looked for, starting from the folder of the file that includes it.
const FOLDERS: [&str; 4] = [".", "include", "..", "../include"];

/// The headers that have been parsed, so that the files of a project share that work.
#[derive(Default)]
pub struct HeaderCache(Mutex<HashMap<PathBuf, Arc<OnceLock<Arc<Header>>>>>);

#[derive(Default)]
pub struct Header {
    name: String,
    /// The texts that each name stands for. A name has several if it is defined under conditions.
    definitions: HashMap<String, Vec<String>>,
    includes: Vec<PathBuf>,
}

impl HeaderCache {
    /// A header that cannot be read defines nothing.
    fn get(&self, path: &Path) -> Arc<Header> {
        let mut headers = self.0.lock().expect("no thread panics with the lock");
        let cell = headers.entry(path.into()).or_default().clone();
        drop(headers);
        let header = cell.get_or_init(|| Header::read(path).unwrap_or_default().into());
        header.clone()
    }
}

impl Header {
    fn read(path: &Path) -> Option<Header> {
        let text = read_source(path).ok()?;
        let source = Source::parse(&text, Language::Cpp, &[]).ok()?;
        let text_of = |binding: &Binding| match (&binding.content, &binding.ty) {
            _ if binding.is_local() => None,
            (Content::Alias(text), _) => Some(text.clone()),
            (&Content::Expression(value), ty) if binding.is_constant && binding.levels == 0 => {
                let cast = ty.as_ref().map_or(String::new(), |ty| format!("({ty})"));
                Some(format!("({cast}({}))", source.tree.node(value).text()))
            }
            _ => None,
        };
        let definitions = source.bindings.iter();
        Some(Header {
            name: path.file_name()?.display().to_string(),
            definitions: definitions
                .map(|(name, all)| (name.clone(), all.iter().filter_map(text_of).collect()))
                .collect(),
            includes: source.local_includes(path.parent()?),
        })
    }
}

impl Source<'_> {
    /// Whether the source includes a header that is written thus, with its brackets.
    pub(super) fn includes(&self, header: &str) -> bool {
        self.included().any(|name| name == header)
    }

    fn included(&self) -> impl Iterator<Item = &str> {
        let includes = self.bindings_of(INCLUDE).iter();
        includes.filter_map(|it| Some(self.tree.node(it.token).child(Field::Module)?.text()))
    }

    /// The files that the source includes with quotes, as far as they can be found.
    fn local_includes(&self, folder: &Path) -> Vec<PathBuf> {
        let find = |name: &str| {
            let name = name.strip_prefix('"')?.trim_end_matches('"');
            let mut paths = FOLDERS.iter().map(|place| folder.join(place).join(name));
            paths.find(|path| path.is_file())?.canonicalize().ok()
        };
        self.included().filter_map(find).collect()
    }

    /// The local headers, with those that they include in turn.
    fn read_headers(&self) -> Vec<Arc<Header>> {
        let Some((folder, cache)) = self.surroundings else {
            return Vec::new();
        };
        let mut paths = self.local_includes(folder);
        let mut headers = Vec::new();
        while headers.len() < paths.len().min(MOST_HEADERS) {
            let header = cache.get(&paths[headers.len()]);
            for inner in &header.includes {
                if !paths.contains(inner) {
                    paths.push(inner.clone());
                }
            }
            headers.push(header);
        }
        headers
    }

    /// Whether a local header has a variable, a member or anything else of this name.
    pub(super) fn is_named_in_headers(&self, name: &str) -> bool {
        let headers = self.headers.get_or_init(|| self.read_headers());
        headers.iter().any(|it| it.definitions.contains_key(name))
    }

    /// The text that the local headers give a name, if they agree on one, and the name of such a header.
    pub(super) fn in_headers(&self, name: &str) -> Option<(&str, &str)> {
        let headers = self.headers.get_or_init(|| self.read_headers()).iter();
        let mut all = headers.flat_map(|header| {
            let texts = header.definitions.get(name).into_iter().flatten();
            texts.map(|text| (text.as_str(), header.name.as_str()))
        });
        let first = all.next()?;
        all.all(|(text, _)| text == first.0).then_some(first)
    }
}
