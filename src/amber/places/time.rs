//! What passing time does to sorcerers, their spells and the pools of places.

use super::visits::NOWHERE;
use crate::amber::rules::{Place, Sorcerer};
use crate::base::Name;
use crate::game::rules::effect::{Effect, Elsewhere, Enchantment, TICKS_PER_TURN};
use crate::game::rules::{Clock, Visibility};
use crate::game::{Audience, Character, GAME, Game, KnownEffect, Result, TimePassed};

pub enum Recovery {
    Sorcerer {
        name: Name,
        before: Box<Sorcerer>,
        after: Box<Sorcerer>,
    },
    /// Effects of one name that have run out.
    Ended(Vec<KnownEffect>),
    Pool {
        before: Place,
        after: Place,
    },
}

pub fn pass(game: &mut Game<'_>, everyone: &[Character], passed: &mut TimePassed) -> Result<()> {
    let (mut changed, mut ended, zones) = (Vec::new(), Vec::new(), game.mana_spells()?);
    let places = game.get_all::<Place>(GAME)?;
    let nowhere = Place::ordinary(Name::clipped(NOWHERE));
    for character in everyone {
        let Some(before) = character.sheet.sorcerer().cloned() else { continue };
        let (name, mut after) = (character.name.clone(), before.clone());
        let place =
            places.iter().find(|it| before.place.as_ref().is_some_and(|own| own.is(&it.name)));
        after.pass(passed.span, place.unwrap_or(&nowhere), &zones, game.settings().hung_days);
        if after != before {
            let character = Character { sheet: Box::new(after.clone()), ..character.clone() };
            ended.extend(game.expired(&before.effects, &character)?);

            changed.push(character);
            passed.steps.push(
                Visibility::Private,
                Recovery::Sorcerer { name, before: before.into(), after: after.into() },
            );
        }
    }
    game.save_all(&changed)?;
    for (holder, effect) in if passed.span.rest { game.concentration_of(None)? } else { Vec::new() }
    {
        let Some(bearer) = everyone.iter().find(|it| it.id == holder) else { continue };
        ended.extend(game.as_known_to(&Audience::Gm, vec![(bearer, &effect)])?);
        game.end_quietly(holder, &effect)?;
    }
    ended.sort_by_key(|it| it.effect.made);
    for alike in ended.chunk_by(|a, b| a.effect.name == b.effect.name && a.is_public == b.is_public)
    {
        passed
            .steps
            .push(Visibility::private_if(!alike[0].is_public), Recovery::Ended(alike.into()));
    }
    passed.ended.extend(ended);
    for before in places {
        let mut after = before.clone();
        after.pass(passed.span, &zones);
        if after != before {
            game.put(GAME, &after)?;
            passed.steps.push(Visibility::Private, Recovery::Pool { before, after });
        }
    }
    Ok(())
}

impl Game<'_> {
    /// The ticks in a turn for an effect: those of the place that it lies on, or else of its bearer's.
    pub fn flow_around(&self, holder: &Character, effect: &Effect) -> Result<u64> {
        let place = match (effect.does.enchantment(), holder.sheet.sorcerer()) {
            (Some(Enchantment { elsewhere: Some(Elsewhere::Place(place)), .. }), _) => Some(place),
            (Some(Enchantment { elsewhere: Some(_), cast_in, .. }), _) => cast_in.as_ref(),
            (_, sorcerer) => sorcerer.and_then(|it| it.place.as_ref()),
        };
        let place = place.map(|name| self.peek::<Place>(GAME, &name.key())).transpose()?.flatten();
        Ok(place.map_or(TICKS_PER_TURN, |it| it.ticks_per_turn()))
    }

    /// Puts each of these sorcerers' effects on the time of its place, with as long left as it had.
    pub fn keep_pace(&mut self, sorcerers: &[Character]) -> Result<()> {
        for holder in sorcerers {
            for effect in holder.sheet.effects().iter() {
                let paced = effect.clone().paced(
                    self.flow_around(holder, effect).unwrap_or(effect.pace.flow),
                    holder.sheet.effects().now.turn,
                );
                if paced != *effect {
                    self.depend_on::<Clock>(GAME, "");
                    self.put(holder.id, &paced)?;
                }
            }
        }
        Ok(())
    }
}
