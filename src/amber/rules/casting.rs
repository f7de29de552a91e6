//! One cast of a spell, and the rulings that a GM can make on it afterwards.

use serde::{Deserialize, Serialize};

use super::{
    Area, Axis, Bill, Design, Duration, Family, Holdups, Nature, NoEffectCause, Place, PlaceKind,
    Sorcerer, Target, Workings,
};
use crate::amber::rules::{Leave, Tiredness};
use crate::base::{Keyword, is_default, keywords};
use crate::game::rules::effect::{Moment, TICKS_PER_TURN};
use crate::game::rules::{CharacterId, TURNS_PER_MINUTE};

keywords! {
    Status { Cast = "cast", Fumble = "fumble", NoEffect = "no-effect", Hung = "hung",
/// It is paid for, and waits for the GM.
Pending = "pending" }
}

/// The circumstances of a cast.
#[derive(Clone, Debug)]
pub struct Scene {
    /// The kind of place that an opening leads to.
    pub to: Option<PlaceKind>,
    /// The nature that was given for a spell with no named target.
    pub nature: Option<Nature>,
    pub targets: Vec<Target>,
    /// The caster's own nature, which counts when an opening carries them.
    pub own_nature: Nature,
    /// The place's pool may be drawn on.
    pub tap: bool,
    pub hang: bool,
    /// The caster concentrates on a momentary spell.
    pub sustain: bool,
    /// A rack needs the GM's approval.
    pub is_locked: bool,
    /// The caster, with their count of journeys.
    pub caster: (CharacterId, u32),
    pub now: Moment,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Casting {
    pub design: Design,
    /// None for the release of a hung spell.
    pub bill: Option<Bill>,
    /// The kind of place that sets the spell's potency. An opening uses its more real end.
    pub kind: PlaceKind,
    /// The nature to overcome if no target is named.
    pub nature: Option<Nature>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub targets: Vec<Target>,
    /// The spell is an opening with a destination, so it is intrusive for its travellers.
    #[serde(default, skip_serializing_if = "is_default")]
    pub carries: bool,
    /// What the place moves in place of potency.
    pub bend: Option<Axis>,
    pub hanging: bool,
    pub overruled: bool,
    /// The GM has ruled that a strained cast is a fumble.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fumbled: bool,
    /// The GM has ruled a spell with no nature intrusive, so it counts as crafted for `magical`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub intrusive: bool,
    /// A cast with no timing leaves no effects and has no contests.
    #[serde(default, skip_serializing_if = "is_default")]
    pub timing: Option<Timing>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub holdups: Holdups,
    #[serde(default, skip_serializing_if = "is_default")]
    pub sustained: bool,
    /// The spell is an opening that stays open, for anyone to go through.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_a_gate: bool,
    /// It was crafted with `supply`, but nothing here supplies it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lacks_supply: bool,
    /// Whom it covers, if it lies on the place as a ward. Empty for a cast from before wards did so.
    #[serde(default, skip_serializing_if = "is_default")]
    pub inside: Vec<(CharacterId, u32)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Timing {
    /// The journal entry of the cast.
    pub entry: u32,
    /// The turn of the clock at which the caster began.
    pub turn: u64,
    /// The GM has advanced the clock past the casting time, so the spell's duration counts from
    /// then.
    #[serde(default, skip_serializing_if = "is_default")]
    pub has_passed: bool,
    /// The turn to which the GM advanced the clock, if it is known.
    #[serde(default, skip_serializing_if = "is_default")]
    pub passed_to: Option<u64>,
    /// The ticks in a turn where the spell was cast, if not the usual number.
    #[serde(default, skip_serializing_if = "is_default")]
    pub flow: Option<u64>,
    /// How far the caster's own clock was ahead of the game's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub drift: i64,
}

impl Casting {
    /// Releases the oldest hung copy of the spell, or else pays for it.
    pub fn perform(
        design: Design,
        scene: Scene,
        sorcerer: &mut Sorcerer,
        place: &mut Place,
    ) -> Self {
        let flow = Some(place.ticks_per_turn()).filter(|&flow| flow != TICKS_PER_TURN);
        let timing = Timing {
            entry: scene.now.entry,
            turn: scene.now.turn,
            flow,
            drift: sorcerer.drift,
            ..Timing::default()
        };
        let was_exhausted = sorcerer.tiredness() == Tiredness::Exhausted;
        let (design, bill) = match sorcerer.oldest_hung(&design.name).filter(|_| !scene.hang) {
            Some(index) => (sorcerer.hung.remove(index), None),
            None => {
                let bill = Bill::pay(&design, sorcerer, place, scene.tap);
                (Design { hung: scene.hang.then_some(timing), ..design }, Some(bill))
            }
        };
        let to = scene.to.filter(|_| design.has(Family::Opening));
        let is_a_gate =
            to.is_some() && scene.targets.is_empty() && design.duration > Duration::Momentary;
        let awaited = |applies: bool| applies.then_some(Leave::Awaited);
        let holdups = Holdups {
            exhaustion: awaited(was_exhausted && bill.is_some()),
            approval: awaited(design.mana.is_some() || (design.rack > 0 && scene.is_locked)),
            reach: awaited(scene.targets.iter().any(|it| it.is_elsewhere)),
            dispelling: awaited(design.has(Family::Dispel)),
        };
        let has_a_source = design.has(Family::Energy)
            || place.ambient() > 0
            || sorcerer.items.iter().any(|item| item.generates > 0);
        let casting = Self {
            holdups,
            is_a_gate,
            sustained: scene.sustain,
            lacks_supply: design.supply && design.duration == Duration::Permanent && !has_a_source,
            inside: vec![scene.caster],
            kind: to.map_or(place.kind, |to| to.min(place.kind)),
            nature: match to {
                Some(_) if is_a_gate => None,
                Some(_) => Some(scene.own_nature),
                None => scene.nature,
            },
            targets: scene.targets,
            carries: to.is_some() && !is_a_gate,
            bend: design.careful,
            hanging: scene.hang,
            overruled: false,
            fumbled: false,
            intrusive: false,
            timing: Some(timing),
            design,
            bill,
        };
        casting.store_if_hung(sorcerer);
        casting
    }

    pub fn store_if_hung(&self, sorcerer: &mut Sorcerer) {
        if self.status() == Status::Hung {
            sorcerer.hung.push(self.design.clone());
        }
    }

    /// Lets a fumble work after all.
    pub fn overrule(&mut self, sorcerer: &mut Sorcerer) {
        (self.overruled, self.fumbled) = (true, false);
        self.store_if_hung(sorcerer);
    }

    pub fn is_strained(&self) -> bool {
        self.bill.as_ref().is_some_and(|bill| bill.control.excess() > 0)
    }

    /// Makes the cast a fumble, and removes its hung copy. Returns `false` if that copy is already
    /// gone.
    pub fn fumble(&mut self, sorcerer: &mut Sorcerer) -> bool {
        (self.overruled, self.fumbled) = (false, true);
        let hung = sorcerer.hung.iter().rposition(|hung| self.hanging && *hung == self.design);
        hung.map(|index| sorcerer.hung.remove(index)).is_some() == self.hanging
    }

    /// Whether the GM can still rule that the spell is intrusive.
    pub fn may_be_intrusive(&self) -> bool {
        let is_aimed = !self.targets.is_empty() || self.nature.is_some();
        is_aimed && self.status() == Status::Cast && self.intrusive_nature().is_none()
    }

    fn intrusive_nature(&self) -> Option<Nature> {
        self.design.nature.or((self.carries || self.intrusive).then_some(Nature::Magical))
    }

    /// The turn at which the casting time ends. `None` for a release, which takes no time.
    pub fn ready_at(&self) -> Option<u64> {
        let (timing, minutes) = (self.timing?, self.bill.as_ref()?.minutes);
        let on_the_clock =
            (minutes * TICKS_PER_TURN).div_ceil(timing.flow.unwrap_or(TICKS_PER_TURN).max(1));
        Some(timing.passed_to.unwrap_or(timing.turn + on_the_clock * TURNS_PER_MINUTE))
    }

    /// The turn from which the spell's duration counts.
    pub fn begins(&self) -> Option<u64> {
        self.timing
            .map(|timing| self.ready_at().filter(|_| timing.has_passed).unwrap_or(timing.turn))
    }

    pub fn is_supplied(&self) -> bool {
        self.design.is_supplied() && !self.lacks_supply
    }

    /// Whether the GM may still move range, duration or area in place of potency.
    pub fn bendable(&self) -> bool {
        let was_cast = matches!(self.status(), Status::Cast | Status::NoEffect);
        was_cast
            && !self.is_turned_down()
            && self.bend.is_none()
            && self.design.difference(self.kind) != 0
    }

    /// Whether the GM has stopped the whole cast, by a collapse or by declining it.
    pub fn is_turned_down(&self) -> bool {
        [self.holdups.exhaustion, self.approval()].contains(&Some(Leave::Refused))
    }

    /// Whether several targets were named for an area of one, after any bending.
    pub fn is_overcrowded(&self) -> bool {
        let area = self.design.area_in(self.kind, self.bend);
        !self.hanging && self.targets.len() > 1 && area == Some(Area::One)
    }

    /// How many steps the spell's nature is below the target's. Each takes a step off the duration.
    pub fn shortfall(&self, target: Option<Nature>) -> i32 {
        self.intrusive_nature()
            .zip(target)
            .map_or(0, |(own, target)| (target as i32 - own as i32).max(0))
    }

    /// The duration on a target of this nature. `None` if the spell does nothing to such a target.
    pub fn duration_on(&self, target: Option<Nature>) -> Option<Duration> {
        self.design.workings(self.kind, self.bend).ok()?.duration.stepped(-self.shortfall(target))
    }

    /// What the spell does, with the shortest duration that any affected target gets.
    pub fn workings(&self) -> Result<Workings, NoEffectCause> {
        let effect = self.design.workings(self.kind, self.bend)?;
        let natures = self
            .targets
            .iter()
            .filter(|it| self.reaches(it))
            .map(|it| it.nature)
            .chain(self.targets.is_empty().then_some(self.nature));
        let shortest = natures.filter_map(|nature| self.duration_on(nature)).min();
        Ok(Workings { duration: shortest.ok_or(NoEffectCause::Nature)?, ..effect })
    }

    /// Each check is made only if those before it have passed, so that a wait gives nothing away.
    pub fn status(&self) -> Status {
        let is_over_limit = self.bill.as_ref().is_some_and(|bill| bill.control.fumbles());
        let waits = |leave| leave == Some(Leave::Awaited);
        if waits(self.holdups.exhaustion) {
            Status::Pending
        } else if self.is_turned_down() {
            Status::NoEffect
        } else if self.fumbled || (is_over_limit && !self.overruled) {
            Status::Fumble
        } else if self.hanging {
            Status::Hung
        } else if self.design.workings(self.kind, self.bend).is_err() {
            Status::NoEffect
        } else if waits(self.approval()) || waits(self.reach()) {
            Status::Pending
        } else if self.workings().is_err() {
            Status::NoEffect
        } else if waits(self.holdups.dispelling) {
            Status::Pending
        } else {
            Status::Cast
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::amber::rules::examples::{cast, design, place, scene, sorcerer, target};

    #[test]
    fn a_hung_spell_is_paid_for_once_and_takes_the_place_of_its_release() {
        let (mut caster, spell) = (sorcerer("8", "4", "5"), design("damage 2"));
        let hang = Scene { hang: true, ..scene(vec![]) };
        let hung =
            Casting::perform(spell.clone(), hang, &mut caster, &mut place(PlaceKind::Shadow, 0));
        assert_eq!((hung.status(), caster.hung.len(), caster.fatigue), (Status::Hung, 1, 20));
        let released =
            Casting::perform(spell, scene(vec![]), &mut caster, &mut place(PlaceKind::Chaos, 0));
        assert_eq!((&released.bill, caster.hung.len(), caster.fatigue), (&None, 0, 20));
        assert_eq!(released.workings().unwrap().levels, [Some(4)]);
    }

    #[test]
    fn a_fumble_hangs_only_while_it_is_overruled() {
        let mut caster = sorcerer("1", "0", "0");
        let hang = Scene { hang: true, ..scene(vec![]) };
        let mut casting = Casting::perform(
            design("damage 2"),
            hang,
            &mut caster,
            &mut place(PlaceKind::Shadow, 0),
        );
        assert_eq!((casting.status(), caster.hung.len()), (Status::Fumble, 0));
        casting.overrule(&mut caster);
        assert_eq!((casting.status(), caster.hung.len()), (Status::Hung, 1));
        assert!(casting.fumble(&mut caster));
        assert_eq!((casting.status(), caster.hung.len()), (Status::Fumble, 0));
    }

    #[test]
    fn a_fumble_comes_before_no_effect() {
        assert_eq!(cast(design("damage -1"), scene(vec![])).status(), Status::NoEffect);
        let huge = Design {
            area: Area::Shadow,
            duration: Duration::Permanent,
            ..design("damage -1, utility, utility, utility")
        };
        assert_eq!(cast(huge, scene(vec![])).status(), Status::Fumble);
    }

    #[test]
    fn each_step_of_nature_that_is_lacking_takes_a_step_off_the_duration() {
        let spell =
            Design { nature: Some(Nature::Magical), duration: Duration::Week, ..design("utility") };
        let casting = cast(spell.clone(), scene(Nature::ALL.iter().copied().map(target).collect()));
        let durations: Vec<_> =
            Nature::ALL.iter().map(|&it| casting.duration_on(Some(it))).collect();
        let (week, hour, moment) = (Duration::Week, Duration::Hour, Duration::Momentary);
        assert_eq!(durations, [Some(week), Some(week), Some(hour), Some(moment), None]);
        assert_eq!(casting.workings().unwrap().duration, moment);
        assert_eq!(
            cast(spell, scene(vec![target(Nature::TruePower)])).workings(),
            Err(NoEffectCause::Nature)
        );
    }

    #[test]
    fn an_opening_uses_its_more_real_end_and_intrudes_on_the_caster() {
        let to = |kind, own_nature| {
            let jump = Design { duration: Duration::Momentary, ..design("opening 4") };
            cast(jump, Scene { to: Some(kind), own_nature, ..scene(vec![]) })
        };
        assert_eq!(to(PlaceKind::Amber, Nature::Magical).workings().unwrap().levels, [Some(1)]);
        assert_eq!(to(PlaceKind::Heart, Nature::Magical).workings().unwrap().levels, [Some(4)]);
        assert_eq!(to(PlaceKind::Shadow, Nature::Real).status(), Status::NoEffect);
    }

    #[test]
    fn an_area_of_one_takes_one_target() {
        let two = || scene(vec![target(Nature::Magical); 2]);
        assert!(cast(design("utility"), two()).is_overcrowded());
        assert!(!cast(Design { area: Area::Several, ..design("utility") }, two()).is_overcrowded());
    }
}
