//! A sorcerer as the game stores it.

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::amber::rules::{Design, Sorcerer};
use crate::game::rules::{CharacterId, System};
use crate::game::{Character, Document, DocumentKind, Game, Result, Sheet};

#[typetag::serde(name = "amber")]
impl Sheet for Sorcerer {
    fn system(&self) -> System {
        System::Amber
    }

    fn part_from_the_game(&mut self) {
        self.effects.part_from_the_game();
        self.hung.iter_mut().for_each(|design| design.hung = None);
        self.drift = 0;
    }

    fn after_loading(&mut self, game: &Game<'_>, id: CharacterId) -> Result<()> {
        if self.shadow_sorcery.is_none()
            && game.peek_all::<Design>(id)?.iter().chain(&self.hung).any(|it| it.shadow_sorcery)
        {
            self.shadow_sorcery = Some(true);
        }
        Ok(())
    }
}

impl dyn Sheet {
    pub fn sorcerer(&self) -> Option<&Sorcerer> {
        self.get()
    }
}

impl Character {
    pub fn sorcerer(&mut self) -> Result<&mut Sorcerer> {
        self.sheet_as()
    }
}

/// A character's game alone, which is much quicker to read than the sheet.
#[derive(Serialize, Deserialize)]
struct OfWhichGame {
    sheet: AmberOrNot,
}

#[derive(Serialize, Deserialize)]
struct AmberOrNot {
    #[serde(skip_serializing)]
    amber: Option<IgnoredAny>,
}

impl Document for OfWhichGame {
    const KIND: DocumentKind = DocumentKind::Character;
}

impl Game<'_> {
    /// The sorcerers among these characters, without any whose sheet cannot be read.
    pub fn sorcerers_among(&self, ids: impl IntoIterator<Item = CharacterId>) -> Vec<Character> {
        let is_a_sorcerer = |id: &CharacterId| matches!(self.peek::<OfWhichGame>(*id, ""), Ok(Some(it)) if it.sheet.amber.is_some());
        ids.into_iter()
            .filter(is_a_sorcerer)
            .filter_map(|id| self.peek_character(id).ok()?)
            .collect()
    }
}
