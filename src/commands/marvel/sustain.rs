//! Keeping a personal spell up, and letting it go.

use crate::{
    commands::{
        Access, Args, Command,
        common::{CHARACTER, ENTRY, actor},
        option::{Opt, name},
        sources,
    },
    game::{Game, MarvelCast},
    limits,
    name::{self, Match, Name},
    refusal::{Refusal, Result, refuse},
    rules::marvel::CannotCast,
    view::{
        Card, Control, Reply,
        marvel::refusals::cannot_cast,
        text::prose,
        words::{count, did_you_mean},
    },
};

const NAME: Opt<Name> = name("name", "The sustained spell", sources::sustained);

pub static SUSTAIN: Command = Command::press("sustain", Access::Anyone, sustain);

pub static END: Command = Command {
    name: "spell end",
    about: "End a sustained spell",
    example: "/spell end name:Flight",
    access: Access::Anyone,
    options: &[NAME.required(), CHARACTER.spec],
    run: end,
};

/// **Sustain**, or **End** for a cast that is sustained already.
pub fn button(origin: u32, record: &MarvelCast) -> Control {
    if record.cast.sustained {
        end_button(record)
    } else {
        Control::button("Sustain", SUSTAIN.call().with(ENTRY, origin))
    }
}

fn end_button(record: &MarvelCast) -> Control {
    Control::button(
        "End",
        END.call().with(NAME, &record.cast.spell).for_character(record.caster.id),
    )
}

fn sustain(game: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    let record = game.follow_cast(args.need(ENTRY)?)?;
    let mut caster = game.act_for(record.caster.id)?;
    let (name, spell, upkeep) = (&record.caster.name, &record.cast.spell, record.upkeep());
    let mage = caster.mage()?;
    if mage.sustains(&upkeep) {
        return refuse(format!("{name} already sustains {spell}."), prose("`/spell end` ends it."));
    } else if game.clock()?.elapsed != record.turn {
        return refuse(
            "The turn of that cast has passed.",
            prose("Cast it again with `sustain:true`."),
        );
    } else if !mage.conscious() {
        return Err(cannot_cast(name, CannotCast::Unconscious).into());
    } else if mage.sustained.len() >= limits::CARRIED {
        return Err(cannot_cast(name, CannotCast::SustainingTooMany).into());
    }
    mage.sustain(upkeep);
    let edition = game.rules().edition;
    let collapse = mage.turns_until_collapse(edition).map(|turns| {
        format!(
            "At {} Health a turn, {name} collapses in {}.",
            mage.drain(edition),
            count(turns, "turn")
        )
    });
    game.save(&caster)?;
    let card = Card::public(format!("{name} sustains {spell}."))
        .lines(collapse)
        .controls([end_button(&record)]);
    Ok(card.private_if(caster.npc || record.cast.secret).into())
}

fn end(game: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    let (mut caster, typed) = (actor(game, args)?, args.need(NAME)?);
    let name = caster.name.clone();
    let sustained = &mut caster.mage()?.sustained;
    let names =
        sustained.iter().map(|held| held.spell.clone()).collect::<std::collections::BTreeSet<_>>();
    let spell =
        name::find(&typed, Vec::from_iter(names), |name| name, Match::Part).map_err(|nearest| {
            let remedy = did_you_mean("name", &nearest, "`/drain` shows what is sustained.");
            Refusal::new(format!("{name} is not sustaining {typed}."), remedy)
        })?;
    let secret = sustained.iter().any(|held| held.secret && held.spell.is(&spell));
    sustained.retain(|held| !held.spell.is(&spell));
    game.save(&caster)?;
    Ok(Card::public(format!("{name} ends {spell}.")).private_if(caster.npc || secret).into())
}
