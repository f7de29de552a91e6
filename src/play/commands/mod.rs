//! The commands and buttons of this feature.

pub mod act;
pub mod amend;
pub mod answer;
pub mod identity;
pub mod nudge;
pub mod panel;
pub mod secret;
