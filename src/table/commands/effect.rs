//! `/effect`: adding, ending and listing effects.

use crate::base::{Keyword, Name, WholeNames, few, limits};
use crate::game::rules::effect::{Condition, Does, Effect};
use crate::game::rules::{Rank, Who};
use crate::game::{Character, Game, KnownEffect, Result};
use crate::play::options::characters;
use crate::play::view::effects::{brief, in_full};
use crate::play::{Sight, effects, suggestions, undo_button, view};
use crate::table;
use crate::ui::{Access, Args, Card, Command, Opt, Reply, flag, list, name, new_name, number};

const NEW_NAME: Opt<Name> =
    new_name("The effect; a condition such as Blinded, Asleep or Stunned brings its rules");
const NAME: Opt<Name> = name("name", "The effect", table::suggestions::borne_effects);
const BEARERS: Opt<String> =
    list("target", "Who bears it; several with commas", suggestions::characters);
const ROUNDS: Opt<u64> = number(
    "rounds",
    "Rounds after this one; until it is ended unless set",
    0,
    limits::FIGURE as i64,
);
const SHIFT: Opt<i32> = number(
    "shift",
    "Column shifts to each of the bearer's FEATs",
    -limits::SHIFT as i64,
    limits::SHIFT as i64,
);
const SECRET: Opt<bool> = flag("secret", "Only the GMs see it, and not even its bearer");
const STOPS: Opt<bool> = flag("stops", "The bearer cannot act");

pub static ADD: Command = Command {
    name: "effect add",
    about: "Put an effect on characters",
    example: "/effect add name:Blinded target:Thug rounds:3",
    access: Access::Gm("add an effect"),
    options: &[
        NEW_NAME.required(),
        BEARERS.required(),
        ROUNDS.spec,
        SHIFT.spec,
        STOPS.spec,
        SECRET.spec,
    ],
    run: add,
};

pub static END: Command = Command {
    name: "effect end",
    about: "End an effect that your character made, or as GM any",
    example: "/effect end name:Crimson Bands",
    access: Access::Anyone,
    options: &[NAME.required(), BEARERS.spec],
    run: end,
};

pub static LIST: Command = Command {
    name: "effect list",
    about: "See what is on whom, and for how long",
    example: "/effect list",
    access: Access::Anyone,
    options: &[],
    run: show,
};

fn add(game: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    args.need(BEARERS)?;
    let by_hand = Does::Ruled { shift: args.get(SHIFT)?.unwrap_or(0), stops: args.is(STOPS)? };
    let does = condition_named(&args.need(NEW_NAME)?)
        .filter(|_| !args.has(SHIFT) && !args.has(STOPS))
        .unwrap_or(by_hand);
    let (effect, ids) = (
        Effect { secret: args.is(SECRET)?, ..Effect::new(args.need(NEW_NAME)?, does) },
        characters(game, args, BEARERS)?.unwrap_or_default(),
    );
    let bearers = effects::add(game, &effect, args.get(ROUNDS)?, &ids)?;
    game.note.unseen = effect.secret;
    let on = bearers[0].sheet.effects();
    let what = on.named(&effect.name).map(|effect| brief(effect, on)).unwrap_or_default();
    let rule = effect
        .does
        .condition()
        .map(|it| format!("A character who is {it} {}.", view::traits::rule_of(it)));
    let card = Card::public(format!("{what} is on {}.", few(&names(&bearers)))).lines(rule);
    Ok(card
        .private_if(effect.secret || any_is_unmet(game, &bearers)?)
        .controls(undo_button(game))
        .into())
}

/// Bonds that the GM adds by hand are of Good strength.
fn condition_named(name: &Name) -> Option<Does> {
    let condition = if name.key() == "stunned" {
        Condition::Stopped
    } else {
        Condition::from_word(name.as_str())?
    };
    Some(match condition {
        Condition::Stopped => Does::Stops,
        Condition::Bound => Does::Binds(Rank::GOOD),
        other => Does::Gives(other),
    })
}

fn end(game: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    let only = bearers(game, args)?;
    let ended = effects::end(game, &args.need(NAME)?, only.as_deref())?;
    game.note.unseen = ended.iter().all(|it| it.effect.secret);
    let card = Card::public(view::effects::ended(&ended));
    Ok(card.private_if(ended.iter().any(|it| !it.is_public)).controls(undo_button(game)).into())
}

/// The bearers in `target`: characters, or places and strangers that an Amber spell is on.
fn bearers(game: &Game<'_>, args: &Args<'_>) -> Result<Option<Vec<Who>>> {
    let names =
        args.names(BEARERS, &WholeNames::default(), limits::LIST_CHARS)?.unwrap_or_default();
    let aimed = Sight::Met.aim(game, names)?;
    let has_strangers = aimed.iter().any(|who| who.id().is_none());
    let known = has_strangers
        .then(|| game.known_effects(|_, effect| effect.does.elsewhere().is_some()))
        .transpose()?
        .unwrap_or_default();
    if aimed.iter().any(|who| who.id().is_none() && known.iter().any(|it| it.is_on(who))) {
        return Ok(Some(aimed));
    }
    Ok(characters(game, args, BEARERS)?.map(|ids| ids.into_iter().map(Who::Character).collect()))
}

fn names(bearers: &[Character]) -> Vec<&Name> {
    bearers.iter().map(|bearer| &bearer.name).collect()
}

fn any_is_unmet(game: &Game<'_>, bearers: &[Character]) -> Result<bool> {
    bearers.iter().try_fold(false, |any, it| Ok(any || !game.table_has_met(it.id, it.npc)?))
}

fn show(game: &mut Game<'_>, _: &Args<'_>) -> Result<Reply> {
    let mut borne = game.known_effects(|_, _| true)?;
    let bearer = |it: &KnownEffect| {
        it.effect.does.elsewhere().map_or((None, it.holder), |on| (Some(on.key()), 0))
    };
    borne.sort_by_cached_key(bearer);
    let card = Card::private(if borne.is_empty() {
        "Nobody bears an effect."
    } else {
        "What is on whom."
    });
    let bearers = borne.chunk_by(|one, next| bearer(one) == bearer(next));
    Ok(bearers.fold(card, |card, own| card.section(&own[0].on, own.iter().map(in_full))).into())
}
