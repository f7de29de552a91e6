//! What a spell does in one place, against one nature.

use super::{
    Area, Axis, Design, Duration, Microspell, Nature, PlaceKind, Range, microspell::HIGHEST,
};
use crate::keyword::Keyword;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Effect {
    /// One for each microspell: None where it has no potency or does nothing.
    pub levels: Vec<Option<i32>>,
    /// The place lifted a microspell past the highest level.
    pub surplus: bool,
    pub range: Range,
    pub duration: Duration,
    pub area: Area,
    /// The steps that the target's nature took off the duration.
    pub shortfall: i32,
}

/// Why a spell has no effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undone {
    NoPotency,
    BentAway(Axis),
    Nature,
}

impl Design {
    /// The levels between the kind of place that it was designed for and this one.
    pub fn difference(&self, kind: PlaceKind) -> i32 {
        self.figure(kind) - self.figure(self.designed_for)
    }

    pub fn effect(
        &self,
        kind: PlaceKind,
        bend: Option<Axis>,
        target: Option<Nature>,
    ) -> Result<Effect, Undone> {
        let level_here = |&piece: &Microspell| match bend {
            Some(_) => piece.level(),
            None => {
                let ladder = piece.family.ladder();
                let rung = self.paid_rung(piece)?.checked_add_signed(self.figure(kind) as isize)?;
                ladder.get(rung).or(ladder.last()).copied()
            }
        };
        let working = |piece: &Microspell| level_here(piece).filter(|&l| piece.family.works_at(l));
        let levels: Vec<_> = self.microspells.iter().map(working).collect();
        let potent = self.microspells.iter().any(|piece| piece.level().is_some());
        if potent && levels.iter().all(Option::is_none) {
            return Err(Undone::NoPotency);
        }

        let steps = |axis| if bend == Some(axis) { self.difference(kind) } else { 0 };
        let range = self.range.stepped(steps(Axis::Range)).ok_or(Undone::BentAway(Axis::Range))?;
        let area = self.area.stepped(steps(Axis::Area)).ok_or(Undone::BentAway(Axis::Area))?;
        let duration = self.duration.stepped(steps(Axis::Duration));
        let duration = duration.ok_or(Undone::BentAway(Axis::Duration))?;
        let shortfall =
            self.nature.zip(target).map_or(0, |(own, met)| (met as i32 - own as i32).max(0));
        Ok(Effect {
            surplus: levels.iter().flatten().any(|&level| level > HIGHEST),
            levels: levels.iter().map(|level| level.map(|level| level.min(HIGHEST))).collect(),
            range,
            duration: duration.stepped(-shortfall).ok_or(Undone::Nature)?,
            area,
            shortfall,
        })
    }
}
