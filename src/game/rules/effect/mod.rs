//! Effects on a character. An effect ends at a turn of the clock, and is never counted down.

mod enchantment;
mod list;
mod pace;
mod release;
mod vocabulary;

use serde::{Deserialize, Serialize};

use super::{CharacterId, Colour, Rank, Visibility};
use crate::base::{Name, is_default};

pub use enchantment::{Elsewhere, Enchantment, Gate};
pub use list::{Effects, Moment};
pub use pace::{Pace, TICKS_PER_TURN};
pub use release::{Bearer, Lifted, release};
pub use vocabulary::{Condition, Gait, Harm, Means, Subject, Ward};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Effect {
    pub name: Name,
    pub does: Does,
    /// What else it does, if the use that made it has several lasting operations.
    #[serde(default, skip_serializing_if = "is_default")]
    pub also: Vec<Does>,
    /// The rank of the spell or the power that made it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rank: Option<Rank>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub means: Means,
    /// The use that made it was an attack.
    #[serde(default, skip_serializing_if = "is_default")]
    pub harms: bool,
    /// The turn of the clock at which it is gone. None lasts until it is ended.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ends: Option<u64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub pace: Pace,
    /// A secret cast made it, or the GM added it in secret.
    #[serde(default, skip_serializing_if = "is_default")]
    pub secret: bool,
    /// The entry that made it, and its place in that entry. This orders effects by age.
    pub made: (u32, u32),
    /// This tells apart effects that are otherwise the same, such as two makers' spells.
    #[serde(default, skip_serializing_if = "is_default")]
    pub copy: u32,
    /// Whoever holds the bearer, or cast the spell.
    #[serde(default, skip_serializing_if = "is_default")]
    pub maker: Option<CharacterId>,
    /// The key of the maker's effect that sustains this one. The two end together.
    #[serde(default, skip_serializing_if = "is_default")]
    pub upkeep: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub retry: Option<Retry>,
    /// Its spell lasts until it is ended, so it outlasts a fight.
    #[serde(default, skip_serializing_if = "is_default")]
    pub open: bool,
    /// A zone gave it, so it ends when its bearer leaves that area.
    #[serde(default, skip_serializing_if = "is_default")]
    pub of_a_zone: bool,
    /// For an effect that came in a file, and so has no entry: the channel in which it was made. An
    /// empty name stands for every channel.
    #[serde(default, skip_serializing_if = "is_default")]
    pub channel: Option<String>,
}

/// The FEAT that resists a spell or avoids a power, which the bearer can try again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Retry {
    /// With None, any green FEAT will do.
    pub intensity: Option<Rank>,
    pub automatic_feats: bool,
    /// The ability, if it is not Psyche.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ability: Option<Subject>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub harm: Option<Harm>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Does {
    /// Psyche is one rank lower.
    Backlash,
    /// The bearer keeps the spell of this name up on these targets, or on themselves if there are
    /// none.
    Sustains(Vec<Name>),
    /// A spell of this name has healed the bearer on this day of the game.
    Healed {
        day: u64,
    },
    /// The shift that an evasion gives to the first attack of the next round.
    Opening(i32),
    /// Knocked out or Dazed.
    Stunned,
    PartlyHeld,
    Held,
    /// The shift of attacks that can be dodged.
    Dodging(i32),
    Evading(Colour),
    /// This, `Armour` and `Shield` hold the damage that they stop.
    Blocking(u32),
    Armour(u32),
    Shield(u32),
    Dying {
        holding_on: bool,
    },
    Dead,
    /// The Intensity to escape it.
    Binds(Rank),
    Hinders(i32),
    Stops,
    /// It is only listed, for the table to remember.
    Marks,
    ForceField(u32),
    /// Armour with a second figure, against energy.
    SplitArmour(u32, u32),
    Wards(Ward, Harm, u32),
    /// A shift of rolls to avoid is for one kind of harm, or with None for all.
    Shifts(Subject, i32, Option<Harm>),
    /// An ability, and the rank number that it has at least.
    Raises(Subject, u32),
    Moves(Gait, Rank),
    Regenerates,
    /// Any condition but those that `Binds` and `Stops` give.
    Gives(Condition),
    /// The bearer keeps summoned creatures here.
    Summons,
    /// The bearer was summoned by the effect's maker, and vanishes when this effect ends.
    Serves,
    /// The bearer keeps up a zone in an area of the fight, such as a wall of fire.
    Zone(Elsewhere),
    Banished,
    /// Psyche is at most Typical.
    Exhausted,
    /// The GM added it by hand.
    Ruled {
        shift: i32,
        stops: bool,
    },
    /// An Amber spell that is active.
    Sorcery(Enchantment),
}

impl Does {
    /// Whether it is shown on its holder, and can be ended, under its name.
    pub fn is_listed(&self) -> bool {
        let is_unnamed = matches!(
            self,
            Self::Backlash
                | Self::Sustains(_)
                | Self::Healed { .. }
                | Self::Opening(_)
                | Self::Serves
        );
        !is_unnamed && self.elsewhere().is_none()
    }

    pub fn enchantment(&self) -> Option<&Enchantment> {
        if let Self::Sorcery(enchantment) = self { Some(enchantment) } else { None }
    }

    /// The place or the stranger that a zone or an Amber spell is on, if it is not on its holder.
    pub fn elsewhere(&self) -> Option<&Elsewhere> {
        if let Self::Zone(area) = self {
            Some(area)
        } else {
            self.enchantment()?.elsewhere.as_ref()
        }
    }

    /// The shift of its bearer's own FEATs.
    pub fn shift(&self) -> i32 {
        match self {
            Self::PartlyHeld | Self::Dodging(_) => -2,
            Self::Hinders(shift) | Self::Ruled { shift, .. } => *shift,
            _ => 0,
        }
    }

    pub fn stops(&self) -> bool {
        matches!(self, Self::Stunned | Self::Held | Self::Dying { .. } | Self::Dead)
            || matches!(self, Self::Binds(_) | Self::Stops | Self::Ruled { stops: true, .. })
            || matches!(self, Self::Gives(Condition::Asleep) | Self::Banished)
    }

    pub fn can_be_added_by_hand(&self) -> bool {
        matches!(self, Self::Ruled { .. }) || self.condition().is_some()
    }

    pub fn is_a_stance(&self) -> bool {
        matches!(self, Self::Dodging(_) | Self::Evading(_) | Self::Blocking(_))
    }

    pub fn is_a_hold(&self) -> bool {
        matches!(self, Self::Held | Self::PartlyHeld)
    }

    pub fn is_mortal(&self) -> bool {
        matches!(self, Self::Dying { .. } | Self::Dead)
    }

    /// Whether it is a state that the rules name, such as Held, and not a spell or a GM's effect.
    fn is_a_state(&self) -> bool {
        self.is_mortal() || self.is_a_hold() || self.is_a_stance() || *self == Self::Stunned
    }

    pub fn condition(&self) -> Option<Condition> {
        match self {
            Self::Binds(_) => Some(Condition::Bound),
            Self::Stops => Some(Condition::Stopped),
            Self::Gives(condition) => Some(*condition),
            _ => None,
        }
    }

    /// Whether it lowers its bearer's rolls or gives a harmful condition.
    pub fn hampers(&self) -> bool {
        match *self {
            Self::Hinders(_) => true,
            Self::Shifts(subject, shift, _) => subject != Subject::Against && shift < 0,
            _ => self.condition().is_some_and(Condition::harms),
        }
    }

    /// Whether the two do the same thing, if perhaps by different amounts.
    pub fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Shifts(one, ..), Self::Shifts(two, ..))
            | (Self::Raises(one, _), Self::Raises(two, _)) => one == two,
            (Self::Wards(ward, harm, _), Self::Wards(other_ward, other_harm, _)) => {
                (ward, harm) == (other_ward, other_harm)
            }
            (Self::Gives(_), _) => self == other,
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}

impl Effect {
    pub fn visibility(&self) -> Visibility {
        Visibility::secret_if(self.secret)
    }

    pub fn new(name: Name, does: Does) -> Self {
        Self {
            name,
            does,
            also: Vec::new(),
            rank: None,
            means: Means::Spell,
            harms: false,
            ends: None,
            pace: Pace::default(),
            secret: false,
            made: (0, 0),
            copy: 0,
            maker: None,
            upkeep: None,
            retry: None,
            open: false,
            of_a_zone: false,
            channel: None,
        }
    }

    pub fn named(name: &str, does: Does) -> Self {
        Self::new(Name::clipped(name), does)
    }

    /// Everything that it does.
    pub fn parts(&self) -> impl Iterator<Item = &Does> + Clone {
        std::iter::once(&self.does).chain(&self.also)
    }

    pub fn has(&self, part: &Does) -> bool {
        self.parts().any(|own| own == part)
    }

    pub fn gives(&self, condition: Condition) -> bool {
        self.parts().any(|part| part.condition() == Some(condition))
    }

    /// Whether the GM added it by hand and in secret, so that not even its bearer is told of it.
    pub fn is_known_only_to_gms(&self) -> bool {
        self.secret && self.maker.is_none() && self.does.can_be_added_by_hand()
    }

    /// Whether its bearer obeys its maker, as one who is controlled or summoned does.
    pub fn makes_obey(&self) -> bool {
        self.does == Does::Serves || self.gives(Condition::Controlled)
    }

    /// Whether it means nothing away from the ground of its fight.
    pub fn needs_ground(&self) -> bool {
        self.of_a_zone || matches!(self.does, Does::Zone(_))
    }

    /// Whether a spell, a power or an item made it.
    pub fn is_of_a_use(&self) -> bool {
        self.maker.is_some() && !self.does.is_a_state()
    }

    /// A hostile effect ends when its maker falls. A banishment does not.
    pub fn is_hostile(&self) -> bool {
        (self.harms || self.parts().any(Does::hampers)) && !self.has(&Does::Banished)
    }

    /// Orders effects by rank, and those of one rank by age.
    pub fn strength(&self) -> (Rank, (u32, u32)) {
        let implied = || match self.does {
            Does::Binds(rank) => rank,
            Does::Armour(number) | Does::Shield(number) => Rank::of_number(number),
            _ => Rank::GOOD,
        };
        (self.rank.unwrap_or_else(implied), self.made)
    }

    /// Whether the effect can end because its maker is gone, is stopped, falls or no longer sustains it.
    pub fn depends_on_its_maker(&self) -> bool {
        self.upkeep.is_some()
            || self.does.is_a_hold()
            || self.is_hostile()
            || self.does == Does::Serves
            || self.does.enchantment().is_some()
    }

    /// An effect replaces one of its name. But no spell replaces a state or another maker's spell,
    /// and nothing but death itself replaces Dying or Dead.
    fn replaces(&self, old: &Self) -> bool {
        if self.does.enchantment().or(old.does.enchantment()).is_some() {
            return self.key() == old.key();
        }
        let is_a_spell = self.maker.is_some() && !self.does.is_a_state();
        if is_a_spell && old.is_of_a_use() && old.maker != self.maker {
            return false;
        }
        let is_protected = old.does.is_mortal() || (old.does.is_a_state() && is_a_spell);
        if self.is_known_only_to_gms() != old.is_known_only_to_gms() {
            return false;
        }
        let is_a_namesake =
            self.does.is_listed() && old.does.is_listed() && old.name.is(&self.name);
        self.key() == old.key() || (is_a_namesake && !is_protected)
    }

    /// A bearer has one effect of each key.
    pub fn key(&self) -> String {
        match &self.does {
            Does::Backlash => format!("backlash.{}.{}", self.ends.unwrap_or(0), self.copy),
            Does::Sustains(targets) => {
                let names = [&self.name].into_iter().chain(targets);
                format!("sustains.{}", names.map(Name::key).collect::<Vec<_>>().join("."))
            }
            Does::Healed { .. } => format!("healed.{}", self.name.key()),
            Does::Opening(_) => format!("opening.{}", self.ends.unwrap_or(0)),
            Does::Sorcery(Enchantment { elsewhere, .. }) => {
                let on = elsewhere.as_ref().map(Elsewhere::key).unwrap_or_default();
                format!("sorcery.{}.{}.{on}", self.maker.unwrap_or(0), self.name.key())
            }
            does if does.is_a_state() => format!("state.{}", self.name.key()),
            _ if self.is_known_only_to_gms() => format!("secret.{}", self.name.key()),
            Does::Serves => "serves".to_owned(),
            Does::Zone(area) => format!("zone.{}.{}", self.name.key(), area.key()),
            _ if self.copy > 0 => format!("named.{}.{}", self.name.key(), self.copy),
            _ => format!("named.{}", self.name.key()),
        }
    }
}

/// Why a character cannot act.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stopped {
    Unconscious,
    By { effect: Box<Effect>, turns_left: Option<u64> },
}

impl Stopped {
    /// `effect` is one of `borne`.
    pub fn by(effect: &Effect, borne: &Effects) -> Self {
        Self::By { effect: Box::new(effect.clone()), turns_left: borne.turns_left(effect) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spell(does: Does) -> Effect {
        Effect { maker: Some(1), ..Effect::named("a", does) }
    }

    #[test]
    fn an_effect_replaces_its_namesake_but_a_spell_spares_a_state_and_all_spare_death() {
        let ruled = Effect::named("A", Does::Ruled { shift: 1, stops: false });
        assert!(spell(Does::Marks).replaces(&ruled) && ruled.replaces(&spell(Does::Marks)));
        assert!(!spell(Does::Marks).replaces(&Effect::named("b", Does::Marks)));
        assert!(!spell(Does::Marks).replaces(&Effect::named("a", Does::Stunned)));
        assert!(!ruled.replaces(&Effect::named("a", Does::Dead)));
    }

    #[test]
    fn each_state_shifts_or_stops_its_bearer() {
        let states = [
            Does::Stunned,
            Does::PartlyHeld,
            Does::Held,
            Does::Dodging(-6),
            Does::Blocking(6),
            Does::Dead,
        ];
        let wanted = [(0, true), (-2, false), (0, true), (-2, false), (0, false), (0, true)];
        assert_eq!(states.map(|does| (does.shift(), does.stops())), wanted);
    }
}
