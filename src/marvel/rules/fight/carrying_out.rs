//! Carrying out any use: the roll to hit, each target's roll to avoid, and then the operations.

use super::moves::Played;
use super::{
    Activation, Aimed, CannotMove, Combatant, Fight, Going, Position, Step, Summoning,
    TargetOutcome, TargetResult, UseResult, Volley,
};
use crate::game::rules::effect::{Bearer, Does, Effect};
use crate::game::rules::{CharacterId, Colour, Dice, Edition, Purpose, TURNS_PER_HOUR, Who};
use crate::marvel::rules::behaviour::Operation;
use crate::marvel::rules::character::{Activity, MarvelSheet};
use crate::marvel::rules::faserip::{BadKarma, Stake, Wager};

impl Fight {
    /// A power's use, as its user's action.
    pub(super) fn use_power(&mut self, activation: &Activation, dice: &mut impl Dice) -> Played {
        let (by, mut steps) = (activation.by, Vec::new());
        self.check_power(activation)?;
        self.join(by, &mut steps);
        steps.extend(self.is_out_of_turn(by, false).then_some(Step::OutOfTurn));
        activation.targets.iter().filter_map(|it| it.id).for_each(|id| self.join(id, &mut steps));
        let stand = self.approach_for(activation).unwrap_or_default();
        self.use_action(by);
        if !self.close_in(by, stand, dice) {
            steps.push(Step::TookEffect(UseResult::new(activation.rank)));
            return Ok(steps);
        }
        let targets = activation.aimed_at(self);
        if activation.behaviour.harms() {
            steps.extend(self.break_charms(by, &targets, activation.charm()));
        }
        let (result, summoning) = self.carry_out(activation, &targets, dice);
        if activation.behaviour.hit.is_some() {
            self[by].spend_evasion_bonus();
        }
        steps.extend([Step::TookEffect(result)].into_iter().chain(summoning.map(Step::Summoned)));
        Ok(steps)
    }

    /// Refuses a power that its owner cannot use just now.
    pub fn check_power(&self, activation: &Activation) -> Result<(), CannotMove> {
        let Combatant { name, sheet, .. } = &self[activation.by];
        let activity = Activity::of_power(activation.behaviour.harm);
        sheet.check_able(activity).map_err(|why| CannotMove::Stopped(name.clone(), why))?;
        sheet
            .check_not_lost(activation.means, &activation.name)
            .map_err(|why| CannotMove::Attack(name.clone(), why))?;
        if activation.karma.is_some() && activation.behaviour.hit.is_none() {
            return Err(BadKarma::NothingRolled.into());
        }
        Wager::from(activation.karma).stake(sheet.stakeable())?;
        Ok(self.check_use(activation)?)
    }

    /// No die is drawn for what has nobody to fall on.
    pub(super) fn carry_out(
        &mut self,
        activation: &Activation,
        targets: &[Aimed],
        dice: &mut impl Dice,
    ) -> (UseResult, Option<Summoning>) {
        let Activation { by, behaviour, rank, .. } = activation;
        let exhausted = behaviour.has(&Operation::Exhaust) && self.rules.edition == Edition::Realms;
        let mut result = UseResult { exhausted, ..UseResult::new(*rank) };
        let is_a_zone = activation.makes_a_zone();
        let any_has_a_sheet = targets.iter().any(|target| target.id.is_some());
        if is_a_zone
            || any_has_a_sheet && behaviour.leaves_an_effect() && !behaviour.has(&Operation::Banish)
        {
            result.rounds = behaviour
                .lasts
                .rounds(rank.rank(), || dice.roll(Purpose::Duration.by(Who::Character(*by))));
        }
        if is_a_zone || any_has_a_sheet || (!targets.is_empty() && !behaviour.leaves_an_effect()) {
            let stake =
                activation.karma.map(|most| Stake::within(most, self[*by].sheet.stakeable()));
            result.volley = activation
                .swing(&self[*by])
                .map(|it| it.roll(self, targets.first().filter(|_| !is_a_zone), stake, dice));
        }
        if is_a_zone {
            result.zone = self.make_zone(activation, &result);
        }
        for target in targets {
            let own = self.resolve_target(activation, target, &mut result, dice);
            result.targets.push(own);
        }
        if exhausted {
            self[*by].sheet.effects.add_for(
                TURNS_PER_HOUR - 1,
                Effect { secret: activation.secret, ..Effect::named("Exhausted", Does::Exhausted) },
            );
        }
        result.volley.iter().for_each(|volley| self.note_wounds(volley, activation.secret));
        let summoning =
            behaviour.summons().filter(|_| result.left_an_effect()).map(|(creature, count)| {
                let bond = Effect {
                    maker: Some(*by),
                    rank: Some(rank.rank()),
                    means: activation.means,
                    ..Effect::new(activation.name.clone(), Does::Serves)
                };
                Summoning {
                    creature: creature.clone(),
                    count,
                    rank: activation.operation_rank(),
                    bond,
                    secret: activation.secret && self.is_the_gms(*by),
                }
            });
        (result, summoning)
    }

    /// Takes a use as far as it can go on one target without that target's player.
    pub(super) fn resolve_target(
        &mut self,
        activation: &Activation,
        target: &Aimed,
        result: &mut UseResult,
        dice: &mut impl Dice,
    ) -> TargetResult {
        let of_the_area = result.zone.as_ref().and_then(|zone| zone.reading);
        let reading =
            of_the_area.or_else(|| result.volley.as_ref().map(|volley| volley.read(target, self)));
        let mut own = TargetResult {
            target: target.clone(),
            reading,
            avoidance: None,
            dispelling: None,
            outcome: TargetOutcome::Awaited,
        };
        own.outcome = match target.id {
            _ if !self.can_touch(activation.by, target.id, activation.essence()) => {
                TargetOutcome::Untouched
            }
            _ if reading.is_some_and(|it| it.result == Colour::White) => TargetOutcome::Missed,
            None => TargetOutcome::NoSheet,
            Some(id) => {
                if activation.avoid().is_none()
                    || (id == activation.by && !activation.makes_a_zone())
                    || self[id].sheet.is_dying_or_dead()
                {
                    self.operate(activation, id, &mut own, result, dice);
                } else if !self.waits_for_player(id) {
                    self.roll_to_avoid(activation, id, &mut own, result, None, dice)
                        .expect("no Karma is declared");
                }
                return own;
            }
        };
        // A use that does damage reports a strike, even one that came to nothing.
        if activation.behaviour.does_damage() {
            self.deal_damage(&own, result, dice);
        }
        own
    }

    fn deal_damage(&mut self, own: &TargetResult, result: &mut UseResult, dice: &mut impl Dice) {
        if let Some((volley, reading)) = result.volley.as_mut().zip(own.reading) {
            volley.strike(&own.target, reading, self, dice);
        }
    }

    /// Makes the check, or else the roll to avoid, that a use awaits from one target.
    pub(super) fn endure_use(
        &mut self,
        activation: &Activation,
        mut result: UseResult,
        id: CharacterId,
        karma: Option<u32>,
        dice: &mut impl Dice,
    ) -> Result<UseResult, BadKarma> {
        if let Some(Volley { swing, strikes, .. }) = &mut result.volley
            && let Some(strike) = strikes.iter_mut().find(|it| it.target.id == Some(id))
        {
            strike.endure(swing, self, karma, dice)?;
        } else if let Some(place) = result.targets.iter().position(|it| it.target.id == Some(id)) {
            let mut own = result.targets[place].clone();
            self.roll_to_avoid(activation, id, &mut own, &mut result, karma, dice)?;
            result.targets[place] = own;
            result.volley.iter().for_each(|volley| self.note_wounds(volley, activation.secret));
        }
        Ok(result)
    }

    /// If the roll fails, the effect is timed from now.
    pub(super) fn roll_to_avoid(
        &mut self,
        activation: &Activation,
        id: CharacterId,
        own: &mut TargetResult,
        result: &mut UseResult,
        karma: Option<u32>,
        dice: &mut impl Dice,
    ) -> Result<(), BadKarma> {
        let (roll, victim) =
            (activation.avoidance(activation.avoid(), self.rules), &mut self[id].sheet);
        let challenge = roll.on(victim.to_avoid(roll.ability(), activation.essence()));
        // A player's Karma is not wasted on a foregone result, and does not block it either.
        let feat = victim.attempt(
            challenge,
            Purpose::Check,
            karma.filter(|_| challenge.foregone.is_none()),
            dice,
        )?;
        (own.avoidance, own.outcome) = (Some(feat), TargetOutcome::Avoided);
        if !feat.succeeded() {
            self.operate(activation, id, own, result, dice);
        }
        Ok(())
    }

    /// Applies the operations from left to right. Those that last become one effect, at the end.
    fn operate(
        &mut self,
        activation: &Activation,
        id: CharacterId,
        own: &mut TargetResult,
        result: &mut UseResult,
        dice: &mut impl Dice,
    ) {
        own.outcome = TargetOutcome::InVain;
        if self[id].sheet.is_banished() || self.would_loop(activation, id) {
            return;
        }
        own.outcome = TargetOutcome::Done;
        for operation in &activation.behaviour.does {
            match operation {
                Operation::Damage => self.deal_damage(own, result, dice),
                Operation::Heal => own.outcome = heal(&mut self[id].sheet, activation),
                Operation::Teleport => {
                    self[id].sheet.effects.end(|effect| effect.does.is_a_hold());
                    if let Some((from, to)) = self.position(id).zip(activation.at) {
                        self.go(id, Position { at: to.at, ..from }, Going::Teleport, dice);
                    }
                }
                Operation::Dispel(_) => {
                    own.dispelling = self.dispel(activation, id, dice);
                    if own.dispelling.as_ref().is_none_or(|it| !it.feat.succeeded()) {
                        own.outcome = TargetOutcome::InVain;
                    }
                }
                _ => {}
            }
        }
        if let Some(effect) = activation.effect(self.rules) {
            own.outcome = self.lay(effect, id, result.rounds);
        }
    }

    fn lay(&mut self, effect: Effect, id: CharacterId, rounds: Option<u64>) -> TargetOutcome {
        let maker = &self[effect.maker.unwrap_or(id)].sheet;
        if maker.lets_go_of(&effect) || (effect.has(&Does::Summons) && !maker.conscious()) {
            return TargetOutcome::InVain;
        }
        let effects = &mut self[id].sheet.effects;
        // A summoned creature that is banished has nothing to come back to.
        effects.end(|old| old.does == Does::Serves && effect.has(&Does::Banished));
        effects.add_until(rounds, effect);
        TargetOutcome::Affected
    }
}

/// A spell or a power of one name heals a patient once a day.
fn heal(patient: &mut MarvelSheet, activation: &Activation) -> TargetOutcome {
    let mark = Effect::new(activation.name.clone(), Does::Healed { day: patient.effects.now.day });
    if patient.is_dead() {
        return TargetOutcome::InVain;
    }
    if patient.effects.iter().any(|old| old.does == mark.does && old.name.is(&mark.name)) {
        return TargetOutcome::AlreadyHealed;
    }
    let before = patient.health;
    patient.change_health(activation.operation_rank().amount().into());
    patient.effects.add(mark);
    TargetOutcome::Healed(before, patient.health)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::rules::Rank;
    use crate::marvel::rules::behaviour::Avoid;
    use crate::marvel::rules::behaviour::Lasts;
    use crate::marvel::rules::behaviour::Preset;
    use crate::marvel::rules::behaviour::Use;
    use crate::marvel::rules::faserip::Ability;
    use crate::marvel::rules::fight::Move;
    use crate::marvel::rules::fight::fixtures::*;

    #[test]
    fn several_targets_shift_an_attack_but_not_a_blast() {
        for (does, health) in [(Preset::Force, 40), (Preset::Blast, 30)] {
            let mut fight = fight();
            fight.roll(Move::Cast(fight.spell(does, &[FOE, THUG])), &[GREEN]);
            assert_eq!([FOE, THUG].map(|id| fight[id].sheet.health), [health; 2]);
        }
    }

    #[test]
    fn a_bind_needs_green_and_ignores_protection() {
        let mut fight = fight();
        fight.give(FOE, Does::Shield(99));
        for (die, last) in [(WHITE, Does::Shield(99)), (GREEN, Does::Binds(Rank::GOOD))] {
            fight.roll(Move::Cast(fight.spell(Preset::Bind, &[FOE])), &[die]);
            assert_eq!(fight.borne(FOE).pop(), Some(last));
        }
    }

    #[test]
    fn a_spell_heals_a_patient_once_a_day_and_never_the_dead() {
        let mut fight = fight();
        fight[FOE].sheet.health = 5;
        fight.give(THUG, Does::Dead);
        let spell = fight.spell(Preset::Heal, &[FOE, THUG]);
        for first in [TargetOutcome::Healed(5, 15), TargetOutcome::AlreadyHealed] {
            let targets = fight.result(Move::Cast(spell.clone()), &[]).targets;
            assert_eq!([targets[0].outcome, targets[1].outcome], [first, TargetOutcome::InVain]);
        }
    }

    #[test]
    fn a_spell_lasts_by_its_rank_or_as_its_row_says() {
        for (lasts, number, faces, rounds) in [
            (Lasts::ByRank, 10, &[][..], Some(1)),
            (Lasts::ByRank, 20, &[], Some(10)),
            (Lasts::ByRank, 30, &[], Some(600)),
            (Lasts::ByRank, 100, &[], None),
            (Lasts::D10PlusTwo, 10, &[4], Some(6)),
            (Lasts::Rounds(3), 10, &[], Some(3)),
            (Lasts::Open, 10, &[], None),
        ] {
            let mut fight = fight();
            let mut spell = fight.spell(Preset::Mark, &[FOE, THUG]);
            (spell.behaviour.lasts, spell.cast.listed) = (lasts, number.into());
            assert_eq!(fight.result(Move::Cast(spell), faces).rounds, rounds);
        }
    }

    #[test]
    fn an_npc_rolls_to_avoid_at_once_and_a_players_roll_is_awaited() {
        let mut fight = fight();
        let avoid = Some(Avoid { ability: Ability::Endurance, green_is_enough: false });
        let activation = &Activation {
            by: THUG,
            ..fight.power_use(Use { avoid, ..Preset::Hinder.into() }, &[FOE, HERO])
        };
        let result = fight.result(Move::UsePower(activation), &[YELLOW]);
        assert_eq!(Vec::from_iter(result.awaited()), [HERO]);
        fight.roll(Move::EndureUse { activation, result, by: HERO, karma: None }, &[GREEN]);
        assert_eq!([fight.borne(FOE), fight.borne(HERO)], [vec![], vec![Does::Hinders(-1)]]);
    }

    #[test]
    fn a_banishment_outlasts_its_makers_fall() {
        let mut fight = fight();
        fight.roll(Move::Cast(fight.spell(Use::doing(Operation::Banish), &[FOE])), &[]);
        fight[HERO].sheet.health = 0;
        fight.roll(Move::EndRound, &[5, 5]);
        assert_eq!(fight.borne(FOE), [Does::Banished]);
    }

    #[test]
    fn of_two_makers_spells_of_one_name_only_the_stronger_counts() {
        let mut fight = fight();
        for (by, number) in [(HERO, 50), (THUG, 4)] {
            let raising = fight.power_use(Use::doing(Operation::Raise(Ability::Strength)), &[FOE]);
            fight.roll(Move::UsePower(&Activation { by, rank: number.into(), ..raising }), &[]);
        }
        assert_eq!(
            (fight.borne(FOE).len(), fight[FOE].sheet.current(Ability::Strength).amount()),
            (2, 50)
        );
    }
}
