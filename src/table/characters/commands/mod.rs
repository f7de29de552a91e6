//! The commands and buttons of this feature.

pub mod adjust;
pub mod away;
pub mod cast;
pub mod character;
pub mod drain;
pub mod import;
mod items;
pub mod second;
mod spells;
pub mod start;

use crate::ui::{Chapter, Commands};

pub static ALL: Commands = &[
    (Chapter::Casting, &[&cast::CAST, &cast::ODDS, &drain::DRAIN, &drain::STATUS]),
    (
        Chapter::Characters,
        &[
            &start::START,
            &character::SHOW,
            &character::USE,
            &character::LIST,
            &away::AWAY_COMMAND,
            &character::DELETE,
            &import::IMPORT,
            &character::EXPORT,
            &adjust::ADJUST,
        ],
    ),
    (
        Chapter::Spells,
        &[&spells::LIST, &spells::SHOW, &spells::REMOVE, &spells::END, &items::ADD, &items::REMOVE],
    ),
];
