//! The commands and buttons of Marvel Super Heroes.

pub mod being;
pub mod character;
pub mod contact;
pub mod entreat;
pub mod feat;
mod feat_panel;
pub mod follow_up;
pub mod pick;
pub mod power;
pub mod spell;
pub mod table;
