//! What passing time does to Marvel's characters, and to the round of a fight.

use std::collections::BTreeMap;

use super::bearers_of;
use crate::base::Name;
use crate::game::rules::effect::Does;
use crate::game::rules::{CharacterId, Visibility};
use crate::game::{Character, Document, GAME, Game, Party, Result, TimePassed};
use crate::marvel::fight::ground::{Formation, GroundNews};
use crate::marvel::magic::Pick;
use crate::marvel::rules::character::{MarvelSheet, Sustained};
use crate::marvel::rules::fight::{Fight, Move, Part, Step};

pub enum TimeEvent {
    NewDay,
    /// A day has ended for one character, in a place that has a day of its own.
    OwnDay(Name),
    /// `let_go` is the spells that were dropped to keep half of the character's Health.
    Changed {
        name: Name,
        before: MarvelSheet,
        after: MarvelSheet,
        let_go: Vec<Sustained>,
    },
    /// A dying character, before and after the round's loss of Endurance.
    Sank {
        name: Name,
        before: MarvelSheet,
        after: MarvelSheet,
    },
    /// The effects that ended because their makers fell.
    Lifted(Vec<(Party, Name)>),
}

pub fn pass(game: &mut Game<'_>, everyone: &[Character], passed: &mut TimePassed) -> Result<()> {
    let (rules, round) = (game.rules()?, game.peek_fight()?);
    let mut fight = Fight {
        rules,
        round,
        ground: round.and(game.ground()?),
        clock: passed.before,
        ..Fight::default()
    };
    everyone.iter().filter_map(Character::combatant).for_each(|own| fight.add(own));
    for (id, part) in round.map_or(Ok(Vec::new()), |_| game.peek_everyones::<Part>())? {
        fight.combatants.entry(id).and_modify(|own| own.part = Some(part));
    }
    let own_days = game.own_days(passed.span)?;
    for &(id, has_ended) in &own_days {
        keep_own_day(game, &mut fight, id, has_ended, passed)?;
    }
    let chosen = round.map_or(Move::PassTime(passed.action), |_| Move::EndRound);
    let by_id: BTreeMap<_, _> = everyone.iter().map(|it| (it.id, it)).collect();
    let (mut sunk, mut lifted) = (Vec::new(), Vec::new());
    let formation = Formation::of(&fight);
    let steps = fight.play(chosen, game.dice)?;
    let news = GroundNews::among(game, &steps)?;
    formation.save_changes(game, &fight)?;
    for step in steps {
        match step {
            Step::LostEndurance(before, after) => sunk.push((*before, *after)),
            Step::TimePassed(before, after, let_go) => {
                let character = by_id[&after.effects.bearer].with((*after).clone());
                passed.ended.extend(game.expired(&before.effects, &character)?);
                let visibility = Visibility::private_if(character.npc || before.holds_a_secret());
                let (name, before, after) = (character.name, *before, *after);
                passed.steps.push(visibility, TimeEvent::Changed { name, before, after, let_go });
            }
            Step::Lifted(effect) => lifted.push(effect),
            _ => {}
        }
    }
    let changed: Vec<_> = everyone.iter().flat_map(|it| it.after(&fight)).collect();
    lifted.extend(game.save_all(&changed)?);
    news.into_iter().for_each(|news| passed.steps.push(Visibility::Public, news));
    passed.steps.push(Visibility::Public, TimeEvent::Lifted(bearers_of(game, lifted)?));
    for (before, after) in sunk {
        let Character { id, name, npc, .. } = by_id[&after.effects.bearer];
        let is_public = !npc || (after.is_dead() && game.table_has_met(*id, *npc)?);
        let event = TimeEvent::Sank { name: name.clone(), before, after };
        passed.steps.push(Visibility::private_if(!is_public), event);
    }
    if passed.clock.day > passed.before.day
        && everyone.iter().any(|it| {
            !it.npc && it.sheet.marvel().is_some() && own_days.iter().all(|(id, _)| *id != it.id)
        })
    {
        passed.steps.push(Visibility::Public, TimeEvent::NewDay);
    }
    fight.round.iter().try_for_each(|round| game.put(GAME, round))
}

/// What is once a day is marked with the game's day. For a character whose day is their own, the marks
/// are dropped when that day ends, and are otherwise carried over the game's midnight.
fn keep_own_day(
    game: &mut Game<'_>,
    fight: &mut Fight,
    id: CharacterId,
    has_ended: bool,
    passed: &mut TimePassed,
) -> Result<()> {
    let (Some(own), today) = (fight.combatants.get_mut(&id), passed.clock.day) else {
        return Ok(());
    };
    for pick in game.todays_picks(id)? {
        if has_ended {
            game.remove::<Pick>(id, &pick.key())?;
        } else {
            game.put(id, &Pick { day: today, ..pick })?;
        }
    }
    own.sheet.effects.end(|effect| has_ended && matches!(effect.does, Does::Healed { .. }));
    for effect in own.sheet.effects.iter_mut() {
        if let Does::Healed { day } = &mut effect.does {
            *day = today;
        }
    }
    if has_ended && !own.npc {
        passed.steps.push(Visibility::Public, TimeEvent::OwnDay(own.name.clone()));
    }
    Ok(())
}
