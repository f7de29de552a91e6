//! Listing, ending and removing the spells of either system.

use crate::amber::crafting::commands::recipes;
use crate::amber::rules::Design;
use crate::amber::sheet::commands::drain::end_spell;
use crate::amber::sheet::view;
use crate::base::{Match, Name, prose};
use crate::game::rules::System;
use crate::game::rules::effect::Means;
use crate::game::{Document, Game, Result};
use crate::marvel::magic::Pick;
use crate::marvel::magic::commands::follow_up;
use crate::marvel::magic::commands::spell::NAME;
use crate::marvel::rules::behaviour::Catalogued;
use crate::marvel::rules::magic::Spell;
use crate::marvel::sheet::view::sheet;
use crate::marvel::uses::commands::show;
use crate::play::options::mover;
use crate::play::{CHARACTER, actor, undo_button};
use crate::table;
use crate::ui::{Access, Args, Card, Command, Opt, Reply, name};

const RUNNING: Opt<Name> =
    name("name", "The sustained or active spell", table::suggestions::sustained);

const SHOWN: Opt<Name> = name(
    "name",
    "Your spell, or one from the catalogue or the templates",
    table::suggestions::showable_spells,
);

pub static SHOW: Command = Command {
    name: "spell show",
    about: "See what a spell does; for Amber, its recipe too",
    example: "/spell show name:Teleport",
    access: Access::Anyone,
    options: &[SHOWN.required(), CHARACTER.spec],
    run: show,
};

pub static LIST: Command = Command {
    name: "spell list",
    about: "List a character's spells",
    example: "/spell list",
    access: Access::Anyone,
    options: &[CHARACTER.spec],
    run: list,
};

pub static REMOVE: Command = Command {
    name: "spell remove",
    about: "Take a spell off a sheet",
    example: "/spell remove name:Eldritch Blast",
    access: Access::Anyone,
    options: &[NAME.required(), CHARACTER.spec],
    run: remove,
};

pub static END: Command = Command {
    name: "spell end",
    about: "End a sustained spell, or an active Amber spell",
    example: "/spell end name:Flight",
    access: Access::Anyone,
    options: &[RUNNING.required(), CHARACTER.spec],
    run: end,
};

fn end(game: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    let (caster, typed) = (mover(game, args)?, args.need(RUNNING)?);
    if caster.sheet.system() == System::Marvel {
        return follow_up::end(game, caster.id, &typed);
    }
    end_spell(game, &caster, &typed)
}

fn show(game: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    let typed = args.need(SHOWN)?;
    let character =
        (args.has(CHARACTER) || game.active()?.is_some()).then(|| mover(game, args)).transpose()?;
    match character {
        Some(own) if own.sheet.system() == System::Marvel => show::spell(game, Some(&own), &typed),
        Some(_) => recipes::show(game, character, &typed),
        // With no character, a whole name in Marvel's catalogue comes before Amber's recipes.
        None if Catalogued::named(&typed, Means::Spell).is_some()
            && game.recipes(None)?.iter().all(|(it, _)| !it.name.is(&typed)) =>
        {
            show::spell(game, None, &typed)
        }
        None => recipes::show(game, None, &typed),
    }
}

fn list(game: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    let character = mover(game, args)?;
    let card = Card::private(format!("The spells of {}.", character.name));
    let (card, hint) = match character.sheet.sorcerer() {
        None => {
            (sheet::with_spells(card, &game.peek_all(character.id)?), "None yet. Try `/spell add`.")
        }
        Some(sorcerer) => (
            view::with_spells(card, &game.peek_all(character.id)?, sorcerer),
            "None yet. Try `/spell craft`.",
        ),
    };
    let none = card.sections.is_empty().then(|| prose(hint));
    Ok(card.lines(none).into())
}

fn remove(game: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    let (owner, typed) = (actor(game, args)?, args.need(NAME)?);
    let mut character = owner.clone();
    let name = match character.sheet.system() {
        System::Marvel => {
            let spell: Spell = game.find_spell(&owner, "name", &typed, Match::Whole)?;
            game.remove::<Spell>(owner.id, &spell.key())?;
            // Today's pick is kept, or removing and re-adding the group would allow a second pick.
            if game.todays_pick(owner.id, &spell.name)?.is_none() {
                game.remove::<Pick>(owner.id, &spell.key())?;
            }
            character.marvel()?.stop_sustaining(&spell.name);
            spell.name
        }
        System::Amber => {
            let design: Design = game.find_spell(&owner, "name", &typed, Match::Whole)?;
            game.remove::<Design>(owner.id, &design.key())?;
            character.sorcerer()?.hung.retain(|hung| !hung.name.is(&design.name));
            design.name
        }
    };
    game.save(&character)?;
    let card = Card::public(format!("{} no longer knows {name}.", owner.name))
        .private_if(owner.is_private());
    Ok(card.controls(undo_button(game)).into())
}
