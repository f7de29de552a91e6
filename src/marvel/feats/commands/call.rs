//! `/call`: one roll from each of several characters.

use super::feat::{ABILITY, INTENSITY, LABEL};
use crate::base::Name;
use crate::game::rules::{Colour, Who};
use crate::game::{Game, Result, refuse};
use crate::marvel::feats::view::FeatRefusal;
use crate::marvel::feats::{Call, RollFeat, call};
use crate::marvel::rules::faserip::Rating;
use crate::marvel::{WHO, named_or_players, suggestions};
use crate::play::commands::act;
use crate::play::{SHIFT, view};
use crate::ui::{Access, Args, Command, Opt, Reply, flag, name, one_of};

const NEEDS: Opt<Colour> =
    one_of("needs", "The colour needed, in place of an Intensity", &["green", "yellow", "red"]);
const TALENT: Opt<Name> =
    name("talent", "A talent that helps those who have it", suggestions::named_talents);
const SECRET: Opt<bool> = flag("secret", "Roll for everyone at once, and tell them nothing");

pub static CALL: Command = Command {
    name: "call",
    about: "Call for a roll from everyone, on one card",
    example: "/call ability:intuition intensity:Good",
    access: Access::Gm("call for a roll"),
    options: &[
        ABILITY.required(),
        WHO.spec,
        TALENT.spec,
        INTENSITY.spec,
        NEEDS.spec,
        SHIFT.spec,
        LABEL.spec,
        SECRET.spec,
    ],
    run: call,
};

fn call(game: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    if args.has(INTENSITY) && args.has(NEEDS) {
        return refuse(FeatRefusal::TwoColours);
    }
    let feat = RollFeat {
        intensity: args.get(INTENSITY)?.map(Rating::rank),
        needs: args.get(NEEDS)?,
        talent: args.get(TALENT)?,
        shift: args.get(SHIFT)?.unwrap_or(0),
        label: args.get(LABEL)?,
        secret: args.is(SECRET)?,
        ..RollFeat::new(None, args.need(ABILITY)?)
    };
    let who = named_or_players(game, args)?.into_iter().map(Who::Character).collect();
    act::perform(game, Box::new(Call { who, feat }))
}

pub fn roll_the_rest(game: &mut Game<'_>, origin: u32) -> Result<Reply> {
    let episode = call::roll_the_rest(game, origin)?;
    Ok(view::episode::moved_on(game, &episode))
}
