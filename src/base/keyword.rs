//! Enums with one spelling for each variant, shared by typed input, stored JSON and facts.

use serde::{Deserialize, Deserializer, de};

use super::name;
use super::text::words::title;

/// A closed set of words.
pub trait Keyword: Copy + Eq + 'static {
    /// Every variant, in declared order.
    const ALL: &'static [Self];
    /// The spelling of each variant, in the same order.
    const WORDS: &'static [&'static str];

    fn index(self) -> usize;

    fn word(self) -> &'static str {
        Self::WORDS[self.index()]
    }

    /// The word capitalised for a heading or a button.
    fn title(self) -> String {
        title(self.word())
    }

    /// Reads a word whatever its case, spacing or hyphens.
    fn from_word(text: &str) -> Option<Self> {
        let typed = name::fold(text);
        let mut cases = Self::ALL.iter().copied();
        cases.find(|case| name::fold(case.word()) == typed)
    }

    /// The variant `steps` further on, clamped to the last. `None` if that is before the first.
    fn stepped(self, steps: i32) -> Option<Self> {
        let index = self.index().checked_add_signed(steps as isize)?;
        Self::ALL.get(index).or(Self::ALL.last()).copied()
    }
}

/// Matches as loosely as typed input, because users edit exported files.
pub fn deserialize<'de, K: Keyword, D: Deserializer<'de>>(deserializer: D) -> Result<K, D::Error> {
    let text = String::deserialize(deserializer)?;
    let exact = K::ALL.iter().copied().find(|case| case.word() == text);
    exact.or_else(|| K::from_word(&text)).ok_or_else(|| de::Error::unknown_variant(&text, K::WORDS))
}

/// Declares an ordered [`Keyword`] enum.
macro_rules! keywords {
    ($(#[$meta:meta])* $name:ident { $($(#[$case_meta:meta])* $case:ident = $word:literal),+ $(,)? }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize)]
        $(#[$meta])*
        pub enum $name { $($(#[$case_meta])* #[serde(rename = $word)] $case),+ }

        impl $crate::base::keyword::Keyword for $name {
            const ALL: &'static [Self] = &[$(Self::$case),+];
            const WORDS: &'static [&'static str] = &[$($word),+];

            fn index(self) -> usize {
                self as usize
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
                $crate::base::keyword::deserialize(deserializer)
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str($crate::base::keyword::Keyword::word(*self))
            }
        }
    };
}
pub(crate) use keywords;

/// Stores types as the text that their `Display` writes and their `FromStr` reads.
macro_rules! stored_as_text {
    ($($name:ty),+) => {$(
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let text = <String as serde::Deserialize>::deserialize(deserializer)?;
                text.parse().map_err(serde::de::Error::custom)
            }
        }
    )+};
}
pub(crate) use stored_as_text;
