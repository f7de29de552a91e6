//! What the buttons and menus of this feature do.

use super::commands;
use crate::game::rules::CharacterId;
use crate::game::{Game, Result};
use crate::ui::{Args, Reply, presses};

presses! {
 PlacePress {
  /// Offers the places that a character knows, or goes to the one that was chosen.
  Journey(CharacterId),
/// `holder` and `key` name the gate's effect. With no traveller, it is for the speaker's character.
Gate { by: Option<CharacterId>, holder: CharacterId, key: String },
 }
}

impl PlacePress {
    pub fn run(self, game: &mut Game<'_>, form: &Args<'_>) -> Result<Reply> {
        match self {
            Self::Journey(id) => commands::journey(game, id, form),
            Self::Gate { by, holder, key } => super::gates::go_through(game, by, holder, &key),
        }
    }
}
