//! Casting in a fight: the caster's turn, spells that take time, and taking effect.

use serde::{Deserialize, Serialize};

use super::moves::Played;
use super::{Fight, Part, PreparedSpell, Round, Step};
use crate::base::is_default;
use crate::game::rules::effect::Harm;
use crate::game::rules::{CharacterId, Colour, Dice, Edition, Purpose, SpellEffects};
use crate::marvel::rules::behaviour::Use;
use crate::marvel::rules::character::MarvelSheet;
use crate::marvel::rules::faserip::{Challenge, Feat};
use crate::marvel::rules::magic::{
    Attempt, CannotCast, Cast, Conditions, Defence, EnergySource, Spell, Target, Verdict,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Delay {
    /// The Psyche FEAT of a caster who was hurt in this round.
    #[serde(default, skip_serializing_if = "is_default")]
    pub distraction: Option<Feat>,
    /// The round at whose end the spell is due. With None it is cast at once.
    #[serde(default, skip_serializing_if = "is_default")]
    pub due: Option<u32>,
}

/// Whether a spell that has gone off takes effect with no button.
pub fn takes_effect_by_itself(behaviour: &Use, setting: SpellEffects, in_a_fight: bool) -> bool {
    match setting {
        SpellEffects::Always => true,
        SpellEffects::Fights => behaviour.only_protects() || in_a_fight,
        SpellEffects::Never => false,
    }
}

impl Delay {
    fn of(
        cast: &Cast,
        round: Round,
        part: &Part,
        caster: &MarvelSheet,
        dice: &mut impl Dice,
    ) -> Self {
        let is_realms = cast.rules.edition == Edition::Realms;
        let distraction = (is_realms && part.hurt_in == round.number).then(|| {
            let challenge = Challenge::new(caster.psyche().rank(), Colour::Green);
            challenge.attempt(Purpose::Distraction.by(caster.who()), None, dice)
        });
        let extra_rounds = [
            cast.rounds().map(|rounds| rounds.saturating_sub(1)),
            (is_realms && cast.source.is_dimensional()).then_some(0),
            distraction.filter(|feat| !feat.succeeded()).map(|_| 1),
        ];
        let due = extra_rounds.into_iter().flatten().max().map(|extra| round.number + extra);
        Self { distraction, due }
    }
}

impl Cast {
    /// Whether it went off and waits for nobody's answer, so that it can take effect.
    pub fn is_settled(&self) -> bool {
        self.went_off() && self.awaited().is_empty()
    }
}

impl Attempt {
    /// A public cast with no conditions, Karma or upkeep.
    pub fn plain(
        spell: &Spell,
        behaviour: &Use,
        source: EnergySource,
        targets: Vec<Target>,
    ) -> Self {
        let Spell { rank, resist, tome, .. } = *spell;
        let (to_hit, harm) =
            (behaviour.hit.map(|hit| spell.to_hit.unwrap_or(hit.ability())), behaviour.harm);
        let (spell, conditions) = (spell.name.clone(), Conditions::default());
        let (karma, sustain, secret) = (None, None, false);
        Self {
            spell,
            rank,
            source,
            resist,
            tome,
            to_hit,
            harm,
            conditions,
            karma,
            sustain,
            targets,
            secret,
        }
    }
}

impl Defence {
    pub fn of(target: &MarvelSheet, harm: Option<Harm>, waits_for_player: bool) -> Self {
        if waits_for_player { Self::Player } else { Self::Ready(target.to_resist(harm)) }
    }
}

impl Fight {
    /// Declares a plain cast on some of the combatants.
    pub fn prepare(
        &self,
        by: CharacterId,
        spell: &Spell,
        source: EnergySource,
        behaviour: Use,
        targets: &[CharacterId],
    ) -> Result<PreparedSpell, CannotCast> {
        let target = |&id: &CharacterId| {
            let defence = Defence::of(&self[id].sheet, behaviour.harm, self.waits_for_player(id));
            Target { name: self[id].name.clone(), id: Some(id), defence }
        };
        let attempt =
            Attempt::plain(spell, &behaviour, source, targets.iter().map(target).collect());
        let cast = Cast::declare(attempt, self.rules, &self[by].sheet)?;
        Ok(PreparedSpell {
            aim: 0,
            cast,
            by,
            behaviour,
            to_hit: spell.to_hit,
            ends: None,
            at: None,
            sustain: None,
        })
    }

    pub(super) fn cast(&mut self, spell: PreparedSpell, dice: &mut impl Dice) -> Played {
        let (by, cast, mut steps) = (spell.by, &spell.cast, Vec::new());
        cast.check_karma(&self[by].sheet)?;
        self.check_use(&spell.activation(self, false))?;
        self.join(by, &mut steps);
        if let Some((round, mut part)) = self.round.zip(self[by].part) {
            let out_of_turn = self.is_out_of_turn(by, cast.initiative().is_some());
            let delay = Delay::of(cast, round, &part, &self[by].sheet, dice);
            steps.push(Step::Declared(delay));
            steps.extend(out_of_turn.then_some(Step::OutOfTurn));
            part.act(round);
            (part.due, part.due_in_secret) = (delay.due, delay.due.is_some() && cast.secret);
            self[by].part = Some(part);
            for id in cast.targets.iter().filter_map(|target| target.id) {
                if self.has(id) {
                    self.join(id, &mut steps);
                }
            }
            if delay.due.is_some() {
                return Ok(steps);
            }
        }
        steps.extend(self.make(spell, dice));
        Ok(steps)
    }

    /// Rolls a cast. The spell takes effect too, unless it must wait for an answer or a button.
    pub(super) fn make(&mut self, mut spell: PreparedSpell, dice: &mut impl Dice) -> Vec<Step> {
        let stand = self
            .ground
            .as_ref()
            .and_then(|_| self.approach_for(&spell.activation(self, false)).ok()?);
        let has_arrived = self.close_in(spell.by, stand, dice);
        let caster = &mut self[spell.by].sheet;
        if has_arrived {
            spell.cast.make(spell.sustain.take(), caster, dice);
        } else {
            spell.cast.verdict = Verdict::Fails;
        }
        let caster = Box::new(caster.clone());
        // The drain may have taken the caster's last point of Health.
        let mut steps = self.release_since(Vec::new());
        let setting = spell.cast.rules.spell_effects;
        if spell.behaviour.harms() {
            let activation = spell.activation(self, false);
            steps.extend(self.break_charms(spell.by, &activation.targets, activation.charm()));
        }
        if takes_effect_by_itself(&spell.behaviour, setting, self.round.is_some())
            && spell.cast.is_settled()
        {
            steps.extend(self.take_effect(&spell, false, dice));
        }
        [Step::Cast(Box::new(spell.cast), caster)].into_iter().chain(steps).collect()
    }

    /// Applies a spell to the targets who did not resist or, if it is `lessened`, to those who did.
    pub(super) fn take_effect(
        &mut self,
        spell: &PreparedSpell,
        lessened: bool,
        dice: &mut impl Dice,
    ) -> Vec<Step> {
        let activation = spell.activation(self, lessened);
        let mut reached = activation.aimed_at(self);
        if !spell.cast.targets.is_empty() {
            let mut cast_on = spell.cast.targets.iter();
            reached.retain(|_| cast_on.next().is_some_and(|target| target.resisted() == lessened));
        }
        if let Some(spot) = activation.at.filter(|_| activation.fills_an_area()) {
            // A target may have left the area while the spell waited for an answer.
            reached.retain(|it| {
                it.id.and_then(|id| self.position(id)).is_none_or(|now| now.at == spot.at)
            });
        }
        let (result, summoning) = self.carry_out(&activation, &reached, dice);
        spell.tie_to_upkeep(&result, self);
        [Step::TookEffect(result)].into_iter().chain(summoning.map(Step::Summoned)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::rules::effect::Does;
    use crate::marvel::rules::behaviour::Preset;
    use crate::marvel::rules::faserip::Column;
    use crate::marvel::rules::fight::Move;
    use crate::marvel::rules::fight::fixtures::*;
    use crate::marvel::rules::magic::Reason;

    #[test]
    fn only_a_protection_takes_effect_by_itself_outside_a_fight() {
        for (setting, running, does, applies) in [
            (SpellEffects::Fights, true, Preset::Mark, true),
            (SpellEffects::Fights, false, Preset::Mark, false),
            (SpellEffects::Fights, false, Preset::Armour, true),
            (SpellEffects::Always, false, Preset::Mark, true),
            (SpellEffects::Never, true, Preset::Armour, false),
        ] {
            let mut fight = fight();
            (fight.rules.spell_effects, fight.round) = (setting, fight.round.filter(|_| running));
            fight.roll(Move::Cast(fight.spell(does, &[])), &[]);
            assert_eq!(fight.borne(HERO).len(), usize::from(applies));
        }
    }

    #[test]
    fn a_ceremony_of_rank_ten_begun_in_round_one_is_due_at_the_end_of_round_ten() {
        let mut fight = fight();
        let mut spell = fight.spell(Preset::Stop, &[FOE]);
        spell.cast.shifts.push((Reason::Ceremony, 2));
        let steps = fight.roll(Move::Cast(spell.clone()), &[]);
        assert_eq!(steps, [Step::Declared(Delay { distraction: None, due: Some(10) })]);
        fight.roll(Move::CastDue(spell), &[]);
        assert_eq!(fight.borne(FOE), [Does::Stops]);
    }

    #[test]
    fn in_realms_a_dimensional_spell_waits_and_a_wound_can_delay_any() {
        for (is_dimensional, distraction, due) in [
            (false, None, None),
            (true, None, Some(1)),
            (false, Some(GREEN), None),
            (true, Some(WHITE), Some(2)),
        ] {
            let mut fight = fight();
            fight.rules.edition = Edition::Realms;
            fight.assault(
                &attack(FOE, Column::Blunt, &[HERO]),
                &[distraction.map_or(WHITE, |_| GREEN)],
            );
            let mut spell = fight.spell(Preset::Nothing, &[]);
            if is_dimensional {
                spell.cast.source = EnergySource::Group;
            }
            fight.roll(Move::Cast(spell), distraction.as_slice());
            assert_eq!(fight[HERO].part.unwrap().due, due);
        }
    }

    #[test]
    fn a_target_who_resists_gets_only_the_lessened_spell() {
        let mut fight = fight();
        let mut spell = fight.spell(Preset::Armour, &[FOE, THUG]);
        spell.cast.resistible = true;
        let steps = fight.roll(Move::Cast(spell.clone()), &[YELLOW, GREEN, 3]);
        assert_eq!([fight.borne(FOE), fight.borne(THUG)], [vec![], vec![Does::Armour(10)]]);
        let Step::Cast(cast, _) = &steps[1] else { panic!("{steps:?}") };
        spell.cast = (**cast).clone();
        fight.roll(Move::TakeEffect { spell: &spell, lessened: true }, &[]);
        assert_eq!([fight.borne(FOE), fight.borne(THUG)], [[Does::Armour(2)], [Does::Armour(10)]]);
    }
}
