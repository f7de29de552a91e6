//! Who acts for which character, and loading the characters that an action needs.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::documents::path;
use super::refusals::NoCharacter;
use super::rules::CharacterId;
use super::rules::effect::Effect;
use super::{
    Character, CharacterRefusal, Document, DocumentKind, GAME, Game, Listed, Member, Result, refuse,
};
use crate::base::{Match, Name};
use crate::game::rules::System;

/// The character that a member acts for by default.
#[derive(Serialize, Deserialize)]
pub struct Active {
    pub member: Member,
    pub character: CharacterId,
}

impl Document for Active {
    const KIND: DocumentKind = DocumentKind::Active;

    fn key(&self) -> String {
        self.member.clone()
    }
}

impl Game<'_> {
    /// The character that the speaker names, or else their active one, if they may act for it.
    pub fn acting(&mut self, typed: Option<Name>) -> Result<Character> {
        self.act_for(self.named_or_active(typed)?)
    }

    pub fn named_or_active(&self, typed: Option<Name>) -> Result<CharacterId> {
        Ok(match typed {
            Some(typed) => self.find_character(&typed, Match::Part)?.id,
            None => self.active()?.ok_or(NoCharacter)?.id,
        })
    }

    /// Loads any character, and makes the action depend on its sheet and effects.
    pub fn taking_part(&mut self, id: CharacterId) -> Result<Character> {
        self.depend_on_whole(id);
        self.character(id)
    }

    /// Makes the action depend on a character's sheet and all of its effects.
    pub fn depend_on_whole(&mut self, id: CharacterId) {
        self.depend_on_all::<Effect>(id);
        self.involve(id);
    }

    pub fn act_for(&mut self, id: CharacterId) -> Result<Character> {
        let character = self.character(id)?;
        self.check_may_play(character)
    }

    pub(super) fn check_may_play(&mut self, character: Character) -> Result<Character> {
        if !self.audience().plays(&character) {
            return refuse(CharacterRefusal::NotYours { of: character.party() });
        }
        self.note.needs_gm |= character.npc || character.player != self.speaker.member;
        Ok(character)
    }

    /// Loads a character by id. Refused if it has been deleted.
    pub fn character(&mut self, id: CharacterId) -> Result<Character> {
        self.involve(id);
        Ok(self.peek_character(id)?.ok_or(CharacterRefusal::Gone)?)
    }

    pub fn has_character(&self, id: CharacterId) -> Result<bool> {
        Ok(self.rows.document(&path::<Character>(id, ""))?.is_some())
    }

    /// Lists the character in the entry, for `/log`, and depends on its sheet, for `/undo`.
    fn involve(&mut self, id: CharacterId) {
        self.note.characters.insert(id);
        self.depend_on::<Character>(id, "");
    }

    pub fn active(&self) -> Result<Option<Listed>> {
        let active = self.peek::<Active>(GAME, &self.speaker.member)?;
        let character = active.map(|active| self.peek(active.character, "")).transpose()?.flatten();
        Ok(character.filter(|listed: &Listed| listed.is_played_by(&self.audience())))
    }

    /// Each member's active character, oldest first. That of a GM may be an NPC.
    pub fn active_characters(&self) -> Result<Vec<Character>> {
        let ids = BTreeSet::from_iter(self.peek_all::<Active>(GAME)?.iter().map(|it| it.character));
        Ok(ids.into_iter().filter_map(|id| self.peek_character(id).ok().flatten()).collect())
    }

    /// The game that all the players' active characters are of. None if they differ, or there are none.
    pub fn only_system(&self) -> Result<Option<System>> {
        let systems = BTreeSet::from_iter(
            self.active_characters()?.iter().filter(|it| !it.npc).map(|it| it.sheet.system()),
        );
        Ok(systems.first().copied().filter(|_| systems.len() == 1))
    }

    pub fn activate(&mut self, member: &str, character: CharacterId) -> Result<()> {
        self.put(GAME, &Active { member: member.to_owned(), character })
    }

    /// Leaves the speaker with no active character.
    pub fn clear_active(&mut self) -> Result<()> {
        let speaker = self.speaker;
        self.remove::<Active>(GAME, &speaker.member)
    }

    /// Gives the character to a player. It becomes their active character if they have none.
    pub fn hand_over(&mut self, character: &mut Character, player: Member) -> Result<()> {
        self.deactivate(character.id)?;
        if self.peek::<Active>(GAME, &player)?.is_none() {
            self.activate(&player, character.id)?;
        }
        (character.player, character.npc, character.away) = (player, false, false);
        Ok(())
    }

    pub(super) fn deactivate(&mut self, id: CharacterId) -> Result<()> {
        for active in self.peek_all::<Active>(GAME)? {
            if active.character == id {
                self.remove::<Active>(GAME, &active.member)?;
            }
        }
        Ok(())
    }
}
