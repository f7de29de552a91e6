//! A momentary spell that lasts while its caster concentrates.

use super::checks::check_able;
use crate::amber::rules::Wound;
use crate::game::rules::CharacterId;
use crate::game::rules::effect::Effect;
use crate::game::{Character, Game, Result};

fn is_kept_by(effect: &Effect, caster: Option<CharacterId>) -> bool {
    effect.does.enchantment().is_some_and(|own| own.concentration)
        && caster.is_none_or(|id| effect.maker == Some(id))
}

impl Game<'_> {
    /// The effects that a sorcerer, or with None anyone, keeps up by concentrating, each after its holder.
    pub fn concentration_of(
        &self,
        caster: Option<CharacterId>,
    ) -> Result<Vec<(CharacterId, Effect)>> {
        Ok(self
            .peek_everyones()?
            .into_iter()
            .filter(|(_, effect)| is_kept_by(effect, caster))
            .collect())
    }

    pub fn end_concentration(&mut self, caster: CharacterId) -> Result<()> {
        self.concentration_of(Some(caster))?
            .iter()
            .try_for_each(|(holder, effect)| self.end_quietly(*holder, effect))
    }

    /// Ends the concentration of each of these sorcerers who is now stopped.
    pub fn break_concentration(&mut self, sorcerers: &[Character]) -> Result<()> {
        sorcerers
            .iter()
            .filter(|it| check_able(it).is_err())
            .try_for_each(|it| self.end_concentration(it.id))
    }

    /// Sets a sorcerer's wound and saves them. A worse wound ends their concentration.
    pub fn wound(&mut self, character: &mut Character, wound: Wound) -> Result<()> {
        let is_worse = character.sorcerer()?.set_wound(wound);
        self.save(character)?;
        if is_worse { self.end_concentration(character.id) } else { Ok(()) }
    }
}
