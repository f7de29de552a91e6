//! A Marvel character as the game stores it.

use super::SheetNotes;
use crate::base::Name;
use crate::game::rules::{CharacterId, System};
use crate::game::{Character, Game, Result, Sheet};
use crate::marvel::campaign::Pool;
use crate::marvel::rules::character::{MarvelSheet, Power};
use crate::marvel::rules::magic::{Contact, Spell};

#[typetag::serde(name = "marvel")]
impl Sheet for MarvelSheet {
    fn system(&self) -> System {
        System::Marvel
    }

    fn stakeable_karma(&self) -> Option<u32> {
        Some(self.stakeable())
    }

    fn after_loading(&mut self, game: &Game<'_>, id: CharacterId) -> Result<()> {
        self.powers = game.peek_all(id)?.into_iter().collect();
        self.pool = Pool::share_of(game, id);
        Ok(())
    }

    fn before_saving(&self, game: &mut Game<'_>, id: CharacterId) -> Result<()> {
        Pool::save_share(game, self.pool)?;
        game.note_karma(id, self.karma)
    }
}

impl dyn Sheet {
    pub fn marvel(&self) -> Option<&MarvelSheet> {
        self.get()
    }
}

impl Character {
    pub fn marvel(&mut self) -> Result<&mut MarvelSheet> {
        self.sheet_as()
    }
}

/// A Marvel character with all that is on its sheet, for showing it or comparing two versions.
#[derive(Clone)]
pub struct Snapshot {
    pub name: Name,
    pub sheet: MarvelSheet,
    pub spells: Vec<Spell>,
    pub powers: Vec<Power>,
    pub contacts: Vec<Contact>,
    pub notes: Vec<String>,
}

impl Game<'_> {
    pub fn snapshot(&self, character: &mut Character) -> Result<Snapshot> {
        Ok(Snapshot {
            sheet: character.marvel()?.clone(),
            name: character.name.clone(),
            spells: self.peek_all(character.id)?,
            powers: self.peek_all(character.id)?,
            contacts: self.peek_all(character.id)?,
            notes: self.peek_all::<SheetNotes>(character.id)?.pop().unwrap_or_default().0,
        })
    }
}
