//! What a cast or a power's use has done, and the moves that follow it.

use serde::{Deserialize, Serialize};

use super::PowerRecord;
use crate::base::{Name, is_default};
use crate::game::rules::CharacterId;
use crate::game::{Game, Party, Result};
use crate::marvel::feats::stunt::StuntRecord;
use crate::marvel::fight::Scene;
use crate::marvel::fight::ground::GroundNews;
use crate::marvel::magic::MarvelCast;
use crate::marvel::rules::fight::{Activation, Move, Step, UseResult};
use crate::marvel::uses::inquiry::Inquiry;
use crate::play::{Outcome, Question, Topic};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Aftereffects {
    #[serde(default, skip_serializing_if = "is_default")]
    pub full: Option<UseResult>,
    /// What a spell did to those who resisted it, if the GM lessened it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lessened: Option<UseResult>,
    /// The lessened spell was the last to change.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lessened_last: bool,
    /// The effects that ended because their makers were stopped.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lifted: Vec<(Party, Name)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub inquiry: Option<Inquiry>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub news: Vec<GroundNews>,
}

impl Aftereffects {
    /// None for an outcome that is neither a cast nor a power's use.
    pub fn of(outcome: &dyn Outcome) -> Option<&Self> {
        outcome
            .get::<MarvelCast>()
            .map(|it| &it.effects)
            .or(outcome.get::<PowerRecord>().map(|it| &it.effects))
            .or_else(|| Some(&outcome.get::<StuntRecord>()?.effect.as_ref()?.effects))
    }

    pub fn results(&self) -> impl Iterator<Item = &UseResult> {
        self.full.iter().chain(&self.lessened)
    }

    pub fn latest(&self) -> Option<&UseResult> {
        if self.lessened_last { self.lessened.as_ref() } else { self.full.as_ref() }
    }

    /// Plays a move, and keeps its result. Returns its other steps.
    pub fn play(
        &mut self,
        game: &mut Game<'_>,
        scene: &mut Scene,
        chosen: Move<'_>,
        lessened: bool,
    ) -> Result<Vec<Step>> {
        let mut others = Vec::new();
        for step in scene.play(game, chosen)? {
            match step {
                Step::TookEffect(result) => {
                    self.lessened_last = lessened;
                    *(if lessened { &mut self.lessened } else { &mut self.full }) = Some(result);
                }
                other => others.push(other),
            }
        }
        self.lifted.append(&mut scene.lifted);
        self.news.append(&mut scene.news);
        Ok(others)
    }

    /// The rolls that wait for players, and any question for the GM. `targets` gives their places.
    pub fn questions(&self, targets: &[Option<CharacterId>], parties: &[Party]) -> Vec<Question> {
        let roll = |id| {
            let place = targets.iter().position(|target| *target == Some(id));
            Some(Question::put_to(
                Topic::Check,
                place.unwrap_or(0),
                parties.iter().find(|party| party.id == id)?,
            ))
        };
        let inquiry = self.open_inquiry().map(|_| Question::for_the_gm(Topic::Inquiry));
        self.results().flat_map(UseResult::awaited).filter_map(roll).chain(inquiry).collect()
    }

    /// A question typed beforehand is put only once the use has reached its target.
    pub fn put_inquiry(&self) -> Option<&Inquiry> {
        self.inquiry.as_ref().filter(|_| self.full.as_ref().is_none_or(UseResult::reached_anyone))
    }

    pub fn open_inquiry(&self) -> Option<&Inquiry> {
        self.put_inquiry().filter(|it| it.answer.is_none())
    }

    /// Whether the roll that waits for this character belongs to the lessened spell.
    pub fn is_lessened_for(&self, id: CharacterId) -> bool {
        self.lessened.iter().flat_map(UseResult::awaited).any(|awaited| awaited == id)
    }

    /// Makes the check or the roll to avoid that waits for a character.
    pub fn endure(
        &mut self,
        game: &mut Game<'_>,
        mut scene: Scene,
        activation: &Activation,
        by: CharacterId,
        karma: Option<u32>,
    ) -> Result<()> {
        let lessened = self.is_lessened_for(by);
        let Some(result) = (if lessened { &self.lessened } else { &self.full }).clone() else {
            return Ok(());
        };
        self.play(game, &mut scene, Move::EndureUse { activation, result, by, karma }, lessened)
            .map(drop)
    }

    pub fn lose(&mut self, id: CharacterId) {
        self.full.iter_mut().chain(&mut self.lessened).for_each(|result| result.lose(id));
        self.news.retain(|it| it.who.id != id);
        self.lifted.retain(|(bearer, _)| bearer.id != id);
    }
}
