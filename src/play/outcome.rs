//! What came of an action, as the journal keeps it.

use std::any::Any;
use std::fmt::Debug;

use dyn_clone::DynClone;
use serde_json::Value;

use super::Choice;
use super::view::buttons;
use super::{Answer, Episode, FollowUp, Question};
use crate::base::Name;
use crate::game::rules::CharacterId;
use crate::game::{Audience, Game, Party, Result};
use crate::ui::{Card, Control};

/// Stored under the name that its `impl` gives, as `{"attack": {...}}`.
#[typetag::serde]
pub trait Outcome: View + Any + Debug + DynClone + Send + Sync {
    /// Whoever acted, if it was a character.
    fn actor(&self) -> Option<&Party>;

    /// What it waits for, in the order of asking.
    fn questions(&self) -> Vec<Question> {
        Vec::new()
    }

    /// False for a choice of a question that does not apply to this outcome, and so gets no button.
    fn offers(&self, _choice: Choice) -> bool {
        true
    }

    /// Carries out the answer to one of its questions.
    fn answer(
        &mut self,
        _game: &mut Game<'_>,
        _question: &Question,
        _answer: Answer,
    ) -> Result<()> {
        Ok(())
    }

    /// For a [`Layout::Live`] outcome, what the answer at this place has added to it.
    fn share_of(&self, _place: usize) -> Value {
        Value::Null
    }

    /// Adds back what [`Self::share_of`] gave.
    fn restore_share(&mut self, _place: usize, _share: Value) {}

    /// Plays a follow-up of the outcome that this one amends. Returns false if it does not apply now.
    fn replay(&mut self, _game: &mut Game<'_>, _follow_up: &FollowUp) -> Result<bool> {
        Ok(false)
    }

    /// Refuses an amendment, if this follow-up could not be played again.
    fn check_replayable(&self, _follow_up: &FollowUp) -> Result<()> {
        Ok(())
    }

    /// Keeps the turn in which the amended outcome happened, although play has moved on.
    fn keep_timing_of(&mut self, _amended: &dyn Outcome) {}

    /// Makes the hidden rolls that follow every other die of the request.
    fn roll_last(&mut self, _game: &mut Game<'_>) -> Result<()> {
        Ok(())
    }

    /// Brings a stored outcome up to date with what the table may now know.
    fn refresh(&mut self, _game: &Game<'_>) {}

    /// Whether its lists agree with each other. Only an imported outcome can fail this.
    fn is_sound(&self) -> bool {
        true
    }

    /// Erases every trace of a deleted character.
    fn lose(&mut self, _id: CharacterId) {}

    /// The effects that ended because it stopped their makers.
    fn lifted(&self) -> &[(Party, Name)] {
        &[]
    }

    /// The name of the effects that it makes.
    fn effect_name(&self) -> Option<&Name> {
        None
    }

    /// Makes public whatever else these entries of its episode stored in secret.
    fn reveal(&self, _game: &mut Game<'_>, _entries: &[u32]) -> Result<()> {
        Ok(())
    }
}

dyn_clone::clone_trait_object!(Outcome);

impl dyn Outcome {
    pub fn get<O: Outcome>(&self) -> Option<&O> {
        (self as &dyn Any).downcast_ref()
    }

    pub fn get_mut<O: Outcome>(&mut self) -> Option<&mut O> {
        (self as &mut dyn Any).downcast_mut()
    }
}

/// An outcome's words. `play/view/episode.rs` decides who is shown them.
pub trait View {
    fn card(&self, episode: &Episode, audience: &Audience) -> Card;

    /// The card of **Details**, with every step of the ruling.
    fn details(&self, episode: &Episode, audience: &Audience) -> Card {
        self.card(episode, audience)
    }

    /// The facts of `play --json`.
    fn facts(&self, audience: &Audience) -> Value;

    /// The controls that follow the answers to any questions.
    fn controls(&self, _game: &Game<'_>, episode: &Episode) -> Vec<Control> {
        buttons::usual(episode, [])
    }

    fn layout(&self) -> Layout {
        Layout::OneCard
    }

    /// For a [`Layout::Live`] outcome, the log's line for the answers of these characters.
    fn line_for(&self, _answerers: &[CharacterId]) -> Option<String> {
        None
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    OneCard,
    /// The author gets a private card in full, before the table's shorter card.
    TwoCards,
    /// One card collects many answers, and is edited in place.
    Live,
}
