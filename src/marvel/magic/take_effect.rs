//! A cast taking effect: by itself, by its button, or lessened on those who resisted.

use super::{CastFollowUp, MarvelCast};
use crate::game::rules::{CharacterId, Purpose, SpellEffects, Who};
use crate::game::{Game, Result, refuse};
use crate::marvel::fight::Scene;
use crate::marvel::magic::view::refusals::MagicRefusal;
use crate::marvel::rules::fight::{Move, PreparedSpell, Step, UseResult, takes_effect_by_itself};
use crate::marvel::rules::magic::{Consent, Target};
use crate::marvel::uses::choice;
use crate::play::Episode;

pub fn take_effect(game: &mut Game<'_>, origin: u32) -> Result<Episode> {
    let step = |game: &mut Game<'_>, episode: &mut Episode| {
        let record = episode.cast()?;
        if !record.can_take_effect() {
            return refuse(MagicRefusal::CannotTakeEffect);
        }
        if record.needs_gm_to_take_effect() {
            game.require_gm("lay a spell on an unwilling target")?;
        }
        let caster = record.caster_in_time(game)?;
        if record.is_an_attack() {
            record.check_awake(&caster)?;
        }
        record.check_and_apply(game, false)
    };
    Ok(Episode::follow_up(game, origin, CastFollowUp::TakeEffect, step)?.0)
}

pub fn lessen(game: &mut Game<'_>, origin: u32) -> Result<Episode> {
    game.require_gm("lessen a spell")?;
    let step = |game: &mut Game<'_>, episode: &mut Episode| match episode.cast()? {
        record if record.can_be_lessened() => record.check_and_apply(game, true),
        _ => refuse(MagicRefusal::AlreadyLessened),
    };
    Ok(Episode::follow_up(game, origin, CastFollowUp::Lessen, step)?.0)
}

impl MarvelCast {
    pub fn can_take_effect(&self) -> bool {
        let has_a_target =
            !self.behaviour.harms() || !self.cast.targets.is_empty() || self.spot.is_some();
        let is_fresh = self.effects.full.is_none() && self.damaged.is_empty() && !self.missed();
        is_fresh && self.cast.reaches_anyone() && self.behaviour.changes_anything() && has_a_target
    }

    pub fn may_ask(&self) -> bool {
        self.cast.reaches_anyone() && self.effects.may_ask(&self.behaviour)
    }

    fn is_an_attack(&self) -> bool {
        self.behaviour.does_damage()
    }

    pub fn needs_gm_to_take_effect(&self) -> bool {
        let is_on_others = self.cast.targets.iter().any(|target| target.id != Some(self.caster.id));
        !self.is_an_attack()
            && !self.behaviour.does.is_empty()
            && is_on_others
            && self.cast.consent != Consent::Willing
    }

    /// Whether **Take effect** would change a target's sheet.
    pub fn waits_to_take_effect(&self) -> bool {
        let mut reached = self.cast.targets.iter().filter(|target| !target.resisted());
        self.can_take_effect() && reached.any(|target| target.id.is_some())
    }

    pub fn can_be_lessened(&self) -> bool {
        self.cast.is_settled()
            && self.behaviour.changes_anything()
            && self.effects.lessened.is_none()
            && self.cast.targets.iter().any(Target::resisted)
    }

    pub fn take_effect_if_automatic(&mut self, game: &mut Game<'_>) -> Result<()> {
        if !self.cast.is_settled() || self.effects.full.is_some() {
            return Ok(());
        }
        let setting = self.cast.rules.spell_effects;
        // The entry depends on the fight only where the setting makes that matter.
        let in_a_fight = setting == SpellEffects::Fights && game.fight()?.is_some();
        if takes_effect_by_itself(&self.behaviour, setting, in_a_fight) {
            self.apply(game, false)
        } else {
            Ok(())
        }
    }

    pub fn prepared(&self) -> PreparedSpell {
        let (cast, behaviour) = (self.cast.clone(), self.behaviour.clone());
        PreparedSpell {
            cast,
            by: self.caster.id,
            behaviour,
            to_hit: self.to_hit,
            ends: self.ends.clone(),
            at: self.spot,
            aim: self.aim,
            sustain: None,
        }
    }

    /// Loads the caster, and the targets that have not been deleted.
    fn scene(&self, game: &mut Game<'_>) -> Result<Scene> {
        Scene::of_ids(game, self.caster.id, self.cast.targets.iter().filter_map(|it| it.id))?
            .for_use(game, &self.behaviour)
    }

    pub fn apply(&mut self, game: &mut Game<'_>, lessened: bool) -> Result<()> {
        // A roll to hit that was made by its button stands.
        if let Some(roll) = self.hit.as_ref().and_then(|hit| hit.feat.roll).filter(|_| !lessened) {
            game.dice.keep_too(Purpose::Hit.by(Who::Character(self.caster.id)), roll.die);
        }
        let (spell, mut scene) = (&self.prepared(), self.scene(game)?);
        self.effects
            .play(game, &mut scene, Move::TakeEffect { spell, lessened }, lessened)
            .map(drop)
    }

    /// Things may have changed since the cast, so a button checks for room again.
    fn check_and_apply(&mut self, game: &mut Game<'_>, lessened: bool) -> Result<()> {
        let fight = self.scene(game)?.fight;
        choice::check_room(game, &fight, &self.prepared().activation(&fight, lessened))?;
        self.apply(game, lessened)
    }

    /// Ties the spell's effects to its new upkeep. Returns false if they have all ended.
    pub fn keep_effects(&mut self, game: &mut Game<'_>) -> Result<bool> {
        let Some(result) = self.effects.full.clone().filter(UseResult::left_an_effect) else {
            return Ok(true);
        };
        let (spell, mut scene) = (self.prepared(), self.scene(game)?);
        Ok(self
            .effects
            .play(game, &mut scene, Move::Sustain(&spell, &result), false)?
            .contains(&Step::Sustained))
    }

    pub fn endure(
        &mut self,
        game: &mut Game<'_>,
        id: CharacterId,
        karma: Option<u32>,
    ) -> Result<()> {
        let scene = self.scene(game)?;
        let activation = self.prepared().activation(&scene.fight, self.effects.is_lessened_for(id));
        self.effects.endure(game, scene, &activation, id, karma)
    }
}
