//! What a blow does to one target, and the check that may follow.

use serde::{Deserialize, Serialize};

use super::arena::{Aimed, Arena, Combatant};
use super::protection::Guard;
use super::swing::{Reading, Swing};
use crate::compact::is_default;
use crate::rules::CharacterId;
use crate::rules::dice::{Dice, Purpose};
use crate::rules::effect::{Does, Effect};
use crate::rules::faserip::{BadKarma, Blow, Colour, Column, Fate, Feat, Peril};
use crate::rules::marvel::{HouseRules, KNOCKED_OUT, Mage};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Strike {
    pub target: Aimed,
    pub reading: Reading,
    pub blow: Blow,
    #[serde(default, skip_serializing_if = "is_default")]
    pub guard: Option<Guard>,
    /// The damage that got through.
    #[serde(default, skip_serializing_if = "is_default")]
    pub through: u32,
    /// The target's Health before and after, if it was hit and has a sheet.
    #[serde(default, skip_serializing_if = "is_default")]
    pub health: Option<(u32, u32)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub check: Option<Check>,
    /// The target was past fighting before the blow.
    #[serde(default, skip_serializing_if = "is_default")]
    pub already: Option<Fallen>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fallen {
    Dying,
    Dead,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Check {
    pub peril: Peril,
    /// None while it waits for the target's player.
    #[serde(default, skip_serializing_if = "is_default")]
    pub made: Option<Checked>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checked {
    pub feat: Feat,
    pub fate: Fate,
    /// How long a knockout lasts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rounds: u32,
    /// There was no Endurance left to lose.
    #[serde(default, skip_serializing_if = "is_default")]
    pub died: bool,
}

impl Strike {
    pub(super) fn land(
        swing: &Swing,
        reading: Reading,
        target: Aimed,
        arena: &mut Arena,
        rules: HouseRules,
        dice: &mut impl Dice,
    ) -> Self {
        let (blow, id) = (swing.column.blow(reading.result), target.id);
        let mut strike = Self {
            target,
            reading,
            blow,
            guard: None,
            through: 0,
            health: None,
            check: None,
            already: None,
        };
        match id {
            _ if blow == Blow::Miss => {}
            None => strike.through = swing.damage,
            Some(id) => {
                let victim = &mut arena[id];
                strike.wound(swing, victim, rules);
                if !victim.chooses {
                    strike
                        .endure(swing.column, &mut victim.mage, None, dice)
                        .expect("no Karma is declared");
                }
            }
        }
        strike
    }

    fn wound(&mut self, swing: &Swing, victim: &mut Combatant, rules: HouseRules) {
        self.guard = victim.guard_against(swing.column, swing.damage);
        let protection = match self.guard {
            Some(Guard::Shield { .. }) => return,
            Some(Guard::Protection { stops, .. }) => stops,
            None => 0,
        };
        let (before, mage) = (victim.mage.health, &mut victim.mage);
        self.already =
            (mage.is_dead().then_some(Fallen::Dead)).or(mage.is_dying().then_some(Fallen::Dying));
        self.through = swing.damage.saturating_sub(protection);
        mage.change_health(-i64::from(self.through));
        self.health = Some((before, mage.health));
        self.take_hold(swing.by, mage);
        let peril = match self.blow.peril().filter(|_| swing.damage >= protection) {
            _ if mage.is_dying_or_dead() => None,
            peril if mage.conscious() => peril,
            _ if !rules.gentle_knockouts && self.through > 0 => Some(Peril::Kill),
            peril => peril.filter(|&peril| peril == Peril::Kill),
        };
        self.check = peril.map(|peril| Check { peril, made: None });
    }

    fn take_hold(&self, by: CharacterId, victim: &mut Mage) {
        let hold = match self.blow {
            Blow::Hold => Effect::named("Held", Does::Held),
            Blow::Partial if !victim.effects.has(|does| *does == Does::Held) => {
                Effect::named("Partly held", Does::PartlyHeld)
            }
            _ => return,
        };
        victim.effects.end(|effect| effect.does.is_a_hold());
        victim.effects.add(Effect { maker: Some(by), ..hold });
    }

    pub fn is_awaited(&self) -> bool {
        self.check.is_some_and(|check| check.made.is_none())
    }

    pub fn left_dying(&self) -> bool {
        self.check
            .and_then(|check| check.made)
            .is_some_and(|made| made.fate == Fate::Dying && !made.died)
    }

    pub fn shattered(&self) -> bool {
        matches!(self.guard, Some(Guard::Shield { shattered: true, .. }))
    }

    /// Makes the check that is awaited, if one is. What comes of it counts from now.
    pub fn endure(
        &mut self,
        column: Column,
        victim: &mut Mage,
        karma: Option<u32>,
        dice: &mut impl Dice,
    ) -> Result<(), BadKarma> {
        let Some(Check { peril, made: made @ None }) = &mut self.check else { return Ok(()) };
        let feat = victim.attempt(victim.enduring(peril.safe()), Purpose::Check, karma, dice)?;
        let fate = peril.fate(feat.result().unwrap_or(Colour::White), column);
        let rounds = if fate == Fate::KnockedOut {
            dice.roll(Purpose::Knockout.by(victim.who()))
        } else {
            0
        };
        match fate {
            Fate::KnockedOut => {
                victim.effects.add_for(rounds.into(), Effect::named(KNOCKED_OUT, Does::Stunned))
            }
            Fate::Dazed => victim.effects.add_for(1, Effect::named("Dazed", Does::Stunned)),
            Fate::Dying => victim.start_dying(),
            Fate::Unharmed
            | Fate::Stagger
            | Fate::OneArea
            | Fate::GrandSlam
            | Fate::EdgedOrShooting => {}
        }
        *made = Some(Checked { feat, fate, rounds, died: fate == Fate::Dying && victim.is_dead() });
        Ok(())
    }

    /// A target who is deleted makes no check.
    pub fn lose(&mut self, id: CharacterId) {
        if self.target.lose(id) {
            (self.guard, self.health, self.check) = (None, None, None);
        }
    }
}
