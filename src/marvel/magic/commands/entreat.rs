//! `/entreat`: asking a being for any effect.

use super::cast::{CEREMONY, CONSENT, HOME_TURF, HUGE, OTHER_DIMENSION, TARGET_PSYCHE, scene};
use crate::base::{Name, clip, limits};
use crate::game::rules::{CharacterId, Colour};
use crate::game::{Game, Result};
use crate::marvel::magic::{CastSpell, MagicPress, Wish};
use crate::marvel::rules::magic::{Disposition, PleaKind};
use crate::marvel::{AT, BEING, ENDS, USE, suggestions};
use crate::play::commands::act;
use crate::play::options::mover;
use crate::play::{CHARACTER, KARMA, SECRET, SHIFT, Sight, TARGET};
use crate::ui::Field;
use crate::ui::{Access, Args, Command, Opt, Reply, SAY, Shape, choice, one_of, text};

const EFFECT: Opt<String> =
    text("effect", "What is asked for").shaped(Shape::Suggested(suggestions::effects));
const KIND: Opt<PleaKind> = choice("kind", "GM: what kind of effect it is");
const COLOUR: Opt<Colour> =
    one_of("colour", "GM: the colour needed, outright", &["green", "yellow", "red"]);

pub static ENTREAT: Command = Command {
    name: "entreat",
    about: "Ask a being for any effect",
    example: "/entreat being:Hoggoth effect:Hide us from the hunters",
    access: Access::Anyone,
    options: &[
        BEING.required(),
        EFFECT.required(),
        TARGET.spec,
        USE.spec,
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
        ENDS.spec,
        AT.spec,
        SAY.spec,
    ],
    run: entreat,
};

fn entreat(game: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    args.need(BEING)?;
    let (caster, effect) = (mover(game, args)?, args.need(EFFECT)?);
    let cast = CastSpell::new(caster.id, Name::clipped(&clip(&effect, limits::NAME_CHARS)));
    let wish = Some(Wish { effect, kind: args.get(KIND)?, colour: args.get(COLOUR)? });
    let sight = if args.is(SECRET)? { Sight::Met } else { Sight::All };
    let cast = scene(game, args, CastSpell { wish, ..cast }, sight)?;
    act::perform(game, Box::new(cast))
}

pub fn by_form(game: &mut Game<'_>, by: CharacterId, form: &Args<'_>) -> Result<Reply> {
    let caster = game.directing(by)?;
    let friend = game.stances(by)?.into_iter().find(|(_, stance)| *stance == Disposition::Friendly);
    let fields = vec![
        Field::line(
            BEING,
            "The being that you call on",
            friend.map(|(name, _)| name.to_string()).unwrap_or_default(),
        ),
        Field::line(EFFECT, "What do you ask for?", "").paragraph(),
        Field::line(TARGET, "Who it is aimed at", "").optional(),
    ];
    let blank = Reply::form("Entreat a being", fields, MagicPress::Entreat(by));
    ENTREAT.by_form(game, ENTREAT.call().with(CHARACTER, &caster.name), form, blank)
}
