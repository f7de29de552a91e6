//! Making, changing and reading a Marvel character's sheet.

mod character;
pub mod commands;
mod last_import;
mod powers;
pub mod reader;
pub mod view;

use crate::game::rules::System;
use crate::play::Feature;
use crate::ui::Commands;

pub use character::Snapshot;
pub use last_import::{LastImport, SheetNotes, merge};

pub struct MarvelSheets;

impl Feature for MarvelSheets {
    fn system(&self) -> Option<System> {
        Some(System::Marvel)
    }

    fn commands(&self) -> Commands {
        commands::ALL
    }
}
