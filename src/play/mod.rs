//! Episodes: an action, the questions that it asks, and amending it.

mod action;
mod amend;
pub mod commands;
pub mod effects;
mod episode;
mod feature;
pub mod options;
mod outcome;
mod pending;
mod press;
mod question;
mod replay;
mod reveal;
pub mod suggestions;
pub mod targets;
pub mod view;

use crate::game::{Game, Result};
use crate::ui::{Args, Commands, Press, Reply};

pub use action::Action;
pub use amend::{Amend, Amended, taken_back_with};
pub use episode::Episode;
pub use feature::Feature;
pub use options::{
    CHARACTER, ENDS_OPTION, ENTRY, KARMA, NPC, SECRET, SHIFT, SPELL_OPTION, SUSTAIN, TARGET, WANT,
    actor, actors, undo_button, wide_targets,
};
pub use outcome::{Layout, Outcome, View};
pub use pending::Pending;
pub use press::{PanelMenu, PlayPress, TablePress};
pub use question::{Answer, Approval, Choice, Question, Topic};
pub use replay::{FollowUp, Replay};
pub use reveal::reveal_effects;
pub use suggestions::actor_so_far;
pub use targets::{Sight, Slip, copies_of, name_of};

pub struct Episodes;

impl Feature for Episodes {
    fn commands(&self) -> Commands {
        &[]
    }

    fn press(&self, game: &mut Game<'_>, press: &Press, form: &Args<'_>) -> Option<Result<Reply>> {
        Some(press.read::<PlayPress>()?.run(game, form))
    }
}
