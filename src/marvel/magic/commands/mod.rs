//! The commands and buttons of this feature.

pub mod being;
pub mod cast;
pub mod contact;
pub mod entreat;
pub mod follow_up;
mod panel;
mod pick;
pub mod spell;

use crate::ui::{Chapter, Commands};

pub static ALL: Commands = &[
    (Chapter::Casting, &[&entreat::ENTREAT, &pick::PICK, &contact::CONTACT]),
    (Chapter::Spells, &[&spell::ADD, &spell::EDIT]),
    (Chapter::World, &[&being::ADD, &being::REMOVE, &being::ROLL, &being::LIST]),
];
