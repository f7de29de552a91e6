//! What a sorcerer's body can bear: exertion, wounds, and the rest that mends them.

use super::{Nature, Sorcerer};
use crate::base::{Keyword, keywords};
use crate::game::rules::effect::TICKS_PER_TURN;
use crate::game::rules::{TURNS_PER_HOUR, TURNS_PER_MINUTE};

keywords! { Endurance { Human = "human", Chaos = "chaos", Amber = "amber", Ranked = "ranked" } }

keywords! { Tiredness { Fresh = "fresh", Tired = "tired", Exhausted = "exhausted" } }

keywords! {
 #[derive(Default)]
 Wound { #[default] Unhurt = "unhurt", Scratched = "scratched", Wounded = "wounded", Grave = "grave", Down = "down" }
}

pub const TICKS_PER_MINUTE: u64 = TURNS_PER_MINUTE * TICKS_PER_TURN;
pub const TICKS_PER_DAY: u64 = 24 * TURNS_PER_HOUR * TICKS_PER_TURN;

impl Endurance {
    /// The hours of exertion that it can bear.
    pub fn hours(self) -> u32 {
        match self {
            Self::Human => 1,
            Self::Chaos => 4,
            Self::Amber => 24,
            Self::Ranked => 72,
        }
    }
}

impl Wound {
    /// So many steps worse, or with a minus better, from unhurt to down.
    pub fn worsened(self, steps: i32) -> Self {
        self.stepped(steps).unwrap_or_default()
    }
}

impl Sorcerer {
    pub fn endurance(&self) -> Endurance {
        self.endurance.unwrap_or(if self.nature == Nature::Ordinary {
            Endurance::Human
        } else {
            Endurance::Amber
        })
    }

    /// A minute of strain counts double.
    pub fn exertion(&self) -> u32 {
        self.fatigue + 2 * self.strain
    }

    pub fn tiredness(&self) -> Tiredness {
        match self.endurance().hours() * 60 {
            most if self.exertion() >= most => Tiredness::Exhausted,
            most if self.exertion() >= most / 2 => Tiredness::Tired,
            _ => Tiredness::Fresh,
        }
    }

    /// Ends a collapse, if the sorcerer is no longer exhausted.
    pub fn recover(&mut self) {
        self.collapsed &= self.tiredness() == Tiredness::Exhausted;
    }

    /// Returns whether the wound is worse than before, which starts its mending afresh.
    pub fn set_wound(&mut self, wound: Wound) -> bool {
        let is_worse = wound > self.wound;
        if is_worse || wound == Wound::Unhurt {
            self.mending = 0;
        }
        self.wound = wound;
        is_worse
    }

    /// Rest takes off strain and then fatigue, a minute for a minute, and a step of wound for each day.
    pub(super) fn rest(&mut self, ticks: u64) {
        let (rested, mended) =
            (self.rested.saturating_add(ticks), self.mending.saturating_add(ticks));
        let minutes = u32::try_from(rested / TICKS_PER_MINUTE).unwrap_or(u32::MAX);
        self.fatigue = self.fatigue.saturating_sub(minutes.saturating_sub(self.strain));
        self.strain = self.strain.saturating_sub(minutes);
        self.rested = if self.exertion() > 0 { rested % TICKS_PER_MINUTE } else { 0 };
        self.mending = mended % TICKS_PER_DAY;
        self.set_wound(
            self.wound.worsened(-((mended / TICKS_PER_DAY).min(Wound::ALL.len() as u64) as i32)),
        );
        self.recover();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strain_counts_double_towards_half_and_all_of_what_can_be_borne() {
        let chaosite = |fatigue, strain| {
            Sorcerer { endurance: Some(Endurance::Chaos), fatigue, strain, ..Sorcerer::default() }
                .tiredness()
        };
        let states = [chaosite(119, 0), chaosite(0, 60), chaosite(239, 0), chaosite(40, 100)];
        assert_eq!(
            states,
            [Tiredness::Fresh, Tiredness::Tired, Tiredness::Tired, Tiredness::Exhausted]
        );
    }

    #[test]
    fn a_new_wound_loses_the_rest_that_was_mending_the_old() {
        let mut sorcerer = Sorcerer { wound: Wound::Wounded, ..Sorcerer::default() };
        sorcerer.rest(TICKS_PER_DAY - 1);
        assert!(sorcerer.set_wound(Wound::Grave));
        sorcerer.rest(TICKS_PER_DAY - 1);
        assert_eq!(sorcerer.wound, Wound::Grave);
        sorcerer.rest(TICKS_PER_DAY + 1);
        assert_eq!(sorcerer.wound, Wound::Scratched);
    }
}
