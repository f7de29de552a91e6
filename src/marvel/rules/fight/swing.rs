//! The roll to hit: one die, read on a column for each target.

use serde::{Deserialize, Serialize};

use super::{Aimed, Fight, Mark, Position, Range, Strike};
use crate::base::{Keyword, is_default, keywords};
use crate::game::rules::effect::{Condition, Does, Harm, Means, Subject};
use crate::game::rules::{CharacterId, Colour, Dice, Purpose, Rank, Visibility, Who};
use crate::marvel::rules::character::{Essence, MarvelSheet};
use crate::marvel::rules::faserip::{Ability, Blow, Column, Stake};

keywords! {
    /// Why an attack's column is shifted.
    ShiftReason {
        Called = "called",
        Dodging = "dodging",
        LostEndurance = "lost-endurance",
        Effects = "effects",
        Talent = "talent",
        SeveralTargets = "several-targets",
        Charge = "charge",
        SeveralAttacks = "several-attacks",
        Evasion = "after-an-evasion",
        Blinded = "blinded",
    }
}

pub(super) const SEVERAL_TARGETS: i32 = -4;
/// The shift for a blind attacker or an unseen target. The two do not add up.
const WITHOUT_SIGHT: i32 = -4;

/// How a swing's die is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Accuracy {
    #[default]
    OnItsColumn,
    /// Green or better hits. The swing's column means nothing.
    Plain,
    /// No die is rolled, and the swing's column means nothing.
    Sure,
}

/// An attack before its die is rolled.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Swing {
    pub by: CharacterId,
    pub column: Column,
    pub ability: Ability,
    pub rank: Rank,
    #[serde(default, skip_serializing_if = "is_default")]
    pub shifts: Vec<(ShiftReason, i32)>,
    /// The highest colour that counts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pull: Option<Colour>,
    pub damage: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub accuracy: Accuracy,
    #[serde(default, skip_serializing_if = "is_default")]
    pub essence: Essence,
    /// An unseen target makes no difference, to one who sees it anyway or sees nothing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ignores_unseen: bool,
    /// This and `spot` matter only until the die has been read, so they are not stored.
    #[serde(skip)]
    pub range: Range,
    /// The area that a use is aimed at.
    #[serde(skip)]
    pub spot: Option<Position>,
}

/// The roll to hit, as it is read for one target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reading {
    pub rank: Rank,
    #[serde(default, skip_serializing_if = "is_default")]
    pub dodge: i32,
    /// The shift for a target who cannot be seen.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unseen: i32,
    /// The shift that the target's other effects and powers give.
    #[serde(default, skip_serializing_if = "is_default")]
    pub against: i32,
    /// A secret effect is among the causes of those two shifts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub secret: bool,
    /// The areas between the two, on ground.
    #[serde(default, skip_serializing_if = "is_default")]
    pub distance: Option<u32>,
    /// The shift for that distance.
    #[serde(default, skip_serializing_if = "is_default")]
    pub range: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub cover: i32,
    /// The colour that was rolled, where an evasion or a pulled blow makes another count.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rolled: Option<Colour>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub evaded: bool,
    pub result: Colour,
}

/// One attacker's roll, and what it did to each target.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Volley {
    pub swing: Swing,
    pub die: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub karma: u32,
    pub strikes: Vec<Strike>,
}

impl Swing {
    /// With no `column`, the roll is a plain FEAT. Talents help no spell.
    pub(super) fn new(
        attacker: &MarvelSheet,
        column: Option<Column>,
        ability: Ability,
        damage: u32,
        (means, harm): (Option<Means>, Option<Harm>),
    ) -> Self {
        let is_blind = attacker.is_blind();
        let mut swing = Self {
            by: attacker.effects.bearer,
            column: column.unwrap_or(Column::Force),
            ability,
            rank: attacker.current(ability).rank(),
            shifts: Vec::new(),
            pull: None,
            damage,
            accuracy: column.map_or(Accuracy::Plain, |_| Accuracy::OnItsColumn),
            essence: Essence { harm, magic: means.is_some_and(Means::is_magic) },
            ignores_unseen: is_blind || attacker.is(Condition::Seeing),
            range: Range::default(),
            spot: None,
        };
        let subjects = [
            Some(Subject::Feats),
            Some(Subject::Attacks),
            Subject::of(ability),
            column.and_then(Subject::of),
        ];
        let shifts = attacker.shifts(&subjects, None);
        swing.shift(ShiftReason::Dodging, shifts.dodging);
        swing.shift(ShiftReason::LostEndurance, shifts.lost_endurance);
        swing.shift(ShiftReason::Effects, shifts.effects);
        if is_blind {
            let is_secret = attacker.is_secretly(Condition::Blinded);
            let reason = if is_secret { ShiftReason::Effects } else { ShiftReason::Blinded };
            swing.shift(reason, WITHOUT_SIGHT);
        }
        swing.shift(
            ShiftReason::Talent,
            if means == Some(Means::Spell) { 0 } else { shifts.talent },
        );
        swing
    }

    /// The Battle Effects column, if the attack has one.
    pub fn battle_column(&self) -> Option<Column> {
        (self.accuracy == Accuracy::OnItsColumn).then_some(self.column)
    }

    pub(super) fn blow(&self, colour: Colour) -> Blow {
        let plain = if colour == Colour::White { Blow::Miss } else { Blow::Hit };
        self.battle_column().map_or(plain, |column| column.blow(colour))
    }

    pub(super) fn shift(&mut self, reason: ShiftReason, columns: i32) {
        self.shifts.extend((columns != 0).then_some((reason, columns)));
    }

    /// Reads the die and its Karma against a target, whose sheet may be unknown.
    pub(super) fn read(&self, total: u32, mark: Mark<'_>) -> Reading {
        let Mark { sheet: target, distance, .. } = mark;
        if self.accuracy == Accuracy::Sure {
            return Reading {
                rank: self.rank,
                dodge: 0,
                unseen: 0,
                against: 0,
                secret: false,
                distance,
                range: 0,
                cover: 0,
                rolled: None,
                evaded: false,
                result: Colour::Green,
            };
        }
        let (mut dodge, mut evasion) = (0, None);
        for effect in target.iter().flat_map(|sheet| sheet.effects.iter()) {
            match effect.does {
                Does::Dodging(shift)
                    if self.ability == Ability::Agility || self.column == Column::Charging =>
                {
                    dodge = shift
                }
                Does::Evading(colour) if self.ability == Ability::Fighting => {
                    evasion = Some(colour)
                }
                _ => {}
            }
        }
        let is_unseen = !self.ignores_unseen && target.is_some_and(|it| it.is(Condition::Unseen));
        let unseen = if is_unseen { WITHOUT_SIGHT } else { 0 };
        let against = target.map_or(0, |sheet| sheet.shift_of(Subject::Against));
        let secret = (unseen, against) != (0, 0)
            && target.is_some_and(MarvelSheet::is_secretly_harder_to_hit);
        let (range, cover) = self.range.shifts(mark);
        let rank = self.rank.shifted(
            dodge
                + unseen
                + against
                + range
                + cover
                + self.shifts.iter().map(|(_, columns)| columns).sum::<i32>(),
        );
        let rolled = rank.read(total);
        let met = match evasion {
            None => rolled,
            Some(Colour::White) => rolled.max(Colour::Green),
            Some(_) => Colour::White,
        };
        let result = self.pull.map_or(met, |highest| met.min(highest));
        Reading {
            rank,
            dodge,
            unseen,
            against,
            secret,
            distance,
            range,
            cover,
            rolled: (rolled != result).then_some(rolled),
            evaded: met != rolled,
            result,
        }
    }

    /// The Karma that is spent on a die, by the first target's column.
    fn karma_for(&self, die: u32, stake: Option<Stake>, first: Mark<'_>) -> u32 {
        stake.map_or(0, |stake| {
            stake.spent_on(self.read(die, first).rank, self.column.needed(), die)
        })
    }

    /// Rolls the die and spends its Karma. No target is struck yet.
    pub(super) fn roll(
        self,
        fight: &mut Fight,
        first: Option<&Aimed>,
        stake: Option<Stake>,
        dice: &mut impl Dice,
    ) -> Volley {
        let (mut die, mut karma) = (0, 0);
        if self.accuracy != Accuracy::Sure {
            die = dice.roll(Purpose::Hit.by(Who::Character(self.by)));
            karma = self.karma_for(die, stake, fight.mark(&self, first));
            fight[self.by].sheet.spend(karma);
        }
        Volley { swing: self, die, karma, strikes: Vec::new() }
    }

    /// The chance of each result of the column against a target, in percent, from a miss upward.
    pub fn chances(&self, stake: Option<Stake>, target: Mark<'_>) -> Vec<(Blow, u32)> {
        let blow =
            |die| self.blow(self.read(die + self.karma_for(die, stake, target), target).result);
        let mut blows: Vec<_> = Colour::ALL.iter().map(|&colour| self.blow(colour)).collect();
        blows.dedup();
        let faces: Vec<_> = (1..=100).map(blow).collect();
        blows
            .into_iter()
            .map(|blow| (blow, faces.iter().filter(|&&it| it == blow).count() as u32))
            .collect()
    }
}

impl MarvelSheet {
    fn is_secretly_harder_to_hit(&self) -> bool {
        let shifts_attacks = |does: &Does| {
            matches!(does, Does::Shifts(Subject::Against, ..))
                || does.condition().is_some_and(|it| it.implies(Condition::Unseen))
        };
        self.effects.iter().any(|effect| effect.secret && effect.parts().any(shifts_attacks))
    }
}

impl Reading {
    /// Who may know of the column, and of the target's shifts that led to it.
    pub fn visibility(self) -> Visibility {
        Visibility::secret_if(self.secret)
    }
}

impl Volley {
    pub(super) fn read(&self, target: &Aimed, fight: &Fight) -> Reading {
        self.swing.read(self.die + self.karma, fight.mark(&self.swing, Some(target)))
    }

    pub(super) fn strike(
        &mut self,
        target: &Aimed,
        reading: Reading,
        fight: &mut Fight,
        dice: &mut impl Dice,
    ) {
        self.strikes.push(Strike::land(&self.swing, reading, target.clone(), fight, dice));
    }

    /// None if no roll was needed.
    pub fn rolled(&self) -> Option<u32> {
        (self.swing.accuracy != Accuracy::Sure).then_some(self.die)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::marvel::rules::fight::fixtures::*;

    fn read(column: Column, stance: Does, die: u32) -> Reading {
        let mut fight = fight();
        fight.give(FOE, stance);
        Swing::new(&fight[HERO].sheet, Some(column), column.ability(), 0, (None, None))
            .read(die, Mark { sheet: Some(&fight[FOE].sheet), ..Mark::default() })
    }

    #[test]
    fn a_dodge_shifts_attacks_on_agility_and_charges() {
        let dodged = [Column::Shooting, Column::Charging, Column::Blunt, Column::Grappling];
        assert_eq!(
            dodged.map(|column| read(column, Does::Dodging(-4), GREEN).dodge),
            [-4, -4, 0, 0]
        );
        assert_eq!(read(Column::Shooting, Does::Dodging(-4), GREEN).result, Colour::White);
    }

    #[test]
    fn an_evasion_makes_a_fighting_attack_white_unless_it_was_white_itself() {
        assert_eq!(read(Column::Blunt, Does::Evading(Colour::Green), RED).result, Colour::White);
        assert_eq!(read(Column::Blunt, Does::Evading(Colour::White), WHITE).result, Colour::Green);
        assert_eq!(read(Column::Blunt, Does::Evading(Colour::White), RED).result, Colour::Red);
        assert_eq!(read(Column::Energy, Does::Evading(Colour::Green), RED).result, Colour::Red);
    }

    #[test]
    fn a_pulled_blow_counts_no_higher_than_its_colour() {
        let mut pulled = attack(HERO, Column::Blunt, &[FOE]);
        pulled.options.pull = Some(Colour::Green);
        assert_eq!(fight().assault(&pulled, &[RED]).volley.strikes[0].blow, Blow::Hit);
    }

    #[test]
    fn karma_goes_toward_the_lowest_colour_that_is_no_miss() {
        for (column, die, spent) in [(Column::Blunt, 30, 16), (Column::Grappling, 50, 26)] {
            let (mut fight, mut attack) = (fight(), attack(HERO, column, &[FOE]));
            attack.wager.karma = Some(30);
            assert_eq!(fight.assault(&attack, &[die]).volley.karma, spent);
            assert_eq!(fight[HERO].sheet.karma, 30 - spent);
        }
    }
}
