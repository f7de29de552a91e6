//! The effects that a cast leaves, and how they change when a GM rules on the cast.

use serde::{Deserialize, Serialize};

use super::{Casting, Duration, Family, Status, Target};
use crate::amber::rules::Area;
use crate::base::{Name, is_default};
use crate::game::rules::effect::{Does, Effect, Effects, Elsewhere, Enchantment, Gate};
use crate::game::rules::{CharacterId, TURNS_PER_HOUR};

const DAY: u64 = 24 * TURNS_PER_HOUR;
const YEAR: u64 = 365 * DAY;

impl Duration {
    /// `None` means for ever.
    pub fn turns(self, is_supplied: bool) -> Option<u64> {
        match self {
            Self::Momentary => Some(0),
            Self::Hour => Some(TURNS_PER_HOUR),
            Self::Week => Some(7 * DAY),
            Self::Year => Some(YEAR),
            Self::Permanent => (!is_supplied).then_some(100 * YEAR),
        }
    }
}

impl Casting {
    /// The cast's effects under its present rulings, each with the character who stores it. They end as if
    /// time kept to the game's clock. `to` is where a gate leads.
    pub fn leaves(
        &self,
        caster: CharacterId,
        place: &Name,
        to: Option<&Name>,
        secret: bool,
    ) -> Vec<(CharacterId, Effect)> {
        let (Some(timing), Some(begins), Ok(workings), Status::Cast) =
            (self.timing, self.begins(), self.workings(), self.status())
        else {
            return Vec::new();
        };
        let plain = Enchantment {
            protection: self.level_of(Family::Protection),
            cost: Some(self.design.cost()),
            alarm: self.design.alarm,
            ..Enchantment::default()
        };
        let on_a_target = |target: &Target| {
            let stranger = target.id.is_none().then(|| Elsewhere::Stranger(target.name.clone()));
            let does = Enchantment {
                cast_in: stranger.as_ref().map(|_| place.clone()),
                rack: self.slots_given(),
                elsewhere: stranger,
                ..plain.clone()
            };
            Some((target.id.unwrap_or(caster), does, self.duration_for(target)?, target.is_stopped))
        };
        let mut bearers: Vec<_> = self.affected().filter_map(on_a_target).collect();
        if self.targets.is_empty() {
            bearers.push((
                caster,
                self.with_no_target(plain, workings.area, place, to),
                workings.duration,
                false,
            ));
        }
        bearers.retain(|(_, _, duration, _)| *duration > Duration::Momentary || self.sustained);
        let effect =
            |(order, (holder, does, duration, stops)): (u32, (_, Enchantment, Duration, bool))| {
                let concentration = duration == Duration::Momentary;
                let ends = duration
                    .turns(self.is_supplied())
                    .filter(|_| !concentration)
                    .map(|turns| begins + turns);
                let effect = Effect::new(
                    self.design.name.clone(),
                    Does::Sorcery(Enchantment { concentration, ..does }),
                );
                (
                    holder,
                    Effect {
                        ends,
                        secret,
                        made: (timing.entry, order),
                        maker: Some(caster),
                        also: Vec::from_iter(stops.then_some(Does::Stops)),
                        ..effect
                    },
                )
            };
        (0..).zip(bearers).map(effect).collect()
    }

    /// Whether the spell is a ward that lies on the place, and covers whoever is inside.
    pub fn is_a_ward_over_an_area(&self) -> bool {
        self.targets.is_empty()
            && self.level_of(Family::Protection).is_some()
            && !self.inside.is_empty()
            && self.workings().is_ok_and(|it| it.area > Area::One)
    }

    /// A rack and a ward for one are on their caster. Any other spell lies on the place.
    fn with_no_target(
        &self,
        plain: Enchantment,
        area: Area,
        place: &Name,
        to: Option<&Name>,
    ) -> Enchantment {
        let (mana, rack) = (self.mana_given(), self.slots_given());
        let gate = to
            .filter(|_| self.is_a_gate && self.level_of(Family::Opening).is_some())
            .map(|to| Gate { to: to.clone(), is_reduced: !self.opens_in_full() });
        let is_personal = if self.design.has(Family::Protection) {
            area == Area::One || self.inside.is_empty()
        } else {
            rack > 0
        };
        let elsewhere = (!is_personal || mana.is_some() || gate.is_some())
            .then(|| Elsewhere::Place(place.clone()));
        let inside = if elsewhere.is_some() && plain.protection.is_some() {
            self.inside.clone()
        } else {
            Vec::new()
        };
        Enchantment { elsewhere, inside, gate, mana, rack, ..plain }
    }
}

/// What a cast remembers of its effects, so that a later ruling can revise them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Traces {
    /// The effects of earlier casts that this one replaced, each with its holder.
    #[serde(default, skip_serializing_if = "is_default")]
    displaced: Vec<(CharacterId, Effect)>,
    /// The holder and key of each of this cast's effects that somebody ended early.
    #[serde(default, skip_serializing_if = "is_default")]
    ended: Vec<(CharacterId, String)>,
}

impl Traces {
    /// Replaces this cast's `old` effect on one holder with `new`. An effect that was ended early,
    /// or replaced by a later cast, is left alone. If `new` is `None`, the effect that this cast
    /// replaced is restored.
    pub fn revise(&mut self, effects: &mut Effects, old: Option<&Effect>, new: Option<&Effect>) {
        let Some((key, entry)) = old.or(new).map(|it| (it.key(), it.made.0)) else { return };
        let (holder, turn) = (effects.bearer, effects.now.turn);
        let is_running = |effect: &Effect| effect.ends.is_none_or(|ends| ends > turn);
        let current = effects.iter().find(|it| it.key() == key).cloned();
        if current.is_none() && old.is_some_and(is_running) {
            self.ended.push((holder, key.clone()));
        }
        if self.ended.contains(&(holder, key.clone()))
            || current.as_ref().is_some_and(|it| it.made.0 > entry)
        {
            return;
        }

        effects.end(|it| it.key() == key);
        self.displaced.extend(current.filter(|it| it.made.0 < entry).map(|it| (holder, it)));
        let has_this_key =
            |(other, effect): &mut (CharacterId, Effect)| *other == holder && effect.key() == key;
        let restored =
            || self.displaced.extract_if(.., has_this_key).last().map(|(_, effect)| effect);
        if let Some(effect) = new.cloned().or_else(restored).filter(is_running) {
            effects.insert(effect);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::amber::rules::examples::{cast, design, scene, target};
    use crate::amber::rules::{Design, Nature};
    use crate::game::rules::effect::Moment;

    #[test]
    fn a_permanent_spell_lasts_a_century_without_a_supply() {
        assert_eq!(Duration::Permanent.turns(false), Some(100 * 365 * 24 * 600));
        assert_eq!(Duration::Permanent.turns(true), None);
    }

    #[test]
    fn an_effect_is_held_by_its_target_or_else_by_the_caster() {
        let place = Name::clipped("P");
        let holders = |spell, targets| {
            let effects = cast(spell, scene(targets)).leaves(1, &place, None, false);
            Vec::from_iter(
                effects.iter().map(|(holder, it)| (*holder, it.does.elsewhere().cloned())),
            )
        };
        let stranger = target(Nature::Magical);
        let on_the_stranger = Some(Elsewhere::Stranger(stranger.name.clone()));
        let both = vec![Target { id: Some(2), ..stranger.clone() }, stranger];
        assert_eq!(holders(design("utility"), both), [(2, None), (1, on_the_stranger)]);
        assert_eq!(
            holders(design("utility"), vec![]),
            [(1, Some(Elsewhere::Place(place.clone())))]
        );
        assert_eq!(holders(design("protection 2"), vec![]), [(1, None)]);
        assert_eq!(
            holders(Design { duration: Duration::Momentary, ..design("utility") }, vec![]),
            []
        );
    }

    fn ward(entry: u32) -> Effect {
        let does = Does::Sorcery(Enchantment { protection: Some(2), ..Enchantment::default() });
        Effect { made: (entry, 0), ..Effect::named("S", does) }
    }

    #[test]
    fn withdrawing_a_recast_restores_the_effect_that_it_replaced() {
        let (mut traces, mut effects) =
            (Traces::default(), Effects::new(1, Moment::default(), vec![ward(1)]));
        traces.revise(&mut effects, None, Some(&ward(2)));
        assert_eq!(effects.iter().as_slice(), [ward(2)]);
        traces.revise(&mut effects, Some(&ward(2)), None);
        assert_eq!(effects.iter().as_slice(), [ward(1)]);
    }

    #[test]
    fn a_ruling_leaves_alone_an_effect_that_was_ended_or_recast() {
        for before in [vec![], vec![ward(3)]] {
            let mut effects = Effects::new(1, Moment::default(), before.clone());
            Traces::default().revise(
                &mut effects,
                Some(&ward(2)),
                Some(&Effect { ends: Some(9), ..ward(2) }),
            );
            assert_eq!(effects.iter().as_slice(), before);
        }
    }
}
