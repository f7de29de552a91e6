//! Carrying out the GM's answer to what a cast waits for.

use super::AmberCast;
use super::checks::check_room;
use super::dispel::Victim;
use crate::amber::rules::{Contest, Leave, Wound};
use crate::base::Keyword;
use crate::game::{Game, Highlight, Result};
use crate::play::{Answer, Outcome, Question, Topic};

impl AmberCast {
    pub(super) fn take_answer(
        &mut self,
        game: &mut Game<'_>,
        question: &Question,
        answer: Answer,
    ) -> Result<()> {
        use crate::play::Choice::{Approve, Dispels, Holds, ItReaches, LetThem, OvercomesAndStops};
        let is_given = matches!(answer.choice(), Some(LetThem | Approve | ItReaches | Dispels));
        let (leave, holdups) =
            (Some(if is_given { Leave::Given } else { Leave::Refused }), &mut self.casting.holdups);
        match (question.topic, answer) {
            (Topic::Exhaustion, _) => {
                holdups.exhaustion = leave;
                let mut caster = game.character(self.caster.id)?;
                let sorcerer = caster.sorcerer()?;
                sorcerer.collapsed |= !is_given;
                sorcerer.recover();
                self.casting.store_if_hung(sorcerer);
                check_room(game, &self.casting, &mut caster)?;
                game.save(&caster)?;
            }
            (Topic::Approval, _) => holdups.approval = leave,
            (Topic::Reach, _) => holdups.reach = leave,
            (Topic::Dispelling, _) => {
                holdups.dispelling = leave;
                if is_given
                    && let Some(victim) = &self.victim
                    && !victim.end(game)?
                {
                    self.victim = None;
                }
            }
            (_, Answer::Wound(step)) => {
                let (target, wound) = (
                    &mut self.casting.targets[question.place],
                    Wound::Unhurt.worsened(step.min(Wound::ALL.len()) as i32),
                );
                target.wounded = Some(wound);
                let id = target.id.unwrap_or_default();
                // A blow that changes nothing must leave no trace, or its victim's undo would tell of it.
                if game
                    .peek_character(id)?
                    .is_none_or(|it| it.sheet.sorcerer().is_none_or(|own| own.wound != wound))
                {
                    let mut victim = game.character(id)?;
                    game.wound(&mut victim, wound)?;
                }
                game.note.highlight = Some(Highlight::Sorcery);
            }
            (_, _) => {
                let target = &mut self.casting.targets[question.place];
                target.verdict = Some(if answer.choice() == Some(Holds) {
                    Contest::Holds
                } else {
                    Contest::Overcomes
                });
                target.is_stopped = answer.choice() == Some(OvercomesAndStops);
                // Otherwise the victim of a secret spell could undo their way out of the place.
                if let Some(id) = target.id.filter(|_| target.is_stopped && self.secret) {
                    game.depend_on_whole(id);
                }
            }
        }
        Ok(())
    }

    /// The spell that its dispelling has ended.
    pub fn dispelled(&self) -> Option<&Victim> {
        self.victim.as_ref().filter(|_| self.casting.holdups.dispelling == Some(Leave::Given))
    }

    /// Whether it waits for anything but a wound, which holds nothing up.
    pub fn is_unsettled(&self) -> bool {
        self.questions().iter().any(|it| it.topic != Topic::Wound)
    }
}
