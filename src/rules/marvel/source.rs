//! Energy sources: the roll that each requires of the caster, and the result of failure.

use serde::{Deserialize, Serialize};

use super::{Cast, Consent, Disposition, Edition, Energy, Plea, Verdict};
use crate::name::Name;
use crate::rules::faserip::{Challenge, Colour, Rank};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EnergySource {
    Personal { roll: bool },
    Universal { roll: bool },
    Dimensional { being: Option<Name>, disposition: Disposition },
    Group,
    Entreaty(Plea),
}

/// The roll that the caster must make.
pub(super) enum Hurdle {
    Feat(Challenge),
    /// Settled, or put to the GM, with no roll.
    NoRoll(Verdict),
}

/// The column shift that a Friendly being applies when the call fails.
pub(super) const FRIENDLY_FAILURE: i32 = -3;

impl EnergySource {
    pub fn energy(&self) -> Energy {
        match self {
            Self::Personal { .. } => Energy::Personal,
            Self::Universal { .. } => Energy::Universal,
            Self::Dimensional { .. } => Energy::Dimensional,
            Self::Group => Energy::Group,
            Self::Entreaty(_) => Energy::Entreaty,
        }
    }

    /// Whether the energy is dimensional, which includes group spells and entreaties.
    pub fn is_from_afar(&self) -> bool {
        !matches!(self, Self::Personal { .. } | Self::Universal { .. })
    }

    pub fn being(&self) -> Option<&Name> {
        match self {
            Self::Dimensional { being, .. } => being.as_ref(),
            Self::Entreaty(plea) => Some(&plea.being),
            Self::Personal { .. } | Self::Universal { .. } | Self::Group => None,
        }
    }
}

impl Cast {
    pub(super) fn hurdle(&self) -> Hurdle {
        let on_rank = |needed| Hurdle::Feat(Challenge::new(self.shifted().rank(), needed));
        let on_psyche = |needed| Hurdle::Feat(Challenge::new(self.psyche_column(), needed));
        match (&self.source, self.rules.edition) {
            (EnergySource::Personal { .. }, Edition::Advanced) => match self.consent {
                Consent::Restrained => on_psyche(Colour::Red),
                Consent::Willing | Consent::Unwilling => on_psyche(Colour::Green),
            },
            (EnergySource::Universal { .. }, Edition::Advanced) => Hurdle::NoRoll(Verdict::Works),
            (EnergySource::Dimensional { disposition, .. }, Edition::Advanced) => match disposition
            {
                Disposition::Friendly => on_psyche(Colour::Green),
                Disposition::Neutral => on_psyche(Colour::Yellow),
                Disposition::Unfriendly => on_psyche(Colour::Red),
                Disposition::Hostile => Hurdle::NoRoll(Verdict::Retribution),
            },
            (
                EnergySource::Personal { roll } | EnergySource::Universal { roll },
                Edition::Realms,
            ) => {
                if *roll {
                    on_rank(Colour::Green)
                } else {
                    Hurdle::NoRoll(Verdict::Works)
                }
            }
            (EnergySource::Dimensional { .. }, Edition::Realms) => on_rank(Colour::Green),
            (EnergySource::Group, _) => on_rank(Colour::Yellow),
            (EnergySource::Entreaty(plea), _) if plea.needs_no_roll() => {
                Hurdle::NoRoll(Verdict::Works)
            }
            (EnergySource::Entreaty(plea), _) => {
                plea.needed().map_or(Hurdle::NoRoll(Verdict::AwaitsRuling), on_rank)
            }
        }
    }

    pub(super) fn after_failure(&self) -> Verdict {
        let (Edition::Advanced, Some(disposition)) = (self.rules.edition, self.disposition())
        else {
            return Verdict::Fails;
        };
        let nothing_left = self.weakened().rank() == Rank::SHIFT_0;
        match disposition {
            // A being that is hostile only to the caster's school has not been offended.
            Disposition::Hostile if self.plea().is_some_and(|plea| plea.by_alignment) => {
                Verdict::Fails
            }
            Disposition::Hostile => Verdict::Retribution,
            _ if !self.is_popularity_feat() => Verdict::Fails,
            Disposition::Friendly if nothing_left => Verdict::WeakenedToNothing,
            Disposition::Friendly => Verdict::Weakened,
            Disposition::Neutral => Verdict::Fails,
            Disposition::Unfriendly => Verdict::AwaitsMood,
        }
    }

    pub fn plea(&self) -> Option<&Plea> {
        if let EnergySource::Entreaty(plea) = &self.source { Some(plea) } else { None }
    }

    /// Whether Psyche is used as the rank, as in an entreaty without an entreaty spell.
    pub fn ranked_by_psyche(&self) -> bool {
        self.plea().is_some_and(|plea| plea.on_psyche)
    }

    pub fn is_popularity_feat(&self) -> bool {
        self.rules.edition == Edition::Advanced && self.source.energy() == Energy::Dimensional
    }

    pub fn rolls_on_psyche(&self) -> bool {
        self.is_popularity_feat() || self.drains()
    }

    pub fn drains(&self) -> bool {
        self.rules.edition == Edition::Advanced && self.source.energy() == Energy::Personal
    }

    pub fn risks_backlash(&self) -> bool {
        self.rules.edition == Edition::Advanced && self.source.energy() == Energy::Universal
    }

    fn psyche_column(&self) -> Rank {
        self.psyche.shifted(if self.rules.shifts_move_psyche { self.shift() } else { 0 })
    }

    /// The being's disposition, if it affects this cast.
    pub fn disposition(&self) -> Option<Disposition> {
        match &self.source {
            EnergySource::Dimensional { disposition, .. } => {
                self.is_popularity_feat().then_some(*disposition)
            }
            EnergySource::Entreaty(plea) => Some(plea.disposition),
            EnergySource::Personal { .. }
            | EnergySource::Universal { .. }
            | EnergySource::Group => None,
        }
    }

    pub fn initiative(&self) -> Option<u32> {
        (self.source.is_from_afar() && self.rules.edition == Edition::Advanced).then_some(10)
    }
}
