//! Choosing the spell that a dispelling is to end, and ending it.

use serde::{Deserialize, Serialize};

use super::view::SorceryRefusal;
use super::{AmberCast, CastDesign};
use crate::base::{Match, Miss, Name, distinct};
use crate::game::rules::effect::{Effect, Elsewhere, Enchantment};
use crate::game::rules::{CharacterId, Who};
use crate::game::{Audience, Game, Highlight, KnownEffect, Party, Result};

/// The spell that a dispelling works on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Victim {
    pub name: Name,
    /// Where its effect is stored. A recast takes the same place, and so does not escape.
    holder: CharacterId,
    key: String,
    pub cost: Option<u32>,
    /// The caster's player could see it, and so may be told its name.
    pub is_known: bool,
    /// The same for the table.
    pub is_public: bool,
}

/// The Amber spells that the speaker knows of on any of these targets, or on this place.
pub fn known_spells(game: &Game<'_>, targets: &[Who], place: &Name) -> Result<Vec<KnownEffect>> {
    let mut known = game.known_effects(|_, effect| effect.does.enchantment().is_some())?;
    known.retain(|it| {
        it.effect.does.enchantment().is_some_and(|own| own.lies_on(place))
            || targets.iter().any(|who| it.is_on(who))
    });
    Ok(known)
}

impl Victim {
    fn of(game: &Game<'_>, caster: &Party, holder: CharacterId, effect: &Effect) -> Result<Self> {
        let is_seen_by = |audience| -> Result<bool> {
            let Some(bearer) = game.peek_character(holder)? else { return Ok(false) };
            let is_listed = !game.as_known_to(&audience, vec![(&bearer, effect)])?.is_empty();
            Ok(is_listed && game.was_made_in_view(&game.viewer_for(audience)?, holder, effect))
        };
        Ok(Self {
            name: effect.name.clone(),
            holder,
            key: effect.key(),
            cost: effect.does.enchantment().and_then(|it| it.cost),
            is_known: is_seen_by(caster.player.clone().map_or(Audience::Gm, Audience::Player))?,
            is_public: is_seen_by(Audience::Table)?,
        })
    }

    /// Ends the spell on all who bear it, and returns whether it was still active.
    pub(super) fn end(&self, game: &mut Game<'_>) -> Result<bool> {
        game.depend_on::<Effect>(self.holder, &self.key);
        let Some(spell) = game.peek::<Effect>(self.holder, &self.key)? else { return Ok(false) };
        let mut parts = game.peek_everyones::<Effect>()?;
        parts.retain(|(_, it)| {
            it.does.enchantment().is_some()
                && (it.maker, it.made.0) == (spell.maker, spell.made.0)
                && it.name == self.name
        });
        parts.iter().try_for_each(|(holder, effect)| game.end_quietly(*holder, effect))?;
        game.note.highlight = Some(Highlight::Sorcery);
        Ok(true)
    }
}

impl CastDesign {
    /// The spell that `ends` names. One that the speaker cannot see is refused as if it were not there.
    pub(super) fn named_victim(
        &self,
        game: &Game<'_>,
        record: &AmberCast,
    ) -> Result<Option<Victim>> {
        let Some(typed) = &self.ends else { return Ok(None) };
        let newest_first = known_spells(game, &self.targets, &record.place)?.into_iter().rev();
        let found = Miss::find(
            "ends",
            typed,
            distinct(newest_first, |it| &it.effect.name),
            |it| &it.effect.name,
            Match::Part,
        );
        let found = found.map_err(|miss| SorceryRefusal::NothingToDispel { miss })?;
        Victim::of(game, &record.caster, found.holder, &found.effect).map(Some)
    }
}

impl AmberCast {
    /// The newest spell of another's on the targets that the cast reaches, or with no target on the place.
    pub(super) fn newest_victim(&self, game: &Game<'_>) -> Result<Option<Victim>> {
        let casting = &self.casting;
        let is_there = |holder: CharacterId, own: &Enchantment| match &own.elsewhere {
            Some(Elsewhere::Place(_)) => casting.targets.is_empty() && own.lies_on(&self.place),
            Some(Elsewhere::Stranger(name)) => {
                casting.targets.iter().any(|it| it.id.is_none() && it.name.is(name))
            }
            None => casting.targets.iter().any(|it| it.id == Some(holder) && casting.reaches(it)),
        };
        let all = game.peek_everyones::<Effect>()?.into_iter().filter(|(holder, it)| {
            it.maker != Some(self.caster.id)
                && it.does.enchantment().is_some_and(|own| is_there(*holder, own))
        });
        all.max_by_key(|(_, it)| it.made)
            .map(|(holder, effect)| Victim::of(game, &self.caster, holder, &effect))
            .transpose()
    }
}
