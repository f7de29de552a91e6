//! What spells, powers and items do in a game: using a power, summons, questions for the GM, and
//! building a behaviour of one's own.

mod aftereffects;
pub mod choice;
pub mod commands;
pub mod inquiry;
mod power;
mod press;
pub mod view;

use crate::game::rules::System;
use crate::game::{Game, Result};
use crate::play::Feature;
use crate::ui::{Args, Commands, Press, Reply};
pub use press::UsePress;

pub use aftereffects::Aftereffects;
pub use power::{PowerRecord, UsePower};

pub struct Uses;

impl Feature for Uses {
    fn system(&self) -> Option<System> {
        Some(System::Marvel)
    }

    fn commands(&self) -> Commands {
        commands::ALL
    }

    fn press(&self, game: &mut Game<'_>, press: &Press, form: &Args<'_>) -> Option<Result<Reply>> {
        Some(press.read::<UsePress>()?.run(game, form))
    }
}
