//! The commands and buttons of this feature.

pub mod auto;
pub mod bestiary;
mod encounter;
pub mod forecast;

use crate::ui::{Chapter, Commands};

pub static ALL: Commands = &[(
    Chapter::Fights,
    &[
        &auto::AUTO,
        &forecast::FORECAST,
        &bestiary::BESTIARY,
        &encounter::SAVE,
        &encounter::LIST,
        &encounter::DELETE,
    ],
)];
