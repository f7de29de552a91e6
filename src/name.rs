//! Users' names for things: cleaned once at the door, and matched loosely ever after.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use crate::limits;

/// One line of text with no control characters, of 1 to [`limits::NAME_CHARS`] characters.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Name(String);

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadName {
    #[error("a name cannot be blank")]
    Blank,
    #[error("a name has up to {most} characters, and this has {0}", most = limits::NAME_CHARS)]
    TooLong(usize),
}

impl Name {
    /// A name that the program itself supplies, cut to fit.
    pub fn clipped(text: &str) -> Self {
        let fitting: String = clean(text).chars().take(limits::NAME_CHARS).collect();
        fitting.parse().unwrap_or_else(|_| Self("?".into()))
    }

    /// "Thug" as "Thug 2", shortened if the number would not fit.
    pub fn numbered(&self, number: usize) -> Self {
        let suffix = format!(" {number}");
        let stem: String = self.0.chars().take(limits::NAME_CHARS - suffix.len()).collect();
        Self::clipped(&(stem + &suffix))
    }

    /// This name, or else the first numbered one that is not taken.
    pub fn or_numbered(&self, taken: impl Fn(&Self) -> bool) -> Self {
        let numbered = (2..).map(|number| self.numbered(number));
        let free = std::iter::once(self.clone()).chain(numbered).find(|name| !taken(name));
        free.unwrap_or_else(|| self.clone())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn key(&self) -> String {
        fold(&self.0)
    }

    pub fn is(&self, other: &Self) -> bool {
        self == other || self.key() == other.key()
    }
}

impl FromStr for Name {
    type Err = BadName;

    fn from_str(text: &str) -> Result<Self, BadName> {
        let text = clean(text);
        match text.chars().count() {
            0 => Err(BadName::Blank),
            chars if chars > limits::NAME_CHARS => Err(BadName::TooLong(chars)),
            _ => Ok(Self(text)),
        }
    }
}

impl TryFrom<String> for Name {
    type Error = BadName;

    fn try_from(text: String) -> Result<Self, BadName> {
        text.parse()
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Text as one line with single spaces, and nothing that could steer a terminal or a view.
pub fn clean(text: &str) -> String {
    let mut cleaned = String::with_capacity(text.len());
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    for word in words.filter(|word| !word.chars().all(is_invisible)) {
        if !cleaned.is_empty() {
            cleaned.push(' ');
        }
        cleaned.extend(word.chars().filter(|&c| !is_invisible(c)));
    }
    if cleaned.is_ascii() { cleaned } else { cleaned.nfc().collect() }
}

/// Reads optional free text from a file as if it were typed.
pub fn cleaned<'de, D: serde::Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<String>, D::Error> {
    let text = Option::<String>::deserialize(deserializer)?;
    Ok(text.map(|text| clean(&text)).filter(|text| !text.is_empty()))
}

fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}')
        || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
}

/// What is left of a name without its case, accents, spacing, punctuation or leading "the".
///
/// Stored rows are keyed by this, so a change to it needs a migration.
pub fn fold(text: &str) -> String {
    let lower = if text.is_ascii() { text.to_ascii_lowercase() } else { plain_letters(text) };
    let lower = lower.trim();
    let bare = lower.strip_prefix("the ").unwrap_or(lower);
    let key: String = bare.chars().filter(|c| !" '`-,./_".contains(*c)).collect();
    if key.is_empty() { lower.to_owned() } else { key }
}

/// Only Latin letters and punctuation are transliterated: in other scripts that would merge names.
fn plain_letters(text: &str) -> String {
    let unaccented = text.replace('´', "'");
    let unaccented = unaccented.nfkd().filter(|c| !('\u{300}'..='\u{36f}').contains(c));
    let mut plain = String::new();
    for c in unaccented {
        let latin = c < '\u{300}' || ('\u{2010}'..='\u{2035}').contains(&c);
        match deunicode::deunicode_char(c).filter(|_| latin) {
            Some(ascii) => plain.push_str(ascii),
            None => plain.push(c),
        }
    }
    plain.to_lowercase()
}

/// How much of a name must be typed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Match {
    Whole,
    /// The whole name, or else a part that fits just one.
    Part,
}

/// Finds what `typed` names. A miss gives the nearest names.
pub fn find<T>(
    typed: &Name,
    mut items: Vec<T>,
    name_of: impl Fn(&T) -> &Name,
    how: Match,
) -> Result<T, Vec<Name>> {
    let typed_key = typed.key();
    let keys: Vec<String> = items.iter().map(|item| name_of(item).key()).collect();
    let partial: Vec<usize> = (0..keys.len()).filter(|&i| keys[i].contains(&typed_key)).collect();
    match (keys.iter().position(|key| *key == typed_key), partial.as_slice()) {
        (Some(index), _) => Ok(items.swap_remove(index)),
        (None, &[index]) if how == Match::Part => Ok(items.swap_remove(index)),
        _ => Err(nearest(typed, items.iter().map(name_of))),
    }
}

/// The first of each name.
pub fn distinct<T>(items: impl IntoIterator<Item = T>, name_of: impl Fn(&T) -> &Name) -> Vec<T> {
    let mut seen = std::collections::HashSet::new();
    items.into_iter().filter(|item| seen.insert(name_of(item).key())).collect()
}

/// The few names most like `typed`, the likeliest first.
pub fn nearest<'a>(typed: &Name, names: impl Iterator<Item = &'a Name>) -> Vec<Name> {
    let typed = typed.key();
    let likeness = |key: &str| match key.contains(&typed) || typed.contains(key) {
        true => 1.0,
        false => strsim::normalized_damerau_levenshtein(&typed, key),
    };
    let mut scored: Vec<_> = names.map(|name| (likeness(&name.key()), name)).collect();
    scored.retain(|(likeness, _)| *likeness >= 0.5);
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored.into_iter().take(5).map(|(_, name)| name.clone()).collect()
}

/// Splits a list at commas and semicolons, except within a `known` name, and drops repeats.
pub fn split_list(text: &str, known: &[Name]) -> Result<Vec<Name>, BadName> {
    let separator = [',', ';'];
    let whole: Vec<_> = known.iter().filter(|name| name.0.contains(separator)).collect();
    let parts: Vec<&str> = text.split(separator).filter(|part| !part.trim().is_empty()).collect();
    let key_of = |text: &str| fold(&text.replace(';', ","));
    let mut names: Vec<Name> = Vec::new();
    let mut rest = parts.as_slice();
    while let Some(first) = rest.first() {
        let spans = whole.iter().filter_map(|&name| {
            let span = name.0.split(separator).filter(|part| !part.trim().is_empty()).count();
            let typed = rest.get(..span.max(1))?;
            (key_of(&typed.join(",")) == key_of(&name.0)).then(|| (typed.len(), name.clone()))
        });
        let (span, name) = match spans.max() {
            Some(found) => found,
            None => (1, first.parse()?),
        };
        if !names.iter().any(|earlier| earlier.is(&name)) {
            names.push(name);
        }
        rest = &rest[span..];
    }
    Ok(names)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(texts: &[&str]) -> Vec<Name> {
        texts.iter().map(|text| Name::clipped(text)).collect()
    }

    #[test]
    fn ordinary_ways_to_type_a_name_fold_alike() {
        assert_eq!(fold("Siobhán O’Rourke"), fold("  SIOBHAN  o'rourke"));
        assert_eq!(fold("The Vishanti"), fold("vishanti"));
        assert_eq!(fold("Shape-Shifting, Limited"), fold("shape shifting - limited"));
        assert_eq!(fold("Søren"), fold("soren"));
        assert_ne!(fold("李"), fold("黎"));
    }

    #[test]
    fn an_exact_name_beats_a_part_and_a_shared_part_fits_none() {
        let spells = names(&["Crimson Bands", "Bands", "Shield-Aura", "Shield-Great"]);
        let found = |typed, how| find(&Name::clipped(typed), spells.clone(), |name| name, how);
        assert_eq!(found("bands", Match::Part), Ok(spells[1].clone()));
        assert_eq!(found("crim", Match::Part), Ok(spells[0].clone()));
        assert_eq!(found("crim", Match::Whole), Err(spells[..1].to_vec()));
        assert_eq!(found("shield", Match::Part), Err(spells[2..].to_vec()));
    }

    #[test]
    fn a_whole_name_is_matched_before_commas_split() {
        let known = names(&["Mordo, the Baron"]);
        let split = split_list("Thug, mordo, the baron; thug,", &known);
        assert_eq!(split, Ok(names(&["Thug", "Mordo, the Baron"])));
    }

    #[test]
    fn an_accent_typed_apart_joins_its_letter() {
        assert_eq!(clean("Zoe\u{308}"), "Zoë");
    }

    #[test]
    fn escapes_and_direction_marks_do_not_survive() {
        assert_eq!(clean("a\u{1b}[31m\r\nb\u{202e}c"), "a [31m bc");
    }
}
