//! Exact chances, found by casting on every face of the die.

use std::collections::BTreeMap;

use super::{Attempt, CannotCast, Cast, Consent, Defence, Verdict};
use crate::base::Name;
use crate::game::rules::{Face, HouseRules};
use crate::marvel::rules::character::MarvelSheet;
use crate::marvel::rules::faserip::Ability;

/// Every chance is in percent.
pub struct Odds {
    /// The cast on the best roll, for its ranks and needed colour.
    pub best: Cast,
    /// The chance that the caster's FEAT succeeds, if there is a FEAT.
    pub chance: Option<u32>,
    /// The chance of each verdict, best first.
    pub verdicts: Vec<(Verdict, u32)>,
    /// Each target's chance to resist, if their Psyche is known.
    pub targets: Vec<(Name, Option<u32>)>,
    /// The ability for the roll to hit, and its chance once the spell has gone off.
    pub to_hit: Option<(Ability, u32)>,
}

/// A change that could improve a cast's chance.
#[derive(Clone, Copy)]
pub enum Boost {
    Ceremony,
    HomeTurf,
    Willing,
    Karma(u32),
}

impl Odds {
    /// Each legal boost that improves these odds, with the resulting chance.
    pub fn boosts(
        &self,
        attempt: &Attempt,
        rules: HouseRules,
        sheet: &MarvelSheet,
    ) -> Vec<(Boost, u32)> {
        let Some(chance) = self.chance else { return Vec::new() };
        let enough = (attempt.karma.unwrap_or(0) + 100 - chance).max(10).min(sheet.stakeable());
        let better = |boost| {
            let mut boosted = attempt.clone();
            match boost {
                Boost::Ceremony => boosted.conditions.ceremony = true,
                Boost::HomeTurf => boosted.conditions.home_turf = true,
                Boost::Willing => boosted.conditions.consent = Some(Consent::Willing),
                Boost::Karma(most) => boosted.karma = Some(most),
            }
            let raised = Self::of(&boosted, rules, sheet).ok()?.chance?;
            (raised > chance).then_some((boost, raised))
        };
        [Boost::Ceremony, Boost::HomeTurf, Boost::Willing, Boost::Karma(enough)]
            .into_iter()
            .filter_map(better)
            .collect()
    }

    /// The chance that the spell both goes off and hits.
    pub fn lands(&self) -> Option<u32> {
        let goes_off = self
            .verdicts
            .iter()
            .filter(|(verdict, _)| matches!(verdict, Verdict::Works | Verdict::Weakened));
        let goes_off: u32 = goes_off.map(|(_, chance)| chance).sum();
        self.to_hit.filter(|_| goes_off > 0).map(|(_, hits)| (goes_off * hits + 50) / 100)
    }

    pub fn of(
        attempt: &Attempt,
        rules: HouseRules,
        sheet: &MarvelSheet,
    ) -> Result<Self, CannotCast> {
        let alone = Attempt { targets: Vec::new(), ..attempt.clone() };
        let on = |face| Cast::begin(alone.clone(), rules, &mut sheet.clone(), &mut Face(face));
        let best = on(100)?;
        let mut successes = 0;
        let mut verdicts = BTreeMap::new();
        for face in 1..=100 {
            let cast = on(face)?;
            successes += u32::from(cast.feat.is_some_and(|feat| feat.succeeded()));
            verdicts.entry(cast.verdict as u8).or_insert((cast.verdict, 0)).1 += 1;
        }
        let targets = attempt.targets.iter().map(|target| {
            let chance = match target.defence {
                _ if !best.resistible => Some(0),
                Defence::Ready(psyche) => Some(best.resistance(psyche).chance()),
                _ => None,
            };
            (target.name.clone(), chance)
        });
        Ok(Self {
            chance: best.feat.map(|_| successes),
            verdicts: verdicts.into_values().collect(),
            targets: targets.collect(),
            to_hit: None,
            best,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::marvel::rules::magic::testing::*;
    use crate::marvel::rules::magic::{Disposition, EnergySource};

    #[test]
    fn chances_follow_the_universal_table() {
        for (source, karma, chance, resists) in [
            (PERSONAL, None, Some(75), 0),
            (PERSONAL, Some(20), Some(95), 0),
            (UNIVERSAL, None, None, 3),
            (dimensional(Disposition::Neutral), None, Some(45), 3),
            (EnergySource::Group, None, Some(35), 0),
        ] {
            let attempt = Attempt { karma, ..attempt(source, &[Defence::Ready(Rank::GOOD)]) };
            let odds = Odds::of(&attempt, HouseRules::default(), &mage()).unwrap();
            assert_eq!((odds.chance, odds.targets[0].1), (chance, Some(resists)), "{attempt:?}");
        }
    }

    #[test]
    fn only_legal_boosts_are_offered() {
        let (attempt, rules) = (attempt(PERSONAL, &[]), HouseRules::default());
        let boosts = Odds::of(&attempt, rules, &mage()).unwrap().boosts(&attempt, rules, &mage());
        assert!(matches!(boosts[..], [(Boost::HomeTurf, 80), (Boost::Karma(25), 100)]));
    }
}
