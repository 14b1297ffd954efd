//! The codes of a feature's categories, or of a label's classes.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

/// The distance from an ASCII character to its full-width form in Unicode.
const FULL_WIDTH_OFFSET: u32 = 0xFEE0;

/// Interns names as consecutive codes, in order of first appearance.
///
/// Names with the same [normalized key](Self::normalize_key) share a code, and the first spelling
/// is the one that is shown.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(from = "Vec<String>", into = "Vec<String>")]
pub struct Dictionary {
    names: Vec<String>,
    codes_by_key: HashMap<String, u32>,
}

impl Dictionary {
    /// Returns `name` trimmed and in lowercase.
    pub fn fold_case(name: &str) -> String {
        name.trim().to_lowercase()
    }

    /// Returns the key by which `name` is compared.
    ///
    /// Beyond [`fold_case`](Self::fold_case), it unifies spellings that look alike: `1` and `1.0`,
    /// a trailing period, combining accents, no-break spaces and full-width characters.
    pub fn normalize_key(name: &str) -> String {
        let mut key = Self::fold_case(name);
        if !key.is_ascii() {
            let normalize_character = |character| match character {
                '\u{A0}' | '\u{202F}' | '\u{3000}' => ' ',
                _ => convert_full_width(character),
            };
            key = key.nfd().map(normalize_character).collect();
        }
        if key.strip_suffix('.').is_some_and(|stem| stem.ends_with(char::is_alphabetic)) {
            key.pop();
        }
        // Exactly three zeros are kept, because they could be a thousands group.
        if let Some((integer, fraction)) = key.split_once(['.', ','])
            && integer.parse::<i64>().is_ok()
            && !matches!(fraction.len(), 0 | 3)
            && fraction.bytes().all(|byte| byte == b'0')
        {
            key.truncate(integer.len());
        }
        key
    }

    /// Returns the code of `name`, or `None` if it has not been interned.
    pub fn find_code(&self, name: &str) -> Option<u32> {
        self.codes_by_key.get(&Self::normalize_key(name)).copied()
    }

    /// Returns the code of `name`, which is added if it is new.
    pub fn intern_name(&mut self, name: &str) -> u32 {
        *self.codes_by_key.entry(Self::normalize_key(name)).or_insert_with(|| {
            self.names.push(name.trim().into());
            self.names.len() as u32 - 1
        })
    }

    /// Returns the name of `code`, or an empty string if there is no such code.
    pub fn get_name(&self, code: impl Into<u32>) -> &str {
        self.names.get(code.into() as usize).map_or_default(String::as_str)
    }

    /// Returns the names, indexed by code.
    pub fn get_names(&self) -> &[String] {
        &self.names
    }
}

/// Returns the ASCII form of a full-width `character`, and any other character unchanged.
pub fn convert_full_width(character: char) -> char {
    match character {
        '！'..='～' => char::from((character as u32 - FULL_WIDTH_OFFSET) as u8),
        _ => character,
    }
}

impl<Name: AsRef<str>> FromIterator<Name> for Dictionary {
    fn from_iter<Names: IntoIterator<Item = Name>>(names: Names) -> Self {
        let mut dictionary = Self::default();
        for name in names {
            dictionary.intern_name(name.as_ref());
        }
        dictionary
    }
}

impl From<Vec<String>> for Dictionary {
    fn from(names: Vec<String>) -> Self {
        names.into_iter().collect()
    }
}

impl From<Dictionary> for Vec<String> {
    fn from(dictionary: Dictionary) -> Self {
        dictionary.names
    }
}
