//! Adding and ending effects by hand.

use crate::base::{Match, Miss, Name, limits, name};
use crate::game::rules::effect::{Does, Effect, Effects};
use crate::game::rules::{CharacterId, Who};
use crate::game::{Character, CharacterRefusal, Game, KnownEffect, Result, refuse};
use crate::play::view::refusals::PlayRefusal;

/// Adds an effect to each bearer. With no `rounds`, the effect lasts until it is ended.
pub fn add(
    game: &mut Game<'_>,
    effect: &Effect,
    rounds: Option<u64>,
    bearers: &[CharacterId],
) -> Result<Vec<Character>> {
    let mut characters = Vec::new();
    for &id in bearers {
        // A secret effect depends on no sheet, or it would block the undo of the bearer's player.
        let mut character = if effect.secret {
            game.peek_character(id)?.ok_or(CharacterRefusal::Gone)?
        } else {
            game.taking_part(id)?
        };
        let name = character.name.clone();
        let effects = character.sheet.effects_mut();
        if let Some(state) =
            effects.iter().find(|it| it.does.is_mortal() && it.name.is(&effect.name))
        {
            return refuse(PlayRefusal::AlreadyInThatState { name, state: state.name.clone() });
        }
        check_room(&name, effects, effect)?;
        effects.add_until(rounds, effect.clone());
        characters.push(character);
    }
    if effect.secret && !effect.does.stops() {
        characters.iter().try_for_each(|it| game.store_effects(it).map(drop))?;
    } else {
        game.save_all(&characters)?;
    }
    Ok(characters)
}

/// Refuses an effect that would exceed the holder's limit, or its maker's limit on that holder.
pub fn check_room(holder: &Name, held: &Effects, new: &Effect) -> Result<()> {
    if held.iter().len() >= limits::EFFECTS {
        return refuse(PlayRefusal::BearsTooMany { holder: holder.clone() });
    } else if held.has_room_for(new) {
        return Ok(());
    }
    let on = new.does.elsewhere().is_none().then(|| holder.clone());
    refuse(PlayRefusal::MakerKeepsTooMany { by_a_caster: new.maker.is_some(), on })
}

/// Whether the speaker is a GM, or plays or commands the effect's maker. Only a GM ends a banishment.
pub fn may_end(game: &Game<'_>, effect: &Effect) -> bool {
    let maker = effect.maker.filter(|_| !effect.has(&Does::Banished));
    let is_directed = |id| matches!(game.peek_character(id), Ok(Some(it)) if game.audience().plays(&it) || matches!(game.may_act_for(&it), Ok(true)));
    game.is_gm() || maker.is_some_and(is_directed)
}

/// Ends and returns the effects with this name, on the `only` bearers or else on all.
pub fn end(game: &mut Game<'_>, typed: &Name, only: Option<&[Who]>) -> Result<Vec<KnownEffect>> {
    let mut borne = game.known_effects(|_, _| true)?;
    borne.retain(|it| only.is_none_or(|bearers| bearers.iter().any(|who| it.is_on(who))));
    let mut ended = named(borne, typed)
        .map_err(|miss| PlayRefusal::NoSuchEffect { among_some: only.is_some(), miss })?;
    ended.retain(|it| may_end(game, &it.effect));
    // Refuses a player who made none of the effects. For a GM, makes the undo need a GM too.
    if ended.is_empty() || game.is_gm() {
        game.require_gm("end an effect that is not their own character's making")?;
    }
    game.end_effects(&ended).map(|()| ended)
}

/// Ends one of a sorcerer's active spells on all of its targets, and returns the ended effects.
pub fn end_own(game: &mut Game<'_>, caster: &Character, typed: &Name) -> Result<Vec<KnownEffect>> {
    let own = game.known_effects(|_, effect| effect.maker == Some(caster.id))?;
    let ended = named(own, typed)
        .map_err(|miss| PlayRefusal::NoActiveSpell { name: caster.name.clone(), miss })?;
    game.end_effects(&ended).map(|()| ended)
}

/// Keeps the effects whose name best matches `typed`.
fn named(
    mut effects: Vec<KnownEffect>,
    typed: &Name,
) -> std::result::Result<Vec<KnownEffect>, Miss> {
    let names = name::distinct(effects.iter().map(|it| it.effect.name.clone()), |name| name);
    let name = Miss::find("name", typed, names, |name| name, Match::Part)?;
    effects.retain(|it| it.effect.name.is(&name));
    Ok(effects)
}
