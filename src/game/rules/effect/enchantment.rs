//! What an active Amber spell does, and where it lies.

use serde::{Deserialize, Serialize};

use crate::base::{Name, is_default};
use crate::game::rules::CharacterId;

/// The Amber part of an effect.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Enchantment {
    /// The spell's highest effective level of protection.
    #[serde(default, skip_serializing_if = "is_default")]
    pub protection: Option<i32>,
    /// Set if the spell is on a place or on a target with no sheet. The caster then stores the
    /// effect.
    #[serde(default, skip_serializing_if = "is_default")]
    pub elsewhere: Option<Elsewhere>,
    /// For a spell on a name with no sheet, the place on whose time the spell runs.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cast_in: Option<Name>,
    /// The GM weighs this cost against that of a dispelling.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cost: Option<u32>,
    /// It lasts while its maker concentrates.
    #[serde(default, skip_serializing_if = "is_default")]
    pub concentration: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub alarm: bool,
    /// Whom a ward over an area covers: each character, with their count of journeys when they were put inside.
    #[serde(default, skip_serializing_if = "is_default")]
    pub inside: Vec<(CharacterId, u32)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub gate: Option<Gate>,
    /// The ambient mana that it gives its place.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mana: Option<i32>,
    /// The slots for hung spells that it gives its maker.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rack: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Elsewhere {
    Stranger(Name),
    Place(Name),
}

impl Elsewhere {
    pub fn name(&self) -> &Name {
        let (Self::Stranger(name) | Self::Place(name)) = self;
        name
    }

    pub fn key(&self) -> String {
        match self {
            Self::Stranger(name) => format!("stranger.{}", name.key()),
            Self::Place(name) => format!("place.{}", name.key()),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gate {
    pub to: Name,
    /// The place weakened its opening, so only the GM can send anyone through.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_reduced: bool,
}

impl Enchantment {
    pub fn lies_on(&self, place: &Name) -> bool {
        matches!(&self.elsewhere, Some(Elsewhere::Place(own)) if own.is(place))
    }
}
