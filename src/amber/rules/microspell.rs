//! Microspells, the parts of a spell: each is a family and, for most families, a level.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::base::{Keyword, keywords, plain_signs};

keywords! {
    Family {
        Damage = "damage",
        Protection = "protection",
        Telekinesis = "telekinesis",
        Opening = "opening",
        Manipulation = "manipulation",
        Utility = "utility",
        /// Create Magical Energy, which keeps a permanent spell supplied.
        Energy = "energy", Dispel = "dispel", Healing = "healing",
    }
}

pub const MOST_MICROSPELLS: usize = 100;
/// The highest level that can be asked for or take effect. Higher ones exist only as prices.
pub(super) const HIGHEST_LEVEL: i32 = 8;
const LEVELS: [i32; 9] = [-2, -1, 0, 1, 2, 4, 8, 16, 32];

impl Family {
    /// The family's levels in order. A place moves a microspell along them, one for each step.
    pub(super) fn ladder(self) -> &'static [i32] {
        match self {
            Self::Damage | Self::Protection | Self::Telekinesis => &LEVELS,
            Self::Manipulation => &LEVELS[2..],
            Self::Opening => &LEVELS[3..],
            Self::Utility | Self::Energy | Self::Dispel | Self::Healing => &[],
        }
    }

    /// The names of the family's levels, from the lowest.
    fn labels(self) -> &'static [&'static str] {
        match self {
            Self::Telekinesis => {
                &["touch", "hand", "human", "chaos", "amber", "low-ranked", "mid-ranked"]
            }
            Self::Opening => &["within", "close", "area", "region"],
            Self::Manipulation => &["light", "appearance", "feature", "substance", "laws"],
            Self::Damage
            | Self::Protection
            | Self::Utility
            | Self::Energy
            | Self::Dispel
            | Self::Healing => &[],
        }
    }

    /// How many steps of the ladder one level is above another.
    pub(super) fn steps_between(self, low: i32, high: i32) -> i32 {
        self.ladder().iter().filter(|&&level| low < level && level <= high).count() as i32
    }

    /// The levels that can be asked for.
    pub fn levels(self) -> impl Iterator<Item = i32> {
        self.ladder().iter().copied().filter(|&level| level <= HIGHEST_LEVEL)
    }

    /// The family's microspells that can be asked for.
    pub fn microspells(self) -> impl Iterator<Item = Microspell> {
        let without_potency = self.ladder().is_empty().then_some(None);
        self.levels()
            .map(Some)
            .chain(without_potency)
            .map(move |level| Microspell { family: self, level })
    }

    pub fn works_at(self, level: i32) -> bool {
        level >= 0 || !matches!(self, Self::Damage | Self::Protection)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Microspell {
    pub family: Family,
    /// None for a family that has no potency.
    level: Option<i32>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadMicrospell {
    #[error("“{0}” is not a microspell; the families are {families}", families = Family::WORDS.join(", "))]
    Family(String),
    #[error("{0} takes no level")]
    NeedlessLevel(Family),
    #[error("{0} needs one of the levels {levels}", levels = list_levels(*.0))]
    Level(Family),
    #[error("a spell has from 1 to {MOST_MICROSPELLS} microspells")]
    Count,
}

fn list_levels(family: Family) -> String {
    let mut labels = family.labels().iter();
    let described = family.levels().map(|level| match labels.next() {
        Some(label) => format!("{level} ({label})"),
        None => level.to_string(),
    });
    described.collect::<Vec<_>>().join(", ")
}

impl Microspell {
    /// Every microspell that can be asked for.
    pub fn all() -> impl Iterator<Item = Self> {
        Family::ALL.iter().flat_map(|family| family.microspells())
    }

    /// Reads a list such as `opening 4, damage 2, utility`.
    pub fn parse_list(text: &str) -> Result<Vec<Self>, BadMicrospell> {
        let list: Vec<Self> = Self::parse_each(text).into_iter().collect::<Result<_, _>>()?;
        if (1..=MOST_MICROSPELLS).contains(&list.len()) {
            Ok(list)
        } else {
            Err(BadMicrospell::Count)
        }
    }

    pub fn parse_each(text: &str) -> Vec<Result<Self, BadMicrospell>> {
        // Autocomplete describes a microspell in brackets, and they stay if the player types on.
        let bare =
            text.split('[').map(|part| part.split_once(']').map_or(part, |(_, after)| after));
        let text = plain_signs(&bare.collect::<String>())
            .to_lowercase()
            .replace(" and ", ",")
            .replace(" + ", ",");
        let pieces = text.split([',', ';']).filter(|piece| !piece.trim().is_empty());
        pieces.map(str::parse).collect()
    }

    pub fn level(self) -> Option<i32> {
        self.level
    }

    pub fn label(self) -> Option<&'static str> {
        self.family.labels().get(self.rung()?).copied()
    }

    /// The index of the level in the family's ladder.
    pub(super) fn rung(self) -> Option<usize> {
        self.family.ladder().iter().position(|&level| Some(level) == self.level)
    }
}

impl FromStr for Microspell {
    type Err = BadMicrospell;

    fn from_str(text: &str) -> Result<Self, BadMicrospell> {
        let text = plain_signs(text.trim()).to_lowercase();
        let first_words = ["shadow", "create magical", "create", "magical"];
        let rest = first_words.iter().find_map(|words| text.strip_prefix(words));
        let bare = rest.map_or(&*text, |rest| rest.trim_start_matches([' ', '-']));
        let (word, level) =
            bare.split_at(bare.find(|c: char| !c.is_alphabetic()).unwrap_or(bare.len()));
        let family = Family::from_word(word).ok_or_else(|| BadMicrospell::Family(text.clone()))?;
        let level = level.trim_matches(|c: char| c.is_whitespace() || ":=()".contains(c));
        let level = level.strip_prefix("level").unwrap_or(level).trim();
        let named = |piece: &Self| {
            let by_label = piece.label().is_some_and(|label| label == level.replace(' ', "-"));
            let by_number = piece.level.is_some() && piece.level == level.parse().ok();
            by_label || by_number || (piece.level.is_none() && level.is_empty())
        };
        family.microspells().find(named).ok_or(match family.ladder() {
            [] => BadMicrospell::NeedlessLevel(family),
            _ => BadMicrospell::Level(family),
        })
    }
}

impl fmt::Display for Microspell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.level {
            Some(level) => write!(f, "{} {level}", self.family),
            None => self.family.fmt(f),
        }
    }
}

impl TryFrom<String> for Microspell {
    type Error = BadMicrospell;

    fn try_from(text: String) -> Result<Self, BadMicrospell> {
        text.parse()
    }
}

impl From<Microspell> for String {
    fn from(piece: Microspell) -> Self {
        piece.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_family_has_the_levels_that_the_rules_list() {
        let levels = |family: Family| Vec::from_iter(family.levels());
        for family in [Family::Damage, Family::Protection, Family::Telekinesis] {
            assert_eq!(levels(family), [-2, -1, 0, 1, 2, 4, 8]);
        }
        assert_eq!(levels(Family::Opening), [1, 2, 4, 8]);
        assert_eq!(levels(Family::Manipulation), [0, 1, 2, 4, 8]);
        assert!(levels(Family::Utility).is_empty());
    }

    #[test]
    fn a_level_is_read_by_number_or_label_and_must_be_on_the_ladder() {
        let level = |text: &str| text.parse().map(Microspell::level);
        assert_eq!(level("opening close"), Ok(Some(2)));
        assert_eq!(level("telekinesis hand"), Ok(Some(-1)));
        assert_eq!(level("utility"), Ok(None));
        assert_eq!(level("utility 1"), Err(BadMicrospell::NeedlessLevel(Family::Utility)));
        for text in ["damage", "damage 3", "damage 16"] {
            assert_eq!(level(text), Err(BadMicrospell::Level(Family::Damage)));
        }
    }
}
