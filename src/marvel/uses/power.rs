//! Using a power, a weapon or a magic item.

use serde::{Deserialize, Serialize};

use super::{Aftereffects, choice, view};
use crate::base::{Match, Name, is_default};
use crate::game::rules::{CharacterId, Visibility, Who};
use crate::game::{Character, Game, Party, Result, refuse};
use crate::marvel::fight::Scene;
use crate::marvel::fight::commands::panel;
use crate::marvel::fight::ground::{self, Spreading};
use crate::marvel::fight::offer::Focus;
use crate::marvel::rules::behaviour::Operation;
use crate::marvel::rules::fight::{Activation, Aimed, Move, Step};
use crate::marvel::uses::inquiry::{Inquiry, reader_for};
use crate::marvel::uses::view::UseRefusal;
use crate::play::{Action, Answer, FollowUp, Outcome, PanelMenu, Question, targets};
use crate::ui::Reply;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UsePower {
    pub by: CharacterId,
    /// The whole name of a power on the sheet.
    pub power: Name,
    /// The label of the use, if not the first.
    #[serde(rename = "use", default, skip_serializing_if = "is_default")]
    pub label: Option<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub targets: Vec<Who>,
    /// Those whom it caught in its area, besides its targets.
    #[serde(default, skip_serializing_if = "is_default")]
    pub caught: Vec<CharacterId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub willing: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub karma: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub shift: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ends: Option<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub question: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub at: Option<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub secret: bool,
    /// Set once the use is known to have no roll to hit, so that **Amend** offers no shift.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_sure: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PowerRecord {
    /// The user, and then the targets that have a sheet.
    pub parties: Vec<Party>,
    pub activation: Activation,
    pub effects: Aftereffects,
    #[serde(default, skip_serializing_if = "is_default")]
    pub at: Option<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub out_of_turn: bool,
}

impl UsePower {
    pub fn new(by: CharacterId, power: Name, label: Option<Name>, targets: Vec<Who>) -> Self {
        Self {
            by,
            power,
            label,
            targets,
            caught: Vec::new(),
            willing: false,
            karma: None,
            shift: 0,
            ends: None,
            question: None,
            at: None,
            secret: false,
            is_sure: false,
        }
    }

    /// The user and the targets, and the use as the rules take it.
    fn load(
        &self,
        game: &mut Game<'_>,
        mut user: Character,
        reveals: bool,
    ) -> Result<(Scene, Activation)> {
        user.marvel()?;
        let power = game.find_power(&user, "name", &self.power, Match::Whole)?;
        let actions = power.actions();
        if actions.is_empty() {
            return refuse(UseRefusal::NothingToUse {
                name: power.name.clone(),
                when: power.uses().first().map(|it| it.when),
            });
        }
        let behaviour = choice::chosen_use(&power.name, actions, self.label.as_ref())?;
        self.aim(game, user, Activation::of_power(self.by, &power, behaviour), reveals)
    }

    /// Like [`Self::load`], for any use that has no targets yet.
    pub fn aim(
        &self,
        game: &mut Game<'_>,
        user: Character,
        unaimed: Activation,
        reveals: bool,
    ) -> Result<(Scene, Activation)> {
        let Activation { name: power, behaviour, .. } = &unaimed;
        choice::check_dispels(power, behaviour, self.ends.as_ref())?;
        let misfits = [
            ("question", self.question.is_some() && !behaviour.has(&Operation::Ask)),
            ("shift", self.shift != 0 && behaviour.hit.is_none()),
        ];
        if let Some((option, _)) = misfits.into_iter().find(|(_, is_a_misfit)| *is_a_misfit) {
            return refuse(UseRefusal::OptionDoesNotFit { option, of: power.clone() });
        }
        let Spreading { at, targets } =
            ground::spread(game, self.by, behaviour, (&self.targets, self.at.as_ref()), reveals)?;
        let (mut characters, mut aimed) = (vec![user], Vec::new());
        for (name, character) in targets::load(game, &targets)? {
            let marvel = character.filter(|it| it.sheet.marvel().is_some());
            if let Some(target) =
                marvel.as_ref().filter(|it| self.willing && (it.npc || behaviour.attacks()))
                && !game.audience().plays(target)
                && !game.may_act_for(target)?
            {
                return refuse(UseRefusal::ConsentOfAnother { name });
            }
            aimed.push(Aimed { name, id: marvel.as_ref().map(|it| it.id) });
            characters.extend(marvel);
        }
        let Self { willing, karma, shift, secret, .. } = *self;
        let activation = Activation {
            targets: aimed,
            at,
            willing,
            karma,
            shift,
            secret,
            ends: self.ends.clone(),
            ..unaimed
        };
        let rules = game.rules()?;
        Ok((Scene::new(game, rules, characters)?.for_use(game, &activation.behaviour)?, activation))
    }

    fn perform(&self, game: &mut Game<'_>) -> Result<PowerRecord> {
        let user = game.acting_as(self.by)?;
        let author = reader_for(game, &user)?;
        let (scene, activation) = self.load(game, user, !self.secret)?;
        let inquiry =
            self.question.clone().map(|question| Inquiry { question, author, answer: None });
        self.carry_out(game, scene, activation, inquiry)
    }

    pub fn carry_out(
        &self,
        game: &mut Game<'_>,
        scene: Scene,
        activation: Activation,
        inquiry: Option<Inquiry>,
    ) -> Result<PowerRecord> {
        choice::check_room(game, &scene.fight, &activation)?;
        let parties: Vec<_> = scene.characters.iter().map(Character::party).collect();
        let mut scene =
            scene.with_turn_order(game, &Vec::from_iter(parties.iter().map(|it| it.id)))?;
        let mut effects = Aftereffects { inquiry, ..Aftereffects::default() };
        let out_of_turn = effects
            .play(game, &mut scene, Move::UsePower(&activation), false)?
            .contains(&Step::OutOfTurn);
        // The Act panel opens on the last power, and has no way to open on a stunt.
        let is_a_power = scene.fight[self.by].sheet.power(&self.power).is_some();
        scene.record_turn(game, self.by, is_a_power.then(|| Box::new(self.clone()) as _))?;
        let at = ground::area_name(&scene.fight, activation.at).or_else(|| self.at.clone());
        Ok(PowerRecord { parties, activation, effects, at, out_of_turn })
    }
}

#[typetag::serde(name = "use_power")]
impl Action for UsePower {
    fn begin(&mut self, game: &mut Game<'_>) -> Result<Box<dyn Outcome>> {
        let record = self.perform(game)?;
        let reached = record.activation.targets.iter().filter_map(|it| it.id);
        self.caught = reached.filter(|&id| !self.targets.contains(&Who::Character(id))).collect();
        self.is_sure = record.activation.behaviour.hit.is_none();
        Ok(Box::new(record))
    }

    fn actors(&self) -> &[CharacterId] {
        std::slice::from_ref(&self.by)
    }

    fn visibility(&self) -> Visibility {
        Visibility::secret_if(self.secret)
    }

    fn odds(&self, game: &mut Game<'_>) -> Result<Reply> {
        let user = game.directing(self.by)?;
        let (scene, activation) = self.load(game, user, false)?;
        let fight = scene.without_secrets(game, self.by)?.with_round(game, &[])?.fight;
        fight.check_power(&activation)?;
        let chances = fight.chances_to_hit(&activation).map(|(_, chances)| chances);
        Ok(view::power::odds(
            &fight[self.by].name,
            &activation,
            chances.as_deref(),
            &fight.friends_caught(&activation),
        ))
    }

    fn edit(&self, game: &mut Game<'_>, _: Option<PanelMenu>, _: &[String]) -> Result<Reply> {
        panel::reopen(game, Box::new(self.clone()), Focus::Power)
    }

    fn strip_for_repeat(&mut self, _: bool) {
        (self.karma, self.question) = (None, None);
    }

    fn targets(&self) -> &[Who] {
        &self.targets
    }

    fn bystanders(&self) -> &[CharacterId] {
        &self.caught
    }

    fn targets_mut(&mut self) -> Option<&mut Vec<Who>> {
        Some(&mut self.targets)
    }

    fn clear_target_details(&mut self) {
        (self.willing, self.ends) = (false, None);
    }

    fn takes_shorthand_targets(&self) -> bool {
        true
    }

    fn shift_mut(&mut self) -> Option<&mut i32> {
        Some(&mut self.shift).filter(|_| !self.is_sure)
    }

    fn karma_mut(&mut self) -> Option<&mut Option<u32>> {
        Some(&mut self.karma)
    }
}

#[typetag::serde(name = "use_power")]
impl Outcome for PowerRecord {
    fn actor(&self) -> Option<&Party> {
        self.parties.iter().find(|party| party.id == self.activation.by)
    }

    fn questions(&self) -> Vec<Question> {
        self.effects.questions(
            &Vec::from_iter(self.activation.targets.iter().map(|it| it.id)),
            &self.parties,
        )
    }

    fn answer(&mut self, game: &mut Game<'_>, question: &Question, answer: Answer) -> Result<()> {
        let Some(id) = question.about.id() else { return Ok(()) };
        let scene = Scene::of_ids(game, self.activation.by, [id])?
            .for_use(game, &self.activation.behaviour)?;
        self.effects.endure(game, scene, &self.activation, id, answer.karma())
    }

    fn replay(&mut self, game: &mut Game<'_>, follow_up: &FollowUp) -> Result<bool> {
        let may_ask = self.effects.may_ask(&self.activation.behaviour);
        Ok(follow_up.read().is_some_and(|step| self.effects.inquire(game, may_ask, step)))
    }

    fn keep_timing_of(&mut self, amended: &dyn Outcome) {
        self.out_of_turn = amended.get::<Self>().is_some_and(|old| old.out_of_turn);
    }

    fn lose(&mut self, id: CharacterId) {
        self.effects.lose(id);
        self.activation.targets.iter_mut().for_each(|target| _ = target.lose(id));
        self.parties.retain(|party| party.id != id);
    }

    fn lifted(&self) -> &[(Party, Name)] {
        &self.effects.lifted
    }

    fn effect_name(&self) -> Option<&Name> {
        Some(&self.activation.name)
    }
}
