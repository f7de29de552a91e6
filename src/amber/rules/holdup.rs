//! The reasons why a cast waits for the GM before it does anything.

use serde::{Deserialize, Serialize};

use crate::base::{is_default, keywords};

use super::design::{MANA_LEVEL, RACK_LEVEL};
use super::{Casting, Family, Range, Target};

keywords! {
 /// The GM's word on one holdup.
 Leave { Awaited = "awaited", Given = "given", Refused = "refused" }
}

/// Each is None for a cast that it does not concern.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Holdups {
    /// The caster was exhausted before the cast.
    #[serde(default, skip_serializing_if = "is_default")]
    pub exhaustion: Option<Leave>,
    /// The spell changes a place's mana, or makes a rack on a locked sheet.
    #[serde(default, skip_serializing_if = "is_default")]
    pub approval: Option<Leave>,
    /// A target is in another place.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reach: Option<Leave>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub dispelling: Option<Leave>,
}

impl Casting {
    /// The word on approval, if the spell as it works here still needs any.
    pub fn approval(&self) -> Option<Leave> {
        self.holdups.approval.filter(|_| self.mana_given().is_some() || self.slots_given() > 0)
    }

    /// The word on reach, unless the spell's range is arcane or those who were elsewhere are deleted.
    pub fn reach(&self) -> Option<Leave> {
        let is_arcane =
            self.design.workings(self.kind, self.bend).is_ok_and(|it| it.range == Range::Arcane);
        self.holdups.reach.filter(|_| !is_arcane && self.targets.iter().any(|it| it.is_elsewhere))
    }

    pub fn reaches(&self, target: &Target) -> bool {
        !target.is_elsewhere || self.reach() != Some(Leave::Refused)
    }

    /// A place that weakens the manipulation below what mana needs leaves the mana alone.
    pub fn mana_given(&self) -> Option<i32> {
        self.design.mana.filter(|_| self.potency_of(Family::Manipulation) >= Some(MANA_LEVEL))
    }

    pub fn slots_given(&self) -> u32 {
        if self.potency_of(Family::Manipulation) >= Some(RACK_LEVEL) { self.design.rack } else { 0 }
    }
}
