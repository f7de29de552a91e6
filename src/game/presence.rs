//! A character's portrait, and coming back from being away.

use serde::{Deserialize, Serialize};

use crate::base::{Name, Portrait};

use super::rules::CharacterId;
use super::{Character, Document, DocumentKind, Event, Game, Listed, Result};

/// A character's portrait alone, which is quicker to read than the sheet.
#[derive(Serialize, Deserialize)]
struct Pictured {
    portrait: Option<Portrait>,
}

impl Document for Pictured {
    const KIND: DocumentKind = DocumentKind::Character;
}

impl Game<'_> {
    pub fn portrait_of(&self, id: CharacterId) -> Option<Portrait> {
        self.peek::<Pictured>(id, "").ok()??.portrait
    }

    pub fn is_away(&self, id: CharacterId) -> bool {
        matches!(self.peek(id, ""), Ok(Some(Listed { away: true, .. })))
    }

    /// Brings a character back from being away, if its own player is about to act with it.
    pub fn come_back(&mut self, id: CharacterId) -> Result<()> {
        let is_the_speakers = |it: &Listed| it.away && it.player == self.speaker.member;
        if self.note.author.is_none() && self.peek(id, "")?.as_ref().is_some_and(is_the_speakers) {
            let character = Character { away: false, ..self.character(id)? };
            self.put(id, &character)?;
            self.remark(CameBack(character.name));
        }
        Ok(())
    }
}

struct CameBack(Name);

impl Event for CameBack {
    fn line(&self) -> Option<String> {
        Some(format!("{} is back, so rolls will wait for you again.", self.0))
    }
}
