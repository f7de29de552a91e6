//! One cast, from the attempt to its outcome, with every step kept for the reply.

use serde::{Deserialize, Serialize};

use super::mage::Sustained;
use super::source::{FRIENDLY_FAILURE, Hurdle};
use super::{Attempt, CannotCast, Consent, EnergySource, HouseRules, Mage, Reason, Target};
use crate::compact::is_default;
use crate::keyword::keywords;
use crate::name::Name;
use crate::rules::dice::{Dice, Purpose};
use crate::rules::faserip::{BadKarma, Feat, Rank, Rating, Stake};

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
    /// Resolves the cast until a decision is needed. An error leaves the mage unchanged.
    pub fn begin(
        attempt: Attempt,
        rules: HouseRules,
        mage: &mut Mage,
        dice: &mut impl Dice,
    ) -> Result<Self, CannotCast> {
        let sustain = attempt.sustain.clone();
        let mut cast = Self::declare(attempt, rules, mage)?;
        cast.check_karma(mage)?;
        cast.make(sustain, mage, dice);
        Ok(cast)
    }

    /// Validates everything except Karma, and rolls nothing.
    pub fn declare(attempt: Attempt, rules: HouseRules, mage: &Mage) -> Result<Self, CannotCast> {
        attempt.check(mage, rules)?;
        Ok(Self {
            consent: attempt.consent(),
            shifts: attempt.shifts(mage),
            resistible: attempt.resistible(),
            spell: attempt.spell,
            listed: attempt.rank,
            source: attempt.source,
            rules,
            psyche: mage.psyche().rank(),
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
    pub fn make(&mut self, sustain: Option<Sustained>, mage: &mut Mage, dice: &mut impl Dice) {
        self.take_hurdle(mage, dice);
        if self.drains() {
            mage.change_health(-1);
        }
        if let Some(spell) = sustain.filter(|_| self.went_off()) {
            mage.sustain(spell);
            self.sustained = mage.conscious();
        }
    }

    pub fn check_karma(&self, mage: &Mage) -> Result<(), BadKarma> {
        let Some(declared) = self.karma else { return Ok(()) };
        match self.hurdle() {
            Hurdle::NoRoll(verdict) if verdict != Verdict::AwaitsRuling => {
                Err(BadKarma::NothingRolled)
            }
            _ if self.is_popularity_feat() && !self.rules.karma_on_popularity => {
                Err(BadKarma::Popularity)
            }
            _ => Stake::declare(declared, mage.karma).map(drop),
        }
    }

    pub(super) fn take_hurdle(&mut self, mage: &mut Mage, dice: &mut impl Dice) {
        self.verdict = match self.hurdle() {
            Hurdle::NoRoll(verdict) => verdict,
            Hurdle::Feat(challenge) => {
                let stake = self.karma.map(|declared| Stake::within(declared, mage.karma));
                let feat = challenge.attempt(Purpose::Feat.by(mage.who()), stake, dice);
                mage.karma -= feat.karma_spent();
                self.feat = Some(feat);
                if feat.succeeded() { Verdict::Works } else { self.after_failure() }
            }
        };
        self.roll_for_targets(mage, dice);
    }

    pub fn shift(&self) -> i32 {
        self.shifts.iter().map(|(_, columns)| columns).sum()
    }

    pub(super) fn shifted(&self) -> Rating {
        self.listed.shifted(self.shift())
    }

    pub(super) fn weakened(&self) -> Rating {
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
