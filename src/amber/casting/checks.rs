//! The checks that can refuse an Amber cast, or a ruling on one.

use super::CastDesign;
use crate::amber::casting::view::SorceryRefusal;
use crate::amber::rules::{Casting, Duration, Family, Sorcerer, Status, Wound};
use crate::base::limits;
use crate::game::rules::Who;
use crate::game::rules::effect::{Does, Stopped, TICKS_PER_TURN};
use crate::game::{Character, GAME, Game, Result, Settings, refuse};
use crate::play::view::refusals::stopped;

/// Refuses a sorcerer who is stopped by an effect, a wound or a collapse.
pub fn check_able(character: &Character) -> Result<()> {
    let (name, effects) = (character.name.clone(), character.sheet.effects());
    match (
        character.sheet.sorcerer(),
        effects.iter().filter(|effect| effect.parts().any(Does::stops)).min_by_key(|it| it.secret),
    ) {
        (Some(Sorcerer { wound: Wound::Down, .. }), _) => refuse(SorceryRefusal::IsDown { name }),
        (Some(Sorcerer { collapsed: true, .. }), _) => {
            refuse(SorceryRefusal::HasCollapsed { name })
        }
        (_, Some(effect)) => {
            let turns_left =
                effect.ticks_left(effects.now.turn).map(|ticks| ticks.div_ceil(TICKS_PER_TURN));
            refuse(stopped(&name, &Stopped::By { effect: Box::new(effect.clone()), turns_left }))
        }
        (_, None) => Ok(()),
    }
}

/// Refuses an option that does not fit the spell, which may be a hung copy of an older recipe.
pub fn check_options(
    casting: &Casting,
    cast: &CastDesign,
    is_in_a_named_place: bool,
) -> Result<()> {
    let (design, spell) = (&casting.design, casting.design.name.clone());
    match cast.hang {
        true if cast.sustain || cast.ends.is_some() => refuse(SorceryRefusal::ChosenAtTheRelease),
        true => Ok(()),
        false if cast.sustain && design.duration > Duration::Momentary => {
            refuse(SorceryRefusal::LastsByItself { spell })
        }
        false if cast.ends.is_some() && !design.has(Family::Dispel) => {
            refuse(SorceryRefusal::DispelsNothing { spell })
        }
        false if design.mana.is_some() && !is_in_a_named_place => {
            refuse(SorceryRefusal::ManaNeedsAPlace { spell })
        }
        // A rack can be made of a single thing, such as a brooch.
        false
            if design.rack > 0
                && design.mana.is_none()
                && matches!(cast.targets[..], [Who::Stranger(_)]) =>
        {
            Ok(())
        }
        false if (design.mana.is_some() || design.rack > 0) && !cast.targets.is_empty() => {
            refuse(SorceryRefusal::TakesNoTarget { spell })
        }
        false => Ok(()),
    }
}

/// Runs after the spell is hung, and refuses if the sorcerer now has too many.
pub fn check_room(game: &mut Game<'_>, casting: &Casting, caster: &mut Character) -> Result<()> {
    if casting.status() != Status::Hung {
        return Ok(());
    }
    game.depend_on::<Settings>(GAME, "");
    let name = caster.name.clone();
    let sorcerer = caster.sorcerer()?;
    let (hung, room) = (sorcerer.hung.len(), sorcerer.room_to_hang());
    if hung > limits::CARRIED {
        refuse(SorceryRefusal::TooManyHung)
    } else if game.settings().needs_rack && hung > room {
        refuse(SorceryRefusal::RacksAreFull { name, room })
    } else {
        Ok(())
    }
}

pub fn check_area(casting: &Casting) -> Result<()> {
    if casting.is_overcrowded() {
        return refuse(SorceryRefusal::AreaOfOne { spell: casting.design.name.clone() });
    }
    Ok(())
}
