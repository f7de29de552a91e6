//! The commands and buttons of this feature.

pub mod character;
pub mod drain;
pub mod home;
pub mod item;
pub mod start;

use crate::ui::{Chapter, Commands};

pub static ALL: Commands = &[(Chapter::Characters, &[&character::CREATE, &character::EDIT])];
