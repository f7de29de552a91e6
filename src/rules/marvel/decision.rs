//! The decisions that a cast waits for, and how each is applied.

use serde::{Deserialize, Serialize};

use super::{Cast, Defence, EnergySource, Mage, PleaKind, Verdict};
use crate::rules::Who;
use crate::rules::dice::{Dice, Purpose};
use crate::rules::faserip::{BadKarma, Colour, Rank};

/// A `usize` is an index into the cast's targets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Awaited {
    Approval,
    Ruling,
    Mood,
    Psyche(usize),
    Resistance(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Decision {
    Kind(PleaKind),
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

impl Cast {
    pub fn awaited(&self) -> Vec<Awaited> {
        let for_targets =
            self.targets.iter().enumerate().filter_map(|(index, target)| match target.defence {
                Defence::Player => Some(Awaited::Resistance(index)),
                Defence::Unknown => Some(Awaited::Psyche(index)),
                Defence::Ready(_) | Defence::Rolled(_) | Defence::Accepted => None,
            });
        match self.verdict {
            Verdict::AwaitsApproval => vec![Awaited::Approval],
            Verdict::AwaitsRuling => vec![Awaited::Ruling],
            Verdict::AwaitsMood => vec![Awaited::Mood],
            _ if self.targets_roll() => for_targets.collect(),
            _ => Vec::new(),
        }
    }

    /// Applies an [awaited](Cast::awaited) decision. `index` is the target, if it concerns a
    /// target.
    ///
    /// `defender` is the sheet of a target who resists, unless that is the caster.
    pub fn decide(
        &mut self,
        index: usize,
        decision: Decision,
        caster: &mut Mage,
        defender: Option<&mut Mage>,
        dice: &mut impl Dice,
    ) -> Result<(), BadKarma> {
        match decision {
            Decision::Kind(kind) => self.rule(Some(kind), None, caster, dice),
            Decision::Colour(colour) => self.rule(None, Some(colour), caster, dice),
            Decision::TurnDown => self.verdict = Verdict::TurnedDown,
            Decision::Neutral => self.verdict = Verdict::Fails,
            Decision::Hostile => self.verdict = Verdict::Retribution,
            Decision::RollMood => {
                let roll = dice.roll(Purpose::Mood.by(Who::Table));
                self.mood_roll = Some(roll);
                self.verdict =
                    if roll < HOSTILE_FROM { Verdict::Fails } else { Verdict::Retribution };
            }
            Decision::Psyche(psyche) => self.targets[index].defence = Defence::Ready(psyche),
            Decision::Accept => self.targets[index].defence = Defence::Accepted,
            Decision::Resist { karma } => {
                self.resist(index, karma, defender.unwrap_or(caster), dice)?
            }
        }
        self.roll_for_targets(caster, dice);
        Ok(())
    }

    fn rule(
        &mut self,
        kind: Option<PleaKind>,
        colour: Option<Colour>,
        caster: &mut Mage,
        dice: &mut impl Dice,
    ) {
        if let EnergySource::Entreaty(plea) = &mut self.source {
            (plea.kind, plea.colour, plea.by_ruling) = (kind, colour, true);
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
        let feat = defender.attempt(challenge, Purpose::Resist, karma, dice)?;
        self.targets[index].defence = Defence::Rolled(feat);
        Ok(())
    }
}
