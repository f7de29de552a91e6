//! Making and changing a sorcerer's sheet and items.

mod character;
pub mod commands;
mod refusals;
pub mod view;

use crate::game::rules::System;
use crate::play::Feature;
use crate::ui::Commands;

pub use refusals::ItemRefusal;

pub struct AmberSheets;

impl Feature for AmberSheets {
    fn system(&self) -> Option<System> {
        Some(System::Amber)
    }

    fn commands(&self) -> Commands {
        commands::ALL
    }
}
