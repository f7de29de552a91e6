//! Campaign commands: calls for rolls, Karma, advancement, creation, watchers and recaps.

pub mod advance;
pub mod call;
pub mod karma;
pub mod locked;
pub mod recap;
pub mod roll_up;
pub mod watch;
