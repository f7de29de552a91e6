//! Effects in a place where time runs faster or slower than the game's clock.
//!
//! An effect still ends at a turn of the game's clock, so passing time needs no arithmetic. That turn is
//! worked out again whenever the flow around the effect changes.

use serde::{Deserialize, Serialize};

use super::Effect;

/// Local time is counted in ticks. This many pass in a turn where time keeps to the game's clock.
pub const TICKS_PER_TURN: u64 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pace {
    /// The ticks that pass in one turn of the game's clock.
    pub flow: u64,
    /// The ticks of its last turn that the effect does not last. They keep its time exact through a journey.
    pub spare: u64,
}

impl Default for Pace {
    fn default() -> Self {
        Self { flow: TICKS_PER_TURN, spare: 0 }
    }
}

impl Effect {
    /// The ticks of local time that are left at a turn of the game's clock.
    pub fn ticks_left(&self, turn: u64) -> Option<u64> {
        Some(
            self.ends?
                .saturating_sub(turn)
                .saturating_mul(self.pace.flow)
                .saturating_sub(self.pace.spare),
        )
    }

    /// The same effect with as much local time left at `turn`, and running at `flow` from then on.
    pub fn paced(self, flow: u64, turn: u64) -> Self {
        let Some(left) = self.ticks_left(turn).filter(|_| flow != self.pace.flow) else {
            return self;
        };
        let turns = left.div_ceil(flow);
        Self {
            ends: Some(turn + turns),
            pace: Pace { flow, spare: turns.saturating_mul(flow) - left },
            ..self
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::rules::effect::Does;

    #[test]
    fn no_time_is_gained_or_lost_between_flows() {
        let hour = Effect { ends: Some(600), ..Effect::named("Ward", Does::Marks) };
        let fast = hour.paced(700, 0);
        assert_eq!(
            (fast.ends, fast.ticks_left(0), fast.ticks_left(10)),
            (Some(86), Some(60_000), Some(53_000))
        );
        let back = fast.paced(3, 10).paced(9_999, 10).paced(TICKS_PER_TURN, 10);
        assert_eq!((back.ends, back.pace), (Some(540), Pace::default()));
    }
}
