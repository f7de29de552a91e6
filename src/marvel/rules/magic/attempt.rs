//! A requested cast: its conditions, its shifts, and the rules that forbid it.

use serde::{Deserialize, Serialize};

use super::{Energy, EnergySource, Target};
use crate::base::{Name, is_default, keywords, limits};
use crate::game::rules::effect::{Condition, Harm, Stopped, Subject};
use crate::game::rules::{HouseRules, Rank};
use crate::marvel::rules::character::{Activity, MarvelSheet, Shifts, Sustained};
use crate::marvel::rules::faserip::{Ability, BadKarma, Rating};

keywords! {
    #[derive(Default)]
    Consent { Willing = "willing", Restrained = "restrained", #[default] Unwilling = "unwilling" }
}

keywords! {
    /// Why a rank is shifted.
    Reason {
        OtherDimension = "other-dimension",
        Astral = "astral",
        Huge = "huge",
        HomeTurf = "home-turf",
        Ceremony = "ceremony",
        Tome = "tome",
        Willing = "willing",
        Called = "called",
        Dodging = "dodging",
        LostEndurance = "lost-endurance",
        Effects = "effects",
    }
}

/// The circumstances that the player declares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Conditions {
    #[serde(default, skip_serializing_if = "is_default")]
    pub consent: Option<Consent>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub other_dimension: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub huge: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub home_turf: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ceremony: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub shift: i32,
}

#[derive(Clone, Debug)]
pub struct Attempt {
    pub spell: Name,
    pub rank: Rating,
    pub source: EnergySource,
    pub resist: bool,
    pub tome: bool,
    /// The ability for the roll to hit, if the spell needs one.
    pub to_hit: Option<Ability>,
    pub harm: Option<Harm>,
    pub conditions: Conditions,
    pub karma: Option<u32>,
    /// The spell to sustain if the cast works.
    pub sustain: Option<Sustained>,
    pub targets: Vec<Target>,
    pub secret: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CannotCast {
    Stopped(Stopped),
    Backlash {
        psyche: Rank,
    },
    Restrained {
        bound: bool,
        gagged: bool,
    },
    /// A condition leaves the mage only personal spells.
    Hampered(Condition),
    /// The cause is an effect that the GM keeps secret.
    Unexplained,
    ShiftedToNothing {
        listed: Rating,
        shift: i32,
    },
    UnwillingTarget,
    PersonalCeremony,
    NotSustainable,
    SustainingTooMany,
    Karma(BadKarma),
}

impl From<BadKarma> for CannotCast {
    fn from(bad: BadKarma) -> Self {
        Self::Karma(bad)
    }
}

impl MarvelSheet {
    /// The condition that leaves a mage only personal spells, if there is one.
    pub fn barred_from_outer_spells(&self, rules: HouseRules) -> Option<Condition> {
        let silenced = rules.needs_hands.then_some(Condition::Silenced);
        silenced.into_iter().chain([Condition::Powerless]).find(|&it| self.is(it))
    }

    /// Whether the mage's state allows a spell of this energy.
    pub fn able_to_cast_from(&self, energy: Energy, rules: HouseRules) -> Result<(), CannotCast> {
        self.able_to_cast()?;
        if energy == Energy::Personal {
            return Ok(());
        }
        self.check_able(Activity::Any).map_err(CannotCast::Stopped)?;
        if rules.needs_hands && (self.bound || self.gagged) {
            return Err(CannotCast::Restrained { bound: self.bound, gagged: self.gagged });
        }
        match self.barred_from_outer_spells(rules) {
            Some(condition) if self.is_secretly(condition) => Err(CannotCast::Unexplained),
            Some(condition) => Err(CannotCast::Hampered(condition)),
            None => Ok(()),
        }
    }
}

impl Attempt {
    fn personal(&self) -> bool {
        matches!(self.source, EnergySource::Personal { .. })
    }

    pub fn consent(&self) -> Consent {
        let usual = if self.personal() { Consent::Willing } else { Consent::Unwilling };
        self.conditions.consent.unwrap_or(usual)
    }

    pub fn resistible(&self) -> bool {
        let may_be = !self.personal() && self.source != EnergySource::Group;
        self.resist && may_be && self.consent() != Consent::Willing
    }

    pub fn shifts(&self, sheet: &MarvelSheet) -> Vec<(Reason, i32)> {
        let scene = self.conditions;
        let willing = !self.personal() && self.consent() == Consent::Willing;
        let Shifts { dodging, lost_endurance: weakness, effects, .. } =
            sheet.shifts(&[Some(Subject::Feats), Some(Subject::Casts)], None);
        let is_astral = sheet.is(Condition::Astral);
        let is_secretly_astral = is_astral && sheet.is_secretly(Condition::Astral);
        let astral = if is_secretly_astral { Reason::Effects } else { Reason::Astral };
        let table = [
            (scene.other_dimension, Reason::OtherDimension, -1),
            (is_astral, astral, -1),
            (scene.huge, Reason::Huge, -2),
            (scene.home_turf, Reason::HomeTurf, 1),
            (scene.ceremony, Reason::Ceremony, 2),
            (self.tome, Reason::Tome, 2),
            (willing, Reason::Willing, 3),
            (scene.shift != 0, Reason::Called, scene.shift),
            (dodging != 0, Reason::Dodging, dodging),
            (weakness != 0, Reason::LostEndurance, weakness),
            (effects != 0, Reason::Effects, effects),
        ];
        let applying = table.into_iter().filter(|(applies, ..)| *applies);
        applying.map(|(_, reason, columns)| (reason, columns)).collect()
    }

    pub fn check(&self, sheet: &MarvelSheet, rules: HouseRules) -> Result<(), CannotCast> {
        sheet.able_to_cast_from(self.source.energy(), rules)?;
        let shift = self.shifts(sheet).iter().map(|(_, columns)| columns).sum();
        let personal = self.personal();
        let one_more = self.sustain.as_ref().is_some_and(|spell| !sheet.sustains(spell));
        if personal && self.consent() == Consent::Unwilling {
            Err(CannotCast::UnwillingTarget)
        } else if personal && self.conditions.ceremony {
            Err(CannotCast::PersonalCeremony)
        } else if !personal && self.sustain.is_some() {
            Err(CannotCast::NotSustainable)
        } else if one_more && sheet.sustained().len() >= limits::CARRIED {
            Err(CannotCast::SustainingTooMany)
        } else if self.rank.rank().shifted(shift) == Rank::SHIFT_0 {
            Err(CannotCast::ShiftedToNothing { listed: self.rank, shift })
        } else {
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::rules::effect;
    use crate::marvel::rules::magic::testing::*;

    type Setup = fn(&mut Attempt, &mut MarvelSheet);

    #[test]
    fn each_condition_gives_its_shift() {
        let cases: [(Setup, _); 8] = [
            (|it, _| it.conditions.other_dimension = true, (Reason::OtherDimension, -1)),
            (|_, sheet| sheet.astral = true, (Reason::Astral, -1)),
            (|it, _| it.conditions.huge = true, (Reason::Huge, -2)),
            (|it, _| it.conditions.home_turf = true, (Reason::HomeTurf, 1)),
            (|it, _| it.conditions.ceremony = true, (Reason::Ceremony, 2)),
            (|it, _| it.tome = true, (Reason::Tome, 2)),
            (|it, _| it.conditions.consent = Some(Consent::Willing), (Reason::Willing, 3)),
            (|it, _| it.conditions.shift = -4, (Reason::Called, -4)),
        ];
        for (setup, shift) in cases {
            let (mut attempt, mut sheet) = (attempt(UNIVERSAL, &[]), mage());
            setup(&mut attempt, &mut sheet);
            assert_eq!(attempt.shifts(&sheet), [shift]);
        }
        assert_eq!(attempt(PERSONAL, &[]).shifts(&mage()), []);
    }

    #[test]
    fn forbidden_casts_are_refused() {
        use CannotCast::*;
        let nothing = ShiftedToNothing { listed: 30.into(), shift: -6 };
        let cases: [(_, Setup, _); 8] = [
            (PERSONAL, |_, sheet| sheet.health = 0, Some(Stopped(effect::Stopped::Unconscious))),
            (
                UNIVERSAL,
                |_, sheet| sheet.gagged = true,
                Some(Restrained { bound: false, gagged: true }),
            ),
            (PERSONAL, |_, sheet| sheet.bound = true, None),
            (UNIVERSAL, |it, _| it.conditions.shift = -6, Some(nothing)),
            (UNIVERSAL, |it, _| it.conditions.shift = -5, None),
            (
                PERSONAL,
                |it, _| it.conditions.consent = Some(Consent::Unwilling),
                Some(UnwillingTarget),
            ),
            (PERSONAL, |it, _| it.conditions.ceremony = true, Some(PersonalCeremony)),
            (UNIVERSAL, |it, _| it.sustain = Some(sustained("Bolt")), Some(NotSustainable)),
        ];
        for (source, setup, refusal) in cases {
            let (mut attempt, mut sheet) = (attempt(source, &[]), mage());
            setup(&mut attempt, &mut sheet);
            assert_eq!(attempt.check(&sheet, HouseRules::default()).err(), refusal);
        }
    }

    #[test]
    fn a_house_rule_lets_a_bound_mage_cast() {
        let rules = HouseRules { needs_hands: false, ..HouseRules::default() };
        assert_eq!(
            attempt(UNIVERSAL, &[]).check(&MarvelSheet { bound: true, ..mage() }, rules),
            Ok(())
        );
    }

    #[test]
    fn willing_targets_and_those_of_personal_and_group_spells_never_resist() {
        for (source, consent, resistible) in [
            (UNIVERSAL, None, true),
            (UNIVERSAL, Some(Consent::Willing), false),
            (PERSONAL, Some(Consent::Restrained), false),
            (EnergySource::Group, None, false),
        ] {
            let mut attempt = attempt(source, &[]);
            attempt.conditions.consent = consent;
            assert_eq!(attempt.resistible(), resistible, "{attempt:?}");
        }
    }
}
