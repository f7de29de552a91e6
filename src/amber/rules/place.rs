//! Places: how real they are, and the mana that they hold.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::Points;
use super::body::TICKS_PER_MINUTE;
use super::local_time::LocalSpan;
use crate::base::{Name, is_default, keywords};
use crate::game::rules::effect::Effect;
use crate::game::rules::{Span, Visibility};

keywords! {
    /// From the most real to the least.
    #[derive(Default)]
    PlaceKind {
        Amber = "amber",
        Realm = "realm",
        #[default]
        Shadow = "shadow",
        Chaos = "chaos",
        Heart = "heart",
    }
}

pub const MANA_RANGE: RangeInclusive<i32> = -10..=10;
pub const FLOW_RANGE: RangeInclusive<Points> = Points(1)..=Points::whole(100);
pub const LARGEST_POOL: u32 = 100;

impl PlaceKind {
    /// The steps of potency that a spell gains in this kind of place.
    pub fn figure(self) -> i32 {
        self as i32 - Self::Shadow as i32
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    pub name: Name,
    pub kind: PlaceKind,
    pub mana: i32,
    pub pool: Option<Reserve>,
    /// Players learn of a hidden place only by being in it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
    /// The minutes that pass here in one minute of the game's clock. None is 1.
    #[serde(default, skip_serializing_if = "is_default")]
    pub flow: Option<Points>,
    /// How many ticks its own clock is ahead of the game's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub drift: i64,
    /// The length of a Marvel character's day here, if it is not the game's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub day_hours: Option<u32>,
    /// The mana that a spell gives it just now, in place of its own.
    #[serde(skip)]
    pub zone: Option<i32>,
}

/// Energy in a pool or a provider.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reserve {
    pub holds: u32,
    pub size: u32,
}

impl Reserve {
    pub fn full(size: u32) -> Self {
        Self { holds: size, size }
    }

    /// Takes up to `wanted`, and returns how much was taken.
    pub(super) fn draw(&mut self, wanted: u32) -> u32 {
        let drawn = wanted.min(self.holds);
        self.holds -= drawn;
        drawn
    }

    /// Regains the ambient mana, and `extra`, each time that its own clock passes a multiple of ten minutes.
    pub(super) fn refill(&mut self, extra: u32, span: LocalSpan) {
        let period = i128::from(10 * TICKS_PER_MINUTE);
        let times =
            (span.from + i128::from(span.ticks)).div_euclid(period) - span.from.div_euclid(period);
        let rate = i128::from(span.mana.max(0)) + i128::from(extra);
        self.holds = (i128::from(self.holds) + times * rate).min(self.size.into()) as u32;
    }
}

impl Place {
    pub fn visibility(&self) -> Visibility {
        Visibility::private_if(self.hidden)
    }

    pub fn ordinary(name: Name) -> Self {
        Self {
            name,
            kind: PlaceKind::Shadow,
            mana: 0,
            pool: None,
            hidden: false,
            flow: None,
            drift: 0,
            day_hours: None,
            zone: None,
        }
    }

    /// The ambient mana as it stands.
    pub fn ambient(&self) -> i32 {
        self.zone.unwrap_or(self.mana)
    }

    /// `zones` is the game's active spells that change a place's mana.
    pub fn pass(&mut self, span: Span, zones: &[Effect]) {
        let mut drift = self.drift;
        for part in self.live(span, zones, &mut drift) {
            self.pool.iter_mut().for_each(|pool| pool.refill(0, part));
        }
        self.drift = drift;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::amber::rules::examples::place;
    use crate::base::Keyword;

    #[test]
    fn potency_runs_from_two_down_in_amber_to_two_up_in_the_heart_of_chaos() {
        assert_eq!(
            Vec::from_iter(PlaceKind::ALL.iter().map(|kind| kind.figure())),
            [-2, -1, 0, 1, 2]
        );
    }

    #[test]
    fn a_pool_refills_whenever_the_clock_passes_a_multiple_of_ten_minutes() {
        for (from, turns, holds) in
            [(0, 99, 0), (99, 1, 3), (100, 99, 0), (50, 200, 6), (0, 9_000, 10)]
        {
            let mut here =
                Place { pool: Some(Reserve { holds: 0, size: 10 }), ..place(PlaceKind::Shadow, 3) };
            here.pass(Span { from, turns, rest: false }, &[]);
            assert_eq!(here.pool.unwrap().holds, holds, "{from} + {turns}");
        }
    }
}
