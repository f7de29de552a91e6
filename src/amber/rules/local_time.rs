//! Time as one place or one sorcerer lives it.

use super::Place;
use crate::game::rules::Span;
use crate::game::rules::effect::{Effect, TICKS_PER_TURN};

/// A stretch of someone's own clock, in ticks, during which the ambient mana does not change.
#[derive(Clone, Copy, Debug)]
pub struct LocalSpan {
    pub from: i128,
    pub ticks: u64,
    pub mana: i32,
}

/// What an own clock reads at a turn of the game's. `drift` is how far ahead of the game's it has run.
pub fn own_time(turn: u64, drift: i64) -> i128 {
    i128::from(turn) * i128::from(TICKS_PER_TURN) + i128::from(drift)
}

impl Place {
    /// The ticks that pass here in one turn of the game's clock.
    pub fn ticks_per_turn(&self) -> u64 {
        self.flow.map_or(TICKS_PER_TURN, |flow| flow.0.unsigned_abs().max(1))
    }

    /// The mana that the newest of these spells gives the place at a turn, if any does.
    pub fn mana_from(&self, spells: &[Effect], turn: u64) -> Option<i32> {
        let running = spells.iter().filter(|it| it.ends.is_none_or(|ends| ends > turn));
        let zones = running.filter_map(|it| {
            Some((it.made, it.does.enchantment().filter(|own| own.lies_on(&self.name))?.mana?))
        });
        zones.max().map(|(_, mana)| mana)
    }

    /// Splits a span wherever one of the mana `spells` ends, and moves the clock with this `drift` through it.
    pub(super) fn live(&self, span: Span, spells: &[Effect], drift: &mut i64) -> Vec<LocalSpan> {
        let (end, flow) = (span.from + span.turns, self.ticks_per_turn());
        let mut turns: Vec<_> = spells
            .iter()
            .filter_map(|it| it.ends)
            .filter(|ends| (span.from + 1..end).contains(ends))
            .chain([span.from, end])
            .collect();
        turns.sort_unstable();
        let mut part = |from: u64, to: u64| {
            let local = LocalSpan {
                from: own_time(from, *drift),
                ticks: (to - from) * flow,
                mana: self.mana_from(spells, from).unwrap_or(self.mana),
            };
            *drift =
                drift.saturating_add((to - from) as i64 * (flow as i64 - TICKS_PER_TURN as i64));
            local
        };
        turns.windows(2).map(|pair| part(pair[0], pair[1])).collect()
    }
}
