//! The commands and buttons of this feature.

pub mod effect;
pub mod forget;
pub mod games;
pub mod log;
pub mod recap;
pub mod repair;
pub mod roll;
pub mod settings;
pub mod switches;
pub mod time;
pub mod undo;

use crate::ui::{Chapter, Commands};

pub static ALL: Commands = &[
    (Chapter::Fights, &[&effect::ADD, &effect::END, &effect::LIST]),
    (Chapter::Campaign, &[&recap::NOTE, &recap::RECAP]),
    (Chapter::World, &[&time::ADVANCE, &time::DAY, &time::SHOW]),
    (
        Chapter::Table,
        &[
            &roll::ROLL,
            &settings::SET,
            &settings::SHOW,
            &games::CREATE,
            &games::BIND,
            &games::LIST,
            &games::DELETE,
            &games::EXPORT,
            &games::IMPORT,
            &repair::REPAIR,
            &log::LOG,
            &undo::UNDO,
            &forget::FORGET,
        ],
    ),
];
