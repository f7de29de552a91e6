//! The commands and buttons of this feature.

pub mod call;
pub mod feat;
mod panel;
pub mod stunt;
mod table;

use crate::ui::{Chapter, Commands};

pub static ALL: Commands = &[
    (Chapter::Casting, &[&feat::FEAT, &stunt::STUNT]),
    (Chapter::Campaign, &[&call::CALL]),
    (Chapter::Table, &[&table::TABLE]),
];
