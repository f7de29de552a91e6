//! Spells that take time in a fight.

use serde::{Deserialize, Serialize};

use super::round::{Fight, Part};
use crate::compact::is_default;
use crate::rules::dice::{Dice, Purpose};
use crate::rules::faserip::{Challenge, Colour, Feat};
use crate::rules::marvel::{Cast, Edition, Mage};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Delay {
    /// The Psyche FEAT of a caster who has just been hurt.
    #[serde(default, skip_serializing_if = "is_default")]
    pub distraction: Option<Feat>,
    /// The round at whose end the spell is due. With None it is cast at once.
    #[serde(default, skip_serializing_if = "is_default")]
    pub due: Option<u32>,
}

impl Fight {
    pub fn delay(self, part: &Part, cast: &Cast, caster: &Mage, dice: &mut impl Dice) -> Delay {
        let is_realms = cast.rules.edition == Edition::Realms;
        let distraction = (is_realms && part.hurt_in == self.round).then(|| {
            Challenge::new(caster.psyche().rank(), Colour::Green).attempt(
                Purpose::Distraction.by(caster.who()),
                None,
                dice,
            )
        });
        let rounds_more = [
            cast.rounds().map(|rounds| rounds.saturating_sub(1)),
            (is_realms && cast.source.is_dimensional()).then_some(0),
            distraction.filter(|feat| !feat.succeeded()).map(|_| 1),
        ];
        Delay {
            distraction,
            due: rounds_more.into_iter().flatten().max().map(|more| self.round + more),
        }
    }
}
