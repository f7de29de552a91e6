//! What a fighter can do now.

use super::Fighter;
use crate::base::{Name, keywords};
use crate::game::{Game, Result};
use crate::marvel::feats::RollFeat;
use crate::marvel::rules::behaviour::Use;
use crate::marvel::rules::character::{Activity, MarvelSheet, Power};
use crate::marvel::rules::faserip::Column;
use crate::marvel::rules::fight::{Attack, Defend, Effort, Weapon};
use crate::marvel::rules::magic::{Energy, Spell};
use crate::marvel::uses::UsePower;
use crate::play::Action;

/// The attacks that need no weapon.
const BARE: [Column; 5] =
    [Column::Blunt, Column::Grappling, Column::Charging, Column::ThrowingBlunt, Column::Grabbing];

/// One thing that can be done.
#[derive(Clone, PartialEq)]
pub enum Offer {
    /// A power is listed here whatever it does.
    Attack(Weapon),
    Spell(Name),
    Defence(Effort),
    /// A FEAT, which does not take the fighter's action.
    Roll,
}

keywords! {
 /// The kind of action that a panel is for, outside a fight.
 Focus { Attack = "attack", Power = "power", Defence = "defence" }
}

impl Focus {
    pub fn admits(self, offer: &Offer, sheet: &MarvelSheet) -> bool {
        match (self, offer) {
            (Self::Attack, Offer::Attack(with)) => {
                with.power_of(sheet).is_none_or(|it| it.attack().is_some())
            }
            (Self::Power, Offer::Attack(Weapon::Power(_))) | (Self::Defence, Offer::Defence(_)) => {
                true
            }
            _ => false,
        }
    }
}

impl Offer {
    pub fn of(action: &dyn Action) -> Option<Self> {
        let attack = action.get::<Attack>().map(|it| Self::Attack(it.with.clone()));
        let defence = action.get::<Defend>().map(|it| Self::Defence(it.how));
        let power =
            action.get::<UsePower>().map(|it| Self::Attack(Weapon::Power(it.power.clone())));
        attack
            .or(defence)
            .or(power)
            .or(action.get::<RollFeat>().map(|_| Self::Roll))
            .or_else(|| action.spell().cloned().map(Self::Spell))
    }

    /// The uses of a spell or a power, for the fighter who has it.
    pub fn uses(&self, game: &Game<'_>, of: &Fighter) -> Result<Vec<Use>> {
        match self {
            Self::Spell(name) => game.uses_of_spell(of.character.id, name),
            Self::Attack(weapon) => {
                Ok(weapon.power_of(of.marvel()).map(Power::actions).unwrap_or_default())
            }
            Self::Defence(_) | Self::Roll => Ok(Vec::new()),
        }
    }

    /// All that these fighters can do together now. A gang can only attack.
    pub fn all(game: &Game<'_>, by: &[&Fighter]) -> Result<Vec<Self>> {
        let (first, mut offers) = (by[0], Vec::new());
        let (id, sheet) = (first.character.id, first.marvel());
        if by.iter().any(|it| it.marvel().can_act()) {
            let mut powers = sheet.powers.to_vec();
            let all_have =
                |power: &Power| by[1..].iter().all(|it| it.marvel().power(&power.name).is_some());
            powers
                .retain(|it| it.column().is_some() && all_have(it) && !sheet.has_lost(it.means()));
            powers.sort_by_key(|power| std::cmp::Reverse(power.amount()));
            offers.extend(
                powers
                    .into_iter()
                    .map(|power| Weapon::Power(power.name))
                    .chain([Weapon::Bare(BARE[0])])
                    .map(Self::Attack),
            );
        }
        if by.len() == 1 && sheet.able_to_cast().is_ok() {
            let is_free =
                sheet.can_act() && sheet.barred_from_outer_spells(game.settings().rules).is_none();
            let spells = game
                .peek_all::<Spell>(id)?
                .into_iter()
                .filter(|it| is_free || it.energy == Energy::Personal);
            offers.extend(spells.map(|spell| Self::Spell(spell.name)));
        }
        let is_usable = |one: &Use| sheet.check_able(Activity::of_power(one.harm)).is_ok();
        let others = sheet.powers.iter().filter(|it| {
            by.len() == 1 && !sheet.has_lost(it.means()) && it.actions().iter().any(is_usable)
        });
        let others = Vec::from_iter(
            others
                .map(|it| Self::Attack(Weapon::Power(it.name.clone())))
                .filter(|it| !offers.contains(it)),
        );
        offers.extend(others);
        let can_try = |effort: &&Effort| {
            by.len() == 1 && effort.challenge(sheet, 0, game.settings().rules).is_ok()
        };
        let (escapes, stances): (Vec<_>, Vec<_>) =
            Effort::DEFENCES.iter().filter(can_try).partition(|&&it| it == Effort::Escape);
        offers.splice(0..0, escapes.into_iter().map(|&it| Self::Defence(it)));
        offers.extend(stances.into_iter().map(|&it| Self::Defence(it)));
        offers.extend((by.len() == 1 && sheet.can_act()).then_some(Self::Roll));
        offers.extend(
            BARE[1..]
                .iter()
                .filter(|_| by.iter().any(|it| it.marvel().can_act()))
                .map(|&it| Self::Attack(Weapon::Bare(it))),
        );
        Ok(offers)
    }
}
