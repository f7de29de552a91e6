//! The autocomplete candidates for options that serve both games.

use crate::game::Game;
use crate::game::rules::System;
use crate::play::suggestions::own_spells;
use crate::play::{actor_so_far, effects};
use crate::ui::{Args, Suggested, Suggestion};
use crate::{amber, marvel};

pub fn castable(game: &mut Game<'_>, args: &Args<'_>) -> Suggested {
    let character = actor_so_far(game, args)?;
    let picks = game.todays_picks(character.id)?.into_iter().map(|pick| pick.spell);
    Suggestion::all(game.spell_names(character.id)?.into_iter().chain(picks))
}

pub fn sustained(game: &mut Game<'_>, args: &Args<'_>) -> Suggested {
    let character = actor_so_far(game, args)?;
    if let Some(sheet) = character.sheet.marvel() {
        return Suggestion::all(sheet.sustained().into_iter().map(|held| held.spell));
    }
    let active = game.known_effects(|_, effect| effect.maker == Some(character.id))?;
    Suggestion::all(active.into_iter().map(|it| it.effect.name))
}

pub fn games(game: &mut Game<'_>, _: &Args<'_>) -> Suggested {
    Suggestion::all(game.games().iter().map(|row| &row.name))
}

/// The effects that the speaker may end.
pub fn borne_effects(game: &mut Game<'_>, _: &Args<'_>) -> Suggested {
    let borne = game.known_effects(|_, effect| effects::may_end(game, effect))?;
    Suggestion::all(borne.into_iter().map(|it| it.effect.name))
}

fn is_marvel(game: &mut Game<'_>, args: &Args<'_>) -> bool {
    actor_so_far(game, args).is_ok_and(|it| it.sheet.system() == System::Marvel)
}

pub fn new_items(game: &mut Game<'_>, args: &Args<'_>) -> Suggested {
    if is_marvel(game, args) {
        marvel::suggestions::catalogue_items(game, args)
    } else {
        Ok(Vec::new())
    }
}

pub fn items(game: &mut Game<'_>, args: &Args<'_>) -> Suggested {
    if is_marvel(game, args) {
        marvel::suggestions::own_items(game, args)
    } else {
        amber::suggestions::items(game, args)
    }
}

/// What `/spell show` can describe: the character's spells, and then the catalogue's or the recipes.
pub fn showable_spells(game: &mut Game<'_>, args: &Args<'_>) -> Suggested {
    if !is_marvel(game, args) {
        return amber::suggestions::recipes(game, args);
    }
    Ok(own_spells(game, args)?
        .into_iter()
        .chain(marvel::suggestions::catalogue_spells(game, args)?)
        .collect())
}

pub fn dispellable(game: &mut Game<'_>, args: &Args<'_>) -> Suggested {
    if actor_so_far(game, args)?.sheet.system() == System::Marvel {
        return crate::marvel::suggestions::spells_at_work(game, args);
    }
    Suggestion::all(
        game.known_effects(|_, effect| effect.does.enchantment().is_some())?
            .iter()
            .map(|it| &it.effect.name),
    )
}
