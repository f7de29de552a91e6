//! Building Amber spells, and sharing their recipes.

pub mod commands;
mod press;
mod recipes;
mod sketch;
pub mod view;

use crate::game::rules::System;
use crate::game::{Game, Result};
use crate::play::Feature;
use crate::ui::{Args, Commands, Press, Reply};

pub use press::CraftPress;
pub use recipes::Source;
pub use sketch::{Aspect, Sketch};

pub struct Crafting;

impl Feature for Crafting {
    fn system(&self) -> Option<System> {
        Some(System::Amber)
    }

    fn commands(&self) -> Commands {
        commands::ALL
    }

    fn press(&self, game: &mut Game<'_>, press: &Press, form: &Args<'_>) -> Option<Result<Reply>> {
        Some(press.read::<CraftPress>()?.run(game, form))
    }
}
