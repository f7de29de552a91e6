//! An attack by one character or by a gang, and its odds.

use serde::{Deserialize, Serialize};

use super::moves::Played;
use super::weapon::LONGEST_CHARGE;
use super::{
    Activation, Aimed, CannotAttack, CannotMove, Fight, Options, Position, ShiftReason, Step,
    Swing, Volley, Weapon,
};
use crate::base::{Name, is_default};
use crate::game::rules::{CharacterId, Dice, HouseRules, Purpose, Rank, Who};
use crate::marvel::rules::character::MarvelSheet;
use crate::marvel::rules::faserip::{Ability, Blow, Challenge, Column, Feat, Stake, Wager};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attack {
    /// Several are a gang of NPCs. Each attacks one target, taking the targets in rotation.
    pub by: Vec<CharacterId>,
    pub with: Weapon,
    #[serde(default, skip_serializing_if = "is_default")]
    pub targets: Vec<Who>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub options: Options,
    #[serde(default, skip_serializing_if = "is_default")]
    pub wager: Wager,
    /// How many attacks the attacker tries for in this round.
    #[serde(default, skip_serializing_if = "is_default")]
    pub attacks: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub secret: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AttackerResult {
    #[serde(default, skip_serializing_if = "is_default")]
    pub flurry: Option<Flurry>,
    pub volley: Volley,
    /// The attacks that the attacker has left in this round.
    #[serde(default, skip_serializing_if = "is_default")]
    pub left: u32,
}

/// The FEAT for several attacks in one round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Flurry {
    pub feat: Feat,
    pub attacks: u32,
    pub shift: i32,
}

/// An attack that is allowed.
struct Ready {
    swing: Swing,
    stake: Option<Stake>,
    options: Options,
    /// On ground, where the attacker strikes from.
    stand: Option<Position>,
}

pub struct AttackOdds {
    pub attacker: Name,
    pub with: Weapon,
    pub swing: Swing,
    pub target: Option<Name>,
    pub chances: Vec<(Blow, u32)>,
    /// The shifts for the target's distance and for its cover.
    pub ground_shifts: (i32, i32),
}

impl Attack {
    pub fn new(by: Vec<CharacterId>, with: Weapon, targets: Vec<Who>) -> Self {
        let (options, wager) = Default::default();
        Self { by, with, targets, options, wager, attacks: None, secret: false }
    }

    pub fn is_a_gang(&self) -> bool {
        self.by.len() > 1
    }

    /// The targets of the attacker who strikes in this place, counting from 0.
    pub fn targets_of(&self, place: usize) -> &[Who] {
        match place.checked_rem(self.targets.len()) {
            Some(next) if self.is_a_gang() => &self.targets[next..=next],
            _ => &self.targets,
        }
    }
}

impl Flurry {
    /// `wanted` is 2 or 3.
    fn attempt(
        wanted: u32,
        attacker: &MarvelSheet,
        rules: HouseRules,
        dice: &mut impl Dice,
    ) -> Self {
        let intensity = if wanted > 2 { Rank::AMAZING } else { Rank::REMARKABLE };
        let fighting = attacker.current(Ability::Fighting).rank();
        let challenge = Challenge::against(fighting, intensity, rules.automatic_feats);
        let feat = challenge.attempt(Purpose::Flurry.by(attacker.who()), None, dice);
        let (attacks, shift) = if feat.succeeded() { (wanted, -1) } else { (1, -3) };
        Self { feat, attacks, shift }
    }
}

impl Fight {
    /// Checks an attack as a whole, and returns its attackers. A gang leaves out the stopped.
    pub fn attackers(&self, attack: &Attack) -> Result<Vec<CharacterId>, CannotMove> {
        let (is_a_gang, mut able) = (attack.is_a_gang(), attack.by.clone());
        if let Some(&player) = able.iter().find(|&&id| is_a_gang && !self[id].npc) {
            return Err(CannotMove::PlayerInGang(self[player].name.clone()));
        }
        able.retain(|&id| !is_a_gang || self[id].sheet.can_act());
        match attack.wager.want.zip(attack.options.pull) {
            _ if able.is_empty() => Err(CannotMove::NoAttackerCanAct),
            _ if is_a_gang && (attack.wager.karma.is_some() || attack.attacks.is_some()) => {
                Err(CannotMove::NotForAGang)
            }
            Some((want, pull)) if want > pull => Err(CannotMove::PulledTooLow { want, pull }),
            _ => Ok(able),
        }
    }

    /// Checks one attacker's attack on their targets, before any die.
    fn ready(
        &self,
        by: CharacterId,
        attack: &Attack,
        targets: &[Aimed],
        by_a_gm: bool,
    ) -> Result<Ready, CannotMove> {
        let (own, mut options) = (&self[by], attack.options);
        let refusal = |why| CannotMove::Attack(own.name.clone(), why);
        if attack.with == Weapon::Bare(Column::Charging)
            && let Some(distance) = targets.first().and_then(|it| self.distance(by, it.id?))
        {
            options.areas = match options.areas {
                Some(_) => return Err(refusal(CannotAttack::AreasOnGround)),
                None if distance == 0 => return Err(refusal(CannotAttack::NoRoomToCharge)),
                None => Some(distance.min(LONGEST_CHARGE)),
            };
        }
        let swing = own.swing(&attack.with, options, targets.len(), by_a_gm).map_err(refusal)?;
        let stake = attack.wager.stake(own.sheet.stakeable())?;
        self.check_targets(by, targets, attack.with.reach(&own.sheet), true)?;
        Ok(Ready { stand: self.approach(by, targets, swing.range)?, swing, stake, options })
    }

    fn aim_all(&self, targets: &[Who]) -> Vec<Aimed> {
        targets.iter().filter_map(|it| self.aim(it)).collect()
    }

    /// The chance of each result of a swing, in percent, from a miss upward.
    pub fn chances(
        &self,
        swing: &Swing,
        stake: Option<Stake>,
        target: Option<&Aimed>,
    ) -> Vec<(Blow, u32)> {
        match target {
            Some(target) if !self.can_touch(swing.by, target.id, swing.essence) => {
                vec![(Blow::Untouched, 100)]
            }
            _ => swing.chances(stake, self.mark(swing, target)),
        }
    }

    /// The same for a use, with its ability. None if the use has no roll to hit.
    pub fn chances_to_hit(&self, activation: &Activation) -> Option<(Ability, Vec<(Blow, u32)>)> {
        let user = &self[activation.by];
        let swing = activation.swing(user).filter(|_| activation.behaviour.hit.is_some())?;
        let stake = activation.karma.map(|most| Stake::within(most, user.sheet.stakeable()));
        Some((
            swing.ability,
            self.chances(
                &swing,
                stake,
                activation.targets.first().filter(|_| !activation.makes_a_zone()),
            ),
        ))
    }

    pub fn aim(&self, target: &Who) -> Option<Aimed> {
        match target {
            Who::Character(id) => Some(self.aim_at(*id)),
            Who::Stranger(name) => Some(Aimed { name: name.clone(), id: None }),
            Who::Table => None,
        }
    }

    pub(super) fn attack(
        &mut self,
        attack: &Attack,
        by_a_gm: bool,
        dice: &mut impl Dice,
    ) -> Played {
        let attackers = self.attackers(attack)?;
        for (place, &by) in attackers.iter().enumerate() {
            self.ready(by, attack, &self.aim_all(attack.targets_of(place)), by_a_gm)?;
        }
        let turn = self.round.zip(self.part_on_joining(attackers[0]));
        if attack.attacks.is_some() && !turn.is_some_and(|(round, it)| round.is_first_action(&it)) {
            return Err(CannotMove::NotFirstAction);
        }
        let (mut steps, mut out_of_turn, mut place) = (Vec::new(), false, 0);
        for &by in &attackers {
            self.join(by, &mut steps);
            out_of_turn |= self.is_out_of_turn(by, false);
        }
        steps.extend(out_of_turn.then_some(Step::OutOfTurn));
        attack.targets.iter().filter_map(Who::id).for_each(|id| self.join(id, &mut steps));
        for by in attackers {
            let targets = self.aim_all(attack.targets_of(place));
            // An earlier member of the gang may have stopped this one, or slammed its target away.
            let Ok(Ready { mut swing, stake, options, stand }) =
                self.ready(by, attack, &targets, by_a_gm)
            else {
                continue;
            };
            if stand != self.position(by) {
                self.close_in(by, stand, dice);
                // A zone on the way may have blinded or stopped the attacker.
                let Ok(after) = self[by].swing(&attack.with, options, targets.len(), by_a_gm)
                else {
                    self.use_action(by);
                    continue;
                };
                swing = after;
            }
            let flurry =
                attack.attacks.map(|it| Flurry::attempt(it, &self[by].sheet, self.rules, dice));
            let (shift, left) =
                self.turn_of(by).map_or((0, 0), |(round, part)| part.attack(round, flurry));
            swing.shift(ShiftReason::SeveralAttacks, shift);
            self[by].spend_evasion_bonus();
            steps.extend(self.break_charms(by, &targets, None));
            let mut volley = swing.roll(self, targets.first(), stake, dice);
            for target in &targets {
                volley.strike(target, volley.read(target, self), self, dice);
            }
            self.note_wounds(&volley, attack.secret);
            steps.push(Step::Attacked(AttackerResult { flurry, volley, left }));
            place += 1;
        }
        Ok(steps)
    }

    /// The first attacker's chances against the first target. They depend on no hidden figure.
    pub fn odds(&self, mut attack: Attack, by_a_gm: bool) -> Result<AttackOdds, CannotMove> {
        let by = self.attackers(&attack)?[0];
        // The chances are the same whatever the damage, so none need be given.
        attack.options.damage = attack.options.damage.or(attack.with.needs_damage().then_some(0));
        let targets = self.aim_all(attack.targets_of(0));
        let Ready { mut swing, stake, .. } = self.ready(by, &attack, &targets, by_a_gm)?;
        let left = self.round.zip(self[by].part).and_then(|(round, it)| round.attacks_left(&it));
        swing.shift(ShiftReason::SeveralAttacks, left.map_or(0, |left| left.shift));
        let target = targets.into_iter().next();
        let ground_shifts = swing.range.shifts(self.mark(&swing, target.as_ref()));
        let chances = self.chances(&swing, stake, target.as_ref());
        let (attacker, target) = (self[by].name.clone(), target.map(|it| it.name));
        Ok(AttackOdds { attacker, with: attack.with, swing, target, chances, ground_shifts })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::rules::Colour;
    use crate::game::rules::effect::Does;
    use crate::marvel::rules::character::PowerKind;
    use crate::marvel::rules::faserip::Column;
    use crate::marvel::rules::fight::fixtures::*;
    use crate::marvel::rules::fight::{CannotAttack, Move};

    #[test]
    fn a_flurry_gives_its_attacks_at_minus_one_or_else_one_at_minus_three() {
        let punch = attack(HERO, Column::Blunt, &[FOE]);
        let (mut won, mut lost, two) =
            (fight(), fight(), Attack { attacks: Some(2), ..punch.clone() });
        let summary = |it: AttackerResult| (it.volley.swing.shifts[0].1, it.left);
        assert_eq!(summary(won.assault(&two, &[RED, WHITE])), (-1, 1));
        assert!(!won.has_acted(HERO));
        assert_eq!(
            won.refusal(Move::Attack { attack: &two, by_a_gm: true }),
            CannotMove::NotFirstAction
        );
        assert_eq!(summary(won.assault(&punch, &[WHITE])), (-1, 0));
        assert_eq!(summary(lost.assault(&two, &[YELLOW, WHITE])), (-3, 0));
        assert!(won.has_acted(HERO) && lost.has_acted(HERO));
    }

    #[test]
    fn the_dice_are_the_flurry_the_hit_and_then_each_targets_check() {
        let attack = Attack { attacks: Some(2), ..attack(HERO, Column::Blunt, &[FOE, THUG]) };
        let mut dice = Script(vec![RED, RED, WHITE, 3, RED], Vec::new());
        fight().play(Move::Attack { attack: &attack, by_a_gm: true }, &mut dice).unwrap();
        assert_eq!(
            dice.1,
            [Purpose::Flurry, Purpose::Hit, Purpose::Check, Purpose::Knockout, Purpose::Check]
        );
    }

    #[test]
    fn a_gang_takes_the_targets_in_rotation_without_its_stopped() {
        let mut fight = fight();
        let gang = Attack { by: vec![FOE, THUG], ..attack(FOE, Column::Blunt, &[HERO, FOE]) };
        fight.roll(Move::Attack { attack: &gang, by_a_gm: true }, &[GREEN, GREEN]);
        assert_eq!([HERO, FOE].map(|id| fight[id].sheet.health), [30, 30]);
        fight.give(FOE, Does::Stunned);
        fight.roll(Move::Attack { attack: &gang, by_a_gm: true }, &[GREEN]);
        assert_eq!([HERO, FOE].map(|id| fight[id].sheet.health), [20, 30]);
    }

    #[test]
    fn a_refused_attack_rolls_and_changes_nothing() {
        let mut fight = fight();
        fight.arm(FOE, [power(PowerKind::Edged, 6)]);
        let gang = Attack { by: vec![FOE, THUG], ..attack(FOE, Column::Blunt, &[HERO]) };
        let mut pulled = attack(HERO, Column::Blunt, &[FOE]);
        let (want, pull) = (Colour::Red, Colour::Yellow);
        (pulled.wager.want, pulled.options.pull) = (Some(want), Some(pull));
        let unarmed = CannotMove::Attack(name(THUG), CannotAttack::NoSuchPower(name(6)));
        for (attack, why) in [
            (Attack { with: Weapon::Power(name(6)), ..gang.clone() }, unarmed),
            (Attack { by: vec![FOE, HERO], ..gang.clone() }, CannotMove::PlayerInGang(name(HERO))),
            (Attack { attacks: Some(2), ..gang }, CannotMove::NotForAGang),
            (pulled, CannotMove::PulledTooLow { want, pull }),
        ] {
            assert_eq!(fight.refusal(Move::Attack { attack: &attack, by_a_gm: true }), why);
        }
    }

    #[test]
    fn the_odds_are_the_bands_of_the_column() {
        let odds = fight().odds(attack(HERO, Column::Edged, &[FOE]), false).unwrap();
        assert_eq!(
            odds.chances,
            [(Blow::Miss, 45), (Blow::Hit, 30), (Blow::Stun, 22), (Blow::Kill, 3)]
        );
    }
}
