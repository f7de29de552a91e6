//! The commands and buttons of this feature.

pub mod attack;
pub mod calls;
pub mod card;
mod defend;
pub mod ground;
mod menus;
pub mod moves;
pub mod muster;
pub mod options;
pub mod panel;
mod panel_card;
pub mod round;
pub mod sample;
mod situation;

use crate::ui::{Chapter, Commands};

pub static ALL: Commands = &[(
    Chapter::Fights,
    &[
        &muster::START,
        &muster::ADD,
        &muster::REMOVE,
        &ground::LAY,
        &ground::PLACE,
        &round::SHOW,
        &round::NEXT,
        &round::END,
        &attack::ATTACK,
        &defend::DEFEND,
        &ground::MOVE,
        &moves::ACT,
    ],
)];
