//! One cast, from the attempt to its outcome, with every step kept for the reply.

use serde::{Deserialize, Serialize};

use super::{
    Attempt, CannotCast, CastingRoll, Consent, EnergySource, FRIENDLY_FAILURE, Reason, Target,
};
use crate::base::{Name, is_default, keywords};
use crate::game::rules::effect::Harm;
use crate::game::rules::{Dice, HouseRules, Purpose, Rank, Visibility};
use crate::marvel::rules::character::{MarvelSheet, Sustained};
use crate::marvel::rules::faserip::{BadKarma, Feat, Rating, Stake};

/// The result of the caster's own roll, before any target resists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Works,
    Weakened,
    WeakenedToNothing,
    Fails,
    TurnedDown,
    Retribution,
    /// The GM must allow an improvised spell on a locked sheet.
    AwaitsApproval,
    /// The GM must say what kind of entreaty this is.
    AwaitsRuling,
    /// The GM must say how an Unfriendly being takes the failure.
    AwaitsMood,
    /// The cast is declared, and nothing has been rolled yet.
    Gathering,
}

keywords! {
    /// The state of the whole cast, including its targets.
    Status {
        Cast = "cast",
        Weakened = "weakened",
        Failed = "failed",
        Resisted = "resisted",
        Retribution = "retribution",
        Pending = "pending",
        Gathering = "gathering",
    }
}

/// Keeps the house rules and the Psyche from the time of casting, which later decisions use.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cast {
    pub spell: Name,
    pub listed: Rating,
    pub source: EnergySource,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rules: HouseRules,
    pub psyche: Rank,
    #[serde(default, skip_serializing_if = "is_default")]
    pub consent: Consent,
    #[serde(default, skip_serializing_if = "is_default")]
    pub shifts: Vec<(Reason, i32)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub karma: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub resistible: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub harm: Option<Harm>,
    /// The spell has a roll to hit, which takes the Karma if the cast has no FEAT.
    #[serde(default, skip_serializing_if = "is_default")]
    pub must_hit: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub secret: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub feat: Option<Feat>,
    pub verdict: Verdict,
    /// The d10 that decided for an Unfriendly being.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mood_roll: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub targets: Vec<Target>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub backlash_turns: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub sustained: bool,
}

impl Cast {
    pub fn visibility(&self) -> Visibility {
        Visibility::secret_if(self.secret)
    }

    /// Resolves the cast until a decision is needed. An error leaves the mage unchanged.
    pub fn begin(
        attempt: Attempt,
        rules: HouseRules,
        sheet: &mut MarvelSheet,
        dice: &mut impl Dice,
    ) -> Result<Self, CannotCast> {
        let sustain = attempt.sustain.clone();
        let mut cast = Self::declare(attempt, rules, sheet)?;
        cast.check_karma(sheet)?;
        cast.make(sustain, sheet, dice);
        Ok(cast)
    }

    /// Validates everything except Karma, and rolls nothing.
    pub fn declare(
        attempt: Attempt,
        rules: HouseRules,
        sheet: &MarvelSheet,
    ) -> Result<Self, CannotCast> {
        attempt.check(sheet, rules)?;
        Ok(Self {
            consent: attempt.consent(),
            shifts: attempt.shifts(sheet),
            resistible: attempt.resistible(),
            harm: attempt.harm,
            must_hit: attempt.to_hit.is_some(),
            spell: attempt.spell,
            listed: attempt.rank,
            source: attempt.source,
            rules,
            psyche: sheet.psyche().rank(),
            karma: attempt.karma,
            secret: attempt.secret,
            feat: None,
            verdict: Verdict::Gathering,
            mood_roll: None,
            targets: attempt.targets,
            backlash_turns: None,
            sustained: false,
        })
    }

    /// Resolves a declared cast. `sustain` is the spell to sustain if the cast works.
    pub fn make(
        &mut self,
        sustain: Option<Sustained>,
        sheet: &mut MarvelSheet,
        dice: &mut impl Dice,
    ) {
        self.make_casting_roll(sheet, dice);
        if self.drains() {
            sheet.change_health(-1);
        }
        if let Some(spell) = sustain.filter(|_| self.went_off()) {
            sheet.sustain(spell);
            self.sustained = sheet.conscious();
        }
    }

    pub fn check_karma(&self, sheet: &MarvelSheet) -> Result<(), BadKarma> {
        let Some(declared) = self.karma else { return Ok(()) };
        match self.casting_roll() {
            CastingRoll::NoRoll(Verdict::Works) if self.must_hit => {
                Stake::declare(declared, sheet.stakeable()).map(drop)
            }
            CastingRoll::NoRoll(verdict) if verdict != Verdict::AwaitsRuling => {
                Err(BadKarma::NothingRolled)
            }
            _ if self.is_popularity_feat() && !self.rules.karma_on_popularity => {
                Err(BadKarma::Popularity)
            }
            _ => Stake::declare(declared, sheet.stakeable()).map(drop),
        }
    }

    pub fn make_casting_roll(&mut self, sheet: &mut MarvelSheet, dice: &mut impl Dice) {
        self.verdict = match self.casting_roll() {
            CastingRoll::NoRoll(verdict) => verdict,
            CastingRoll::Feat(challenge) => {
                let stake = self.karma.map(|declared| Stake::within(declared, sheet.stakeable()));
                let feat = challenge.attempt(Purpose::Feat.by(sheet.who()), stake, dice);
                sheet.spend(feat.karma_spent());
                self.feat = Some(feat);
                if feat.succeeded() { Verdict::Works } else { self.after_failure() }
            }
        };
        self.roll_for_targets(sheet, dice);
    }

    pub fn shift(&self) -> i32 {
        self.shifts.iter().map(|(_, columns)| columns).sum()
    }

    pub fn shifted(&self) -> Rating {
        self.listed.shifted(self.shift())
    }

    pub fn weakened(&self) -> Rating {
        self.listed.shifted(self.shift() + FRIENDLY_FAILURE)
    }

    /// The column shift that a Friendly being applied for a failed call.
    pub fn weakening(&self) -> Option<i32> {
        matches!(self.verdict, Verdict::Weakened | Verdict::WeakenedToNothing)
            .then_some(FRIENDLY_FAILURE)
    }

    /// The spell's rank after all shifts.
    pub fn rank(&self) -> Rating {
        if self.weakening().is_some() { self.weakened() } else { self.shifted() }
    }

    /// The rounds that the ceremony takes, if there is one.
    pub fn rounds(&self) -> Option<u32> {
        let ceremony = self.shifts.iter().any(|(reason, _)| *reason == Reason::Ceremony);
        ceremony.then(|| self.listed.amount())
    }

    pub fn went_off(&self) -> bool {
        matches!(self.verdict, Verdict::Works | Verdict::Weakened)
    }

    /// Whether the spell went off, nothing is pending, and not every target resisted.
    pub fn reaches_anyone(&self) -> bool {
        matches!(self.status(), Status::Cast | Status::Weakened)
    }

    pub fn status(&self) -> Status {
        let all_resisted = !self.targets.is_empty() && self.targets.iter().all(Target::resisted);
        match self.verdict {
            Verdict::AwaitsApproval | Verdict::AwaitsRuling | Verdict::AwaitsMood => {
                Status::Pending
            }
            Verdict::Works | Verdict::Weakened if !self.awaited().is_empty() => Status::Pending,
            Verdict::Works | Verdict::Weakened if all_resisted => Status::Resisted,
            Verdict::Works => Status::Cast,
            Verdict::Weakened => Status::Weakened,
            Verdict::WeakenedToNothing | Verdict::Fails | Verdict::TurnedDown => Status::Failed,
            Verdict::Retribution => Status::Retribution,
            Verdict::Gathering => Status::Gathering,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::marvel::rules::magic::Disposition;
    use crate::marvel::rules::magic::testing::*;

    #[test]
    fn a_personal_spell_costs_health_only_in_the_advanced_set_and_is_sustained_if_it_works() {
        for (edition, face, health, works) in [
            (Edition::Advanced, 26, 39, true),
            (Edition::Advanced, 25, 39, false),
            (Edition::Realms, 36, 40, true),
        ] {
            let attempt = Attempt { sustain: Some(sustained("Bolt")), ..attempt(PERSONAL, &[]) };
            let (cast, sheet) = cast(attempt, edition, &[face]);
            assert_eq!((sheet.health, cast.went_off(), cast.sustained), (health, works, works));
        }
    }

    #[test]
    fn the_spell_that_takes_the_last_health_works_but_is_not_sustained() {
        let mut sheet = MarvelSheet { health: 1, ..mage() };
        let attempt = Attempt { sustain: Some(sustained("Bolt")), ..attempt(PERSONAL, &[]) };
        let cast =
            Cast::begin(attempt, HouseRules::default(), &mut sheet, &mut Faces(&[99])).unwrap();
        assert_eq!(
            (cast.status(), sheet.conscious(), sheet.sustained()),
            (Status::Cast, false, vec![])
        );
    }

    #[test]
    fn a_friendly_being_weakens_a_failed_call_by_three_columns() {
        for (shift, number, status) in
            [(0, 6, Status::Weakened), (-2, 2, Status::Weakened), (-3, 0, Status::Failed)]
        {
            let mut attempt = attempt(dimensional(Disposition::Friendly), &[]);
            attempt.conditions.shift = shift;
            let (cast, _) = cast(attempt, Edition::Advanced, &[1]);
            assert_eq!((cast.rank().amount(), cast.status()), (number, status));
        }
    }

    #[test]
    fn a_ceremony_takes_the_listed_rank_number_in_rounds() {
        let mut attempt = attempt(UNIVERSAL, &[]);
        attempt.conditions.ceremony = true;
        let (cast, _) = cast(attempt, Edition::Advanced, &[]);
        assert_eq!((cast.rounds(), cast.rank().amount()), (Some(30), 50));
    }

    #[test]
    fn karma_needs_a_roll_that_is_not_for_popularity() {
        for (source, karma_on_popularity, left) in [
            (PERSONAL, false, Ok(50)),
            (UNIVERSAL, false, Err(BadKarma::NothingRolled)),
            (dimensional(Disposition::Friendly), false, Err(BadKarma::Popularity)),
            (dimensional(Disposition::Friendly), true, Ok(50)),
            (EnergySource::Entreaty(plea(None, Disposition::Friendly)), false, Ok(70)),
        ] {
            let rules = HouseRules { karma_on_popularity, ..HouseRules::default() };
            let (attempt, mut sheet) =
                (Attempt { karma: Some(30), ..attempt(source, &[]) }, mage());
            let cast = Cast::begin(attempt, rules, &mut sheet, &mut Faces(&[6]));
            assert_eq!(cast.map(|_| sheet.karma), left.map_err(CannotCast::Karma));
        }
    }
}
