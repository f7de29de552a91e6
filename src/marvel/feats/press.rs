//! What the buttons, menus and forms of this feature do.

use super::commands::call;
use crate::base::Name;
use crate::game::rules::CharacterId;
use crate::game::{Game, Result};
use crate::ui::{Args, Reply, presses};

presses! {
    FeatPress {
        RollTheRest(u32),
/// The form for `/stunt`, which opens on this power or spell.
Stunt(CharacterId, Name) }
}

impl FeatPress {
    pub fn run(self, game: &mut Game<'_>, form: &Args<'_>) -> Result<Reply> {
        match self {
            Self::Stunt(by, power) => super::commands::stunt::by_form(game, by, power, form),
            Self::RollTheRest(entry) => call::roll_the_rest(game, entry),
        }
    }
}
