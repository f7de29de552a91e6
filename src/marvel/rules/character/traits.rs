//! What is true of a character just now, from their effects and from powers that are always on.

use std::ops::Deref;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{MarvelSheet, Power};
use crate::base::{Keyword, Name, is_default, limits};
use crate::game::rules::Rank;
use crate::game::rules::effect::{Condition, Does, Effect, Harm, Means, Subject, Ward};
use crate::marvel::rules::behaviour::{Catalogued, Operation, Reach, Use, When};
use crate::marvel::rules::faserip::{Ability, Column, Rating};

/// A character's powers. Cloning is cheap.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Powers {
    list: Arc<[Power]>,
    /// What the uses that are always on do, each with its power's kind and its place in `list`.
    passive: Arc<[(Does, Means, usize)]>,
    /// The ordinary attack of each power in `list`, if it has one.
    arms: Arc<[Option<Arm>]>,
}

/// What an attack needs to know of a weapon, or of a power that strikes like one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arm {
    pub column: Column,
    pub damage: u32,
    pub rank: Rank,
    pub reach: Reach,
    pub means: Means,
    pub harm: Option<Harm>,
}

impl Arm {
    fn of(power: &Power, uses: &[Use]) -> Option<Self> {
        let attack = uses.iter().find(|it| it.when == When::Action && it.harms())?;
        let (column, rank) = (attack.strike()?, power.rank_for(attack));
        Some(Self {
            column,
            damage: attack.rank.applied_to(rank).amount(),
            rank: rank.rank(),
            reach: attack.reach,
            means: power.means(),
            harm: attack.harm,
        })
    }
}

impl Powers {
    pub fn arm(&self, name: &Name) -> Option<Arm> {
        self.arms[self.list.iter().position(|power| power.name.is(name))?]
    }
}

/// One thing that an effect or a power does to its bearer.
#[derive(Clone, Copy)]
pub struct Trait<'a> {
    pub does: &'a Does,
    pub name: &'a Name,
    pub means: Means,
    /// None for a power that is always on.
    pub effect: Option<&'a Effect>,
}

/// What an attack or a use is made of, which decides what stops it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Essence {
    #[serde(default, skip_serializing_if = "is_default")]
    pub harm: Option<Harm>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub magic: bool,
}

/// The shifts of one roll, by their causes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shifts {
    pub dodging: i32,
    pub lost_endurance: i32,
    pub effects: i32,
    /// Only the best talent counts.
    pub talent: i32,
}

const LOST_ENDURANCE_SHIFT: i32 = -2;

impl FromIterator<Power> for Powers {
    fn from_iter<I: IntoIterator<Item = Power>>(powers: I) -> Self {
        let (list, mut passive): (Arc<[Power]>, _) = (powers.into_iter().collect(), Vec::new());
        let mut arms = Vec::new();
        for (place, power) in list.iter().enumerate() {
            let uses = power.uses();
            arms.push(Arm::of(power, &uses));
            for one in uses.iter().filter(|it| it.when == When::Always) {
                passive.extend(
                    power.lasting(one).into_iter().map(|does| (does, power.means(), place)),
                );
            }
        }
        Self { list, passive: passive.into(), arms: arms.into() }
    }
}

impl Deref for Powers {
    type Target = [Power];

    fn deref(&self) -> &[Power] {
        &self.list
    }
}

impl Essence {
    /// Whether a ward against `kind` covers it, by its type or as magic.
    pub fn is(self, kind: Harm) -> bool {
        self.harm == Some(kind) || (self.magic && kind == Harm::Magic)
    }
}

impl Shifts {
    pub fn total(self) -> i32 {
        self.dodging + self.lost_endurance + self.effects + self.talent
    }
}

impl MarvelSheet {
    /// Leaves out what a stronger effect of the same name outranks and, for a character who is
    /// powerless, all that their own powers do.
    pub fn traits(&self) -> impl Iterator<Item = Trait<'_>> {
        let is_powerless = self.effects.iter().any(|it| it.gives(Condition::Powerless));
        let has_namesakes = self.effects.iter().any(|it| it.copy > 0);
        let passive = self.powers.passive.iter().map(|(does, means, place)| Trait {
            does,
            name: &self.powers[*place].name,
            means: *means,
            effect: None,
        });
        let borne = self.effects.iter().flat_map(move |effect| {
            let counted = effect
                .parts()
                .filter(move |part| !(has_namesakes && self.effects.is_outranked(effect, part)));
            counted.map(move |does| Trait {
                does,
                name: &effect.name,
                means: effect.means,
                effect: Some(effect),
            })
        });
        let is_own = |it: &Trait<'_>| {
            it.effect.is_none_or(|effect| {
                effect.maker == Some(self.effects.bearer) && !effect.is_hostile()
            })
        };
        passive
            .chain(borne)
            .filter(move |it| !(is_powerless && it.means == Means::Power && is_own(it)))
    }

    /// Whether the character has a condition, or another that implies it.
    pub fn is(&self, condition: Condition) -> bool {
        self.is_through(self.traits(), condition)
    }

    /// Whether only the GM's secret effects give the condition, so that no reply may name it.
    pub fn is_secretly(&self, condition: Condition) -> bool {
        let known = self.traits().filter(|it| !it.effect.is_some_and(Effect::is_known_only_to_gms));
        self.is(condition) && !self.is_through(known, condition)
    }

    fn is_through<'a>(
        &self,
        traits: impl Iterator<Item = Trait<'a>>,
        condition: Condition,
    ) -> bool {
        let given = traits.filter_map(|it| it.does.condition());
        given.chain(self.astral.then_some(Condition::Astral)).any(|it| it.implies(condition))
    }

    pub fn is_blind(&self) -> bool {
        self.is(Condition::Blinded) && !self.is(Condition::Seeing)
    }

    pub fn is_banished(&self) -> bool {
        self.effects.has(|does| *does == Does::Banished)
    }

    /// Whether the character is powerless, and this kind of thing is lost with their powers.
    pub fn has_lost(&self, means: Means) -> bool {
        means == Means::Power && self.is(Condition::Powerless)
    }

    pub fn power(&self, name: &Name) -> Option<&Power> {
        self.powers.iter().find(|power| power.name.is(name))
    }

    /// The talent that a roll names, by its own name or its catalogue entry's, and its shift.
    pub fn named_talent(&self, name: &Name) -> Option<(&Power, i32)> {
        let entry = Catalogued::named(name, Means::Talent).map(|it| &it.name);
        let is_meant = |it: &&Power| {
            it.name.is(name) || entry.is_some() && it.entry().map(|own| &own.name) == entry
        };
        let best = |power: &Power| {
            let uses = power.uses();
            let operations =
                uses.iter().filter(|it| it.when == When::Named).flat_map(|it| &it.does);
            operations
                .filter_map(|it| {
                    if let Operation::Shift(_, columns) = *it { Some(columns) } else { None }
                })
                .max()
        };
        self.powers.iter().filter(is_meant).find_map(|power| Some((power, best(power)?)))
    }

    /// The shifts of a roll that is any of `subjects`. For a roll to avoid, `harm` is its type.
    pub fn shifts(&self, subjects: &[Option<Subject>], harm: Option<Harm>) -> Shifts {
        let is_a_feat = subjects.contains(&Some(Subject::Feats));
        let lost_endurance =
            if is_a_feat && self.lost_endurance > 0 { LOST_ENDURANCE_SHIFT } else { 0 };
        let mut shifts = Shifts { lost_endurance, ..Shifts::default() };
        for Trait { does, means, .. } in self.traits() {
            let columns = match *does {
                Does::Shifts(subject, columns, only)
                    if subjects.contains(&Some(subject))
                        && only.is_none_or(|only| Some(only) == harm) =>
                {
                    columns
                }
                _ if is_a_feat => does.shift(),
                _ => 0,
            };
            match does {
                Does::Dodging(_) => shifts.dodging += columns,
                _ if means == Means::Talent => shifts.talent = shifts.talent.max(columns),
                _ => shifts.effects += columns,
            }
        }
        shifts
    }

    /// The shift of a roll that no shift of every FEAT applies to, such as a check.
    pub fn shift_of(&self, subject: impl Keyword) -> i32 {
        self.shifts(&[Subject::of(subject)], None).total()
    }

    /// An ability after every `raise`. Several give the best of their results, and do not add up.
    pub(super) fn raised(&self, ability: Ability) -> Rating {
        let own = self.listed(ability);
        let raised = self.traits().filter_map(|it| match *it.does {
            Does::Raises(subject, number) if subject.word() == ability.word() => {
                Some(Rating::from(number.min(limits::FIGURE)))
            }
            _ => None,
        });
        raised
            .map(|to| if to.rank() > own.rank() { to } else { own.shifted(1) })
            .max()
            .unwrap_or(own)
    }

    /// The column for a roll to resist or avoid something: the ability, or a better resistance.
    pub fn to_avoid(&self, ability: Ability, essence: Essence) -> Rank {
        let shift = self.shifts(&[Some(Subject::Avoid)], essence.harm).total();
        self.current(ability).rank().shifted(shift).max(self.resistance_to(essence))
    }

    /// The rank of the best resistance that applies, or Shift 0.
    pub fn resistance_to(&self, essence: Essence) -> Rank {
        let resistances = self.traits().filter_map(|it| match *it.does {
            Does::Wards(Ward::Resistance, kind, number) if essence.is(kind) => {
                Some(Rank::of_number(number))
            }
            _ => None,
        });
        resistances.fold(Rank::SHIFT_0, Rank::max)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::marvel::rules::magic::testing::mage;

    fn with(powers: &[(&str, Means)]) -> MarvelSheet {
        let power = |&(name, means): &(&str, Means)| Power {
            rank: Some(75.into()),
            ..Power::listed(Name::clipped(name), means)
        };
        MarvelSheet { powers: powers.iter().map(power).collect(), ..mage() }
    }

    #[test]
    fn the_powerless_lose_their_powers_and_keep_their_talents() {
        let mut sheet = with(&[("Body Armor", Means::Power), ("Guns", Means::Talent)]);
        sheet.effects.add(Effect::named("a", Does::Gives(Condition::Powerless)));
        assert_eq!(
            Vec::from_iter(sheet.traits().map(|it| it.means)),
            [Means::Talent, Means::Spell]
        );
    }

    #[test]
    fn a_raise_gives_its_rank_or_else_one_more() {
        for (number, wanted) in [(30, 30), (10, 20), (4, 20)] {
            let mut sheet = mage();
            sheet.effects.add(Effect::named("a", Does::Raises(Subject::Strength, number)));
            assert_eq!((sheet.current(Ability::Strength).amount(), sheet.health_max), (wanted, 40));
        }
    }

    #[test]
    fn a_roll_to_avoid_takes_a_better_resistance_and_no_hindrance() {
        let mut sheet = mage();
        sheet.effects.add(Effect::named("a", Does::Wards(Ward::Resistance, Harm::Fire, 30)));
        sheet.effects.add(Effect::named("b", Does::Hinders(-2)));
        let column =
            |harm| sheet.to_avoid(Ability::Endurance, Essence { harm: Some(harm), magic: false });
        assert_eq!([Harm::Fire, Harm::Cold].map(column), [Rank::REMARKABLE, Rank::GOOD]);
    }
}
