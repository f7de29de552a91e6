//! What a cast waits for, and how each answer moves it on.

use serde::{Deserialize, Serialize};

use super::{Cast, Defence, Kind, Mage, Source, Verdict};
use crate::rules::{
    dice::{Dice, Die},
    faserip::{BadKarma, Colour, Rank, Stake},
};

/// A number is a target's place in the list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Question {
    Ruling,
    Mood,
    Psyche(usize),
    Resistance(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    Kind(Kind),
    Colour(Colour),
    TurnDown,
    Neutral,
    Hostile,
    RollMood,
    Psyche(Rank),
    Resist { karma: Option<u32> },
    Accept,
}

/// The lowest d10 on which an Unfriendly being turns Hostile.
const HOSTILE_FROM: u32 = 8;

impl Question {
    pub fn takes(self, answer: Answer) -> bool {
        match answer {
            Answer::Kind(_) | Answer::Colour(_) | Answer::TurnDown => self == Self::Ruling,
            Answer::Neutral | Answer::Hostile | Answer::RollMood => self == Self::Mood,
            Answer::Psyche(_) => matches!(self, Self::Psyche(_)),
            Answer::Resist { .. } | Answer::Accept => matches!(self, Self::Resistance(_)),
        }
    }

    pub fn target(self) -> Option<usize> {
        match self {
            Self::Psyche(index) | Self::Resistance(index) => Some(index),
            Self::Ruling | Self::Mood => None,
        }
    }
}

impl Cast {
    pub fn questions(&self) -> Vec<Question> {
        let for_targets =
            self.targets.iter().enumerate().filter_map(|(index, target)| match target.defence {
                Defence::Player => Some(Question::Resistance(index)),
                Defence::Unknown => Some(Question::Psyche(index)),
                Defence::Ready(_) | Defence::Rolled(_) | Defence::Accepted => None,
            });
        match self.verdict {
            Verdict::AwaitsRuling => vec![Question::Ruling],
            Verdict::AwaitsMood => vec![Question::Mood],
            _ if self.targets_roll() => for_targets.collect(),
            _ => Vec::new(),
        }
    }

    /// Settles one of [`Cast::questions`] with an answer that it [takes](Question::takes).
    ///
    /// `defender` is the sheet of a target who resists, unless that is the caster.
    pub fn answer(
        &mut self,
        question: Question,
        answer: Answer,
        caster: &mut Mage,
        defender: Option<&mut Mage>,
        dice: &mut impl Dice,
    ) -> Result<(), BadKarma> {
        let index = question.target().unwrap_or_default();
        match answer {
            Answer::Kind(kind) => self.rule(Some(kind), None, caster, dice),
            Answer::Colour(colour) => self.rule(None, Some(colour), caster, dice),
            Answer::TurnDown => self.verdict = Verdict::TurnedDown,
            Answer::Neutral => self.verdict = Verdict::Fails,
            Answer::Hostile => self.verdict = Verdict::Retribution,
            Answer::RollMood => {
                let roll = dice.roll(Die::Mood);
                self.mood_roll = Some(roll);
                self.verdict =
                    if roll < HOSTILE_FROM { Verdict::Fails } else { Verdict::Retribution };
            }
            Answer::Psyche(psyche) => self.targets[index].defence = Defence::Ready(psyche),
            Answer::Accept => self.targets[index].defence = Defence::Accepted,
            Answer::Resist { karma } => {
                self.resist(index, karma, defender.unwrap_or(caster), dice)?
            }
        }
        self.roll_for_targets(caster, dice);
        Ok(())
    }

    fn rule(
        &mut self,
        kind: Option<Kind>,
        colour: Option<Colour>,
        caster: &mut Mage,
        dice: &mut impl Dice,
    ) {
        if let Source::Entreaty(plea) = &mut self.source {
            (plea.kind, plea.colour) = (kind, colour);
        }
        self.take_hurdle(caster, dice);
    }

    fn resist(
        &mut self,
        index: usize,
        karma: Option<u32>,
        defender: &mut Mage,
        dice: &mut impl Dice,
    ) -> Result<(), BadKarma> {
        let challenge = self.resistance(defender.psyche().rank());
        if karma.is_some() && challenge.foregone.is_some() {
            return Err(BadKarma::NothingRolled);
        }
        let stake = karma.map(|declared| Stake::declare(declared, defender.karma)).transpose()?;
        let feat = challenge.attempt(Die::Target(index), stake, dice);
        defender.karma -= feat.karma_spent();
        self.targets[index].defence = Defence::Rolled(feat);
        Ok(())
    }
}
