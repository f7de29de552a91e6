//! A crafted spell: its parts, its price and its casting time.

use serde::{Deserialize, Serialize};

use super::microspell::HIGHEST_LEVEL;
use super::{Family, Microspell, PlaceKind, Sorcerer, Timing};
use crate::base::{Name, is_default, keywords};

keywords! {
    #[derive(Default)]
    Range { Touch = "touch", #[default] Near = "near", Far = "far", Sight = "sight", Arcane = "arcane" }
}

keywords! {
    #[derive(Default)]
    Duration {
        Momentary = "momentary",
        #[default]
        Hour = "hour",
        Week = "week",
        Year = "year",
        Permanent = "permanent",
    }
}

keywords! {
    #[derive(Default)]
    Area { #[default] One = "one", Several = "several", Horde = "horde", Army = "army", Shadow = "shadow" }
}

keywords! {
    /// How well a target resists intrusive spells, from the weakest to the strongest.
    #[derive(Default)]
    Nature {
        Ordinary = "ordinary",
        #[default]
        Magical = "magical",
        Powerful = "powerful",
        Real = "real",
        TruePower = "true-power",
    }
}

keywords! {
    /// What a place can change about a spell, if it is bent so as to keep its potency.
    Axis { Range = "range", Duration = "duration", Area = "area" }
}

pub const MOST_LYNCHPINS: u32 = 100;
/// The levels of manipulation that change a place's mana, and that make a rack.
pub(super) const MANA_LEVEL: i32 = 8;
pub(super) const RACK_LEVEL: i32 = 4;
const STEP_COSTS: [i32; 5] = [-1, 0, 1, 2, 4];
const AREA_COSTS: [i32; 5] = [0, 1, 2, 4, 8];
const MICROSPELL_COST: i32 = 2;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Design {
    pub name: Name,
    pub microspells: Vec<Microspell>,
    pub range: Range,
    pub duration: Duration,
    pub area: Area,
    /// None unless the spell is intrusive.
    pub nature: Option<Nature>,
    /// The spell must overcome each target's Psyche Finesse.
    pub contest: bool,
    /// How many details are left blank until the spell is released.
    pub lynchpins: u32,
    pub designed_for: PlaceKind,
    pub careful: Option<Axis>,
    pub supply: bool,
    /// No kind of place changes the spell.
    pub shadow_sorcery: bool,
    /// Empty, or one name for each lynchpin.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lynchpin_names: Vec<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub note: Option<String>,
    /// Its maker learns when its ward stops a spell, or is passed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub alarm: bool,
    /// The ambient mana that it gives its place.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mana: Option<i32>,
    /// The slots for hung spells that it gives its caster.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rack: u32,
    /// Set only on a hung copy, to when it was hung.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hung: Option<Timing>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CannotCraft {
    NoMicrospells,
    TooManyMicrospells {
        asked: usize,
    },
    NeedsPowerType(Microspell),
    NeedsCarefulMagic,
    NeedsShadowSorcery,
    /// Shadow Sorcery has neither openings nor manipulations.
    NeedsTrueSorcery(Family),
    AlarmWithoutWard,
    ManaWithoutItsParts,
    RackWithoutItsParts,
}

impl Design {
    /// A spell with every modifier at its default.
    pub fn plain(name: Name, microspells: Vec<Microspell>) -> Self {
        Self {
            name,
            microspells,
            range: Range::default(),
            duration: Duration::default(),
            area: Area::default(),
            nature: None,
            contest: false,
            lynchpins: 0,
            designed_for: PlaceKind::default(),
            careful: None,
            supply: false,
            shadow_sorcery: false,
            lynchpin_names: Vec::new(),
            note: None,
            alarm: false,
            mana: None,
            rack: 0,
            hung: None,
        }
    }

    pub fn check(&self, sorcerer: &Sorcerer) -> Result<(), CannotCraft> {
        let at_top_level =
            self.microspells.iter().find(|piece| piece.level() == Some(HIGHEST_LEVEL));
        if self.microspells.is_empty() {
            Err(CannotCraft::NoMicrospells)
        } else if self.microspells.len() > sorcerer.most_microspells() {
            Err(CannotCraft::TooManyMicrospells { asked: self.microspells.len() })
        } else if let Some(&piece) = at_top_level.filter(|_| !sorcerer.power_type) {
            Err(CannotCraft::NeedsPowerType(piece))
        } else if self.careful.is_some() && !sorcerer.careful {
            Err(CannotCraft::NeedsCarefulMagic)
        } else if self.shadow_sorcery && !sorcerer.has_shadow_sorcery() {
            Err(CannotCraft::NeedsShadowSorcery)
        } else if let Some(family) = [Family::Opening, Family::Manipulation]
            .into_iter()
            .find(|&it| self.shadow_sorcery && self.has(it))
        {
            Err(CannotCraft::NeedsTrueSorcery(family))
        } else {
            self.check_extras()
        }
    }

    /// Checks the options that cost nothing, and need certain microspells.
    pub fn check_extras(&self) -> Result<(), CannotCraft> {
        if self.alarm && !self.has(Family::Protection) {
            Err(CannotCraft::AlarmWithoutWard)
        } else if self.mana.is_some() && !self.can_change_mana() {
            Err(CannotCraft::ManaWithoutItsParts)
        } else if self.rack > 0 && !self.can_make_a_rack() {
            Err(CannotCraft::RackWithoutItsParts)
        } else {
            Ok(())
        }
    }

    pub fn can_change_mana(&self) -> bool {
        self.manipulates_at(MANA_LEVEL) && self.has(Family::Energy)
    }

    pub fn can_make_a_rack(&self) -> bool {
        self.manipulates_at(RACK_LEVEL)
    }

    fn manipulates_at(&self, level: i32) -> bool {
        self.microspells
            .iter()
            .any(|piece| piece.family == Family::Manipulation && piece.level() >= Some(level))
    }

    /// The steps of potency that this spell gains in a kind of place.
    pub(super) fn figure(&self, kind: PlaceKind) -> i32 {
        if self.shadow_sorcery { 0 } else { kind.figure() }
    }

    /// The position on the ladder that makes up for the place that the spell is designed for.
    pub(super) fn paid_rung(&self, piece: Microspell) -> Option<usize> {
        let rung = piece.rung()?.saturating_add_signed(-self.figure(self.designed_for) as isize);
        Some(rung.min(piece.family.ladder().len() - 1))
    }

    pub fn paid_level(&self, piece: Microspell) -> Option<i32> {
        Some(piece.family.ladder()[self.paid_rung(piece)?])
    }

    pub fn microspell_cost(&self, piece: Microspell) -> i32 {
        MICROSPELL_COST + self.paid_level(piece).unwrap_or(0)
    }

    /// The costs of range, duration, area and nature, in that order.
    pub fn modifier_costs(&self) -> [i32; 4] {
        [
            STEP_COSTS[self.range as usize],
            STEP_COSTS[self.duration as usize],
            AREA_COSTS[self.area as usize],
            self.nature.map_or(0, |nature| STEP_COSTS[nature as usize]),
        ]
    }

    /// The sum of the bill. Unlike the cost, it can be negative.
    pub fn sum(&self) -> i32 {
        let pieces = self.microspells.iter().map(|&piece| self.microspell_cost(piece));
        pieces.chain(self.modifier_costs()).sum()
    }

    pub fn cost(&self) -> u32 {
        self.sum().max(0).unsigned_abs()
    }

    pub fn has(&self, family: Family) -> bool {
        self.microspells.iter().any(|piece| piece.family == family)
    }

    /// Whether the spell has a supply of mana, which a permanent spell needs to outlast a century.
    pub fn is_supplied(&self) -> bool {
        self.supply || self.has(Family::Energy)
    }

    /// The steps of casting: one for each microspell, and one for Careful Magic.
    pub fn steps(&self) -> u64 {
        self.microspells.len() as u64 + u64::from(self.careful.is_some())
    }

    /// The casting time, rounded up. Each lynchpin adds a sixth.
    pub fn minutes(&self, sorcerer: &Sorcerer) -> u64 {
        let sixths = u64::from(6 + self.lynchpins);
        (self.steps() * sorcerer.pace().0.unsigned_abs() * sixths).div_ceil(600)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::amber::rules::examples::{design, sorcerer};

    #[test]
    fn the_sources_teleports_into_amber_cost_20_and_12() {
        for (opening, cost) in [("opening 4", 20), ("opening 2", 12)] {
            let teleport = Design {
                range: Range::Touch,
                duration: Duration::Momentary,
                nature: Some(Nature::TruePower),
                designed_for: PlaceKind::Amber,
                ..design(opening)
            };
            assert_eq!(teleport.cost(), cost);
        }
    }

    #[test]
    fn a_paid_level_stays_on_its_ladder_and_a_cost_is_never_negative() {
        let for_the_heart = |pieces| Design { designed_for: PlaceKind::Heart, ..design(pieces) };
        assert_eq!(for_the_heart("opening 2").cost(), 3);
        let cheap = Design { range: Range::Touch, ..for_the_heart("damage -1") };
        assert_eq!((cheap.sum(), cheap.cost()), (-1, 0));
    }

    #[test]
    fn crafting_needs_enough_finesse_and_the_right_arts() {
        let novice = sorcerer("8", "1", "2");
        let adept = Sorcerer { power_type: true, careful: true, ..sorcerer("8", "1.01", "2") };
        let strongest = design("damage 8");
        for (spell, why) in [
            (design("utility, utility"), CannotCraft::TooManyMicrospells { asked: 2 }),
            (strongest.clone(), CannotCraft::NeedsPowerType(strongest.microspells[0])),
            (
                Design { careful: Some(Axis::Area), ..design("utility") },
                CannotCraft::NeedsCarefulMagic,
            ),
        ] {
            assert_eq!((spell.check(&novice), spell.check(&adept)), (Err(why), Ok(())));
        }
    }

    #[test]
    fn casting_time_counts_care_and_lynchpins_and_is_rounded_up() {
        for (careful, lynchpins, minutes) in
            [(None, 0, 50), (Some(Axis::Range), 0, 75), (None, 1, 59), (None, 6, 100)]
        {
            let spell = Design { careful, lynchpins, ..design("damage 2, utility") };
            assert_eq!(spell.minutes(&sorcerer("8", "4", "5")), minutes);
        }
    }
}
