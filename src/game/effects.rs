//! Each effect is stored as its own document, and is added to its bearer's sheet on loading.

use std::collections::{BTreeMap, BTreeSet};

use super::rules::effect::{Does, Effect, Effects, Lifted, Moment, release};
use super::rules::{CharacterId, Clock};
use super::{Audience, Character, Document, DocumentKind, GAME, Game, Result, owner_of};
use crate::store::Stored;

impl Document for Effect {
    const KIND: DocumentKind = DocumentKind::Effect;

    fn key(&self) -> String {
        Self::key(self)
    }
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
            sheet.after_loading(self, id)?;
        }
        Ok(character)
    }

    /// Every character with its effects, oldest first.
    pub fn peek_characters(&self) -> Result<Vec<Character>> {
        self.with_effects(self.peek_everyones()?)
    }

    /// Adds each character's effects. `characters` must be sorted by id.
    pub fn with_effects(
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
            character.sheet.after_loading(self, id).map(|()| character)
        };
        characters.into_iter().map(complete).collect()
    }

    pub fn save(&mut self, character: &Character) -> Result<()> {
        self.save_all([character]).map(drop)
    }

    /// Saves sheets and their effects, and then lifts the effects that depended on them.
    /// Copies of other characters that were read before this may be out of date after it.
    pub fn save_all<'c>(
        &mut self,
        characters: impl IntoIterator<Item = &'c Character>,
    ) -> Result<Vec<Lifted>> {
        let (mut gone, mut may_let_go) = (Vec::new(), false);
        for character in characters {
            gone.extend(self.store(character)?);
            may_let_go |= character.sheet.is_stopped();
        }
        may_let_go |= gone.iter().any(|it| {
            it.upkeep.is_some() || matches!(it.does, Does::Sustains(_)) || it.has(&Does::Summons)
        });
        if may_let_go { self.let_go(&gone) } else { Ok(Vec::new()) }
    }

    /// Stores a sheet with its new and changed effects, and returns the effects that have ended.
    pub fn store(&mut self, character: &Character) -> Result<Vec<Effect>> {
        character.sheet.before_saving(self, character.id)?;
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
        gone.retain(|old| !effects.continues(old));
        Ok(gone)
    }

    /// The effects that this request has changed: each one's bearer, and its old and new versions.
    pub fn changed_effects(&self) -> Vec<(CharacterId, Option<Effect>, Option<Effect>)> {
        let decoded = |stored: &Option<Stored>| stored.as_ref().and_then(Effect::decode);
        let writes = self
            .touched
            .writes()
            .filter(|(path, _)| DocumentKind::of_path(path) == Some(DocumentKind::Effect));
        writes.map(|(path, (old, new))| (owner_of(path), decoded(old), decoded(new))).collect()
    }

    /// Ends an effect without listing its holder in the entry. Otherwise the holder's player would
    /// find in their log an entry that they must not see.
    pub fn end_quietly(&mut self, holder: CharacterId, effect: &Effect) -> Result<()> {
        self.note.unlisted.insert(holder);
        self.remove::<Effect>(holder, &effect.key())
    }

    /// Runs [`release`] on all of the game's effects. `gone` is those that have just ended.
    pub(super) fn let_go(&mut self, gone: &[Effect]) -> Result<Vec<Lifted>> {
        let (mut makers, mut dependent) = (Vec::new(), self.peek_everyones::<Effect>()?);
        dependent.retain(|(_, effect)| effect.depends_on_its_maker());
        for id in BTreeSet::from_iter(dependent.iter().filter_map(|(_, effect)| effect.maker)) {
            match self.peek_character(id) {
                Ok(Some(maker)) => makers.push(maker),
                // A deleted maker's effects end with it.
                Ok(None) => {
                    let mut made = dependent.iter().filter(|(_, effect)| effect.maker == Some(id));
                    made.try_for_each(|(bearer, it)| self.remove::<Effect>(*bearer, &it.key()))?;
                }
                // A damaged maker's effects stay until its sheet is repaired.
                Err(_) => {}
            }
        }
        let makers = makers.iter_mut().map(|it| (it.id, &mut *it.sheet as _));
        let lifted = release(makers.collect(), gone, dependent);
        lifted.iter().try_for_each(|it| self.remove::<Effect>(it.bearer, &it.key))?;
        Ok(lifted)
    }
}

impl Audience {
    /// A secret effect shows to the GMs, and to its bearer's player if it is their own or hampers
    /// them.
    pub fn sees_effect(&self, effect: &Effect, bearer: &Character) -> bool {
        let is_felt = effect.maker == Some(bearer.id)
            || effect.parts().any(|it| {
                it.stops() || it.shift() != 0 || (it.hampers() && *it != Does::Hinders(0))
            });
        self.may_know(effect.visibility())
            || (is_felt && self.plays(bearer) && !effect.is_known_only_to_gms())
    }

    /// Takes from a character the effects that this audience may not see, so that odds hide them.
    pub fn hide_effects_of(&self, bearer: &mut Character) {
        let hidden: Vec<_> = bearer
            .sheet
            .effects()
            .iter()
            .filter(|it| !self.sees_effect(it, bearer))
            .cloned()
            .collect();
        bearer.sheet.effects_mut().end(|effect| hidden.contains(effect));
    }

    /// A character's listed effects that the audience may see, oldest first.
    pub fn effects_on<'c>(&self, bearer: &'c Character) -> Vec<&'c Effect> {
        bearer.sheet.effects().listed().filter(|effect| self.sees_effect(effect, bearer)).collect()
    }
}
