//! The commands and buttons of Marvel Super Heroes.

pub mod amend;
pub mod attack;
pub mod being;
pub mod cast;
pub mod character;
pub mod contact;
pub mod entreat;
pub mod feat;
pub mod odds;
pub mod pick;
pub mod present;
pub mod settle;
pub mod spell;
pub mod spell_choice;
pub mod sustain;
pub mod table;
