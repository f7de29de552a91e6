//! An unsaved spell, as the builder holds it.

use serde::{Deserialize, Serialize};

use super::Source;
use crate::amber::rules::{Design, Family};
use crate::base::{Name, is_default};
use crate::game::rules::CharacterId;

const UNNAMED: &str = "A new spell";

/// The builder's controls carry this, so nothing is stored until it is saved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sketch {
    pub by: CharacterId,
    pub design: Design,
    /// The player typed the design's name, so a recipe's name does not replace it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_named: bool,
    /// The sorcerer's own spell that this started from. Saving under that name replaces it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub edits: Option<Name>,
}

/// The keys of the builder's fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Aspect {
    Start,
    Add,
    Level(Family),
    Drop,
    Range,
    Duration,
    Area,
    Nature,
    DesignedFor,
    Traits,
    Mana,
    Rack,
}

impl Sketch {
    pub fn blank(by: CharacterId, name: Option<Name>) -> Self {
        let is_named = name.is_some();
        let design = Design::plain(name.unwrap_or_else(|| Name::clipped(UNNAMED)), Vec::new());
        Self { by, design, is_named, edits: None }
    }

    pub fn replaces_its_source(&self) -> bool {
        self.edits.as_ref().is_some_and(|source| source.is(&self.design.name))
    }

    /// The name that **Save** offers.
    pub fn offered_name(&self) -> Option<&Name> {
        Some(&self.design.name).filter(|name| self.is_named || name.as_str() != UNNAMED)
    }

    /// Copies a recipe over the design. A name that the player typed is kept.
    pub fn starting_from(self, recipe: Design, source: Source) -> Self {
        let edits = (source == Source::Own).then(|| recipe.name.clone());
        let name = if self.is_named { self.design.name } else { recipe.name.clone() };
        Self { design: Design { name, ..recipe }, edits, ..self }
    }
}
