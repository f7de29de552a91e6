//! Whether a cast affects each target, given the target's nature, wards and Finesse.

use serde::{Deserialize, Serialize};

use super::{Casting, Duration, Family, Nature, Points, Status};
use crate::amber::rules::Wound;
use crate::base::{Name, is_default, keywords};
use crate::game::rules::CharacterId;

keywords! {
    Contest { Pending = "pending", Overcomes = "overcomes", Holds = "holds" }
}

/// A target as it was at the cast.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Target {
    pub name: Name,
    /// None for a name with no sheet.
    #[serde(default, skip_serializing_if = "is_default")]
    pub id: Option<CharacterId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub nature: Option<Nature>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub finesse: Option<Points>,
    /// The highest level of protection on the target.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ward: Option<i32>,
    /// The GM's verdict on the contest of Finesse.
    #[serde(default, skip_serializing_if = "is_default")]
    pub verdict: Option<Contest>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_the_caster: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_deleted: bool,
    /// The caster's player does not play the target, and so is not told how long the spell lasts there.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_anothers: bool,
    /// The target was in another place.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_elsewhere: bool,
    /// The GM ruled that the spell stops the target while it lasts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_stopped: bool,
    /// The wards on the target that have alarms: each maker, name and level.
    #[serde(default, skip_serializing_if = "is_default")]
    pub alarms: Vec<(CharacterId, Name, i32)>,
    /// The target's wound before this spell. None for a target who is no sorcerer.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wound: Option<Wound>,
    /// The wound that the GM chose.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wounded: Option<Wound>,
}

impl Target {
    pub fn named(name: Name) -> Self {
        let (id, nature, finesse, ward, verdict, is_the_caster, is_deleted) = Default::default();
        let (is_anothers, is_elsewhere, is_stopped, alarms, wound, wounded) = Default::default();
        Self {
            name,
            id,
            nature,
            finesse,
            ward,
            verdict,
            is_the_caster,
            is_deleted,
            is_anothers,
            is_elsewhere,
            is_stopped,
            alarms,
            wound,
            wounded,
        }
    }
}

impl Casting {
    /// The highest effective level among a family's microspells. `None` if the spell failed.
    pub fn level_of(&self, family: Family) -> Option<i32> {
        self.potency_of(family).filter(|_| self.status() == Status::Cast)
    }

    /// The same, as the place alone decides it.
    pub(super) fn potency_of(&self, family: Family) -> Option<i32> {
        let levels = self.design.workings(self.kind, self.bend).ok()?.levels;
        let own = self.design.microspells.iter().zip(levels).filter(|(it, _)| it.family == family);
        own.filter_map(|(_, level)| level).max()
    }

    /// Whether the target's ward stops the damage. `None` if the spell does no damage.
    pub fn is_warded(&self, target: &Target) -> Option<bool> {
        Some(target.ward >= Some(self.level_of(Family::Damage).filter(|_| self.reaches(target))?))
    }

    /// The duration on a target, ignoring wards and contests.
    pub fn duration_for(&self, target: &Target) -> Option<Duration> {
        self.duration_on(target.nature)
            .filter(|_| self.status() == Status::Cast && self.reaches(target))
    }

    fn passes_nature_and_ward(&self, target: &Target) -> bool {
        let does_only_damage = self.design.microspells.iter().all(|piece| {
            piece.family == Family::Damage
                || (piece.level().is_some() && self.level_of(piece.family).is_none())
        });
        let is_stopped = does_only_damage && self.is_warded(target) == Some(true);
        self.duration_for(target).is_some() && !is_stopped && !target.is_deleted
    }

    /// None if there is no contest with this target.
    pub fn contest(&self, target: &Target) -> Option<Contest> {
        let is_contested = self.design.contest && self.timing.is_some() && !target.is_the_caster;
        (is_contested && self.passes_nature_and_ward(target))
            .then(|| target.verdict.unwrap_or(Contest::Pending))
    }

    /// The targets that the spell affects. One whose contest is pending is not yet among them.
    pub fn affected(&self) -> impl Iterator<Item = &Target> {
        self.targets.iter().filter(|target| {
            self.passes_nature_and_ward(target)
                && self.contest(target).is_none_or(|it| it == Contest::Overcomes)
        })
    }

    /// The wound to suggest for a sorcerer whom the damage gets through to: a step worse, and another for each
    /// step by which the damage passes their protection.
    pub fn suggested_wound(&self, target: &Target) -> Option<Wound> {
        let is_hurt = self.is_warded(target) == Some(false)
            && self.affected().any(|it| std::ptr::eq(it, target));
        let margin =
            Family::Damage.steps_between(target.ward.unwrap_or(0), self.level_of(Family::Damage)?);
        Some(target.wound.filter(|_| is_hurt)?.worsened(1 + margin))
    }

    /// Whether the opening's effective level is at least the level that was asked for.
    pub fn opens_in_full(&self) -> bool {
        let openings = self.design.microspells.iter().filter(|it| it.family == Family::Opening);
        self.level_of(Family::Opening) >= openings.filter_map(|piece| piece.level()).max()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::amber::rules::examples::{cast, design, scene, target};
    use crate::amber::rules::{Design, PlaceKind, Scene};

    #[test]
    fn a_ward_stops_damage_up_to_its_own_level_and_nothing_else() {
        for (microspells, ward, is_warded, affected) in [
            ("damage 2", None, Some(false), 1),
            ("damage 2", Some(1), Some(false), 1),
            ("damage 2", Some(2), Some(true), 0),
            ("damage 2, utility", Some(2), Some(true), 1),
            ("utility", Some(8), None, 1),
        ] {
            let warded = Target { ward, ..target(Nature::Magical) };
            let casting = cast(design(microspells), scene(vec![warded.clone()]));
            assert_eq!(
                (casting.is_warded(&warded), casting.affected().count()),
                (is_warded, affected)
            );
        }
    }

    #[test]
    fn a_contest_spell_affects_only_the_caster_and_those_whom_it_overcomes() {
        use Contest::{Holds, Overcomes, Pending};
        for (verdict, is_the_caster, contest, affected) in [
            (None, false, Some(Pending), 0),
            (Some(Holds), false, Some(Holds), 0),
            (Some(Overcomes), false, Some(Overcomes), 1),
            (None, true, None, 1),
        ] {
            let rival = Target { verdict, is_the_caster, ..target(Nature::Magical) };
            let casting =
                cast(Design { contest: true, ..design("utility") }, scene(vec![rival.clone()]));
            assert_eq!((casting.contest(&rival), casting.affected().count()), (contest, affected));
        }
    }

    #[test]
    fn an_opening_to_a_more_real_place_is_reduced() {
        let to = |kind| cast(design("opening 4"), Scene { to: Some(kind), ..scene(vec![]) });
        assert!(to(PlaceKind::Chaos).opens_in_full());
        assert!(!to(PlaceKind::Realm).opens_in_full());
    }
}
