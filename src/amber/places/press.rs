//! What the buttons and menus of this feature do.

use super::commands;
use crate::game::rules::CharacterId;
use crate::game::{Game, Result};
use crate::ui::{Args, Reply, presses};

presses! {
 PlacePress {
  /// Offers the places that a character knows, or goes to the one that was chosen.
  Journey(CharacterId),
 }
}

impl PlacePress {
    pub fn run(self, game: &mut Game<'_>, form: &Args<'_>) -> Result<Reply> {
        match self {
            Self::Journey(id) => commands::journey(game, id, form),
        }
    }
}
