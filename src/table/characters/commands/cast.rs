//! `/cast` and `/odds`, for a character of either system.

use crate::amber::casting::commands::cast::{FILL, HANG, NATURE, TAP, TO, typed_design};
use crate::base::Name;
use crate::game::rules::System::{Amber, Marvel};
use crate::game::{Game, Result, refuse};
use crate::marvel::fight::commands::attack;
use crate::marvel::fight::commands::options::{AREAS, DAMAGE, PULL, WITH};
use crate::marvel::magic::commands::cast::{
    CEREMONY, CONSENT, ENERGY, HOME_TURF, HUGE, OTHER_DIMENSION, RANK, TARGET_PSYCHE, typed_spell,
};
use crate::marvel::rules::magic::Spell;
use crate::marvel::{AT, BEING, ENDS, USE};
use crate::play::commands::{act, panel};
use crate::play::options::{mover, movers};
use crate::play::{
    Action, CHARACTER, KARMA, SECRET, SHIFT, SPELL_OPTION, SUSTAIN, Sight, TARGET, WANT,
};
use crate::table::{self, TableRefusal, suggestions};
use crate::ui::{Access, Args, Command, Opt, Pressed, Reply, SAY, Shape, Spec, name};

pub const SPELL: Opt<Name> =
    name(SPELL_OPTION, "The spell. Leave it out for a menu", suggestions::castable);

/// The options of both `/cast` and `/odds`.
const SHARED: [Spec; 20] = [
    SPELL.spec,
    TARGET.spec,
    TARGET_PSYCHE.only(Marvel),
    CONSENT.only(Marvel),
    KARMA.only(Marvel),
    CEREMONY.only(Marvel),
    HOME_TURF.only(Marvel),
    OTHER_DIMENSION.only(Marvel),
    HUGE.only(Marvel),
    SHIFT.only(Marvel),
    SUSTAIN.spec,
    CHARACTER.spec,
    SECRET.spec,
    ENERGY.only(Marvel),
    RANK.only(Marvel),
    BEING.only(Marvel),
    NATURE.only(Amber),
    TO.only(Amber),
    TAP.only(Amber),
    HANG.only(Amber),
];
const OPTIONS: [Spec; 25] = after_the_shared(&[
    SAY.spec,
    FILL.only(Amber),
    USE.only(Marvel),
    ENDS.shaped(Shape::Suggested(table::suggestions::dispellable)).spec,
    AT.only(Marvel),
]);

/// Discord allows only 25 options, so `/odds` does without the last five of `/cast`.
const ODDS_OPTIONS: [Spec; 25] = after_the_shared(ATTACK_OPTIONS);

const fn after_the_shared<const N: usize>(own: &[Spec]) -> [Spec; N] {
    let mut all = [SPELL.spec; N];
    let (shared, rest) = all.split_at_mut(SHARED.len());
    shared.copy_from_slice(&SHARED);
    rest.copy_from_slice(own);
    all
}
const ATTACK_OPTIONS: &[Spec] = &[
    WITH.only(Marvel),
    WANT.only(Marvel),
    PULL.only(Marvel),
    DAMAGE.only(Marvel),
    AREAS.only(Marvel),
];

pub static CAST: Command = Command {
    name: "cast",
    about: "Cast a spell",
    example: "/cast spell:Crimson Bands target:Thug home-turf:true",
    access: Access::Anyone,
    options: &OPTIONS,
    run: |game, args| {
        let action = action(game, args)?;
        if names_a_spell(args) { act::perform(game, action) } else { opened(game, &*action) }
    },
};

pub static ODDS: Command = Command {
    name: "odds",
    about: "See the chances of a cast or an attack, or an Amber spell's bill",
    example: "/odds spell:Crimson Bands ceremony:true",
    access: Access::Anyone,
    options: &ODDS_OPTIONS,
    run: odds,
};

fn odds(game: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    if asks_about_an_attack(game, args)? {
        let action = attack::action(game, args, Sight::Met)?;
        return action.odds(game);
    }
    let action = action_with_sight(game, args, Sight::Met)?;
    if names_a_spell(args) { action.odds(game) } else { opened(game, &*action) }
}

/// Whether `/odds` is about an attack: it has an attack option, or it has a target and the Marvel
/// character has no spells.
fn asks_about_an_attack(game: &mut Game<'_>, args: &Args<'_>) -> Result<bool> {
    let shared = [TARGET.spec, KARMA.spec, SHIFT.spec, CHARACTER.spec, SECRET.spec];
    let allowed: Vec<_> = shared.iter().chain(ATTACK_OPTIONS).map(|spec| spec.name).collect();
    let fits_an_attack = args.has_only(&allowed);
    match ATTACK_OPTIONS.iter().find(|spec| args.has(spec.name)) {
        Some(_) if fits_an_attack => Ok(true),
        Some(_)
            if names_a_spell(args) && ATTACK_OPTIONS[1..].iter().all(|it| !args.has(it.name)) =>
        {
            Ok(false)
        }
        Some(given) => refuse(TableRefusal::AttackOptionWithASpell {
            option: ATTACK_OPTIONS.iter().rfind(|it| args.has(it.name)).unwrap_or(given).name,
        }),
        None if fits_an_attack && args.has(TARGET) => {
            let first = &movers(game, args)?[0];
            Ok(first.sheet.marvel().is_some() && game.peek_all::<Spell>(first.id)?.is_empty())
        }
        None => Ok(false),
    }
}

fn names_a_spell(args: &Args<'_>) -> bool {
    args.has(SPELL) || args.has(RANK) || args.has(ENERGY)
}

/// The cast that was typed. If no spell is named, uses the panel's default spell.
pub fn action(game: &mut Game<'_>, args: &Args<'_>) -> Result<Box<dyn Action>> {
    let public = names_a_spell(args) && !args.is(SECRET)? && !args.is(HANG)?;
    action_with_sight(game, args, if public { Sight::All } else { Sight::Met })
}

fn action_with_sight(
    game: &mut Game<'_>,
    args: &Args<'_>,
    sight: Sight,
) -> Result<Box<dyn Action>> {
    let caster = mover(game, args)?;
    let typed = match args.get(SPELL)? {
        Some(typed) => typed,
        None if names_a_spell(args) => Name::clipped("an improvised spell"),
        None => panel::latest_spell(game, &caster)?,
    };
    Ok(match caster.sheet.system() {
        Marvel => Box::new(typed_spell(game, args, &caster, typed, sight)?),
        Amber => Box::new(typed_design(game, args, &caster, &typed, sight)?),
    })
}

/// The casting panel, as a message of its own.
fn opened(game: &mut Game<'_>, cast: &dyn Action) -> Result<Reply> {
    Ok(cast.edit(game, None, &[])?.pressed(Pressed::Stays))
}
