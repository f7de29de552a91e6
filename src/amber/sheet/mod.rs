//! Making and changing a sorcerer's sheet and items.

mod character;
pub mod commands;
mod locked;
pub mod petition;
pub mod reader;
mod refusals;
pub mod view;

use crate::game::rules::System;
use crate::game::{Game, Result};
use crate::play::Feature;
use crate::ui::{Commands, Reply};

pub use refusals::ItemRefusal;

pub struct AmberSheets;

impl Feature for AmberSheets {
    fn system(&self) -> Option<System> {
        Some(System::Amber)
    }

    fn commands(&self) -> Commands {
        commands::ALL
    }

    fn review(&self, game: &mut Game<'_>, reply: Reply) -> Result<Reply> {
        locked::hold_for_approval(game, reply)
    }
}
