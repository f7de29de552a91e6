//! `/drain`: a character's current state.

use crate::amber::sheet::commands::drain::sorcerer_state;
use crate::game::rules::System;
use crate::game::{Game, Result};
use crate::marvel::campaign::commands::watch;
use crate::marvel::sheet::commands::drain::marvel_state;
use crate::play::CHARACTER;
use crate::play::options::mover;
use crate::table::view::party;
use crate::ui::{Access, Args, Command, Opt, Reply, flag};

const PARTY: Opt<bool> = flag("party", "See everyone at a glance");

pub static DRAIN: Command = Command {
    name: "drain",
    about: "See Health, backlash, sustained spells and picks, or exertion and mana",
    example: "/drain",
    access: Access::Anyone,
    options: &[CHARACTER.spec, PARTY.spec],
    run: drain,
};

pub static STATUS: Command = Command {
    name: "status",
    about: "See how your character stands; the same as /drain",
    example: "/status",
    ..DRAIN
};

fn drain(game: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    if args.is(PARTY)? || (!args.has(CHARACTER) && game.is_gm() && game.active()?.is_none()) {
        return overview(game);
    }
    let character = mover(game, args)?;
    // A summoner's player knows how its creatures stand, but a controller learns no such thing.
    if character.sheet.effects().summoner().is_none()
        || character.sheet.effects().master(|_| true) != character.sheet.effects().summoner()
    {
        game.act_for(character.id)?;
    }
    let (away, portrait) = (character.away, character.portrait.clone());
    let mut reply = match character.sheet.system() {
        System::Marvel => marvel_state(game, character),
        System::Amber => sorcerer_state(game, character),
    }?;
    let card = std::mem::take(&mut reply.cards[0]).portrait(portrait);
    reply.cards[0] = card.lines(
        away.then(|| "Away: nothing waits for this character until their next action.".to_owned()),
    );
    reply.facts["away"] = away.into();
    Ok(reply)
}

fn overview(game: &Game<'_>) -> Result<Reply> {
    let (mut characters, audience) = (game.characters_in_view(&game.viewer()?)?, game.audience());
    characters.retain(|character| !character.npc || game.is_gm());
    Ok(party::overview(&characters, &audience, watch::report(game, &characters, &audience)?))
}
