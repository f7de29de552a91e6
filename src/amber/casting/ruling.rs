//! The GM's second thoughts on an Amber casting.

use serde::{Deserialize, Serialize};

use super::{AmberCast, SorceryFollowUp, check_area, check_room};
use crate::amber::casting::view::SorceryRefusal;
use crate::amber::rules::{Axis, Leave, Status, Timing};
use crate::game::rules::{CharacterId, PassTime, TURNS_PER_MINUTE};
use crate::game::{AnyFight, CharacterRefusal, GAME, Game, Result, TimePassed, refuse};
use crate::play::{Episode, Topic};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ruling {
    /// A fumble works after all.
    Overrule,
    /// A strained cast is a fumble after all.
    Fumble,
    /// The place moves this in place of potency.
    Bend(Axis),
    /// A spell with no nature is judged as one for magical targets.
    Intrusive,
    /// The spell begins when its casting time is over.
    LetItPass,
    /// A character goes inside a ward over an area, or comes out of it.
    Inside(CharacterId),
}

impl Episode {
    pub fn sorcery(&mut self) -> Result<&mut AmberCast> {
        match self.outcome.get_mut() {
            Some(record) => Ok(record),
            None => refuse(SorceryRefusal::NotACast { entry: self.origin }),
        }
    }
}

/// Gives the cast as it now stands, and the time that the ruling let pass, if it did.
pub fn rule(
    game: &mut Game<'_>,
    origin: u32,
    ruling: Ruling,
) -> Result<(Episode, Option<TimePassed>)> {
    game.require_gm("rule on a casting")?;
    Episode::follow_up(game, origin, SorceryFollowUp::Ruling(ruling), |game, episode| match episode
        .sorcery()?
    {
        record if record.allows(ruling) => record.rule(game, ruling),
        _ => refuse(SorceryRefusal::AlreadyRuledOn),
    })
}

impl AmberCast {
    pub fn allows(&self, ruling: Ruling) -> bool {
        let casting = &self.casting;
        let is_a_fumble = casting.status() == Status::Fumble;
        match ruling {
            Ruling::LetItPass => casting.ready_at().is_some() && !self.has_passed(),
            Ruling::Inside(_) => casting.is_a_ward_over_an_area(),
            // Nothing can be ruled anew once a journey is made, a wound is taken or a spell is dispelled.
            _ if !self.travelled.is_empty()
                || casting.holdups.dispelling == Some(Leave::Given)
                || casting.targets.iter().any(|it| it.wounded.is_some()) =>
            {
                false
            }
            Ruling::Overrule => is_a_fumble,
            Ruling::Fumble => {
                casting.is_strained()
                    && !is_a_fumble
                    && !casting.is_turned_down()
                    && self.holdup() != Some(Topic::Exhaustion)
            }
            Ruling::Bend(_) => casting.bendable(),
            Ruling::Intrusive => casting.may_be_intrusive(),
        }
    }

    pub fn has_passed(&self) -> bool {
        self.casting.timing.is_some_and(|timing| timing.has_passed)
    }

    pub fn rule(&mut self, game: &mut Game<'_>, ruling: Ruling) -> Result<Option<TimePassed>> {
        let (before, mut caster, mut turns) = (self.left(), game.character(self.caster.id)?, None);
        match ruling {
            Ruling::Overrule => {
                self.casting.overrule(caster.sorcerer()?);
                check_room(game, &self.casting, &mut caster)?;
            }
            Ruling::Fumble => {
                if !self.casting.fumble(caster.sorcerer()?) {
                    return refuse(SorceryRefusal::NoLongerHung);
                }
            }
            Ruling::Bend(axis) => {
                self.casting.bend = Some(axis);
                if axis == Axis::Area {
                    check_area(&self.casting)?;
                }
            }
            Ruling::Intrusive => self.casting.intrusive = true,
            Ruling::LetItPass => {
                turns = Some(self.turns_to_go(game)?);
                let passed_to = turns.map(|turns| caster.sheet.effects().now.turn + turns);
                self.casting.timing = self.casting.timing.map(|timing| Timing {
                    has_passed: true,
                    passed_to,
                    ..timing
                });
            }
            Ruling::Inside(id) => self.toggle_inside(game, id)?,
        }
        game.save(&caster)?;
        self.settle(game, &before)?;
        let Some(turns) = turns else { return Ok(None) };
        game.note.highlight = None;
        game.pass_time(PassTime::turns(turns)).map(Some)
    }

    fn turns_to_go(&self, game: &mut Game<'_>) -> Result<u64> {
        if game.get::<AnyFight>(GAME, "")?.is_some() {
            return refuse(SorceryRefusal::InAFight);
        }
        match self.casting.ready_at().unwrap_or(0).saturating_sub(game.clock()?.elapsed) {
            0 => refuse(SorceryRefusal::CastingIsOver),
            // The exact time of an unseen cast would give its caster's Expertise away.
            turns if self.secret || self.casting.status() == Status::Hung => {
                Ok(turns.next_multiple_of(30 * TURNS_PER_MINUTE))
            }
            turns => Ok(turns),
        }
    }

    fn toggle_inside(&mut self, game: &Game<'_>, id: CharacterId) -> Result<()> {
        let character = game.peek_character(id)?.ok_or(CharacterRefusal::Gone)?;
        let (stay, inside) = ((id, game.stay_of(id)?.journeys), &mut self.casting.inside);
        if !game.whereabouts(&character)?.is(&self.place) {
            return refuse(SorceryRefusal::NotInThatPlace {
                name: character.name,
                place: self.place.clone(),
            });
        }
        let stays_out = inside.contains(&stay) && id != self.caster.id;
        inside.retain(|(other, _)| *other != id);
        inside.extend((!stays_out).then_some(stay));
        Ok(())
    }
}
