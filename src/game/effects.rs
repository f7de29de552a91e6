//! Effects as documents of their own, which a sheet is given when it is read.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use super::Game;
use super::character::{Audience, Character};
use super::documents::{Document, DocumentKind, GAME};
use crate::name::Name;
use crate::refusal::Result;
use crate::rules::CharacterId;
use crate::rules::clock::Clock;
use crate::rules::effect::{Does, Effect, Effects, Moment};

impl Document for Effect {
    const KIND: DocumentKind = DocumentKind::Effect;

    fn key(&self) -> String {
        Self::key(self)
    }
}

/// An effect that ended because of what befell its maker or its upkeep.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lifted {
    pub bearer: CharacterId,
    pub effect: Name,
}

impl Game<'_> {
    pub fn moment(&self) -> Result<Moment> {
        let Clock { elapsed, day, .. } = self.peek_clock()?;
        Ok(Moment { turn: elapsed, day, entry: self.next_number() })
    }

    /// A character with its effects, if there is one with this id.
    pub fn peek_character(&self, id: CharacterId) -> Result<Option<Character>> {
        let mut character = self.peek::<Character>(id, "")?;
        if let Some(Character { sheet, .. }) = &mut character {
            *sheet.effects_mut() = Effects::new(id, self.moment()?, self.peek_all(id)?);
        }
        Ok(character)
    }

    /// Every character with its effects, oldest first.
    pub fn peek_characters(&self) -> Result<Vec<Character>> {
        self.with_effects(self.peek_everyones()?)
    }

    /// Gives their effects to characters that are in the order of their ids.
    pub(super) fn with_effects(
        &self,
        characters: Vec<(CharacterId, Character)>,
    ) -> Result<Vec<Character>> {
        let now = self.moment()?;
        let mut effects = self.peek_everyones::<Effect>()?.into_iter().peekable();
        let complete = |(id, mut character): (CharacterId, Character)| {
            let so_far = std::iter::from_fn(|| effects.next_if(|(bearer, _)| *bearer <= id));
            let own =
                so_far.filter(|(bearer, _)| *bearer == id).map(|(_, effect)| effect).collect();
            *character.sheet.effects_mut() = Effects::new(id, now, own);
            character
        };
        Ok(characters.into_iter().map(complete).collect())
    }

    pub fn save(&mut self, character: &Character) -> Result<()> {
        self.save_all([character]).map(drop)
    }

    /// Saves sheets and their effects, and then ends whatever hung on what they have lost.
    /// Copies of other characters that were read before this may be out of date after it.
    pub fn save_all<'c>(
        &mut self,
        characters: impl IntoIterator<Item = &'c Character>,
    ) -> Result<Vec<Lifted>> {
        let (mut gone, mut may_let_go) = (Vec::new(), false);
        for character in characters {
            gone.extend(self.store(character)?);
            may_let_go |= character.sheet.mage().is_some_and(|mage| !mage.can_act());
        }
        may_let_go |=
            gone.iter().any(|it| it.upkeep.is_some() || matches!(it.does, Does::Sustains(_)));
        if may_let_go { self.let_go(&gone) } else { Ok(Vec::new()) }
    }

    /// Stores a sheet with the effects that have come or changed, and gives those that have ended.
    pub(super) fn store(&mut self, character: &Character) -> Result<Vec<Effect>> {
        self.note_karma(character)?;
        self.put(character.id, character)?;
        self.store_effects(character)
    }

    /// The same without the sheet, so that the action does not depend on that. Otherwise the
    /// refusal of an undo would tell a player that a secret spell is on them.
    pub fn store_effects(&mut self, character: &Character) -> Result<Vec<Effect>> {
        let (bearer, effects) = (character.id, character.sheet.effects());
        let stored = self.peek_all::<Effect>(bearer)?;
        let mut stored: BTreeMap<_, _> = stored.into_iter().map(|it| (it.key(), it)).collect();
        let mut gone = Vec::new();
        for new in effects.iter() {
            let old = stored.remove(&new.key());
            if old.as_ref() != Some(new) {
                if new.ends.is_some() {
                    self.depend_on::<Clock>(GAME, "");
                }
                self.put(bearer, new)?;
                gone.extend(old);
            }
        }
        for (key, old) in stored {
            self.remove::<Effect>(bearer, &key)?;
            gone.push(old);
        }
        // A sustained spell that is cast afresh goes on under the same upkeep.
        let goes_on = |old: &Effect| {
            effects.iter().any(|new| (new.maker, &new.upkeep) == (old.maker, &old.upkeep))
        };
        gone.retain(|old| old.upkeep.is_none() || !goes_on(old));
        Ok(gone)
    }

    /// Ends the upkeep of effects that are `gone`, and every effect that its maker has let go of.
    pub(super) fn let_go(&mut self, gone: &[Effect]) -> Result<Vec<Lifted>> {
        for (maker, upkeep) in gone.iter().filter_map(|it| it.maker.zip(it.upkeep.as_ref())) {
            self.remove::<Effect>(maker, upkeep)?;
        }
        let (mut makers, mut lifted) = (HashMap::new(), Vec::new());
        for (bearer, effect) in self.peek_everyones::<Effect>()? {
            let Some(id) = effect.maker.filter(|_| effect.hangs_on_its_maker()) else { continue };
            let ends = match makers.entry(id).or_insert_with(|| self.peek_character(id)) {
                Ok(Some(maker)) => maker.sheet.mage().is_some_and(|mage| mage.lets_go_of(&effect)),
                Ok(None) => true,
                // What a damaged sheet made stays until that is repaired.
                Err(_) => false,
            };
            if ends {
                self.remove::<Effect>(bearer, &effect.key())?;
                lifted.extend((!effect.secret).then_some(Lifted { bearer, effect: effect.name }));
            }
        }
        Ok(lifted)
    }
}

impl Audience {
    /// A secret effect shows to the GMs, and to its bearer's player if it is their own or hampers
    /// them.
    pub fn sees_effect(&self, effect: &Effect, bearer: &Character) -> bool {
        let is_felt =
            effect.maker == Some(bearer.id) || effect.does.stops() || effect.does.shift() != 0;
        !effect.secret || *self == Self::Gm || (is_felt && self.plays(bearer))
    }

    /// The listed effects of a character that it may see, oldest first.
    pub fn effects_on<'c>(&self, bearer: &'c Character) -> Vec<&'c Effect> {
        bearer.sheet.effects().listed().filter(|effect| self.sees_effect(effect, bearer)).collect()
    }
}
