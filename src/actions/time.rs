//! Moving the clock, and what that does to everyone.

use std::collections::HashSet;

use super::scene::bearers_of;
use crate::game::{Audience, Character, GAME, Game, Lasting, Party};
use crate::name::Name;
use crate::refusal::Result;
use crate::rules::amber::Place;
use crate::rules::clock::Clock;
use crate::rules::effect::Effect;
use crate::rules::marvel::Sustained;
use crate::rules::{CharacterId, Sheet};

#[derive(Clone, Copy)]
pub struct PassTime {
    pub turns: u64,
    pub rest: bool,
    /// Over a long span, mages let sustained spells go rather than fall below half Health.
    pub let_go: bool,
}

/// A player who sees the clock move by up to so many turns can end a spell in time themselves.
const LONGEST_WATCHED_SPAN: u64 = 10;

pub struct TimePassed {
    pub action: PassTime,
    pub before: Clock,
    pub clock: Clock,
    /// Each character that it changed, with its sheet as that was before.
    pub characters: Vec<(Sheet, Character)>,
    /// The spells that each mage let go to keep half their Health.
    pub let_go: Vec<(CharacterId, Sustained)>,
    /// Each place that it changed, before and after.
    pub places: Vec<(Place, Place)>,
    /// The effects that ended because their makers fell.
    pub lifted: Vec<(Party, Name)>,
    /// The effects that ran out, as a GM knows them, oldest first.
    pub ended: Vec<Lasting>,
}

impl PassTime {
    pub fn turns(turns: u64) -> Self {
        Self { turns, rest: false, let_go: true }
    }

    pub fn perform(self, game: &mut Game<'_>) -> Result<TimePassed> {
        game.note.needs_no_room = true;
        game.depend_on_everyones::<Character>();
        game.depend_on_everyones::<Effect>();
        let (before, edition) = (game.clock()?, game.rules()?.edition);
        let mut clock = before;
        let span = clock.advance(self.turns, self.rest);
        let mut passed = TimePassed {
            action: self,
            before,
            clock,
            characters: Vec::new(),
            let_go: Vec::new(),
            places: Vec::new(),
            lifted: Vec::new(),
            ended: Vec::new(),
        };
        for mut character in game.peek_characters()? {
            let before = character.sheet.clone();
            match &mut character.sheet {
                Sheet::Marvel(mage) => {
                    let lets_go = self.let_go && self.turns > LONGEST_WATCHED_SPAN;
                    let spells = mage.pass(span, clock, edition, lets_go);
                    passed.let_go.extend(spells.into_iter().map(|spell| (character.id, spell)));
                }
                Sheet::Amber(sorcerer) => sorcerer.pass(span, &game.place_of(sorcerer)?),
            }
            if character.sheet != before {
                passed.characters.push((before, character));
            }
        }
        let lifted = game.save_all(passed.characters.iter().map(|(_, character)| character))?;
        passed.lifted = bearers_of(game, lifted)?;
        let ended = passed.characters.iter().flat_map(|(before, holder)| {
            let kept: HashSet<_> = holder.sheet.effects().iter().map(Effect::key).collect();
            let over = before.effects().iter().filter(move |old| !kept.contains(&old.key()));
            over.map(move |effect| (holder, effect))
        });
        passed.ended = game.as_known_to(&Audience::Gm, ended.collect())?;
        for before in game.get_all::<Place>(GAME)? {
            let mut place = before.clone();
            place.pass(span);
            if place != before {
                game.put(GAME, &place)?;
                passed.places.push((before, place));
            }
        }
        game.put(GAME, &clock)?;
        Ok(passed)
    }
}
