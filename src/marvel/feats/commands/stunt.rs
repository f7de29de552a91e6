//! `/stunt`: a new trick with a power or a spell.

use crate::base::{Match, Name};
use crate::game::rules::CharacterId;
use crate::game::rules::effect::Means;
use crate::game::{Game, Result, refuse};
use crate::marvel::feats::FeatPress;
use crate::marvel::feats::stunt::TryStunt;
use crate::marvel::feats::view::FeatRefusal;
use crate::marvel::rules::behaviour::When;
use crate::marvel::{LIKE, model};
use crate::play::commands::act;
use crate::play::options::mover;
use crate::play::{CHARACTER, KARMA, Sight, TARGET, actor_so_far, wide_targets};
use crate::ui::{Access, Args, Command, Field, Opt, Reply, SAY, Suggestion, name};

const POWER: Opt<Name> = name("power", "The power or the spell to use", |game, args| {
    let by = actor_so_far(game, args)?.id;
    Suggestion::all(game.stunt_sources(by)?.into_iter().map(|it| it.name))
});
const NAME: Opt<Name> = name("name", "Your name for the trick", |game, args| {
    Suggestion::all(actor_so_far(game, args)?.marvel()?.stunts.iter().map(|it| &it.name))
});

pub static STUNT: Command = Command {
    name: "stunt",
    about: "Try a new trick with a power or a spell, for Karma",
    example: "/stunt power:Flight name:Whirlwind",
    access: Access::Anyone,
    options: &[
        POWER.required(),
        NAME.required(),
        LIKE.spec,
        TARGET.spec,
        KARMA.spec,
        SAY.spec,
        CHARACTER.spec,
    ],
    run,
};

fn run(game: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    let mut character = mover(game, args)?;
    character.marvel()?;
    let power = game.find_stunt_source(&character, &args.need(POWER)?, Match::Part)?.name;
    let like = model(args, Means::Power)?;
    if let Some(entry) = like.filter(|entry| entry.uses.iter().all(|it| it.when != When::Action)) {
        return refuse(FeatRefusal::StuntDoesNothing { like: entry.name.clone() });
    }
    let stunt = TryStunt {
        by: character.id,
        power,
        name: args.need(NAME)?,
        like: like.map(|entry| entry.name.clone()),
        targets: wide_targets(game, args, Sight::All)?,
        caught: Vec::new(),
        karma: args.get(KARMA)?,
        shift: 0,
    };
    act::perform(game, Box::new(stunt))
}

/// The form opens on the power's latest stunt, so that another try needs no typing.
pub fn by_form(
    game: &mut Game<'_>,
    by: CharacterId,
    power: Name,
    form: &Args<'_>,
) -> Result<Reply> {
    let mut character = game.directing(by)?;
    let latest = character
        .marvel()?
        .stunts
        .iter()
        .rfind(|it| it.power.is(&power))
        .map(|it| it.name.to_string());
    let fields = vec![
        Field::line(POWER, "Power (100 Karma) or spell (10 or 50)", &power),
        Field::line(NAME, "Your name for the trick", latest.unwrap_or_default()),
        Field::line(LIKE, "A power or a spell that it works like", "").optional(),
        Field::line(TARGET, "Who it is aimed at", "").optional(),
        Field::line(KARMA, "The most Karma to add to the roll", "").optional(),
    ];
    let blank = Reply::form("Try a stunt", fields, FeatPress::Stunt(by, power));
    STUNT.by_form(game, STUNT.call().with(CHARACTER, &character.name), form, blank)
}
