//! What the buttons, menus and forms of this feature do.

use serde::{Deserialize, Serialize};

use super::commands::{act, amend, answer, secret};
use super::commands::{nudge, panel};
use super::{Action, Choice, Episode};
use crate::game::rules::CharacterId;
use crate::game::{Game, Result};
use crate::ui::{Args, Reply, presses};

presses! {
    /// A bare number is the entry that began an episode.
    PlayPress {
        Do(Box<dyn Action>),
        /// The action is built by tapping. A menu says which part of it was chosen.
        Panel(Box<dyn Action>, Option<PanelMenu>),
        Again(u32),
        Details(u32),
        Peek(u32),
        Reveal(u32),
        Amend(u32), Nudge(u32),
/// Asks how much Karma to spend on the action, and then performs it.
WithKarma(Box<dyn Action>),
/// Asks for a target that no menu lists, and then draws the action's panel again.
NameTarget(Box<dyn Action>),
        /// The target at this place in the list was meant to be this character.
        Meant { entry: u32, place: usize, id: CharacterId },
        /// `step` is how many answers the episode had when the control was drawn. With no choice it
        /// is the menu of Psyches.
        Answer { entry: u32, step: usize, with: Option<Choice> },
    }
}

impl PlayPress {
    pub fn run(self, game: &mut Game<'_>, form: &Args<'_>) -> Result<Reply> {
        match self {
            Self::Do(action) => act::perform(game, action),
            Self::Panel(action, menu) => action.edit(game, menu, form.keys),
            Self::Again(entry) => act::perform(game, Episode::repeatable(game, entry)?),
            Self::Details(entry) => secret::details(game, entry),
            Self::Peek(entry) => secret::peek(game, entry),
            Self::Reveal(entry) => secret::reveal(game, entry),
            Self::Nudge(entry) => nudge::decision(game, entry),
            Self::WithKarma(action) => act::with_karma(game, action, form),
            Self::NameTarget(action) => panel::name_target(game, action, form),
            Self::Amend(entry) => amend::amend(game, entry, form),
            Self::Meant { entry, place, id } => amend::meant(game, entry, place, id),
            Self::Answer { entry, step, with } => answer::answer(game, entry, step, with, form),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PanelMenu {
    Who,
    What,
    Use,
    Targets,
    Conditions,
    Place,
    Situation,
    Pull,
}

presses! {
    /// The buttons that any feature may offer, and that `table/` handles.
    TablePress {
        Undo(u32),
/// A character's sheet, with the buttons that change it.
Sheet(CharacterId),
/// The form for `/roll`.
Dice,
        /// It holds the turn that it ends, so that a double press ends only one.
        NextTurn(u64),
        Log { about: Option<CharacterId>, before: Option<u32>, waiting: bool },
    }
}
