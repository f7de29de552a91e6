//! The commands that serve a character of either game.

pub mod commands;
mod import;
pub mod leaving;
mod press;
mod view;

use crate::game::{Game, Result};
use crate::play::Feature;
use crate::ui::{Args, Commands, Press, Reply};

pub use import::{Import, Imported, Readings, read_sheet};
pub use press::CharacterPress;

pub struct Characters;

impl Feature for Characters {
    fn commands(&self) -> Commands {
        commands::ALL
    }

    fn press(&self, game: &mut Game<'_>, press: &Press, form: &Args<'_>) -> Option<Result<Reply>> {
        Some(press.read::<CharacterPress>()?.run(game, form))
    }

    fn review(&self, game: &mut Game<'_>, reply: Reply) -> Result<Reply> {
        Ok(commands::second::offer_both(game, reply))
    }
}
