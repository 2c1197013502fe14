//! The keys of a TOML file, read one by one. Every error names the file and the line.

use crate::error::{Error, Result, quoted};
use crate::exact::number::parse_whole;
use itertools::Itertools;
use rug::Integer;
use std::{collections::BTreeMap, fmt::Display, path::Path};
use toml::{Spanned, Value};

pub struct File<'a> {
    path: &'a Path,
    text: String,
    values: BTreeMap<String, Spanned<Value>>,
}

/// A key that a file gives.
#[derive(Clone, Copy)]
pub struct Key<'a> {
    file: &'a File<'a>,
    pub name: &'a str,
    value: &'a Spanned<Value>,
}

impl<'a> File<'a> {
    pub fn parse(text: &str, path: &'a Path) -> Result<File<'a>> {
        let mut file = File {
            path,
            text: text.replace("\r\n", "\n").replace('\r', "\n"),
            values: BTreeMap::new(),
        };
        file.values = toml::from_str(&file.text).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            file.fault_at(offset, error.message().replace('\n', "; "))
        })?;
        Ok(file)
    }

    fn fault_at(&self, offset: usize, cause: impl Display) -> Error {
        let line = self.text[..offset].matches('\n').count() + 1;
        Error::Input(format!("{}:{line}: {cause}", self.path.display()))
    }

    pub fn keys(&self) -> impl Iterator<Item = Key<'_>> {
        self.values.iter().map(|(name, value)| Key {
            file: self,
            name,
            value,
        })
    }

    pub fn get(&self, name: &str) -> Option<Key<'_>> {
        self.keys().find(|key| key.name == name)
    }

    pub fn required(&self, name: &str) -> Result<Key<'_>> {
        let missing = || self.fault_at(0, format!("missing field `{name}`"));
        self.get(name).ok_or_else(missing)
    }

    /// Reads the value of a key with `read`, if the file gives it.
    pub fn optional<T>(&'a self, name: &str, read: fn(Key<'a>) -> Result<T>) -> Result<Option<T>> {
        self.get(name).map(read).transpose()
    }

    /// Refuses the first of these keys that the file gives. `why` follows its name in the message.
    pub fn forbid(&self, names: &[&str], why: &str) -> Result<()> {
        match names.iter().find_map(|name| self.get(name)) {
            Some(key) => Err(key.fault(format!("`{}` {why}", key.name))),
            None => Ok(()),
        }
    }
}

impl<'a> Key<'a> {
    pub fn fault(self, cause: impl Display) -> Error {
        self.file.fault_at(self.value.span().start, cause)
    }

    /// The text of the value. Anything but a string is taken as it was typed, so that 1e23 never goes through a float.
    pub fn typed(self) -> &'a str {
        let as_typed = &self.file.text[self.value.span()];
        self.value.get_ref().as_str().unwrap_or(as_typed)
    }

    pub fn number(self) -> Result<Integer> {
        parse_whole(self.typed()).map_err(|error| self.fault(error))
    }

    pub fn string(self) -> Result<String> {
        let text = self.value.get_ref().as_str().map(String::from);
        text.ok_or_else(|| self.fault(format!("`{}` takes text in quotes", self.name)))
    }

    /// The strings of a list. One string alone counts as a list.
    pub fn strings(self) -> Result<Vec<String>> {
        let list = self.value.get_ref().clone().try_into();
        list.or_else(|_| self.string().map(|one| vec![one]))
    }

    pub fn flag(self) -> Result<bool> {
        let wrong = || self.fault(format!("`{}` is true or false, without quotes", self.name));
        self.value.get_ref().as_bool().ok_or_else(wrong)
    }

    /// The choice that the value names, in small letters or capitals.
    pub fn choice<T: Copy>(self, choices: &[(&str, T)]) -> Result<T> {
        let given = self.typed().trim();
        if let Some((_, choice)) = choices
            .iter()
            .find(|(name, _)| given.eq_ignore_ascii_case(name))
        {
            return Ok(*choice);
        }
        let (last, others) = choices.split_last().expect("there are choices");
        let others = others.iter().map(|(name, _)| name).join(", ");
        Err(self.fault(format!(
            "unknown {} {}: choose {others} or {}",
            self.name,
            quoted(given),
            last.0
        )))
    }
}
