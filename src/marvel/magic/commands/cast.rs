//! A Marvel cast from its options, and what is asked when a cast lacks something.

use crate::base::{Keyword, Miss, Name};
use crate::game::{Character, Game, Result};
use crate::marvel::fight::commands::options::WITH;
use crate::marvel::magic::{CastSpell, Lack, MagicPress};
use crate::marvel::options::being;
use crate::marvel::rules::faserip::Rating;
use crate::marvel::rules::magic::{Conditions, Consent, Energy};
use crate::marvel::{AT, ENDS, USE, rating};
use crate::play::options::targets;
use crate::play::{KARMA, PlayPress, SECRET, SHIFT, SPELL_OPTION, SUSTAIN, Sight};
use crate::ui::{Args, Control, Menu, Opt, choice, flag};

pub const TARGET_PSYCHE: Opt<Rating> =
    rating("target-psyche", "The Psyche of targets with no sheet");
pub const CONSENT: Opt<Consent> =
    choice("consent", "How the target takes it; willing is +3 CS unless personal");
pub const CEREMONY: Opt<bool> = flag("ceremony", "Take the time for a ceremony: +2 CS");
pub const HOME_TURF: Opt<bool> = flag("home-turf", "On home turf of the mage or the power: +1 CS");
pub const OTHER_DIMENSION: Opt<bool> =
    flag("other-dimension", "The target is from another dimension: −1 CS");
pub const HUGE: Opt<bool> = flag("huge", "The target is over 30 feet, or fills an area: −2 CS");

pub const ENERGY: Opt<Energy> = choice("energy", "The energy of an improvised spell");
pub const RANK: Opt<Rating> = rating("rank", "The rank of an improvised spell");

pub fn typed_spell(
    game: &mut Game<'_>,
    args: &Args<'_>,
    caster: &Character,
    typed: Name,
    sight: Sight,
) -> Result<CastSpell> {
    // With `rank`, the name is taken literally, not as part of another spell's name.
    let (spell, sub_spell) = match game.find_castable(caster.id, &typed)? {
        _ if args.has(RANK) || !args.has(SPELL_OPTION) => (typed, None),
        Ok(found) => found,
        Err(_) if args.has(ENERGY) => (typed, None),
        Err(nearest) => {
            return Err(caster.lacks_spell(Miss { option: SPELL_OPTION, typed, nearest }).into());
        }
    };
    Ok(CastSpell {
        sub_spell,
        rank: args.get(RANK)?,
        energy: args.get(ENERGY)?,
        sustain: args.is(SUSTAIN)?,
        ..scene(game, args, CastSpell::new(caster.id, spell), sight)?
    })
}

/// Adds the options that a cast and an entreaty share.
pub fn scene(
    game: &mut Game<'_>,
    args: &Args<'_>,
    cast: CastSpell,
    sight: Sight,
) -> Result<CastSpell> {
    Ok(CastSpell {
        being: being(game, args)?,
        targets: targets(game, args, sight)?,
        target_psyche: args.get(TARGET_PSYCHE)?.map(Rating::rank),
        conditions: Conditions {
            consent: args.get(CONSENT)?,
            other_dimension: args.is(OTHER_DIMENSION)?,
            huge: args.is(HUGE)?,
            home_turf: args.is(HOME_TURF)?,
            ceremony: args.is(CEREMONY)?,
            shift: args.get(SHIFT)?.unwrap_or(0),
        },
        karma: args.get(KARMA)?,
        // `/odds` has no room for `use`, so there `with` names it.
        label: args.get(USE)?.or(args.get(WITH)?),
        ends: args.get(ENDS)?,
        at: args.get(AT)?,
        secret: args.is(SECRET)?,
        ..cast
    })
}

pub fn offers(cast: &CastSpell, lack: Lack) -> Vec<Control> {
    let picking = |sub: Name| {
        let cast = CastSpell { sub_spell: Some(sub.clone()), picks: true, ..cast.clone() };
        Control::button(sub, PlayPress::Do(Box::new(cast)))
    };
    let using = |energy: Energy| {
        Control::button(
            energy.title(),
            PlayPress::Do(Box::new(CastSpell { energy: Some(energy), ..cast.clone() })),
        )
    };
    match lack {
        Lack::Energy => {
            [Energy::Personal, Energy::Universal, Energy::Dimensional].map(using).into()
        }
        Lack::Pick(subs) => subs.into_iter().map(picking).collect(),
        Lack::Being(beings) => Vec::from_iter(
            Menu::new("Being", "beings", beings, MagicPress::ChooseBeing(Box::new(cast.clone())))
                .control(),
        ),
    }
}
