//! A weapon and an attack's options: the swing that they make, or why they are refused.

use serde::{Deserialize, Serialize};

use super::swing::SEVERAL_TARGETS;
use super::{Combatant, Range, ShiftReason, Swing};
use crate::base::{Name, is_default};
use crate::game::rules::Colour;
use crate::game::rules::effect::{Condition, Does, Effect, Means, Stopped};
use crate::marvel::rules::behaviour::Reach;
use crate::marvel::rules::character::{Activity, Arm, MarvelSheet, Power};
use crate::marvel::rules::faserip::{Ability, Column};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Weapon {
    Bare(Column),
    /// The whole name of one of the attacker's powers.
    Power(Name),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    #[serde(default, skip_serializing_if = "is_default")]
    pub shift: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub pull: Option<Colour>,
    /// Replaces the weapon's own damage.
    #[serde(default, skip_serializing_if = "is_default")]
    pub damage: Option<u32>,
    /// How far a charge runs.
    #[serde(default, skip_serializing_if = "is_default")]
    pub areas: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CannotAttack {
    Stopped(Stopped),
    NoSuchPower(Name),
    NotAnAttack(Name),
    Powerless(Name),
    /// The cause is an effect that the GM keeps secret.
    Unexplained,
    OneTargetOnly(Column),
    CannotBePulled(Column),
    NoCharge,
    NoRoomToCharge,
    /// On ground, the distance gives a charge its areas.
    AreasOnGround,
    DoesNoDamage(Column),
    NeedsDamage(Column),
    RaisesDamage {
        own: u32,
    },
}

impl MarvelSheet {
    /// Refuses a power of a character who is powerless.
    pub fn check_not_lost(&self, means: Means, power: &Name) -> Result<(), CannotAttack> {
        if !self.has_lost(means) {
            Ok(())
        } else if self.is_secretly(Condition::Powerless) {
            Err(CannotAttack::Unexplained)
        } else {
            Err(CannotAttack::Powerless(power.clone()))
        }
    }
}

const DAMAGE_PER_AREA: u32 = 2;
pub(super) const LONGEST_CHARGE: u32 = 3;

impl Weapon {
    pub fn power_of<'s>(&self, sheet: &'s MarvelSheet) -> Option<&'s Power> {
        if let Self::Power(name) = self { sheet.power(name) } else { None }
    }

    /// Whether the weapon has no damage of its own, so that `damage` must be given.
    pub fn needs_damage(&self) -> bool {
        let uses_the_body =
            |column| matches!(column, Column::Blunt | Column::ThrowingBlunt | Column::Charging);
        matches!(*self, Self::Bare(column) if column.does_damage() && !uses_the_body(column))
    }

    /// The weapon's column, its own damage if it has any, and the rest of a power's attack.
    fn column_and_damage(
        &self,
        attacker: &MarvelSheet,
        areas: u32,
    ) -> Result<(Column, Option<u32>, Option<Arm>), CannotAttack> {
        let number = |ability| attacker.current(ability).amount();
        Ok(match self {
            Self::Bare(column @ (Column::Blunt | Column::ThrowingBlunt)) => {
                (*column, Some(number(Ability::Strength)), None)
            }
            Self::Bare(Column::Charging) => {
                (Column::Charging, Some(number(Ability::Endurance) + DAMAGE_PER_AREA * areas), None)
            }
            Self::Bare(column) => (*column, (!self.needs_damage()).then_some(0), None),
            Self::Power(name) => match attacker.powers.arm(name) {
                None if attacker.power(name).is_none() => {
                    return Err(CannotAttack::NoSuchPower(name.clone()));
                }
                None => return Err(CannotAttack::NotAnAttack(name.clone())),
                Some(arm) => {
                    attacker.check_not_lost(arm.means, name)?;
                    (arm.column, Some(arm.damage), Some(arm))
                }
            },
        })
    }

    pub(super) fn reach(&self, attacker: &MarvelSheet) -> Reach {
        let arm = if let Self::Power(name) = self { attacker.powers.arm(name) } else { None };
        arm.map(|it| it.reach).unwrap_or_default()
    }
}

impl Options {
    fn check(self, column: Column, targets: usize) -> Result<(), CannotAttack> {
        if targets > 1 && !column.reaches_several() {
            Err(CannotAttack::OneTargetOnly(column))
        } else if self.pull.is_some() && !column.can_be_pulled() {
            Err(CannotAttack::CannotBePulled(column))
        } else if self.areas.is_some() && column != Column::Charging {
            Err(CannotAttack::NoCharge)
        } else if self.damage.is_some() && !column.does_damage() {
            Err(CannotAttack::DoesNoDamage(column))
        } else {
            Ok(())
        }
    }
}

impl Combatant {
    /// Readies an attack on so many targets. Only a GM `may_raise` a weapon's damage.
    pub fn swing(
        &self,
        weapon: &Weapon,
        options: Options,
        targets: usize,
        may_raise: bool,
    ) -> Result<Swing, CannotAttack> {
        self.sheet.check_able(Activity::Any).map_err(CannotAttack::Stopped)?;
        let areas = options.areas.unwrap_or(1);
        let (column, own, arm) = weapon.column_and_damage(&self.sheet, areas)?;
        options.check(column, targets)?;
        let damage = match (options.damage, own) {
            (Some(given), Some(own)) if given > own && !may_raise => {
                return Err(CannotAttack::RaisesDamage { own });
            }
            (given, own) => given.or(own).ok_or(CannotAttack::NeedsDamage(column))?,
        };
        let source = (arm.map(|it| it.means), arm.and_then(|it| it.harm));
        let range = arm.map_or_else(
            || Range::of_bare(column, &self.sheet),
            |it| Range::of(it.reach, it.rank, &self.sheet),
        );
        let mut swing = Swing {
            pull: options.pull,
            range,
            ..Swing::new(&self.sheet, Some(column), column.ability(), damage, source)
        };
        swing.shift(ShiftReason::Called, options.shift);

        swing.shift(ShiftReason::SeveralTargets, if targets > 1 { SEVERAL_TARGETS } else { 0 });
        swing.shift(ShiftReason::Charge, if column == Column::Charging { areas as i32 } else { 0 });
        swing.shift(ShiftReason::Evasion, self.evasion_bonus().map_or(0, |(_, shift)| shift));
        Ok(swing)
    }

    /// The effect and the shift that last round's evasion gives to this round's first attack.
    pub(super) fn evasion_bonus(&self) -> Option<(&Effect, i32)> {
        let effects = &self.sheet.effects;
        effects.iter().find_map(|effect| match effect.does {
            Does::Opening(shift) if effects.turns_left(effect) == Some(1) => Some((effect, shift)),
            _ => None,
        })
    }

    pub(super) fn spend_evasion_bonus(&mut self) {
        let spent = self.evasion_bonus().map(|(effect, _)| effect.clone());
        self.sheet.effects.end(|effect| Some(effect) == spent.as_ref());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::marvel::rules::character::PowerKind;
    use crate::marvel::rules::fight::fixtures::*;

    #[test]
    fn damage_and_shifts_follow_the_weapon() {
        let mut own = fight()[HERO].clone();
        own.sheet.abilities[Ability::Strength as usize] = 23.into();
        let talent =
            |number| Power { helps: Some(Column::Energy), ..power(PowerKind::Talent, number) };
        own.sheet.powers =
            [power(PowerKind::Energy, 37), talent(1), talent(2)].into_iter().collect();
        let swing = |weapon, areas, targets| {
            let swing = own
                .swing(&weapon, Options { areas, ..Options::default() }, targets, false)
                .unwrap();
            (swing.damage, swing.shifts.iter().map(|(_, columns)| columns).sum::<i32>())
        };
        assert_eq!(swing(Weapon::Bare(Column::Blunt), None, 1), (23, 0));
        assert_eq!(swing(Weapon::Bare(Column::Blunt), None, 2), (23, -4));
        assert_eq!(swing(Weapon::Bare(Column::Charging), None, 1), (12, 1));
        assert_eq!(swing(Weapon::Bare(Column::Charging), Some(3), 1), (16, 3));
        assert_eq!(swing(Weapon::Bare(Column::Grappling), None, 1), (0, 0));
        assert_eq!(swing(Weapon::Power(name(37)), None, 1), (37, 1));
    }

    #[test]
    fn an_option_that_does_not_fit_the_column_is_refused() {
        let (own, plain) = (fight()[HERO].clone(), Options::default());
        let harder = Options { damage: Some(11), ..plain };
        for (column, options, targets, why) in [
            (Column::Edged, plain, 1, CannotAttack::NeedsDamage(Column::Edged)),
            (Column::Charging, plain, 2, CannotAttack::OneTargetOnly(Column::Charging)),
            (
                Column::Shooting,
                Options { pull: Some(Colour::Green), ..harder },
                1,
                CannotAttack::CannotBePulled(Column::Shooting),
            ),
            (Column::Blunt, Options { areas: Some(2), ..plain }, 1, CannotAttack::NoCharge),
            (Column::Grabbing, harder, 1, CannotAttack::DoesNoDamage(Column::Grabbing)),
            (Column::Blunt, harder, 1, CannotAttack::RaisesDamage { own: 10 }),
        ] {
            assert_eq!(own.swing(&Weapon::Bare(column), options, targets, false), Err(why));
        }
        assert_eq!(own.swing(&Weapon::Bare(Column::Blunt), harder, 1, true).unwrap().damage, 11);
    }
}
