//! An Amber character: their limits, and what they recover as time passes.

use serde::{Deserialize, Serialize};

use super::local_time::own_time;
use super::{Design, Item, MOST_MICROSPELLS, Nature, Place, Points, TICKS_PER_DAY, Timing};
use crate::amber::rules::{Endurance, Wound};
use crate::base::{Name, is_default, keywords};
use crate::game::rules::Span;
use crate::game::rules::effect::{Bearer, Effect, Effects};

keywords! {
    #[derive(Default)]
    PowerWords {
        #[default]
        None = "none",
        Basic = "basic",
        Advanced = "advanced",
        Exalted = "exalted",
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sorcerer {
    pub brute: Points,
    pub finesse: Points,
    pub expertise: Points,
    pub karma: Points,
    pub power_words: PowerWords,
    pub careful: bool,
    pub power_type: bool,
    /// None on a sheet from before the GM gave this trait. Such a sorcerer has it if a spell of theirs does.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shadow_sorcery: Option<bool>,
    pub nature: Nature,
    /// None for the usual Endurance of the sorcerer's nature.
    #[serde(default, skip_serializing_if = "is_default")]
    pub endurance: Option<Endurance>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub wound: Wound,
    /// The sorcerer is stopped until they are no longer exhausted.
    #[serde(default, skip_serializing_if = "is_default")]
    pub collapsed: bool,
    /// The ticks of rest towards the next minute off exertion, and towards the next step off the wound.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rested: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub mending: u64,
    /// How many ticks the sorcerer's own clock is ahead of the game's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub drift: i64,
    /// Minutes of exertion.
    pub fatigue: u32,
    /// Minutes of heavy exertion.
    pub strain: u32,
    /// None for an ordinary Shadow with no mana.
    pub place: Option<Name>,
    /// In the order that they are drawn on.
    pub items: Vec<Item>,
    /// Oldest first, each as it was when it was paid for.
    pub hung: Vec<Design>,
    /// Effects are stored as documents of their own.
    #[serde(skip)]
    pub effects: Effects,
}

impl Sorcerer {
    pub fn most_microspells(&self) -> usize {
        ((self.finesse.0 + self.expertise.0).unsigned_abs().div_ceil(300) as usize)
            .clamp(1, MOST_MICROSPELLS)
    }

    /// How many more points of finesse and expertise this many microspells would need.
    pub fn lacks_for(&self, microspells: usize) -> Points {
        Points(300 * (microspells as i64 - 1) + 1 - self.finesse.0 - self.expertise.0)
    }

    pub fn safe_limit(&self) -> Points {
        Points(self.brute.0 + self.expertise.0)
    }

    /// The highest cost that does not fumble. It is never below the safe limit.
    pub fn fumble_limit(&self) -> i64 {
        let limit_times_three = 3 * self.brute.0 + 6 * self.expertise.0 + self.karma.0;
        limit_times_three.div_euclid(300).max(self.safe_limit().0 / 100)
    }

    /// The minutes that each microspell takes.
    pub fn pace(&self) -> Points {
        let counted = self.expertise.min(match self.power_words {
            PowerWords::None => Points::whole(5),
            PowerWords::Basic => Points::whole(10),
            PowerWords::Advanced => Points::whole(15),
            PowerWords::Exalted => self.expertise,
        });
        Points(3000 - counted.0).max(Points::whole(1))
    }

    /// How many spells the sorcerer can hang under the house rule that requires racks.
    pub fn room_to_hang(&self) -> usize {
        1 + self.slots() as usize
    }

    /// The slots of the sorcerer's racks, both items and spells.
    pub fn slots(&self) -> u32 {
        let own = self.effects.iter().filter(|it| it.maker == Some(self.effects.bearer));
        self.items
            .iter()
            .map(|item| item.rack)
            .chain(own.filter_map(|it| Some(it.does.enchantment()?.rack)))
            .sum()
    }

    pub fn has_shadow_sorcery(&self) -> bool {
        self.shadow_sorcery == Some(true)
    }

    /// The ticks that the sorcerer has lived since hanging a spell. None if that is not known.
    pub fn age_of(&self, hung: &Design) -> Option<u64> {
        let then = hung.hung.map(|timing| own_time(timing.turn, timing.drift))?;
        Some(u64::try_from(own_time(self.effects.now.turn, self.drift) - then).unwrap_or(0))
    }

    /// The index of the spell's oldest hung copy, which the next cast releases.
    pub fn oldest_hung(&self, name: &Name) -> Option<usize> {
        self.hung.iter().position(|hung| hung.name.is(name))
    }

    /// Lives through a span in a place, where `zones` may change the mana. A hung spell goes stale after
    /// `hung_days`, unless that is 0.
    pub fn pass(&mut self, span: Span, place: &Place, zones: &[Effect], hung_days: u32) {
        // A spell that came in a file begins to age now.
        let now = Timing { turn: span.from, drift: self.drift, ..Timing::default() };
        self.hung
            .iter_mut()
            .filter(|_| hung_days > 0)
            .for_each(|design| _ = design.hung.get_or_insert(now));
        self.effects.pass_to(span.from + span.turns, self.effects.now.day);
        for part in place.live(span, zones, &mut self.drift) {
            for item in &mut self.items {
                item.store.iter_mut().for_each(|store| store.refill(item.generates, part));
            }
            if span.rest {
                self.rest(part.ticks);
            }
        }
        let is_fresh = |design: &Design| {
            hung_days == 0 || self.age_of(design) < Some(u64::from(hung_days) * TICKS_PER_DAY)
        };
        self.hung = self.hung.iter().filter(|design| is_fresh(design)).cloned().collect();
    }
}

impl Bearer for Sorcerer {
    fn effects(&self) -> &Effects {
        &self.effects
    }

    fn effects_mut(&mut self) -> &mut Effects {
        &mut self.effects
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::amber::rules::examples::{place, sorcerer};
    use crate::amber::rules::{PlaceKind, Reserve};

    #[test]
    fn a_microspell_takes_three_points_rounded_up_and_one_is_free() {
        for (finesse, most) in [("0", 1), ("3", 1), ("3.01", 2), ("9", 3)] {
            assert_eq!(sorcerer("0", finesse, "0").most_microspells(), most);
        }
        assert_eq!(sorcerer("0", "1", "2").lacks_for(3), Points(301));
    }

    #[test]
    fn a_third_of_karma_moves_the_fumble_limit_but_not_below_the_safe_limit() {
        for (karma, limit) in [(0, 18), (2, 18), (3, 19), (-1, 17), (-60, 13)] {
            let caster = Sorcerer { karma: Points::whole(karma), ..sorcerer("8", "4", "5") };
            assert_eq!((caster.safe_limit(), caster.fumble_limit()), (Points::whole(13), limit));
        }
    }

    #[test]
    fn power_words_let_more_expertise_shorten_a_microspell_down_to_a_minute() {
        use PowerWords::{Advanced, Basic, Exalted};
        for (power_words, minutes) in
            [(PowerWords::None, 25), (Basic, 20), (Advanced, 15), (Exalted, 1)]
        {
            assert_eq!(
                Sorcerer { power_words, ..sorcerer("0", "0", "40") }.pace(),
                Points::whole(minutes)
            );
        }
    }

    #[test]
    fn rest_removes_strain_first_for_each_full_minute() {
        for (turns, rest, left) in
            [(109, true, (5, 20)), (200, true, (0, 15)), (200, false, (15, 20))]
        {
            let mut caster = Sorcerer { strain: 15, fatigue: 20, ..Sorcerer::default() };
            caster.pass(Span { from: 0, turns, rest }, &place(PlaceKind::Shadow, 0), &[], 0);
            assert_eq!((caster.strain, caster.fatigue), left);
        }
    }

    #[test]
    fn a_provider_regains_positive_mana_and_its_own_generators_energy() {
        for (mana, generates, holds) in [(3, 0, 3), (3, 2, 5), (-3, 2, 2), (-3, 0, 0)] {
            let store = Some(Reserve { holds: 0, size: 20 });
            let items = vec![Item { name: Name::clipped("I"), generates, store, rack: 0 }];
            let mut caster = Sorcerer { items, ..Sorcerer::default() };
            caster.pass(
                Span { from: 0, turns: 100, rest: false },
                &place(PlaceKind::Shadow, mana),
                &[],
                0,
            );
            assert_eq!(caster.items[0].store.unwrap().holds, holds);
        }
    }
}
