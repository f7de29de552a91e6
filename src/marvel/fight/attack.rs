//! Making an attack, or only working out its odds.

use super::{AttackRecord, Scene, view};
use crate::game::rules::effect::Effect;
use crate::game::rules::{CharacterId, Colour, Visibility, Who};
use crate::game::{Character, Game, Listed, Party, Result, refuse};
use crate::marvel::fight::commands::panel;
use crate::marvel::fight::offer::Focus;
use crate::marvel::fight::view::{FightRefusal, FightRemark};
use crate::marvel::rules::faserip::Column;
use crate::marvel::rules::fight::{Attack, AttackOdds, Move, Step, Weapon};
use crate::play::{Action, Outcome, PanelMenu, targets};
use crate::ui::Reply;

impl Attack {
    /// The scene, and the attack as the rules take it: an Amber target is only a name.
    fn load(&self, game: &mut Game<'_>) -> Result<(Scene, Self)> {
        let (rules, mut characters) = (game.rules()?, Vec::new());
        for &id in &self.by {
            let mut attacker = game.acting_as(id)?;
            attacker.marvel()?;
            characters.push(attacker);
        }
        let mut targets = Vec::new();
        for (name, character) in targets::load(game, &self.targets)? {
            let marvel = character.filter(|it| it.sheet.marvel().is_some());
            targets.push(marvel.as_ref().map_or(Who::Stranger(name), |it| Who::Character(it.id)));
            characters.extend(marvel);
        }
        Ok((Scene::new(game, rules, characters)?, Self { targets, ..self.clone() }))
    }

    pub fn perform(&self, game: &mut Game<'_>) -> Result<AttackRecord> {
        if self.targets.is_empty() {
            return refuse(FightRefusal::NoTarget);
        }
        let (scene, attack) = self.load(game)?;
        let attackers = scene.fight.attackers(&attack)?;
        let ids = attackers.iter().copied().chain(attack.targets.iter().filter_map(Who::id));
        let mut scene = scene.with_turn_order(game, &Vec::from_iter(ids))?;
        let steps = scene.play(game, Move::Attack { attack: &attack, by_a_gm: game.is_gm() })?;
        let (out_of_turn, mut assaults) = (steps.contains(&Step::OutOfTurn), Vec::new());
        for step in steps {
            let Step::Attacked(result) = step else { continue };
            let (by, targets) = (result.volley.swing.by, self.targets_of(assaults.len()).to_vec());
            let alone = Self { by: vec![by], targets, ..self.clone() };
            scene.record_turn(game, by, Some(Box::new(alone)))?;
            assaults.push(result);
        }
        let parties: Vec<_> = scene.characters.iter().map(Character::party).collect();
        if self.with == Weapon::Bare(Column::Charging) && scene.fight.ground.is_none() {
            let mut chargers = parties.iter().filter(|party| attackers.contains(&party.id));
            chargers.try_for_each(|party| remark_on_holds(game, party))?;
        }
        let (with, is_a_gang, lifted) = (self.with.clone(), self.is_a_gang(), scene.lifted);
        Ok(AttackRecord {
            parties,
            with,
            assaults,
            is_a_gang,
            out_of_turn,
            lifted,
            news: scene.news,
        })
    }

    pub fn forecast(&self, game: &mut Game<'_>) -> Result<AttackOdds> {
        let (scene, attack) = self.load(game)?;
        let scene = scene.without_secrets(game, self.by[0])?;
        Ok(scene.with_round(game, &[])?.fight.odds(attack, game.is_gm())?)
    }
}

#[typetag::serde(name = "attack")]
impl Action for Attack {
    fn begin(&mut self, game: &mut Game<'_>) -> Result<Box<dyn Outcome>> {
        Ok(Box::new(self.perform(game)?))
    }

    fn actors(&self) -> &[CharacterId] {
        &self.by
    }

    fn visibility(&self) -> Visibility {
        Visibility::secret_if(self.secret)
    }

    fn odds(&self, game: &mut Game<'_>) -> Result<Reply> {
        Ok(view::attack::odds(&self.forecast(game)?))
    }

    fn edit(&self, game: &mut Game<'_>, _: Option<PanelMenu>, _: &[String]) -> Result<Reply> {
        panel::reopen(game, Box::new(self.clone()), Focus::Attack)
    }

    fn strip_for_repeat(&mut self, _: bool) {
        (self.wager, self.attacks) = Default::default();
    }

    fn targets(&self) -> &[Who] {
        &self.targets
    }

    fn targets_mut(&mut self) -> Option<&mut Vec<Who>> {
        Some(&mut self.targets)
    }

    fn takes_shorthand_targets(&self) -> bool {
        true
    }

    fn shift_mut(&mut self) -> Option<&mut i32> {
        Some(&mut self.options.shift)
    }

    fn karma_mut(&mut self) -> Option<&mut Option<u32>> {
        Some(&mut self.wager.karma).filter(|_| self.by.len() == 1)
    }

    fn want_mut(&mut self) -> Option<&mut Option<Colour>> {
        Some(&mut self.wager.want)
    }
}

/// Reminds a character who runs off of their holds, which moving does not end.
fn remark_on_holds(game: &mut Game<'_>, holder: &Party) -> Result<()> {
    for (bearer, effect) in game.peek_everyones::<Effect>()? {
        if effect.does.is_a_hold()
            && effect.maker == Some(holder.id)
            && let Some(held) = game.peek::<Listed>(bearer, "")?
        {
            game.remark(FightRemark::StillHolds { holder: holder.name.clone(), held: held.name });
        }
    }
    Ok(())
}
