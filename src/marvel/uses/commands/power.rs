//! `/power use`, and **End** under its reply.

use super::inquiry::QUESTION;
use crate::base::{Match, Name};
use crate::game::rules::CharacterId;
use crate::game::{Game, Result, refuse};
use crate::marvel::rules::magic::Consent;
use crate::marvel::uses::UsePower;
use crate::marvel::uses::view::UseRefusal;
use crate::marvel::{AT, ENDS, USE, suggestions};
use crate::play::commands::act;
use crate::play::options::mover;
use crate::play::{CHARACTER, KARMA, SECRET, SHIFT, Sight, TARGET, view, wide_targets};
use crate::ui::{Access, Args, Card, Command, Opt, Reply, SAY, name, one_of};

const NAME: Opt<Name> = name("name", "The power, weapon or magic item", suggestions::usable_powers);
const CONSENT: Opt<Consent> =
    one_of("consent", "A willing target makes no roll to avoid it", &["willing", "unwilling"]);

pub static USE_POWER: Command = Command {
    name: "power use",
    about: "Use a power, a weapon or a magic item",
    example: "/power use name:Mind Control target:Thug",
    access: Access::Anyone,
    options: &[
        NAME.required(),
        USE.spec,
        TARGET.spec,
        CONSENT.spec,
        KARMA.spec,
        SHIFT.spec,
        ENDS.spec,
        QUESTION.spec,
        AT.spec,
        SAY.spec,
        CHARACTER.spec,
        SECRET.spec,
    ],
    run,
};

fn run(game: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    let (mut user, secret) = (mover(game, args)?, args.is(SECRET)?);
    user.marvel()?;
    let power = game.find_power(&user, "name", &args.need(NAME)?, Match::Part)?;
    let targets = wide_targets(game, args, if secret { Sight::Met } else { Sight::All })?;
    let action = UsePower {
        willing: args.get(CONSENT)? == Some(Consent::Willing),
        karma: args.get(KARMA)?,
        shift: args.get(SHIFT)?.unwrap_or(0),
        ends: args.get(ENDS)?,
        question: args.get(QUESTION)?,
        at: args.get(AT)?,
        secret,
        ..UsePower::new(user.id, power.name, args.get(USE)?, targets)
    };
    act::perform(game, Box::new(action))
}

pub fn end(game: &mut Game<'_>, by: CharacterId, power: &Name) -> Result<Reply> {
    game.directing(by)?;
    let own =
        game.known_effects(|bearer, it| bearer == by && it.maker == Some(by) && it.name.is(power))?;
    if own.is_empty() {
        return refuse(UseRefusal::AlreadyOver { name: power.clone() });
    }
    game.end_effects(&own)?;
    Ok(Card::public(view::effects::ended(&own))
        .private_if(own.iter().any(|it| !it.is_public))
        .into())
}
