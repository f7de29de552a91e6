//! An Amber cast as an episode: how it is begun, answered and amended.

use serde::{Deserialize, Serialize};

use super::commands::cast::lynchpin_form;
use super::{AmberCast, CastDesign, Ruling, view};
use crate::amber::casting::view::SorceryRefusal;
use crate::amber::rules::{Contest, Place, Target};
use crate::base::Name;
use crate::game::rules::{CharacterId, Visibility, Who};
use crate::game::{Character, GAME, Game, Party, Result, refuse};
use crate::play::{Action, Answer, FollowUp, Outcome, PanelMenu, Question, Topic};
use crate::ui::{Panel, Reply};

#[typetag::serde(name = "sorcery")]
impl Action for CastDesign {
    fn begin(&mut self, game: &mut Game<'_>) -> Result<Box<dyn Outcome>> {
        Ok(Box::new(self.perform(game)?))
    }

    fn actors(&self) -> &[CharacterId] {
        std::slice::from_ref(&self.by)
    }

    fn visibility(&self) -> Visibility {
        if self.secret { Visibility::Unannounced } else { Visibility::private_if(self.hang) }
    }

    fn prepare(&mut self, game: &mut Game<'_>) -> Result<Option<Reply>> {
        let blanks = self.blanks(game)?;
        Ok((!blanks.is_empty()).then(|| lynchpin_form(&blanks, self)))
    }

    fn odds(&self, game: &mut Game<'_>) -> Result<Reply> {
        Ok(view::cast::forecast(&self.forecast(game)?, &game.audience()))
    }

    fn edit(&self, game: &mut Game<'_>, menu: Option<PanelMenu>, keys: &[String]) -> Result<Reply> {
        self.clone().choose(game, menu, keys)
    }

    fn strip_for_repeat(&mut self, by_a_gm: bool) {
        self.gm_gave_nature &= by_a_gm;
    }

    fn spell(&self) -> Option<&Name> {
        Some(&self.spell)
    }

    fn targets(&self) -> &[Who] {
        &self.targets
    }

    fn targets_mut(&mut self) -> Option<&mut Vec<Who>> {
        Some(&mut self.targets)
    }

    fn clear_target_details(&mut self) {
        (self.nature, self.gm_gave_nature, self.ends) = (None, false, None);
    }
}

#[typetag::serde(name = "amber")]
impl Outcome for AmberCast {
    fn actor(&self) -> Option<&Party> {
        Some(&self.caster)
    }

    fn questions(&self) -> Vec<Question> {
        let question = |(place, target): (usize, &Target)| {
            let topic = match (
                self.casting.contest(target),
                self.casting.suggested_wound(target),
                target.wounded,
            ) {
                (Some(Contest::Pending), ..) => Topic::Contest,
                (_, Some(_), None) => Topic::Wound,
                _ => return None,
            };
            let about =
                target.id.map_or_else(|| Who::Stranger(target.name.clone()), Who::Character);
            Some(Question { place, about, ..Question::for_the_gm(topic) })
        };
        self.holdup()
            .map(Question::for_the_gm)
            .into_iter()
            .chain(self.casting.targets.iter().enumerate().filter_map(question))
            .collect()
    }

    fn answer(&mut self, game: &mut Game<'_>, question: &Question, answer: Answer) -> Result<()> {
        let before = self.left();
        self.take_answer(game, question, answer)?;
        self.settle(game, &before)
    }

    fn lose(&mut self, id: CharacterId) {
        for target in self.casting.targets.iter_mut().filter(|target| target.id == Some(id)) {
            let name = Name::of_the_deleted();
            *target = Target { id: Some(id), is_deleted: true, ..Target::named(name) };
        }
    }

    /// A place may have been hidden since the cast, and its card must then stop naming it. A suggested
    /// wound starts from the target's wound as it is now.
    fn refresh(&mut self, game: &Game<'_>) {
        let is_hidden = |name: &Name| Some(game.peek::<Place>(GAME, &name.key()).ok()??.hidden);
        self.place_is_hidden = is_hidden(&self.place).unwrap_or(self.place_is_hidden);
        self.to_is_hidden = self.to.as_ref().and_then(is_hidden).unwrap_or(self.to_is_hidden);
        for target in
            self.casting.targets.iter_mut().filter(|it| it.wound.is_some() && it.wounded.is_none())
        {
            let character = target.id.and_then(|id| game.peek::<Character>(id, "").ok()?);
            target.wound =
                character.and_then(|it| Some(it.sheet.sorcerer()?.wound)).or(target.wound);
        }
    }

    fn replay(&mut self, game: &mut Game<'_>, follow_up: &FollowUp) -> Result<bool> {
        match follow_up.read() {
            Some(SorceryFollowUp::Ruling(ruling)) if self.allows(ruling) => {
                self.rule(game, ruling).map(|_| true)
            }
            Some(SorceryFollowUp::Ruling(_) | SorceryFollowUp::GoThrough) | None => Ok(false),
        }
    }

    fn check_replayable(&self, follow_up: &FollowUp) -> Result<()> {
        match follow_up.read() {
            Some(SorceryFollowUp::GoThrough | SorceryFollowUp::Ruling(Ruling::LetItPass)) => {
                refuse(SorceryRefusal::TooLateToAmend)
            }
            Some(SorceryFollowUp::Ruling(_)) | None => Ok(()),
        }
    }

    fn effect_name(&self) -> Option<&Name> {
        Some(&self.casting.design.name)
    }
}

/// The buttons that move a cast on. The journal keeps them, so that **Amend** can play them again.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SorceryFollowUp {
    Ruling(Ruling),
    GoThrough,
}
