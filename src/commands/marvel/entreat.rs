//! `/entreat`: asking a being for any effect.

use super::{cast::perform, spell_choice::Chosen};
use crate::{
    catalogue,
    commands::{
        Access, Args, Command, Shape,
        casting::cast::{
            CEREMONY, CONSENT, HOME_TURF, HUGE, OTHER_DIMENSION, TARGET, TARGET_PSYCHE,
        },
        common::{BEING, CHARACTER, KARMA, SECRET, SHIFT, actor},
        option::{Opt, choice, text},
        sources,
    },
    game::{Character, Game, Pick},
    keyword::Keyword,
    limits,
    name::Name,
    refusal::Result,
    rules::{
        faserip::Colour,
        marvel::{Energy, Kind, Plea, Source, Spell},
    },
    view::{Reply, text::clip},
};

const EFFECT: Opt<String> =
    text("effect", "What is asked for").shaped(Shape::Suggested(sources::effects));
pub const KIND: Opt<Kind> = choice("kind", "GM: what kind of effect it is");
pub const COLOUR: Opt<Colour> = Opt::new(
    "colour",
    "GM: the colour needed, outright",
    Shape::Choice(&["green", "yellow", "red"]),
    |text| {
        Colour::from_word(text)
            .filter(|&colour| colour > Colour::White)
            .ok_or("it must be green, yellow or red".into())
    },
);

pub static ENTREAT: Command = Command {
    name: "entreat",
    about: "Ask a being for any effect",
    example: "/entreat being:Hoggoth effect:Hide us from the hunters",
    access: Access::Anyone,
    options: &[
        BEING.required(),
        EFFECT.required(),
        TARGET.spec,
        TARGET_PSYCHE.spec,
        CONSENT.spec,
        KARMA.spec,
        CEREMONY.spec,
        HOME_TURF.spec,
        OTHER_DIMENSION.spec,
        HUGE.spec,
        SHIFT.spec,
        CHARACTER.spec,
        SECRET.spec,
        KIND.spec,
        COLOUR.spec,
    ],
    run: entreat,
};

fn entreat(game: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    if args.has(KIND) || args.has(COLOUR) {
        game.require_gm("rule on an entreaty")?;
    }
    let (mut caster, wish) = (actor(game, args)?, args.need(EFFECT)?);
    let effect = Name::clipped(&clip(&wish, limits::NAME_CHARS));
    let named = game.name_being(&args.need(BEING)?)?;
    let (mut plea, spell) = plead(game, &mut caster, &named.name, &effect)?;
    plea.kind = args.get(KIND)?.or(plea.kind);
    plea.colour = args.get(COLOUR)?;
    let wish = (wish != effect.as_str()).then_some(wish);
    let chosen =
        Chosen { spell, source: Source::Entreaty(plea), group: None, named: Some(named), wish };
    perform(game, caster, chosen, args)
}

/// The plea as far as the bot can rule on it, and the spell that the effect is cast as.
pub fn plead(
    game: &mut Game<'_>,
    caster: &mut Character,
    being: &Name,
    effect: &Name,
) -> Result<(Plea, Spell)> {
    let (id, being) = (caster.id, game.being(being)?);
    let mage = caster.mage()?;
    let mut plea = Plea::new(&being, game.stance(id, &being.name)?, mage);
    let copied = catalogue::SPELLS
        .get(effect)
        .filter(|s| matches!(s.energy, Energy::Personal | Energy::Universal));
    let resistible = copied.map(|listed| listed.resist() && listed.energy == Energy::Universal);
    // The spell of the effect's own name settles it, if that is one for this being.
    let own = game.get::<Spell>(id, &effect.key())?.filter(|own| own.entreats(&being.name));
    let spells = if let Some(own) = own { vec![own] } else { game.get_all(id)? };
    let spell = plea.recognise(effect, &being, mage, &spells, resistible);
    plea.automatic = spell.automatic;
    if plea.kind == Some(Kind::Duplicate) {
        let today = game.clock()?.day;
        plea.picked =
            game.get_all::<Pick>(id)?.iter().any(|pick| pick.day == today && pick.spell.is(effect));
    }
    Ok((plea, spell))
}
