//! A character in either system, and who may see or play one.

use serde::{Deserialize, Serialize};

use super::rules::{CharacterId, System};
use super::{CharacterRefusal, Document, DocumentKind, Member, Result, Sheet};
use crate::base::{Name, Portrait, is_default};
use crate::game::rules::{Shown, Visibility};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Character {
    pub id: CharacterId,
    pub name: Name,
    /// For an NPC, its creator.
    pub player: Member,
    pub npc: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub portrait: Option<Portrait>,
    /// The character's player is away, so nothing waits for the character.
    #[serde(default, skip_serializing_if = "is_default")]
    pub away: bool,
    pub sheet: Box<dyn Sheet>,
}

/// A character's identity, as stored in an outcome.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Party {
    pub id: CharacterId,
    pub name: Name,
    /// None for an NPC.
    pub player: Option<Member>,
}

/// Whom a view is made for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Audience {
    Table,
    Player(Member),
    Gm,
}

impl Document for Character {
    const KIND: DocumentKind = DocumentKind::Character;
}

impl Audience {
    /// Whether this audience may act for a character, and so see its whole sheet.
    pub fn plays(&self, character: &Character) -> bool {
        *self == Self::Gm || (!character.npc && self.is(&character.player))
    }

    /// Whether this audience may be told of something that it did not do itself.
    pub fn may_know(&self, visibility: Visibility) -> bool {
        visibility.shown(*self == Self::Gm) >= Shown::Public
    }

    pub fn is_gm_or(&self, member: &str) -> bool {
        *self == Self::Gm || self.is(member)
    }

    pub fn is(&self, member: &str) -> bool {
        matches!(self, Self::Player(own) if own == member)
    }

    /// Whether this audience may see a character's Health, Karma and contacts in an outcome.
    pub fn sees_figures_of(&self, party: &Party) -> bool {
        *self == Self::Gm || party.player.is_some()
    }
}

impl Party {
    pub fn is_npc(&self) -> bool {
        self.player.is_none()
    }
}

impl Character {
    /// Whether the character's rolls wait for a player to press a button.
    pub fn is_attended(&self) -> bool {
        !self.npc && !self.away
    }

    pub fn party(&self) -> Party {
        let player = (!self.npc).then(|| self.player.clone());
        Party { id: self.id, name: self.name.clone(), player }
    }

    /// The sheet, for a command that serves only one game. Refused if it is of the other game.
    pub fn sheet_as<S: Sheet>(&mut self) -> Result<&mut S> {
        let (name, system) = (&self.name, self.sheet.system());
        let refusal = || CharacterRefusal::OfTheOtherGame { name: name.clone(), system };
        Ok(self.sheet.get_mut().ok_or_else(refusal)?)
    }

    /// Whether changes to the sheet are kept from the table.
    pub fn is_private(&self) -> bool {
        self.npc || self.sheet.system() == System::Amber
    }
}
