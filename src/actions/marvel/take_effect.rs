//! A cast taking effect: by itself, by its button, or lessened on those who resisted.

use serde::{Deserialize, Serialize};

use super::record::MarvelCast;
use crate::actions::episode::Episode;
use crate::actions::question::Question;
use crate::actions::scene::Scene;
use crate::actions::{Topic, effects};
use crate::compact::is_default;
use crate::game::{Game, Party};
use crate::limits;
use crate::name::Name;
use crate::refusal::{Result, refuse};
use crate::rules::dice::Purpose;
use crate::rules::effect::{Does, Effect, Effects};
use crate::rules::fight::{Aimed, Spellcraft, Touched, Working};
use crate::rules::marvel::{Consent, HouseRules, SpellEffects, Target, Work, Works};
use crate::rules::{CharacterId, Who};
use crate::text::prose;

/// What a cast has done to its targets.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Aftereffects {
    #[serde(default, skip_serializing_if = "is_default")]
    pub full: Option<Working>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub lessened: Option<Working>,
    /// The lessened spell was the last to change.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lessened_last: bool,
    /// The effects that ended because their makers were stopped.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lifted: Vec<(Party, Name)>,
}

impl Aftereffects {
    pub fn workings(&self) -> impl Iterator<Item = &Working> {
        self.full.iter().chain(&self.lessened)
    }

    pub fn latest(&self) -> Option<&Working> {
        if self.lessened_last { self.lessened.as_ref() } else { self.full.as_ref() }
    }

    fn slot(&mut self, lessened: bool) -> &mut Option<Working> {
        self.lessened_last = lessened;
        if lessened { &mut self.lessened } else { &mut self.full }
    }

    pub(super) fn lose(&mut self, id: CharacterId) {
        self.full.iter_mut().chain(&mut self.lessened).for_each(|working| working.lose(id));
        self.lifted.retain(|(bearer, _)| bearer.id != id);
    }
}

pub fn take_effect(game: &mut Game<'_>, origin: u32) -> Result<Episode> {
    let step = |game: &mut Game<'_>, episode: &mut Episode| {
        let record = episode.cast()?;
        if !record.can_take_effect() {
            return refuse(
                "That spell has taken effect already, missed, or had its damage applied.",
                prose("`/undo` takes that back."),
            );
        }
        if record.needs_gm_to_take_effect() {
            game.require_gm("lay a spell on an unwilling target")?;
        }
        record.check_room_for_effects(game)?;
        let caster = record.caster_in_time(game)?;
        if record.is_an_attack() {
            record.check_awake(&caster)?;
        }
        record.apply(game, false)
    };
    Ok(Episode::follow_up(game, origin, step)?.0)
}

pub fn lessen(game: &mut Game<'_>, origin: u32) -> Result<Episode> {
    game.require_gm("lessen a spell")?;
    let step = |game: &mut Game<'_>, episode: &mut Episode| match episode.cast()? {
        record if record.can_be_lessened() => {
            record.check_room_for_effects(game)?;
            record.apply(game, true)
        }
        _ => refuse("That spell has been lessened already.", prose("`/undo` takes that back.")),
    };
    Ok(Episode::follow_up(game, origin, step)?.0)
}

/// Whether a spell takes effect with no button.
pub(super) fn is_automatic(game: &mut Game<'_>, rules: HouseRules, work: Work) -> Result<bool> {
    Ok(match rules.spell_effects {
        SpellEffects::Always => true,
        SpellEffects::Fights => work.does.protects() || game.fight()?.is_some(),
        SpellEffects::Never => false,
    })
}

impl MarvelCast {
    /// What it does, once it has gone off and nobody is awaited.
    fn settled_work(&self) -> Option<Work> {
        self.work.filter(|_| self.cast.went_off() && self.cast.awaited().is_empty())
    }

    pub fn can_take_effect(&self) -> bool {
        let has_a_mark = |work: Work| {
            work.does != Works::Nothing
                && (work.does.suits_the_caster() || !self.cast.targets.is_empty())
        };
        let is_fresh = self.effects.full.is_none() && self.damaged.is_empty() && !self.missed();
        is_fresh && self.cast.reaches_anyone() && self.settled_work().is_some_and(has_a_mark)
    }

    fn is_an_attack(&self) -> bool {
        self.work.is_some_and(|work| work.does.column().is_some())
    }

    pub fn needs_gm_to_take_effect(&self) -> bool {
        !self.is_an_attack()
            && !self.cast.targets.is_empty()
            && self.cast.consent != Consent::Willing
    }

    /// Whether **Take effect** would change a target's sheet.
    pub fn waits_to_take_effect(&self) -> bool {
        let mut reached = self.cast.targets.iter().filter(|target| !target.resisted());
        self.can_take_effect() && reached.any(|target| target.id.is_some())
    }

    /// Refuses a spell whose effect would pass the caster's limit on any of its bearers.
    pub(super) fn check_room_for_effects(&self, game: &Game<'_>) -> Result<()> {
        let Some(work) = self.work.filter(|work| work.does.leaves_an_effect()) else {
            return Ok(());
        };
        let effect = Effect {
            maker: Some(self.caster.id),
            ..Effect::new(self.cast.spell.clone(), Does::Marks)
        };
        let on_the_caster = self.cast.targets.is_empty() && work.does.suits_the_caster();
        for bearer in self.sheets.iter().flatten().chain(on_the_caster.then_some(&self.caster)) {
            if game.count::<Effect>(bearer.id)? >= limits::CARRIED {
                let held = Effects::new(bearer.id, game.moment()?, game.peek_all(bearer.id)?);
                effects::check_room(&bearer.name, &held, &effect)?;
            }
        }
        Ok(())
    }

    pub fn can_be_lessened(&self) -> bool {
        let does_anything = self.settled_work().is_some_and(|work| work.does != Works::Nothing);
        does_anything
            && self.effects.lessened.is_none()
            && self.cast.targets.iter().any(Target::resisted)
    }

    pub(super) fn take_effect_if_automatic(&mut self, game: &mut Game<'_>) -> Result<()> {
        match self.settled_work() {
            Some(work)
                if self.effects.full.is_none() && is_automatic(game, self.cast.rules, work)? =>
            {
                self.apply(game, false)
            }
            _ => Ok(()),
        }
    }

    /// Runs a step of the rules on the caster and the targets, and saves them.
    fn in_scene<T>(
        &mut self,
        game: &mut Game<'_>,
        step: impl FnOnce(&mut Game<'_>, &Spellcraft<'_>, &mut Scene) -> Result<T>,
    ) -> Result<T> {
        let work = self.work.unwrap_or(Work::plain(Works::Nothing));
        let craft = Spellcraft { cast: &self.cast, by: self.caster.id, work, to_hit: self.to_hit };
        let mut scene = Scene::load(game, self.cast.targets.iter().filter_map(|target| target.id))?;
        let caster = game.taking_part(self.caster.id)?;
        scene.add(game, caster)?;
        let result = step(game, &craft, &mut scene)?;
        self.effects.lifted.extend(scene.save(game)?);
        Ok(result)
    }

    pub(super) fn apply(&mut self, game: &mut Game<'_>, lessened: bool) -> Result<()> {
        // A roll to hit that was made by its button stands.
        if let Some(roll) = self.hit.as_ref().and_then(|hit| hit.feat.roll).filter(|_| !lessened) {
            game.dice.keep_too(Purpose::Hit.by(Who::Character(self.caster.id)), roll.die);
        }
        let caster = Aimed { name: self.caster.name.clone(), id: Some(self.caster.id) };
        let working = self.in_scene(game, |game, craft, scene| {
            let reached = craft.cast.targets.iter().filter(|target| target.resisted() == lessened);
            let mut aimed: Vec<_> =
                reached.map(|target| scene.aimed(target.name.clone(), target.id)).collect();
            aimed.extend(
                (craft.cast.targets.is_empty() && craft.work.does.suits_the_caster())
                    .then_some(caster),
            );
            let working = craft.take_effect(lessened, &aimed, &mut scene.arena, game.dice);
            craft.tie_to_upkeep(&working, &mut scene.arena);
            scene.note_wounds(game, &working.volley, craft.cast.secret)?;
            Ok(working)
        })?;
        *self.effects.slot(lessened) = Some(working);
        Ok(())
    }

    /// Makes what the spell left last as long as its new upkeep. It is false if all of that is
    /// gone.
    pub(super) fn keep_effects(&mut self, game: &mut Game<'_>) -> Result<bool> {
        let left_any =
            |working: &Working| working.touches.iter().any(|touch| touch.end == Touched::Affected);
        let Some(working) = self.effects.full.clone().filter(left_any) else { return Ok(true) };
        self.in_scene(game, |_, craft, scene| Ok(craft.tie_to_upkeep(&working, &mut scene.arena)))
    }

    /// The Endurance FEATs that wait for players.
    pub(super) fn checks(&self) -> impl Iterator<Item = Question> {
        self.effects.workings().flat_map(Working::awaited).filter_map(|id| {
            let place = self.cast.targets.iter().position(|target| target.id == Some(id));
            Some(Question::put_to(Topic::Check, place.unwrap_or(0), self.party(id)?))
        })
    }

    pub(super) fn endure(
        &mut self,
        game: &mut Game<'_>,
        id: CharacterId,
        karma: Option<u32>,
    ) -> Result<()> {
        let lessened =
            self.effects.lessened.iter().flat_map(Working::awaited).any(|awaited| awaited == id);
        let Some(mut working) = self.effects.slot(lessened).take() else { return Ok(()) };
        self.in_scene(game, |game, craft, scene| {
            Ok(craft.endure_for(id, &mut working, &mut scene.arena, karma, game.dice)?)
        })?;
        *self.effects.slot(lessened) = Some(working);
        Ok(())
    }
}
