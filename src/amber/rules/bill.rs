//! The control check on a spell's cost, and the payment of its energy.

use serde::{Deserialize, Serialize};

use super::{Design, Place, Points, Sorcerer};
use crate::base::{Name, limits};

const STRAIN_MINUTES_PER_POINT: u32 = 15;
const FATIGUE_MINUTES_PER_POINT: u32 = 5;

/// A spell's cost, with the sorcerer's limits at the time of the cast.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ControlCheck {
    pub cost: u32,
    safe_hundredths: i64,
    pub fumble_limit: i64,
}

impl ControlCheck {
    pub fn of(design: &Design, sorcerer: &Sorcerer) -> Self {
        let (cost, fumble_limit) = (design.cost(), sorcerer.fumble_limit());
        Self { cost, safe_hundredths: sorcerer.safe_limit().0, fumble_limit }
    }

    pub fn safe_limit(self) -> Points {
        Points(self.safe_hundredths)
    }

    /// Whole points beyond the safe limit, rounded up.
    pub fn excess(self) -> u32 {
        let hundredths = i64::from(self.cost) * 100 - self.safe_hundredths;
        hundredths.max(0).unsigned_abs().div_ceil(100) as u32
    }

    pub fn strain(self) -> u32 {
        self.excess() * STRAIN_MINUTES_PER_POINT
    }

    pub fn fumbles(self) -> bool {
        i64::from(self.cost) > self.fumble_limit
    }
}

/// Where each point of a spell's energy came from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bill {
    pub control: ControlCheck,
    pub mana: i32,
    /// The cost after ambient mana.
    pub due: u32,
    pub from_generators: u32,
    pub from_pool: u32,
    pub from_providers: Vec<(Name, u32)>,
    pub from_self: u32,
    pub minutes: u64,
}

impl Bill {
    /// Draws on generators, the pool (if `tap`), providers and last the sorcerer, in that order.
    pub(super) fn pay(
        design: &Design,
        sorcerer: &mut Sorcerer,
        place: &mut Place,
        tap: bool,
    ) -> Self {
        let control = ControlCheck::of(design, sorcerer);
        let due = control.cost.saturating_add_signed(-place.ambient());
        let from_generators = due.min(sorcerer.items.iter().map(|item| item.generates).sum());
        let mut unpaid = due - from_generators;
        // A spell that makes the mana negative puts the pool out of reach.
        let tap = tap && place.ambient() >= 0;
        let from_pool = place.pool.as_mut().filter(|_| tap).map_or(0, |pool| pool.draw(unpaid));
        unpaid -= from_pool;
        let mut from_providers = Vec::new();
        for item in &mut sorcerer.items {
            let drawn = item.store.as_mut().map_or(0, |store| store.draw(unpaid));
            if drawn > 0 {
                from_providers.push((item.name.clone(), drawn));
                unpaid -= drawn;
            }
        }
        let bill = Self {
            control,
            mana: place.ambient(),
            due,
            from_generators,
            from_pool,
            from_providers,
            from_self: unpaid,
            minutes: design.minutes(sorcerer),
        };
        sorcerer.strain = (sorcerer.strain + control.strain()).min(limits::FIGURE);
        sorcerer.fatigue = (sorcerer.fatigue + bill.fatigue()).min(limits::FIGURE);
        bill
    }

    pub fn provided(&self) -> u32 {
        self.from_providers.iter().map(|(_, drawn)| drawn).sum()
    }

    pub fn fatigue(&self) -> u32 {
        self.from_self * FATIGUE_MINUTES_PER_POINT
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::amber::rules::examples::{design, place, sorcerer};
    use crate::amber::rules::{Item, PlaceKind, Reserve};

    #[test]
    fn each_point_beyond_the_safe_limit_is_rounded_up_and_strains() {
        let spell = design("damage 4");
        for (brute, strain, fumbles) in
            [("5", 0, false), ("4.99", 15, false), ("4", 15, false), ("3.99", 30, true)]
        {
            let control = ControlCheck::of(&spell, &sorcerer(brute, "0", "1"));
            assert_eq!(
                (control.cost, control.strain(), control.fumbles()),
                (6, strain, fumbles),
                "{brute}"
            );
        }
    }

    #[test]
    fn energy_comes_from_generators_then_the_pool_then_providers_then_the_caster() {
        let item = |generator, provider| Item::bought(Name::clipped("I"), generator, provider, 0);
        for (tap, drawn) in [(true, [1, 3, 5, 5]), (false, [1, 0, 5, 8])] {
            let mut caster = sorcerer("20", "0", "0");
            caster.items.extend([item(None, Some(1)), item(Some(2), None)].into_iter().flatten());
            let mut here = Place { pool: Some(Reserve::full(3)), ..place(PlaceKind::Shadow, 2) };
            let bill = Bill::pay(&design("damage 8, damage 4"), &mut caster, &mut here, tap);
            assert_eq!(
                [bill.from_generators, bill.from_pool, bill.provided(), bill.from_self],
                drawn
            );
            assert_eq!((bill.due, caster.fatigue), (14, 5 * drawn[3]));
        }
    }

    #[test]
    fn ambient_mana_changes_what_is_due_but_not_the_strain() {
        for (mana, due) in [(-4, 10), (0, 6), (10, 0)] {
            let (mut caster, mut here) = (sorcerer("5", "0", "0"), place(PlaceKind::Shadow, mana));
            let bill = Bill::pay(&design("damage 4"), &mut caster, &mut here, true);
            assert_eq!((bill.due, caster.strain), (due, 15));
        }
    }
}
