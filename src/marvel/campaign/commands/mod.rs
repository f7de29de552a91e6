//! The commands and buttons of this feature.

pub mod advance;
pub mod karma;
pub mod locked;
pub mod pool;
pub mod roll_up;
pub mod watch;

use crate::ui::{Chapter, Commands};

pub static ALL: Commands = &[
    (Chapter::Campaign, &[&karma::AWARD, &karma::LOG, &pool::POOL, &advance::ADVANCE]),
    (Chapter::Characters, &[&roll_up::ROLL]),
    (Chapter::World, &[&watch::WATCH]),
];
