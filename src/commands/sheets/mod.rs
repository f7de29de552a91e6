//! The commands that manage a character of either system.

pub mod adjust;
pub mod character;
pub mod drain;
pub mod import;
pub mod spells;
pub mod start;
