//! Finding, making, renaming and deleting characters.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::rules::CharacterId;
use super::rules::effect::Effect;
use super::{
    Audience, Character, CharacterRefusal, Document, DocumentKind, GAME, Game, Member, Result,
    Sheet, owner_of, refuse,
};
use crate::base::{Match, Miss, Name, is_default, name};

/// An index from name to character. It also stops an undo from creating a duplicate name.
#[derive(Serialize, Deserialize)]
pub struct Claim {
    name: Name,
    character: CharacterId,
}

/// Marks an NPC that the table has met.
#[derive(Serialize, Deserialize)]
pub struct Seen {}

/// A character without its sheet, which is much quicker to read.
#[derive(Clone, Serialize, Deserialize)]
pub struct Listed {
    pub id: CharacterId,
    pub name: Name,
    pub player: Member,
    pub npc: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub away: bool,
}

impl Document for Listed {
    const KIND: DocumentKind = DocumentKind::Character;
}

impl Listed {
    pub fn is_played_by(&self, audience: &Audience) -> bool {
        *audience == Audience::Gm || (!self.npc && audience.is(&self.player))
    }
}

impl Document for Claim {
    const KIND: DocumentKind = DocumentKind::Claim;

    fn key(&self) -> String {
        self.name.key()
    }
}

impl Document for Seen {
    const KIND: DocumentKind = DocumentKind::Seen;
}

impl Game<'_> {
    /// The character with exactly this name, even if the speaker has not met it.
    pub fn named(&self, name: &Name) -> Result<Option<Listed>> {
        Ok(self.id_of(name)?.map(|id| self.peek(id, "")).transpose()?.flatten())
    }

    /// Finds a character that the speaker knows of. A partial name matches their own first.
    pub fn find_character(&self, typed: &Name, how: Match) -> Result<Listed> {
        self.find_character_in("character", typed, how)
    }

    /// `option` names the command option to suggest in a refusal.
    pub fn find_character_in(
        &self,
        option: &'static str,
        typed: &Name,
        how: Match,
    ) -> Result<Listed> {
        if let Some(exact) = self.named(typed)?
            && self.knows_of(exact.id, exact.npc)?
        {
            return Ok(exact);
        }
        if let Some(played) = self.character_by_player(typed)? {
            return Ok(played);
        }
        let known = self.known_roster()?;
        let audience = self.audience();
        let own = known.iter().filter(|listed| listed.is_played_by(&audience)).cloned().collect();
        let find = |among: Vec<Listed>| Miss::find(option, typed, among, |it| &it.name, how);
        Ok(find(own).or_else(|_| find(known)).map_err(|miss| CharacterRefusal::Unknown { miss })?)
    }

    /// The characters that the speaker knows of, oldest first, with numbered copies in order.
    pub fn known_characters(&self) -> Result<Vec<Character>> {
        let known = self.known(self.peek_characters()?, |it| (it.id, it.npc))?;
        Ok(name::in_number_order(known, |character| &character.name))
    }

    /// Like [`Self::known_characters`], without the sheets.
    pub fn known_roster(&self) -> Result<Vec<Listed>> {
        Ok(name::in_number_order(self.known(self.roster()?, |it| (it.id, it.npc))?, |listed| {
            &listed.name
        }))
    }

    /// Every character, even those that the speaker has not met.
    pub fn roster(&self) -> Result<Vec<Listed>> {
        Ok(self.peek_everyones()?.into_iter().map(|(_, listed)| listed).collect())
    }

    /// Drops the NPCs that the speaker has not met. `about` returns `(id, is_npc)`.
    fn known<T>(&self, mut all: Vec<T>, about: fn(&T) -> (CharacterId, bool)) -> Result<Vec<T>> {
        if !self.is_gm() {
            let seen = self.peek_everyones::<Seen>()?;
            let met = |id| seen.binary_search_by_key(&id, |(id, _)| *id).is_ok();
            all.retain(|it| !about(it).1 || met(about(it).0));
        }
        Ok(all)
    }

    pub fn knows_of(&self, id: CharacterId, npc: bool) -> Result<bool> {
        Ok(self.is_gm() || self.table_has_met(id, npc)?)
    }

    pub fn table_has_met(&self, id: CharacterId, npc: bool) -> Result<bool> {
        Ok(!npc || self.peek::<Seen>(id, "")?.is_some())
    }

    /// Marks an NPC as met, after it has acted or been a target in public.
    pub fn meet(&mut self, id: CharacterId) -> Result<()> {
        let npc = self.peek::<Listed>(id, "")?.is_some_and(|character| character.npc);
        if npc && self.peek::<Seen>(id, "")?.is_none() {
            self.put(id, &Seen {})?;
        }
        Ok(())
    }

    /// Creates a character for the speaker. Unless it is an NPC, it becomes their active character.
    pub fn create_character(
        &mut self,
        name: Name,
        npc: bool,
        sheet: Box<dyn Sheet>,
    ) -> Result<Character> {
        if npc {
            self.require_gm("make an NPC")?;
        }
        let id = self.new_character_id()?;
        let character = self.enrol(id, name, self.speaker.member.clone(), npc, sheet)?;
        if !npc {
            let earlier = if self.is_gm() { self.active()? } else { None };
            self.note.second_character = earlier.map(|earlier| (id, earlier.id));
            self.activate(&character.player, character.id)?;
        }
        Ok(character)
    }

    pub fn enrol(
        &mut self,
        id: CharacterId,
        name: Name,
        player: Member,
        npc: bool,
        mut sheet: Box<dyn Sheet>,
    ) -> Result<Character> {
        *sheet.effects_mut() = sheet.effects().moved_to(id, self.moment()?);
        let character = Character { id, name, player, npc, portrait: None, away: false, sheet };
        self.claim(&character)?;
        self.store(&character)?;
        Ok(character)
    }

    fn claim(&mut self, character: &Character) -> Result<()> {
        self.rename_unmet_namesake(character)?;
        let name = character.name.clone();
        if self.peek::<Claim>(GAME, &name.key())?.is_some() {
            return refuse(CharacterRefusal::NameTaken { name });
        }
        self.put(GAME, &Claim { name, character: character.id })
    }

    /// Keeps new characters from taking any id up to `highest`.
    pub fn reserve_character_ids(&self, highest: CharacterId) -> Result<()> {
        Ok(self.rows.reserve_character_ids(highest)?)
    }

    pub fn new_character_id(&self) -> Result<CharacterId> {
        Ok(self.rows.new_character_id()?)
    }

    /// Recreates any missing [`Claim`].
    pub fn restore_claims(&mut self) -> Result<()> {
        for Listed { id, name, .. } in self.roster()? {
            if self.id_of(&name)?.is_none() {
                self.put(GAME, &Claim { name, character: id })?;
            }
        }
        Ok(())
    }

    pub fn rename(&mut self, character: &mut Character, name: Name) -> Result<()> {
        self.remove::<Claim>(GAME, &character.name.key())?;
        character.name = name;
        self.claim(character)
    }

    /// Removes a character and all of its documents, even if its sheet is unreadable.
    pub fn remove_character(&mut self, id: CharacterId) -> Result<()> {
        self.deactivate(id)?;
        for claim in self.peek_all::<Claim>(GAME)?.iter().filter(|claim| claim.character == id) {
            self.remove::<Claim>(GAME, &claim.key())?;
        }
        let borne = self.peek_all::<Effect>(id)?;
        self.remove_all_of(id)?;
        self.let_go(&borne).map(drop)
    }

    /// The id of the character with exactly this name. Does not read the sheet.
    pub fn id_of(&self, name: &Name) -> Result<Option<CharacterId>> {
        Ok(self.peek::<Claim>(GAME, &name.key())?.map(|claim| claim.character))
    }
}

/// A fight's round, unread. Shared code needs to know only whether there is a fight.
#[derive(Serialize, Deserialize)]
pub struct AnyFight {}

impl Document for AnyFight {
    const KIND: DocumentKind = DocumentKind::Fight;
}

impl Game<'_> {
    pub fn is_fighting(&self) -> Result<bool> {
        Ok(self.peek::<AnyFight>(GAME, "")?.is_some())
    }

    /// The characters who are in the fight, oldest first.
    pub fn fighter_ids(&self) -> Result<BTreeSet<CharacterId>> {
        Ok(self.stored(DocumentKind::Part)?.iter().map(|(path, _)| owner_of(path)).collect())
    }
}
