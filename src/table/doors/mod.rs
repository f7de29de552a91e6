//! `/act` and `/gm`, from which an evening is played by taps.
//!
//! A door holds no rules. Its buttons open other features' panels, or run the commands that could be typed.

mod act;
mod forms;
mod gm;
mod gm_cards;
mod gm_menus;
mod gm_panel;
pub mod newcomer;
mod press;
pub mod sheet;

use crate::game::{Game, Result};
use crate::play::Feature;
use crate::ui::{Args, Chapter, Commands, Press, Reply};

pub use press::DoorPress;

pub struct Doors;

impl Feature for Doors {
    fn commands(&self) -> Commands {
        static ALL: Commands = &[(Chapter::Doors, &[&act::ACT, &gm::GM])];
        ALL
    }

    fn press(&self, game: &mut Game<'_>, press: &Press, form: &Args<'_>) -> Option<Result<Reply>> {
        Some(press.read::<DoorPress>()?.run(game, form))
    }
}
