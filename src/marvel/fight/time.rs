//! What passing time does to Marvel's characters, and to the round of a fight.

use std::collections::BTreeMap;

use super::bearers_of;
use crate::base::Name;
use crate::game::rules::Visibility;
use crate::game::{Character, GAME, Game, Party, Result, TimePassed};
use crate::marvel::fight::ground::{Formation, GroundNews};
use crate::marvel::rules::character::{MarvelSheet, Sustained};
use crate::marvel::rules::fight::{Fight, Move, Part, Step};

pub enum TimeEvent {
    NewDay,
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
        && everyone.iter().any(|it| !it.npc && it.sheet.marvel().is_some())
    {
        passed.steps.push(Visibility::Public, TimeEvent::NewDay);
    }
    fight.round.iter().try_for_each(|round| game.put(GAME, round))
}
