//! The action and the targets that the **Act** panel proposes.

use super::{Fighter, Intent, Lineup, Offer};
use crate::base::{Name, limits};
use crate::game::rules::effect::Condition;
use crate::game::rules::{CharacterId, Colour, Who};
use crate::game::{Game, Result};
use crate::marvel::feats::{FeatOn, RollFeat};
use crate::marvel::fight::offer::Focus;
use crate::marvel::magic::CastSpell;
use crate::marvel::rules::behaviour::{Operation, Reach, Use};
use crate::marvel::rules::faserip::{Ability, Challenge, Column};
use crate::marvel::rules::fight::{Attack, CannotAttack, Defend, Effort, Weapon};
use crate::marvel::rules::magic::{Energy, Spell};
use crate::marvel::uses::UsePower;
use crate::play::Action;

/// Whom an action is meant for.
#[derive(Clone, Copy, PartialEq)]
enum Aim {
    Enemy,
    WoundedAlly,
    Nobody,
}

/// The fighters' last attack or cast, or else the likeliest on offer.
pub fn opening(
    game: &Game<'_>,
    lineup: &Lineup,
    by: &[&Fighter],
    focus: Option<Focus>,
) -> Result<Option<Box<dyn Action>>> {
    let Some(first) = by.first() else { return Ok(None) };
    let mut offers = Offer::all(game, by)?;
    offers.retain(|offer| focus.is_none_or(|focus| focus.admits(offer, first.marvel())));
    let intents = game.peek_each::<Intent>(ids(by))?.into_iter();
    let lasts: Vec<_> = intents.filter_map(|(_, intent)| intent.last).collect();
    let is_offered = |last: &dyn Action| Offer::of(last).is_some_and(|it| offers.contains(&it));
    let can_repeat = |last: &dyn Action| match by {
        [only] => (only.marvel().can_act() && focus.is_none()) || is_offered(last),
        _ => last.get::<Attack>().is_some() && is_offered(last),
    };
    let Some(mut last) = lasts.iter().find(|it| can_repeat(it.as_ref())).cloned() else {
        let offer = likeliest(game, first, offers)?;
        return offer.map(|offer| of_offer(game, lineup, by, offer, None, Vec::new())).transpose();
    };
    // The panel cannot show or change a called shift or a charge's run, and each counts only once.
    last.shift_mut().into_iter().for_each(|shift| *shift = 0);
    if let Some(attack) = last.get_mut::<Attack>() {
        (attack.by, attack.options.areas) = (ids(by), None);
        drop_raised_damage(game, first, attack);
    }
    let aim =
        Offer::of(&*last).map(|offer| aim_of(game, first, &offer, label_of(&*last))).transpose()?;
    let harms = aim == Some(Aim::Enemy);
    if !last.targets().is_empty() {
        let mut kept = still_there(lineup, &lasts, harms);
        // The panel cannot show a name with no sheet, so Go must not aim at one.
        kept.retain(|it| it.id().is_some());
        if kept.is_empty() && harms {
            kept = first_enemy(game, lineup, first);
        }
        last.retarget(kept);
    }
    Ok(Some(last))
}

/// The action for an offer, with the use that `label` names. One that harms keeps the targets, or starts with an enemy.
pub fn of_offer(
    game: &Game<'_>,
    lineup: &Lineup,
    by: &[&Fighter],
    offer: Offer,
    label: Option<Name>,
    targets: Vec<Who>,
) -> Result<Box<dyn Action>> {
    let id = by[0].character.id;
    let is_an_enemy = |who: &Who| {
        who.id().and_then(|id| lineup.fighter(id)).is_none_or(|it| it.part.side != by[0].part.side)
    };
    let enemies = if !targets.is_empty() && targets.iter().all(is_an_enemy) {
        targets
    } else {
        first_enemy(game, lineup, by[0])
    };
    let targets = match aim_of(game, by[0], &offer, label.as_ref())? {
        Aim::Enemy => enemies,
        Aim::WoundedAlly => most_wounded_ally(game, lineup, by[0]),
        Aim::Nobody => Vec::new(),
    };
    Ok(match offer {
        Offer::Defence(how) => Box::new(Defend::new(id, how)),
        Offer::Roll => Box::new(RollFeat::new(Some(id), FeatOn::Ability(Ability::Agility))),
        Offer::Attack(with) => match with.power_of(by[0].marvel()) {
            Some(power)
                if power.column().is_none()
                    || label.is_some() && label != power.attack().and_then(|it| it.label) =>
            {
                Box::new(UsePower::new(id, power.name.clone(), label, targets))
            }
            _ => Box::new(Attack::new(ids(by), with, targets)),
        },
        Offer::Spell(name) => Box::new(CastSpell { targets, label, ..CastSpell::new(id, name) }),
    })
}

/// The use that a cast or a power would make.
pub fn use_of(game: &Game<'_>, by: &Fighter, action: &dyn Action) -> Result<Option<Use>> {
    let uses = Offer::of(action).map(|offer| offer.uses(game, by)).transpose()?.unwrap_or_default();
    Ok(uses.into_iter().find(|it| {
        label_of(action).is_none_or(|label| it.label.as_ref().is_some_and(|own| own.is(label)))
    }))
}

/// The area that a cast or a power is aimed at. None for any other action.
pub fn area_mut(action: &mut dyn Action) -> Option<&mut Option<Name>> {
    if action.get::<CastSpell>().is_some() {
        action.get_mut::<CastSpell>().map(|it| &mut it.at)
    } else {
        action.get_mut::<UsePower>().map(|it| &mut it.at)
    }
}

/// The use that an action names.
pub fn label_of(action: &dyn Action) -> Option<&Name> {
    let of_a_cast = action.get::<CastSpell>().map(|it| &it.label);
    of_a_cast.or(action.get::<UsePower>().map(|it| &it.label))?.as_ref()
}

/// The other side's fighters that the speaker knows of, the nearest first, and then the actor's side.
pub fn targets<'l>(game: &Game<'_>, lineup: &'l Lineup, of: &Fighter) -> Vec<&'l Fighter> {
    let audience = game.audience();
    let mut known: Vec<_> = lineup.known_to(&audience).collect();
    known.sort_by_key(|it| {
        (it.part.side == of.part.side, !it.marvel().conscious(), lineup.distance(of, it))
    });
    known
}

fn ids(fighters: &[&Fighter]) -> Vec<CharacterId> {
    fighters.iter().map(|it| it.character.id).collect()
}

/// An escape for one who is held, or else the best attack, or else the first offer.
fn likeliest(game: &Game<'_>, by: &Fighter, offers: Vec<Offer>) -> Result<Option<Offer>> {
    let mut best = (0, offers.first());
    for offer in offers.iter().filter(|_| offers[0] != Offer::Defence(Effort::Escape)) {
        let worth = worth(game, by, offer)?;
        if worth > best.0 {
            best = (worth, Some(offer));
        }
    }
    Ok(best.1.cloned())
}

/// An attack's rank number times its chance to hit. It reads no foe's sheet, and so gives none away.
fn worth(game: &Game<'_>, by: &Fighter, offer: &Offer) -> Result<u32> {
    let sheet = by.marvel();
    let chance = |ability| Challenge::new(sheet.current(ability).rank(), Colour::Green).chance();
    let first_use = offer.uses(game, by)?.into_iter().next().filter(Use::harms);
    let rank = match (offer, &first_use) {
        (Offer::Attack(Weapon::Bare(Column::Blunt)), _) => {
            return Ok(sheet.current(Ability::Strength).amount() * chance(Ability::Fighting));
        }
        (Offer::Attack(with), Some(one)) => with.power_of(sheet).map(|power| power.rank_for(one)),
        (Offer::Spell(name), Some(_)) => {
            game.peek::<Spell>(by.character.id, &name.key())?.map(|spell| spell.rank)
        }
        _ => None,
    };
    // A target who is not rolled against resists about half of the time.
    Ok(first_use.zip(rank).map_or(0, |(one, rank)| {
        one.rank.applied_to(rank).amount() * one.hit.map_or(50, |hit| chance(hit.ability()))
    }))
}

fn aim_of(game: &Game<'_>, by: &Fighter, offer: &Offer, label: Option<&Name>) -> Result<Aim> {
    let uses = offer.uses(game, by)?;
    let named = uses
        .iter()
        .find(|it| label.is_some_and(|label| it.label.as_ref().is_some_and(|own| own.is(label))));
    let is_personal = |name: &Name| matches!(game.peek::<Spell>(by.character.id, &name.key()), Ok(Some(it)) if it.energy == Energy::Personal);
    Ok(match (offer, named.or(uses.first())) {
        (Offer::Attack(with), _)
            if label.is_none()
                && with.power_of(by.marvel()).is_none_or(|it| it.column().is_some()) =>
        {
            Aim::Enemy
        }
        (_, Some(one)) if one.harms() => Aim::Enemy,
        (Offer::Spell(name), _) if is_personal(name) => Aim::Nobody,
        (_, Some(one)) if one.has(&Operation::Heal) && one.reach != Reach::User => Aim::WoundedAlly,
        _ => Aim::Nobody,
    })
}

/// The earlier targets that are still in the fight. Only what `harms` passes over the fallen.
fn still_there(lineup: &Lineup, lasts: &[Box<dyn Action>], harms: bool) -> Vec<Who> {
    let is_fit = |fighter: &Fighter| !harms || fighter.marvel().conscious();
    let mut kept = Vec::new();
    for target in lasts.iter().flat_map(|it| it.targets()) {
        let is_there = target.id().is_none_or(|id| lineup.fighter(id).is_some_and(is_fit));
        if is_there && !kept.contains(target) && kept.len() < limits::TARGETS {
            kept.push(target.clone());
        }
    }
    kept
}

/// The panel has no control for `damage`, so a figure that only a GM may give is left out.
fn drop_raised_damage(game: &Game<'_>, by: &Fighter, attack: &mut Attack) {
    let swing =
        by.character.combatant().map(|it| it.swing(&attack.with, attack.options, 1, game.is_gm()));
    attack
        .options
        .damage
        .take_if(|_| matches!(swing, Some(Err(CannotAttack::RaisesDamage { .. }))));
}

fn first_enemy(game: &Game<'_>, lineup: &Lineup, of: &Fighter) -> Vec<Who> {
    let has_charmed = |it: &Fighter| {
        of.marvel()
            .effects
            .iter()
            .any(|own| own.gives(Condition::Charmed) && own.maker == Some(it.character.id))
    };
    let enemy = targets(game, lineup, of)
        .into_iter()
        .filter(|it| it.part.side != of.part.side)
        .min_by_key(|it| has_charmed(it));
    Vec::from_iter(enemy.map(|it| Who::Character(it.character.id)))
}

/// Players' characters come first, and NPCs in their order, since their Health is not shown.
fn most_wounded_ally(game: &Game<'_>, lineup: &Lineup, of: &Fighter) -> Vec<Who> {
    let wounded = targets(game, lineup, of).into_iter().filter(|it| {
        let (sheet, is_another) = (it.marvel(), it.character.id != of.character.id);
        is_another
            && it.part.side == of.part.side
            && sheet.health < sheet.health_max
            && !sheet.is_dead()
    });
    let worst =
        wounded.min_by_key(|it| if it.character.npc { u32::MAX } else { it.marvel().health });
    Vec::from_iter(worst.map(|it| Who::Character(it.character.id)))
}
